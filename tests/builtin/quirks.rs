//! Scripts for the machine's known quirks, and for what the built-in engine must admit that it cannot do.

use mk61::{Engine, Model};

use super::play::{Script, take_turn};

/// A name, a program and keys. The chips' answers to them are recorded.
const QUIRKS: &[(&str, &str, &str)] = &[
    ("a ninth digit is dropped", "", "1 2 3 4 5 6 7 8 9 . 1 В↑"),
    ("leading zeros stay on the tube", "", "0 0 . 0 5 ВП 2 В↑ 0 0 ВП"),
    ("a second ВП adds to the first", "", "1 2 ВП 3 4 /-/ ВП 5 6 7"),
    ("a point in the exponent is an error", "", "1 ВП 5 . K 0"),
    ("ВП overflows and underflows", "", "1 2 ВП 9 9 Cx 1 ВП 9 9 /-/ ВП 1 /-/"),
    ("Cx leaves the stack lift as it was", "", "2 ↔ Cx 3 В↑ Cx 4"),
    ("ВП takes the E of ЕГГОГ", "", "1 K - ВП x→П 1 K Cx 1 ВП 5 0 F × ВП"),
    ("3ГГОГ leaves its number in the counter", "", "1 . 2 3 ВП 6 1 F × F × Cx F ВП"),
    ("an operation key stands for a register", "", "7 x→П × Cx П→x 2 БП + ↔"),
    ("a program carries on a keyed number", "03 0A 05 50", "1 2 С/П"),
    ("the point brings X2 back", "07 0E 22 22 0A 50", "С/П"),
    ("ВП after a store drops the first digit", "01 02 03 41 0C 50", "С/П"),
    ("ВП makes letters", "09 41 0D 14 61 0D 14 14 14 54 0C 50", "С/П"),
    ("the sign key brings X2 back from an exponent", "02 0C 01 22 0B 50", "С/П"),
    ("an error loses the next cell", "0D 23 01 02 50", "С/П С/П"),
    ("an overflow stops only when it is shown", "01 0C 06 00 22 41 14 50 61 54 50", "С/П С/П С/П"),
    ("padding", "", "2 3 . 7 x→П 7 K П→x 7 П→x 7 5 /-/ x→П 4 K БП 4 П→x 4 0 . 5 x→П 0 K x→П 0 П→x 0"),
    ("counting past the ends", "", "K БП 0 П→x 0 9 9 9 9 9 9 9 9 x→П 5 K БП 5 П→x 5"),
    ("letters as addresses", "", "1 2 3 4 5 6 7 8 K Cx ВП 7 x→П 7 x→П 4 K БП 7 K БП 4 П→x 4"),
    ("a loop leaves its last 1", "03 40 60 5D 02 50", "С/П П→x 0"),
    ("six nested calls leave residue", "53 03 50 53 06 52 53 09 52 53 12 52 53 15 52 53 18 52 52", "С/П"),
    ("ПРГ mode takes the oldest return", "53 02 53 04 53 06 53 08 53 10 50", "С/П F ВП F /-/"),
    ("the side and dark branches", "01 02 50 04 05 50 07 08 50", "БП . 5 С/П БП /-/ 5 С/П БП ВП 0 С/П ШГ→ F ВП"),
    ("addresses that end in a letter", "51 0A 00 00 00 00 00 00 00 00 07 50", "С/П БП 0 В↑ ШГ←"),
    ("codes that no keys give", "05 4F 0E 06 3E 1F 2F 3F F0 FF 6F DF BF 55 56 3D 50 2B", "С/П С/П"),
    ("a key at an address cell is taken for the address", "51 00", "С/П 7 7"),
    ("a hang", "01 5F", "С/П"),
    ("single steps", "01 02 53 06 10 50 0E 52", "ПП ПП ПП ПП ПП ПП ПП"),
];

pub fn scripts() -> impl Iterator<Item = (String, Script)> {
    QUIRKS.iter().flat_map(|&(name, program, keys)| {
        let script = |model| Script { model, program: program.into(), keys: keys.into(), ..Script::default() };
        [Model::Mk61, Model::Mk54].map(|model| (name.to_owned(), script(model)))
    })
}

#[test]
fn what_derails_the_chips_is_flagged_for_good_and_survived() {
    for keys in [
        "1 ВП 7 0 F × F × F ×", // An exponent past 299.
        "K - ВП",               // A number that starts with a blank.
        "БП 0 . F ВП F /-/",    // ПРГ mode at an address that ends in a letter.
        "1 ВП 5 0 F × K 0 ВП",  // X2 after two overflows.
        "K ПП 7",               // An indirect call from 00.
    ] {
        let script = Script { keys: keys.into(), ..Script::default() };
        let mut calculator = script.load(&Engine::Builtin);
        for key in script.keys() {
            assert!(take_turn(&mut calculator, key, 1).end.is_some(), "{keys}");
        }
        assert_eq!(crate::common::tap_all(&mut calculator, "Cx 2 В↑ 3 ×").trim(), "6.", "{keys}");
        assert!(!calculator.is_exact(), "{keys}");
    }
}

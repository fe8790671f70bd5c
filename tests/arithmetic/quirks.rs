//! The faults and edges that `docs/arithmetic.md` names, as a user would key them.

use mk61::{Calculator, Engine, Model, Number};

use crate::common::{self, tap_all};

/// Keys, and the display without its blanks.
const QUIRKS: [(&str, &str); 14] = [
    ("2 ENT 2 F <->", "3.9999996"),
    ("1 ENT 3 / 3 *", "9.9999999-01"),
    ("1 EE 7 ENT 4 . 4 4 4 4 4 4 5 EE 1 +/- +", "10000001."),
    ("9 . 9 9 9 9 9 9 9 EE 1 +/- F 0", "EГГ0Г"),
    ("1 . 0 0 0 0 8 5 2 EE 8 +/- F 7", "5.2401173-09"),
    ("deg 1 EE 9 8 +/- F 7", "1.7453292"),
    ("deg 9 0 F 9", "EГГ0Г"),
    ("deg 0 F 6", "00."),
    ("1 +/- EE 5 0 +/- F 6", "-1.-07"),
    ("5 ENT 0 K 9", "0."),
    ("2 EE 5 0 +/- ENT 1 EE 5 0 K 9", "2.-50"),
    ("0 . 0 6 +/- K +", "0."),
    ("1 2 3 4 5 6 7 8 K CX", "8.ГCL-987"),
    ("1 2 3 4 5 6 7 8 K CX 1 *", "9.4320987"),
];

fn check_quirks(engine: &Engine) {
    for (keys, expected) in QUIRKS {
        let mut calculator = Calculator::new(Model::Mk61, engine);
        assert_eq!(tap_all(&mut calculator, keys).replace(' ', "").trim_start_matches('.'), expected, "{keys}");
        assert!(calculator.is_exact(), "{keys}");
    }
}

#[test]
fn the_builtin_engine_has_the_machines_quirks() {
    check_quirks(&Engine::Builtin);
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn those_quirks_are_the_chips() {
    check_quirks(&common::chips());
}

#[test]
fn the_stack_drops_lifts_or_stays_and_x1_keeps_x() {
    for (keys, expected) in [
        ("+", ["7", "2", "1", "1", "4"]),
        ("F *", ["16", "3", "2", "1", "4"]),
        ("F +", ["3.1415926", "4", "3", "2", "4"]),
        ("K 9", ["4", "3", "2", "1", "4"]),
        ("CX /", ["0", "3", "2", "1", "0"]),
    ] {
        let mut calculator = Calculator::new(Model::Mk61, &Engine::Builtin);
        tap_all(&mut calculator, &format!("1 ENT 2 ENT 3 ENT 4 {keys}"));
        assert_eq!(calculator.memory().stack.map(|number| number.to_plain_string()), expected, "{keys}");
    }
}

#[test]
fn operands_that_the_rules_do_not_cover_are_flagged() {
    for (y, x, keys) in [
        ("1.0000000e+00", "A.0000000e+00", "/"),
        ("F.0000000e+00", "1.0000000e+00", "+"),
        ("[5]1.0000000e+00", "1.0000000e+00", "*"),
        ("1.0000000e+0A", "1.0000000e+00", "*"),
        ("1.0000000e+150", "1.0000000e-99", "+"),
        ("0.0000000e+00", "8.A000000e+00", "F 6"),
    ] {
        let mut calculator = Calculator::new(Model::Mk61, &Engine::Builtin);
        let [y, x] = [y, x].map(|text| Number::try_from(text.to_owned()).unwrap());
        calculator.edit(|memory| memory.stack[..2].copy_from_slice(&[x, y]));
        tap_all(&mut calculator, keys);
        assert!(!calculator.is_exact(), "{y:?} {x:?} {keys}");
    }
}

#[test]
fn a_random_number_after_a_refused_conversion_is_flagged() {
    let mut calculator = Calculator::new(Model::Mk61, &Engine::Builtin);
    assert!(tap_all(&mut calculator, "1 . 7 K <->").contains("EГГ0Г"));
    assert!(calculator.is_exact());
    tap_all(&mut calculator, "K ENT");
    assert!(!calculator.is_exact());
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn random_numbers_carry_on_across_a_change_of_engine() {
    for (from, to) in [(Engine::Builtin, common::chips()), (common::chips(), Engine::Builtin)] {
        let mut stayed = Calculator::new(Model::Mk61, &from);
        tap_all(&mut stayed, "K ENT K ENT");
        let mut moved = stayed.moved_to(&to).unwrap();
        assert_eq!(tap_all(&mut moved, "K ENT"), tap_all(&mut stayed, "K ENT"));
    }
}

//! Key scripts.

use mk61::formats::{Action, parse_keys};
use mk61::{Angle, Key};

use crate::common;

#[track_caller]
fn presses(script: &str, labels: &str) {
    let expected: Vec<Action> = labels.split_whitespace().map(|label| Action::Key(common::key(label))).collect();
    assert_eq!(parse_keys("keys", script), Ok(expected), "{script}");
}

#[test]
fn every_key_goes_by_its_label_and_its_ascii_name_after_any_other() {
    for (first, second) in Key::ALL.into_iter().flat_map(|first| Key::ALL.map(|second| (first, second))) {
        let labels = format!("{} {}", first.label(), second.label());
        presses(&labels, &labels);
        presses(&format!("{} {}", first.ascii_name(), second.ascii_name()).to_lowercase(), &labels);
    }
}

#[test]
fn every_word_of_the_vectors_is_its_own_key() {
    for line in include_str!("../vectors/keys.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        for script in case["steps"].as_array().unwrap().iter().map(|step| step["keys"].as_str().unwrap()) {
            let angle = |word| Angle::ALL.into_iter().find(|angle| angle.name() == word);
            let action = |word| angle(word).map_or_else(|| Action::Key(common::key(word)), Action::Angle);
            assert_eq!(parse_keys("vectors", script), Ok(script.split_whitespace().map(action).collect()));
        }
    }
}

#[test]
fn instructions_are_keyed() {
    presses("Fsin F sin sin", "F 7 F 7 F 7");
    presses("ИП6 ИП 6 x→П a хПД ПхО", "П→x 6 П→x 6 x→П . x→П Cx П→x 0");
    presses("К x≠0 7 КИПЕ K RM b K ^ К [x]", "K С/П 7 K П→x В↑ K П→x /-/ K . K 7");
    presses("F ПРГ авт F CF F7 ШГ-> c/п 4A", "F ВП F /-/ F Cx F 7 ШГ→ С/П x→П .");
    presses("БП 25 БП A4 F L0 -2 БП 103 БП 0 5", "БП 2 5 БП . 4 F П→x . 2 БП . 3 БП 0 5");
    presses("F x K x ПП -1 ПП 100", "F × K × ПП 1 /-/ ПП 1 0 0");
}

#[test]
fn numbers_are_typed_so_that_the_calculator_gets_their_value() {
    presses("-12.5", "1 2 . 5 /-/");
    presses("1e-3 −2Е5", "1 ВП 3 /-/ 2 /-/ ВП 5");
    presses(".5 0,5", "0 . 5 0 . 5");
    presses("0e5", "0");
    presses("123456789", "1 . 2 3 4 5 6 7 9 ВП 8");
    presses("0.000012345678", "1 . 2 3 4 5 6 7 8 ВП 5 /-/");
}

#[test]
fn other_words_are_refused_with_the_nearest() {
    for (script, column, about) in [
        ("1 Fsni", 3, "`F sin`"),
        ("degg", 1, "`deg`"),
        ("2 1e100", 3, "out of range"),
        ("1e", 1, "not a key"),
        ("FF0", 1, "not a key"),
        ("2B", 1, "no keys"),
    ] {
        let error = parse_keys("keys", script).unwrap_err();
        assert!(error.column() == Some(column) && error.to_string().contains(about), "{error}");
    }
}

#[test]
fn keys_are_taken_as_manuals_print_them() {
    for (printed, plain) in [
        ("10 хП2; Сх хП5 хП6;28 хП7;", "10 хП2 Сх хП5 хП6 28 хП7"),
        ("1,5 хП2, В/О, С/П.", "1,5 хП2 В/О С/П"),
        ("[F][√] [К] [x] [×]", "F √ К [x] ×"),
        ("Fe К[] K√ # a comment\n1", "Fe^x K[x] K- 1"),
    ] {
        assert_eq!(parse_keys("keys", printed), Ok(parse_keys("keys", plain).unwrap()), "{printed}");
    }
}

use serde_json::{Value, json};

use super::{Move, View};
use crate::calculator::Engine;
use crate::formats::parse_keys;
use crate::host::Session;
use crate::machine::{Cycles, Language};
use crate::package::Options;
use crate::program::Program;
use crate::testing::PATIENCE;

mod scrabble;

/// Adds each number that it is given to R0.
const ADDER: &str = "П→x 0\nturn: С/П\nП→x 0\n+\nx→П 0\nБП turn";

fn start(program: &Program, options: Options) -> Session {
    let mut session = Session::new(Default::default(), &Engine::Builtin);
    session.open(program.clone(), options).unwrap();
    assert!(session.finish(Cycles(10 * PATIENCE.0)));
    session
}

fn package(mut fields: Value) -> Program {
    let object = fields.as_object_mut().unwrap();
    object.insert("version".to_owned(), 1.into());
    object.insert("start".to_owned(), "В/О С/П".into());
    object.entry("steps").or_insert(ADDER.into());
    Program::read("game.json", fields.to_string().as_bytes()).unwrap()
}

fn started(fields: Value) -> Session {
    start(&package(fields), Options::default())
}

fn play(session: &mut Session, script: &str) -> View {
    session.type_actions(parse_keys("test", script).unwrap());
    assert!(session.finish(PATIENCE));
    session.game().unwrap().view(Language::English)
}

fn restored(session: &Session) -> Session {
    start(&Program::read("saved.json", session.saved_state().to_json().as_bytes()).unwrap(), Options::default())
}

#[test]
fn the_report_lists_named_marks_with_masks_in_force() {
    let session = started(json!({
        "registers": {"0": 2, "5": 3},
        "companion": {
            "secret": ["5"],
            "gauges": [{"name": "Sum", "value": "{r0}"}, {"name": "Secret", "value": "{r5}"}],
            "stops": [{"at": "turn", "prompt": {"en": "Go", "ru": "Ход"}, "outcome": "won"}],
        },
        "board": {"switches": {"hints": "Hints"}, "grid": {"columns": [1, 3], "rows": [3, 1], "markers": [
            {"column": "r0", "row": 3, "name": "You", "text": "{r0}"},
            {"column": "r5", "row": 1, "name": "Secret"},
            {"column": 1, "row": 1},
            {"column": 9, "row": 1, "name": "Hint", "switch": "hints"},
        ]}},
    }));
    let report = json!(session.game().unwrap().report());
    assert_eq!([&report["prompt"], &report["outcome"]], ["Go", "won"]);
    assert_eq!(report["gauges"], json!({"Sum": "2", "Secret": "?"}));
    let marks = json!([{"name": "You", "column": 2, "row": 3, "text": "2"}, {"name": "Hint", "column": 9, "row": 1, "text": ""}]);
    assert_eq!(report["marks"], marks);
}

#[test]
fn notes_and_the_log_follow_what_was_typed_through_a_save_and_a_take_back() {
    let mut session = started(json!({"companion": {
        "notes": {"largest": "max(largest, typed_x)"},
        "stops": [{"when": "stops > 0", "log": "+{typed_x}, at most {largest}"}],
    }}));
    play(&mut session, "7 С/П");
    assert_eq!(play(&mut session, "3 С/П").log, ["+7, at most 7", "+3, at most 7"]);
    assert_eq!(play(&mut restored(&session), "9 С/П").log, ["+7, at most 7", "+3, at most 7", "+9, at most 9"]);
    session.take_back();
    assert_eq!(play(&mut session, "").log, ["+7, at most 7"]);
}

#[test]
fn a_field_refuses_what_is_outside_its_range_and_text_is_typed_as_codes() {
    let mut session = started(json!({"companion": {"stops": [{"controls": [
        {"button": "Add", "command": "add", "keys": "{n} С/П",
         "ask": [{"name": "n", "title": "Amount", "range": [1, "10 - r0"], "whole": true}]},
        {"button": "Say", "command": "say", "keys": "{text}", "ask": [{"name": "text", "title": "", "letters": 2}]},
    ]}]}}));
    play(&mut session, "4 С/П");
    let game = session.game().unwrap();
    let add = |entry: &str| {
        let chosen = Move::Control { control: 0, entries: vec![entry.to_owned()], square: None, word: None };
        game.keys(&chosen, Language::English).map_err(|why| why.to_string())
    };
    assert_eq!(add(" 6,0 "), Ok(parse_keys("test", "6 С/П").unwrap()));
    for wrong in ["7", "0", "1.5", "", "six"] {
        assert_eq!(add(wrong), Err("Amount: a whole number from 1 to 6 is needed".to_owned()));
    }
    assert_eq!(game.command("Say a?").unwrap().unwrap(), parse_keys("test", "65 С/П 63 С/П").unwrap());
    assert!(game.command("say abc").unwrap().is_err() && game.command("5 С/П").is_none());
}

#[test]
fn expressions_read_a_cartridges_words_and_a_setting_presets_one() {
    let program = package(json!({
        "steps": ".words lives 1\n.table primes = 2 3 5\nturn: С/П",
        "turbo": true,
        "settings": [{"name": "start", "range": [1, 9], "default": 3, "variable": "lives"}],
        "companion": {"stops": [{"at": "turn", "prompt": "{lives} {primes[lives - 4]} {primes[9]}"}]},
    }));
    let mut session = start(&program, Options::default().with_setting("start", "5"));
    assert!(session.pace().turbo && !session.users_pace().turbo);
    assert_eq!(play(&mut session, "").prompt.unwrap(), "5 3 ?");
    assert_eq!(play(&mut restored(&session), "").prompt.unwrap(), "5 3 ?");
}

#[test]
fn a_package_that_asks_for_too_much_is_cut_short() {
    let layers = vec![json!({"when": "1", "shape": "disc", "text": "a"}); 250];
    let view =
        play(&mut started(json!({"board": {"grid": {"columns": [1, 64], "rows": [1, 64], "layers": layers}}})), "");
    assert!(view.is_cut_short && view.marks.len() <= 16_384);

    let long =
        json!({"lists": {"w": ["x".repeat(30_000)]}, "companion": {"stops": [{"prompt": "{0:w}".repeat(6_000)}]}});
    assert!(play(&mut started(long), "").prompt.unwrap().len() < 17_000);
}

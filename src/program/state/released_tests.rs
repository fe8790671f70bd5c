//! Games that released versions saved open with their boards and prompts, and play on as they did then.

use std::io::Read;

use serde_json::{Value, json};

use crate::Engine;
use crate::formats::parse_keys;
use crate::host::Session;
use crate::machine::Cycles;
use crate::package::Options;
use crate::program::Program;

fn opened(json: &str) -> Session {
    let program = Program::read("saved.json", json.as_bytes()).unwrap();
    assert_eq!(program.warnings(), []);
    Session::with_program(&program, Options::default(), &Engine::Builtin).unwrap()
}

/// What the panel shows after these keys, both in the old state and in the same saved again.
fn after(json: &str, keys: &str) -> Value {
    let old = opened(json);
    let new = opened(&old.saved_state().to_json());
    let [old, new] = [old, new].map(|mut session| {
        session.type_actions(parse_keys("test", keys).unwrap());
        assert!(session.finish(Cycles(10_000_000_000)));
        json!(session.game().unwrap().report())
    });
    assert_eq!(old, new);
    new
}

#[test]
fn the_hunter_keeps_its_map_and_its_log() {
    let report = after(include_str!("../../../tests/fixtures/state-1-hunter.json"), "1 В↑ 1 С/П");
    let log = ["1. (0, 0): heard down and to the left, at 7", "2. (2, 2): silence", "3. (1, 1): silence"];
    assert_eq!((&report["log"], report["marks"].as_array().unwrap().len()), (&json!(log), 90));
}

#[test]
fn pig_rolls_what_it_would_have() {
    let report = after(include_str!("../../../tests/fixtures/state-1-pig.json"), "1 С/П");
    assert_eq!(report["prompt"], "You roll 5, and have 11 at stake.");
}

#[test]
fn scrabble_keeps_its_board() {
    let mut json = String::new();
    let packed = &include_bytes!("../../../tests/fixtures/state-2-scrabble.json.gz")[..];
    flate2::read::GzDecoder::new(packed).read_to_string(&mut json).unwrap();
    let report = after(&json, "");
    assert_eq!(report["gauges"], json!({"Score 1": "27", "Score 2": "15", "Bag": "73"}));
    assert_eq!(report["prompt"], "**Player 2**, the computer, is next.");
    assert_eq!(report["marks"].as_array().unwrap().len(), 80);
}

#[test]
fn bare_python_keeps_its_transcript_with_and_without_a_cartridge() {
    let report = after(include_str!("../../../tests/fixtures/state-1-python.json"), "22 С/П");
    assert_eq!([&report["prompt"], &report["log"]], [&json!("Sum 42"), &json!(["First 20", "Second 22"])]);
    let report = after(include_str!("../../../tests/fixtures/state-2-python.json"), "20 С/П");
    let log = json!(["Your guess? 50", "Lower 1 3", "Your guess? 20"]);
    assert_eq!([&report["prompt"], &report["log"]], [&json!("Higher 2 1"), &log]);
}

#[test]
fn a_state_is_read_without_the_compiler_and_starts_again_with_it() {
    let saved = opened(include_str!("../../../tests/fixtures/state-1-python.json")).saved_state().to_json();
    let mut state: Value = serde_json::from_str(&saved).unwrap();
    state["program"]["carried"]["sources"]["main"]["text"] = "print(6 * 7)".into();
    assert_eq!(after(&state.to_string(), "22 С/П")["prompt"], "Sum 42");

    let mut session = opened(&state.to_string());
    session.open(session.loaded().unwrap().program.clone(), Options::default()).unwrap();
    assert!(session.finish(Cycles(100_000)));
    assert_eq!(json!(session.game().unwrap().report())["prompt"], "42");
}

#[test]
fn a_state_whose_listing_no_longer_assembles_gives_its_calculator_and_says_so() {
    let mut state: Value = serde_json::from_str(include_str!("../../../tests/fixtures/state-1-hunter.json")).unwrap();
    state["program"]["source"] = "oops БП nowhere".into();
    let program = Program::read("saved.json", state.to_string().as_bytes()).unwrap();
    assert!(program.warnings()[0].to_string().contains("without the game's board"));
    let calculator = program.load(&Engine::Builtin, &Options::default()).unwrap();
    assert_eq!(calculator.memory().registers[2].to_f64(), Some(10.0));
}

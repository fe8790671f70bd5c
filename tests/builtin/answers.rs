//! The chips' recorded answers, which test the built-in engine where there is no ROM.

use std::fmt::Write;

use mk61::{Calculator, Cycles, Engine, Key};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::play::{Script, Turn, Verdict, is_in_time, take_turn};
use super::quirks;
use super::random::Kind;
use crate::common::chips;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/answers/engine.jsonl");
const SCRIPTS_OF_EACH_KIND: usize = 30;

#[derive(Serialize, Deserialize)]
struct Record {
    name: String,
    script: Script,
    /// One for each key.
    answers: Vec<Answer>,
}

/// The display, a digest of all else that was seen, and the cycles taken if a program ran.
#[derive(Debug, Serialize, Deserialize)]
struct Answer(Option<String>, String, Option<Cycles>);

impl From<Turn> for Answer {
    fn from(turn: Turn) -> Self {
        let mut seen = String::new();
        turn.steps.iter().for_each(|(address, opcode)| write!(seen, "{address}:{opcode} ").unwrap());
        turn.flashes.iter().for_each(|flash| write!(seen, "{flash} ").unwrap());
        if let Some((_, programming, memory)) = &turn.end {
            write!(seen, "{programming} {:X?} {}", memory.program, memory.counter).unwrap();
            memory.returns.iter().for_each(|address| write!(seen, " {address}").unwrap());
            let numbers = memory.stack.iter().chain(&memory.registers);
            numbers.for_each(|&number| write!(seen, " {}", String::from(number)).unwrap());
        }
        let digest = Sha256::digest(seen)[..4].iter().map(|byte| format!("{byte:02x}")).collect();
        Self(turn.end.map(|(display, ..)| display.to_string()), digest, (!turn.steps.is_empty()).then_some(turn.time))
    }
}

/// Stops early if the calculator hangs.
fn answers(calculator: &mut Calculator, keys: Vec<Key>) -> Vec<Answer> {
    let mut answers: Vec<Answer> = Vec::new();
    for key in keys {
        if answers.last().is_none_or(|answer| answer.0.is_some()) {
            answers.push(take_turn(calculator, key, Script::STEPS).into());
        }
    }
    answers
}

#[test]
fn the_built_in_engine_gives_the_recorded_answers() {
    let text = std::fs::read_to_string(PATH).unwrap();
    assert_eq!(text.lines().count(), quirks::scripts().count() + Kind::ALL.len() * SCRIPTS_OF_EACH_KIND);
    for line in text.lines() {
        let Record { name, script, answers: theirs } = serde_json::from_str(line).unwrap();
        let mut calculator = script.load(&Engine::Builtin);
        let ours = answers(&mut calculator, script.keys());
        assert!(calculator.is_exact(), "{name}: {script}");
        assert_eq!(ours.len(), theirs.len(), "{name}: {script}");
        for (number, (ours, theirs)) in ours.iter().zip(&theirs).enumerate() {
            let in_time = ours.2.zip(theirs.2).is_none_or(|(ours, theirs)| is_in_time(ours, theirs));
            let same = (&ours.0, &ours.1) == (&theirs.0, &theirs.1) && in_time;
            assert!(same, "{name}, key {number}: {ours:?}, and on the chips {theirs:?}\nin {script}");
        }
    }
}

#[test]
#[ignore = "rewrites tests/answers/engine.jsonl, and needs the ROM"]
fn record_answers() {
    let random = Kind::ALL.into_iter().flat_map(|kind| {
        let scripts = (1_000..).map(move |seed| (format!("{kind:?} {seed}"), kind.script(seed)));
        scripts.filter(|(_, script)| script.duel() != Verdict::Flagged).take(SCRIPTS_OF_EACH_KIND)
    });
    let lines = quirks::scripts().chain(random).map(|(name, script)| {
        let answers = answers(&mut script.load(&chips()), script.keys());
        serde_json::to_string(&Record { name, script, answers }).unwrap() + "\n"
    });
    std::fs::write(PATH, lines.collect::<String>()).unwrap();
}

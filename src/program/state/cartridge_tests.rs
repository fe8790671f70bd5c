use std::fs;

use serde_json::{Value, json};

use super::*;
use crate::program::Program;
use crate::testing::{PATIENCE, tap_all};
use crate::{Activity, Number, Unwatched};

const VERSION_2: &str = include_str!("../../../tests/fixtures/state-2-cartridge.json");

/// Each `С/П` adds the next prime to `total`, on another page.
fn adding_primes(last_prime: u32) -> Program {
    let steps = format!(
        ".table primes = 2 3 5 {last_prime}\n.words total 1\nagain:\n.call add keeping r1\nС/П\nК П→x 4\nБП again\n\
         .page adding\nadd:\n.fetch total\n.fetch primes[r4]\n+\n.store total\n.return"
    );
    Program::read("primes.json", json!({"version": 1, "title": "Primes", "steps": steps}).to_string().as_bytes())
        .unwrap()
}

struct Game {
    program: Program,
    calculator: Calculator,
    stops: Vec<Stop>,
}

impl Game {
    fn new(last_prime: u32) -> Self {
        let program = adding_primes(last_prime);
        Self { calculator: program.load(&Engine::Builtin, &Options::default()).unwrap(), program, stops: Vec::new() }
    }

    fn play(&mut self) -> SavedState {
        tap_all(&mut self.calculator, "С/П");
        self.stops.push(Stop { number: self.stops.len() as u32, ..Stop::of(&self.calculator) });
        self.state()
    }

    fn state(&self) -> SavedState {
        let played = self.program.played(self.program.source(), &Options::default(), &self.stops, true);
        SavedState::new(&self.calculator, true, Vec::new(), Some(played))
    }
}

fn totals(state: &SavedState) -> Vec<Option<i32>> {
    let total = |stop: &Stop| stop.cartridge.as_ref()?.word(1, 0).and_then(Number::to_whole);
    state.program.as_ref().unwrap().stops.iter().map(total).collect()
}

#[test]
fn only_a_state_with_a_cartridge_is_version_2() {
    let version = |state: SavedState| serde_json::from_str::<Value>(&state.to_json()).unwrap()["version"].clone();
    let plain = Calculator::new(Model::Mk61, &Engine::Builtin);
    assert_eq!([version(SavedState::new(&plain, true, Vec::new(), None)), version(Game::new(7).play())], [1, 2]);
}

#[test]
fn version_2_opens_in_mid_call_with_the_words_of_each_stop() {
    let program = Program::read("saved.json", VERSION_2.as_bytes()).unwrap();
    assert_eq!(program.carried_package().unwrap().title().to_string(), "Primes");
    assert_eq!(totals(program.state().unwrap()), [Some(2), Some(5)]);
    let mut calculator = program.load(&Engine::Builtin, &Options::default()).unwrap();
    assert_eq!((calculator.activity(), calculator.page()), (Activity::Running, 1));
    calculator.run(PATIENCE, &mut Unwatched);
    assert_eq!(tap_all(&mut calculator, "С/П").trim(), "17.");
}

#[test]
fn every_range_of_a_cartridge_is_checked() {
    for (pointer, value, cause) in [
        ("/progress/page", json!(2), "does not fit"),
        ("/progress/changed/1", json!("1 2"), "does not fit"),
        ("/progress/calls/0/step", json!(1), "does not fit"),
        ("/progress/kept", json!(""), "does not fit"),
        ("/progress/task", json!({"serve": 99}), "does not fit"),
        ("/stops/1/positions/0", json!(256), "`stops` is out of range"),
        ("/constant", json!({"beside": "../other"}), "needs the file"),
        ("/constant/inside/contents/pages", json!([]), "no pages"),
        ("/constant/inside/contents/files", json!([]), "does not have"),
        ("/constant/inside/contents/pages/0/code", json!(vec![0; 106]), "too long"),
        ("/constant/inside/contents/pages/0/requests/0/operation/call/to/page", json!(2), "does not have"),
        ("/constant/inside/contents/blocks/0/words", json!("2 three"), "not a number"),
    ] {
        let mut state: Value = serde_json::from_str(VERSION_2).unwrap();
        *state["cartridge"].pointer_mut(pointer).expect(pointer) = value;
        let error = Program::read("saved.json", state.to_string().as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("saved.json"), "{pointer}: {error}");
    }
}

#[test]
fn an_autosave_writes_the_constant_part_once_and_clears_up_after_itself() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("autosave.json");
    let beside = || -> Vec<_> {
        let others = fs::read_dir(folder.path()).unwrap().flatten().filter(|entry| entry.path() != path);
        others.map(|entry| (entry.file_name(), entry.metadata().unwrap().modified().unwrap())).collect()
    };
    let (mut game, mut autosaver) = (Game::new(7919), Autosaver::default());
    autosaver.save(&path, &game.play()).unwrap();
    let first = beside();
    let state = game.play();
    autosaver.save(&path, &state).unwrap();
    assert_eq!((first.len(), &beside()), (1, &first));
    assert!(!fs::read_to_string(&path).unwrap().contains("2 3 5 7919"));
    assert_eq!(Program::open(&path).unwrap().state().unwrap().to_json(), state.to_json());

    // As after a restart.
    let mut autosaver = Autosaver::default();
    autosaver.save(&path, &Game::new(11).play()).unwrap();
    assert!(beside().len() == 1 && beside() != first);
    let plain = Calculator::new(Model::Mk61, &Engine::Builtin);
    autosaver.save(&path, &SavedState::new(&plain, true, Vec::new(), None)).unwrap();
    assert_eq!(beside(), []);
}

#[test]
fn a_state_that_carries_two_large_manuals_reopens() {
    let folder = tempfile::tempdir().unwrap();
    let json = json!({"version": 1, "steps": "С/П", "manual": {"en": "en.md", "ru": "ru.md"}}).to_string();
    for (name, contents) in [("big.json", json), ("en.md", "a\n".repeat(1_100_000)), ("ru.md", "b\n".repeat(1_100_000))]
    {
        fs::write(folder.path().join(name), contents).unwrap();
    }
    let program = Program::open(folder.path().join("big.json")).unwrap();
    let calculator = program.load(&Engine::Builtin, &Options::default()).unwrap();
    let path = folder.path().join("saved.json");
    Game { program, calculator, stops: Vec::new() }.play().save(&path).unwrap();
    let package = Program::open(&path).unwrap().carried_package().unwrap();
    assert_eq!(package.manual(crate::Language::Russian).map(str::len), Some(2_200_000));
}

#[test]
fn a_package_with_a_list_named_format_is_no_state() {
    assert!(!is_state(br#"{"version": 1, "lists": {"format": ["a"]}}"#));
    assert!(is_state(br#"{"version": 1, "format": "mk61-state", "machine": {"#));
}

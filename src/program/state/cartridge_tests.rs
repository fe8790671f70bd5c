use std::fs;

use serde_json::{Value, json};

use super::*;
use crate::formats::parse_keys;
use crate::host::Session;
use crate::package::Options;
use crate::program::Program;
use crate::program::stop::Stop;
use crate::testing::{PATIENCE, tap_all};
use crate::{Activity, Engine, Model, Number, Unwatched};

const VERSION_2: &str = include_str!("../../../tests/fixtures/state-2-cartridge.json");
const VERSION_3: &str = include_str!("../../../tests/fixtures/state-3-history.json");

/// Each `С/П` adds the next prime to `total`, on another page.
fn adding_primes(last_prime: u32) -> Program {
    let steps = format!(
        ".table primes = 2 3 5 {last_prime}\n.words total 1\nagain:\n.call add keeping r1\nС/П\nК П→x 4\nБП again\n\
         .page adding\nadd:\n.fetch total\n.fetch primes[r4]\n+\n.store total\n.return"
    );
    Program::read("primes.json", json!({"version": 1, "title": "Primes", "steps": steps}).to_string().as_bytes())
        .unwrap()
}

struct Game(Session);

impl Game {
    fn of(program: &Program) -> Self {
        Self(Session::with_program(program, Options::default(), &Engine::Builtin).unwrap())
    }

    fn new(last_prime: u32) -> Self {
        Self::of(&adding_primes(last_prime))
    }

    fn play(&mut self) -> SavedState {
        self.0.type_actions(parse_keys("test", "С/П").unwrap());
        assert!(self.0.finish(PATIENCE));
        self.0.saved_with_history()
    }
}

fn totals(moments: &Moments) -> Vec<Option<i32>> {
    let total = |stop: &Stop| stop.cartridge.as_ref()?.word(1, 0).and_then(Number::to_whole);
    moments.now.progress.stops.iter().map(|stop| total(stop)).collect()
}

#[test]
fn version_3_opens_with_its_history() {
    let program = Program::read("saved.json", VERSION_3.as_bytes()).unwrap();
    let moments = program.state().unwrap();
    assert_eq!((totals(moments), moments.past.len(), moments.future.len()), (vec![Some(2), Some(5)], 2, 1));
    let mut session = Session::new(Model::Mk61, &Engine::Builtin);
    session.resume(&program, moments).unwrap();
    session.redo();
    assert_eq!(totals(&Game(session).play().moments), [2, 5, 10, 17].map(Some));
}

#[test]
fn every_range_of_a_history_is_checked() {
    for (pointer, value, cause) in [
        ("/past/0/deed", json!("load"), "does not fit"),
        ("/past/0/stops", json!([[0, 9]]), "`stops` is out of range"),
        ("/past/0/stops", json!([[u64::MAX, 1]]), "`stops` is out of range"),
        ("/past/0/cartridge", json!(null), "does not fit"),
        ("/future/0/cartridge/progress/page", json!(2), "does not fit"),
        ("/future/0/cartridge/differences/positions/0", json!(256), "does not fit"),
        ("/future/0/waiting_keys", json!("oops"), "oops"),
    ] {
        let mut state: Value = serde_json::from_str(VERSION_3).unwrap();
        *state["history"].pointer_mut(pointer).expect(pointer) = value;
        let error = Program::read("saved.json", state.to_string().as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("saved.json"), "{pointer}: {error}");
    }
}

#[test]
fn version_2_opens_in_mid_call_with_the_words_of_each_stop() {
    let program = Program::read("saved.json", VERSION_2.as_bytes()).unwrap();
    assert_eq!(program.title().to_string(), "Primes");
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
    let (opened, mut session) = (Program::open(&path).unwrap(), Session::new(Model::Mk61, &Engine::Builtin));
    session.resume(&opened, opened.state().unwrap()).unwrap();
    assert_eq!(session.saved_with_history().to_json(), state.to_json());

    // As after a restart.
    let mut autosaver = Autosaver::default();
    autosaver.save(&path, &Game::new(11).play()).unwrap();
    assert!(beside().len() == 1 && beside() != first);
    autosaver.save(&path, &Session::new(Model::Mk61, &Engine::Builtin).saved_state()).unwrap();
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
    let path = folder.path().join("saved.json");
    Game::of(&program).play().save(&path).unwrap();
    let package = Program::open(&path).unwrap();
    assert_eq!(package.manual(crate::Language::Russian).map(str::len), Some(2_200_000));
}

#[test]
fn a_package_with_a_list_named_format_is_no_state() {
    assert!(!is_state(br#"{"version": 1, "lists": {"format": ["a"]}}"#));
    assert!(is_state(br#"{"version": 1, "format": "mk61-state", "machine": {"#));
}

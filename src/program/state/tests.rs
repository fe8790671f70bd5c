use serde_json::{Value, json};

use super::*;
use crate::diagnostic::Diagnostic;
use crate::formats::Action;
use crate::package::Options;
use crate::program::Program;
use crate::testing::{PATIENCE, chips, rom, tap_all};
use crate::{Activity, Calculator, Cycles, Engine, Key, Model, Unwatched};

const SINES: &str = "5 П0 ИП1 ИП0 Fsin + П1 ПП 12 FL0 02 С/П КСЧ П2 В/О";

fn saved(calculator: &Calculator) -> String {
    SavedState::of(calculator).to_json()
}

fn restored(json: &str, engine: &Engine) -> Result<Calculator, Diagnostic> {
    Program::read("saved.json", json.as_bytes())?.load(engine, &Options::default())
}

fn started(engine: &Engine, model: Model) -> Calculator {
    let options = Options::default().with_model(model);
    let listing = if model == Model::Mk54 { SINES.replace("КСЧ", "Fπ") } else { SINES.to_owned() };
    let mut calculator = Program::read("sines", listing.as_bytes()).unwrap().load(engine, &options).unwrap();
    tap_all(&mut calculator, "grad 7");
    calculator.press(Key::RunStop);
    calculator
}

fn evolves_as_the_original(engine: &Engine) {
    for model in [Model::Mk61, Model::Mk54] {
        let mut original = started(engine, model);
        let mut whole = original.clone();
        whole.run(PATIENCE, &mut Unwatched);
        let mut gap = 1;
        while original.activity() != Activity::Idle {
            let mut copy = restored(&saved(&original), engine).unwrap();
            copy.run(PATIENCE, &mut Unwatched);
            assert_eq!(saved(&copy), saved(&whole));
            original.run(Cycles(gap), &mut Unwatched);
            gap += 29;
        }
    }
}

#[test]
fn a_restored_builtin_engine_evolves_as_the_original() {
    evolves_as_the_original(&Engine::Builtin);
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn restored_chips_evolve_as_the_originals() {
    evolves_as_the_original(&chips());
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn an_idle_state_opens_on_the_other_engine() {
    for (from, to) in [(chips(), Engine::Builtin), (Engine::Builtin, chips()), (chips(), Engine::Reference(rom()))] {
        let mut original = started(&from, Model::Mk61);
        tap_all(&mut original, "1 2");
        let mut moved = restored(&saved(&original), &to).unwrap();
        assert_eq!(moved.engine().name(), to.name());
        assert_eq!(tap_all(&mut moved, "3 + F 7"), tap_all(&mut original, "3 + F 7"));
        assert_eq!(moved.memory(), original.memory());
    }
}

const BUILTIN_1: &str = include_str!("../../../tests/fixtures/state-1-builtin.json");
const CHIPS_1: &str = include_str!("../../../tests/fixtures/state-1-chips.json");

#[test]
fn version_1_opens() {
    let mut running = restored(BUILTIN_1, &Engine::Builtin).unwrap();
    assert_eq!(running.activity(), Activity::Running);
    running.run(PATIENCE, &mut Unwatched);
    assert_eq!(running.display().to_string().trim(), "4950.");
    let program = Program::read("saved.json", BUILTIN_1.as_bytes()).unwrap();
    let now = &program.state().unwrap().now;
    assert_eq!(program.title().to_string(), "Sum");
    assert_eq!((now.progress.stops.len(), &now.waiting[..]), (1, &[Action::Key(Key::Enter)][..]));

    let mut idle = restored(CHIPS_1, &Engine::Builtin).unwrap();
    assert_eq!(tap_all(&mut idle, "П→x 1 +").trim(), "9900.");
}

#[test]
fn every_range_is_checked() {
    for (pointer, value, cause) in [
        ("/version", json!(4), "newer mk61"),
        ("/format", json!("mk52-state"), "must be mk61-state"),
        ("/machine/chips/model", json!("mk54"), "14 words"),
        ("/machine/chips/cycles", json!(u64::MAX), "out of range"),
        ("/machine/chips/key_until", json!(1_u64 << 50), "out of range"),
        ("/machine/chips/ring/3", json!("00"), "42 hex digits"),
        ("/machine/chips/processors/0/s", json!("10"), "1 hex digits"),
        ("/machine/chips/processors/1/points", json!("00000000000002"), "only 0 and 1"),
        ("/machine/chips/addresses/0", json!(256), "256"),
        ("/machine/chips/doing", json!("running"), "needs the ROM"),
    ] {
        let mut state: Value = serde_json::from_str(CHIPS_1).unwrap();
        *state.pointer_mut(pointer).unwrap() = value;
        let error = restored(&state.to_string(), &Engine::Builtin).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("saved.json"), "{pointer}: {error}");
    }
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn another_roms_state_is_refused() {
    let error = restored(&CHIPS_1.replace(crate::Rom::SHA256, "abc"), &chips()).unwrap_err();
    assert!(error.to_string().contains("another ROM"));
}

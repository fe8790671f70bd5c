//! The key scripts of vectors/keys.jsonl, on every engine.

use std::process::Command;

use mk61::{Calculator, Engine, Model};
use serde::Deserialize;

use crate::common;

#[derive(Deserialize)]
struct Case {
    name: String,
    model: Model,
    #[serde(default)]
    program: String,
    steps: Vec<Step>,
}

#[derive(Deserialize)]
struct Step {
    keys: String,
    display: String,
}

fn check(engine: &Engine) {
    let lines = include_str!("vectors/keys.jsonl").lines();
    let cases: Vec<Case> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(cases.len(), 19);
    for Case { name, model, program, steps } in cases {
        let mut calculator = Calculator::new(model, engine);
        assert!(calculator.edit(|memory| {
            for step in 0..program.len() / 2 {
                memory.program[step] = u8::from_str_radix(&program[2 * step..][..2], 16).unwrap();
            }
        }));
        for Step { keys, display } in steps {
            assert_eq!(common::tap_all(&mut calculator, &keys), display, "{name}, {model}, after {keys}");
        }
    }
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn the_reference_engine_shows_every_display() {
    check(&Engine::Reference(common::rom()));
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn the_tuned_path_shows_every_display() {
    check(&common::chips());
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn without_native_code_the_command_line_answers_and_says_why_it_is_slow() {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_mk61"));
    command.args(["run", "--engine", "chips", "--keys", "2 Fsqrt", "--rom"]).arg(common::rom_path());
    let run = command.env("MK61_HOME", home.path()).env("MK61_NO_JIT", "1").output().unwrap();
    let [output, errors] = [run.stdout, run.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.trim(), "1.4142135", "{errors}");
    assert!(errors.contains("interpreted") && errors.contains("MK61_NO_JIT is set"), "{errors}");
}

#[test]
fn the_built_in_engine_shows_every_display() {
    check(&Engine::Builtin);
}

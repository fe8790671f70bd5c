//! Other people's files, against what the samples' index says each must give.

use mk61::formats::{Options, Program};
use mk61::{Engine, Register};
use serde_json::Value;

use crate::common;

/// Every way in which the samples differ from their index.
fn differences(engine: &Engine) -> Vec<String> {
    let index = std::fs::read_to_string(common::samples().join("index.jsonl")).unwrap();
    assert!(index.lines().count() > 100);
    let mut differences = Vec::new();
    for line in index.lines() {
        let expected: Value = serde_json::from_str(line).unwrap();
        let file = expected["file"].as_str().unwrap();
        let loaded =
            Program::open(common::samples().join(file)).and_then(|program| program.load(engine, &Options::default()));
        let calculator = match (loaded, expected.get("refused")) {
            (Ok(calculator), None) => calculator,
            (Err(error), Some(_)) if error.line().is_some() => continue,
            (outcome, _) => {
                differences.push(outcome.map_or_else(|error| error.to_string(), |_| format!("{file} was not refused")));
                continue;
            }
        };
        let memory = calculator.memory();
        let mut check = |what: &str, wanted: Option<String>, found: String| {
            if let Some(wanted) = wanted.filter(|wanted| *wanted != found) {
                differences.push(format!("{file}: {what}\n  wanted {wanted}\n  found  {found}"));
            }
        };
        let text = |value: &Value| value.as_str().map(str::to_owned);
        let program: String = memory.program.iter().map(|byte| format!("{byte:02X}")).collect();
        check("program", text(&expected["program"]).map(|hex| format!("{hex:0<0$}", program.len())), program);
        check("model", text(&expected["model"]), calculator.model().name().to_owned());
        check("pc", text(&expected["pc"]), memory.counter.to_string());
        check("display", text(&expected["display"]), calculator.display().to_string());
        for register in Register::all(calculator.model()) {
            let name = register.to_string();
            check(&name, text(&expected["registers"][&name]), memory.registers[register.index()].to_string());
        }
    }
    differences
}

#[test]
#[cfg_attr(not(has_samples), ignore = "needs the samples")]
fn every_sample_gives_what_it_must_on_the_built_in_engine() {
    let differences = differences(&Engine::Builtin);
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
#[cfg_attr(not(all(has_rom, has_samples)), ignore = "needs the ROM and the samples")]
fn every_sample_gives_what_it_must_on_the_chips() {
    let differences = differences(&common::chips());
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

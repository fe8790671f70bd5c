//! One result of `mk61 run --json`.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::set_up;
use crate::calculator::Calculator;
use crate::game::Report;
use crate::host::Session;
use crate::machine::{Activity, Register, StackRegister};

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    calculator: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<Report>,
    #[serde(rename = "break", skip_serializing_if = "Option::is_none")]
    pause: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    set_up: Option<&'a set_up::Report>,
}

pub fn json(session: &Session, pause: Option<String>, set_up: Option<&set_up::Report>) -> serde_json::Result<String> {
    let game = session.guided_game().map(|game| game.report());
    serde_json::to_string(&Line { calculator: state_of(session.calculator()), game, pause, set_up })
}

fn state_of(calculator: &Calculator) -> Value {
    let memory = calculator.memory();
    let stack =
        StackRegister::ALL.map(|register| (register.name().to_owned(), json!(memory.stack(register).to_string())));
    let registers = Register::all(calculator.model()).zip(&memory.registers);
    let registers = registers.map(|(register, number)| (register.to_string(), json!(number.to_string())));
    let mut result = json!({
        "display": calculator.display().to_string(),
        "running": calculator.activity() != Activity::Idle,
        "exact": calculator.is_exact(),
        "engine": calculator.engine().name(),
        "model": calculator.device().name(),
        "cycles": calculator.cycles(),
        "pc": memory.counter.to_string(),
        "program": memory.program.iter().map(|byte| format!("{byte:02X}")).collect::<String>(),
        "stack": Map::from_iter(stack),
        "registers": Map::from_iter(registers),
        "x2": calculator.x2().to_string(),
        "returns": memory.returns.map(|address| address.to_string()),
    });
    if calculator.cartridge().is_some() {
        result["page"] = calculator.page().into();
    }
    if calculator.eeprom().is_some() {
        result["eeprom"] = calculator.controller().eeprom().digits().into();
    }
    if let Some(fault) = calculator.fault() {
        result["fault"] = json!({"message": fault.message().to_string(), "line": fault.line()});
    }
    result
}

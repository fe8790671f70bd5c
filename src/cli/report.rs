//! One result of `mk61 run --json`.

use serde_json::{Map, Value, json};

use crate::host::Session;
use crate::machine::{Activity, Register, StackRegister};

pub fn json(session: &Session, pause: Option<String>) -> Value {
    let calculator = session.calculator();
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
        "model": calculator.model().name(),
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
    if let Some(fault) = calculator.fault() {
        result["fault"] = json!({"message": fault.message().to_string(), "line": fault.line()});
    }
    if let Some(game) = session.game() {
        result["game"] = game.report();
    }
    if let Some(reason) = pause {
        result["break"] = reason.into();
    }
    result
}

//! One result of `mk61 run --json`.

use serde_json::{Map, Value, json};

use crate::calculator::Calculator;
use crate::machine::{Activity, Register, StackRegister};

pub fn json(calculator: &Calculator, pause: Option<String>) -> Value {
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
    });
    if let Some(reason) = pause {
        result["break"] = reason.into();
    }
    result
}

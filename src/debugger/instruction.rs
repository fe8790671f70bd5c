//! Spells what a step does, a cartridge's requests included.

use crate::calculator::Calculator;
use crate::calculator::cartridge::{BlockName, Cartridge, Operation, Value, WordName};
use crate::formats::{Notation, mnemonic};
use crate::machine::{Address, Opcode, Place};
use crate::program::source_map::{SourceMap, spell_place};

/// An instruction with its address, if it takes one, or the request that its `С/П` stands for.
pub fn spell_step(
    calculator: &Calculator,
    source: &SourceMap,
    place: Place,
    (opcode, operand): (Opcode, Option<u8>),
    notation: Notation,
) -> String {
    if opcode == Opcode::STOP
        && let Some(cartridge) = calculator.cartridge()
        && let Some(request) = cartridge.request(place)
    {
        return spell_request(&request.operation, cartridge.contents(), source);
    }
    let name = mnemonic(opcode, notation);
    match operand {
        Some(address) => format!("{name} {}", Address(address)),
        None => name,
    }
}

/// As the assembler takes it.
fn spell_request(operation: &Operation, cartridge: &Cartridge, source: &SourceMap) -> String {
    let block = |name: BlockName| match name {
        BlockName::Fixed(number) => cartridge.blocks[number].name.clone(),
        BlockName::In(value) => format!("({})", spell_value(value)),
    };
    let word = |name: WordName| match (name.block, name.index) {
        (BlockName::Fixed(number), Value::Fixed(0)) if cartridge.blocks[number].words.len() == 1 => block(name.block),
        _ => format!("{}[{}]", block(name.block), spell_value(name.index)),
    };
    let target = |place| source.label_at(place).map_or_else(|| spell_place(place), str::to_owned);
    match *operation {
        Operation::Fetch(name) => format!(".fetch {}", word(name)),
        Operation::Store(name) => format!(".store {}", word(name)),
        Operation::Length(name) => format!(".length {}", block(name)),
        Operation::Reset(name) => format!(".reset {}", block(name)),
        Operation::Goto(to) => format!(".goto {}", target(to)),
        Operation::Call { to, .. } => format!(".call {}", target(to)),
        Operation::Return => ".return".to_owned(),
    }
}

fn spell_value(value: Value) -> String {
    match value {
        Value::Fixed(number) => number.to_string(),
        Value::X => "x".to_owned(),
        Value::Y => "y".to_owned(),
        Value::Register(register) => format!("r{register:x}"),
    }
}

//! Writes our own assembler, with its directives.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::contents::{presets, used_code};
use super::text::{self, Labels};
use crate::builtin::indirect;
use crate::calculator::Calculator;
use crate::calculator::cartridge::{BlockName, Cartridge, Kept, Operation, Value, WordName};
use crate::expression::Slot;
use crate::formats::Notation;
use crate::machine::{Address, Angle, Model, Number, Place};

const WORDS_TO_A_LINE: usize = 10;

/// The model, the angle and the presets, where they are not as at power-on.
pub fn set_up(calculator: &Calculator) -> String {
    let mut lines = String::new();
    if calculator.model() != Model::default() {
        _ = writeln!(lines, ".model {}", calculator.model().name());
    }
    if calculator.angle() != Angle::default() {
        _ = writeln!(lines, ".angle {}", calculator.angle().name());
    }
    for (slot, number) in presets(&calculator.memory()) {
        let value = number.to_plain_string();
        _ = match jump_through(calculator, slot, number) {
            Some((target, true)) => writeln!(lines, ".preset {slot} L{target}"),
            Some((target, false)) => {
                writeln!(lines, ".preset {slot} {value} ; also the address {target}, which will not follow its step")
            }
            None => writeln!(lines, ".preset {slot} {value}"),
        };
    }
    lines
}

/// Where a jump through a preset leads, and whether a label would give just that number and serve no other use.
fn jump_through(calculator: &Calculator, slot: Slot, number: Number) -> Option<(Address, bool)> {
    let (Slot::Register(register), None) = (slot, calculator.cartridge()) else { return None };
    let (code, name) = (used_code(calculator), register.index() as u8);
    let instructions = code.iter().zip(text::operands(&code)).filter(|(_, is_address)| !is_address);
    let kinds: Vec<u8> = instructions.filter(|(byte, _)| *byte & 0xF == name).map(|(byte, _)| byte >> 4).collect();
    kinds.iter().find(|kind| matches!(kind, 0x7..=0xA | 0xC | 0xE))?;
    let target = indirect::address(indirect::modified(number, name));
    let is_number_too = kinds.iter().any(|kind| matches!(kind, 0x6 | 0xB | 0xD));
    let is_label =
        target.step() <= code.len() && indirect::pointer_to(target.step(), indirect::change(name)) == Some(number);
    Some((target, is_label && !is_number_too))
}

/// Every page if there is a cartridge, with the words that its blocks begin with.
pub fn steps(calculator: &Calculator) -> String {
    let Some(cartridge) = calculator.cartridge().map(|inserted| inserted.contents()) else {
        let targets = presets(&calculator.memory())
            .into_iter()
            .filter_map(|(slot, number)| jump_through(calculator, slot, number));
        let also_at = targets.filter(|&(_, is_label)| is_label).map(|(target, _)| target.step()).collect();
        return text::labelled_with(&used_code(calculator), Notation::Mk61, Labels { prefix: "L", also_at }, |_| None);
    };
    let mut lines = String::from(if cartridge.index_from_end { ".index-from-end\n" } else { "" });
    for block in &cartridge.blocks {
        let (directive, name) = (if block.writable { ".words" } else { ".table" }, &block.name);
        if block.writable && block.words.iter().all(|&word| word == Number::ZERO) {
            _ = writeln!(lines, ".words {name} {}", block.words.len());
            continue;
        }
        _ = writeln!(lines, "{directive} {name} =");
        for row in block.words.chunks(WORDS_TO_A_LINE) {
            let row: Vec<String> = row.iter().map(|word| word.to_plain_string()).collect();
            _ = writeln!(lines, "{directive} {name} += {}", row.join(" "));
        }
    }
    let operations = cartridge.pages.iter().flat_map(|page| page.requests.values()).map(|request| &request.operation);
    let target = |operation: &Operation| match *operation {
        Operation::Goto(to) | Operation::Call { to, .. } => Some(to),
        _ => None,
    };
    let targets: BTreeSet<Place> = operations.filter_map(target).collect();
    for (number, page) in cartridge.pages.iter().enumerate() {
        let on_page = targets.range(Place { page: number, step: 0 }..Place { page: number + 1, step: 0 });
        let labels = Labels { prefix: &prefix(number), also_at: on_page.map(|place| place.step).collect() };
        let request = |step: usize| Some(directive(cartridge, &page.requests.get(&step)?.operation));
        let heading = format!(".page {}", page.name);
        _ = write!(
            lines,
            "\n{}\n{}",
            heading.trim_end(),
            text::labelled_with(&page.code, Notation::Mk61, labels, request)
        );
    }
    lines
}

fn prefix(page: usize) -> String {
    format!("P{page}_")
}

fn directive(cartridge: &Cartridge, operation: &Operation) -> String {
    let label = |place: &Place| format!("{}{}", prefix(place.page), Address::of_step(place.step));
    let value = |value: Value| match value {
        Value::Fixed(number) => number.to_string(),
        Value::X => "x".to_owned(),
        Value::Y => "y".to_owned(),
        Value::Register(register) => format!("r{register:x}"),
    };
    let block = |name: BlockName| match name {
        BlockName::Fixed(number) => cartridge.blocks[number].name.clone(),
        BlockName::In(holder) => format!("({})", value(holder)),
    };
    let word = |name: &WordName| format!("{}[{}]", block(name.block), value(name.index));
    let kept = |&kept: &Kept| match kept {
        Kept::Register(register) => value(Value::Register(register)),
        Kept::Block(number) => block(BlockName::Fixed(number)),
    };
    match operation {
        Operation::Fetch(name) => format!(".fetch {}", word(name)),
        Operation::Store(name) => format!(".store {}", word(name)),
        Operation::Length(name) => format!(".length {}", block(*name)),
        Operation::Reset(name) => format!(".reset {}", block(*name)),
        Operation::Goto(to) => format!(".goto {}", label(to)),
        Operation::Call { to, keeping } if keeping.is_empty() => format!(".call {}", label(to)),
        Operation::Call { to, keeping } => {
            format!(".call {} keeping {}", label(to), keeping.iter().map(kept).collect::<Vec<_>>().join(" "))
        }
        Operation::Return => ".return".to_owned(),
    }
}

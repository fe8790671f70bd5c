//! The presets and typed numbers that are addresses, and whether they may change when their step moves.

use std::collections::BTreeMap;

use crate::analysis::facts::{Source, Value};
use crate::analysis::flow::Flow;
use crate::analysis::instruction::{Instruction, When, X};
use crate::analysis::subject::address;
use crate::machine::{Text, text};

/// How little may notice that an address has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Care {
    /// No step calculates with it or shows it.
    Results,
    /// It never even passes through the stack.
    Stack,
}

#[derive(Clone, Debug)]
pub struct HeldAddress {
    pub source: Source,
    /// The first jump that goes through it.
    pub jump: usize,
    pub target: usize,
    /// What that jump adds to it.
    pub change: i32,
    /// Why it must stay as it is.
    pub fixed_by: Option<Text>,
}

/// Each written number that jumps go through, once for each step that it leads to.
pub fn held_addresses(flow: &Flow, care: Care) -> Vec<HeldAddress> {
    let mut found: BTreeMap<(Source, usize), usize> = BTreeMap::new();
    for (source, jump, target) in flow.pointers() {
        found.entry((source, target)).or_insert(jump);
    }
    let held = |(&(source, target), &jump): (&(Source, usize), &usize)| {
        let has_twin = found.keys().any(|&(other, elsewhere)| other == source && elsewhere != target);
        let twin = has_twin.then(|| text!("it leads to two steps", "оно ведёт на два разных шага"));
        let change = flow.instruction(jump).pointer().map_or(0, |pointer| pointer.change());
        HeldAddress { source, jump, target, change, fixed_by: twin.or_else(|| fixed_by(flow, source, care)) }
    };
    found.iter().map(held).collect()
}

fn fixed_by(flow: &Flow, source: Source, care: Care) -> Option<Text> {
    if let Some(step) = flow.steps().find(|&step| takes_as_number(flow, step, source, care)).map(address) {
        return Some(text!("step {step} also uses it as a number", "шаг {step} использует его и как число"));
    }
    match source {
        Source::Preset(register) if care == Care::Stack && flow.subject.keyed.contains(&register) => {
            Some(text!("it is set outside the listing", "оно задаётся вне листинга"))
        }
        Source::Preset(_) => None,
        Source::Typed(_) if care == Care::Stack => {
            Some(text!("it is typed, and so passes through the stack", "оно набирается шагами и проходит через стек"))
        }
        Source::Typed(last) => {
            let is_digits =
                (flow.first_digit(last)..=last).all(|step| matches!(flow.instruction(step), Instruction::Digit(_)));
            (!is_digits).then(|| text!("it is not typed as plain digits", "оно набрано не одними цифрами"))
        }
    }
}

fn takes_as_number(flow: &Flow, step: usize, source: Source, care: Care) -> bool {
    let facts = flow.facts(step);
    let is_it = |value: &Value| value.sources().any(|other| other == source);
    let holds = |register: crate::machine::Register| is_it(&facts.registers[register.index()]);
    match flow.instruction(step) {
        Instruction::Recall(register) => care == Care::Stack && holds(register),
        Instruction::RecallThrough(pointer) if care == Care::Stack => {
            holds(pointer.register) || flow.registers_through(step, pointer).into_iter().flatten().any(holds)
        }
        Instruction::RecallThrough(pointer) | Instruction::StoreThrough(pointer) => holds(pointer.register),
        Instruction::Jump(When::Counting(register), _) => holds(register),
        Instruction::Store(_) | Instruction::Random => false,
        Instruction::Stop => is_it(&facts.stack[X]),
        other => facts.stack[..other.operands()].iter().any(is_it),
    }
}

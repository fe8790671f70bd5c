//! Presets the registers that are left over with the numbers and the jump addresses that save most.
//!
//! ```text
//! 4 0 0  ÷  F x=0 again        П→x 7  ÷  К x=0 8        with 400 in R7, and `again` in R8
//! ```

use super::code::{self, Op, Registers, Step};
use super::layout::separate_numbers;
use crate::machine::{Model, Number};
use crate::python::ir::Target;

/// A jump through a lower register would count it up or down.
const FIRST_STEADY: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spare {
    Number(Number),
    /// Of a step.
    Address(usize),
}

pub fn use_spare_registers(steps: &mut [Step], reserved: Registers, target: Target) -> Vec<(usize, Spare)> {
    let used = steps.iter().fold(reserved, |used, step| used | step.op.reads() | step.op.writes());
    let mut free: Vec<usize> = (0..Model::Mk61.registers()).filter(|register| used >> register & 1 == 0).collect();
    let mut presets = Vec::new();
    for spare in by_saving(steps, target) {
        let suits = |&register: &usize| register >= FIRST_STEADY || matches!(spare, Spare::Number(_));
        let Some(register) = free.iter().position(suits).map(|position| free.remove(position)) else { continue };
        for step in steps.iter_mut().filter(|step| wanted(step, target) == Some(spare)) {
            let stem = if let Op::Jump { code, .. } = step.op { through_register(code) } else { Some(code::RECALL) };
            step.op = Op::Code(stem.unwrap_or_default() + register as u8);
        }
        presets.push((register, spare));
    }
    separate_numbers(steps);
    presets
}

fn wanted(step: &Step, target: Target) -> Option<Spare> {
    match step.op {
        Op::Number { number, .. } => Some(Spare::Number(number)),
        Op::Jump { code, to } if target == Target::Plain => through_register(code).map(|_| Spare::Address(to)),
        _ => None,
    }
}

/// The best first. A plain listing counts steps saved, and a cartridge time.
fn by_saving(steps: &[Step], target: Target) -> Vec<Spare> {
    let mut savings = std::collections::HashMap::new();
    for (position, step) in steps.iter().enumerate().filter(|(_, step)| step.cells() > 1) {
        if let Some(spare) = wanted(step, target) {
            let frequency = if target == Target::Plain { 1.0 } else { step.frequency };
            savings.entry(spare).or_insert((0.0, position)).0 += (step.cells() - 1) as f64 * frequency;
        }
    }
    let mut savings: Vec<(Spare, (f64, usize))> = savings.into_iter().collect();
    savings.sort_by(|(_, a), (_, b)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    savings.into_iter().map(|(spare, _)| spare).collect()
}

/// The stem of a jump's one-step form. `F L0` has none.
const fn through_register(jump: u8) -> Option<u8> {
    match jump {
        code::JUMP => Some(0x80),
        code::CALL => Some(0xA0),
        code::NONZERO | code::NOT_NEGATIVE | code::NEGATIVE | code::ZERO => Some(jump << 4),
        _ => None,
    }
}

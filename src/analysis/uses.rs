//! Which steps read and write each register.

use super::flow::Flow;
use super::instruction::{Instruction, When};
use super::step_set::StepSet;
use super::subject::addresses;
use crate::machine::{Register, Text, text};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Uses {
    pub reads: StepSet,
    pub writes: StepSet,
    /// `F L0` to `F L3`.
    pub counts: StepSet,
    /// The jumps that take their address from it.
    pub jumps: StepSet,
    /// The stores and recalls that take a register's number from it.
    pub indexes: StepSet,
    /// The stores and recalls whose register cannot be told, and may be this one.
    pub unsure: StepSet,
}

impl Uses {
    pub fn of(flow: &Flow, register: Register) -> Self {
        let mut uses = Self::default();
        for step in flow.steps() {
            let (instruction, cell) = (flow.instruction(step), flow.subject.cell(step));
            match instruction {
                Instruction::Recall(named) if named == register => uses.reads.insert(cell),
                Instruction::Store(named) if named == register => uses.writes.insert(cell),
                Instruction::Jump(When::Counting(named), _) if named == register => uses.counts.insert(cell),
                Instruction::Jump(_, Some(pointer)) if pointer.register == register => uses.jumps.insert(cell),
                Instruction::StoreThrough(pointer) | Instruction::RecallThrough(pointer) => {
                    if pointer.register == register {
                        uses.indexes.insert(cell);
                    }
                    match flow.registers_through(step, pointer) {
                        None => uses.unsure.insert(cell),
                        Some(reached) if !reached.contains(&register) => {}
                        Some(_) if matches!(instruction, Instruction::StoreThrough(_)) => uses.writes.insert(cell),
                        Some(_) => uses.reads.insert(cell),
                    }
                }
                _ => {}
            }
        }
        uses
    }

    /// The steps that surely use it.
    pub const fn all(&self) -> StepSet {
        self.reads.union(self.writes).union(self.counts).union(self.jumps).union(self.indexes)
    }

    /// Each kind of sure use that there is, with its steps.
    pub fn described(&self) -> Vec<Text> {
        let [reads, writes, counts, jumps, indexes] =
            [self.reads, self.writes, self.counts, self.jumps, self.indexes].map(|steps| addresses(steps.iter()));
        let kinds = [
            (self.writes, text!("written at {writes}", "запись на {writes}")),
            (self.reads, text!("read at {reads}", "чтение на {reads}")),
            (self.counts, text!("counts the loop at {counts}", "счётчик цикла на {counts}")),
            (self.jumps, text!("a jump's address at {jumps}", "адрес перехода на {jumps}")),
            (self.indexes, text!("a register's number at {indexes}", "номер регистра на {indexes}")),
        ];
        kinds.into_iter().filter(|(steps, _)| !steps.is_empty()).map(|(_, words)| words).collect()
    }

    pub fn doubt(&self) -> Option<Text> {
        let steps = addresses(self.unsure.iter());
        (!self.unsure.is_empty()).then(|| {
            text!(
                "any register may be reached indirectly at {steps}",
                "косвенное обращение на {steps} может затронуть любой регистр",
            )
        })
    }
}

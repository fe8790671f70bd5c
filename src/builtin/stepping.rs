//! Running instructions that are not in program memory, for the analysis of listings.

use super::Builtin;
use super::phase::{Fetching, Mode, Phase};
use crate::machine::Opcode;

impl Builtin {
    /// Carries out one instruction as a running program would. Gives `false` if that ends in ЕГГОГ.
    pub fn perform(&mut self, opcode: Opcode) -> bool {
        self.mode = Mode::Running;
        self.execute(opcode);
        self.phase == Phase::Fetch(Fetching::Instruction)
    }

    /// In a pause at a step, puts another instruction and its address cell in place of what was fetched.
    ///
    /// So a listing that is too long for memory can be run all the same.
    pub fn substitute(&mut self, opcode: Opcode, next_cell: u8) {
        if let Phase::Execute(fetched) = &mut self.phase {
            *fetched = opcode;
            self.program[self.counter.next.cell(self.model)] = next_cell;
        }
    }
}

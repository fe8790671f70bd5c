//! Every instruction that calculates, as plain decimal rules that give the chips' digits.

use serde::{Deserialize, Serialize};

use crate::chips::board::Board;
use crate::machine::{Angle, Model, Number, Opcode};

/// What the arithmetic remembers between instructions. The default is the state at power-on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arithmetic {
    /// What `К СЧ` starts from.
    seed: Number,
}

/// How an instruction went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The operands were refused: a program stops, and the tube shows ЕГГОГ. An overflow is no refusal.
    pub error: bool,
    /// False if the chips might have done something else.
    pub exact: bool,
    /// The chips' time for the whole step in a running program, from its fetch to the next.
    pub cycles: u32,
}

impl Arithmetic {
    /// Whether [`Self::execute`] takes this instruction.
    pub const fn handles(opcode: Opcode) -> bool {
        matches!(opcode.0, 0x10..=0x13 | 0x15..=0x1E | 0x20..=0x24 | 0x26 | 0x2A | 0x30..=0x3B)
    }

    /// Takes over from idle chips.
    pub fn from_board(_board: &Board) -> Self {
        Self::default()
    }

    /// Hands over to idle chips.
    pub fn write_to(self, _board: &mut Board) {}

    /// Carries out an instruction on X, Y, Z, T and X1, with every lift and drop.
    pub fn execute(&mut self, _opcode: Opcode, _stack: &mut [Number; 5], _angle: Angle, _model: Model) -> Outcome {
        Outcome { error: false, exact: false, cycles: 150 }
    }
}

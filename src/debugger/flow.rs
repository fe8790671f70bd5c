//! Where addresses and jumps lead.

use crate::builtin::indirect;
use crate::machine::{Address, Memory, Model, Opcode, Register};

const RETURN: Opcode = Opcode(0x52);

/// Marks every address at which one of these cells is fetched.
pub(super) fn addresses_of(cells: impl Iterator<Item = usize>, model: Model) -> [bool; 256] {
    let mut addresses = [false; 256];
    for cell in cells {
        for (address, marked) in (0..=u8::MAX).zip(&mut addresses) {
            *marked |= Address(address).cell(model) == cell;
        }
    }
    addresses
}

/// 1 for a call, −1 for a return.
pub(super) fn nesting(opcode: Opcode) -> i64 {
    i64::from(matches!(opcode.0, 0x53 | 0xA0..=0xAF)) - i64::from(opcode == RETURN)
}

/// Where an instruction may send the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Jump {
    pub target: Address,
    /// The register of an indirect jump.
    pub through: Option<Register>,
}

impl Jump {
    /// The jump in a cell, as the registers now stand.
    pub fn at(cell: usize, memory: &Memory) -> Option<Self> {
        let opcode = Opcode(*memory.program.get(cell)?);
        if opcode.takes_address() {
            let operand = memory.program[(cell + 1) % memory.program.len()];
            return Some(Self { target: Address(operand), through: None });
        }
        if !matches!(opcode.0 >> 4, 0x7..=0xA | 0xC | 0xE) {
            return None;
        }
        let register = Register::new(usize::from(opcode.0 & 0xF))?;
        let pointer = indirect::modified(memory.register(register)?, opcode.0 & 0xF);
        Some(Self { target: indirect::address(pointer), through: Some(register) })
    }
}

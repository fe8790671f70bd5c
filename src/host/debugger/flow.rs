//! Where addresses and jumps lead.

use crate::machine::{Address, Memory, Model, Number, Opcode, Register};

/// From this step on, the counter runs through the start of the program a third time.
const LONG_BRANCH: usize = 112;
const RETURN: Opcode = Opcode(0x52);

/// The cell that is fetched at an address. Past the last step, two side branches repeat the first cells.
pub(crate) const fn cell_of(address: Address, model: Model) -> usize {
    match address.step() {
        step if step >= LONG_BRANCH => step - LONG_BRANCH,
        step => step % model.steps(),
    }
}

/// Marks every address at which one of these cells is fetched.
pub(super) fn addresses_of(cells: impl Iterator<Item = usize>, model: Model) -> [bool; 256] {
    let mut addresses = [false; 256];
    for cell in cells {
        for (address, marked) in (0..=u8::MAX).zip(&mut addresses) {
            *marked |= cell_of(Address(address), model) == cell;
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
    /// `None` if the register holds something that only the machine can make an address of.
    pub target: Option<Address>,
    /// The register of an indirect jump.
    pub through: Option<Register>,
}

impl Jump {
    /// The jump in a cell, as the registers now stand.
    pub fn at(cell: usize, memory: &Memory) -> Option<Self> {
        let opcode = Opcode(*memory.program.get(cell)?);
        if opcode.takes_address() {
            let operand = memory.program[(cell + 1) % memory.program.len()];
            return Some(Self { target: Some(Address(operand)), through: None });
        }
        if !matches!(opcode.0 >> 4, 0x7..=0xA | 0xC | 0xE) {
            return None;
        }
        let register = Register::new(usize::from(opcode.0 & 0xF));
        let target = register.and_then(|register| indirect_address(register, memory.register(register)?));
        Some(Self { target, through: register })
    }
}

/// The last two digits of the whole part, after registers 0 to 3 have counted down and 4 to 6 up.
fn indirect_address(register: Register, number: Number) -> Option<Address> {
    let shift = u32::try_from(7 - number.exponent()).ok().filter(|&shift| shift < 8 && !number.is_negative())?;
    let digits = Address((number.mantissa() >> (4 * shift)) as u8);
    let change = match register.index() {
        0..=3 => 99,
        4..=6 => 1,
        _ => return Some(digits),
    };
    number.is_decimal().then(|| Address::of_step((digits.step() + change) % 100))
}

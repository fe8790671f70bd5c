//! Where addresses and jumps lead.

use crate::builtin::indirect;
use crate::calculator::Calculator;
use crate::calculator::cartridge::Operation;
use crate::formats::operands;
use crate::machine::{Address, Memory, Model, Opcode, Place, Register, Step, Text, text};
use crate::program::source_map::spell_place;

const RETURN: u8 = 0x52;

/// Marks every address at which one of these cells is fetched, on whichever page.
pub(super) fn addresses_of(cells: impl Iterator<Item = usize>, model: Model) -> [bool; 256] {
    let mut addresses = [false; 256];
    for cell in cells {
        for (address, marked) in (0..=u8::MAX).zip(&mut addresses) {
            *marked |= Address(address).cell(model) == cell;
        }
    }
    addresses
}

pub(crate) fn place_of(step: Step, model: Model) -> Place {
    Place { page: step.page, step: step.address.cell(model) }
}

/// 1 for a call and −1 for a return, the machine's own or a cartridge's.
pub(super) fn nesting(step: Step, calculator: &Calculator) -> i64 {
    let request = calculator.cartridge().and_then(|cartridge| cartridge.request(place_of(step, calculator.model())));
    match (step.opcode.0, request.map(|request| &request.operation)) {
        (0x53 | 0xA0..=0xAF, _) | (_, Some(Operation::Call { .. })) => 1,
        (RETURN, _) | (_, Some(Operation::Return)) => -1,
        _ => 0,
    }
}

/// A page's cells, whether or not it is the one that is in.
pub(crate) fn cells_of_page(calculator: &Calculator, page: usize) -> Vec<u8> {
    let mut cells = calculator.memory().program;
    if let Some(cartridge) = calculator.cartridge()
        && page != cartridge.page()
        && let Some(other) = cartridge.contents().pages.get(page)
    {
        cells.fill(0);
        cells[..other.code.len()].copy_from_slice(&other.code);
    }
    cells
}

/// Whether a cell can be fetched as an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    Instruction,
    /// It holds a jump's address, and only an indirect jump could lead into it.
    OnlyIndirectly,
    Never,
}

/// Programs save steps by jumping into an address, which then runs as an instruction.
pub(crate) fn reach(calculator: &Calculator, place: Place) -> Reach {
    let cells = cells_of_page(calculator, place.page);
    let is_operand = operands(&cells);
    let leads_here = |cell: usize| is_operand[cell] && Address(cells[cell]).cell(calculator.model()) == place.step;
    if !is_operand[place.step] || (0..cells.len()).any(leads_here) {
        Reach::Instruction
    } else if (0..cells.len()).any(|cell| !is_operand[cell] && is_indirect_jump(Opcode(cells[cell]))) {
        Reach::OnlyIndirectly
    } else {
        Reach::Never
    }
}

fn is_indirect_jump(opcode: Opcode) -> bool {
    matches!(opcode.0 >> 4, 0x7..=0xA | 0xC | 0xE)
}

/// Says why a breakpoint on an address cell does not fire.
pub(crate) fn address_cell_note(place: Place) -> Text {
    let (cell, jump) = (spell_place(place), spell_place(Place { step: place.step.saturating_sub(1), ..place }));
    text!(
        "{cell} holds the address of the jump at {jump}, and does not run as a step; break at {jump}",
        "в {cell} лежит адрес перехода с шага {jump}, и как шаг он не выполняется; поставьте точку на {jump}",
    )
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
        if !is_indirect_jump(opcode) {
            return None;
        }
        let register = Register::new(usize::from(opcode.0 & 0xF))?;
        let pointer = indirect::modified(memory.register(register)?, opcode.0 & 0xF);
        Some(Self { target: indirect::address(pointer), through: Some(register) })
    }
}

//! Names for what is in the calculator: instructions in the chosen notation, labels and source lines.

use crate::debugger::{SourceMap, spell_step};
use crate::formats::{Notation, used_length};
use crate::host::Session;
use crate::machine::{Address, Number, Opcode, Place};

#[derive(Clone, Copy)]
pub struct Symbols<'a> {
    pub source: &'a SourceMap,
    session: &'a Session,
    notation: Notation,
}

impl<'a> Symbols<'a> {
    pub fn new(session: &'a Session, notation: Notation) -> Self {
        Self { source: session.source_map(), session, notation }
    }

    /// An instruction with its address, if it takes one, or a cartridge's request.
    pub fn instruction(&self, place: Place, opcode: Opcode, operand: Option<u8>) -> String {
        spell_step(self.session.calculator(), self.source, place, (opcode, operand), self.notation)
    }

    /// With its page, if there is a cartridge.
    pub fn address(&self, page: usize, address: Address) -> String {
        if self.session.calculator().cartridge().is_some() { format!("{page}:{address}") } else { address.to_string() }
    }

    pub fn place(&self, place: Place) -> String {
        self.address(place.page, Address::of_step(place.step))
    }

    /// The compiler's own labels would only be noise.
    pub fn label(&self, place: Place) -> Option<&'a str> {
        if self.source.is_python() { None } else { self.source.label_at(place) }
    }
}

/// Indirect use pads a counter with zeros, which the tube shows, as in `00000003`. Letters too read as there.
pub fn spell_number(number: Number) -> String {
    let is_padded = number.exponent() == 7 && number.mantissa() >> 28 == 0 && number.is_decimal();
    if is_padded {
        format!("{}{:08X}", if number.is_negative() { "-" } else { "" }, number.mantissa())
    } else {
        number.to_picture()
    }
}

/// The program without the blank cells after it.
pub fn used_cells(program: &[u8]) -> &[u8] {
    &program[..used_length(program)]
}

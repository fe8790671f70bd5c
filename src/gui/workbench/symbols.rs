//! Names for what is in the calculator: instructions in the chosen notation, and the listing's labels.

use std::collections::BTreeMap;

use crate::formats::{Notation, mnemonic, read_listing, used_length};
use crate::host::Session;
use crate::machine::{Address, Opcode};

#[derive(Default)]
pub struct Symbols {
    pub labels: BTreeMap<String, usize>,
    notation: Notation,
    /// The listing that `labels` came from.
    source: String,
}

impl Symbols {
    pub fn follow(&mut self, session: &Session, notation: Notation) {
        self.notation = notation;
        let source = session.loaded().and_then(|loaded| loaded.source.as_deref()).unwrap_or_default();
        if source != self.source {
            source.clone_into(&mut self.source);
            self.labels = read_listing("", source, session.calculator().model()).unwrap_or_default().labels;
        }
    }

    pub fn label(&self, cell: usize) -> Option<&str> {
        label_of(&self.labels, cell)
    }

    /// An instruction with its address, if it takes one.
    pub fn instruction(&self, opcode: Opcode, operand: Option<u8>) -> String {
        let name = mnemonic(opcode, self.notation);
        operand.map_or_else(|| name.clone(), |address| format!("{name} {}", Address(address)))
    }
}

pub fn label_of(labels: &BTreeMap<String, usize>, cell: usize) -> Option<&str> {
    labels.iter().find(|(_, at)| **at == cell).map(|(name, _)| name.as_str())
}

/// The program without the blank cells after it.
pub fn used_cells(program: &[u8]) -> &[u8] {
    &program[..used_length(program)]
}

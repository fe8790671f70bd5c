//! The tuned path: the same cycles as [`Board::run_to_scan`].

use super::board::{Board, Inputs};
use super::rom::Rom;
use crate::machine::Cycles;

/// Runs one ROM's commands. Clones share their work.
#[derive(Clone, Debug)]
pub struct Turbo {
    rom: Rom,
}

impl Turbo {
    pub fn new(rom: &Rom) -> Self {
        Self { rom: rom.clone() }
    }

    /// Why this runs no faster than the reference engine, if it does not.
    pub fn fallback_reason(&self) -> Option<String> {
        Some("there is no code generator".to_owned())
    }

    pub fn run_to_scan(&self, board: &mut Board, inputs: Inputs, deadline: Cycles) -> Option<u8> {
        board.run_to_scan(&self.rom, inputs, deadline)
    }
}

//! The tuned path: the same cycles as [`Board::run_to_scan`], in native code. docs/performance.md has the design.
//!
//! A command that gets warm (`cache`) is run once on unknown values (`effect`, `graph`), and what is left of it is
//! interpreted (`recipe`). When it gets hot, that becomes a routine (`routine`, `waiting`, `emit`), which Cranelift compiles
//! (`workshop`) and `native` calls. `relay` says which chip works when.

mod abi;
mod cache;
mod effect;
mod emit;
mod graph;
mod native;
mod recipe;
mod relay;
mod routine;
#[cfg(test)]
mod tests;
mod waiting;
mod workshop;

pub(super) use cache::{Cache, Policy};
use relay::Relay;

use super::board::{Board, Inputs};
use super::rom::Rom;
use crate::machine::Cycles;

/// Runs one ROM's commands. The code belongs to the [`Rom`], so making one of these costs nothing.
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
        self.rom.cache().native().err().map(str::to_owned)
    }

    /// Runs until a scan has been done, and gives its address, or until `deadline`.
    pub fn run_to_scan(&self, board: &mut Board, inputs: Inputs, deadline: Cycles) -> Option<u8> {
        match self.rom.cache().native() {
            Ok(native) if board.cycles < deadline => {
                Relay::new(board, &self.rom, native, inputs, deadline - board.cycles).run_to_scan()
            }
            _ => board.run_to_scan(&self.rom, inputs, deadline),
        }
    }
}

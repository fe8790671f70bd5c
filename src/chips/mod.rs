//! The K145 chips running their microcode.

pub mod board;
pub mod driver;
pub mod ik13;
pub mod layout;
pub mod microcode;
pub mod microinstruction;
pub mod resting;
pub mod rom;
#[cfg(test)]
mod tests;
pub mod turbo;

/// Ticks in a cycle, and nibbles in a word.
pub const TICKS: usize = 42;

/// One nibble to a byte.
pub type Word = [u8; TICKS];

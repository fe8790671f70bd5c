//! Cartridges: programs larger than the calculator. See `docs/cartridges.md`.
//!
//! A cartridge does what the owner of a long program did by hand. When the calculator stops at one of its requests,
//! it copies a number or another page into memory and presses `С/П`. It never calculates, and no engine knows of it.

mod as_text;
mod contents;
mod inserted;
mod request;
mod running;
mod saved;
mod serving;
mod sheet;
mod stored_blocks;
#[cfg(test)]
mod tests;
mod words;

pub use contents::{Block, Cartridge, Page};
pub use inserted::Inserted;
pub use request::{BlockName, Kept, Operation, Request, Value, WordName};
pub use saved::{Change, Differences, Progress};

//! The memory that compiled code shares with Rust.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU8, AtomicUsize};

use bytemuck::Zeroable;

use crate::chips::Word;
use crate::chips::ik13::KeyLines;
use crate::chips::microcode::COMMANDS;
use crate::chips::turbo::graph::{Lookup, SPAN};

/// Room for several times the tables that the MK-61's ROM needs.
pub const TABLE_BYTES: usize = 8192 * SPAN;
/// The largest index that compiled code may use on a table. That much slack follows the last one.
pub const MAX_TABLE_INDEX: u64 = 0xFFF;

/// What every routine of one ROM reads.
#[derive(Zeroable)]
pub struct Shared {
    /// For each chip and address, where to go on to: the command's routine, or one that returns at once.
    pub links: [[AtomicUsize; COMMANDS]; 3],
    pub tables: [AtomicU8; TABLE_BYTES + MAX_TABLE_INDEX as usize],
}

/// One call into compiled code.
pub struct Call {
    /// The last word to work on.
    pub last: *const Word,
    pub key: KeyLines,
    /// The next command's address, which each routine leaves here.
    pub address: u8,
}

/// Gives each different table a place in [`Shared::tables`].
#[derive(Default)]
pub struct Tables {
    offsets: HashMap<Lookup, usize>,
    /// Those that have yet to be written there.
    pub fresh: Vec<(usize, Lookup)>,
}

impl Tables {
    /// The offset can lie past the end. Whoever writes the tables refuses the code that uses it.
    pub fn offset(&mut self, table: Lookup) -> usize {
        let next = self.offsets.len() * SPAN;
        *self.offsets.entry(table).or_insert_with(|| {
            self.fresh.push((next, table));
            next
        })
    }

    pub fn fit(&self) -> bool {
        self.offsets.len() * SPAN <= TABLE_BYTES
    }
}

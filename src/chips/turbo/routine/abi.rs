//! The memory that compiled code shares with Rust, besides the chip and the ring.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU8, Ordering};

use crate::chips::Word;
use crate::chips::ik13::Ik13;
use crate::chips::turbo::graph::{Lookup, SPAN};
use crate::chips::turbo::keys::KeyCode;
use crate::chips::turbo::traffic::Traffic;

/// Room for several times the tables that the MK-61's ROM needs.
const TABLE_BYTES: usize = 8192 * SPAN;
/// The largest index that compiled code may use on a table. That much slack follows the last one.
pub const MAX_TABLE_INDEX: u32 = 0xFFF;

/// The look-up tables of one ROM's routines.
pub type TableMemory = [AtomicU8; TABLE_BYTES + MAX_TABLE_INDEX as usize];

/// One call into compiled code.
pub struct Call {
    pub key: KeyCode,
    /// The first command's address, and at the end the next one's.
    pub address: u8,
    pub traffic: Traffic,
}

impl Call {
    /// Lets code work on some words, and gives how many it has done. It is given the first and the last of them.
    #[inline(always)]
    pub fn on(
        chip: &mut Ik13,
        words: &mut [Word],
        key: KeyCode,
        code: impl FnOnce(&mut Ik13, *mut Word, *const Word, &mut Self) -> *mut Word,
    ) -> (usize, Traffic) {
        let words = words.as_mut_ptr_range();
        let mut call = Self { key, address: chip.command_address(), traffic: Traffic::NONE };
        let reached = code(chip, words.start, words.end.wrapping_sub(1), &mut call);
        chip.set_command_address(call.address);
        ((reached.addr() - words.start.addr()) / size_of::<Word>(), call.traffic)
    }
}

/// Gives each different table a place in [`TableMemory`].
#[derive(Default)]
pub struct Tables {
    offsets: HashMap<Lookup, usize>,
    /// Those that have yet to be written there.
    fresh: Vec<(usize, Lookup)>,
}

impl Tables {
    /// The offset can lie past the end, and then [`Self::write`] fails.
    pub(super) fn offset(&mut self, table: Lookup) -> usize {
        let next = self.offsets.len() * SPAN;
        *self.offsets.entry(table).or_insert_with(|| {
            self.fresh.push((next, table));
            next
        })
    }

    /// A routine may run only once this has succeeded after it was described.
    pub fn write(&mut self, memory: &TableMemory) -> Result<(), String> {
        if self.offsets.len() * SPAN > TABLE_BYTES {
            return Err("the microcode needs too many look-up tables".to_owned());
        }
        for (offset, table) in self.fresh.drain(..) {
            memory[offset..].iter().zip(table).for_each(|(byte, entry)| byte.store(entry, Ordering::Relaxed));
        }
        Ok(())
    }
}

//! The object tier's blocks, read from outside. Nothing in them is trusted, since a user can edit any word.

use super::info::ObjectInfo;
use crate::calculator::cartridge::{Cartridge, Inserted};

/// Small ints are below this in size, and a handle is an address times this.
pub const HANDLE_SCALE: f64 = 1e8;
/// The first blocks of the cartridge, which `runtime/calculator.py` describes.
pub const BLOCKS: [&str; 6] = ["heap", "variables", "line", "types", "lags", Cartridge::KEPT];
pub const HEAP: usize = 0;
pub const GLOBALS: usize = 1;
pub const LINE: usize = 2;
/// In characters.
pub const LONGEST_LINE: usize = 20_000;

#[derive(Clone, Copy)]
pub struct Heap<'a> {
    pub info: &'a ObjectInfo,
    pub cartridge: &'a Inserted,
}

#[derive(Clone, Copy)]
pub struct Object<'a> {
    heap: Heap<'a>,
    pub address: usize,
    /// As the library names it.
    pub class: &'a str,
}

impl<'a> Heap<'a> {
    pub fn word(self, address: usize) -> Option<f64> {
        self.cartridge.word(HEAP, address)?.to_f64()
    }

    /// `None` for a small int.
    pub fn object(self, word: f64) -> Option<Object<'a>> {
        self.object_at((word >= HANDLE_SCALE).then_some((word / HANDLE_SCALE) as usize)?)
    }

    pub fn object_at(self, address: usize) -> Option<Object<'a>> {
        let header = self.word(address).filter(|&header| header <= -HANDLE_SCALE)?;
        Some(Object { heap: self, address, class: self.info.classes.get((header / -HANDLE_SCALE) as usize)? })
    }

    /// The string that a stop shows.
    pub fn message(self) -> Option<String> {
        self.object(self.word(0)?)?.text(usize::MAX)
    }
}

impl<'a> Object<'a> {
    /// Counted from its first field.
    pub fn word(self, position: usize) -> Option<f64> {
        (position < self.size()).then(|| self.heap.word(self.address + 2 + position))?
    }

    pub fn size(self) -> usize {
        self.heap.word(self.address + 1).map_or(0, |size| (size as usize).min(Cartridge::MOST_WORDS))
    }

    pub fn inner(self, position: usize) -> Option<Self> {
        self.heap.object(self.word(position)?)
    }

    /// The start of it, if it is a string.
    pub fn text(self, most: usize) -> Option<String> {
        let letter = |position| Some(char::from_u32(self.word(position)? as u32).unwrap_or('\u{FFFD}'));
        (0..self.size().min(most)).map(letter).collect::<Option<_>>().filter(|_| self.class == "Str")
    }

    /// For a string, a tuple or a list, the object whose words are its items, and how many there are.
    pub fn items(self) -> Option<(Self, usize)> {
        match self.class {
            "Str" | "Tuple" => Some((self, self.size())),
            "List" => self.inner(1).zip(self.word(0)).map(|(slots, length)| (slots, slots.size().min(length as usize))),
            _ => None,
        }
    }
}

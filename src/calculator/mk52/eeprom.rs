//! The КР1601РР1: 1024 nibbles, erased a row at a time. Beside them are our own notes of what lies where.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::switches::Area;
use super::word::AddressWord;

/// More than fit without lying on each other.
const MOST_LABELS: usize = 128;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Eeprom {
    cells: [u8; Self::CELLS],
    /// Oldest first.
    labels: Vec<Label>,
}

/// What an owner would have noted on paper. The machine knows nothing of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Label {
    /// Empty for a write that was keyed by hand.
    pub name: String,
    pub word: AddressWord,
    pub area: Area,
    /// Some of its cells have been erased or written over.
    pub is_damaged: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    cells: String,
    labels: Vec<Label>,
}

impl Default for Eeprom {
    fn default() -> Self {
        Self::of([0; Self::CELLS])
    }
}

impl Eeprom {
    pub const CELLS: usize = 1024;
    /// Cells to a row.
    pub const ROW: usize = 16;
    pub const ROWS: usize = Self::CELLS / Self::ROW;

    pub fn of(cells: [u8; Self::CELLS]) -> Self {
        Self { cells: cells.map(|cell| cell & 0xF), labels: Vec::new() }
    }

    /// From exactly one hex digit a cell.
    pub fn from_digits(digits: &str) -> Option<Self> {
        let cells: Option<Vec<u8>> = digits.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect();
        cells?.try_into().ok().map(Self::of)
    }

    pub fn digits(&self) -> String {
        self.cells.iter().map(|cell| format!("{cell:X}")).collect()
    }

    pub const fn cells(&self) -> &[u8; Self::CELLS] {
        &self.cells
    }

    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(|&cell| cell == 0)
    }

    /// Whether it holds something that no label tells of.
    pub fn has_unlabelled(&self) -> bool {
        let mut rest = self.cells;
        self.labels.iter().flat_map(|label| Self::cells_of(label.word)).for_each(|cell| rest[cell] = 0);
        rest.iter().any(|&cell| cell != 0)
    }

    /// Whether it holds something that `other` does not.
    pub fn has_more_than(&self, other: &Self) -> bool {
        self.cells.iter().zip(&other.cells).any(|(&ours, &theirs)| ours != 0 && ours != theirs)
    }

    /// Only the low ten address lines reach the chip.
    pub fn cells_of(word: AddressWord) -> impl Iterator<Item = usize> {
        word.span().map(|address| address % Self::CELLS)
    }

    pub fn rows_of(word: AddressWord) -> BTreeSet<usize> {
        Self::cells_of(word).map(|cell| cell / Self::ROW).collect()
    }

    pub fn read(&self, word: AddressWord) -> Vec<u8> {
        Self::cells_of(word).map(|cell| self.cells[cell]).collect()
    }

    /// Every row that the word touches.
    pub fn erase(&mut self, word: AddressWord) {
        let mut erased = self.cells;
        for row in Self::rows_of(word) {
            erased[row * Self::ROW..][..Self::ROW].fill(0);
        }
        self.change_to(erased);
    }

    /// A write only sets bits, so what was not erased shows through.
    pub fn write(&mut self, word: AddressWord, nibbles: &[u8], area: Area, name: &str) {
        let mut written = self.cells;
        Self::cells_of(word).zip(nibbles).for_each(|(cell, nibble)| written[cell] |= nibble);
        self.change_to(written);
        if nibbles.iter().any(|&nibble| nibble != 0) {
            self.add_label(Label { name: name.to_owned(), word, area, is_damaged: self.read(word) != nibbles });
        }
    }

    /// It takes the place of one for the same cells, and that one's name if it has none.
    pub fn add_label(&mut self, mut label: Label) {
        label.word = AddressWord::new(label.word.start() % Self::CELLS, label.word.steps());
        if let Some(index) = self.labels.iter().position(|old| old.word == label.word) {
            let old = self.labels.remove(index);
            if label.name.is_empty() {
                label.name = old.name;
            }
        } else if self.labels.len() == MOST_LABELS {
            self.labels.remove(self.labels.iter().position(|old| old.name.is_empty()).unwrap_or(0));
        }
        self.labels.push(label);
    }

    /// Takes over the labels of whatever is the same in both. An image has none of its own.
    pub fn with_labels_from(mut self, other: &Self) -> Self {
        let is_here_too = |label: &&Label| self.read(label.word) == other.read(label.word);
        self.labels = other.labels.iter().filter(is_here_too).cloned().collect();
        self
    }

    fn change_to(&mut self, cells: [u8; Self::CELLS]) {
        let old = std::mem::replace(&mut self.cells, cells);
        self.labels.retain_mut(|label| {
            label.is_damaged |= Self::cells_of(label.word).any(|cell| cells[cell] != old[cell]);
            Self::cells_of(label.word).any(|cell| cells[cell] != 0)
        });
    }
}

impl From<Eeprom> for Stored {
    fn from(eeprom: Eeprom) -> Self {
        Self { cells: eeprom.digits(), labels: eeprom.labels }
    }
}

impl TryFrom<Stored> for Eeprom {
    type Error = String;

    fn try_from(Stored { cells, labels }: Stored) -> Result<Self, String> {
        if labels.len() > MOST_LABELS {
            return Err(format!("there may be at most {MOST_LABELS} `labels`"));
        }
        let eeprom = Self::from_digits(&cells).ok_or_else(|| format!("`cells` must be {} hex digits", Self::CELLS))?;
        Ok(Self { labels, ..eeprom })
    }
}

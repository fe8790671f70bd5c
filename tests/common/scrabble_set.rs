//! Scrabble's board and tiles.

/// The blank, then A to Z.
pub const TILES: [u32; 27] = [2, 9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1];
/// The blank, then А to Я without Ё.
const RUSSIAN_TILES: [u32; 33] =
    [2, 8, 2, 4, 2, 4, 9, 1, 2, 5, 1, 4, 4, 3, 5, 10, 4, 5, 5, 5, 4, 1, 1, 1, 1, 1, 1, 1, 2, 2, 1, 1, 2];
const VALUES: [(&str, i32); 7] = [
    ("AEILNORSTU ОЕАИНРСТВ", 1),
    ("DG ДКЛПУМ", 2),
    ("BCMP БГЬЯ", 3),
    ("FHVWY ЫЙ", 4),
    ("K ЗЖХЦЧ", 5),
    ("JX ШЭЮ", 8),
    ("QZ ФЩЪ", 10),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Set {
    English,
    Russian,
}

impl Set {
    pub fn of(mut tiles: impl Iterator<Item = char>) -> Self {
        if tiles.all(|tile| tile.is_ascii()) { Self::English } else { Self::Russian }
    }

    /// Each tile, and how many there are.
    pub fn tiles(self) -> Vec<(char, u32)> {
        match self {
            Self::English => ['?'].into_iter().chain('A'..='Z').zip(TILES).collect(),
            Self::Russian => ['?'].into_iter().chain('А'..='Я').zip(RUSSIAN_TILES).collect(),
        }
    }
}

/// A row and a column, each from 1 to 15.
pub type Square = (i32, i32);

/// Anything but a capital letter is a blank.
pub fn value(letter: char) -> i32 {
    VALUES.iter().find(|(letters, _)| letters.contains(letter)).map_or(0, |&(_, value)| value)
}

/// The multipliers of the letter and of the word.
pub fn premium((row, column): Square) -> (i32, i32) {
    let (row, column) = (row.min(16 - row), column.min(16 - column));
    match (row.min(column), row.max(column)) {
        (1, 1 | 8) => (1, 3),
        (2, 2) | (3, 3) | (4, 4) | (5, 5) | (8, 8) => (1, 2),
        (2 | 6, 6) => (3, 1),
        (1, 4) | (3 | 7, 7) | (4, 8) => (2, 1),
        _ => (1, 1),
    }
}

pub fn squares() -> impl Iterator<Item = Square> {
    (1..=15).flat_map(|row| (1..=15).map(move |column| (row, column)))
}

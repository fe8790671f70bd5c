//! The number that `A↑` takes from X.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::machine::Number;

/// Where a transfer starts, and how long it is. It prints as its seven digits, such as `1000098`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct AddressWord {
    start: usize,
    steps: usize,
}

impl AddressWord {
    pub const MOST_STEPS: usize = 98;
    /// A register takes the room of this many steps, and programs move in groups of as many.
    pub const GROUP: usize = 7;

    pub fn new(start: usize, steps: usize) -> Self {
        Self { start: start % 10_000, steps: steps.min(Self::MOST_STEPS) }
    }

    /// From the mantissa alone. `None` if one of its first seven digits is a letter.
    pub fn of(x: Number) -> Option<Self> {
        let digits: usize = format!("{:07X}", x.mantissa() >> 4).parse().ok()?;
        Some(Self::new(digits / 100, digits % 100))
    }

    /// The first nibble.
    pub const fn start(self) -> usize {
        self.start
    }

    pub const fn steps(self) -> usize {
        self.steps
    }

    /// Its nibbles, before they wrap round a memory's end.
    pub const fn span(self) -> Range<usize> {
        self.start..self.start + 2 * self.steps
    }
}

impl fmt::Display for AddressWord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1{:04}{:02}", self.start, self.steps)
    }
}

impl From<AddressWord> for String {
    fn from(word: AddressWord) -> Self {
        word.to_string()
    }
}

impl TryFrom<String> for AddressWord {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match text.parse::<usize>() {
            Ok(digits @ 1_000_000..=9_999_999) => Ok(Self::new(digits / 100, digits % 100)),
            _ => Err("expected an address of seven digits, such as 1000098"),
        }
    }
}

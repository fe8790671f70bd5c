//! Which of the ring's lanes some commands have read, and which written.

use std::ops::{BitOr, BitOrAssign};

const LANES: usize = 3;

/// A bit for each lane that was read, and above them a bit for each that was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Traffic(pub u8);

impl Traffic {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << (2 * LANES)) - 1);

    pub const fn reading(nibble: usize) -> Self {
        Self(1 << (nibble % LANES))
    }

    pub const fn writing(nibble: usize) -> Self {
        Self(Self::reading(nibble).0 << LANES)
    }

    pub const fn writes(self) -> bool {
        self.0 >> LANES != 0
    }

    /// Whether this writes a lane that the other reads.
    pub const fn disturbs(self, reader: Self) -> bool {
        (self.0 >> LANES) & reader.0 != 0
    }
}

impl BitOr for Traffic {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Traffic {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

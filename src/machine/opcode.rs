use std::fmt;

use super::Key;

/// The byte in a program cell, taken as an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Opcode(pub u8);

impl Opcode {
    /// `С/П`.
    pub(crate) const STOP: Self = Self(0x50);

    /// Whether the next cell is this instruction's address.
    pub const fn takes_address(self) -> bool {
        matches!(self.0, 0x51 | 0x53 | 0x57..=0x5E)
    }

    /// The keys that enter this instruction, or `None` for a code that no keys give.
    pub fn keys(self) -> Option<Vec<Key>> {
        use Key::*;
        // The keys that stand for 7 to E in the codes of jumps, direct and indirect.
        const JUMPS: [Key; 8] = [RunStop, Goto, Return, Call, Store, StepForward, Recall, StepBack];
        let (high, low) = (usize::from(self.0 >> 4), self.0 & 0xF);
        let index = usize::from(low);
        let named = Key::for_nibble(low);
        Some(match self.0 {
            0x00..=0x0E => vec![named?],
            0x0F => vec![F, Enter],
            0x10..=0x14 => vec![Key::ALL[10 + index]],
            0x15..=0x1E => vec![F, Key::ALL[index - 5]],
            0x20..=0x25 => vec![F, Key::ALL[10 + index]],
            0x26..=0x2A => vec![K, Key::ALL[4 + index]],
            0x30..=0x3B => vec![K, Key::for_nibble(low + 3)?],
            0x40..=0x4F => vec![Store, named?],
            0x50..=0x53 => vec![JUMPS[index]],
            0x54..=0x56 => vec![K, Key::ALL[index - 4]],
            0x57..=0x5E => vec![F, JUMPS[index - 7]],
            0x60..=0x6F => vec![Recall, named?],
            0x70..=0xEF => vec![K, JUMPS[high - 7], named?],
            _ => return None,
        })
    }
}

impl fmt::Display for Opcode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02X}", self.0)
    }
}

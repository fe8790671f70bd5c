//! A chip's key lines as one small number, so that all of a command's work on them folds into tables.

use crate::chips::ik13::KeyLines;

const FIRST_X: u8 = 2;
const EVERY_Y: [u8; 3] = [1, 8, 9];

/// 0 for no key, and at most 31 for any that the keyboard or the angle switch can connect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct KeyCode(pub u8);

impl KeyCode {
    pub const NONE: Self = Self(0);

    pub fn of(lines: KeyLines) -> Self {
        let row = EVERY_Y.iter().position(|&y| y == lines.y);
        row.map_or(Self::NONE, |row| Self(1 + 3 * (lines.x - FIRST_X) + row as u8))
    }

    pub fn lines(self) -> KeyLines {
        self.0
            .checked_sub(1)
            .map_or(KeyLines::NONE, |n| KeyLines { x: FIRST_X + n / 3, y: EVERY_Y[usize::from(n % 3)] })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chips::board::Inputs;
    use crate::machine::{Angle, Key};

    #[test]
    fn every_wiring_has_a_code_of_five_bits() {
        for key in Key::ALL.into_iter().map(Some).chain([None]) {
            for lines in Angle::ALL.into_iter().flat_map(|angle| Inputs { key, angle }.lines()) {
                assert!(KeyCode::of(lines).0 < 32);
                assert_eq!(KeyCode::of(lines).lines(), lines);
            }
        }
    }
}

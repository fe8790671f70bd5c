//! What the tube shows, packed so that a running program can keep it at no cost.

use crate::machine::{Address, Display, Opcode};

/// The codes of the sign and the eight digits, the last digit lowest.
pub type Face = u64;
pub const FACE_MASK: Face = 0xF_FFFF_FFFF;
pub const ERROR_FACE: Face = 0xF_EDD0_DFFF;
pub const DEEP_ERROR_FACE: Face = 0xF_3DD0_DFFF;
/// The three codes of an exponent that is not shown.
pub const NO_POWER: u16 = 0xFFF;
/// Where the point stands when it is not lit.
pub const NO_POINT: u8 = 8;

/// A fetch lights the points after the sign and the last two places.
const FLASH_POINTS: u16 = 0b1100_0000_0001;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tube {
    /// A nibble for each place, the leftmost highest.
    codes: u64,
    /// A bit for each place, the leftmost lowest.
    points: u16,
}

impl Tube {
    /// The point follows digit number `point`, counted from 0.
    pub const fn new(face: Face, power: u16, point: u8) -> Self {
        Self { codes: (face << 12) | power as u64, points: if point < NO_POINT { 2 << point } else { 0 } }
    }

    /// The flash of a running program, with the cell just fetched in the exponent's places.
    pub const fn flash(face: Face, Opcode(cell): Opcode) -> Self {
        Self { codes: (face << 12) | ((cell as u64) << 4) | 0xE, points: FLASH_POINTS }
    }

    /// ПРГ mode: up to three cells, the latest first, and the counter.
    pub fn listing(cells: [u8; 3], counter: Address) -> Self {
        let face = cells.iter().fold(0, |face, &cell| (face << 12) | 0xF00 | Face::from(cell));
        Self::new(face, 0xF00 | u16::from(counter.0), NO_POINT)
    }

    pub const fn face(self) -> Face {
        self.codes >> 12
    }

    /// As [`Display::is_error`], without unpacking.
    pub const fn is_error(self) -> bool {
        matches!(self.face() >> 12 & 0xF_FFFF, 0xE_DD0D | 0x3_DD0D) && self.points & 0b10 == 0
    }

    pub const fn power(self) -> u16 {
        self.codes as u16 & 0xFFF
    }

    /// The digit that the first lit point follows, or [`NO_POINT`].
    pub const fn point(self) -> u8 {
        ((self.points >> 1) | (1 << NO_POINT)).trailing_zeros() as u8
    }
}

impl From<Tube> for Display {
    fn from(tube: Tube) -> Self {
        Self {
            codes: std::array::from_fn(|place| (tube.codes >> (4 * (Self::PLACES - 1 - place))) as u8 & 0xF),
            points: std::array::from_fn(|place| tube.points >> place & 1 == 1),
        }
    }
}

impl From<Display> for Tube {
    fn from(display: Display) -> Self {
        Self {
            codes: display.codes.iter().fold(0, |codes, &code| (codes << 4) | u64::from(code & 0xF)),
            points: display.points.iter().rev().fold(0, |points, &lit| (points << 1) | u16::from(lit)),
        }
    }
}

use std::fmt::{self, Write};

use serde::{Deserialize, Serialize};

const GLYPHS: [char; 16] = ['0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '-', 'L', 'C', 'Г', 'E', ' '];

/// What the tube shows, left to right: a sign, eight digits, the exponent's sign and its two digits.
///
/// It prints in the glyphs `0123456789-LCГE` and space, with `.` after each lit point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Display {
    /// The code in each place. A to F look like `-`, `L`, `C`, `Г`, `E` and a blank.
    pub codes: [u8; Self::PLACES],
    /// The point that follows each place.
    pub points: [bool; Self::PLACES],
}

impl Display {
    /// How many places the tube has.
    pub const PLACES: usize = 12;
    /// The code that lights no segment.
    pub const BLANK: u8 = 0xF;
    /// A tube with nothing lit.
    pub const DARK: Self = Self { codes: [Self::BLANK; Self::PLACES], points: [false; Self::PLACES] };

    /// The character that stands for a code.
    pub const fn glyph(code: u8) -> char {
        GLYPHS[(code & 0xF) as usize]
    }

    /// Whether this is ЕГГОГ, or the 3ГГОГ of a deeper overflow.
    pub fn is_error(&self) -> bool {
        self.codes[2..6] == [0xD, 0xD, 0, 0xD] && matches!(self.codes[1], 0xE | 3) && !self.points[1]
    }
}

impl fmt::Display for Display {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (&code, &point) in self.codes.iter().zip(&self.points) {
            f.write_char(Self::glyph(code))?;
            if point {
                f.write_char('.')?;
            }
        }
        Ok(())
    }
}

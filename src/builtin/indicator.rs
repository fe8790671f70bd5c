//! The control chip's own copy of X, known as X2, and the number entry that works on it.
//!
//! A running program brings X here only at some instructions. `.` and `ВП` take whatever was brought last, and so
//! does `/-/` in an exponent.

use super::digits::{add_exponents, normalised, subtract_exponents, with_digit, with_exponent};
use super::tube::{DEEP_ERROR_FACE, ERROR_FACE, FACE_MASK, Face, NO_POINT, NO_POWER, Tube};
use crate::machine::Number;

/// The value of [`Indicator::typed`] once `ВП` has been keyed.
pub const IN_EXPONENT: u8 = 0xF;
const DIGITS: u8 = 8;
/// The first of a shown exponent's three codes.
const PLUS: u16 = 0xF00;
const MINUS: u16 = 0xA00;
/// Marks [`Indicator::base`] once the point has been keyed.
const AFTER_POINT: u16 = 0xF00;
/// Stands for an exponent where an overflow has left the chips' own scratch.
const UNKNOWN: u16 = 0xFFF;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Indicator {
    /// The tube's left part. Instructions use it as scratch, which is what flashes while a program runs.
    pub face: Face,
    /// The codes of the exponent as it is shown.
    pub power: u16,
    /// The digit that the point follows.
    pub point: u8,
    /// X2: the number as it is shown, leading zeros and all.
    pub number: Number,
    /// How many digits have been keyed, or [`IN_EXPONENT`].
    pub typed: u8,
    /// The exponent that `ВП` found, to which the keyed one is added.
    pub base: u16,
}

/// Why a number cannot be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unshowable {
    /// An exponent from 100 to 199: ЕГГОГ.
    Overflow,
    /// An exponent from 200 to 299: 3ГГОГ, on the tube given. The number is left in the counter and the return stack.
    Deep(Number, Tube),
    /// Anything further, where the chips lose their way.
    Wild,
}

/// The new X.
pub type Shown = Result<Number, Unshowable>;

impl Indicator {
    pub const POWER_ON: Self =
        Self { face: 0xF_0FFF_FFFF, power: NO_POWER, point: 0, number: Number::ZERO, typed: 0, base: 0 };

    pub const fn tube(&self) -> Tube {
        Tube::new(self.face, self.power, self.point)
    }

    /// Whether X2 can be brought back as the chips would bring it.
    pub const fn is_known(&self) -> bool {
        self.number.exponent_nibbles() != UNKNOWN
    }

    /// Leaves on the face a number that has been shifted right by `places`.
    pub fn leave_scratch(&mut self, number: Number, places: u32) {
        self.face = (number.bits() >> (4 * places)) & FACE_MASK;
    }

    /// Brings a number to the tube, and ends any entry.
    #[inline(always)]
    pub fn show(&mut self, number: Number) -> Shown {
        self.typed = 0;
        let exponent = number.exponent_nibbles();
        (self.power, self.point) = match exponent {
            0..=7 => {
                if self.base != UNKNOWN {
                    self.base &= 0xF00;
                }
                (NO_POWER, exponent as u8)
            }
            8..0x100 => (PLUS | exponent, 0),
            _ => return self.show_far_from_one(number),
        };
        self.show_digits(number)
    }

    #[cold]
    fn show_far_from_one(&mut self, number: Number) -> Shown {
        (self.power, self.point) = match number.exponent_nibbles() {
            exponent @ 0x901..0xA00 => (MINUS | (subtract_exponents(0, exponent) & 0xFF), 0),
            0x800..=0x900 | 0xA00.. => return self.show(Number::ZERO),
            0x200..0x300 => return Err(self.deep_overflow(number)),
            _ => return Err(self.overflow(number)),
        };
        self.show_digits(number)
    }

    #[inline(always)]
    fn show_digits(&mut self, number: Number) -> Shown {
        let zeros = (number.mantissa().trailing_zeros() / 4).min(u32::from(DIGITS - 1 - self.point));
        self.face = (sign_code(number) << 32) | Face::from(number.mantissa()) | ((1 << (4 * zeros)) - 1);
        self.number = number;
        Ok(normalised(number))
    }

    /// The three exponents that the chips keep are left in each other's places.
    fn overflow(&mut self, number: Number) -> Unshowable {
        let exponent = number.exponent_nibbles();
        self.number = with_exponent(number, self.base);
        self.base = UNKNOWN;
        self.face = ERROR_FACE;
        self.power = exponent;
        self.point = NO_POINT;
        self.typed = 0;
        if exponent >> 8 == 1 { Unshowable::Overflow } else { Unshowable::Wild }
    }

    fn deep_overflow(&mut self, number: Number) -> Unshowable {
        let tube = Tube::new(DEEP_ERROR_FACE, NO_POWER, self.point);
        let lost = with_exponent(Number::ZERO, UNKNOWN);
        *self = Self { face: DEEP_ERROR_FACE, point: NO_POINT, number: lost, base: UNKNOWN, ..Self::POWER_ON };
        Unshowable::Deep(number, tube)
    }

    #[inline(always)]
    pub fn start_number(&mut self, digit: u8) -> Shown {
        *self = Self::POWER_ON;
        self.append(digit)
    }

    /// Gives `None` for a ninth digit, which changes nothing.
    #[inline(always)]
    pub fn digit(&mut self, digit: u8) -> Option<Shown> {
        match self.typed {
            0 => return Some(self.start_number(digit)),
            IN_EXPONENT => {
                self.power = (self.power & 0xF00) | ((self.power & 0xF) << 4) | u16::from(digit);
                return Some(self.scale());
            }
            DIGITS.. => return None,
            _ if self.base & AFTER_POINT == AFTER_POINT => {}
            _ => {
                self.point = (self.point + 1).min(NO_POINT);
                self.number = with_exponent(self.number, add_exponents(self.number.exponent_nibbles(), 1));
            }
        }
        Some(self.append(digit))
    }

    #[inline(always)]
    fn append(&mut self, digit: u8) -> Shown {
        self.face = with_digit(self.face, self.typed, digit);
        self.number = Number::from_bits(with_digit(self.number.bits(), self.typed, digit));
        self.typed += 1;
        self.give_back()
    }

    pub fn clear(&mut self) -> Shown {
        self.base = 0;
        self.show(Number::ZERO)
    }

    /// Brings X2 back. In an exponent, or before a first digit of D, E or F, it is an error instead.
    pub fn point(&mut self) -> Shown {
        self.base |= AFTER_POINT;
        if self.typed == if self.first_code() < 0xD { IN_EXPONENT } else { 0 } {
            let exponent = 0x100 | (self.number.exponent_nibbles() & 0xFF);
            return Err(self.overflow(with_exponent(self.number, exponent)));
        }
        self.give_back()
    }

    pub fn negate(&mut self, x: Number) -> Shown {
        if self.typed == IN_EXPONENT {
            self.power ^= PLUS ^ MINUS;
            return self.scale();
        }
        let sign = 9_u8.wrapping_sub(x.sign_nibble());
        self.show(Number::from_nibbles(sign, x.mantissa(), x.exponent_nibbles()))
    }

    /// `ВП` takes the first digit from the face, whatever has been left there, and makes a zero into 1.
    pub fn enter_exponent(&mut self) -> Shown {
        let mut first = self.first_code();
        if self.number.mantissa() == 0 {
            // The face and X2 agree only on the usual 0 that becomes 1.
            self.face = with_digit(self.face, 0, 2 * first + 1);
            first += 1;
            self.point = 0;
        }
        self.number = Number::from_bits(with_digit(self.number.bits(), 0, first));
        self.power = PLUS;
        self.typed = IN_EXPONENT;
        self.base = self.number.exponent_nibbles();
        self.give_back()
    }

    /// Applies the keyed exponent.
    fn scale(&mut self) -> Shown {
        let keyed = self.power & 0xFF;
        let exponent = match self.power & 0xF00 {
            PLUS => add_exponents(self.base, keyed),
            _ => subtract_exponents(self.base, keyed),
        };
        self.number = with_exponent(self.number, exponent);
        self.give_back()
    }

    /// X2 as the new X, if it is in range.
    #[inline(always)]
    fn give_back(&mut self) -> Shown {
        self.restore_sign();
        match self.number.exponent_nibbles() {
            ..0x100 | 0x901..0xA00 => Ok(normalised(self.number)),
            _ => self.show(self.number),
        }
    }

    fn first_code(&self) -> u8 {
        (self.face >> 28) as u8 & 0xF
    }

    fn restore_sign(&mut self) {
        self.face = (sign_code(self.number) << 32) | (self.face & 0xFFFF_FFFF);
    }
}

/// Plus is blank. Any other sign shows as the next code up, which makes 9 a dash.
fn sign_code(number: Number) -> Face {
    match number.sign_nibble() {
        0 => 0xF,
        sign => Face::from(sign + 1) & 0xF,
    }
}

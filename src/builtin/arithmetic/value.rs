//! A number while it is worked on, and the account of that work.

use super::digits::Digits;
use crate::machine::Number;

/// A number taken apart. The mantissa may hold letters and leading zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub negative: bool,
    pub digits: Digits,
    /// The power of ten of the first digit, from −200 to 799.
    pub exponent: i32,
}

impl Value {
    pub const ZERO: Self = Self::new(0, 0);
    pub const ONE: Self = Self::new(0x1000_0000, 0);
    pub const TWO: Self = Self::new(0x2000_0000, 0);

    /// A positive number, from eight nibbles.
    pub const fn new(mantissa: u32, exponent: i32) -> Self {
        Self { negative: false, digits: Digits(mantissa as u64), exponent }
    }

    pub const fn is_zero(self) -> bool {
        self.digits.is_zero()
    }

    /// Whether the mantissa is as arithmetic leaves it: decimal, with no leading zero.
    pub const fn is_normal(self) -> bool {
        self.digits.first() != 0 && !self.digits.has_letters()
    }

    /// Whether it has neither overflowed nor underflowed.
    pub const fn is_in_range(self) -> bool {
        self.exponent.abs() <= 99
    }

    /// The exponent in tens' complement, from 0 to 999.
    pub const fn stored_exponent(self) -> i32 {
        if self.exponent < 0 { self.exponent + 1000 } else { self.exponent }
    }

    pub const fn with_sign(self, negative: bool) -> Self {
        Self { negative, ..self }
    }

    pub const fn with_exponent(self, exponent: i32) -> Self {
        Self { exponent: wrapped(exponent), ..self }
    }

    pub const fn abs(self) -> Self {
        self.with_sign(false)
    }

    pub const fn negated(self) -> Self {
        self.with_sign(!self.negative)
    }

    /// The mantissa with its sign, in tens' complement.
    pub const fn signed(self) -> Digits {
        self.digits.negated_if(self.negative)
    }
}

/// An exponent has three digits, and counts as negative from 800 up.
pub const fn wrapped(exponent: i32) -> i32 {
    if -200 <= exponent && exponent < 800 { exponent } else { (exponent + 200).rem_euclid(1000) - 200 }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        Self::new(number.mantissa(), wrapped(number.exponent())).with_sign(number.is_negative())
    }
}

impl From<Value> for Number {
    fn from(value: Value) -> Self {
        Self::new(value.negative, value.digits.0 as u32, value.exponent)
    }
}

/// The operands are outside the function's domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refused;

pub type Answer<T = Value> = Result<T, Refused>;

/// The account of one instruction. The arithmetic is written as its methods.
#[derive(Clone, Copy, Debug)]
pub struct Work {
    /// How long the chips have been calculating.
    pub cycles: u32,
    pub exact: bool,
}

impl Work {
    pub const START: Self = Self { cycles: 0, exact: true };

    /// Work up to this long is done before the control chip gives up waiting.
    pub const SURELY_IN_TIME: u32 = 2300;
    const TOO_LATE: u32 = 2430;

    pub const fn is_too_late(&self) -> bool {
        self.cycles > Self::TOO_LATE
    }

    pub const fn spend(&mut self, cycles: u32) {
        self.cycles += cycles;
    }

    /// Notes a case in which the chips may do something that these rules do not.
    pub const fn doubt_if(&mut self, doubtful: bool) {
        self.exact &= !doubtful;
    }

    /// Takes a number apart. The rules know only the signs plus and minus, and decimal exponents.
    #[inline]
    pub fn read(&mut self, number: Number) -> Value {
        self.doubt_if(!Number::from_nibbles(number.sign_nibble(), 0, number.exponent_nibbles()).is_decimal());
        number.into()
    }
}

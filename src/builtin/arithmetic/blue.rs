//! The MK-61's own functions, printed in blue, which a chip of their own works out.

use super::digits::Digits;
use super::value::{Value, Work};
use crate::machine::Number;

/// The blue functions' chip, which remembers one thing.
///
/// `К СЧ` starts from whatever the last blue function left in a scratch register.
pub struct Blue<'a> {
    pub work: &'a mut Work,
    pub scratch: &'a mut Digits,
}

/// What a logic operation gives: 8, then seven digits.
pub const fn logic(bits: u32) -> Number {
    Number::new(false, 0x8000_0000 | (bits & 0x0FFF_FFFF), 0)
}

pub const fn magnitude(x: Number) -> Number {
    if x.mantissa() == 0 { Number::ZERO } else { Number::from_nibbles(0, x.mantissa(), x.exponent_nibbles()) }
}

pub const fn sign(x: Number) -> Number {
    if x.mantissa() == 0 { Number::ZERO } else { Number::from_nibbles(x.sign_nibble(), 0x1000_0000, 0) }
}

/// The exponent as this chip reads it: only a 9 in the hundreds means anything.
pub const fn point_of(x: Value) -> i32 {
    if x.stored_exponent() >= 900 { x.exponent } else { x.stored_exponent() % 100 }
}

impl Blue<'_> {
    /// The digits after the point, left where they stand.
    pub fn digits_after_point(&mut self, x: Value) -> Digits {
        let places = (7 - point_of(x)).clamp(0, 8) as u32;
        self.work.spend(if point_of(x) < 0 { 3 } else { 9 + 3 * places });
        x.digits.last_places(places)
    }

    /// Shifts out leading zeros. Letters stay as they are, and a zero keeps its sign.
    pub fn normalise(&mut self, x: Value) -> Value {
        let zeros = x.digits.leading_zeros() - 1;
        self.work.spend(4 + 14 * zeros.min(7));
        Value { digits: x.digits.shifted_left(zeros), ..x }.with_exponent(x.exponent - zeros as i32)
    }

    /// X less its fraction. That is a true subtraction, so it changes letters.
    pub fn whole_part(&mut self, x: Value) -> Value {
        if !(0..7).contains(&point_of(x)) {
            *self.scratch = x.digits;
            return if point_of(x) < 0 { Value::ZERO } else { x };
        }
        let fraction = Value { digits: self.digits_after_point(x), ..x };
        self.work.spend(14);
        let whole = self.sum(x, fraction.negated());
        let whole = self.normalise(whole);
        *self.scratch = whole.digits;
        whole
    }

    pub fn fractional_part(&mut self, x: Value) -> Value {
        self.work.doubt_if(!(-99..200).contains(&x.exponent) && point_of(x) < 7);
        let digits = self.digits_after_point(x);
        let fraction = self.normalise(Value { digits, negative: x.negative && point_of(x) < 7, ..x });
        *self.scratch = fraction.digits;
        fraction
    }

    /// Adds mantissas with their signs, and takes the exponent of the first.
    pub fn sum(&mut self, a: Value, b: Value) -> Value {
        let sum = a.signed().plus(b.signed());
        Value { negative: sum.is_negative(), digits: sum.negated_if(sum.is_negative()).mantissa(), ..a }
    }

    /// The greater number, going by sign, then exponent, then mantissa. Zero is greater than anything.
    pub fn maximum(&mut self, y: Value, x: Value) -> Value {
        *self.scratch = y.digits;
        self.work.spend(30);
        // Against a zero, a number is given the least exponent.
        let lowered = |a: Value, other: Value| if other.is_zero() { a.with_exponent(-99) } else { a };
        let (low_x, low_y) = (lowered(x, y), lowered(y, x));
        let (low_x, low_y) = if x.is_zero() {(x, low_y)} else {(low_x, y)};
        if x.negative != y.negative {
            if x.negative { low_y } else { low_x }
        } else {
            let x_is_greater = match (low_y.exponent - low_x.exponent).rem_euclid(1000) {
                0 | 900 => y.signed().plus(x.negated().signed()).is_negative(),
                apart => (apart >= 800) != x.negative,
            };
            if x_is_greater { low_x } else { y }
        }
    }

    /// `К СЧ`, which stirs the mantissas of X and Y into the scratch register.
    pub fn random(&mut self, y: Value, x: Value) -> Value {
        let mut stirred = y.digits.plus(Digits(x.digits.0 & !0xF | 7));
        stirred = Digits(stirred.plus(Digits::ZERO).shifted_left(6).0 | 0x21_2201);
        stirred = stirred.plus(y.digits).plus(*self.scratch).mantissa();
        self.work.doubt_if(stirred.has_letters());
        let third = self.third(stirred);
        let digits = Digits(third.last_places(6).shifted_left(1).0 | u64::from(third.first()));
        self.work.spend(40);
        let result = self.normalise(Value { negative: false, digits, exponent: 0 });
        *self.scratch = result.digits;
        result
    }

    /// Divides by three, subtracting for each digit until it has gone too far.
    pub fn third(&mut self, mut remainder: Digits) -> Digits {
        let mut quotient = 0;
        for place in (0..8).rev() {
            let three = Digits(3).shifted_left(place);
            let mut digit = 0;
            loop {
                remainder = remainder.plus(three.negated_if(true));
                if remainder.is_negative() {
                    break;
                }
                digit += 1;
            }
            remainder = remainder.plus(three);
            quotient = (quotient << 4) | (digit % 16);
            self.work.spend(10 + 2 * digit as u32);
        }
        Digits(quotient)
    }
}

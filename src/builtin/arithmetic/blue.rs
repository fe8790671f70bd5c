//! The MK-61's own functions, printed in blue, which a chip of their own works out.

use super::digits::Digits;
use super::value::{Answer, Value, Work};
use crate::machine::{Number, Opcode};

/// The blue functions' chip during one instruction.
pub struct Blue<'a> {
    pub work: &'a mut Work,
    /// A register that most functions use, and in which `К СЧ` expects to find its last result.
    pub scratch: Option<Digits>,
}

/// The exponent as this chip reads it: only a 9 in the hundreds means anything.
pub const fn point_of(x: Value) -> i32 {
    if x.stored_exponent() >= 900 { x.exponent } else { x.stored_exponent() % 100 }
}

/// Adds mantissas with their signs, and takes the exponent of the first.
pub const fn sum(a: Value, b: Value) -> Value {
    let sum = a.signed().plus(b.signed());
    let digits = sum.negated_if(sum.is_negative()).mantissa();
    Value { negative: sum.is_negative() && !digits.is_zero(), digits, ..a }
}

#[inline]
pub const fn absolute(x: Number) -> Number {
    if x.mantissa() == 0 { Number::ZERO } else { Number::from_nibbles(0, x.mantissa(), x.exponent_nibbles()) }
}

impl Blue<'_> {
    pub fn function(&mut self, opcode: Opcode, y: Number, x: Number) -> Answer<Number> {
        if let 0x31 | 0x32 | 0x37..=0x3A = opcode.0 {
            return Ok(self.digit_by_digit(opcode, y, x));
        }
        let result = if opcode.0 == 0x3B {
            self.random(y.into(), x.into())
        } else {
            let x = self.work.read(x);
            match opcode.0 {
                0x26 => self.minutes_to_decimal(y.into(), x)?,
                0x2A => self.seconds_to_decimal(y.into(), x)?,
                0x30 => self.decimal_to_seconds(x),
                0x33 => self.decimal_to_minutes(x),
                0x34 => self.whole_part(x),
                0x35 => self.fractional_part(x),
                _ => {
                    let y = self.work.read(y);
                    self.maximum(y, x)
                }
            }
        };
        Ok(if result.is_zero() { result.with_exponent(0) } else { result }.into())
    }

    /// |x|, ЗН and the logic operations, which use no adder and so take any nibbles.
    fn digit_by_digit(&mut self, opcode: Opcode, y: Number, x: Number) -> Number {
        let y_digits = Digits(y.mantissa().into());
        self.scratch = match opcode.0 {
            0x39 => self.scratch.map(|scratch| scratch.followed_by(y_digits.digit(0))),
            _ => Some(y_digits),
        };
        let logic = |bits: u32| Number::new(false, 0x8000_0000 | (bits & 0x0FFF_FFFF), 0);
        match opcode.0 {
            0x31 => absolute(x),
            0x32 if x.mantissa() == 0 => Number::ZERO,
            0x32 => Number::from_nibbles(x.sign_nibble(), 0x1000_0000, 0),
            0x37 => logic(x.mantissa() & y.mantissa()),
            0x38 => logic(x.mantissa() | y.mantissa()),
            0x39 => logic(x.mantissa() ^ y.mantissa()),
            _ => logic(!x.mantissa()),
        }
    }

    /// X less its fraction. That is a true subtraction, so it changes letters.
    fn whole_part(&mut self, x: Value) -> Value {
        if !(0..7).contains(&point_of(x)) {
            self.scratch = Some(x.digits);
            return if point_of(x) < 0 { Value::ZERO } else { x };
        }
        let fraction = Value { digits: self.digits_after_point(x), ..x };
        self.work.spend(24);
        self.normalise(sum(x, fraction.negated()))
    }

    fn fractional_part(&mut self, x: Value) -> Value {
        let has_fraction = point_of(x) < 7;
        self.work.doubt_if(has_fraction && !x.is_in_range());
        let digits = self.digits_after_point(x);
        self.work.spend(if has_fraction { 12 } else { 0 });
        self.normalise(Value { digits, negative: x.negative && has_fraction, ..x })
    }

    /// The greater number, going by sign, then exponent, then mantissa. Zero is greater than anything.
    fn maximum(&mut self, y: Value, x: Value) -> Value {
        self.scratch = Some(y.digits);
        // Against a zero, a number is given the least exponent.
        let (lowered_y, x) = match (y.is_zero(), x.is_zero()) {
            (_, true) => (y.with_exponent(-99), x),
            (true, false) => (y, x.with_exponent(-99)),
            (false, false) => (y, x),
        };
        if x.negative != y.negative {
            return if x.negative { lowered_y } else { x };
        }
        let x_is_greater = match (lowered_y.exponent - x.exponent).rem_euclid(1000) {
            // A real fault: where X's exponent is greater by just 100, the mantissas decide.
            0 | 900 => {
                let excess = sum(y, x.negated());
                excess.negative || excess.is_zero()
            }
            apart => (apart >= 800) != x.negative,
        };
        if x_is_greater { x } else { y }
    }

    /// `К СЧ`, which stirs the mantissas of X and Y into the scratch register and takes a third.
    fn random(&mut self, y: Value, x: Value) -> Value {
        let last_two = y.digits.plus(Digits(x.digits.0 & !0xF | 7)).plus(Digits::ZERO);
        let start = Digits(last_two.shifted_left(6).0 | 0x21_2201);
        let stirred = start.plus(y.digits).plus(self.scratch.unwrap_or_default()).mantissa();
        self.work.doubt_if(self.scratch.is_none());
        self.work.spend(34);
        let third = self.third(stirred);
        self.normalise(Value { digits: third.last_places(6).followed_by(third.first()), ..Value::ZERO })
    }

    /// The digits after the point, left where they stand.
    pub fn digits_after_point(&mut self, x: Value) -> Digits {
        let places = (7 - point_of(x)).clamp(0, 8) as u32;
        self.work.spend(if point_of(x) < 0 { 3 } else { 9 + 3 * places });
        x.digits.last_places(places)
    }

    /// Divides by three, subtracting for each digit until it has gone too far. A letter can make that happen at once.
    pub fn third(&mut self, mut remainder: Digits) -> Digits {
        let mut third = Digits::ZERO;
        for place in (0..8).rev() {
            let three = Digits(3).shifted_left(place);
            third = third.shifted_left(1);
            loop {
                remainder = three.negated_if(true).plus(remainder);
                if remainder.is_negative() {
                    break;
                }
                third = third.plus(Digits(1));
                self.work.spend(2);
            }
            remainder = remainder.plus(three);
            self.work.spend(10);
        }
        third
    }

    /// Shifts out leading zeros. Letters stay as they are, and a zero keeps its sign.
    fn normalise(&mut self, x: Value) -> Value {
        let zeros = x.digits.leading_zeros() - 1;
        self.work.spend(4 + 14 * zeros.min(7));
        let digits = x.digits.shifted_left(zeros);
        self.scratch = Some(digits);
        Value { digits, ..x }.with_exponent(x.exponent - zeros as i32)
    }
}

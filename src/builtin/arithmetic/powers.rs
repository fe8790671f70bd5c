//! Logarithms and powers.

use super::digits::Digits;
use super::fraction::Fraction;
use super::value::{Answer, Refused, Value, Work};
use crate::machine::Number;

const LN_10: Value = Value::new(0x2302_5851, 0);
/// About √10. From here up, a mantissa is nearer to 10 than to 1.
const HIGH_MANTISSA: Digits = Digits(0x3197_5310);
/// The time that the chips take to spell out a constant.
pub const CONSTANT_CYCLES: u32 = 11;

/// What fills the places that the whole part of a power leaves in the mantissa.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Vacated {
    Zeros,
    WholePart,
}

impl Work {
    /// ln(m·10ᵉ) is ln m + e·ln 10, summed in fixed point.
    pub fn ln(&mut self, x: Value) -> Answer {
        if x.negative || x.is_zero() {
            return Err(Refused);
        }
        self.doubt_if(!x.is_in_range());
        self.spend(4 + CONSTANT_CYCLES);
        let high = !x.digits.borrowing_sub(HIGH_MANTISSA).1;
        let rest = self.ln_near_one(x.with_exponent(-i32::from(high)))?;
        if !high && x.exponent == 0 {
            return Ok(self.normalise(false, rest.digits, rest.exponent));
        }
        let mut ln_10 = LN_10.digits.to_integer() as i64;
        let mut sum = if high { ln_10 + self.fixed_point(rest.negated(), 0) } else { self.fixed_point(rest, 0) };
        if x.exponent < 0 {
            sum = -sum;
        }
        sum = sum.rem_euclid(1_000_000_000);
        let mut exponent = 0;
        for _ in 0..x.exponent.abs() {
            // Nine digits with no sign: a mantissa with leading zeros can take the sum below zero.
            sum = (sum + ln_10).rem_euclid(1_000_000_000);
            if sum >= 900_000_000 {
                sum /= 10;
                ln_10 /= 10;
                exponent += 1;
            }
        }
        self.spend(2 * x.exponent.unsigned_abs());
        Ok(self.floating_point(if x.exponent < 0 { -sum } else { sum }, exponent))
    }

    /// |ln m| is 2·artanh(1/t), where t is |(m + 1) / (m − 1)|.
    fn ln_near_one(&mut self, m: Value) -> Answer {
        let distance = self.subtract(Value::ONE, m);
        if distance.is_zero() {
            return Ok(Value::ZERO);
        }
        let ratio = self.divide(Value::TWO, distance)?;
        let t = self.subtract(Value::ONE, ratio).abs();
        let fraction = self.continued_fraction(Fraction::Artanh, t)?;
        self.divide(Value::TWO, fraction)
    }

    pub fn lg(&mut self, x: Value) -> Answer {
        let ln = self.ln(x)?;
        self.spend(3);
        self.divide(ln, LN_10)
    }

    pub fn ten_to_the(&mut self, x: Value) -> Answer<Number> {
        self.spend(CONSTANT_CYCLES);
        self.power_of_ten(x, Vacated::Zeros)
    }

    pub fn exp(&mut self, x: Value) -> Answer<Number> {
        self.spend(3 + CONSTANT_CYCLES);
        let power = self.divide(x, LN_10)?;
        self.power_of_ten(power, Vacated::WholePart)
    }

    /// X to the power Y.
    pub fn power(&mut self, y: Value, x: Value) -> Answer<Number> {
        let ln = self.ln(x)?;
        let product = self.multiply(y, ln);
        self.exp(product)
    }

    /// The whole part goes to the exponent, and the fraction f gives exp(f·ln 10).
    fn power_of_ten(&mut self, x: Value, vacated: Vacated) -> Answer<Number> {
        let (mut whole, fraction) = self.split_power(x.abs(), vacated)?;
        let mut rest = self.multiply(LN_10, fraction);
        let mut result = Value::ONE;
        self.spend(5);
        if !rest.is_zero() {
            let from_above = rest.exponent == 0;
            if from_above {
                self.spend(2 + CONSTANT_CYCLES);
                rest = self.subtract(LN_10, rest);
                whole = Digits(1).plus(whole);
            }
            result = self.exp_near_zero(rest)?;
            if from_above != x.negative {
                result = self.divide(Value::ONE, result)?;
            }
        }
        // Letters in the whole part can reach the exponent, so this too goes through the adder.
        let result = Number::from(result);
        let exponent = Digits(result.exponent_nibbles().into()).minus(whole.negated_if(!x.negative));
        Ok(Number::from_nibbles(result.sign_nibble(), result.mantissa(), exponent.last_places(3).0 as u16))
    }

    /// Shifts out the whole part, which may have two digits. The fraction is not normalised.
    fn split_power(&mut self, x: Value, vacated: Vacated) -> Answer<(Digits, Value)> {
        let (mut whole, mut digits) = (Digits::ZERO, x.digits);
        if !(0..100).contains(&x.exponent) {
            return Ok((whole, x));
        }
        for _ in 0..=x.exponent {
            if whole.digit(1) != 0 {
                return Err(Refused);
            }
            whole = whole.followed_by(digits.first());
            digits = digits.followed_by(if vacated == Vacated::Zeros { 0 } else { digits.first() });
            self.spend(3);
        }
        Ok((whole, Value { negative: false, digits, exponent: -1 }))
    }

    /// exp r is 1 − 2 / (1 − coth(r/2)).
    fn exp_near_zero(&mut self, r: Value) -> Answer {
        self.doubt_if(r.negative);
        let t = self.divide(Value::TWO, r)?;
        let coth = self.continued_fraction(Fraction::Coth, t)?;
        let difference = self.subtract(Value::ONE, coth);
        let ratio = self.divide(Value::TWO, difference)?;
        Ok(self.subtract(Value::ONE, ratio))
    }
}

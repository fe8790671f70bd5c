//! The four conversions between degrees with a decimal fraction and degrees with minutes and seconds.

use super::blue::Blue;
use super::digits::Digits;
use super::value::{Answer, Refused, Value};

impl Blue<'_> {
    /// Takes four tenths off the fraction. The result is not normalised.
    pub fn to_minutes(&mut self, x: Value) -> Value {
        let fraction = self.digits_after_point(x);
        let doubled = fraction.plus(fraction);
        let excess = doubled.plus(doubled).rounded().shifted_right(false);
        self.work.spend(24);
        self.sum(x, Value { digits: excess, ..x.negated() })
    }

    /// The same again, two places further right.
    pub fn to_seconds(&mut self, x: Value) -> Value {
        let minutes = self.to_minutes(x);
        self.to_minutes(minutes.with_exponent(x.exponent + 2)).with_exponent(x.exponent)
    }

    /// Adds two thirds of the fraction, and refuses sixty minutes or more.
    pub fn minutes_to_decimal(&mut self, x: Value) -> Answer {
        if x.exponent >= -1 {
            let whole_places = (x.exponent + 1) as u32;
            self.work.spend(12 * whole_places);
            if x.digits.digit(7u32.saturating_sub(whole_places)) >= 6 {
                return Err(Refused);
            }
        }
        let fraction = self.digits_after_point(x);
        let third = self.third(fraction);
        self.work.spend(40);
        *self.scratch = x.digits;
        let sum = third.plus(third).plus(x.digits);
        Ok(match sum.top() {
            0 => Value { digits: sum, ..x },
            _ => Value { digits: Digits(sum.0 >> 4), ..x }.with_exponent(x.exponent + 1),
        })
    }

    /// Turns the seconds into a fraction of a minute first.
    pub fn seconds_to_decimal(&mut self, x: Value) -> Answer {
        let minutes = self.minutes_to_decimal(x.with_exponent(x.exponent + 2))?;
        self.minutes_to_decimal(minutes.with_exponent(minutes.exponent - 2))
    }
}

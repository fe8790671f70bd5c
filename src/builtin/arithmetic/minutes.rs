//! The four conversions between degrees with a decimal fraction and degrees with minutes and seconds.

use super::blue::{Blue, point_of};
use super::value::{Answer, Refused, Value};

impl Blue<'_> {
    /// Takes four tenths off the fraction. The result is not normalised.
    pub fn to_minutes(&mut self, x: Value) -> Value {
        let fraction = self.digits_after_point(x);
        let doubled = fraction.plus(fraction);
        let excess = doubled.plus(doubled).rounded_right();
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
        if point_of(x) >= 7 {
            return Ok(x);
        }
        self.work.doubt_if(x.digits.has_letters() || x.exponent.abs() > 101);
        *self.scratch = x.digits;
        // Minutes with a single digit are not checked.
        if let Ok(whole_places @ ..7) = u32::try_from(point_of(x) + 1) {
            self.work.spend(12 * whole_places);
            if x.digits.digit(7 - whole_places) >= 6 {
                return Err(Refused);
            }
        }
        let fraction = self.digits_after_point(x);
        let third = self.third(fraction);
        self.work.spend(40);
        let sum = x.digits.plus(third.plus(third));
        Ok(match sum.top() {
            // The test for zero overlooks a carry, so 0.06 gives 0.
            _ if sum.mantissa().is_zero() && (x.negative || sum.is_zero()) => Value::ZERO,
            0 => Value { digits: sum, ..x },
            _ => Value { digits: sum.rounded_right(), ..x }.with_exponent(x.exponent + 1),
        })
    }

    /// Turns the seconds into a fraction of a minute first.
    pub fn seconds_to_decimal(&mut self, x: Value) -> Answer {
        if point_of(x) >= 7 {
            return Ok(x);
        }
        let minutes = self.minutes_to_decimal(x.with_exponent(x.exponent + 2))?;
        self.minutes_to_decimal(minutes.with_exponent(minutes.exponent - 2))
    }
}

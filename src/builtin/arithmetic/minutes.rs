//! The four conversions between degrees with a decimal fraction and degrees with minutes and seconds.

use super::blue::{Blue, point_of, sum};
use super::value::{Answer, Refused, Value};

impl Blue<'_> {
    /// Takes four tenths off the fraction. The result is not normalised.
    pub fn decimal_to_minutes(&mut self, x: Value) -> Value {
        let fraction = self.digits_after_point(x);
        let doubled = fraction.plus(fraction);
        self.work.spend(30);
        sum(x, Value { digits: doubled.plus(doubled).rounded_right(), ..x.negated() })
    }

    /// The same again, two places further right.
    pub fn decimal_to_seconds(&mut self, x: Value) -> Value {
        let minutes = self.decimal_to_minutes(x);
        self.decimal_to_minutes(minutes.with_exponent(x.exponent + 2)).with_exponent(x.exponent)
    }

    pub fn minutes_to_decimal(&mut self, y: Value, x: Value) -> Answer {
        self.work.doubt_if(x.digits.has_letters() || !x.is_in_range());
        self.scratch = Some(y.digits);
        self.sixtieths_to_decimal(x)
    }

    /// Turns the seconds into a fraction of a minute first.
    pub fn seconds_to_decimal(&mut self, y: Value, x: Value) -> Answer {
        if point_of(x) >= 7 {
            return self.minutes_to_decimal(y, x);
        }
        // Seconds past the last digit take as long as any, though they change nothing.
        self.work.spend(if point_of(x) >= 5 { 130 } else { 0 });
        let degrees = self
            .minutes_to_decimal(y, x.with_exponent(x.exponent + 2))
            .and_then(|minutes| self.sixtieths_to_decimal(minutes.with_exponent(minutes.exponent - 2)));
        // The chip tries again and again until the time is up, and may be stopped anywhere.
        degrees.inspect_err(|Refused| self.scratch = None)
    }

    /// Adds two thirds of the fraction, and refuses one of 0.6 or more.
    fn sixtieths_to_decimal(&mut self, x: Value) -> Answer {
        if point_of(x) >= 7 {
            return Ok(x);
        }
        self.scratch = Some(x.digits);
        // A fraction of a single digit is not checked.
        if let Ok(whole_places @ ..7) = u32::try_from(point_of(x) + 1) {
            self.work.spend(10 + 12 * whole_places);
            if x.digits.digit(7 - whole_places) >= 6 {
                return Err(Refused);
            }
        }
        let fraction = self.digits_after_point(x);
        let third = self.third(fraction);
        self.work.spend(52);
        let digits = third.plus(third).plus(x.digits);
        Ok(match digits.top() {
            // A real fault: the test for zero overlooks a negative number's carry, so −0.06 gives 0.
            _ if x.negative && digits.mantissa().is_zero() => Value::ZERO,
            0 => Value { digits, ..x },
            _ => Value { digits: digits.rounded_right(), ..x }.with_exponent(x.exponent + 1),
        })
    }
}

//! The continued fraction behind every logarithm, power and trigonometric function.

use super::basic::Division;
use super::digits::Digits;
use super::value::{Answer, Value, Work};

const LEVELS: i64 = 9;
const MANTISSA_LIMIT: i64 = 100_000_000;

/// Which function t ± a₁/(3t ± a₂/(5t ± … a₉/19t)) stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fraction {
    /// 1 / artanh(1/t): minus, with aₖ = k².
    Artanh,
    /// 1 / arctan(1/t): plus, with aₖ = k².
    Arctan,
    /// coth(1/t): plus, with aₖ = 1.
    Coth,
    /// cot(1/t): minus, with aₖ = 1.
    Cot,
}

impl Work {
    /// Evaluates the fraction from the inside, in units of the last digit of `t`, which is 1 or more.
    pub fn continued_fraction(&mut self, kind: Fraction, t: Value) -> Answer {
        // The hundreds of an overflowed exponent count as extra levels.
        let (hundreds, exponent) = (t.stored_exponent() / 100, t.stored_exponent() as u32 % 100);
        if exponent >= 8 {
            self.spend(4);
            return Ok(self.normalise(false, t.digits, t.exponent));
        }
        self.doubt_if(!t.is_normal() || hundreds > 1);
        let mantissa = t.digits.to_integer() as i64;
        let squares = matches!(kind, Fraction::Artanh | Fraction::Arctan);
        let sign = if matches!(kind, Fraction::Arctan | Fraction::Coth) { 1 } else { -1 };
        // Where aₖ is k², one k goes into the quotient and the other multiplies it afterwards.
        let factor = |k: i64| if squares { k } else { 1 };
        let mut quotient = 0;
        for k in (1..=LEVELS + i64::from(hundreds)).rev() {
            let mut divisor = ((2 * k + 1) * mantissa + sign * factor(k + 1) * quotient).max(1);
            let mut dropped = 0;
            while divisor >= MANTISSA_LIMIT {
                divisor /= 10;
                dropped += 1;
            }
            // The machine counts the quotient's leading zeros in one nibble: a real fault, near t = 1e7.
            let zeros = (2 * exponent + dropped) % 16;
            self.spend(k as u32 + 2 * dropped + if zeros < 8 { 17 } else { 12 });
            quotient = match kind {
                _ if zeros < 8 => self.whole_quotient(factor(k), divisor, 8 - zeros)?,
                Fraction::Artanh | Fraction::Arctan => 0,
                Fraction::Cot if quotient > 0 => quotient - MANTISSA_LIMIT,
                Fraction::Cot | Fraction::Coth => quotient,
            };
        }
        self.spend(16);
        Ok(self.normalise(false, Digits::from_integer((mantissa + sign * quotient).unsigned_abs()), t.exponent))
    }

    /// The first digits of a single digit over a mantissa, as an integer.
    fn whole_quotient(&mut self, digit: i64, mantissa: i64, digits: u32) -> Answer<i64> {
        let start = Division::of(Digits::from_integer(digit as u64).shifted_left(7));
        let division = self.long_division(start, Digits::from_integer(mantissa as u64), digits)?;
        Ok(division.quotient.to_integer() as i64)
    }

    /// Rounds a number down to a whole count of the last digit of numbers with this exponent.
    pub fn fixed_point(&mut self, value: Value, exponent: i32) -> i64 {
        let places = if value.is_zero() { 0 } else { (exponent - value.exponent).max(0) as u32 };
        self.spend(2 * places);
        let magnitude = value.digits.to_integer() as i64;
        (if value.negative { -magnitude } else { magnitude }).div_euclid(10i64.pow(places.min(9)))
    }

    /// The inverse of [`Self::fixed_point`].
    pub fn floating_point(&mut self, count: i64, exponent: i32) -> Value {
        self.normalise(count < 0, Digits::from_integer(count.unsigned_abs()), exponent)
    }
}

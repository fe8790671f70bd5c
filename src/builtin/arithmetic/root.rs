//! The square root.

use super::digits::Digits;
use super::value::{Answer, Refused, Value, Work};

impl Work {
    /// Truncates to eight digits. Even a negative zero is refused.
    pub fn square_root(&mut self, x: Value) -> Answer {
        if x.negative {
            return Err(Refused);
        }
        self.doubt_if(x.digits.has_letters());
        let scale = if x.exponent % 2 == 0 { 10_000_000 } else { 100_000_000 };
        let root = Digits::from_integer((x.digits.to_integer() * scale).isqrt());
        let digit_sum: u32 = (0..8).map(|place| u32::from(root.digit(place))).sum();
        self.spend(58 + 3 * digit_sum);
        // Half the exponent has only two digits and a sign, so the root of 1e120 is 1e−40.
        let half = (x.exponent.div_euclid(2) + 50).rem_euclid(100) - 50;
        Ok(self.normalise(false, root, half))
    }
}

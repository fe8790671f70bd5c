//! The square root.

use super::digits::Digits;
use super::value::{Answer, Refused, Value, Work};

impl Work {
    /// Truncates to eight digits. Even a negative zero is refused.
    pub fn square_root(&mut self, x: Value) -> Answer {
        if x.negative {
            return Err(Refused);
        }
        let scale = if x.exponent % 2 == 0 { 10_000_000 } else { 100_000_000 };
        let root = Digits::from_integer((x.digits.to_integer() * scale).isqrt());
        self.spend(33 + 3 * root.digit_sum() + 2 * 8u32.saturating_sub(root.trailing_zeros()));
        // Half the exponent has only two digits and a sign, so the root of 1e120 is 1e−40.
        let half = (x.exponent.div_euclid(2) + 50).rem_euclid(100) - 50;
        Ok(self.normalise(false, root, half))
    }
}

//! The chips' decimal adder, which works a digit at a time and has its own way with the letters A to F.

/// The bottom bit of each of the nine places.
const ONES: u64 = 0x1_1111_1111;
const ALL: u64 = 15 * ONES;

/// Nine digits, one to a nibble: a mantissa, and above it a place for a carry or a sign.
///
/// A negative number is held in tens' complement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Digits(pub u64);

impl Digits {
    pub const ZERO: Self = Self(0);

    /// The last nine decimal digits of an integer.
    pub fn from_integer(integer: u64) -> Self {
        // Halves, quarters, then single digits, each split side by side in one word.
        let (top, rest) = (integer / 100_000_000 % 10, integer % 100_000_000);
        let fours = ((rest / 10_000) << 32) | (rest % 10_000);
        let hundreds = ((fours * 5243) >> 19) & 0x7F_0000_007F;
        let pairs = (hundreds << 16) | (fours - 100 * hundreds);
        let bytes = pairs + 6 * (((pairs * 103) >> 10) & 0x000F_000F_000F_000F);
        let packed = (bytes | (bytes >> 8)) & 0x0000_FFFF_0000_FFFF;
        Self((top << 32) | ((packed | (packed >> 16)) & 0xFFFF_FFFF))
    }

    /// The value, with A to F counting as 10 to 15.
    pub fn to_integer(self) -> u64 {
        let pairs = self.0 - 6 * ((self.0 >> 4) & 0x0F0F_0F0F);
        let fours = pairs - (256 - 100) * ((pairs >> 8) & 0x00FF_00FF);
        u64::from(self.top()) * 100_000_000 + ((fours >> 16) & 0xFFFF) * 10_000 + (fours & 0xFFFF)
    }

    pub fn digit_sum(self) -> u32 {
        (0..9).map(|place| u32::from(self.digit(place))).sum()
    }

    /// What the long division gives for two decimal mantissas, and about the work that it takes.
    #[inline]
    pub fn quotient(self, divisor: Self, below_one: bool) -> (Self, u32) {
        let scale = if below_one { 100_000_000 } else { 10_000_000 };
        let quotient = match divisor.0 {
            0x1000_0000 => self,
            _ => Self::from_integer(self.to_integer() * scale / divisor.to_integer()),
        };
        // Each digit is counted out from the nearer end, 0 or 9. This does so for all eight at once.
        let high = ((quotient.0 + 3 * ONES) >> 3) & ONES;
        let steps = (quotient.0 ^ (15 * high)) - 5 * high;
        let pairs = (steps + (steps >> 4)) as u32 & 0x0F0F_0F0F;
        (quotient, 12 + (pairs.wrapping_mul(0x0101_0101) >> 24))
    }

    /// The digit in a place, counted from 0 at the right.
    pub const fn digit(self, place: u32) -> u8 {
        (self.0 >> (4 * place)) as u8 & 0xF
    }

    /// The place above the mantissa.
    pub const fn top(self) -> u8 {
        self.digit(8)
    }

    /// The mantissa's first digit.
    pub const fn first(self) -> u8 {
        self.digit(7)
    }

    /// Keeps this many places at the right.
    pub const fn last_places(self, places: u32) -> Self {
        Self(self.0 & ((1 << (4 * places)) - 1))
    }

    pub const fn mantissa(self) -> Self {
        self.last_places(8)
    }

    pub const fn is_zero(self) -> bool {
        self.0 == 0
    }

    /// Whether a signed result is below zero.
    pub const fn is_negative(self) -> bool {
        self.top() >= 8
    }

    pub const fn has_letters(self) -> bool {
        self.0 & ((self.0 << 1) | (self.0 << 2)) & (8 * ONES) != 0
    }

    /// The zeros that lead the nine places.
    pub const fn leading_zeros(self) -> u32 {
        self.0.leading_zeros() / 4 - 7
    }

    pub const fn trailing_zeros(self) -> u32 {
        self.0.trailing_zeros() / 4
    }

    pub const fn shifted_left(self, places: u32) -> Self {
        Self((self.0 << (4 * places)) & ALL)
    }

    /// The mantissa moved one place left, with a new last digit.
    pub const fn followed_by(self, digit: u8) -> Self {
        Self(self.shifted_left(1).0 | digit as u64).mantissa()
    }

    /// Drops the last digit. A negative number is filled with a nine.
    pub const fn shifted_right(self, negative: bool) -> Self {
        Self((self.0 >> 4) | if negative { 9 << 32 } else { 0 })
    }

    /// Adds, and tells whether a carry left the top place.
    ///
    /// Each digit of `addend` is raised by six, so that a binary carry falls where a decimal one should. A letter
    /// wraps round then and loses its carry, while a letter in `self` carries. So the order matters.
    pub const fn carrying_add(self, addend: Self) -> (Self, bool) {
        self.add_raised(add_to_each(addend.0, 6 * ONES), 0)
    }

    /// Subtracts, and tells whether the top place had to borrow.
    pub const fn borrowing_sub(self, subtrahend: Self) -> (Self, bool) {
        let (difference, carry) = self.add_raised(subtrahend.0 ^ ALL, 1);
        (difference, !carry)
    }

    pub const fn plus(self, addend: Self) -> Self {
        self.carrying_add(addend).0
    }

    pub const fn minus(self, subtrahend: Self) -> Self {
        self.borrowing_sub(subtrahend).0
    }

    /// The tens' complement if `negative`, which turns a magnitude into a signed number and back.
    pub const fn negated_if(self, negative: bool) -> Self {
        if negative { Self::ZERO.minus(self) } else { self }
    }

    /// Gets ready to drop the last digit. The carry runs through every place, and so turns letters into digits.
    ///
    /// The test for 5 or more wraps round, so D to F round down.
    pub const fn rounded(self) -> Self {
        let (kept, round_up) = (Self(self.0 & !0xF), matches!(self.digit(0), 5..=0xC));
        if round_up || self.has_letters() { kept.plus(Self((round_up as u64) << 4)) } else { kept }
    }

    /// Drops the last digit of a magnitude, rounding halves up.
    pub const fn rounded_right(self) -> Self {
        self.rounded().shifted_right(false)
    }

    /// Adds in binary, then takes the six off again wherever there was no carry.
    const fn add_raised(self, raised: u64, carry_in: u64) -> (Self, bool) {
        let sum = self.0 + raised + carry_in;
        let carried = ((sum ^ self.0 ^ raised) >> 4) & ONES;
        (Self(add_to_each(sum & ALL, 10 * (carried ^ ONES))), sum > ALL)
    }
}

/// Adds place by place, modulo 16, with no carries.
const fn add_to_each(a: u64, b: u64) -> u64 {
    const LOW: u64 = 7 * ONES;
    ((a & LOW) + (b & LOW)) ^ ((a ^ b) & (8 * ONES))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn decimal_digits_add_and_subtract_as_integers_do() {
        const LIMIT: u64 = 1_000_000_000;
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for _ in 0..10_000 {
            let (a, b) = (rng.random_range(0..LIMIT), rng.random_range(0..LIMIT));
            let (left, right) = (Digits::from_integer(a), Digits::from_integer(b));
            assert_eq!(left.to_integer(), a);
            assert_eq!(left.carrying_add(right), (Digits::from_integer(a + b), a + b >= LIMIT));
            assert_eq!(left.borrowing_sub(right), (Digits::from_integer(LIMIT + a - b), a < b));
        }
    }

    #[test]
    fn a_quotients_work_counts_each_digit_from_the_nearer_end() {
        for (quotient, steps) in [(0x1000_0000, 1), (0x1234_5678, 24), (0x9999_9999, 8), (0x5555_5555, 40)] {
            assert_eq!(Digits(quotient).quotient(Digits(0x1000_0000), false), (Digits(quotient), 12 + steps));
        }
    }

    #[test]
    fn a_letter_carries_from_one_side_only() {
        assert_eq!(Digits(0xF).plus(Digits(1)), Digits(0x16));
        assert_eq!(Digits(1).plus(Digits(0xF)), Digits(0));
    }
}

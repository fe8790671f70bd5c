//! The four operations, done with the adder as the chips do them, so that letters and leading zeros come out alike.

use super::digits::Digits;
use super::value::{Answer, Refused, Value, Work, wrapped};

const LEADING: u64 = 0xF_F000_0000;
const ONE: Digits = Value::ONE.digits;

/// A long division part-way through.
#[derive(Clone, Copy, Debug)]
pub struct Division {
    /// The true digits so far, whatever the remainder's sign.
    pub quotient: Digits,
    /// Already shifted left for the next digit.
    pub remainder: Digits,
    /// Whether the remainder is negative.
    pub overshot: bool,
}

impl Division {
    pub const fn of(dividend: Digits) -> Self {
        Self { quotient: Digits::ZERO, remainder: dividend, overshot: false }
    }
}

impl Work {
    /// Makes a number of nine digits, where `exponent` is that of the second. A ninth digit is rounded off.
    #[inline]
    pub fn normalise(&mut self, negative: bool, digits: Digits, exponent: i32) -> Value {
        if digits.is_zero() {
            self.spend(4);
            return Value::ZERO;
        }
        let zeros = digits.leading_zeros();
        self.spend(5 + 2 * zeros);
        let digits = digits.shifted_left(zeros).rounded_right();
        Value { negative, digits, exponent: wrapped(exponent + 1 - zeros as i32) }
    }

    /// There is no guard digit: the lesser operand is rounded anew for each place that it moves.
    #[inline]
    pub fn add(&mut self, y: Value, x: Value) -> Value {
        // Exponents are compared as stored, and two that are 800 or more apart are taken to have opposite signs.
        let apart = x.stored_exponent() - y.stored_exponent();
        let (greater, lesser) = if matches!(apart, ..-800 | 0..800) { (x, y) } else { (y, x) };
        self.spend(9 + 2 * (u32::from(x.negative) + u32::from(y.negative)));
        let (mut aligned, mut exponent) = (lesser.signed(), lesser.exponent);
        if !greater.is_zero() {
            let places = (greater.exponent - lesser.exponent).rem_euclid(1000) as u32;
            self.spend(4 * places);
            // After ten places only zero is left.
            for _ in 0..places.min(10) {
                let rounded = aligned.rounded();
                aligned = rounded.shifted_right(rounded.is_negative());
            }
            exponent = greater.exponent;
        }
        let sum = aligned.plus(greater.signed());
        self.normalise(sum.is_negative(), sum.negated_if(sum.is_negative()), exponent)
    }

    #[inline]
    pub fn subtract(&mut self, y: Value, x: Value) -> Value {
        self.add(y, x.negated())
    }

    /// Goes through X from its last digit. For a digit of 5 or more, Y is subtracted and ten is owed to the next.
    pub fn multiply(&mut self, y: Value, x: Value) -> Value {
        let (mut product, mut owed) = (Digits::ZERO, false);
        self.spend(10);
        for place in x.digits.trailing_zeros()..8 {
            product = product.shifted_right(owed);
            let digit = (x.digits.digit(place) + u8::from(owed)) % 16;
            owed = (5..=0xD).contains(&digit);
            for _ in 0..if digit < 5 { digit } else { 10u8.saturating_sub(digit) } {
                self.spend(1);
                product = if owed { product.minus(y.digits) } else { product.plus(y.digits) };
                // Nothing is owed unless the product has gone negative.
                if owed && product.top() == 0 {
                    owed = false;
                    break;
                }
            }
        }
        if owed {
            self.spend(2);
            product = product.plus(y.digits.shifted_left(1));
        }
        self.normalise(x.negative != y.negative, product, x.exponent + y.exponent)
    }

    /// Truncates to eight digits. A divisor that starts with a zero is refused, whatever follows.
    pub fn divide(&mut self, y: Value, x: Value) -> Answer {
        if x.digits.first() == 0 {
            return Err(Refused);
        }
        self.spend(7);
        let (trial, below_one) = y.digits.borrowing_sub(x.digits);
        let quotient = if y.is_normal() && x.is_normal() {
            let (quotient, work) = y.digits.quotient(x.digits, below_one);
            self.spend(work);
            quotient
        } else if below_one {
            let start = Division { overshot: true, ..Division::of(trial.shifted_left(1)) };
            self.long_division(start, x.digits, 8)?.quotient
        } else {
            self.long_division(Division::of(trial.plus(x.digits)), x.digits, 8)?.quotient
        };
        Ok(self.normalise(x.negative != y.negative, quotient, y.exponent - x.exponent - i32::from(below_one)))
    }

    /// Finds more digits. For each, the remainder moves towards zero until it passes it or is near enough.
    pub fn long_division(&mut self, start: Division, divisor: Digits, digits: u32) -> Answer<Division> {
        let Division { mut quotient, mut remainder, mut overshot } = start;
        for round in 0..digits {
            let was_negative = overshot;
            let mut steps = 0u32;
            // A remainder whose two leading digits are 00 or 99 is only shifted.
            let leading = Digits(remainder.0 & LEADING);
            let mut done = if overshot { leading.carrying_add(ONE).1 } else { leading.is_zero() && round > 0 };
            while !done {
                remainder = if overshot { remainder.plus(divisor) } else { remainder.minus(divisor) };
                overshot = if overshot { remainder.top() != 0 } else { remainder.is_negative() };
                done = overshot != was_negative || is_within_half(remainder, overshot, divisor);
                steps += 1;
                self.spend(1);
                // With letters, a division can go round for ever.
                if self.is_too_late() {
                    return Err(Refused);
                }
            }
            self.spend(1);
            let whole_steps = steps - u32::from(overshot != was_negative);
            let digit = if was_negative { 9u32.wrapping_sub(whole_steps) } else { whole_steps };
            quotient = quotient.followed_by((digit % 16) as u8);
            remainder = remainder.shifted_left(1);
        }
        Ok(Division { quotient, remainder, overshot })
    }
}

/// Whether a remainder is nearer to zero than half the divisor, going by the leading digits alone.
pub fn is_within_half(remainder: Digits, negative: bool, divisor: Digits) -> bool {
    let half = divisor.first().div_ceil(2);
    match negative {
        true => remainder.top() == 9 && (remainder.first() + half) % 16 >= 10,
        false => remainder.top() == 0 && remainder.first() < half,
    }
}

//! A short way through the commonest operations, for the numbers that programs mostly hold. It gives the digits and the time
//! that the full rules give, and a test holds it to them.

use super::digits::Digits;
use crate::machine::{Number, Opcode};

/// No product or quotient of numbers with exponents below this overflows.
const EXPONENT_LIMIT: u64 = 0x50;
const SIGN: u64 = 9 << 32;
const SIXES: u64 = 0x6_6666_6666;
/// The lowest bit of each place that a carry can come into.
const CARRIES: u64 = 0x11_1111_1110;

/// Zero, or a number of 1 or more in size with no letter and no leading zero.
#[derive(Clone, Copy)]
struct Ordinary {
    is_negative: bool,
    digits: u64,
    exponent: i32,
}

/// The result of `+`, `−`, `×` or `÷`, and the chips' work. `None` if it takes the full rules.
#[inline(always)]
pub fn two_operands(opcode: Opcode, y: Number, x: Number) -> Option<(Number, u32)> {
    let (y, x) = (Ordinary::of(y)?, Ordinary::of(x)?);
    match opcode.0 {
        0x10 | 0x11 => Some(add(y, Ordinary { is_negative: x.is_negative != (opcode.0 == 0x11), ..x })),
        0x12 if x.digits != 0 && y.digits != 0 => Some(multiply(y, x)),
        0x13 if x.digits != 0 && y.digits != 0 => Some(divide(y, x)),
        _ => None,
    }
}

/// The result of `К [x]`, the mantissa that it leaves in the chip's scratch register, and the work.
#[inline(always)]
pub fn whole_part(x: Number) -> Option<(Number, u32, u32)> {
    if !x.is_decimal() || x.mantissa() >> 28 == 0 {
        return None;
    }
    match x.exponent_nibbles() {
        exponent @ 0..7 => {
            let places = 7 - u32::from(exponent);
            let whole = x.mantissa() >> (4 * places) << (4 * places);
            Some((Number::from_nibbles(x.sign_nibble(), whole, exponent), whole, 37 + 3 * places))
        }
        0x901.. => Some((Number::ZERO, x.mantissa(), 0)),
        _ => None,
    }
}

impl Ordinary {
    #[inline(always)]
    fn of(number: Number) -> Option<Self> {
        let (bits, nibbles) = (number.bits(), i32::from(number.exponent_nibbles()));
        if bits >= EXPONENT_LIMIT << 36 || !number.is_decimal() || (number.mantissa() >> 28 == 0 && bits != 0) {
            std::hint::cold_path();
            return None;
        }
        let exponent = nibbles - 6 * (nibbles >> 4);
        Some(Self { is_negative: bits & SIGN != 0, digits: number.mantissa().into(), exponent })
    }
}

#[inline(always)]
fn add(y: Ordinary, x: Ordinary) -> (Number, u32) {
    let (greater, lesser) = if x.exponent >= y.exponent { (x, y) } else { (y, x) };
    let places = (greater.exponent - lesser.exponent) as u32;
    let work = 9 + 2 * (u32::from(x.is_negative) + u32::from(y.is_negative)) + 4 * places;
    let aligned = match 4 * places {
        0 => lesser.digits,
        // Rounding anew for each place carries from …445 up. A negative number is rounded as its complement.
        bits @ ..=32 => {
            let half = if lesser.is_negative { 0x4444_4444 } else { 0x5555_5555 };
            plus(lesser.digits, half & ((1 << bits) - 1)) >> bits
        }
        _ => 0,
    };
    let (is_negative, sum) = match () {
        () if greater.is_negative == lesser.is_negative => (greater.is_negative, plus(greater.digits, aligned)),
        () if greater.digits >= aligned => (greater.is_negative, minus(greater.digits, aligned)),
        () => (lesser.is_negative, minus(aligned, greater.digits)),
    };
    normalise(is_negative, sum, greater.exponent, work)
}

#[inline(always)]
fn multiply(y: Ordinary, x: Ordinary) -> (Number, u32) {
    let multiplicand = Digits(y.digits).to_integer() as i64;
    let (mut product, mut owed, mut work) = (0_i64, false, 10);
    let mut rest = x.digits >> (x.digits.trailing_zeros() & !3);
    while rest != 0 {
        let digit = (rest & 0xF) as i64 + i64::from(owed);
        owed = digit >= 5;
        let times = if owed { digit - 10 } else { digit };
        product = product.div_euclid(10) + times * multiplicand;
        work += times.unsigned_abs() as u32;
        rest >>= 4;
    }
    if owed {
        product += 10 * multiplicand;
        work += 2;
    }
    normalise(x.is_negative != y.is_negative, Digits::from_integer(product as u64).0, x.exponent + y.exponent, work)
}

#[inline(always)]
fn divide(y: Ordinary, x: Ordinary) -> (Number, u32) {
    let below_one = y.digits < x.digits;
    let (quotient, work) = Digits(y.digits).quotient(Digits(x.digits), below_one);
    normalise(x.is_negative != y.is_negative, quotient.0, y.exponent - x.exponent - i32::from(below_one), 7 + work)
}

/// From nine digits, where `exponent` is that of the second.
#[inline(always)]
fn normalise(is_negative: bool, digits: u64, exponent: i32, work: u32) -> (Number, u32) {
    if digits == 0 {
        return (Number::ZERO, work + 4);
    }
    let zeros = Digits(digits).leading_zeros();
    let mantissa = if zeros == 0 { plus(digits, 5) >> 4 } else { digits << (4 * zeros - 4) };
    (Number::new(is_negative, mantissa as u32, exponent + 1 - zeros as i32), work + 5 + 2 * zeros)
}

#[inline]
const fn plus(a: u64, b: u64) -> u64 {
    let sum = a + SIXES + b;
    let uncarried = !(sum ^ (a + SIXES) ^ b) & CARRIES;
    sum - 3 * (uncarried >> 3)
}

/// `b` is no greater than `a`.
#[inline]
const fn minus(a: u64, b: u64) -> u64 {
    let borrowed = ((a - b) ^ a ^ b) & CARRIES;
    a - b - 3 * (borrowed >> 3)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::super::{Arithmetic, Work};
    use super::*;
    use crate::machine::{Angle, Model};

    /// Roundings turn on runs of these digits.
    fn number(rng: &mut impl rand::Rng) -> Number {
        let digits: &[u32] = [&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9][..], &[4, 5], &[4, 4, 4, 5], &[9], &[0, 9], &[5, 5, 6]]
            [rng.random_range(0..6)];
        let mantissa = (0..8).fold(0, |mantissa, _| (mantissa << 4) | digits[rng.random_range(0..digits.len())]);
        let unused = 4 * [0, rng.random_range(0..8)][rng.random_range(0..2)];
        let exponent = [rng.random_range(0..3), rng.random_range(0..12), rng.random_range(-2..52)];
        match rng.random_range(0..20) {
            0 => Number::ZERO,
            1 => Number::from_bits(rng.random::<u64>() & 0x1F_FFFF_FFFF),
            _ => Number::new(rng.random(), mantissa >> unused << unused, exponent[rng.random_range(0..3)]),
        }
    }

    #[test]
    fn the_short_way_gives_the_digits_and_the_time_of_the_full_rules() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut taken = 0;
        for _ in 0..50_000 {
            let stack = [(); 5].map(|()| number(&mut rng));
            let model = if rng.random_ratio(1, 10) { Model::Mk54 } else { Model::Mk61 };
            for opcode in [0x10, 0x11, 0x12, 0x13, 0x31, 0x34].map(Opcode) {
                let [mut short, mut full] = [(Arithmetic::default(), stack); 2];
                let outcome = short.0.execute(opcode, &mut short.1, Angle::Radians, model);
                let expected = full.0.execute_by_the_rules(opcode, &mut full.1, Angle::Radians, model);
                assert_eq!((outcome, short), (expected, full), "{opcode:?} on {stack:?}");
            }
            // A step's time is whole turns, which would hide a small slip in its work.
            for opcode in (0x10..=0x13).map(Opcode) {
                let Some((_, cycles)) = two_operands(opcode, stack[1], stack[0]) else { continue };
                let mut work = Work::START;
                assert!(work.two_operands(opcode, stack[1], stack[0]).is_ok());
                assert_eq!(cycles, work.cycles, "{opcode:?} on {stack:?}");
                taken += 1;
            }
        }
        assert!(taken > 100_000, "{taken}");
    }
}

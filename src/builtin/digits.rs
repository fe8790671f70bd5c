//! Decimal sums on strings of nibbles, any of which may be a letter.

use crate::machine::Number;

/// Adds the low `width` digits. Letters carry as the values 10 to 15 would.
#[inline]
pub fn add(a: u64, b: u64, width: u32) -> u64 {
    // Counting up from a digit below 9 touches no other, and that is most of what programs do.
    if b == 1 && a & 0xF < 9 && !has_letters(a & ((1 << (4 * width)) - 1)) {
        return (a + 1) & ((1 << (4 * width)) - 1);
    }
    let (mut sum, mut carry) = (0, 0);
    for shift in (0..4 * width).step_by(4) {
        let digit = ((a >> shift) & 0xF) + ((b >> shift) & 0xF) + carry;
        carry = u64::from(digit > 9);
        sum |= ((digit + 6 * carry) & 0xF) << shift;
    }
    sum
}

/// Subtracts the low `width` digits. A letter that needs no borrow stays a letter.
#[inline]
pub fn subtract(a: u64, b: u64, width: u32) -> u64 {
    if b == 1 && a & 0xF > 0 {
        return (a - 1) & ((1 << (4 * width)) - 1);
    }
    let (mut difference, mut borrow) = (0, 0);
    for shift in (0..4 * width).step_by(4) {
        let (digit, taken) = ((a >> shift) & 0xF, ((b >> shift) & 0xF) + borrow);
        borrow = u64::from(digit < taken);
        difference |= ((digit + 10 * borrow).wrapping_sub(taken) & 0xF) << shift;
    }
    difference
}

const fn has_letters(digits: u64) -> bool {
    digits & ((digits << 1) | (digits << 2)) & 0x8888_8888_8888_8888 != 0
}

#[inline]
pub fn add_exponents(a: u16, b: u16) -> u16 {
    add(a.into(), b.into(), 3) as u16
}

pub fn subtract_exponents(a: u16, b: u16) -> u16 {
    subtract(a.into(), b.into(), 3) as u16
}

/// Shifts leading zeros out. Zero loses its sign and exponent.
#[inline(always)]
pub fn normalised(number: Number) -> Number {
    match number.mantissa() {
        0x1000_0000.. => number,
        0 => Number::ZERO,
        mantissa => {
            let zeros = mantissa.leading_zeros() / 4;
            let exponent = subtract_exponents(number.exponent_nibbles(), zeros as u16);
            Number::from_nibbles(number.sign_nibble(), mantissa << (4 * zeros), exponent)
        }
    }
}

pub fn with_exponent(number: Number, exponent: u16) -> Number {
    Number::from_nibbles(number.sign_nibble(), number.mantissa(), exponent)
}

/// Replaces one of a mantissa's eight digits, counted from the left.
pub fn with_digit(bits: u64, place: u8, digit: u8) -> u64 {
    let shift = 4 * (7 - place);
    (bits & !(0xF << shift)) | (u64::from(digit & 0xF) << shift)
}

/// Memory circulates in a ring, and the chips find its start by a marker made of the hex digit F. They mistake a number
/// in the stack that starts with F for that marker, and then read the wrong registers.
#[inline(always)]
pub fn passes_for_marker(number: Number) -> bool {
    number.mantissa() >= 0xF000_0000 || number.sign_nibble() == 0xF
}

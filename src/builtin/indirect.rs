//! What addressing through a register does to it.

use super::digits;
use crate::machine::{Address, Number};

/// The sign counts as a ninth digit.
const SIGNED_DIGITS: u32 = 9;
const SIGNED_MASK: u64 = (1 << (4 * SIGNED_DIGITS)) - 1;

pub fn padding(number: Number) -> u16 {
    7_u16.saturating_sub(number.exponent_nibbles() & 0xF)
}

/// Shifts the digits right, behind copies of the sign, until the exponent ends in 7. So −5 becomes −99999995.
#[inline]
fn padded(number: Number) -> Number {
    let places = padding(number);
    if places == 0 {
        return number;
    }
    let signs = u64::from(number.sign_nibble()) * 0x1111_1111;
    let mantissa = ((signs << 32) | u64::from(number.mantissa())) >> (4 * places);
    Number::from_nibbles(
        number.sign_nibble(),
        mantissa as u32,
        digits::add_exponents(number.exponent_nibbles(), places),
    )
}

/// What register number `index` holds once it has been used: 0 to 3 and F count down, and 4 to 6 up.
#[inline]
pub fn modified(number: Number, index: u8) -> Number {
    let bits = padded(number).bits();
    let counted = match index {
        0..=3 | 0xF => digits::subtract(bits, 1, SIGNED_DIGITS),
        4..=6 => digits::add(bits, 1, SIGNED_DIGITS),
        _ => bits & SIGNED_MASK,
    };
    Number::from_bits((bits & !SIGNED_MASK) | counted)
}

/// What each use adds to register number `index`.
pub const fn change(index: u8) -> i32 {
    match index {
        0..=3 | 0xF => -1,
        4..=6 => 1,
        _ => 0,
    }
}

/// What leads a jump to a step once the jump has added `change` to it. Past step 99 only a steady register can.
pub fn pointer_to(step: usize, change: i32) -> Option<Number> {
    match step as i32 {
        // Only the last two digits count.
        0 if change > 0 => Number::from_whole(99),
        step @ ..100 => Number::from_whole(step - change),
        _ if change == 0 => Some(Number::new(false, Address::of_step(step).0.into(), 7)),
        _ => None,
    }
}

pub fn address(pointer: Number) -> Address {
    Address(pointer.mantissa() as u8)
}

/// The register that the last two digits name. Any tens digit but 0 counts as one ten.
#[inline]
pub fn register(pointer: Number) -> u8 {
    let Address(digits) = address(pointer);
    if digits < 0x10 { digits } else { ((digits & 0xF) + 10) & 0xF }
}

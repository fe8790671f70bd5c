//! How long the chips take.
//!
//! They do a few cycles of work and then wait for the ring's marker to come round, again and again. Each such burst is
//! given here by its work, so the waits, which depend on the model and the address, come out by themselves.

use crate::machine::{Cycles, Model, Number};

/// The work in each burst of some task.
pub type Bursts = &'static [u32];

pub const KEY: Bursts = &[9];
pub const BEGIN: Bursts = &[2];
pub const DECODE: Bursts = &[5];
pub const READ_X: Bursts = &[7];
pub const SHOW: Bursts = &[54];
pub const DIGIT: Bursts = &[55];
pub const LIFT_AND_DIGIT: Bursts = &[24, 43];
pub const NINTH_DIGIT: Bursts = &[10];
pub const EDIT: Bursts = &[27];
pub const EXPONENT_DIGIT: Bursts = &[30];
pub const NEGATE: Bursts = &[20, 41];
pub const LIFT: Bursts = &[19, 6, 22];
pub const HAND_TO_ARITHMETIC: Bursts = &[5, 3];
pub const SEEK: Bursts = &[11];
pub const WRITE_CELL: Bursts = &[30];

/// The work that leads from the last burst of an instruction into the next fetch.
pub const LEAD: u32 = 11;
pub const LEAD_AFTER_SHOWING: u32 = 21;
pub const LEAD_AFTER_ARITHMETIC: u32 = 4;
pub const LEAD_AFTER_ADDRESS: u32 = 6;
pub const LEAD_AFTER_KEY: u32 = 4;
pub const LEAD_IN_LISTING: u32 = 3;

/// From the last burst to the flash of a jump that is not taken. A return and `F x<0` are quicker.
pub const SKIP: u32 = 14;
pub const QUICK_SKIP: u32 = 13;

/// How long a tap holds its key, which is the least that one takes.
pub const HOLD: u32 = 60;
/// From the last burst to the idle tube.
pub const SETTLE: u32 = 23;
/// Finding that a number is too large to show.
pub const OVERFLOW: u32 = 18;
/// What the code 3E takes beyond `К |x|` when Y is zero.
pub const COPYING_ZERO: u32 = 60;
/// How long the control chip waits for a result that never comes.
pub const REFUSAL: u32 = 2_380;

pub const fn power_on(model: Model) -> Cycles {
    Cycles(match model {
        Model::Mk61 => 99,
        Model::Mk54 => 94,
    })
}

/// Counting along the ring to a register, and then some work.
pub const fn reaching(name: u8, work: u32) -> u32 {
    1 + name as u32 + work
}

/// Padding a register by so many places, and counting it up or down.
pub const fn modifying(name: u8, padding: u16) -> u32 {
    2 * padding as u32 + if name < 7 { 13 } else { 11 }
}

/// The extra work of shifting a number's leading zeros out.
pub const fn normalising(number: Number) -> u32 {
    number.mantissa().leading_zeros() / 4 % 8 * 3
}

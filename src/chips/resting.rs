//! What idle chips remember besides their memory, for moving to and from the built-in engine.

use super::board::Board;
use super::layout::{IDLE, IDLE_AFTER_F, MARKER_WORD, STACK_LANE, read_number, write_number};
use crate::machine::{Display, Number, Prefix};

/// The nibbles of ИК1302's `R` that hold its flags, which are the digits of its third lane.
mod flag {
    const fn digit(digit: usize) -> usize {
        3 * digit + 2
    }

    pub const POINT: usize = digit(0);
    pub const PROGRAMMING: std::ops::RangeInclusive<usize> = digit(1)..=digit(6);
    pub const PREFIX: usize = digit(7);
    pub const JUMPING: usize = digit(8);
    pub const POINT_PLACE: usize = digit(9);
    pub const FIRST_DIGIT: usize = digit(11);
    pub const LIFT: usize = digit(13);
}

const MARKER: u64 = 0xF_FFFF_FFFF;
const SET: u8 = 0xF;
/// The values of [`flag::PREFIX`].
const ONE_DIGIT_TO_COME: u8 = 1;
const TWO_DIGITS_TO_COME: u8 = 2;
const AFTER_K: u8 = 0xF;
/// The chips count the point's place from here.
const FIRST_POINT: u8 = 8;
/// The place of a point that is not lit.
const NO_POINT: u8 = 8;
/// `К СЧ` starts from what ИК1306 last left in this lane of its `ST`.
const SEED_CHIP: usize = 2;
const SEED_LANE: usize = 1;

/// The keys so far, and the number on the tube.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resting {
    pub prefix: Prefix,
    pub is_programming: bool,
    /// A jump's address is awaited.
    pub is_jumping: bool,
    /// A digit would push the stack up.
    pub lift: bool,
    pub x2: Number,
    /// The codes of its exponent as it is shown.
    pub power: u16,
    /// The digit that its point follows, from 0, or 8 for none.
    pub point: u8,
    /// How many digits have been keyed.
    pub typed: u8,
    /// The exponent that `ВП` found.
    pub base: u16,
    pub random_seed: Number,
}

impl Board {
    /// `None` unless the chips are waiting for a key.
    pub fn resting(&self) -> Option<Resting> {
        let control = &self.chips[0];
        let prefix = match (control.command_address(), control.r[flag::PREFIX]) {
            (IDLE_AFTER_F, _) => Prefix::F,
            (IDLE, ONE_DIGIT_TO_COME) => Prefix::Digit(control.r[flag::FIRST_DIGIT]),
            (IDLE, TWO_DIGITS_TO_COME) => Prefix::Address,
            (IDLE, AFTER_K) => Prefix::K,
            (IDLE, _) => Prefix::None,
            _ => return None,
        };
        let [shown, entry, base] = [0, 1, 2].map(|lane| read_number(&control.st, lane));
        Some(Resting {
            prefix,
            is_programming: self.is_programming(),
            is_jumping: control.r[flag::JUMPING] != 0,
            lift: control.r[flag::LIFT] != 0,
            x2: self.x2(),
            power: shown.exponent_nibbles(),
            point: ((entry.mantissa() as u8 & 0xF) ^ FIRST_POINT).min(NO_POINT),
            typed: entry.sign_nibble(),
            base: base.exponent_nibbles(),
            random_seed: Number::new(false, read_number(&self.chips[SEED_CHIP].st, SEED_LANE).mantissa(), 0),
        })
    }

    /// For idle chips. [`Prefix::F`] is a command of its own, so that key must have been pressed already.
    pub fn set_resting(&mut self, resting: &Resting) {
        write_number(&mut self.chips[SEED_CHIP].st, SEED_LANE, resting.random_seed);
        let (control, x2) = (&mut self.chips[0], resting.x2);
        let point_digits = u32::from(resting.point ^ FIRST_POINT) * 0x0111_1111;
        write_number(&mut control.st, 0, Number::from_nibbles(x2.sign_nibble(), x2.mantissa(), resting.power));
        write_number(&mut control.st, 1, Number::from_nibbles(resting.typed, point_digits, x2.exponent_nibbles()));
        write_number(&mut control.st, 2, Number::from_nibbles(0, 0, resting.base));

        let nibble = |flag: bool| if flag { SET } else { 0 };
        for digit in flag::PROGRAMMING.step_by(3) {
            control.r[digit] = nibble(resting.is_programming);
        }
        control.r[flag::JUMPING] = nibble(resting.is_jumping);
        control.r[flag::LIFT] = nibble(resting.lift);
        control.r[flag::PREFIX] = match resting.prefix {
            Prefix::None | Prefix::F => 0,
            Prefix::K => AFTER_K,
            Prefix::Address => TWO_DIGITS_TO_COME,
            Prefix::Digit(digit) => {
                control.r[flag::FIRST_DIGIT] = digit;
                ONE_DIGIT_TO_COME
            }
        };
    }

    /// Makes idle chips show this, with its point after digit `point`, or none for 8.
    pub fn set_display(&mut self, display: &Display, point: u8) {
        let control = &mut self.chips[0];
        for (digit, code) in Self::DIGIT_OF_PLACE.into_iter().zip(display.codes) {
            control.r[3 * digit] = code;
        }
        control.points = std::array::from_fn(|digit| point < NO_POINT && digit + usize::from(point) == 8);
        control.r[flag::POINT] = point ^ FIRST_POINT;
        control.r[flag::POINT_PLACE] = point + 2;
    }

    /// Whether the ring has its marker, and the other chips have finished their work.
    pub fn is_in_order(&self) -> bool {
        let marker = read_number(&self.ring[MARKER_WORD], STACK_LANE);
        // The next word holds the last instruction that was passed to them. They turn its second digit to F when done.
        let passed = read_number(&self.ring[MARKER_WORD + 1], STACK_LANE).exponent_nibbles() >> 4;
        marker.bits() == MARKER && (passed == 0 || passed & 0xF == 0xF)
    }
}

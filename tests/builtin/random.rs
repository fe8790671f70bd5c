//! Seeded random scripts.

use mk61::{Angle, Key, Model, Number, Opcode};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::play::Script;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Digits, `.`, `/-/` and `ВП`, among recalls and errors.
    Entry,
    /// Any key after any other.
    Keys,
    /// Programs of any codes, on ordinary numbers.
    Programs,
    /// Programs that calculate nothing, on letters, leading zeros and overflows.
    OddNumbers,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Entry, Self::Keys, Self::Programs, Self::OddNumbers];

    pub fn script(self, seed: u64) -> Script {
        let mut rng = ChaCha8Rng::seed_from_u64(seed * Self::ALL.len() as u64 + self as u64);
        let rng = &mut rng;
        let model = if rng.random_ratio(1, 4) { Model::Mk54 } else { Model::Mk61 };
        let odd = self == Self::OddNumbers;
        let steps = if self == Self::Entry { 0 } else { model.steps() };
        let phrases = if matches!(self, Self::Entry | Self::Keys) { 20 } else { 6 };
        Script {
            model,
            angle: pick(rng, &Angle::ALL),
            registers: (0..model.registers()).map(|_| if odd { odd_number(rng) } else { number(rng) }).collect(),
            program: (0..steps).map(|_| opcode(rng, !odd).to_string()).collect::<Vec<_>>().join(" "),
            keys: (0..phrases).map(|_| self.phrase(rng)).collect::<Vec<_>>().join(" "),
        }
    }

    fn phrase(self, rng: &mut ChaCha8Rng) -> &'static str {
        match (self, rng.random_range(0..10)) {
            (Self::Entry, 0..3) => pick(rng, &Key::ALL[..10]).label(),
            (Self::Entry, 3..8) => {
                pick(rng, &[".", ".", "/-/", "/-/", "ВП", "ВП", "ВП", "Cx", "В↑", "↔", "0 0", "9 9"])
            }
            (Self::Entry, _) => {
                pick(rng, &["П→x 1", "П→x 2", "x→П 1", "K 0", "K -", "F ×", "F В↑", "F ВП", "F /-/", "F /-/", "ШГ→"])
            }
            (Self::Keys, 0..3) => pick(rng, &Key::ALL[20..]).label(),
            (Self::Keys, _) => pick(rng, &Key::ALL).label(),
            (_, 0..6) => "С/П",
            (_, _) => pick(rng, &["ПП", "ПП", "3", ".", "/-/", "ВП", "В/О"]),
        }
    }
}

pub fn pick<T: Copy>(rng: &mut ChaCha8Rng, choices: &[T]) -> T {
    *choices.choose(rng).unwrap()
}

/// Mostly small enough to be an address.
fn number(rng: &mut ChaCha8Rng) -> Number {
    let exponent = match rng.random_range(0..12) {
        0 => return Number::ZERO,
        1 => rng.random_range(-99..=99),
        2 | 3 => rng.random_range(-10..10),
        _ => rng.random_range(0..2),
    };
    let digits =
        (1..rng.random_range(1..=8)).fold(rng.random_range(1..10), |all, _| all << 4 | rng.random_range(0..10));
    Number::new(rng.random_ratio(1, 4), digits << (u32::leading_zeros(digits) / 4 * 4), exponent)
}

fn odd_number(rng: &mut ChaCha8Rng) -> Number {
    let plain = number(rng);
    let (negative, mantissa, exponent) = (plain.is_negative(), plain.mantissa(), plain.exponent());
    match rng.random_range(0..8) {
        0 | 1 => Number::new(negative, rng.random_range(0..0xF000_0000), exponent),
        2 | 3 => Number::new(negative, mantissa >> (4 * rng.random_range(1..8)), exponent),
        4 => Number::new(negative, mantissa, pick(rng, &[-100, -99, 7, 8, 99, 100, 150, 234])),
        5 => Number::from_nibbles(rng.random_range(0..15), mantissa, rng.random_range(0..0xFF)),
        _ => plain,
    }
}

fn opcode(rng: &mut ChaCha8Rng, calculating: bool) -> Opcode {
    let code = match rng.random_range(0..10) {
        0 | 1 => rng.random_range(0x00..0x10),
        2 => pick(rng, &[0x0A, 0x0B, 0x0C, 0x0E, 0x14, 0x25, 0x50, 0x52, 0x54]),
        3 => rng.random_range(0x40..0x50),
        4 => rng.random_range(0x50..0x5F),
        5 => rng.random_range(0x60..0x70),
        6 => pick(rng, &[0x10, 0x11, 0x12, 0x13]),
        7 => rng.random_range(0x10..0x40),
        _ => rng.random(),
    };
    let calculates = matches!(code, 0x10..=0x13 | 0x15..=0x24 | 0x26..=0x3F);
    if calculates && !calculating { opcode(rng, calculating) } else { Opcode(code) }
}

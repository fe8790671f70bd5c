//! Seeded operands that lean towards where faults hide.

use mk61::{Number, Opcode};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Mantissas at which some function changes its method or ends its domain.
#[rustfmt::skip]
const EDGES: [u32; 24] = [
    10000000, 99999999, 15707963, 31415926, 47123889, 62831853, 78539816, 90000000, 18000000, 27000000, 36000000,
    45000000, 50000000, 20000000, 70710678, 57295780, 31975310, 23025851, 22795592, 43429448, 60000000, 59595959,
    15960000, 55555555,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// What can be typed.
    Ordinary,
    /// Leading zeros, as indirect addressing leaves them, and zeros with a sign or an exponent.
    Unnormalised,
    /// The digits A to F, as in pictures.
    Letters,
    /// Exponents past ±99.
    OutOfRange,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Ordinary, Self::Unnormalised, Self::Letters, Self::OutOfRange];
}

/// An endless supply of Y and X.
pub struct Operands {
    kind: Kind,
    opcode: Opcode,
    rng: ChaCha8Rng,
    given: usize,
}

impl Operands {
    pub fn new(kind: Kind, opcode: Opcode, seed: u64) -> Self {
        Self { kind, opcode, rng: ChaCha8Rng::seed_from_u64(seed), given: 0 }
    }

    fn mantissa(&mut self) -> u32 {
        let random = self.rng.random_range(10_000_000..100_000_000);
        let cut = 10u32.pow(self.rng.random_range(0..8));
        let edge = *EDGES.choose(&mut self.rng).unwrap();
        nibbles(match self.rng.random_range(0..10) {
            0 | 1 => random / cut * cut,
            2 => random / cut * cut + (cut - 1),
            3 => edge / cut * cut + random % cut,
            4 => (edge + self.rng.random_range(0..7) - 3).clamp(10_000_000, 99_999_999),
            _ => random,
        })
    }

    fn ordinary(&mut self) -> Number {
        let exponent = match self.rng.random_range(0..32) {
            0 => return Number::ZERO,
            1..4 => *[-99, -98, -97, -50, -49, 49, 50, 97, 98, 99].choose(&mut self.rng).unwrap(),
            4..10 => self.rng.random_range(-99..=99),
            10..18 => self.rng.random_range(-10..=11),
            _ => self.rng.random_range(-2..=2),
        };
        Number::new(self.rng.random_ratio(1, 3), self.mantissa(), exponent)
    }

    fn of_kind(&mut self) -> Number {
        let ordinary = self.ordinary();
        let (mut mantissa, mut exponent) = (ordinary.mantissa(), ordinary.exponent());
        match self.kind {
            Kind::Ordinary => return ordinary,
            Kind::Unnormalised => {
                mantissa = mantissa.unbounded_shr(4 * self.rng.random_range(1..=8));
                exponent = if self.rng.random() { 7 } else { exponent };
            }
            Kind::Letters => {
                // A leading F corrupts the ring before any arithmetic is done.
                let first: u32 = if self.rng.random() { 8 } else { self.rng.random_range(0..0xF) };
                let kept = u32::MAX << (4 * self.rng.random_range(0..8));
                mantissa = ((first << 28) | (self.rng.random::<u32>() >> 4)) & kept;
            }
            Kind::OutOfRange => exponent = self.rng.random_range(100..199) * if self.rng.random() { 1 } else { -1 },
        }
        Number::new(self.rng.random_ratio(1, 3), mantissa, exponent)
    }

    /// Moves most operands into the function's domain, so that few cases end in ЕГГОГ.
    fn mostly_accepted(&mut self, y: Number, x: Number) -> (Number, Number) {
        let below = |number: Number, limit: i32| match number.exponent() {
            exponent if exponent < limit => number,
            exponent => Number::new(number.is_negative(), number.mantissa(), limit - 1 - exponent % 4),
        };
        let positive = Number::from_nibbles(0, x.mantissa(), x.exponent_nibbles());
        match self.opcode.0 {
            _ if self.kind == Kind::OutOfRange || self.rng.random_ratio(1, 8) => (y, x),
            0x15 | 0x16 => (y, below(x, 2)),
            0x17 | 0x18 | 0x21 => (y, positive),
            0x19 | 0x1A if self.kind == Kind::Ordinary => (y, below(x, 0)),
            0x1C..=0x1E => (y, below(x, 10)),
            0x24 => (below(y, 1), positive),
            _ => (y, x),
        }
    }

    /// Until it is used up, every other ordinary X is an edge or its neighbour, with either sign at every exponent.
    fn swept(index: usize) -> Number {
        let (round, exponent) = (index / 199, (index % 199) as i32 - 99);
        let nudge = [0, 1, -1][round / (2 * EDGES.len()) % 3];
        let mantissa = EDGES[round / 2 % EDGES.len()].saturating_add_signed(nudge).clamp(10_000_000, 99_999_999);
        Number::new(round % 2 == 1, nibbles(mantissa), exponent)
    }
}

impl Iterator for Operands {
    type Item = (Number, Number);

    fn next(&mut self) -> Option<Self::Item> {
        const SWEEP: usize = 199 * 2 * EDGES.len() * 3;
        self.given += 1;
        let sweeping = self.kind == Kind::Ordinary && self.given.is_multiple_of(2) && self.given / 2 <= SWEEP;
        // A stride prime to the sweep's length spreads even a short run over all of it.
        let x = if sweeping { Self::swept(self.given / 2 * 7919 % SWEEP) } else { self.of_kind() };
        let y = match self.rng.random_range(0..8) {
            // Nearly equal, so that digits cancel.
            0 if x.mantissa() != 0 => {
                let kept = u32::MAX << (4 * self.rng.random_range(0..8));
                let mantissa = (x.mantissa() & kept) | (self.mantissa() & !kept);
                Number::from_nibbles(9 * self.rng.random_range(0..2), mantissa, x.exponent_nibbles())
            }
            1..4 => self.ordinary(),
            _ => self.of_kind(),
        };
        Some(if sweeping { (y, x) } else { self.mostly_accepted(y, x) })
    }
}

/// Eight decimal digits, one to a nibble.
fn nibbles(decimal: u32) -> u32 {
    u32::from_str_radix(&decimal.to_string(), 16).unwrap()
}

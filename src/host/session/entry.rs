//! The number that is being typed.

use crate::calculator::Calculator;
use crate::machine::{Activity, Key, Prefix};

const MANTISSA_DIGITS: usize = 8;

/// The keys that have had an effect on it. Empty if none is being typed, or its start was not seen.
#[derive(Clone, Debug, Default)]
pub struct Entry(pub Vec<Key>);

impl Entry {
    /// Call before the key is pressed.
    pub fn note(&mut self, key: Key, calculator: &Calculator) {
        let is_plain = calculator.activity() == Activity::Idle
            && calculator.prefix() == Prefix::None
            && !calculator.is_programming();
        if !is_plain || !calculator.is_entering() {
            self.0.clear();
        }
        let is_digit = |key: &Key| *key <= Key::D9;
        let is_full = self.0.iter().copied().filter(is_digit).count() >= MANTISSA_DIGITS;
        match key {
            _ if self.0.is_empty() => {
                self.0.extend((is_plain && is_digit(&key) && !calculator.is_entering()).then_some(key))
            }
            _ if !self.is_in_mantissa() && (is_digit(&key) || key == Key::Negate) => self.0.push(key),
            _ if !self.is_in_mantissa() => self.0.clear(),
            _ if is_digit(&key) && is_full => {}
            Key::Point if self.0.contains(&key) => {}
            _ if is_digit(&key) || matches!(key, Key::Point | Key::Exponent) => self.0.push(key),
            _ => self.0.clear(),
        }
    }

    pub fn is_in_mantissa(&self) -> bool {
        !self.0.is_empty() && !self.0.contains(&Key::Exponent)
    }
}

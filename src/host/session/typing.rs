//! Numbers as a computer's keyboard and clipboard give them. The machine cannot take a digit back, so it is typed again.

use super::Session;
use super::entry::Entry;
use crate::formats::Action;
use crate::machine::{Activity, Cycles, Key, Number};
use crate::program::state::Deed;

/// Ample for keys that were typed ahead, and short enough not to wait for a program.
const FORESIGHT: Cycles = Cycles(20_000);

impl Session {
    /// Whether a digit would now go on a mantissa, once the keys that are waiting have been taken.
    pub fn is_typing_mantissa(&self) -> bool {
        self.foreseen_entry().is_some_and(|entry| entry.is_in_mantissa())
    }

    /// The last that was tapped, even if it is still waiting.
    pub fn newest_key(&self) -> Option<Key> {
        match self.state.keys.waiting.back() {
            Some(&Action::Key(key)) => Some(key),
            Some(_) => None,
            None => self.last_key(),
        }
    }

    /// Takes back the last key of a number. Gives `false` if there is none, or `Сx` would do the same.
    pub fn take_back_digit(&mut self) -> bool {
        let Some(Entry(mut keys)) = self.foreseen_entry().filter(|entry| entry.0.len() > 1) else { return false };
        self.begin(Deed::Key);
        self.finish(FORESIGHT);
        let (mut tape, taken) = (self.state.tape.clone(), keys.pop());
        for key in [Key::Clear].into_iter().chain(keys) {
            self.state.keys.waiting.push_back(Action::Key(key));
        }
        self.finish(FORESIGHT);
        tape.take_back(taken);
        self.state.tape = tape;
        // No cap is to dip.
        self.state.keys.pressed_at = Cycles(0);
        true
    }

    /// Puts a number into X and lifts the stack, as one from a register does. Gives `false` if it must be keyed instead.
    pub fn enter_number(&mut self, number: Number) -> bool {
        let is_free = !self.is_working() && !self.calculator().is_programming();
        let is_entered = is_free
            && self.edit(|memory| {
                memory.stack[..4].rotate_right(1);
                memory.stack[0] = number;
            });
        if is_entered {
            self.state.keys.entry = Entry::default();
            self.state.tape.end_line(&self.state.calculator, Some(number));
        }
        is_entered
    }

    fn foreseen_entry(&self) -> Option<Entry> {
        if !self.is_on() || self.calculator().activity() == Activity::Running {
            return None;
        }
        let mut ahead = self.clone();
        (ahead.finish(FORESIGHT) && ahead.calculator().is_entering()).then_some(ahead.state.keys.entry)
    }
}

//! The one key driver: keys wait in a queue, and each is pressed when the calculator can take it.

use super::Session;
use super::state::Mode;
use crate::chips::driver::HOLD;
use crate::formats::Action;
use crate::machine::{Activity, Key};

impl Session {
    /// Queues a key. While a program runs, `С/П` stops it and the keys that were waiting are dropped.
    ///
    /// In the debugger's pause, `С/П` carries on.
    pub fn tap(&mut self, key: Key) {
        let is_running = self.is_on() && self.calculator().activity() == Activity::Running;
        let is_paused = self.debugger.is_paused() && !self.state.is_idle();
        if key == Key::RunStop && is_paused {
            self.debugger.resume();
        } else if is_running && (key == Key::RunStop || self.any_key_stops) {
            self.drop_keys_but_move_the_switch();
            self.press(key);
        } else {
            self.type_actions([Action::Key(key)]);
        }
    }

    /// Makes every key stop a running program, as on the real machine.
    pub fn set_any_key_stops(&mut self, stops: bool) {
        self.any_key_stops = stops;
    }

    /// Queues keys, each of which waits for the calculator to be idle.
    pub fn type_actions(&mut self, actions: impl IntoIterator<Item = Action>) {
        if self.is_on() {
            self.state.keys.waiting.extend(actions);
            self.state.has_own_work = true;
            if self.debugger.is_paused() && self.state.is_idle() {
                self.debugger.resume();
            }
        }
    }

    /// The key that is being held down.
    pub fn typed(&self) -> Option<Key> {
        let since = self.calculator().cycles() - self.state.keys.pressed_at;
        let is_held = self.calculator().activity() == Activity::Busy && since < HOLD;
        if is_held { self.last_key() } else { None }
    }

    pub fn last_key(&self) -> Option<Key> {
        self.state.keys.last
    }

    /// Whether the last key was `F` or `К`, which changes what the next one means.
    pub fn is_after_prefix(&self) -> bool {
        matches!(self.last_key(), Some(Key::F | Key::K))
    }

    /// How many keys are waiting their turn.
    pub fn waiting_keys(&self) -> usize {
        self.state.keys.waiting.len()
    }

    pub fn drop_waiting_keys(&mut self) {
        self.state.keys.waiting.clear();
    }

    /// Takes the queue up to its first key, and presses that even on a running program. Gives whether there was one.
    ///
    /// The calculator must not be [`Activity::Busy`].
    pub fn press_next(&mut self) -> bool {
        while let Some(action) = self.state.keys.waiting.pop_front() {
            match action {
                Action::Angle(angle) => self.set_angle(angle),
                Action::Key(key) => {
                    self.press(key);
                    return true;
                }
            }
        }
        self.follow_calculator();
        false
    }

    /// The face already shows the switch where the user put it.
    fn drop_keys_but_move_the_switch(&mut self) {
        for action in std::mem::take(&mut self.state.keys.waiting) {
            if let Action::Angle(angle) = action {
                self.set_angle(angle);
            }
        }
    }

    fn press(&mut self, key: Key) {
        self.state.mode = if !self.state.is_idle() {
            Mode::Interrupted
        } else if key == Key::RunStop && !self.is_after_prefix() && !self.calculator().is_programming() {
            Mode::Started
        } else {
            Mode::Manual
        };
        if self.watched {
            self.debugger.press(&mut self.state.calculator, key);
        } else {
            self.state.calculator.press(key);
        }
        self.state.keys.last = Some(key);
        self.state.keys.pressed_at = self.calculator().cycles();
        self.follow_calculator();
    }
}

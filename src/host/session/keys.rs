//! The one key driver: keys wait in a queue, and each is pressed when the calculator can take it.

use super::Session;
use crate::chips::driver::HOLD;
use crate::debugger::Goal;
use crate::formats::Action;
use crate::machine::{Activity, Cycles, Key};
use crate::program::state::{Deed, Mode};

impl Session {
    /// Queues a key. While a program runs, `С/П` stops it and the keys that were waiting are dropped.
    ///
    /// In the debugger's pause, `С/П` carries on.
    pub fn tap(&mut self, key: Key) {
        let is_running = self.is_on() && self.calculator().activity() == Activity::Running;
        let is_paused = self.debugger.is_paused() && !self.state.is_idle();
        if key == Key::RunStop && is_paused {
            self.go(Goal::End);
        } else if is_running && (key == Key::RunStop || self.any_key_stops) {
            self.begin(Deed::Key);
            self.state.keys.passes_prints = false;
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
        let actions: Vec<_> = actions.into_iter().collect();
        let deed = match actions[..] {
            [Action::Key(_)] => Deed::Key,
            [Action::Angle(_)] => Deed::Angle,
            [Action::Mk52(control)] if control.is_key() => Deed::Key,
            [Action::Mk52(_)] => Deed::Switch,
            _ => Deed::Keys,
        };
        self.queue(deed, actions);
    }

    pub(super) fn queue(&mut self, deed: Deed, actions: Vec<Action>) {
        if !self.is_on() || actions.is_empty() {
            return;
        }
        self.begin(deed);
        self.state.keys.waiting.extend(actions);
        self.state.keys.passes_prints = false;
        if self.debugger.is_paused() && self.state.is_idle() {
            self.debugger.resume();
        }
    }

    /// Keys a manual's set-up flat out, and then its start keys at the user's pace. Both belong to the load before.
    pub fn key_set_up(&mut self, set_up: Vec<Action>, start: Vec<Action>) {
        let keys = &mut self.state.keys;
        keys.waiting.extend(set_up);
        keys.set_up = Some(keys.waiting.len());
        keys.waiting.extend(start);
        self.hurry();
    }

    /// Call while the calculator is idle.
    pub(super) fn end_set_up_if_done(&mut self) {
        if self.state.keys.set_up.take_if(|left| *left == 0).is_none() {
            return;
        }
        self.timing.hurried_until = Cycles(0);
        self.timing.clock.rest();
        if let Some(loaded) = &mut self.state.loaded {
            std::sync::Arc::make_mut(loaded).open_at(&self.state.calculator);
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
        self.state.keys.set_up = None;
    }

    /// Takes the queue up to its first key, and presses that even on a running program. Gives whether there was one.
    ///
    /// The calculator must not be [`Activity::Busy`].
    pub fn press_next(&mut self) -> bool {
        self.end_set_up_if_done();
        while let Some(action) = self.state.keys.waiting.pop_front() {
            self.state.keys.set_up = self.state.keys.set_up.map(|left| left.saturating_sub(1));
            match action {
                Action::Angle(angle) => {
                    self.move_switch(angle);
                    self.end_set_up_if_done();
                }
                Action::Mk52(control) => {
                    if self.obey(control) {
                        return true;
                    }
                    self.end_set_up_if_done();
                }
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
        self.state.keys.set_up = None;
        for action in std::mem::take(&mut self.state.keys.waiting) {
            match action {
                Action::Angle(angle) => self.move_switch(angle),
                Action::Mk52(position) if !position.is_key() => _ = self.obey(position),
                _ => {}
            }
        }
    }

    pub(super) fn note_keyed(&mut self, action: Action) {
        self.state.tape.note(action);
        if self.loaded().is_some_and(|loaded| loaded.program.has_key_log())
            && let Some(loaded) = self.state.loaded_mut()
        {
            loaded.note_keyed(action);
        }
    }

    fn press(&mut self, key: Key) {
        self.state.mode = if !self.state.is_idle() {
            Mode::Interrupted
        } else if key == Key::RunStop && !self.is_after_prefix() && !self.calculator().is_programming() {
            self.state.set_off();
            Mode::Started
        } else {
            Mode::Manual
        };
        self.note_keyed(Action::Key(key));
        self.state.keys.entry.note(key, &self.state.calculator);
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

//! What the debugger may do to a session. Whatever moves the calculator goes into the history.

use super::Session;
use super::state::Keys;
use crate::calculator::Calculator;
use crate::debugger::{Debugger, Goal};
use crate::machine::Cycles;
use crate::program::state::{Deed, Mode};

impl Session {
    pub fn debugger(&self) -> &Debugger {
        &self.debugger
    }

    pub fn set_watched(&mut self, watched: bool) {
        self.watched = watched;
    }

    /// Changes the debugger alone: its breakpoints, its counts, or whether it pauses.
    pub fn debug<T>(&mut self, change: impl FnOnce(&mut Debugger, &Calculator) -> T) -> T {
        self.blind_the_debugger();
        self.revision += 1;
        change(&mut self.debugger, &self.state.calculator)
    }

    /// Sets off from a pause, or from a stop by pressing `С/П`.
    pub fn go(&mut self, goal: Goal) {
        self.blind_the_debugger();
        if !self.debugger.can_go(self.calculator()) {
            return;
        }
        self.begin(Deed::Step);
        if self.state.is_idle() {
            self.state.set_off();
        }
        self.debugger.go(&mut self.state.calculator, goal);
        if self.state.mode == Mode::Interrupted {
            self.state.mode = Mode::Manual;
        }
        // What had been rewound is gone from here on, although no time has passed yet.
        self.run(Cycles(0));
    }

    /// Goes to a position in the debugger's timeline. Any number of these in a row are one thing to undo.
    pub fn seek(&mut self, position: u64) {
        self.blind_the_debugger();
        let (oldest, end) = self.debugger.timeline().into_inner();
        if self.masks().hides_workings() || position.min(end).max(oldest) == self.debugger.position() {
            return;
        }
        if !self.debugger.is_rewound() || self.last_deed() != Some(Deed::Rewind) {
            self.begin(Deed::Rewind);
        }
        self.debugger.seek(&mut self.state.calculator, position);
        // The history has every stop that the timeline leads to.
        let Some(unwound) = self.history.past().next().map(|entry| &entry.state) else { return };
        self.state.loaded.clone_from(&unwound.loaded);
        self.state.keys = Keys::default();
        self.state.mode = unwound.mode;
        if !self.state.is_idle() {
            self.state.mode = Mode::Started;
            if let Some(loaded) = &mut self.state.loaded {
                std::sync::Arc::make_mut(loaded).rewind_to(&self.state.calculator);
            }
        }
        self.timing.flashes.clear();
        self.revision += 1;
        self.follow_calculator();
    }

    /// While a game keeps a secret, even where a breakpoint fires would tell.
    pub(super) fn blind_the_debugger(&mut self) {
        self.debugger.set_blind(self.masks().hides_workings());
    }
}

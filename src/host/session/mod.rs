//! One calculator as a person uses it. It has no thread and reads no clock, so tests can drive it.
//!
//! The window and the command line both drive a session. A clone is cheap, and is what the window draws from.

mod debugging;
mod entry;
mod errands;
#[cfg(test)]
mod game_tests;
mod history;
#[cfg(test)]
mod history_tests;
mod keeping;
mod keys;
mod loaded;
mod loading;
mod mk52;
#[cfg(test)]
mod mk52_tests;
mod moves;
mod outbox;
mod pace;
mod python;
mod running;
mod saving;
mod state;
mod tape;
mod taping;
#[cfg(test)]
mod tests;
mod typing;
mod undo;

use std::sync::{Arc, LazyLock};

pub use errands::{Errand, Plan};
use history::History;
use loaded::Loaded;
pub use outbox::Left;
use outbox::{KeyedOver, Outbox};
pub use pace::{Flash, Pace};
pub use running::Next;
pub use state::Work;
use state::{Inherits, State};
pub use tape::TapeLine;

use crate::calculator::{Calculator, Engine};
use crate::debugger::{Debugger, SourceMap};
use crate::expression::Masks;
use crate::formats::Action;
use crate::machine::{Activity, Angle, Cycles, Display, Key, Memory, Model, Place};
use crate::program::state::{Deed, Mode};

#[derive(Clone)]
pub struct Session {
    state: State,
    history: History,
    outbox: Outbox,
    keyed_over: KeyedOver,
    timing: pace::Timing,
    debugger: Debugger,
    /// Whether runs go through the debugger. The command line is faster without it.
    watched: bool,
    any_key_stops: bool,
    cheating: bool,
    /// An engine that takes over as soon as the calculator is idle.
    wanted_engine: Option<Engine>,
    revision: u64,
}

/// Differs whenever there is something new to save or to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    revision: u64,
    cycles: Cycles,
    waiting_keys: usize,
}

impl Session {
    pub fn new(model: Model, engine: &Engine) -> Self {
        Self {
            state: State { inherits: Inherits::Nothing, ..State::of(Calculator::new(model, engine)) },
            history: History::default(),
            outbox: Outbox::default(),
            keyed_over: KeyedOver::default(),
            timing: pace::Timing::default(),
            debugger: Debugger::default(),
            watched: true,
            any_key_stops: false,
            cheating: false,
            wanted_engine: None,
            revision: 0,
        }
    }

    pub fn calculator(&self) -> &Calculator {
        &self.state.calculator
    }

    pub fn loaded(&self) -> Option<&Loaded> {
        self.state.loaded.as_deref()
    }

    pub fn is_on(&self) -> bool {
        self.state.mode != Mode::Off
    }

    /// Whether calculator time is passing, or is about to.
    pub fn is_working(&self) -> bool {
        let has_work = !self.state.is_idle() || self.waiting_keys() > 0;
        self.is_on() && has_work && !self.debugger.is_paused()
    }

    /// What the tube shows while it is steadily lit.
    pub fn steady_display(&self) -> Option<Display> {
        (self.is_on() && self.state.is_idle()).then(|| self.calculator().display())
    }

    pub fn stamp(&self) -> Stamp {
        Stamp { revision: self.revision, cycles: self.calculator().cycles(), waiting_keys: self.waiting_keys() }
    }

    pub fn set_angle(&mut self, angle: Angle) {
        if angle != self.calculator().angle() {
            self.begin(Deed::Angle);
            self.move_switch(angle);
        }
    }

    fn move_switch(&mut self, angle: Angle) {
        self.note_keyed(Action::Angle(angle));
        self.state.calculator.set_angle(angle);
        self.debugger.changed(&self.state.calculator);
        self.revision += 1;
    }

    /// Changes memory, if the calculator is on, and idle or paused.
    pub fn edit(&mut self, change: impl FnOnce(&mut Memory)) -> bool {
        if !self.is_on() || !(self.state.is_idle() || self.debugger.is_paused()) {
            return false;
        }
        self.begin(Deed::Edit);
        if self.state.is_idle() {
            self.state.calculator.edit(change);
            self.debugger.changed(&self.state.calculator);
        } else {
            self.debugger.edit_paused(&mut self.state.calculator, change);
        }
        self.follow_calculator();
        true
    }

    /// Sets an idle calculator's counter, and brings in the place's page.
    pub fn go_to(&mut self, place: Place) {
        let mut moved = self.calculator().clone();
        if moved.go_to(place) && self.edit(|_| {}) {
            self.state.calculator = moved;
            self.follow_calculator();
        }
    }

    /// The engine that was last asked for. The calculator may still be finishing its work on another.
    pub fn engine(&self) -> Engine {
        self.wanted_engine.clone().unwrap_or_else(|| self.calculator().engine())
    }

    /// Moves everything to another engine: now if it can, or else when the calculator is next idle.
    pub fn set_engine(&mut self, engine: Engine) {
        self.wanted_engine = None;
        if engine.name() == self.calculator().engine().name() {
            return;
        }
        let Ok(moved) = self.calculator().moved_to(&engine) else {
            self.wanted_engine = Some(engine);
            return;
        };
        if let Some(loaded) = self.state.loaded_mut() {
            loaded.keep_stops_before(moved.cycles());
        }
        self.state.calculator = moved;
        let was_paused = self.debugger.is_paused();
        self.debugger.reset();
        if was_paused {
            self.debugger.pause();
        }
        self.revision += 1;
    }

    pub fn is_cheating(&self) -> bool {
        self.cheating
    }

    /// Lifts the game's masks, until the next load.
    pub fn set_cheating(&mut self, cheating: bool) {
        self.cheating = cheating;
    }

    /// What the game in play keeps from the player just now.
    pub fn masks(&self) -> Masks {
        match self.loaded() {
            Some(loaded) if !self.cheating => loaded.masks(self.last_key() == Some(Key::Call)),
            _ => Masks::NONE,
        }
    }

    /// The labels and lines of the loaded program. It is empty if there is none.
    pub fn source_map(&self) -> &SourceMap {
        static EMPTY: LazyLock<SourceMap> = LazyLock::new(SourceMap::default);
        self.loaded().map_or(&EMPTY, |loaded| loaded.program.source_map())
    }

    /// Keeps the mode and the game up with the calculator. Call it after anything that may have moved it.
    fn follow_calculator(&mut self) {
        let state = &mut self.state;
        let has_stopped = state.mode == Mode::Started && state.is_idle();
        state.mode = match (state.mode, state.calculator.activity()) {
            (Mode::Manual, Activity::Running) => Mode::Started,
            (Mode::Started | Mode::Interrupted, Activity::Idle) => Mode::Manual,
            (mode, _) => mode,
        };
        let is_idle = state.is_idle();
        if let Some(loaded) = &mut state.loaded
            && is_idle
            && loaded.intact != loaded.is_held_by(&state.calculator)
        {
            Arc::make_mut(loaded).intact ^= true;
            state.keep_watch();
        }
        if let Some(loaded) = &mut state.loaded {
            if has_stopped && !loaded.at_stop {
                self.meet_stop();
            } else if state.mode == Mode::Started && loaded.at_stop {
                Arc::make_mut(loaded).leave_stop(&state.calculator);
                if loaded.intact && !loaded.program.allows_take_back() {
                    state.is_final |= self.history.forget_near_past();
                }
            }
        }
        if self.state.is_idle() {
            self.keep_what_is_keyed_over();
            self.end_tape_line();
        }
    }
}

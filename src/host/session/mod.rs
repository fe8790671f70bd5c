//! One calculator as a person uses it. It has no thread and reads no clock, so tests can drive it.
//!
//! The window and the command line both drive a session. A clone is cheap, and is what the window draws from.

#[cfg(test)]
mod game_tests;
mod keys;
mod loaded;
mod loading;
mod moves;
mod pace;
mod running;
mod state;
#[cfg(test)]
mod tests;
mod turns;
mod undo;

use std::sync::{Arc, LazyLock};

use loaded::Loaded;
pub use pace::{Flash, Pace};
pub use running::Next;
use state::{Keys, Mode, State, Undos};
pub use undo::Replaced;

use crate::calculator::{Calculator, Engine};
use crate::debugger::{Debugger, SourceMap};
use crate::expression::Masks;
use crate::machine::{Activity, Angle, Cycles, Display, Key, Memory, Model, Place};

#[derive(Clone)]
pub struct Session {
    state: State,
    undos: Undos,
    timing: pace::Timing,
    debugger: Debugger,
    /// Whether runs go through the debugger. The command line is faster without it.
    watched: bool,
    any_key_stops: bool,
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
        Self::of(State::of(Calculator::new(model, engine)))
    }

    fn of(state: State) -> Self {
        let mut session = Self {
            state,
            undos: Undos::default(),
            timing: pace::Timing::default(),
            debugger: Debugger::default(),
            watched: true,
            any_key_stops: false,
            wanted_engine: None,
            revision: 0,
        };
        session.follow_source();
        session.follow_calculator();
        session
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
        self.state.calculator.set_angle(angle);
        self.debugger.changed(&self.state.calculator);
        self.revision += 1;
    }

    /// Changes memory, if the calculator is on and idle.
    pub fn edit(&mut self, change: impl FnOnce(&mut Memory)) -> bool {
        let edited = self.is_on() && self.state.calculator.edit(change);
        if edited {
            self.state.has_own_work = true;
            self.forget_rewound_stops();
            self.debugger.changed(&self.state.calculator);
            self.revision += 1;
            self.follow_calculator();
        }
        edited
    }

    /// Sets an idle calculator's counter, and brings in the place's page.
    pub fn go_to(&mut self, place: Place) {
        if self.is_on() && self.state.calculator.go_to(place) {
            self.edit(|_| {});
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
        self.debugger.reset();
        self.revision += 1;
    }

    pub fn is_cheating(&self) -> bool {
        self.state.cheating
    }

    /// Lifts the game's masks, until the next load.
    pub fn set_cheating(&mut self, cheating: bool) {
        self.state.cheating = cheating;
    }

    /// What the game in play keeps from the player just now.
    pub fn masks(&self) -> Masks {
        match self.loaded() {
            Some(loaded) if !self.state.cheating => loaded.masks(self.last_key() == Some(Key::Call)),
            _ => Masks::NONE,
        }
    }

    pub fn debugger(&self) -> &Debugger {
        &self.debugger
    }

    pub fn set_watched(&mut self, watched: bool) {
        self.watched = watched;
    }

    /// Lets the debugger move the calculator, forward or back.
    pub fn debug<T>(&mut self, act: impl FnOnce(&mut Debugger, &mut Calculator) -> T) -> T {
        self.debugger.set_blind(self.masks().hides_workings());
        let before = self.calculator().cycles();
        let result = act(&mut self.debugger, &mut self.state.calculator);
        let now = self.calculator().cycles();
        let is_rewound = self.loaded().is_some_and(Loaded::is_rewound);
        if now < before || (now > before && is_rewound) {
            self.forget_what_was_under_way();
            if let Some(loaded) = &mut self.state.loaded {
                Arc::make_mut(loaded).rewind_to(&self.state.calculator);
            }
        }
        if self.debugger.position() == *self.debugger.timeline().end() {
            self.forget_rewound_stops();
        }
        if now != before && self.state.mode == Mode::Interrupted {
            self.state.mode = Mode::Manual;
        }
        // An edit in a pause takes no time, and must be saved too.
        self.revision += 1;
        self.follow_calculator();
        result
    }

    /// A calculator with nothing loaded keeps the last source, and so its breakpoints, for the sake of an undo.
    fn follow_source(&mut self) {
        if let Some(loaded) = &self.state.loaded {
            self.debugger.set_source(&loaded.source_map);
        }
    }

    /// The labels and lines of the loaded program. It is empty if there is none.
    pub fn source_map(&self) -> &SourceMap {
        static EMPTY: LazyLock<SourceMap> = LazyLock::new(SourceMap::default);
        self.loaded().map_or(&EMPTY, |loaded| &loaded.source_map)
    }

    /// For a calculator that has jumped to another moment.
    fn forget_what_was_under_way(&mut self) {
        self.state.keys = Keys::default();
        self.state.mode = Mode::Manual;
        self.timing.flashes.clear();
    }

    fn forget_rewound_stops(&mut self) {
        if self.loaded().is_some_and(Loaded::is_rewound)
            && let Some(loaded) = self.state.loaded_mut()
        {
            loaded.forget_rewound_stops();
        }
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
        let Some(loaded) = &mut state.loaded else { return };
        if state.calculator.activity() == Activity::Idle && loaded.intact != loaded.is_held_by(&state.calculator) {
            Arc::make_mut(loaded).intact ^= true;
        }
        if has_stopped {
            Arc::make_mut(loaded).record_stop(&state.calculator);
        } else if state.mode == Mode::Started && loaded.at_stop {
            Arc::make_mut(loaded).leave_stop(&state.calculator);
            state.moves.begin();
        }
        self.note_turn();
    }
}

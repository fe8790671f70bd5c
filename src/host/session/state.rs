//! The calculator, with all that belongs to the program in it.

use std::collections::VecDeque;
use std::sync::Arc;

use super::entry::Entry;
use super::loaded::Loaded;
use super::tape::Tape;
use crate::calculator::Calculator;
use crate::calculator::mk52::Controller;
use crate::debugger::Pause;
use crate::formats::Action;
use crate::machine::{Activity, Cycles, Key, Number};
use crate::program::state::{Mode, Moment, Moments, SavedState};

/// All that an undo brings back.
#[derive(Clone, Debug)]
pub struct State {
    pub calculator: Calculator,
    pub mode: Mode,
    pub keys: Keys,
    pub loaded: Option<Arc<Loaded>>,
    /// For one in the history. The debugger holds the present one's.
    pub pause: Option<Pause>,
    /// The user has done something since it was loaded.
    pub is_touched: bool,
    /// It follows a move that the package lets nobody take back.
    pub is_final: bool,
    /// Drawn at each load, to tell one game from another.
    pub game: u32,
    pub tape: Tape,
    pub inherits: Inherits,
}

/// What a state has yet to take over from the one whose place it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inherits {
    Nothing,
    /// A save brings its own EEPROM.
    Tape,
    TapeAndEeprom,
}

#[derive(Clone, Debug, Default)]
pub struct Keys {
    pub waiting: VecDeque<Action>,
    /// While a manual's set-up is being keyed, how many of the waiting keys belong to it.
    pub set_up: Option<usize>,
    pub last: Option<Key>,
    pub pressed_at: Cycles,
    pub entry: Entry,
    /// `С/П` is pressed for the user after each of Python's `print`s.
    pub passes_prints: bool,
}

impl Keys {
    pub fn push_first(&mut self, actions: &[Action]) {
        actions.iter().rev().for_each(|&action| self.waiting.push_front(action));
    }
}

/// What a calculator holds that opening a file again would not bring back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// Steps or text that are in no file.
    Program,
    Game,
    Numbers,
    /// What was erased from an MK-52's EEPROM, or gave way to another.
    Eeprom,
}

impl State {
    pub fn of(calculator: Calculator) -> Self {
        Self {
            calculator,
            mode: Mode::Manual,
            keys: Keys::default(),
            loaded: None,
            pause: None,
            is_touched: false,
            is_final: false,
            game: rand::random(),
            tape: Tape::default(),
            inherits: Inherits::TapeAndEeprom,
        }
    }

    pub fn is_idle(&self) -> bool {
        self.calculator.activity() == Activity::Idle
    }

    /// Copies it first if the history or the window shares it.
    pub fn loaded_mut(&mut self) -> Option<&mut Loaded> {
        self.loaded.as_mut().map(Arc::make_mut)
    }

    /// The keys that end a number or a prefix which the player has left half typed.
    pub fn end_of_typing(&self, last: Option<Action>) -> &'static [Action] {
        match last.or(self.keys.last.map(Action::Key)) {
            None | Some(Action::Key(Key::RunStop)) => &[],
            Some(_) => &[Action::Key(Key::K), Action::Key(Key::D0)],
        }
    }

    pub fn stops_made(&self) -> u32 {
        self.loaded.as_ref().map_or(0, |loaded| loaded.stops_made())
    }

    /// Whether the program waits at a stop for the next move.
    pub fn is_ready(&self) -> bool {
        let is_free = self.mode != Mode::Off && self.is_idle() && self.keys.waiting.is_empty();
        is_free && !self.calculator.is_programming() && self.loaded.as_ref().is_some_and(|loaded| loaded.at_stop)
    }

    /// Whether `С/П` would not carry on from the last stop.
    pub fn has_left_stop(&self) -> bool {
        let Some((loaded, stop)) = self.loaded.as_ref().and_then(|loaded| Some((loaded, loaded.stops.last()?))) else {
            return false;
        };
        let page = stop.cartridge.as_ref().map_or(0, |cartridge| cartridge.page());
        !loaded.at_stop || self.calculator.memory().counter != stop.memory.counter || self.calculator.page() != page
    }

    pub fn has_own_steps(&self) -> bool {
        let is_loaded = self.loaded.as_ref().is_some_and(|loaded| loaded.intact);
        !is_loaded && self.calculator.memory().program.iter().any(|&cell| cell != 0)
    }

    pub fn work(&self) -> Option<Work> {
        let memory = self.calculator.memory();
        let has_numbers = memory.registers.iter().chain(&memory.stack).any(|&number| number != Number::ZERO);
        match &self.loaded {
            _ if self.mode == Mode::Off => None,
            _ if self.has_own_steps() => Some(Work::Program),
            Some(loaded) if loaded.program.is_unsaved() => Some(Work::Program),
            _ if !self.is_touched => None,
            Some(_) => Some(Work::Game),
            // Keys that have yet to be taken may be anything.
            None if !self.keys.waiting.is_empty() => Some(Work::Program),
            None => has_numbers.then_some(Work::Numbers),
        }
    }

    /// Whether it has steps, registers or waiting keys that an earlier moment of the same calculator lacks.
    pub fn has_more_than(&self, earlier: &Self) -> bool {
        let (ours, theirs) = (self.calculator.memory(), earlier.calculator.memory());
        let has_other_steps = self.has_own_steps() && ours.program != theirs.program;
        has_other_steps || ours.registers != theirs.registers || self.keys.waiting.len() > earlier.keys.waiting.len()
    }

    pub fn moment(&self) -> Moment {
        Moment {
            mode: self.mode,
            waiting: self.keys.waiting.iter().copied().collect(),
            last_key: self.keys.last,
            pause: self.pause.as_ref().map(|pause| pause.step),
            progress: self.loaded.as_ref().map(|loaded| loaded.progress()).unwrap_or_default(),
            ..Moment::of(&self.calculator)
        }
    }

    /// With no history. An EEPROM that waits while the user has another model is no part of this calculator.
    pub fn saved(&self) -> SavedState {
        let loaded = self.loaded.as_ref().map(|loaded| loaded.loaded_as(&self.calculator));
        let mut now = self.moment();
        if !now.controller.is_fitted() {
            now.controller = Controller::default();
        }
        SavedState {
            program: self.loaded.as_ref().map(|loaded| loaded.program.clone()),
            moments: Moments { now, loaded, past: Vec::new(), future: Vec::new() },
        }
    }
}

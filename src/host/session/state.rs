//! The calculator, with all that belongs to the program in it.

use std::collections::VecDeque;
use std::sync::Arc;

use super::loaded::Loaded;
use super::turns::Moves;
use crate::calculator::Calculator;
use crate::formats::Action;
use crate::machine::{Activity, Cycles, Key, Number};
use crate::program::state::SavedState;

/// All that a load replaces, and an undo brings back.
#[derive(Clone, Debug)]
pub struct State {
    pub calculator: Calculator,
    pub mode: Mode,
    pub keys: Keys,
    pub loaded: Option<Arc<Loaded>>,
    pub moves: Moves,
    pub cheating: bool,
    /// It holds something that opening its file again would not bring back.
    pub has_own_work: bool,
}

/// What the calculator's next idle moment will mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Off,
    /// Keys only calculate, so it means nothing.
    Manual,
    /// The program has been started, so it is one of the program's stops.
    Started,
    /// A key has cut the program short, so it is not.
    Interrupted,
}

#[derive(Clone, Debug, Default)]
pub struct Keys {
    pub waiting: VecDeque<Action>,
    pub last: Option<Key>,
    pub pressed_at: Cycles,
}

/// The states that loads and the power switch have replaced.
#[derive(Clone, Default)]
pub struct Undos {
    /// Oldest first, each with its number.
    pub states: VecDeque<(u64, Arc<State>)>,
    pub count: u64,
}

impl State {
    pub fn of(calculator: Calculator) -> Self {
        Self {
            calculator,
            mode: Mode::Manual,
            keys: Keys::default(),
            loaded: None,
            moves: Moves::default(),
            cheating: false,
            has_own_work: false,
        }
    }

    pub fn is_idle(&self) -> bool {
        self.calculator.activity() == Activity::Idle
    }

    /// Copies it first if a snapshot or an undo shares it.
    pub fn loaded_mut(&mut self) -> Option<&mut Loaded> {
        self.loaded.as_mut().map(Arc::make_mut)
    }

    pub fn saved(&self) -> SavedState {
        let waiting = self.keys.waiting.iter().copied().collect();
        let played = self.loaded.as_ref().map(|loaded| loaded.played());
        SavedState::new(&self.calculator, self.mode != Mode::Off, waiting, played)
    }

    pub fn is_finished_game(&self) -> bool {
        let reading = self.loaded.as_ref().filter(|loaded| loaded.intact).and_then(|loaded| loaded.reading(true));
        reading.and_then(|reading| reading.prompt).is_some_and(|prompt| prompt.outcome.is_some())
    }

    pub fn is_worth_keeping(&self) -> bool {
        let memory = self.calculator.memory();
        let has_steps = memory.program.iter().any(|&cell| cell != 0);
        let has_numbers = memory.registers.iter().chain(&memory.stack).any(|&number| number != Number::ZERO);
        self.has_own_work && (has_steps || has_numbers)
    }
}

//! Work that has left the calculator and waits to be kept on the disk.

use std::collections::VecDeque;
use std::sync::Arc;

use super::state::{State, Work};
use crate::machine::Text;
use crate::program::state::SavedState;

/// What may wait for a disk that takes nothing.
const MOST_WAITING: usize = 256;

pub struct Left {
    /// Counts from 1 through the session.
    pub number: u64,
    pub work: Work,
    /// That of the program that was loaded, if any.
    pub title: Option<Text>,
    /// The same for every moment of one game.
    pub game: u32,
    pub state: SavedState,
}

#[derive(Clone, Default)]
pub struct Outbox {
    waiting: VecDeque<(u64, Work, Arc<State>)>,
    count: u64,
}

/// Watches ПРГ mode for a program that is keyed over another of the user's own.
#[derive(Clone, Default)]
pub enum KeyedOver {
    #[default]
    NotProgramming,
    /// The calculator as ПРГ mode found it.
    Watching(Arc<State>),
    NothingToLose,
}

impl Outbox {
    /// Takes only what has work in it.
    pub fn add(&mut self, state: Arc<State>) {
        if let Some(work) = state.work() {
            self.add_as(work, state);
        }
    }

    pub fn add_as(&mut self, work: Work, state: Arc<State>) {
        self.count += 1;
        self.waiting.push_back((self.count, work, state));
        if self.waiting.len() > MOST_WAITING {
            self.waiting.pop_front();
        }
    }

    pub fn since(&mut self, kept: u64) -> Vec<Left> {
        self.waiting.retain(|(number, ..)| *number > kept);
        let describe = |(number, work, state): &(u64, Work, Arc<State>)| Left {
            number: *number,
            work: *work,
            title: state.loaded.as_ref().filter(|_| *work != Work::Eeprom).map(|loaded| loaded.program.title()),
            game: state.game,
            state: state.saved(),
        };
        self.waiting.iter().map(describe).collect()
    }
}

//! What loads and the power switch have replaced, and bringing it back.

use std::sync::Arc;

use super::Session;
use super::state::State;
use crate::calculator::Engine;
use crate::program::state::SavedState;

const MOST_UNDOS: usize = 32;

/// Work that a load has replaced.
pub struct Replaced {
    /// Counts from 1 through the session.
    pub number: u64,
    /// The name of the program that was loaded, if any.
    pub name: Option<String>,
    /// It was only a game in progress, with nothing of the user's own in its steps.
    pub is_game: bool,
    pub state: SavedState,
}

impl Session {
    pub fn can_undo(&self) -> bool {
        !self.undos.states.is_empty()
    }

    /// Brings back what the last load, or the power switch, replaced.
    pub fn undo(&mut self) {
        if let Some((_, state)) = self.undos.states.pop_back() {
            self.install(Arc::unwrap_or_clone(state));
        }
    }

    /// For a session that has only just been restored: it has nothing to go back to, and is all the user's work.
    pub fn forget_undos(&mut self) {
        self.undos.states.clear();
        self.state.has_own_work = true;
    }

    /// The work that has been replaced since [`Replaced::number`] was `known`, oldest first.
    pub fn replaced_since(&self, known: u64) -> Vec<Replaced> {
        let fresh = self.undos.states.iter().filter(|(number, state)| *number > known && state.is_worth_keeping());
        let describe = |(number, state): &(u64, Arc<State>)| Replaced {
            number: *number,
            name: state.loaded.as_ref().map(|loaded| loaded.program.title().to_string()),
            is_game: state.loaded.as_ref().is_some_and(|loaded| loaded.game().is_some()),
            state: state.saved(),
        };
        fresh.map(describe).collect()
    }

    pub(super) fn replace(&mut self, state: State) {
        if self.is_on() {
            // Only the latest finished game is kept, so that an evening of them does not pile up in memory.
            if self.state.is_finished_game() {
                self.undos.states.retain(|(_, earlier)| !earlier.is_finished_game());
            }
            self.undos.count += 1;
            self.undos.states.push_back((self.undos.count, Arc::new(self.state.clone())));
            if self.undos.states.len() > MOST_UNDOS {
                self.undos.states.pop_front();
            }
        }
        self.install(state);
    }

    fn install(&mut self, state: State) {
        let engine = self.engine();
        self.state = state;
        let package = self.loaded().and_then(|loaded| loaded.program.package());
        self.timing.start_afresh(package.is_some_and(|package| package.wants_turbo()));
        self.take_up_calculator(engine);
    }

    /// Call when the calculator has been swapped for another, which may be on another engine.
    pub(super) fn take_up_calculator(&mut self, engine: Engine) {
        self.revision += 1;
        self.debugger.reset();
        self.follow_source();
        self.set_engine(engine);
        self.follow_calculator();
    }
}

//! The turns of a game that can be gone back to.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::calculator::Calculator;
use crate::program::stop::Stop;

/// The calculator at a stop where it waited for the player.
#[derive(Debug)]
pub struct Turn {
    pub calculator: Calculator,
    pub stops_made: u32,
}

#[derive(Debug)]
pub struct TakenBack {
    pub turn: Arc<Turn>,
    /// The stops that led to it from the turn before.
    pub stops: Vec<Stop>,
}

#[derive(Clone, Debug, Default)]
pub struct Moves {
    /// Oldest first. A game that allows no take-back keeps only the last.
    pub turns: VecDeque<Arc<Turn>>,
    /// The next to be made again is last.
    pub taken_back: Vec<Arc<TakenBack>>,
    pub has_begun: bool,
}

impl Moves {
    /// The program has been started from a stop.
    pub fn begin(&mut self) {
        self.has_begun |= !self.turns.is_empty();
        self.taken_back.clear();
    }
}

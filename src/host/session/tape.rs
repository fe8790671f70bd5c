//! What was keyed, and each result.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::calculator::Calculator;
use crate::formats::Action;
use crate::machine::{Display, Key, Number};

const MOST_LINES: usize = 500;
/// Enough to key a whole program in. The earliest are left out.
const MOST_KEYS_IN_A_LINE: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TapeLine {
    /// None for a number that was pasted or recalled.
    pub keyed: Vec<Action>,
    /// [`Tape::pressed`], as it was after them.
    pub pressed: u64,
    pub shown: Display,
    /// X, unless it is an error or a game's secret.
    pub number: Option<Number>,
}

/// Clones share the lines.
#[derive(Clone, Debug, Default)]
pub struct Tape {
    lines: Arc<VecDeque<Arc<TapeLine>>>,
    /// How many keys there have ever been.
    pressed: u64,
    keyed: Vec<Action>,
}

impl Tape {
    /// Oldest first.
    pub fn lines(&self) -> &VecDeque<Arc<TapeLine>> {
        &self.lines
    }

    pub const fn pressed(&self) -> u64 {
        self.pressed
    }

    /// The keys that have no result yet.
    pub fn keyed(&self) -> &[Action] {
        &self.keyed
    }

    /// Every key since [`Self::pressed`] was `mark`, as far as the tape goes back.
    pub fn keyed_since(&self, mark: u64) -> Vec<Action> {
        let all = self.lines.iter().flat_map(|line| &line.keyed).chain(&self.keyed);
        let mut keyed: Vec<Action> = all.rev().take(self.pressed.saturating_sub(mark) as usize).copied().collect();
        keyed.reverse();
        keyed
    }

    pub(super) fn note(&mut self, action: Action) {
        self.keyed.drain(..(self.keyed.len() + 1).saturating_sub(MOST_KEYS_IN_A_LINE));
        self.keyed.push(action);
        self.pressed += 1;
    }

    /// With any after it that had no effect.
    pub(super) fn take_back(&mut self, key: Option<Key>) {
        let place = self.keyed.iter().rposition(|&action| key.map(Action::Key) == Some(action));
        self.pressed -= self.keyed.drain(place.unwrap_or(self.keyed.len())..).len() as u64;
    }

    pub(super) fn end_line(&mut self, calculator: &Calculator, number: Option<Number>) {
        let lines = Arc::make_mut(&mut self.lines);
        if lines.len() == MOST_LINES {
            lines.pop_front();
        }
        let keyed = std::mem::take(&mut self.keyed);
        lines.push_back(Arc::new(TapeLine { keyed, pressed: self.pressed, shown: calculator.display(), number }));
    }

    pub(super) fn tear_off(&mut self) {
        self.lines = Arc::default();
    }

    /// For another calculator, which knows nothing of keys that were half typed.
    pub(super) fn continued(&self) -> Self {
        Self { keyed: Vec::new(), ..self.clone() }
    }
}

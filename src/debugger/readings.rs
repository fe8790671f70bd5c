//! What the debugger has counted and timed.

use super::Debugger;
use crate::calculator::Calculator;
use crate::machine::{Cycles, Model, Place};

impl Debugger {
    /// The addresses of the recent steps from this one on, and how many steps there have been.
    pub(crate) fn recent_steps(&self, from: u64) -> (impl Iterator<Item = crate::machine::Address>, u64) {
        (self.tally.addresses_from(from), self.tally.steps())
    }

    /// How long programs have run since the stopwatch was reset.
    pub(crate) fn stopwatch(&self, calculator: &Calculator) -> Cycles {
        self.stopwatch.total(calculator.cycles()) - self.stopwatch_zero
    }

    /// How long this run has taken so far, or the last one took.
    pub(crate) fn run_time(&self, calculator: &Calculator) -> Cycles {
        self.stopwatch.run(calculator.cycles())
    }

    pub(crate) fn reset_stopwatch(&mut self, calculator: &Calculator) {
        self.stopwatch_zero = self.stopwatch.total(calculator.cycles());
    }

    /// The step that a program is paused before, or is in the middle of.
    pub(crate) fn current_place(&self, model: Model) -> Option<Place> {
        let last = self.tally.steps().checked_sub(1)?;
        self.stopwatch.is_counting().then(|| self.tally.place(last, model))
    }

    /// How often each cell of a page has run as an instruction.
    pub(crate) fn run_counts(&self, page: usize, model: Model) -> Vec<u64> {
        let mut counts = self.tally.fetches(page, model);
        if let Some(pause) = &self.pause
            && pause.step.page == page
        {
            let waiting = &mut counts[pause.step.address.cell(model)];
            *waiting = waiting.saturating_sub(1);
        }
        counts
    }

    pub(crate) fn reset_run_counts(&mut self) {
        self.tally.count_afresh(self.pause.as_ref().map(|pause| pause.step));
    }
}

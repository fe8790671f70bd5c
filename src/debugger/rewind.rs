//! Moving through the history. A position is the number of steps that have been carried out.

use std::ops::RangeInclusive;

use super::history::Future;
use super::{Debugger, Reason};
use crate::calculator::Calculator;
use crate::machine::{Activity, Cycles, Model};

impl Debugger {
    pub(crate) fn position(&self) -> u64 {
        self.tally.steps() - u64::from(self.is_paused())
    }

    /// The positions that [`Self::seek`] can reach.
    pub(crate) fn timeline(&self) -> RangeInclusive<u64> {
        self.history.oldest()..=self.future.as_ref().map_or(self.position(), |future| future.end)
    }

    /// Whether there are steps ahead that have been run and taken back.
    pub(crate) fn is_rewound(&self) -> bool {
        self.future.is_some()
    }

    /// The last position before this one at which a statement of Python began.
    pub(crate) fn start_of_last_line(&self, model: Model) -> u64 {
        let oldest = self.history.oldest();
        let starts_statement = |&position: &u64| self.source.starts_statement(self.tally.place(position, model));
        (oldest..self.position()).rfind(starts_statement).unwrap_or(oldest)
    }

    /// Goes to the nearest position in the timeline. What lies ahead is kept until the calculator runs or is changed.
    pub(crate) fn seek(&mut self, calculator: &mut Calculator, position: u64) {
        let (oldest, end) = self.timeline().into_inner();
        let position = position.min(end).max(oldest);
        if !self.blind && position != self.position() {
            self.reported_error = None;
            self.travel(calculator, position, Reason::Rewound);
        }
    }

    pub(super) fn travel(&mut self, calculator: &mut Calculator, position: u64, reason: Reason) {
        if let Some(future) = self.future.take_if(|future| future.end == position && future.stopped.is_some()) {
            (*calculator, self.stopwatch) = future.stopped.expect("it has just been checked");
            self.tally.move_to(position);
            self.pause = None;
            self.at_rest = false;
            return;
        }
        let Some(moment) = self.history.moment(position) else { return };
        let in_a_step = self.is_paused() || calculator.activity() == Activity::Running;
        let future = self.future.get_or_insert_with(|| Future {
            end: self.tally.steps() - u64::from(in_a_step),
            stopped: (!in_a_step).then(|| (calculator.clone(), self.stopwatch)),
            reading: Cycles(0),
        });
        *calculator = moment.calculator;
        self.stopwatch = moment.stopwatch;
        future.reading = self.stopwatch.total(calculator.cycles());
        self.tally.move_to(position + 1);
        self.stop_at(moment.step, reason);
    }

    pub(super) fn forget_future(&mut self) {
        if let Some(future) = self.future.take() {
            self.history.truncate(self.tally.steps() - 1);
            self.tally.forget_future();
            self.stopwatch_zero = self.stopwatch_zero.min(future.reading);
            self.revision += 1;
        }
    }
}

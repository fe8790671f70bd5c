//! Snapshots from which any recent step is reached again by replay.
//!
//! The calculator is deterministic, so a snapshot is needed only after something outside it has acted, and now
//! and then to keep replays short. Snapshots with no step between them replace each other, which bounds their number.

use std::collections::VecDeque;
use std::mem::discriminant;

use super::stopwatch::Stopwatch;
use super::tally::REMEMBERED;
use crate::calculator::Calculator;
use crate::machine::{Cycles, Flow, Halt, Step, Watcher};

/// How many steps back can always be reached.
pub(super) const DEPTH: u64 = 16_000;
/// Steps between snapshots. A step of the chips takes far longer to replay, and hides a snapshot's cost.
const CHIPS_INTERVAL: u64 = 64;
const BUILTIN_INTERVAL: u64 = 1_024;
/// Half a minute. No instruction takes so long unless the machine has hung.
pub(super) const LONGEST_STEP: Cycles = Cycles(20_000);
/// How far back to look for the step that overflowed.
const LONGEST_OVERFLOW: u64 = 64;

const _: () = assert!(DEPTH + 2 * BUILTIN_INTERVAL < REMEMBERED as u64);

#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    /// At the fetch of the last step, before the results of the one before have arrived.
    Fetch(Step),
    /// Paused before that step.
    Pause(Step),
    /// In the middle of that step.
    Midway,
    /// After that step's run has ended, with a key pressed.
    Start,
}

pub(super) struct Mark {
    pub calculator: Calculator,
    /// How many steps had been fetched.
    pub steps: u64,
    pub place: Place,
    pub stopwatch: Stopwatch,
}

impl Mark {
    /// The first step that can be reached from here.
    fn reach(&self) -> u64 {
        self.steps - u64::from(matches!(self.place, Place::Fetch(_) | Place::Pause(_)))
    }
}

/// A calculator paused before a step.
#[derive(Clone)]
pub(super) struct Moment {
    pub calculator: Calculator,
    pub step: Step,
    pub stopwatch: Stopwatch,
}

#[derive(Default)]
pub(super) struct History {
    marks: VecDeque<Mark>,
}

impl History {
    pub fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    #[cfg(test)]
    pub fn snapshots(&self) -> usize {
        self.marks.len()
    }

    /// The oldest step that can be reached.
    pub fn oldest(&self) -> u64 {
        self.marks.front().map_or(0, Mark::reach)
    }

    pub fn next_mark_due(&self) -> u64 {
        self.marks.back().map_or(0, |mark| {
            mark.steps + if mark.calculator.chips().is_some() { CHIPS_INTERVAL } else { BUILTIN_INTERVAL }
        })
    }

    /// Where a calculator stands that is neither idle nor paused.
    pub fn place_between_steps(&self, steps: u64) -> Place {
        let stepped = self.marks.back().is_some_and(|last| last.steps < steps || !matches!(last.place, Place::Start));
        if stepped { Place::Midway } else { Place::Start }
    }

    pub fn record(&mut self, mark: Mark) {
        let steps = mark.steps;
        self.marks.pop_back_if(|last| last.steps == steps && discriminant(&last.place) == discriminant(&mark.place));
        self.marks.push_back(mark);
        while self.marks.get(1).is_some_and(|second| second.steps + DEPTH < steps) {
            self.marks.pop_front();
        }
    }

    /// Drops whatever came after the pause before step `index`.
    pub fn truncate(&mut self, index: u64) {
        self.marks.truncate(self.marks_reaching(index));
    }

    fn marks_reaching(&self, index: u64) -> usize {
        self.marks.partition_point(|mark| mark.reach() <= index)
    }

    fn nearest(&self, index: u64) -> Option<&Mark> {
        self.marks.get(self.marks_reaching(index).checked_sub(1)?)
    }

    /// The calculator as it was when step `index` set off, so after any edits made in a pause there.
    pub fn moment(&self, index: u64) -> Option<Moment> {
        let mark = self.nearest(index)?;
        let (mut calculator, mut stopwatch) = (mark.calculator.clone(), mark.stopwatch);
        stopwatch.count_this_run();
        let step = match (mark.place, index + 1 - mark.steps) {
            (Place::Pause(step), 0) => return Some(Moment { calculator, step, stopwatch }),
            (Place::Fetch(step), 0) => step,
            (_, steps) => skip(&mut calculator, steps).ok()?,
        };
        calculator.let_results_arrive();
        Some(Moment { calculator, step, stopwatch })
    }

    /// Runs step `index` on from its moment, with whatever acted on the calculator meanwhile.
    pub fn finish(&self, index: u64, calculator: &mut Calculator) -> Result<Step, Halt> {
        let next = self.marks.get(self.marks_reaching(index));
        if let Some(mark) = next.filter(|mark| mark.steps == index + 1 && matches!(mark.place, Place::Midway)) {
            calculator.clone_from(&mark.calculator);
        }
        skip(calculator, 1).inspect(|_| calculator.let_results_arrive())
    }

    /// Whether step `index` may not simply follow from the one before.
    pub fn has_mark_at(&self, index: u64) -> bool {
        self.nearest(index).is_some_and(|mark| mark.reach() == index)
    }

    /// The step to blame for the ЕГГОГ that has just ended a run, after `steps` steps in all.
    pub fn culprit(&self, stopped: &Calculator, steps: u64) -> u64 {
        let overflowed = |calculator: &Calculator| calculator.memory().stack[0].exponent() > 99;
        let start = self.marks.iter().rev().find(|mark| matches!(mark.place, Place::Start));
        let (first, last) = (start.map_or(self.oldest(), |mark| mark.steps), steps - 1);
        if !overflowed(stopped) {
            // The machine fetches one more cell before it notices.
            return last.saturating_sub(1).max(first);
        }
        // An overflow is carried along until an instruction brings it to the tube.
        let sound = |&index: &u64| self.moment(index).is_some_and(|moment| !overflowed(&moment.calculator));
        (last.saturating_sub(LONGEST_OVERFLOW).max(first)..=last).rev().find(sound).unwrap_or(last)
    }
}

/// Runs until `steps` more steps have been fetched, and gives the last.
fn skip(calculator: &mut Calculator, steps: u64) -> Result<Step, Halt> {
    let mut countdown = Countdown { left: steps, reached: None };
    let halt = calculator.run(Cycles(LONGEST_STEP.0 * steps), &mut countdown);
    countdown.reached.ok_or(halt)
}

struct Countdown {
    left: u64,
    reached: Option<Step>,
}

impl Watcher for Countdown {
    fn step(&mut self, step: Step) -> Flow {
        self.left -= 1;
        if self.left > 0 {
            return Flow::Continue;
        }
        self.reached = Some(step);
        Flow::Pause
    }
}

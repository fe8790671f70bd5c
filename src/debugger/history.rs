//! Snapshots from which any recent step is reached again by replay.
//!
//! The calculator is deterministic, so a snapshot is needed only after something outside it has acted, and now
//! and then to keep replays short. Snapshots with no step between them replace each other, which bounds their number.

use std::collections::VecDeque;
use std::mem::discriminant;
use std::sync::Arc;

use super::stopwatch::Stopwatch;
use super::tally::REMEMBERED;
use crate::calculator::Calculator;
use crate::machine::{Cycles, Flow, Halt, Step, Watcher};

/// How many steps back can always be reached.
pub(super) const DEPTH: u64 = 16_000;
/// Steps between snapshots. A step of the chips takes far longer to replay, and hides a snapshot's cost.
const CHIPS_INTERVAL: u64 = 64;
const BUILTIN_INTERVAL: u64 = 4_096;
/// Half a minute. No instruction takes so long unless the machine has hung.
pub(super) const LONGEST_STEP: Cycles = Cycles(20_000);
/// How far back to look for the step that overflowed.
const LONGEST_OVERFLOW: u64 = 64;

const _: () = assert!(DEPTH + 2 * BUILTIN_INTERVAL < REMEMBERED as u64);

#[derive(Clone, Copy, Debug)]
pub(super) enum Phase {
    /// At the fetch of the last step, before the results of the one before have arrived.
    Fetch(Step),
    /// Paused before that step.
    Pause(Step),
    /// In the middle of that step.
    Midway,
    /// After that step's run has ended, with a key pressed.
    Start,
}

pub(super) struct Checkpoint {
    pub calculator: Calculator,
    /// How many steps had been fetched.
    pub steps: u64,
    pub phase: Phase,
    pub stopwatch: Stopwatch,
}

impl Checkpoint {
    /// The first step that can be reached from here.
    fn reach(&self) -> u64 {
        self.steps - u64::from(matches!(self.phase, Phase::Fetch(_) | Phase::Pause(_)))
    }
}

/// A calculator paused before a step.
#[derive(Clone)]
pub(super) struct Moment {
    pub calculator: Calculator,
    pub step: Step,
    pub stopwatch: Stopwatch,
}

#[derive(Clone, Default)]
pub(super) struct History {
    checkpoints: VecDeque<Arc<Checkpoint>>,
}

impl History {
    pub fn is_empty(&self) -> bool {
        self.checkpoints.is_empty()
    }

    #[cfg(test)]
    pub fn snapshots(&self) -> usize {
        self.checkpoints.len()
    }

    /// The oldest step that can be reached.
    pub fn oldest(&self) -> u64 {
        self.checkpoints.front().map_or(0, |oldest| oldest.reach())
    }

    pub fn next_checkpoint_due(&self) -> u64 {
        self.checkpoints.back().map_or(0, |checkpoint| {
            checkpoint.steps + if checkpoint.calculator.chips().is_some() { CHIPS_INTERVAL } else { BUILTIN_INTERVAL }
        })
    }

    /// Where a calculator stands that is neither idle nor paused.
    pub fn phase_between_steps(&self, steps: u64) -> Phase {
        let stepped =
            self.checkpoints.back().is_some_and(|last| last.steps < steps || !matches!(last.phase, Phase::Start));
        if stepped { Phase::Midway } else { Phase::Start }
    }

    pub fn record(&mut self, checkpoint: Checkpoint) {
        let steps = checkpoint.steps;
        self.checkpoints
            .pop_back_if(|last| last.steps == steps && discriminant(&last.phase) == discriminant(&checkpoint.phase));
        self.checkpoints.push_back(Arc::new(checkpoint));
        while self.checkpoints.get(1).is_some_and(|second| second.steps + DEPTH < steps) {
            self.checkpoints.pop_front();
        }
    }

    /// Drops whatever came after the pause before step `index`.
    pub fn truncate(&mut self, index: u64) {
        self.checkpoints.truncate(self.checkpoints_reaching(index));
    }

    fn checkpoints_reaching(&self, index: u64) -> usize {
        self.checkpoints.partition_point(|checkpoint| checkpoint.reach() <= index)
    }

    fn nearest(&self, index: u64) -> Option<&Checkpoint> {
        self.checkpoints.get(self.checkpoints_reaching(index).checked_sub(1)?).map(Arc::as_ref)
    }

    /// The calculator as it was when step `index` set off, so after any edits made in a pause there.
    pub fn moment(&self, index: u64) -> Option<Moment> {
        let checkpoint = self.nearest(index)?;
        let (mut calculator, mut stopwatch) = (checkpoint.calculator.clone(), checkpoint.stopwatch);
        stopwatch.count_this_run();
        let step = match (checkpoint.phase, index + 1 - checkpoint.steps) {
            (Phase::Pause(step), 0) => return Some(Moment { calculator, step, stopwatch }),
            (Phase::Fetch(step), 0) => step,
            (_, steps) => skip(&mut calculator, steps).ok()?,
        };
        calculator.let_results_arrive();
        Some(Moment { calculator, step, stopwatch })
    }

    /// Runs step `index` on from its moment, with whatever acted on the calculator meanwhile.
    pub fn finish(&self, index: u64, calculator: &mut Calculator) -> Result<Step, Halt> {
        let next = self.checkpoints.get(self.checkpoints_reaching(index));
        if let Some(checkpoint) =
            next.filter(|checkpoint| checkpoint.steps == index + 1 && matches!(checkpoint.phase, Phase::Midway))
        {
            calculator.clone_from(&checkpoint.calculator);
        }
        skip(calculator, 1).inspect(|_| calculator.let_results_arrive())
    }

    /// Whether step `index` may not simply follow from the one before.
    pub fn has_checkpoint_at(&self, index: u64) -> bool {
        self.nearest(index).is_some_and(|checkpoint| checkpoint.reach() == index)
    }

    /// The step to blame for the ЕГГОГ that has just ended a run, after `steps` steps in all.
    pub fn culprit(&self, stopped: &Calculator, steps: u64) -> u64 {
        let overflowed = |calculator: &Calculator| calculator.memory().stack[0].exponent() > 99;
        let start = self.checkpoints.iter().rev().find(|checkpoint| matches!(checkpoint.phase, Phase::Start));
        let (first, last) = (start.map_or(self.oldest(), |checkpoint| checkpoint.steps), steps - 1);
        if stopped.fault().is_some() {
            // A cartridge refuses a request before the next step is fetched.
            return last;
        }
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

/// Where the calculator had got to before it was rewound.
#[derive(Clone)]
pub(super) struct Future {
    pub end: u64,
    /// The calculator itself, if no program was running, for then `end` is not a step.
    pub stopped: Option<(Calculator, Stopwatch)>,
    /// What the stopwatch reads at the position rewound to.
    pub reading: Cycles,
}

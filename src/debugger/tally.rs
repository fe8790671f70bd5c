//! The only work done on every step: count it, and see whether anyone wants a look.

use super::Debugger;
use crate::machine::{Address, Cycles, Display, Flow, Model, Step, Watcher};

/// More steps than the history ever spans.
pub(super) const REMEMBERED: usize = 1 << 15;

/// How often each address has been fetched.
pub(super) struct Tally {
    steps: u64,
    /// Steps before this one were wiped from `counts`.
    counted_from: u64,
    counts: Box<[u64; 256]>,
    /// The latest addresses, by which a rewind takes its steps off the counts.
    recent: Box<[Address; REMEMBERED]>,
}

impl Default for Tally {
    fn default() -> Self {
        Self { steps: 0, counted_from: 0, counts: Box::new([0; 256]), recent: Box::new([Address(0); REMEMBERED]) }
    }
}

impl Tally {
    /// How many steps have been fetched. The first is step 0.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    #[inline]
    fn add(&mut self, address: Address) {
        self.counts[usize::from(address.0)] += 1;
        self.recent[self.steps as usize % REMEMBERED] = address;
        self.steps += 1;
    }

    /// Goes back, or forward again.
    pub fn move_to(&mut self, steps: u64) {
        for step in steps.min(self.steps).max(self.counted_from)..steps.max(self.steps) {
            let count = &mut self.counts[usize::from(self.recent[step as usize % REMEMBERED].0)];
            *count = if steps < self.steps { count.saturating_sub(1) } else { *count + 1 };
        }
        self.steps = steps;
    }

    /// The steps from here on will be new ones.
    pub fn forget_future(&mut self) {
        self.counted_from = self.counted_from.min(self.steps);
    }
}

impl Debugger {
    /// The address of the step that a program is paused before, or is in the middle of.
    pub(crate) fn current_step(&self) -> Option<Address> {
        let last = self.tally.steps.checked_sub(1).filter(|_| self.stopwatch.is_counting())?;
        Some(self.tally.recent[last as usize % REMEMBERED])
    }

    /// How often each cell has run as an instruction.
    pub(crate) fn run_counts(&self, model: Model) -> Vec<u64> {
        let mut counts = vec![0; model.steps()];
        for address in 0..=u8::MAX {
            counts[Address(address).cell(model)] += self.tally.counts[usize::from(address)];
        }
        if let Some(pause) = &self.pause {
            let waiting = &mut counts[pause.step.address.cell(model)];
            *waiting = waiting.saturating_sub(1);
        }
        counts
    }

    pub(crate) fn reset_run_counts(&mut self) {
        self.tally.counts.fill(0);
        self.tally.counted_from = self.position();
        if let Some(pause) = &self.pause {
            self.tally.counts[usize::from(pause.step.address.0)] = 1;
        }
    }
}

/// Stops the clock for the debugger, and passes the tube's light on.
pub(super) struct Probe<'a, W> {
    pub tally: &'a mut Tally,
    pub traps: &'a [bool; 256],
    pub next_look: u64,
    pub caught: Option<Step>,
    pub light: &'a mut W,
}

impl<W: Watcher> Watcher for Probe<'_, W> {
    #[inline]
    fn wants_light(&self) -> bool {
        self.light.wants_light()
    }

    #[inline]
    fn lit(&mut self, display: &Display, until: Cycles, span: Cycles) {
        self.light.lit(display, until, span);
    }

    #[inline]
    fn step(&mut self, step: Step) -> Flow {
        self.tally.add(step.address);
        if self.tally.steps < self.next_look && !self.traps[usize::from(step.address.0)] {
            return Flow::Continue;
        }
        self.caught = Some(step);
        Flow::Pause
    }
}

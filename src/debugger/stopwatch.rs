//! Times programs as a stopwatch beside the real calculator would, from `С/П` to the stop.

use crate::machine::Cycles;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stopwatch {
    /// All the runs that have ended.
    banked: Cycles,
    last_run: Cycles,
    pressed_at: Cycles,
    /// The last key has led to a step. Keys that only calculate are not timed.
    counting: bool,
}

impl Stopwatch {
    pub fn start(&mut self, now: Cycles) {
        self.pressed_at = now;
    }

    pub fn count_this_run(&mut self) {
        self.counting = true;
    }

    pub fn is_counting(&self) -> bool {
        self.counting
    }

    /// Gives whether a run has ended.
    pub fn stop(&mut self, now: Cycles) -> bool {
        self.banked = self.total(now);
        self.last_run = self.run(now);
        std::mem::take(&mut self.counting)
    }

    pub fn total(&self, now: Cycles) -> Cycles {
        if self.counting { self.banked + (now - self.pressed_at) } else { self.banked }
    }

    pub fn run(&self, now: Cycles) -> Cycles {
        if self.counting { now - self.pressed_at } else { self.last_run }
    }
}

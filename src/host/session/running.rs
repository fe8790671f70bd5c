//! Runs the calculator: against the clock for the window, and flat out for the command line.

use std::collections::VecDeque;
use std::time::Duration;

use super::{Flash, Pace, Session};
use crate::expression::Slot;
use crate::machine::{Angle, Cycles, Display, Halt, Number, Register, Unwatched, Watcher};
use crate::platform::clock::Instant;
use crate::set_up::Play;

/// Well under a frame, so a flash is never late, and long enough to cost next to nothing.
const REAL_TIME_SLICE: Duration = Duration::from_millis(6);
/// Minutes of flashes, for a window that is hidden and takes none.
const MOST_FLASHES: usize = 1_024;
/// Enough for any game to set itself up. A long calculation goes on at the user's pace.
const HURRIED_SECONDS: f64 = 300.0;

/// When [`Session::advance`] next has work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Now,
    After(Duration),
    /// Only after a key or some other change.
    WhenWoken,
}

/// Notes each flash of the tube with its time on the wall clock.
struct FlashRecorder<'a> {
    flashes: &'a mut VecDeque<Flash>,
    now: Instant,
    /// The calculator's time that `now` stands for.
    due: Cycles,
    rate: f64,
}

impl Watcher for FlashRecorder<'_> {
    fn wants_light(&self) -> bool {
        true
    }

    fn lit(&mut self, display: &Display, until: Cycles, _span: Cycles) {
        if self.flashes.len() == MOST_FLASHES {
            self.flashes.pop_front();
        }
        let ago = Duration::from_secs_f64((self.due - until).0 as f64 / self.rate);
        self.flashes.push_back(Flash { display: *display, at: self.now.checked_sub(ago).unwrap_or(self.now) });
    }
}

impl Session {
    pub fn pace(&self) -> Pace {
        self.timing.pace()
    }

    /// The pace to keep in the settings, whatever a package has asked for.
    pub fn users_pace(&self) -> Pace {
        self.timing.users_pace
    }

    pub fn set_pace(&mut self, pace: Pace) {
        self.timing.set_pace(pace);
    }

    /// Turbo that was left on would race through a game whose manual says to watch or steer it as it runs.
    pub(super) fn slow_down_for_real_time(&mut self) {
        let manual = self.loaded().and_then(|loaded| loaded.program.manual_to_follow());
        if manual.is_some_and(|manual| Play::of(manual, &self.calculator().memory().program).is_real_time) {
            self.timing.keep_real_time();
        }
    }

    /// Adds to a load what the player had keyed by hand for the game before.
    pub fn give_again(&mut self, numbers: &[(Register, Number)], angle: Angle) {
        self.state.calculator.set_angle(angle);
        self.state.calculator.edit(|memory| {
            for &(register, number) in numbers {
                // A file that has changed may be for a model that lacks the register.
                _ = Slot::Register(register).write(memory, number);
            }
        });
        self.debugger.changed(&self.state.calculator);
        self.follow_calculator();
    }

    /// The speed last reached, in times the real machine's.
    pub fn speed(&self) -> Option<f64> {
        self.timing.meter.rate.map(|rate| rate / self.pace().real_rate())
    }

    /// The lit moments since the last call, oldest first. Turbo has none.
    pub fn take_flashes(&mut self) -> Vec<Flash> {
        self.timing.flashes.drain(..).collect()
    }

    /// Runs what is due by `now`, but never for more than a few milliseconds.
    pub fn advance(&mut self, now: Instant) -> Next {
        self.blind_the_debugger();
        self.feed();
        if !self.is_working() {
            self.timing.rest(now);
            return Next::WhenWoken;
        }
        let start = self.calculator().cycles();
        let is_hurried = start < self.timing.hurried_until;
        let pace = if is_hurried { self.pace().flat_out() } else { self.pace() };
        let due = self.timing.clock.due(now, pace);
        let slice = self.slice();
        while self.is_working() && self.calculator().cycles() - start < due.min(slice) {
            let budget = due.min(slice) - (self.calculator().cycles() - start);
            // In turbo the tube cannot be read.
            let halt = if pace.turbo { self.run(budget) } else { self.run_lit(budget, now, start + due) };
            let engine_moves = self.wanted_engine.is_some();
            self.feed();
            let hurry_has_ended = is_hurried && self.timing.hurried_until == Cycles(0);
            if halt != Halt::Settled || engine_moves || hurry_has_ended {
                break;
            }
        }
        let spent = self.calculator().cycles() - start;
        self.timing.clock.spend(spent);
        self.timing.meter.count(now, spent);
        if !self.is_working() {
            self.timing.rest(now);
            Next::WhenWoken
        } else if due > slice {
            Next::Now
        } else {
            Next::After(REAL_TIME_SLICE)
        }
    }

    /// Runs flat out until the calculator is idle, the debugger pauses it, or the budget is spent. It presses no key.
    pub fn run(&mut self, budget: Cycles) -> Halt {
        let halt = if self.watched {
            self.debugger.run(&mut self.state.calculator, budget, &mut Unwatched)
        } else {
            self.state.calculator.run(budget, &mut Unwatched)
        };
        self.follow_calculator();
        halt
    }

    fn run_lit(&mut self, budget: Cycles, now: Instant, due: Cycles) -> Halt {
        let rate = self.pace().real_rate();
        let mut recorder = FlashRecorder { flashes: &mut self.timing.flashes, now, due, rate };
        let halt = self.debugger.run(&mut self.state.calculator, budget, &mut recorder);
        self.follow_calculator();
        halt
    }

    /// Works off the queue with no regard for the clock. Gives `false` if that takes longer than `limit`.
    pub fn finish(&mut self, limit: Cycles) -> bool {
        let deadline = self.calculator().cycles() + limit;
        let now = crate::platform::clock::now();
        loop {
            self.timing.hurried_until = Cycles(u64::MAX);
            if self.advance(now) == Next::WhenWoken || self.calculator().cycles() >= deadline {
                break;
            }
        }
        self.timing.hurried_until = Cycles(0);
        !self.is_working()
    }

    /// Runs the waiting keys flat out, whatever the pace.
    pub(super) fn hurry(&mut self) {
        self.timing.hurried_until = self.calculator().cycles() + Cycles::from_seconds(HURRIED_SECONDS);
    }

    /// A few milliseconds' work at the worst, which for the chips is before their code is compiled.
    fn slice(&self) -> Cycles {
        if self.calculator().chips().is_some() { Cycles(500) } else { Cycles(1_000_000) }
    }

    /// Gives an idle calculator to the engine that is waiting for it, and then its next key.
    fn feed(&mut self) {
        if !self.state.is_idle() {
            return;
        }
        if let Some(engine) = self.wanted_engine.take() {
            self.set_engine(engine);
        }
        self.end_set_up_if_done();
        while self.is_working() && self.state.is_idle() {
            self.press_next();
        }
    }
}

//! Feeds the queued keys to the calculator and runs it against the clock.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::Session;
use crate::calculator::Engine;
use crate::formats::Action;
use crate::machine::{Activity, Cycles, Display, Halt, Key, Watcher};
use crate::program::stop::record_stop;

/// Well under a frame, so a flash is never late, and long enough to cost next to nothing.
const REAL_TIME_SLICE: Duration = Duration::from_millis(6);
/// Minutes of flashes, for a window that is hidden and takes none.
const MOST_FLASHES: usize = 1_024;

/// One lit moment of the tube while the calculator was working.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flash {
    pub display: Display,
    /// When it went out.
    pub at: Instant,
}

/// When [`Session::advance`] next has work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Now,
    After(Duration),
    /// Only after a key or some other change.
    WhenWoken,
}

struct Eye<'a> {
    /// `None` in turbo, where the tube cannot be read.
    flashes: Option<&'a mut VecDeque<Flash>>,
    now: Instant,
    /// The calculator's time that `now` stands for.
    due: Cycles,
    rate: f64,
}

impl Watcher for Eye<'_> {
    fn wants_light(&self) -> bool {
        self.flashes.is_some()
    }

    fn lit(&mut self, display: &Display, until: Cycles, _span: Cycles) {
        let Some(flashes) = &mut self.flashes else { return };
        if flashes.len() == MOST_FLASHES {
            flashes.pop_front();
        }
        let ago = Duration::from_secs_f64((self.due - until).0 as f64 / self.rate);
        flashes.push_back(Flash { display: *display, at: self.now.checked_sub(ago).unwrap_or(self.now) });
    }
}

impl Session {
    /// Runs what is due by `now`, but never for more than a few milliseconds.
    pub fn advance(&mut self, now: Instant) -> Next {
        self.debugger.set_blind(self.masks().hides_workings());
        self.feed();
        if !self.is_working() {
            return self.rest(now);
        }
        self.forget_rewound_stops();
        let start = self.calculator.cycles();
        let pace = if start < self.hurried_until { self.pace.flat_out() } else { self.pace };
        let due = self.clock.due(now, pace);
        let slice = self.slice();
        while self.is_working() && self.calculator.cycles() - start < due.min(slice) {
            let budget = due.min(slice) - (self.calculator.cycles() - start);
            let flashes = (!pace.turbo).then_some(&mut self.flashes);
            let mut eye = Eye { flashes, now, due: start + due, rate: self.pace.real_rate() };
            let halt = self.debugger.run(&mut self.calculator, budget, &mut eye);
            self.notice();
            let engine_moves = self.wanted_engine.is_some();
            self.feed();
            if halt != Halt::Settled || engine_moves {
                break;
            }
        }
        let spent = self.calculator.cycles() - start;
        self.clock.spend(spent);
        self.meter.count(now, spent);
        if !self.is_working() {
            self.rest(now)
        } else if due > slice {
            Next::Now
        } else {
            Next::After(REAL_TIME_SLICE)
        }
    }

    fn rest(&mut self, now: Instant) -> Next {
        self.hurried_until = Cycles(0);
        self.clock.rest();
        self.meter.rest(now);
        Next::WhenWoken
    }

    /// Works off the queue with no regard for the clock. Gives `false` if that takes longer than `limit`.
    pub fn finish(&mut self, limit: Cycles) -> bool {
        let (pace, now, deadline) = (self.pace, Instant::now(), self.calculator.cycles() + limit);
        self.pace = pace.flat_out();
        while self.advance(now) != Next::WhenWoken && self.calculator.cycles() < deadline {}
        self.pace = pace;
        !self.is_working()
    }

    /// A few milliseconds' work at the worst, which for the chips is before their code is compiled.
    fn slice(&self) -> Cycles {
        if self.calculator.chips().is_some() { Cycles(500) } else { Cycles(200_000) }
    }

    fn feed(&mut self) {
        if self.calculator.activity() == Activity::Idle
            && let Some(engine) = self.wanted_engine.take()
        {
            self.move_or_wait(engine);
        }
        if self.debugger.is_paused() {
            return;
        }
        if self.stop_wanted && self.calculator.activity() == Activity::Running {
            (self.stop_wanted, self.started, self.interrupted) = (false, false, true);
            self.press(Key::RunStop);
        }
        while self.calculator.activity() == Activity::Idle {
            self.stop_wanted = false;
            match self.queue.pop_front() {
                None => return,
                Some(Action::Angle(angle)) => self.set_angle(angle),
                Some(Action::Key(key)) => {
                    let prefixed = matches!(self.last_key, Some(Key::F | Key::K));
                    self.started = key == Key::RunStop && !prefixed && !self.calculator.is_programming();
                    self.interrupted = false;
                    self.press(key);
                    self.notice();
                }
            }
        }
    }

    fn press(&mut self, key: Key) {
        self.debugger.press(&mut self.calculator, key);
        self.last_key = Some(key);
        self.pressed_at = self.calculator.cycles();
    }

    /// Keeps the game up with the calculator.
    pub(super) fn notice(&mut self) {
        let activity = self.calculator.activity();
        self.started |= activity == Activity::Running && !self.interrupted;
        let stopped = activity == Activity::Idle && std::mem::take(&mut self.started);
        let Some(loaded) = &mut self.loaded else { return };
        if activity == Activity::Idle {
            loaded.intact = loaded.code == self.calculator.memory().program;
        }
        if stopped && loaded.program.package().is_some() {
            record_stop(&mut loaded.stops, &self.calculator);
        }
        loaded.at_stop = (loaded.at_stop || stopped) && !self.started;
    }

    pub(super) fn move_or_wait(&mut self, engine: Engine) {
        match self.calculator.moved_to(&engine) {
            Ok(moved) => {
                // The engines' clocks differ, and a rewind must not mistake old stops for future ones.
                let stops = self.loaded.iter_mut().flat_map(|loaded| &mut loaded.stops);
                stops.for_each(|stop| stop.at = stop.at.min(moved.cycles()));
                self.calculator = moved;
                self.debugger.reset(&self.calculator);
                self.revision += 1;
            }
            Err(_) => self.wanted_engine = Some(engine),
        }
    }
}

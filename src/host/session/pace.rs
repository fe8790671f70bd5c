//! Turns wall-clock time into cycles.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::machine::{Cycles, Display};
use crate::platform::clock::Instant;

const NOMINAL_KILOHERTZ: f64 = 100.0;
/// A longer silence means that the computer slept, and the calculator sleeps with it.
const LONGEST_GAP: Duration = Duration::from_millis(1_250);
const METER_WINDOW: Duration = Duration::from_millis(500);

/// How fast the calculator runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pace {
    pub turbo: bool,
    /// Turbo's speed in times the real machine's, or `None` for flat out.
    pub limit: Option<f64>,
    /// The oscillator, which differed from unit to unit.
    pub kilohertz: f64,
}

impl Default for Pace {
    fn default() -> Self {
        Self { turbo: false, limit: None, kilohertz: NOMINAL_KILOHERTZ }
    }
}

impl Pace {
    pub const KILOHERTZ: RangeInclusive<f64> = 50.0..=200.0;

    fn in_range(self) -> Self {
        let kilohertz = if self.kilohertz.is_finite() { self.kilohertz } else { NOMINAL_KILOHERTZ };
        Self {
            turbo: self.turbo,
            limit: self.limit.filter(|limit| limit.is_finite()).map(|limit| limit.clamp(1.0, 1e9)),
            kilohertz: kilohertz.clamp(*Self::KILOHERTZ.start(), *Self::KILOHERTZ.end()),
        }
    }

    pub(super) fn flat_out(self) -> Self {
        Self { turbo: true, limit: None, ..self }
    }

    /// Cycles a second in real time.
    pub fn real_rate(self) -> f64 {
        self.kilohertz / NOMINAL_KILOHERTZ / Cycles::SECONDS_EACH
    }

    /// Cycles a second, or `None` for as many as can be run.
    fn rate(self) -> Option<f64> {
        if self.turbo { self.limit.map(|limit| limit * self.real_rate()) } else { Some(self.real_rate()) }
    }
}

/// One lit moment of the tube while the calculator was working.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flash {
    pub display: Display,
    /// When it went out.
    pub at: Instant,
}

/// The part of a session that depends on the wall clock.
#[derive(Clone, Debug, Default)]
pub struct Timing {
    pub users_pace: Pace,
    /// Takes its place while a program that asks for turbo, or for real time, is loaded.
    packages_pace: Option<Pace>,
    /// Until then, or until they are done, a package's start keys run flat out whatever the pace.
    pub hurried_until: Cycles,
    pub clock: Clock,
    pub meter: Meter,
    pub flashes: VecDeque<Flash>,
}

impl Timing {
    /// For a newly loaded calculator.
    pub fn start_afresh(&mut self, wants_turbo: bool) {
        let packages_pace = wants_turbo.then(|| self.users_pace.flat_out());
        *self = Self { users_pace: self.users_pace, packages_pace, ..Self::default() };
    }

    /// Leaves turbo until the next load, without changing what the user chose.
    pub fn keep_real_time(&mut self) {
        self.packages_pace = self.users_pace.turbo.then_some(Pace { turbo: false, ..self.users_pace });
    }

    pub fn pace(&self) -> Pace {
        self.packages_pace.unwrap_or(self.users_pace)
    }

    pub fn set_pace(&mut self, pace: Pace) {
        let pace = pace.in_range();
        if pace == self.pace() {
            return;
        }
        self.users_pace.kilohertz = pace.kilohertz;
        *self.packages_pace.as_mut().unwrap_or(&mut self.users_pace) = pace;
        self.clock.rest();
        self.meter = Meter::default();
    }

    /// Call when the calculator has no work left.
    pub fn rest(&mut self, now: Instant) {
        self.hurried_until = Cycles(0);
        self.clock.rest();
        self.meter.rest(now);
    }
}

/// Keeps count of the cycles that are due, fractions included, so that no rate of calls makes it drift.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    last: Option<Instant>,
    owed: f64,
}

impl Clock {
    /// The cycles that should have been run by now.
    pub fn due(&mut self, now: Instant, pace: Pace) -> Cycles {
        let gap = self.last.replace(now).map_or(Duration::ZERO, |last| now.saturating_duration_since(last));
        let Some(rate) = pace.rate() else {
            return Cycles(u64::MAX);
        };
        if gap <= LONGEST_GAP {
            self.owed = (self.owed + gap.as_secs_f64() * rate).min(LONGEST_GAP.as_secs_f64() * rate + 1.0);
        }
        Cycles(self.owed as u64)
    }

    pub fn spend(&mut self, cycles: Cycles) {
        self.owed = (self.owed - cycles.0 as f64).max(0.0);
    }

    /// Time that passes until the next call is not owed.
    pub fn rest(&mut self) {
        *self = Self::default();
    }
}

/// Measures the speed reached.
#[derive(Clone, Debug, Default)]
pub struct Meter {
    since: Option<Instant>,
    cycles: Cycles,
    /// Cycles a second over the last full window.
    pub rate: Option<f64>,
}

impl Meter {
    pub fn count(&mut self, now: Instant, cycles: Cycles) {
        if now.saturating_duration_since(*self.since.get_or_insert(now)) >= METER_WINDOW {
            self.rest(now);
            self.since = Some(now);
        }
        self.cycles += cycles;
    }

    /// Closes the window, which may be short if the program has stopped.
    fn rest(&mut self, now: Instant) {
        let elapsed = self.since.take().map_or(0.0, |since| now.saturating_duration_since(since).as_secs_f64());
        let cycles = std::mem::take(&mut self.cycles);
        if elapsed >= METER_WINDOW.as_secs_f64() / 25.0 {
            self.rate = Some(cycles.0 as f64 / elapsed);
        }
    }
}

use std::ops::{Add, AddAssign, Sub};

use serde::{Deserialize, Serialize};

/// Calculator time. A cycle is 42 ticks of four clocks: 1.68 ms at the nominal 100 kHz.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cycles(pub u64);

impl Cycles {
    /// The length of one cycle at the nominal clock.
    pub const SECONDS_EACH: f64 = 0.001_68;

    /// The nearest whole number of cycles to a time at the nominal clock.
    pub fn from_seconds(seconds: f64) -> Self {
        Self((seconds / Self::SECONDS_EACH).round() as u64)
    }

    /// How long this takes at the nominal clock.
    pub fn seconds(self) -> f64 {
        self.0 as f64 * Self::SECONDS_EACH
    }
}

impl Add for Cycles {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Cycles {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// Stops at zero, so a spent budget never wraps.
impl Sub for Cycles {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

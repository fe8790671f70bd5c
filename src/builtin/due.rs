//! When the next thing falls due. It is counted from a pass of the ring's marker, so most waits are known beforehand.

use std::fmt;

use super::ring::{Ring, Seat};
use crate::machine::{Address, Cycles, Model};

/// The marker passes in the second cycle of each turn.
const FIRST_MARKER: u64 = 2;

#[derive(Clone, Copy)]
pub struct Due {
    pub ring: &'static Ring,
    /// When the marker passed.
    marker: u64,
    /// The cycles since then.
    work: u32,
}

impl Due {
    #[inline]
    pub const fn at(Cycles(time): Cycles, model: Model) -> Self {
        let ring = Ring::of(model);
        let work = time.saturating_sub(FIRST_MARKER) % ring.turn() as u64;
        Self { ring, marker: time - work, work: work as u32 }
    }

    #[inline]
    pub const fn time(self) -> Cycles {
        Cycles(self.marker + self.work as u64)
    }

    #[inline]
    pub const fn work(&mut self, cycles: u32) {
        self.work += cycles;
    }

    #[inline(always)]
    pub fn work_and_wait(&mut self, cycles: u32) {
        self.marker += u64::from(self.ring.with_wait(self.work + cycles));
        self.work = 0;
    }

    /// Finds an address's page, turns it to the cell, and turns it back.
    #[inline(always)]
    pub fn reach(&mut self, address: Address, lead: u32) {
        let &Seat { search, turning, turning_back, .. } = self.ring.seat(address);
        self.work_and_wait(lead + u32::from(search));
        self.marker += u64::from(turning);
        self.work = turning_back.into();
    }
}

impl PartialEq for Due {
    fn eq(&self, other: &Self) -> bool {
        self.time() == other.time()
    }
}

impl Eq for Due {}

impl fmt::Debug for Due {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.time().fmt(f)
    }
}

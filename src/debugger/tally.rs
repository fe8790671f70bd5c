//! The only work done on every step: count it, and see whether anyone wants a look.

use crate::calculator::Calculator;
use crate::machine::{Address, Cycles, Display, Flow, Model, Place, Step, Watcher};

/// More steps than the history ever spans.
pub(super) const REMEMBERED: usize = 1 << 15;

/// Every address that a page can be fetched at, side branches included.
const ADDRESSES: usize = 256;

/// How often each address of each page has been fetched.
#[derive(Clone)]
pub(super) struct Tally {
    steps: u64,
    /// Steps before this one were wiped from `counts`.
    counted_from: u64,
    /// Page after page.
    counts: Vec<u64>,
    /// The latest steps, as positions in `counts`, by which a rewind takes them off again.
    recent: Box<[u32; REMEMBERED]>,
}

impl Default for Tally {
    fn default() -> Self {
        Self { steps: 0, counted_from: 0, counts: vec![0; ADDRESSES], recent: Box::new([0; REMEMBERED]) }
    }
}

fn position_of(step: Step) -> usize {
    step.page * ADDRESSES + usize::from(step.address.0)
}

impl Tally {
    /// How many steps have been fetched. The first is step 0.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn make_room_for(&mut self, calculator: &Calculator) {
        let pages = calculator.cartridge().map_or(1, |cartridge| cartridge.contents().pages.len());
        self.counts.resize(self.counts.len().max(pages * ADDRESSES), 0);
    }

    #[inline]
    pub fn add(&mut self, step: Step) {
        let position = position_of(step);
        self.counts[position] += 1;
        self.recent[self.steps as usize % REMEMBERED] = position as u32;
        self.steps += 1;
    }

    /// Where one of the recent steps was.
    pub fn place(&self, step: u64, model: Model) -> Place {
        let position = self.recent[step as usize % REMEMBERED] as usize;
        Place { page: position / ADDRESSES, step: Address(position as u8).cell(model) }
    }

    /// The addresses of the steps from this one on, as far as they are remembered.
    pub fn addresses_from(&self, step: u64) -> impl Iterator<Item = Address> {
        // A rewind leaves later steps in the ring, in place of the oldest.
        let oldest = self.steps.saturating_sub(REMEMBERED as u64 / 2);
        (step.max(oldest)..self.steps).map(|step| Address(self.recent[step as usize % REMEMBERED] as u8))
    }

    /// Goes back, or forward again.
    pub fn move_to(&mut self, steps: u64) {
        for step in steps.min(self.steps).max(self.counted_from)..steps.max(self.steps) {
            let count = &mut self.counts[self.recent[step as usize % REMEMBERED] as usize];
            *count = if steps < self.steps { count.saturating_sub(1) } else { *count + 1 };
        }
        self.steps = steps;
    }

    /// How often each cell of a page has been fetched.
    pub fn fetches(&self, page: usize, model: Model) -> Vec<u64> {
        let mut counts = vec![0; model.steps()];
        for (address, count) in (0..=u8::MAX).zip(self.counts.iter().skip(page * ADDRESSES)) {
            counts[Address(address).cell(model)] += count;
        }
        counts
    }

    /// Wipes the counts. A step that has been fetched and waits to run is the first of the new ones.
    pub fn count_afresh(&mut self, waiting: Option<Step>) {
        self.counts.fill(0);
        self.counted_from = self.steps;
        if let Some(step) = waiting {
            self.counts[position_of(step)] = 1;
            self.counted_from -= 1;
        }
    }

    /// The steps from here on will be new ones.
    pub fn forget_future(&mut self) {
        self.counted_from = self.counted_from.min(self.steps);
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
        self.tally.add(step);
        if self.tally.steps < self.next_look && !self.traps[usize::from(step.address.0)] {
            return Flow::Continue;
        }
        self.caught = Some(step);
        Flow::Pause
    }
}

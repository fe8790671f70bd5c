//! Reads the running tube as a player does.

use mk61::{Cycles, Display, Watcher};

/// The digits of each flash, and when it came.
#[derive(Default)]
pub struct Eye(Vec<(String, Cycles)>);

impl Watcher for Eye {
    fn wants_light(&self) -> bool {
        true
    }

    fn lit(&mut self, display: &Display, until: Cycles, _span: Cycles) {
        // The points beside a cell's code tell a running program's flash from the tube at rest.
        if display.points[Display::PLACES - 1] {
            let places: String = display.codes[..9].iter().map(|&code| Display::glyph(code)).collect();
            self.0.push((places.trim_end().to_owned(), until));
        }
    }
}

/// One reading of the tube, over a whole run.
#[derive(Debug)]
pub struct Impression {
    pub digits: String,
    pub flashes: usize,
    pub first: Cycles,
    /// The longest time that it stayed with nothing else between, each flash being held until the next.
    pub steady: Cycles,
}

impl Eye {
    /// Every reading, the steadiest first.
    pub fn impressions(&self) -> Vec<Impression> {
        let mut impressions: Vec<Impression> = Vec::new();
        let runs: Vec<_> = self.0.chunk_by(|one, next| one.0 == next.0).collect();
        for (index, run) in runs.iter().enumerate() {
            let (digits, start) = run[0].clone();
            let steady = runs.get(index + 1).map_or(run[run.len() - 1].1, |next| next[0].1) - start;
            match impressions.iter_mut().find(|known| known.digits == digits) {
                Some(known) => (known.flashes, known.steady) = (known.flashes + run.len(), known.steady.max(steady)),
                None => impressions.push(Impression { digits, flashes: run.len(), first: start, steady }),
            }
        }
        impressions.sort_by_key(|impression| std::cmp::Reverse(impression.steady));
        impressions
    }
}

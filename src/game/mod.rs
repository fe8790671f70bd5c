//! A program in play, with no window: what there is to see at a stop, and the keys that each move types.

mod commands;
mod key_log;
mod marks;
mod moves;
mod offers;
mod python_prompts;
mod reading;
mod report;
#[cfg(test)]
mod tests;
mod transcript;
mod view;
mod writer;

use std::sync::Arc;

pub use key_log::KeyLogLine;
pub use marks::Placed;
pub use moves::{Move, Word};
pub use offers::{Answer, BLANK, Offer, Question, Spelling};
use reading::BUDGET;
pub use reading::Reading;
pub use report::Report;
pub use transcript::Conversation;
pub use view::{FilledGauge, FilledTable, RackTile, View};

use crate::package::Options;
use crate::program::Program;
use crate::program::stop::Stop;

#[derive(Clone, Copy)]
pub struct Game<'a> {
    pub program: &'a Program,
    pub options: &'a Options,
    pub stops: &'a [Arc<Stop>],
    /// The calculator as it was loaded, which is read until the first stop.
    pub opening: &'a Stop,
    pub cheating: bool,
    /// The names of the board's switches that are on.
    pub switches: &'a [String],
}

impl<'a> Game<'a> {
    pub fn new(program: &'a Program, options: &'a Options, stops: &'a [Arc<Stop>], opening: &'a Stop) -> Self {
        Self { program, options, stops, opening, cheating: false, switches: &[] }
    }

    /// The last stop, with its notes.
    fn now(&self) -> Reading<'a> {
        self.replay(|_| {})
    }

    /// Shows each earlier stop that matters to `visit`, from the oldest, and gives the last.
    fn replay(&self, mut visit: impl FnMut(&Reading<'a>)) -> Reading<'a> {
        let mut notes = vec![0.0; self.program.manifest().companion.notes.0.len()];
        let Some((last, earlier)) = self.stops.split_last() else {
            let opening = Reading::before_any_stop(self.program, self.options, self.opening, self.cheating);
            return opening.with_switches(self.switches).with_notes(&mut notes);
        };
        let mut read = |stop: &'a Arc<Stop>| {
            let reading = Reading::new(self.program, self.options, stop, self.cheating);
            reading.with_switches(self.switches).with_notes(&mut notes)
        };
        let mut spent = 0;
        let mut is_complete = true;
        for stop in &earlier[earlier.len().saturating_sub(self.program.stops_kept() - 1)..] {
            if spent > BUDGET {
                is_complete = false;
                break;
            }
            let reading = read(stop);
            visit(&reading);
            spent += reading.budget.used();
        }
        Reading { has_whole_past: is_complete, ..read(last) }
    }
}

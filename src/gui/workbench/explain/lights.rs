//! Where the program is and where it has been, for both halves of the Explain view.

use std::ops::RangeInclusive;

use egui::Color32;

/// The steps that a line or a shape stands for.
type Steps = Option<RangeInclusive<usize>>;

pub struct Lights {
    pub current: Option<usize>,
    pub current_colour: Color32,
    /// How often each cell has run.
    pub counts: Vec<u64>,
    /// A step to scroll into view.
    pub sought: Option<usize>,
}

fn has(steps: &Steps, step: Option<usize>) -> bool {
    steps.as_ref().zip(step).is_some_and(|(steps, step)| steps.contains(&step))
}

impl Lights {
    pub fn is_at(&self, steps: &Steps) -> bool {
        has(steps, self.current)
    }

    pub fn is_sought(&self, steps: &Steps) -> bool {
        has(steps, self.sought)
    }

    /// From 0 to 1 by how often the steps have run, unless they never have.
    pub fn heat(&self, steps: &Steps) -> Option<f32> {
        let count = steps.clone()?.filter_map(|step| self.counts.get(step)).max().filter(|&&count| count > 0)?;
        Some((*count as f32).ln_1p() / (*self.counts.iter().max()? as f32).ln_1p())
    }
}

//! Cuts a cartridge's steps into pages, where the fewest jumps will cross, so that a busy loop stays on one page.
//!
//! ```text
//! set-up … | again: … F x<0 again … |        and not        set-up … again: … | … F x<0 again …
//! ```

use super::code::{self, Op, Step};
use crate::machine::Model;

/// Other things being equal, fewer pages are better.
const COST_OF_A_PAGE: f64 = 0.1;

/// The first step of each page. For each step in turn, this finds the cheapest way to end a page just before it.
pub fn cut(steps: &[Step]) -> Vec<usize> {
    // For each step, the jumps to it from earlier ones that could share its page.
    let mut sources = vec![Vec::new(); steps.len()];
    for (from, step) in steps.iter().enumerate() {
        if let Op::Jump { to, .. } = step.op
            && (from + 1..from + Model::Mk61.steps()).contains(&to)
        {
            sources[to].push(from);
        }
    }
    // The inner loop looks at each step a hundred times, so it is given all that it needs side by side.
    let outlines: Vec<Outline> = (0..steps.len()).map(|step| Outline::of(steps, step)).collect();
    let traffic = |from: usize, to: usize| steps[from].frequency.min(steps[to].frequency);

    // The least cost of the steps before each, and where their last page starts.
    let mut best = vec![(f64::INFINITY, 0); steps.len() + 1];
    best[0].0 = 0.0;
    for start in 0..steps.len() {
        // Each jump that leaves the page may need a `.goto` at its end, and so may the last step.
        let (mut size, mut leaving, mut cost) = (1, 0, best[start].0 + COST_OF_A_PAGE);
        for (last, outline) in (start..).zip(&outlines[start..]) {
            size += outline.cells;
            if size > Model::Mk61.steps() {
                break;
            }
            for &from in sources[last].iter().filter(|&&from| from >= start) {
                leaving -= 1;
                cost -= traffic(from, last);
            }
            if let Some(to) = outline.jump
                && !(start..=last).contains(&to)
            {
                leaving += 1;
                cost += traffic(last, to);
            }
            let total = cost + outline.cost_of_ending;
            if total < best[last + 1].0 && size + leaving <= Model::Mk61.steps() {
                best[last + 1] = (total, start);
            }
        }
    }
    let mut starts: Vec<usize> =
        std::iter::successors(Some(best[steps.len()].1), |&start| (start > 0).then(|| best[start].1)).collect();
    starts.reverse();
    starts
}

struct Outline {
    cells: usize,
    jump: Option<usize>,
    /// Of ending a page after it.
    cost_of_ending: f64,
}

impl Outline {
    fn of(steps: &[Step], index: usize) -> Self {
        let step = &steps[index];
        let cost_of_ending = match step.op {
            // An error must not be parted from its next step.
            Op::Guard(..) => f64::INFINITY,
            _ if falls_through(steps, index) => step.frequency.min(steps[index + 1].frequency),
            _ => 0.0,
        };
        let jump = if let Op::Jump { to, .. } = step.op { Some(to) } else { None };
        Self { cells: step.cells(), jump, cost_of_ending }
    }
}

pub fn falls_through(steps: &[Step], step: usize) -> bool {
    let leaves = matches!(steps[step].op, Op::FarReturn | Op::Jump { code: code::JUMP, .. } | Op::Code(code::NOTHING));
    !leaves && step + 1 < steps.len()
}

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
    let cells: Vec<usize> = steps.iter().map(Step::cells).collect();
    let mut sources = vec![Vec::new(); steps.len()];
    for (from, step) in steps.iter().enumerate() {
        if let Op::Jump { to, .. } = step.op {
            sources[to].push(from);
        }
    }
    let traffic = |from: usize, to: usize| steps[from].frequency.min(steps[to].frequency);

    // The least cost of the steps before each, and where their last page starts.
    let mut best = vec![(f64::INFINITY, 0); steps.len() + 1];
    best[0].0 = 0.0;
    for start in 0..steps.len() {
        // Each jump that leaves the page may need a `.goto` at its end, and so may the last step.
        let (mut size, mut leaving, mut cost) = (1, 0, best[start].0 + COST_OF_A_PAGE);
        for last in start..steps.len() {
            size += cells[last];
            if size > Model::Mk61.steps() {
                break;
            }
            let earlier = &sources[last][sources[last].partition_point(|&from| from < start)..];
            for &from in earlier.iter().take_while(|&&from| from < last) {
                leaving -= 1;
                cost -= traffic(from, last);
            }
            if let Op::Jump { to, .. } = steps[last].op
                && !(start..=last).contains(&to)
            {
                leaving += 1;
                cost += traffic(last, to);
            }
            let total = cost + if falls_through(steps, last) { traffic(last, last + 1) } else { 0.0 };
            let parts_an_error_from_its_next_step = matches!(steps[last].op, Op::Guard(..));
            if size + leaving <= Model::Mk61.steps() && total < best[last + 1].0 && !parts_an_error_from_its_next_step {
                best[last + 1] = (total, start);
            }
        }
    }
    let mut starts: Vec<usize> =
        std::iter::successors(Some(best[steps.len()].1), |&start| (start > 0).then(|| best[start].1)).collect();
    starts.reverse();
    starts
}

pub fn falls_through(steps: &[Step], step: usize) -> bool {
    let leaves = matches!(steps[step].op, Op::FarReturn | Op::Jump { code: code::JUMP, .. } | Op::Code(code::NOTHING));
    !leaves && step + 1 < steps.len()
}

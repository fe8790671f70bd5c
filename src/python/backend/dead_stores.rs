//! Removes the stores that nothing recalls, because their values have stayed in the stack.
//!
//! ```text
//! again: П→x 0  ×  x→П 4  F L0 again  С/П        again: П→x 0  ×  F L0 again  С/П
//! ```

use std::collections::BTreeSet;

use super::code::{Chunk, End, Registers, counter_of};

/// The `reserved` registers are always needed.
pub fn remove_dead_stores(chunks: &mut [Chunk], reserved: Registers) {
    let mut predecessors = vec![Vec::new(); chunks.len()];
    for (from, chunk) in chunks.iter().enumerate() {
        chunk.end.successors().into_iter().for_each(|to| predecessors[to].push(from));
    }
    let mut entries: Vec<Registers> = vec![0; chunks.len()];
    let mut waiting: BTreeSet<usize> = (0..chunks.len()).collect();
    while let Some(index) = waiting.pop_last() {
        let steps = chunks[index].steps.iter();
        let live = steps
            .rfold(needed_at(chunks[index].end, &entries), |live, step| live & !step.op.writes() | step.op.reads());
        if std::mem::replace(&mut entries[index], live) != live {
            waiting.extend(&predecessors[index]);
        }
    }

    for chunk in chunks {
        let mut live = needed_at(chunk.end, &entries);
        for step in std::mem::take(&mut chunk.steps).into_iter().rev() {
            let writes = step.op.writes();
            if writes == 0 || !step.checks.is_empty() || writes & (live | reserved) != 0 {
                live = live & !writes | step.op.reads();
                chunk.steps.push(step);
            } else if let Some(next) =
                chunk.steps.last_mut().filter(|next| next.origin == step.origin && next.locals.is_none())
            {
                next.locals = step.locals;
            }
        }
        chunk.steps.reverse();
    }
}

fn needed_at(end: End, entries: &[Registers]) -> Registers {
    let counter = if let End::Test { code, .. } = end { counter_of(code) } else { 0 };
    end.successors().into_iter().fold(counter, |live, next| live | entries[next])
}

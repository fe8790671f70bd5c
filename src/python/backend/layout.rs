//! Strings the chunks together, with a jump only where one does not fall into the next.
//!
//! ```text
//! 0: …, x=0 holds → 2, fails → 1        …  F x≠0 two
//! 1: 5, → 2                             5
//! 2: 7                             two: В↑  7
//! ```

use std::collections::BTreeSet;

use super::code::{self, Chunk, End, Op, Step};

pub fn lay_out(mut chunks: Vec<Chunk>) -> Vec<Step> {
    skip_empty(&mut chunks);
    let order = order(&chunks);
    let (mut steps, mut starts) = (Vec::new(), vec![0; chunks.len()]);
    for (position, &index) in order.iter().enumerate() {
        starts[index] = steps.len();
        let Chunk { steps: own, end, function, origin, locals, frequency, .. } = &mut chunks[index];
        steps.append(own);
        for (code, to) in jumps(*end, order.get(position + 1).copied()) {
            steps.push(Step {
                op: Op::Jump { code, to },
                function: *function,
                origin: *origin,
                locals: locals.take(),
                checks: Vec::new(),
                frequency: *frequency,
            });
        }
    }
    for step in &mut steps {
        if let Op::Jump { to, .. } | Op::FarCall { to, .. } = &mut step.op {
            *to = starts[*to];
        }
    }
    separate_numbers(&mut steps);
    steps
}

/// Removing stores leaves some chunks with nothing but a jump.
fn skip_empty(chunks: &mut [Chunk]) {
    let mut ends: Vec<usize> = (0..chunks.len()).collect();
    for (index, chunk) in chunks.iter().enumerate().rev() {
        if let (End::Jump(to), true) = (chunk.end, chunk.steps.is_empty()) {
            ends[index] = ends[to];
        }
    }
    for chunk in chunks {
        chunk.end = match chunk.end {
            End::Jump(to) => End::Jump(ends[to]),
            End::Test { code, holds, fails } => End::Test { code, holds: ends[holds], fails: ends[fails] },
            End::Gone => End::Gone,
        };
    }
}

/// The chunks that can be reached, in the source's order and the rare ones last, but one moves up to save a jump.
fn order(chunks: &[Chunk]) -> Vec<usize> {
    let (mut ways_in, mut waiting) = (vec![0; chunks.len()], vec![0]);
    while let Some(index) = waiting.pop() {
        ways_in[index] += 1;
        if ways_in[index] == 1 {
            waiting.extend(chunks[index].end.successors());
            waiting.extend(chunks[index].steps.iter().filter_map(|step| step.op.target()));
        }
    }
    let rank = |index: usize| (chunks[index].is_rare, chunks[index].follows.unwrap_or(index), index);
    let mut unplaced: BTreeSet<_> = (0..chunks.len()).filter(|&index| ways_in[index] > 0).map(rank).collect();
    let mut order: Vec<usize> = Vec::new();
    while let Some(&(is_rare, _, first)) = unplaced.first() {
        let successors = order.last().map(|&last| chunks[last].end.successors()).unwrap_or_default();
        let is_private = |&next: &usize| ways_in[next] == 1 && unplaced.contains(&rank(next));
        let private = successors.iter().copied().filter(is_private).filter(|&next| chunks[next].is_rare == is_rare);
        let next = private.min().filter(|_| !successors.contains(&first)).unwrap_or(first);
        unplaced.remove(&rank(next));
        order.push(next);
    }
    order
}

fn jumps(end: End, next: Option<usize>) -> Vec<(u8, usize)> {
    let unless_next = |to: usize| (Some(to) != next).then_some((code::JUMP, to));
    match end {
        End::Gone => Vec::new(),
        End::Jump(to) => unless_next(to).into_iter().collect(),
        End::Test { code: code::ZERO, holds, fails } if Some(fails) == next => vec![(code::NONZERO, holds)],
        End::Test { code: code::NEGATIVE, holds, fails } if Some(fails) == next => vec![(code::NOT_NEGATIVE, holds)],
        End::Test { code, holds, fails } => [(code, fails)].into_iter().chain(unless_next(holds)).collect(),
    }
}

/// Digits join a number that is being typed, by the program or by the user at a stop, and replace a copy made by `В↑`.
pub fn separate_numbers(steps: &mut [Step]) {
    let mut would_join = true;
    for step in steps {
        if let Op::Number { is_separated, .. } = &mut step.op {
            *is_separated = would_join;
        }
        if step.op != Op::Code(code::NEGATE) {
            would_join = matches!(step.op, Op::Number { .. } | Op::Stop(_) | Op::Code(code::ENTER));
        }
    }
}

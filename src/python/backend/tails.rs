//! Lets two ways that end alike share their ending, and turns a call that is a function's last act into a jump.
//!
//! ```text
//!        1  x→П 4  БП on              1  БП tail
//!        2  x→П 4                     2
//! on:                          tail:  x→П 4
//! ```

use super::code::{self, Chunk, End, Op, Step};
use crate::calculator::watch::Check;
use crate::python::ir::{Program, Target};

pub fn share_tails(chunks: &mut Vec<Chunk>, program: &Program, target: Target) {
    for chunk in chunks.iter_mut() {
        jump_for_last_call(chunk, program);
    }
    // On the object tier a jump may now enter another function, and room matters less than time.
    if program.objects.is_some() {
        return;
    }
    // The ways that jump to each chunk, past the one that falls into it.
    let mut jumpers = vec![Vec::new(); chunks.len()];
    for (from, chunk) in chunks.iter().enumerate() {
        if let End::Jump(to) = chunk.end
            && to > from + 1
        {
            jumpers[to].push(from);
        }
    }
    for (to, jumpers) in jumpers.into_iter().enumerate().skip(1) {
        if chunks[to - 1].end != End::Jump(to) {
            continue;
        }
        let common = |&from: &usize| {
            let pairs = chunks[from].steps.iter().rev().zip(chunks[to - 1].steps.iter().rev());
            pairs
                .take_while(|(a, b)| {
                    a.op == b.op && a.checks == b.checks && is_anonymous(a, target) && is_anonymous(b, target)
                })
                .count()
        };
        let Some(length) = jumpers.iter().map(common).filter(|&length| length > 0).min() else { continue };
        let sharers: Vec<usize> = jumpers.into_iter().filter(|from| common(from) > 0).collect();
        for from in sharers {
            let kept = chunks[from].steps.len() - length;
            chunks[from].steps.truncate(kept);
            chunks[from].end = End::Jump(chunks.len());
        }
        let kept = chunks[to - 1].steps.len() - length;
        let tail = Chunk { steps: chunks[to - 1].steps.split_off(kept), ..chunks[to - 1].clone() };
        chunks[to - 1].end = End::Jump(chunks.len());
        chunks.push(Chunk { follows: Some(to - 1), ..tail });
    }
}

/// Whether nobody could tell which line it came from: it starts no statement, and can neither fail nor stop. A
/// plain listing is too short of steps to tell two lines' overflows apart.
fn is_anonymous(step: &Step, target: Target) -> bool {
    let is_safe = |code: u8| {
        matches!(code & 0xF0, code::STORE | code::RECALL)
            || matches!(code, code::ADD | code::SUBTRACT | code::MULTIPLY | code::SWAP)
    };
    step.locals.is_none()
        && step.checks.iter().all(|&check| check == Check::Exact && target == Target::Plain)
        && (matches!(step.op, Op::Number { .. }) || matches!(step.op, Op::Code(code) if is_safe(code)))
}

fn jump_for_last_call(chunk: &mut Chunk, program: &Program) {
    let [.., call, last] = &chunk.steps[..] else { return };
    let to = match (&call.op, &last.op) {
        (Op::Jump { code: code::CALL, to }, Op::Code(code::RETURN)) => *to,
        // A cartridge's calls in progress are what names a failure's line, but the library's have none.
        (Op::FarCall { to, keeping }, Op::FarReturn)
            if keeping.is_empty() && program.objects.is_some() && program.origins[call.origin].line == 0 =>
        {
            *to
        }
        _ => return,
    };
    (chunk.end, chunk.origin, chunk.locals) = (End::Jump(to), call.origin, call.locals.clone());
    chunk.steps.truncate(chunk.steps.len() - 2);
}

//! Makes the assignments of one statement into one run of terms, so that each number is stored as it passes through X.
//!
//! ```text
//! a, b = b, a − q·b        a  q  b  ×  −  →t   b  →a   t  →b        a  q  b  →a  ×  −  →t  →b
//! ```

use super::code::{self, Op};
use super::terms::Term;
use crate::python::debug::Location;
use crate::python::ir::STACK_LEVELS;

/// Each run starts with nothing of its own in the stack, and ends with a [`Term::Store`].
pub fn weave(mut runs: Vec<Vec<Term>>) -> Vec<Vec<Term>> {
    for join in [with_copy, with_reader] {
        let mut joined: Vec<Vec<Term>> = Vec::new();
        for run in runs {
            match joined.last_mut().and_then(|last| Some((join(last, &run)?, last))) {
                Some((both, last)) => *last = both,
                None => joined.push(run),
            }
        }
        runs = joined;
    }
    runs
}

/// Whether all that it reads and writes is in the terms that say so.
pub fn is_plain(term: &Term) -> bool {
    match term {
        Term::Apply(Op::Code(code), _) => code & 0xF0 != code::RECALL,
        Term::Push(_) | Term::Store(_) | Term::Swap | Term::Watch(_) => true,
        Term::Apply(..) | Term::Show | Term::Indirect => false,
    }
}

fn touches(terms: &[Term], location: Location) -> bool {
    terms.contains(&Term::Push(location)) || terms.contains(&Term::Store(location))
}

/// A copy is made when its number was last in X.
fn with_copy(first: &[Term], second: &[Term]) -> Option<Vec<Term>> {
    let &[Term::Push(from), Term::Store(to)] = second else { return None };
    let last = first.iter().rposition(|term| touches(std::slice::from_ref(term), from))?;
    let (before, after) = first.split_at(last + 1);
    (!touches(after, to)).then(|| [before, &second[1..], after].concat())
}

/// A number is worked out where the next run first needs it, on top of what that has recalled by then.
fn with_reader(first: &[Term], second: &[Term]) -> Option<Vec<Term>> {
    let &Term::Store(home) = first.last()? else { return None };
    let under = second.iter().position(|term| *term == Term::Push(home))?;
    let can_go_first = |term: &Term| matches!(*term, Term::Push(location) if !first.contains(&Term::Store(location)));
    (second[..under].iter().all(can_go_first) && under + depth(first) <= STACK_LEVELS)
        .then(|| [&second[..under], first, &second[under + 1..]].concat())
}

/// How many levels of the stack it needs.
fn depth(terms: &[Term]) -> usize {
    let held = terms.iter().scan(0, |held, term| {
        match term {
            Term::Push(_) => *held += 1,
            Term::Apply(_, taken) => *held = *held + 1 - taken,
            _ => {}
        }
        Some(*held)
    });
    held.max().unwrap_or(0)
}

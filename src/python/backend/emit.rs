//! Turns terms into steps, keeping track of the stack, and skips the recalls that it makes needless.
//!
//! ```text
//! b  a  −,  with a in X and b in Y        −
//! a  b  −,  with a in X and b in Y        ↔  −
//! ```

use super::code::{self, Locals, Op, POINTER, Step};
use super::context::Context;
use super::stack::{Stack, X, X1, Y};
use super::terms::Term;
use crate::calculator::watch::Check;
use crate::python::debug::Location;
use crate::python::ir::Var;
use crate::python::options::Optimisation;

pub struct Emitter<'a> {
    pub context: &'a Context<'a>,
    pub stack: Stack,
    pub steps: Vec<Step>,
    pub function: usize,
    pub origin: usize,
    /// For the next step, if it starts a statement.
    pub locals: Option<Locals>,
    /// For the next step.
    pub checks: Vec<Check>,
    pub frequency: f64,
}

impl Emitter<'_> {
    /// Leaves the stack's bookkeeping to the caller.
    pub fn op(&mut self, op: Op) {
        self.stack.is_entry_closed = match op {
            Op::Number { .. } => !op.digits().contains(&code::EXPONENT),
            Op::Code(code::ENTER | code::LAST_X) | Op::Request { .. } | Op::FarReturn => true,
            Op::Code(code) if matches!(code & 0xF0, code::RECALL | code::RECALL_THROUGH) => true,
            _ => self.stack.is_entry_closed,
        };
        let Self { function, origin, frequency, .. } = *self;
        let (locals, checks) = (self.locals.take(), std::mem::take(&mut self.checks));
        self.steps.push(Step { op, function, origin, locals, checks, frequency });
    }

    /// `↔` or `F ↻`.
    pub fn shuffle(&mut self, code: u8) {
        self.op(Op::Code(code));
        self.stack.save_x();
        if code == code::SWAP { self.stack.swap() } else { self.stack.rotate() }
    }

    pub fn terms(&mut self, terms: &[Term]) {
        let skipped = self.take_from_the_stack(terms);
        // How many of the stack's numbers are this statement's own.
        let mut held = skipped;
        for (position, term) in terms.iter().enumerate().skip(skipped) {
            match term {
                Term::Push(location) => {
                    self.push(*location, terms.get(position + 1));
                    held += 1;
                }
                Term::Apply(op, taken) => {
                    if *op == Op::Code(code::NEGATE) && !self.stack.is_entry_closed {
                        self.show(held);
                    }
                    self.apply(op.clone(), *taken);
                    held = held + 1 - taken;
                }
                Term::Swap => self.shuffle(code::SWAP),
                Term::Store(home) => self.store(*home),
                Term::Watch(check) if check.is_before() => self.checks.push(*check),
                Term::Watch(check) => self.steps.last_mut().into_iter().for_each(|step| step.checks.push(*check)),
                Term::Show => self.show(held),
                Term::Indirect => {
                    self.op(Op::Code(code::STORE + POINTER as u8));
                    if held > 1 {
                        self.shuffle(code::ROTATE);
                    }
                    self.apply(Op::Code(code::RECALL_THROUGH + POINTER as u8), 0);
                }
            }
        }
    }

    /// Gives how many of the first terms need no recall.
    fn take_from_the_stack(&mut self, terms: &[Term]) -> usize {
        if !self.context.options.allows(Optimisation::StackReuse) {
            self.stack = Stack::default();
        }
        let is_at = |term: usize, level| matches!(terms.get(term), Some(&Term::Push(location)) if self.stack.holds(level, location));
        let commutes = matches!(terms.get(2), Some(Term::Apply(Op::Code(code::ADD | code::MULTIPLY), _)));
        let (skipped, needs_swap) = match [is_at(0, X), is_at(0, Y), is_at(1, X), is_at(1, Y)] {
            [_, true, true, _] => (2, false),
            [true, _, _, true] => (2, !commutes),
            [true, ..] => (1, false),
            [_, true, ..] => (1, true),
            _ => (0, false),
        };
        if needs_swap {
            self.shuffle(code::SWAP);
        }
        skipped
    }

    fn push(&mut self, location: Location, next: Option<&Term>) {
        let may_reuse = self.context.options.allows(Optimisation::StackReuse);
        // A digit after `В↑` would replace the copy.
        let can_copy = self.stack.holds(X, location) && !matches!(next, Some(Term::Push(Location::Constant(_))));
        self.op(match location {
            Location::Constant(value) if (0.0..10.0).contains(&value) && value.fract() == 0.0 => Op::number(value),
            _ if may_reuse && self.stack.holds(X1, location) => Op::Code(code::LAST_X),
            _ if may_reuse && can_copy => Op::Code(code::ENTER),
            Location::Constant(value) => Op::number(value),
            Location::Register(register) => Op::Code(code::RECALL + register as u8),
            Location::Word(block) => self.word_request("fetch", block),
            Location::Stack(_) => unreachable!("that is no home"),
        });
        self.stack.push(Some(location));
    }

    pub fn apply(&mut self, op: Op, taken: usize) {
        if taken > 0 && !matches!(op, Op::Code(code::NEGATE) | Op::Request { .. }) {
            self.stack.save_x();
        }
        self.op(op);
        if taken == 0 { self.stack.push(None) } else { self.stack.replace(taken) }
    }

    fn show(&mut self, held: usize) {
        self.op(Op::Code(code::ENTER));
        self.stack.push_level(X);
        if held > 1 {
            self.shuffle(code::ROTATE);
        }
    }

    /// Copies X.
    pub fn store(&mut self, home: Location) {
        self.op(match home {
            Location::Register(register) => Op::Code(code::STORE + register as u8),
            Location::Word(block) => self.word_request("store", block),
            Location::Constant(_) | Location::Stack(_) => unreachable!("that is no home"),
        });
        self.stack.name(X, home);
    }

    /// Stores what a call, a caller or the user has left in the stack. The last is in X.
    pub fn receive(&mut self, vars: &[Var]) {
        self.stack = Stack::default();
        for (position, &var) in vars.iter().rev().enumerate() {
            if position > 0 {
                self.shuffle(if vars.len() == 2 { code::SWAP } else { code::ROTATE });
            }
            self.store(self.context.homes.of(var));
        }
    }

    fn word_request(&self, verb: &str, block: usize) -> Op {
        Op::Request { text: format!(".{verb} {}", self.context.names.block(block)), reads: 0 }
    }
}

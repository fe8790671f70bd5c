//! Puts an expression into reverse Polish order, starting with what the stack holds if it can.
//!
//! ```text
//! a + b * c, with c in X        c  b  ×  a  +
//! ```

use super::code::{self, Op, Registers};
use super::context::Context;
use super::stack::{Stack, X, Y};
use crate::calculator::watch::Check;
use crate::python::debug::Location;
use crate::python::ir::{Binary, Expr, STACK_LEVELS, Target, Unary};
use crate::python::passes::levels;

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Push(Location),
    /// An instruction that replaces this many numbers by its result.
    Apply(Op, usize),
    Swap,
    /// Brings X to the tube, where an overflow is noticed.
    Show,
    /// Has the emulator look at X.
    Watch(Check),
    /// Replaces X by the register that it names.
    Indirect,
    /// Copies X to a home.
    Store(Location),
}

/// A word as a request spells it.
pub struct Address {
    pub text: String,
    pub reads: Registers,
    /// How many numbers of it are in the stack.
    pub pushed: usize,
}

pub struct Terms<'a> {
    context: &'a Context<'a>,
    stack: &'a Stack,
    pub list: Vec<Term>,
}

impl<'a> Terms<'a> {
    pub const fn new(context: &'a Context<'a>, stack: &'a Stack) -> Self {
        Self { context, stack, list: Vec::new() }
    }

    /// Leaves them in the stack, with the last in X.
    pub fn operands(&mut self, operands: &[Expr]) {
        match operands {
            [a, b] => self.pair(a, b, STACK_LEVELS, false),
            _ => operands.iter().enumerate().for_each(|(taken, operand)| self.expr(operand, STACK_LEVELS - taken)),
        }
    }

    /// `room` is how many levels it may use.
    pub fn expr(&mut self, expr: &Expr, room: usize) {
        match expr {
            Expr::Constant(_) | Expr::Var(_) => self.list.extend(self.location(expr).map(Term::Push)),
            Expr::Unary(Unary::Length, list) => {
                let Address { text, reads, pushed } = self.address(list, None, room);
                self.list.push(Term::Apply(Op::Request { text: format!(".length {text}"), reads }, pushed));
            }
            Expr::Unary(Unary::Watched(check), operand) => {
                self.expr(operand, room);
                self.list.push(Term::Watch(*check));
            }
            Expr::Unary(operation @ (Unary::Following | Unary::Preceding), operand) => {
                self.expr(operand, room);
                let code = if *operation == Unary::Following { code::ADD } else { code::SUBTRACT };
                self.list.extend([Term::Push(Location::Constant(1.0)), Term::Apply(Op::Code(code), 2)]);
            }
            Expr::Unary(operation, operand) => {
                self.expr(operand, room);
                self.list.push(function(*operation).map_or(Term::Show, |code| Term::Apply(Op::Code(code), 1)));
            }
            Expr::Binary(operation, a, b) => {
                let (code, commutes) = match operation {
                    Binary::Add => (code::ADD, true),
                    Binary::Multiply => (code::MULTIPLY, true),
                    Binary::Subtract => (code::SUBTRACT, false),
                    Binary::Divide => (code::DIVIDE, false),
                    Binary::FloorDivide | Binary::Modulo => unreachable!("`simplify` has spelled these out"),
                };
                self.pair(a, b, room, commutes);
                self.list.push(Term::Apply(Op::Code(code), 2));
            }
            Expr::Item(_, address) if self.context.target == Target::Plain => match address.constant() {
                Some(register) => self.list.push(Term::Apply(Op::Code(code::RECALL + register as u8), 0)),
                None => {
                    self.expr(address, room);
                    self.list.push(Term::Indirect);
                }
            },
            Expr::Item(list, index) => {
                let Address { text, reads, pushed } = self.address(list, Some(index), room);
                self.list.push(Term::Apply(Op::Request { text: format!(".fetch {text}"), reads }, pushed));
            }
        }
    }

    pub fn pair(&mut self, a: &Expr, b: &Expr, room: usize, commutes: bool) {
        let fits = |first: &Expr, second: &Expr| levels(first) <= room && levels(second) < room;
        // Where the order matters, turning it round costs the step that it saves, but may leave a store unread.
        let is_better_turned = self.list.is_empty() && self.nearness(b) > self.nearness(a) + u8::from(!commutes);
        if !fits(a, b) || (is_better_turned && fits(b, a)) {
            self.expr(b, room);
            self.expr(a, room - 1);
            if !commutes {
                self.list.push(Term::Swap);
            }
        } else {
            self.expr(a, room);
            self.expr(b, room - 1);
        }
    }

    /// 2 if it can start with X, and 1 if with Y.
    fn nearness(&self, expr: &Expr) -> u8 {
        match expr {
            Expr::Unary(_, operand) => self.nearness(operand),
            Expr::Binary(Binary::Add | Binary::Multiply, a, b) => self.nearness(a).max(self.nearness(b)),
            Expr::Binary(_, first, _) => self.nearness(first),
            Expr::Item(_, index) if self.context.target == Target::Plain && index.constant().is_none() => {
                self.nearness(index)
            }
            _ => match self.location(expr).and_then(|location| self.stack.find(location)) {
                Some(X) => 2,
                Some(Y) => 1,
                _ => 0,
            },
        }
    }

    fn location(&self, expr: &Expr) -> Option<Location> {
        match expr {
            Expr::Var(var) => Some(self.context.homes.of(*var)),
            _ => expr.constant().map(Location::Constant),
        }
    }

    /// Pushes the parts that a request cannot name by itself.
    pub fn address(&mut self, list: &Expr, index: Option<&Expr>, room: usize) -> Address {
        let mut reads = 0;
        let mut in_register = |register: usize| {
            reads |= 1 << register;
            Some(format!("r{register:x}"))
        };
        let block = match self.location(list) {
            Some(Location::Constant(number)) => Some(self.context.names.block(number as usize).to_owned()),
            Some(Location::Register(register)) => in_register(register).map(|name| format!("({name})")),
            _ => None,
        };
        let position = index.and_then(|index| match self.location(index) {
            Some(Location::Constant(number)) if number.fract() == 0.0 && number.abs() < 1e7 => Some(number.to_string()),
            Some(Location::Register(register)) => in_register(register),
            _ => None,
        });
        let (text, pushed) = match (block, position, index) {
            (Some(block), _, None) => (block, vec![]),
            (None, _, None) => ("(x)".to_owned(), vec![list]),
            (Some(block), Some(position), _) => (format!("{block}[{position}]"), vec![]),
            (None, Some(position), _) => (format!("(x)[{position}]"), vec![list]),
            (Some(block), None, Some(index)) => (format!("{block}[x]"), vec![index]),
            (None, None, Some(index)) => ("(y)[x]".to_owned(), vec![list, index]),
        };
        match pushed[..] {
            [list, index] => self.pair(list, index, room, false),
            [part] => self.expr(part, room),
            _ => {}
        }
        Address { text, reads, pushed: pushed.len() }
    }
}

/// `None` for [`Unary::Checked`].
fn function(operation: Unary) -> Option<u8> {
    Some(match operation {
        Unary::Negate => code::NEGATE,
        Unary::Abs => code::ABS,
        Unary::Sign => code::SIGN,
        Unary::Truncate => code::TRUNCATE,
        Unary::FractionalPart => code::FRACTION,
        Unary::Square => code::SQUARE,
        Unary::Root => code::ROOT,
        Unary::Reciprocal => code::RECIPROCAL,
        Unary::Exp => code::EXP,
        Unary::Ln => code::LN,
        Unary::Lg => code::LG,
        Unary::Sin => code::SIN,
        Unary::Cos => code::COS,
        Unary::Tan => code::TAN,
        Unary::Asin => code::ASIN,
        Unary::Acos => code::ACOS,
        Unary::Atan => code::ATAN,
        Unary::Checked => return None,
        _ => unreachable!("the others have been dealt with"),
    })
}

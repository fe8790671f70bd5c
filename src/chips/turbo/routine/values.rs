//! Turns a graph's values into statements. Every access that compiled code makes to a cell or a table is made here.
//!
//! Each local carries the largest number that it can hold whatever bytes the cells contain. Indices and flags
//! are masked by that bound alone, so memory safety does not rest on the graph's reasoning.

use std::collections::HashMap;
use std::mem::offset_of;

use super::abi::{Call, MAX_TABLE_INDEX, Tables};
use super::statement::{Base, Condition, Expression, Local, Operand, Place, Statement};
use crate::chips::TICKS;
use crate::chips::ik13::{DIGITS, Ik13};
use crate::chips::turbo::effect::Effect;
use crate::chips::turbo::graph::{Cell, Graph, Node, Root, Value, members};
use crate::chips::turbo::traffic::Traffic;

const BYTE: u32 = 0xFF;

/// A routine so far.
#[derive(Default)]
pub struct Body {
    pub statements: Vec<Statement>,
    pub locals: u32,
}

#[derive(Clone, Copy)]
struct Bounded {
    operand: Operand,
    max: u32,
}

/// What has been worked out on the way to the current statement.
#[derive(Clone)]
struct Known {
    roots: Vec<Option<Bounded>>,
    values: HashMap<Value, Bounded>,
}

/// Writes the statements for one effect.
pub struct Emitter<'a> {
    body: &'a mut Body,
    known: Known,
    graph: &'a Graph,
    /// How many words the effect works on.
    words: usize,
    tables: &'a mut Tables,
}

/// The largest byte that is valid in a cell: flags are `bool`s.
const fn capacity(cell: Cell) -> u32 {
    if matches!(cell, Cell::L | Cell::T | Cell::Point(_)) { 1 } else { BYTE }
}

impl<'a> Emitter<'a> {
    pub fn new(body: &'a mut Body, effect: &'a Effect, tables: &'a mut Tables) -> Self {
        let known = Known { roots: vec![None; effect.graph.len()], values: HashMap::new() };
        Self { body, known, graph: &effect.graph, words: effect.cycles, tables }
    }

    pub fn push(&mut self, statement: Statement) {
        self.body.statements.push(statement);
    }

    pub fn block(&mut self, inside: impl FnOnce(&mut Self)) {
        self.nest(Statement::Block, inside);
    }

    pub fn repeat(&mut self, inside: impl FnOnce(&mut Self)) {
        self.nest(Statement::Loop, inside);
    }

    /// For statements that may be skipped, or after which their values are out of date.
    pub fn then_forget(&mut self, inside: impl FnOnce(&mut Self)) {
        let before = self.known.clone();
        inside(self);
        self.known = before;
    }

    /// Loads a cell that the effect reads into a local, which stands for it from now on.
    ///
    /// The local may be set again, but only to what [`Self::copy_for`] gives.
    pub fn hold(&mut self, cell: Cell) -> Local {
        let local = self.local(Expression::Load(self.place(cell)));
        let root = self.graph.root_of(cell).expect("a carried cell is read");
        self.known.roots[root.0] = Some(Bounded { operand: Operand::Local(local), max: capacity(cell) });
        local
    }

    /// A value that is fit for a cell, in a local of its own.
    pub fn copy_for(&mut self, cell: Cell, value: Value) -> Operand {
        let number = self.fit_for(cell, value);
        Operand::Local(self.local(Expression::Copy(number)))
    }

    /// Changes a cell. `still_read` is the root of its old value, if that will be asked for.
    pub fn store(&mut self, cell: Cell, value: Value, still_read: Option<Root>) {
        assert!(cell != Cell::Key, "the key lines are inputs");
        let number = self.fit_for(cell, value);
        if let Some(root) = still_read {
            self.root(root);
        }
        self.push(Statement::Store(self.place(cell), number));
    }

    /// Adds to the call's traffic.
    pub fn note(&mut self, traffic: Traffic) {
        if traffic != Traffic::NONE {
            let place = Place { base: Base::Call, offset: offset_of!(Call, traffic) };
            let so_far = Operand::Local(self.local(Expression::Load(place)));
            let sum = self.local(Expression::Or(so_far, Operand::Constant(traffic.0)));
            self.push(Statement::Store(place, Operand::Local(sum)));
        }
    }

    /// The sum of some values, as a byte.
    pub fn byte(&mut self, terms: &[Value]) -> Operand {
        let mut sum = self.value(terms[0]);
        for &term in &terms[1..] {
            let term = self.value(term);
            sum = self.add(sum, term);
        }
        self.masked(sum, BYTE).operand
    }

    /// Whether the sum of some values is other than `n`.
    pub fn differs(&mut self, terms: &[Value], n: u8) -> Condition {
        if let &[value @ Value { root: Some(root), table }] = terms {
            let (hits, misses): (Vec<u8>, Vec<u8>) =
                members(self.graph.domain(value)).partition(|&input| table[usize::from(input)] == n);
            // Most often a single input decides, and no table is needed.
            match (&hits[..], &misses[..]) {
                (&[input], _) => return Condition::Unequal(self.root(root).operand, input),
                (_, &[input]) => return Condition::Equal(self.root(root).operand, input),
                _ => {}
            }
        }
        Condition::Unequal(self.byte(terms), n)
    }

    fn nest(&mut self, wrap: fn(Vec<Statement>) -> Statement, inside: impl FnOnce(&mut Self)) {
        let start = self.body.statements.len();
        self.then_forget(inside);
        let inner = self.body.statements.split_off(start);
        self.push(wrap(inner));
    }

    fn local(&mut self, expression: Expression) -> Local {
        let local = Local(self.body.locals);
        self.body.locals += 1;
        self.push(Statement::Set(local, expression));
        local
    }

    fn bounded(&mut self, expression: Expression, max: u32) -> Bounded {
        Bounded { operand: Operand::Local(self.local(expression)), max }
    }

    fn fit_for(&mut self, cell: Cell, value: Value) -> Operand {
        let number = self.value(value);
        let number = self.masked(number, capacity(cell));
        if value.root.is_some() {
            self.known.values.insert(value, number);
        }
        number.operand
    }

    fn value(&mut self, value: Value) -> Bounded {
        let Some(root) = value.root else {
            return Bounded { operand: Operand::Constant(value.table[0]), max: value.table[0].into() };
        };
        if let Some(&number) = self.known.values.get(&value) {
            return number;
        }
        let input = self.root(root);
        let number = self.apply(value, input);
        self.known.values.insert(value, number);
        number
    }

    /// One instruction where the table is a simple function, or else a look-up.
    fn apply(&mut self, value: Value, input: Bounded) -> Bounded {
        let entries = members(self.graph.domain(value)).map(|n| (n, value.table[usize::from(n)]));
        let is = |f: &dyn Fn(u8) -> u8| entries.clone().all(|(n, entry)| entry == f(n));
        let (first, first_entry) = entries.clone().next().unwrap_or_default();
        let (step, flip) = (first_entry.saturating_sub(first), first_entry ^ first);
        let Bounded { operand: x, max } = input;
        if is(&|n| n) {
            input
        } else if is(&|n| n & 0xF) {
            self.bounded(Expression::And(x, 0xF), 0xF)
        } else if is(&|n| n >> 4) {
            self.bounded(Expression::ShiftRight(x, 4), max >> 4)
        } else if is(&|n| n.wrapping_add(step)) {
            self.bounded(Expression::Add(x, Operand::Constant(step)), max + u32::from(step))
        } else if is(&|n| n ^ flip) {
            self.bounded(Expression::Xor(x, Operand::Constant(flip)), max + u32::from(flip))
        } else {
            let index = self.masked(input, MAX_TABLE_INDEX).operand;
            let table = self.tables.offset(value.table);
            self.bounded(Expression::Lookup(table, index), BYTE)
        }
    }

    fn root(&mut self, root: Root) -> Bounded {
        if let Some(number) = self.known.roots[root.0] {
            return number;
        }
        let number = match self.graph.node(root) {
            Node::Cell(cell) => self.bounded(Expression::Load(self.place(cell)), capacity(cell)),
            Node::Add(a, b) => {
                let [a, b] = [a, b].map(|value| self.value(value));
                self.add(a, b)
            }
            Node::Or(a, b) => {
                let [a, b] = [a, b].map(|value| self.value(value));
                self.bounded(Expression::Or(a.operand, b.operand), (a.max.max(b.max) + 1).next_power_of_two() - 1)
            }
            Node::Select(condition, yes, no) => {
                let [condition, yes, no] = [condition, yes, no].map(|value| self.value(value));
                self.bounded(Expression::Select(condition.operand, yes.operand, no.operand), yes.max.max(no.max))
            }
        };
        // This also keeps the bounds of long chains from overflowing.
        let number = self.masked(number, MAX_TABLE_INDEX);
        self.known.roots[root.0] = Some(number);
        number
    }

    fn add(&mut self, a: Bounded, b: Bounded) -> Bounded {
        self.bounded(Expression::Add(a.operand, b.operand), a.max + b.max)
    }

    fn masked(&mut self, number: Bounded, mask: u32) -> Bounded {
        if number.max <= mask { number } else { self.bounded(Expression::And(number.operand, mask), mask) }
    }

    fn place(&self, cell: Cell) -> Place {
        let (base, start, index, length) = match cell {
            Cell::R(i) => (Base::Chip, offset_of!(Ik13, r), i, TICKS),
            Cell::St(i) => (Base::Chip, offset_of!(Ik13, st), i, TICKS),
            Cell::M(i) => (Base::Word, 0, i, TICKS * self.words),
            Cell::Point(digit) => (Base::Chip, offset_of!(Ik13, points), digit, DIGITS),
            Cell::S => (Base::Chip, offset_of!(Ik13, s), 0, 1),
            Cell::S1 => (Base::Chip, offset_of!(Ik13, s1), 0, 1),
            Cell::L => (Base::Chip, offset_of!(Ik13, l), 0, 1),
            Cell::T => (Base::Chip, offset_of!(Ik13, t), 0, 1),
            Cell::Key => (Base::Call, offset_of!(Call, key), 0, 1),
        };
        assert!(index < length, "{cell:?} is out of range");
        Place { base, offset: start + index }
    }
}

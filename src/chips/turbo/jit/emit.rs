//! Turns a graph's values into Cranelift instructions. Every access that compiled code makes to a cell or a table
//! is made here.
//!
//! Each register carries the largest number that it can hold whatever bytes the cells contain. Indices and flags
//! are masked by that bound alone, so memory safety does not rest on the graph's reasoning.

use std::collections::HashMap;
use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{self, InstBuilder, MemFlagsData};
use cranelift_frontend::FunctionBuilder;

use super::abi::{Call, MAX_TABLE_INDEX, Shared, Tables};
use crate::chips::TICKS;
use crate::chips::ik13::{DIGITS, Ik13};
use crate::chips::turbo::graph::{Cell, Graph, Node, Root, Value, members};

pub const ACCESS: MemFlagsData = MemFlagsData::new().with_notrap();
const BYTE: u64 = 0xFF;

/// The pointers that every routine is given.
#[derive(Clone, Copy)]
pub struct Pointers {
    pub chip: ir::Value,
    pub word: ir::Value,
    pub call: ir::Value,
    pub shared: ir::Value,
}

impl Pointers {
    pub const fn arguments(self) -> [ir::Value; 4] {
        [self.chip, self.word, self.shared, self.call]
    }
}

/// A number in a register.
#[derive(Clone, Copy)]
struct Bounded {
    register: ir::Value,
    max: u64,
}

/// What has been worked out on the way to the current block.
#[derive(Clone)]
pub struct Known {
    roots: Vec<Option<Bounded>>,
    values: HashMap<Value, Bounded>,
}

/// Writes one routine's instructions.
pub struct Emitter<'a, 'f> {
    pub builder: FunctionBuilder<'f>,
    pub pointers: Pointers,
    pub known: Known,
    graph: &'a Graph,
    tables: &'a mut Tables,
}

/// The largest byte that is valid in a cell: flags are `bool`s.
const fn capacity(cell: Cell) -> u64 {
    if matches!(cell, Cell::L | Cell::T | Cell::Point(_)) { 1 } else { BYTE }
}

impl<'a, 'f> Emitter<'a, 'f> {
    pub fn new(builder: FunctionBuilder<'f>, pointers: Pointers, graph: &'a Graph, tables: &'a mut Tables) -> Self {
        let known = Known { roots: vec![None; graph.len()], values: HashMap::new() };
        Self { builder, pointers, known, graph, tables }
    }

    /// What a cell held when the cycle started. Ask before writing it.
    pub fn old(&mut self, cell: Cell) -> ir::Value {
        self.root(self.graph.root_of(cell)).register
    }

    /// Takes a cell's old value from a register, which must have been filled by [`Self::old`] or [`Self::new_for`].
    pub fn assume(&mut self, cell: Cell, register: ir::Value) {
        self.known.roots[self.graph.root_of(cell).0] = Some(Bounded { register, max: capacity(cell) });
    }

    /// A value, made fit for a cell.
    pub fn new_for(&mut self, cell: Cell, value: Value) -> ir::Value {
        let number = self.value(value);
        let number = self.masked(number, capacity(cell));
        if value.root.is_some() {
            self.known.values.insert(value, number);
        }
        number.register
    }

    /// Changes a cell. `keep_old` says that its old value will still be asked for.
    pub fn store(&mut self, cell: Cell, value: Value, keep_old: bool) {
        assert!(!matches!(cell, Cell::KeyX | Cell::KeyY), "the key lines are inputs");
        let byte = match value.as_constant() {
            // A narrow constant goes into the store instruction itself.
            Some(n) => self.builder.ins().iconst(I8, (u64::from(n) & capacity(cell)) as i64),
            None => {
                let register = self.new_for(cell, value);
                self.builder.ins().ireduce(I8, register)
            }
        };
        if keep_old {
            self.old(cell);
        }
        let (base, offset) = self.place(cell);
        self.builder.ins().store(ACCESS, byte, base, offset);
    }

    /// The sum of some values, as a byte.
    pub fn byte(&mut self, terms: &[Value]) -> ir::Value {
        let mut sum = self.value(terms[0]);
        for &term in &terms[1..] {
            let term = self.value(term);
            sum = self.add(sum, term);
        }
        self.masked(sum, BYTE).register
    }

    /// Whether the sum of some values is other than `n`.
    pub fn differs(&mut self, terms: &[Value], n: u8) -> ir::Value {
        if let &[value @ Value { root: Some(root), table }] = terms {
            let (hits, misses): (Vec<u8>, Vec<u8>) =
                members(self.graph.domain(value)).partition(|&input| table[usize::from(input)] == n);
            // Most often a single input decides, and no table is needed.
            for (inputs, condition) in [(hits, IntCC::NotEqual), (misses, IntCC::Equal)] {
                if let [input] = inputs[..] {
                    let root = self.root(root).register;
                    return self.builder.ins().icmp_imm_u(condition, root, i64::from(input));
                }
            }
        }
        let sum = self.byte(terms);
        self.builder.ins().icmp_imm_u(IntCC::NotEqual, sum, i64::from(n))
    }

    fn value(&mut self, value: Value) -> Bounded {
        let Some(root) = value.root else {
            let n = value.table[0];
            return Bounded { register: self.builder.ins().iconst(I64, i64::from(n)), max: n.into() };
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
        let Bounded { register: x, max } = input;
        let (register, max) = if is(&|n| n) {
            (x, max)
        } else if is(&|n| n & 0xF) {
            (self.builder.ins().band_imm_u(x, 0xF), 0xF)
        } else if is(&|n| n >> 4) {
            (self.builder.ins().ushr_imm_u(x, 4), max >> 4)
        } else if is(&|n| n.wrapping_add(step)) {
            (self.builder.ins().iadd_imm_u(x, i64::from(step)), max + u64::from(step))
        } else if is(&|n| n ^ flip) {
            (self.builder.ins().bxor_imm_u(x, i64::from(flip)), max + u64::from(flip))
        } else {
            let index = self.masked(input, MAX_TABLE_INDEX).register;
            let entry = self.builder.ins().iadd(self.pointers.shared, index);
            let offset = offset_of!(Shared, tables) + self.tables.offset(value.table);
            (self.builder.ins().uload8(I64, ACCESS, entry, offset as i32), BYTE)
        };
        Bounded { register, max }
    }

    fn root(&mut self, root: Root) -> Bounded {
        if let Some(number) = self.known.roots[root.0] {
            return number;
        }
        let number = match self.graph.node(root) {
            Node::Cell(cell) => {
                let (base, offset) = self.place(cell);
                Bounded { register: self.builder.ins().uload8(I64, ACCESS, base, offset), max: capacity(cell) }
            }
            Node::Add(a, b) => {
                let [a, b] = [a, b].map(|value| self.value(value));
                self.add(a, b)
            }
            Node::Or(a, b) => {
                let [a, b] = [a, b].map(|value| self.value(value));
                let max = (a.max.max(b.max) + 1).next_power_of_two() - 1;
                Bounded { register: self.builder.ins().bor(a.register, b.register), max }
            }
            Node::Select(condition, yes, no) => {
                let [condition, yes, no] = [condition, yes, no].map(|value| self.value(value));
                let register = self.builder.ins().select(condition.register, yes.register, no.register);
                Bounded { register, max: yes.max.max(no.max) }
            }
        };
        // This also keeps the bounds of long chains from overflowing.
        let number = self.masked(number, MAX_TABLE_INDEX);
        self.known.roots[root.0] = Some(number);
        number
    }

    fn add(&mut self, a: Bounded, b: Bounded) -> Bounded {
        Bounded { register: self.builder.ins().iadd(a.register, b.register), max: a.max + b.max }
    }

    fn masked(&mut self, number: Bounded, mask: u64) -> Bounded {
        if number.max <= mask {
            return number;
        }
        Bounded { register: self.builder.ins().band_imm_u(number.register, mask as i64), max: mask }
    }

    fn place(&self, cell: Cell) -> (ir::Value, i32) {
        let Pointers { chip, word, call, .. } = self.pointers;
        let (base, start, index, length) = match cell {
            Cell::R(i) => (chip, offset_of!(Ik13, r), i, TICKS),
            Cell::St(i) => (chip, offset_of!(Ik13, st), i, TICKS),
            Cell::M(i) => (word, 0, i, TICKS),
            Cell::Point(digit) => (chip, offset_of!(Ik13, points), digit, DIGITS),
            Cell::S => (chip, offset_of!(Ik13, s), 0, 1),
            Cell::S1 => (chip, offset_of!(Ik13, s1), 0, 1),
            Cell::L => (chip, offset_of!(Ik13, l), 0, 1),
            Cell::T => (chip, offset_of!(Ik13, t), 0, 1),
            Cell::KeyX => (call, offset_of!(Call, key.x), 0, 1),
            Cell::KeyY => (call, offset_of!(Call, key.y), 0, 1),
        };
        assert!(index < length, "{cell:?} is out of range");
        (base, (start + index) as i32)
    }
}

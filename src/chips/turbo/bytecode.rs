//! A traced command as a list of table look-ups, for where there is no native code.
//!
//! Every cell and every value in between has a slot in one row of bytes, and every operation has the same form, so
//! running them takes no branches.

use std::collections::HashMap;

use super::effect::Effect;
use super::graph::{Cell, Graph, Lookup, Node, SPAN, Value};
use super::keys::KeyCode;
use super::traffic::Traffic;
use super::waiting::Waiting;
use crate::chips::ik13::{DIGITS, Ik13};
use crate::chips::{TICKS, Word};

type Slot = u16;

/// A power of two, so that a mask can stand in for a bounds check.
const SLOTS: usize = 512;
const R: usize = 0;
const ST: usize = R + TICKS;
const M: usize = ST + TICKS;
const POINTS: usize = M + TICKS;
/// S, S1, L, T and the key.
const SINGLES: usize = POINTS + DIGITS;
const FIRST_SPARE: usize = SINGLES + 5;

/// One chip, the word that it is working on, and room for a command's working.
pub struct Slots([u8; SLOTS]);

impl Slots {
    pub const EMPTY: Self = Self([0; SLOTS]);

    #[inline]
    pub fn load(&mut self, chip: &Ik13, key: KeyCode) {
        self.0[R..ST].copy_from_slice(&chip.r);
        self.0[ST..M].copy_from_slice(&chip.st);
        self.0[POINTS..SINGLES].copy_from_slice(&chip.points.map(u8::from));
        self.0[SINGLES..FIRST_SPARE].copy_from_slice(&[chip.s, chip.s1, chip.l.into(), chip.t.into(), key.0]);
    }

    #[inline]
    pub fn store(&self, chip: &mut Ik13) {
        chip.r.copy_from_slice(&self.0[R..ST]);
        chip.st.copy_from_slice(&self.0[ST..M]);
        chip.points = std::array::from_fn(|digit| self.0[POINTS + digit] != 0);
        chip.s = self.0[SINGLES];
        chip.s1 = self.0[SINGLES + 1];
        chip.l = self.0[SINGLES + 2] != 0;
        chip.t = self.0[SINGLES + 3] != 0;
    }

    #[inline(always)]
    fn get(&self, operand: &Operand) -> u8 {
        operand.lookup[usize::from(self.0[usize::from(operand.slot) % SLOTS]) % SPAN]
    }

    #[inline(always)]
    fn set(&mut self, slot: Slot, value: u8) {
        self.0[usize::from(slot) % SLOTS] = value;
    }
}

const fn slot_of(cell: Cell) -> Slot {
    (match cell {
        Cell::R(i) => R + i,
        Cell::St(i) => ST + i,
        Cell::M(i) => M + i,
        Cell::Point(digit) => POINTS + digit,
        Cell::S => SINGLES,
        Cell::S1 => SINGLES + 1,
        Cell::L => SINGLES + 2,
        Cell::T => SINGLES + 3,
        Cell::Key => SINGLES + 4,
    }) as Slot
}

/// `lookup[slot]`.
#[derive(Clone, Copy)]
struct Operand {
    slot: Slot,
    lookup: Lookup,
}

impl Operand {
    const ZERO: Self = Self { slot: 0, lookup: [0; SPAN] };

    fn plain(slot: Slot) -> Self {
        Self { slot, lookup: std::array::from_fn(|n| n as u8) }
    }

    fn map(self, f: impl Fn(u8) -> u8) -> Self {
        Self { lookup: self.lookup.map(f), ..self }
    }
}

/// `a + b`, less the bits that they share if `shared` is all ones, which makes it `a | b`.
struct Join {
    to: Slot,
    shared: u8,
    a: Operand,
    b: Operand,
}

const ADD: u8 = 0;
const OR: u8 = 0xFF;

/// Works out values, then the next address, and then changes cells.
struct Operations {
    joins: Vec<Join>,
    next: [Operand; 2],
    moves: Vec<(Slot, Operand)>,
}

impl Operations {
    /// Gives the next command's address. No cell has changed yet.
    #[inline(always)]
    fn work_out(&self, slots: &mut Slots) -> u8 {
        for join in &self.joins {
            let (a, b) = (slots.get(&join.a), slots.get(&join.b));
            slots.set(join.to, a.wrapping_add(b).wrapping_sub(a & b & join.shared));
        }
        slots.get(&self.next[0]).wrapping_add(slots.get(&self.next[1]))
    }

    #[inline(always)]
    fn write(&self, slots: &mut Slots) {
        for (to, from) in &self.moves {
            slots.set(*to, slots.get(from));
        }
    }
}

/// What it takes to carry out an [`Effect`].
pub struct Bytecode {
    whole: Operations,
    /// For a command that waits: as much of a round as the next round needs.
    round: Option<Operations>,
    address: u8,
    pub traffic: Traffic,
}

impl Bytecode {
    /// `None` if the command needs more slots than there are, which none of the MK-61's does.
    pub fn new(effect: &Effect) -> Option<Self> {
        let round = match Waiting::of(effect) {
            Some(waiting) => Some(Builder::build(effect, &waiting.carried)?),
            None => None,
        };
        Some(Self {
            whole: Builder::build(effect, &effect.writes)?,
            round,
            address: effect.address,
            traffic: effect.traffic(),
        })
    }

    /// Runs the command on the first word, and on later ones for as long as it waits.
    ///
    /// Gives how many words it has done, and the next address, which it does not put into `R`.
    #[inline(always)]
    pub fn run(&self, slots: &mut Slots, words: &mut [Word]) -> (usize, u8) {
        let mut at = 0;
        slots.0[M..POINTS].copy_from_slice(&words[0]);
        if let Some(round) = &self.round {
            // The last round overwrites whatever else these would have written.
            while at + 1 < words.len() && round.work_out(slots) == self.address {
                round.write(slots);
                at += 1;
                slots.0[M..POINTS].copy_from_slice(&words[at]);
            }
        }
        let next = self.whole.work_out(slots);
        self.whole.write(slots);
        if self.traffic.writes() {
            words[at].copy_from_slice(&slots.0[M..POINTS]);
        }
        (at + 1, next)
    }
}

struct Builder<'a> {
    graph: &'a Graph,
    /// By root.
    slots: Vec<Slot>,
    spare: usize,
    operations: Operations,
}

impl<'a> Builder<'a> {
    fn build(effect: &'a Effect, writes: &[(Cell, Value)]) -> Option<Operations> {
        let graph = &effect.graph;
        let operations = Operations { joins: Vec::new(), next: [Operand::ZERO; 2], moves: Vec::new() };
        let mut builder = Self { graph, slots: vec![0; graph.len()], spare: FIRST_SPARE, operations };
        let results = writes.iter().map(|&(_, value)| value).chain(effect.next.iter().copied());
        for root in graph.ancestors(results) {
            builder.slots[root.0] = builder.node(builder.graph.node(root));
        }
        let term = |n: usize| effect.next.get(n).map_or(Operand::ZERO, |&term| builder.operand(term));
        builder.operations.next = [term(0), term(1)];
        builder.moves(writes);
        (builder.spare <= SLOTS).then_some(builder.operations)
    }

    fn operand(&self, value: Value) -> Operand {
        Operand { slot: value.root.map_or(0, |root| self.slots[root.0]), lookup: value.table }
    }

    fn node(&mut self, node: Node) -> Slot {
        match node {
            Node::Cell(cell) => slot_of(cell),
            Node::Add(a, b) => self.join(ADD, self.operand(a), self.operand(b)),
            Node::Or(a, b) => self.join(OR, self.operand(a), self.operand(b)),
            Node::Select(condition, yes, no) => {
                // The side that is not chosen becomes all ones, and the sum takes that away again.
                const ONES: u8 = SPAN as u8 - 1;
                let condition = self.operand(condition);
                let yes = self.join(OR, self.operand(yes), condition.map(|c| if c != 0 { 0 } else { ONES }));
                let no = self.join(OR, self.operand(no), condition.map(|c| if c != 0 { ONES } else { 0 }));
                let no = Operand::plain(no).map(|n| n.wrapping_sub(ONES));
                self.join(ADD, Operand::plain(yes), no)
            }
        }
    }

    fn join(&mut self, shared: u8, a: Operand, b: Operand) -> Slot {
        let to = self.take_spare();
        self.operations.joins.push(Join { to, shared, a, b });
        to
    }

    fn take_spare(&mut self) -> Slot {
        self.spare += 1;
        (self.spare - 1) as Slot
    }

    /// Every write reads the cells as they were, so a cell that changes before its last use is copied first.
    fn moves(&mut self, writes: &[(Cell, Value)]) {
        let mut copies = HashMap::new();
        let mut moves: Vec<(Slot, Operand)> = Vec::new();
        for &(cell, value) in writes {
            let mut from = self.operand(value);
            if value.root.is_some() && moves.iter().any(|&(changed, _)| changed == from.slot) {
                from.slot = *copies.entry(from.slot).or_insert_with(|| {
                    let copy = self.take_spare();
                    self.operations.moves.push((copy, Operand::plain(from.slot)));
                    copy
                });
            }
            moves.push((slot_of(cell), from));
        }
        self.operations.moves.extend(moves);
    }
}

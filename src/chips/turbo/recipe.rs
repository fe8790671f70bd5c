//! A traced command, interpreted. It serves commands that are too busy for the reference engine and not yet worth
//! compiling, which in a short run is most of them.

use super::effect::Effect;
use super::graph::{Cell, Node, Root, SPAN, Value};
use crate::chips::Word;
use crate::chips::ik13::{Ik13, KeyLines};

/// The part of an [`Effect`] that is needed to carry it out.
pub struct Recipe {
    nodes: usize,
    steps: Vec<(Root, Node)>,
    writes: Vec<(Cell, Value)>,
    next: Vec<Value>,
}

impl Recipe {
    pub fn new(effect: Effect) -> Self {
        let live = effect.graph.ancestors(effect.results());
        let steps = live.into_iter().map(|root| (root, effect.graph.node(root))).collect();
        Self { nodes: effect.graph.len(), steps, writes: effect.writes, next: effect.next }
    }

    /// Runs one cycle. What `scratch` holds beforehand does not matter.
    pub fn run(&self, chip: &mut Ik13, word: &mut Word, key: KeyLines, scratch: &mut Vec<u8>) {
        if scratch.len() < self.nodes {
            scratch.resize(self.nodes, 0);
        }
        let get =
            |roots: &[u8], value: &Value| value.table[value.root.map_or(0, |root| usize::from(roots[root.0])) % SPAN];
        for (root, node) in &self.steps {
            scratch[root.0] = match node {
                Node::Cell(cell) => read(*cell, chip, word, key),
                Node::Add(a, b) => get(scratch, a) + get(scratch, b),
                Node::Or(a, b) => get(scratch, a) | get(scratch, b),
                Node::Select(condition, yes, no) => get(scratch, if get(scratch, condition) != 0 { yes } else { no }),
            };
        }
        for (cell, value) in &self.writes {
            write(*cell, get(scratch, value), chip, word);
        }
        chip.set_command_address(self.next.iter().map(|term| get(scratch, term)).sum());
    }
}

fn read(cell: Cell, chip: &Ik13, word: &Word, key: KeyLines) -> u8 {
    match cell {
        Cell::R(i) => chip.r[i],
        Cell::St(i) => chip.st[i],
        Cell::M(i) => word[i],
        Cell::Point(digit) => chip.points[digit].into(),
        Cell::S => chip.s,
        Cell::S1 => chip.s1,
        Cell::L => chip.l.into(),
        Cell::T => chip.t.into(),
        Cell::KeyX => key.x,
        Cell::KeyY => key.y,
    }
}

fn write(cell: Cell, value: u8, chip: &mut Ik13, word: &mut Word) {
    match cell {
        Cell::R(i) => chip.r[i] = value,
        Cell::St(i) => chip.st[i] = value,
        Cell::M(i) => word[i] = value,
        Cell::Point(digit) => chip.points[digit] = value != 0,
        Cell::S => chip.s = value,
        Cell::S1 => chip.s1 = value,
        Cell::L => chip.l = value != 0,
        Cell::T => chip.t = value != 0,
        Cell::KeyX | Cell::KeyY => unreachable!("no microinstruction writes the key lines"),
    }
}

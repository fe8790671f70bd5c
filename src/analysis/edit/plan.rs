//! A listing whose cells can be rearranged, since its jumps name marks and not addresses.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::analysis::flow::Flow;
use crate::analysis::instruction::{Instruction, When};
use crate::machine::{Number, Register};

/// A place that jumps lead to. Each old step is a mark, and so is the end of the old listing.
pub type Mark = usize;

/// For the one place that a rewrite may add.
pub const NEW_MARK: Mark = usize::MAX;

#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub byte: u8,
    /// The step that it was.
    pub origin: Option<usize>,
    /// For a jump's address, which is worked out last.
    pub target: Option<Mark>,
    pub marks: Vec<Mark>,
}

impl Cell {
    pub fn new(byte: u8) -> Self {
        Self { byte, ..Self::default() }
    }

    pub fn address(target: Mark) -> Self {
        Self { target: Some(target), ..Self::default() }
    }

    pub fn jump(when: When, target: Mark) -> Vec<Self> {
        vec![Self::new(when.direct()), Self::address(target)]
    }
}

/// A register that a rewrite takes into use.
#[derive(Clone, Copy, Debug)]
pub enum Holding {
    Number(Number),
    Address(Mark),
}

/// Its ranges are of the cells as they stand, so several changes are made from the last to the first.
#[derive(Clone, Debug)]
pub struct Plan {
    /// With an extra cell, which stands for the end.
    cells: Vec<Cell>,
    pub holdings: Vec<(Register, Holding)>,
}

impl Plan {
    /// The listing as it is.
    pub fn of(flow: &Flow) -> Self {
        let (subject, length) = (&flow.subject, flow.subject.code.len());
        let cell = |(step, &byte)| Cell { byte, origin: Some(step), target: None, marks: vec![step] };
        let mut cells: Vec<Cell> = subject.code.iter().enumerate().map(cell).collect();
        for step in flow.steps().filter(|&step| matches!(flow.instruction(step), Instruction::Jump(_, None))) {
            let target = subject.direct_target(step);
            if let Some(cell) = cells.get_mut(subject.cell(step + 1))
                && target <= length
                && !subject.is_dark(target)
            {
                cell.target = Some(target);
            }
        }
        cells.push(Cell { marks: vec![length], ..Cell::default() });
        Self { cells, holdings: Vec::new() }
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells[..self.cells.len() - 1]
    }

    /// The step that each mark is at.
    pub fn places(&self) -> BTreeMap<Mark, usize> {
        let marks =
            self.cells.iter().enumerate().flat_map(|(step, cell)| cell.marks.iter().map(move |&mark| (mark, step)));
        marks.collect()
    }

    /// Where an old step's cell stands now.
    pub fn position(&self, origin: usize) -> usize {
        self.cells.iter().position(|cell| cell.origin == Some(origin)).unwrap_or(self.cells.len() - 1)
    }

    /// Jumps to what is replaced lead to what takes its place, or else to the cell after.
    pub fn replace(&mut self, range: Range<usize>, cells: Vec<Cell>) {
        let start = range.start;
        let marks: Vec<Mark> = self.cells.splice(range, cells).flat_map(|cell| cell.marks).collect();
        self.cells[start].marks.extend(marks);
    }

    /// Jumps keep to the cells that they led to.
    pub fn insert(&mut self, at: usize, cells: Vec<Cell>) {
        self.replace(at..at, cells);
    }

    /// Takes cells out with their marks, to be put in elsewhere.
    pub fn take(&mut self, range: Range<usize>) -> Vec<Cell> {
        self.cells.drain(range).collect()
    }

    /// Makes the jumps to one cell lead to another.
    pub fn redirect(&mut self, from: usize, to: usize) {
        let marks = std::mem::take(&mut self.cells[from].marks);
        self.cells[to].marks.extend(marks);
    }

    /// Makes one jump's address name another mark.
    pub fn aim(&mut self, address_cell: usize, target: Mark) {
        self.cells[address_cell].target = Some(target);
    }

    /// The same instructions as new cells.
    pub fn copy(&self, range: Range<usize>) -> Vec<Cell> {
        self.cells[range].iter().map(|cell| Cell { origin: None, marks: Vec::new(), ..*cell }).collect()
    }
}

//! Runs each chip over many words at a stretch, rather than all three for one cycle.
//!
//! The chips meet only in the ring, and each word goes to ИК1302, ИК1303 and ИК1306 in turn. Any order of work that
//! keeps to that gives the same result. So they take turns at a whole revolution, and fall back into step at the end.

use crate::chips::Word;
use crate::chips::board::{Board, Inputs};
use crate::chips::ik13::{Ik13, KeyLines};
use crate::chips::microcode::Microcode;
use crate::machine::Cycles;

/// A way to carry out commands.
pub trait Executor {
    /// Runs chip `number` on at least the first of these words, and gives how many it has done.
    ///
    /// After its first word, ИК1302 stops short of any scan.
    fn run(&mut self, number: usize, chip: &mut Ik13, words: &mut [Word], key: KeyLines) -> usize;
}

/// A word, counted from the start of ИК1302's revolution. A chip that is still on the last one is below zero.
type Position = i64;

pub struct Scheduler<'a, E> {
    board: &'a mut Board,
    /// ИК1302's.
    microcode: &'a Microcode,
    executor: E,
    lines: [KeyLines; 3],
    words: Position,
    /// The word that each chip works on next.
    at: [Position; 3],
    /// Where ИК1302 has to stop.
    end: Position,
}

impl<'a, E: Executor> Scheduler<'a, E> {
    pub fn new(board: &'a mut Board, microcode: &'a Microcode, executor: E, inputs: Inputs, budget: Cycles) -> Self {
        let (words, first) = (board.words() as Position, board.word_in(0) as Position);
        let (at, end) = ([first, first - 1, first - 2], first.saturating_add_unsigned(budget.0));
        Self { board, microcode, executor, lines: inputs.lines(), words, at, end }
    }

    /// The same as [`Board::run_to_scan`], given a budget of at least one cycle.
    pub fn run_to_scan(&mut self) -> Option<u8> {
        let last = self.board.processors() - 1;
        for (chip, lines) in self.board.chips.iter_mut().zip(self.lines).take(last + 1) {
            // Traced commands leave this out, since `T` then stays clear.
            chip.t &= lines.is_down();
        }
        let first = self.at[0];
        loop {
            let scan = self.coming_scan();
            if scan.is_some() {
                self.end = self.at[0] + 1;
            } else if self.at[0] == 0 && self.at[last] == 0 {
                self.whole_revolutions();
            }
            if scan.is_some() || self.coming_scan().is_none() {
                self.lead(self.end.min(self.words + self.at[last].min(0)));
            }

            // The others may run ahead of the clock by as many cycles as are sure to come.
            let sure = (self.end - self.at[0]).min(if self.coming_scan().is_some() { 1 } else { 2 });
            self.follow(1, self.at[0] + sure.min(1) - 1);
            if last == 2 {
                self.follow(2, self.at[0] + sure - 2);
            }
            if sure == 0 {
                self.board.cycles.0 = self.board.cycles.0.wrapping_add_signed(self.at[0] - first);
                return scan;
            }
            if self.at[0] == self.words {
                self.at = self.at.map(|at| at - self.words);
                self.count_revolution();
            }
        }
    }

    /// The usual case, with little to keep track of: all chips start at the first word and stop at the last.
    fn whole_revolutions(&mut self) {
        let (words, has_third) = (self.words, self.board.processors() == 3);
        while self.end >= words + 2 {
            let reached = self.stretch(0, 0, words);
            if reached < words || self.coming_scan().is_some() {
                self.at[0] = reached;
                return;
            }
            self.whole_revolution(1, words);
            if has_third {
                self.whole_revolution(2, words);
            }
            self.count_revolution();
        }
    }

    #[inline(always)]
    fn whole_revolution(&mut self, chip: usize, words: Position) {
        let mut at = self.stretch(chip, 0, words);
        while at < words {
            at += self.stretch(chip, at, words);
        }
    }

    fn count_revolution(&mut self) {
        self.end -= self.words;
        self.board.cycles.0 += self.words as u64;
    }

    fn coming_scan(&self) -> Option<u8> {
        let address = self.board.chips[0].command_address();
        self.microcode.commands[usize::from(address)].is_scan().then_some(address)
    }

    /// Moves ИК1302 on. After its first word it stops short of any scan.
    #[inline(always)]
    fn lead(&mut self, to: Position) {
        while self.at[0] < to {
            self.at[0] += self.stretch(0, self.at[0], to);
            if self.coming_scan().is_some() {
                return;
            }
        }
    }

    #[inline(always)]
    fn follow(&mut self, chip: usize, to: Position) {
        while self.at[chip] < to {
            let from = self.at[chip];
            let (from, to) = if from < 0 { (from + self.words, to.min(0) + self.words) } else { (from, to) };
            self.at[chip] += self.stretch(chip, from, to);
        }
    }

    /// Runs a chip on at least one of these words, and gives how many.
    #[inline(always)]
    fn stretch(&mut self, chip: usize, from: Position, to: Position) -> Position {
        let words = &mut self.board.ring[from as usize..to as usize];
        self.executor.run(chip, &mut self.board.chips[chip], words, self.lines[chip]) as Position
    }
}

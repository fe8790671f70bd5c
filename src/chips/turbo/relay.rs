//! Runs each chip over many words at a stretch, rather than all three for one cycle.
//!
//! The chips meet only in the ring, and each word goes to ИК1302, ИК1303 and ИК1306 in turn. Any order of work that
//! keeps to that gives the same result. So they take turns at a whole revolution, and fall back into step at the end.

use super::cache::Cache;
use super::native::Native;
use crate::chips::board::{Board, Inputs};
use crate::chips::ik13::KeyLines;
use crate::chips::microcode::Microcode;
use crate::chips::rom::Rom;
use crate::machine::Cycles;

/// A word, counted from the start of ИК1302's revolution. A chip that is still on the last one is below zero.
type Position = i64;

pub struct Relay<'a> {
    board: &'a mut Board,
    microcode: &'a [Microcode; 3],
    cache: &'a Cache,
    native: &'a Native,
    lines: [KeyLines; 3],
    words: Position,
    /// The word that each chip works on next.
    at: [Position; 3],
}

impl<'a> Relay<'a> {
    pub fn new(board: &'a mut Board, rom: &'a Rom, native: &'a Native, inputs: Inputs) -> Self {
        let (words, first) = (board.words() as Position, board.word_in(0) as Position);
        let (microcode, cache, lines) = (rom.microcode(), rom.cache(), inputs.lines());
        Self { board, microcode, cache, native, lines, words, at: [first, first - 1, first - 2] }
    }

    /// The same as [`Board::run_to_scan`].
    pub fn run_to_scan(mut self, deadline: Cycles) -> Option<u8> {
        let mut left = (deadline - self.board.cycles).0;
        if left == 0 {
            return None;
        }
        let last = self.board.processors() - 1;
        for (chip, lines) in self.board.chips.iter_mut().zip(self.lines).take(last + 1) {
            // Routines leave this out, since `T` then stays clear.
            chip.t &= lines.is_down();
        }
        loop {
            let (from, scan) = (self.at[0], self.coming_scan());
            let room = self.words + self.at[last].min(0) - from;
            self.lead(from + if scan.is_some() { 1 } else { left.min(room as u64) as Position });
            let done = (self.at[0] - from) as u64;
            self.board.cycles.0 += done;
            left = if scan.is_some() { 0 } else { left - done };

            // The others may run ahead of the clock by as many cycles as are sure to come.
            let sure = left.min(if self.coming_scan().is_some() { 1 } else { 2 }) as Position;
            self.follow(1, self.at[0] + sure.min(1) - 1);
            if last == 2 {
                self.follow(2, self.at[0] + sure - 2);
            }
            if left == 0 {
                return scan;
            }
            if self.at[0] == self.words {
                self.at = self.at.map(|at| at - self.words);
            }
        }
    }

    fn coming_scan(&self) -> Option<u8> {
        let address = self.board.chips[0].command_address();
        self.microcode[0].commands[usize::from(address)].is_scan().then_some(address)
    }

    /// Moves ИК1302 on by at least a word, and stops short of any scan that it meets.
    #[inline]
    fn lead(&mut self, to: Position) {
        loop {
            self.at[0] += self.stretch(0, self.at[0], to);
            if self.at[0] == to || self.coming_scan().is_some() {
                return;
            }
        }
    }

    #[inline]
    fn follow(&mut self, chip: usize, to: Position) {
        while self.at[chip] < to {
            let from = self.at[chip];
            let (from, to) = if from < 0 { (from + self.words, to.min(0) + self.words) } else { (from, to) };
            self.at[chip] += self.stretch(chip, from, to);
        }
    }

    /// Runs a chip on at least one of these words, and gives how many.
    #[inline]
    fn stretch(&mut self, chip: usize, from: Position, to: Position) -> Position {
        let words = &mut self.board.ring[from as usize..to as usize];
        match self.native.run(chip, &mut self.board.chips[chip], words, self.lines[chip]) {
            0 => self.interpret(chip, from as usize),
            done => return done as Position,
        }
        1
    }

    #[cold]
    fn interpret(&mut self, chip: usize, word: usize) {
        let address = self.board.chips[chip].command_address();
        self.board.chips[chip].cycle(&self.microcode[chip], &mut self.board.ring[word], self.lines[chip]);
        self.cache.warm(self.native, &self.microcode[chip], chip, address);
    }
}

//! Runs each chip over many words at a stretch, rather than all three for one cycle.
//!
//! The chips meet only in the ring, and each word goes to ИК1302, ИК1303 and ИК1306 in turn. Any order of work that
//! keeps to that gives the same result. So they take turns at a whole revolution, and fall back into step at the end.
//!
//! A revolution that leaves a chip as it was, and writes nothing, will do the same until another chip writes a lane
//! that it has read. Until then that chip sleeps.

use super::keys::KeyCode;
use super::traffic::Traffic;
use crate::chips::Word;
use crate::chips::board::{Board, Inputs};
use crate::chips::ik13::Ik13;
use crate::chips::microcode::Microcode;
use crate::machine::{Cycles, Flow};

/// A way to carry out commands.
pub trait Executor {
    /// Runs chip `number` on at least the first of these words, and gives how many it has done.
    ///
    /// ИК1302's scans stand alone: it stops short of one, and a run that begins with one has only its repeats.
    fn run(&mut self, number: usize, chip: &mut Ik13, words: &mut [Word], key: KeyCode) -> (usize, Traffic);
}

/// Who is told of ИК1302's scans, with the board and the command's address.
///
/// Only ИК1302 and the clock are up to date in the board that it is given.
pub enum Scans<'a> {
    /// It is told of every one, and may end the run there.
    Each(&'a mut dyn FnMut(&Board, u8) -> Flow),
    /// Of a scan that repeats, it may be told only of the last round.
    Latest(&'a mut dyn FnMut(&Board, u8)),
}

/// A word, counted from the start of ИК1302's revolution. A chip that is still on the last one is below zero.
type Position = i64;

pub struct Scheduler<'a, E> {
    board: &'a mut Board,
    /// ИК1302's.
    microcode: &'a Microcode,
    executor: E,
    keys: [KeyCode; 3],
    words: Position,
    /// The word that each chip works on next.
    at: [Position; 3],
    /// Where ИК1302 has to stop.
    end: Position,
    /// The clock at position zero.
    origin: u64,
    /// For a chip that sleeps, what each of its revolutions would read.
    asleep: [Option<Traffic>; 3],
}

impl<'a, E: Executor> Scheduler<'a, E> {
    pub fn new(board: &'a mut Board, microcode: &'a Microcode, executor: E, inputs: Inputs, budget: Cycles) -> Self {
        let (words, first) = (board.words() as Position, board.word_in(0) as Position);
        let (at, end) = ([first, first - 1, first - 2], first.saturating_add_unsigned(budget.0));
        let (keys, origin) = (inputs.lines().map(KeyCode::of), board.cycles.0 - first as u64);
        Self { board, microcode, executor, keys, words, at, end, origin, asleep: [None; 3] }
    }

    /// The same as [`Board::cycle`] over and over, given a budget of at least one cycle.
    pub fn run(&mut self, mut scans: Scans<'_>) {
        let (words, last) = (self.words, self.board.processors() - 1);
        for (chip, key) in self.board.chips.iter_mut().zip(self.keys).take(last + 1) {
            // Traced commands leave this out, since `T` then stays clear.
            chip.t &= key != KeyCode::NONE;
        }
        loop {
            self.lead_alone(last);
            self.lead(words + self.at[last].min(0), &mut scans);
            if self.at[0] == self.end {
                (1..=last).for_each(|chip| self.follow(chip, self.end - chip as Position));
                return self.set_clock();
            }
            if self.at[0] < words {
                (1..=last).for_each(|chip| self.follow(chip, 0));
                continue;
            }
            // The others may run ahead of the clock by as many cycles as are sure to come, which is at least one.
            self.finish_revolution(1);
            if last == 2 {
                let may_stop = matches!(scans, Scans::Each(_)) && self.coming_scan().is_some();
                if may_stop || self.end == words + 1 { self.follow(2, words - 1) } else { self.finish_revolution(2) }
            }
            self.at = self.at.map(|at| at - words);
            self.count_revolution();
        }
    }

    fn set_clock(&mut self) {
        self.board.cycles = Cycles(self.origin + self.at[0] as u64);
    }

    #[inline(always)]
    fn coming_scan(&self) -> Option<u8> {
        let address = self.board.chips[0].command_address();
        self.microcode.commands[usize::from(address)].is_scan().then_some(address)
    }

    /// The usual case, with little to keep track of: ИК1302 goes round and round while the others sleep.
    #[inline(always)]
    fn lead_alone(&mut self, last: usize) {
        let others_sleep = |asleep: &[Option<Traffic>; 3]| asleep[1].is_some() && asleep[last].is_some();
        if self.at[0] != 0 || !others_sleep(&self.asleep) || self.coming_scan().is_some() {
            return;
        }
        let words = self.words;
        while self.end >= words + 2 {
            let (reached, _) = self.stretch(0, 0, words);
            if reached < words || !others_sleep(&self.asleep) || self.coming_scan().is_some() {
                self.at[0] = reached;
                return;
            }
            self.count_revolution();
        }
    }

    fn count_revolution(&mut self) {
        self.end -= self.words;
        self.origin += self.words as u64;
    }

    /// Moves ИК1302 on, as far as `free` or the end.
    #[inline(always)]
    fn lead(&mut self, free: Position, scans: &mut Scans<'_>) {
        while self.at[0] < free.min(self.end) {
            match self.coming_scan() {
                None => self.at[0] += self.stretch(0, self.at[0], free.min(self.end)).0,
                Some(address) => self.scan(address, free.min(self.end), scans),
            }
        }
    }

    fn scan(&mut self, address: u8, free: Position, scans: &mut Scans<'_>) {
        let to = if matches!(scans, Scans::Each(_)) { self.at[0] + 1 } else { free };
        self.at[0] += self.stretch(0, self.at[0], to).0;
        self.set_clock();
        match scans {
            Scans::Latest(read) => read(self.board, address),
            Scans::Each(read) => {
                if read(self.board, address) == Flow::Pause {
                    self.end = self.at[0];
                }
            }
        }
    }

    #[inline(always)]
    fn finish_revolution(&mut self, chip: usize) {
        if self.asleep[chip].is_some() {
            self.at[chip] = self.words;
        } else if self.at[chip] == 0 {
            self.whole_revolution(chip);
        } else {
            self.follow(chip, self.words);
        }
    }

    fn whole_revolution(&mut self, chip: usize) {
        let before = self.board.chips[chip].clone();
        let (mut at, mut traffic) = (0, Traffic::NONE);
        while at < self.words {
            let (done, more) = self.stretch(chip, at, self.words);
            at += done;
            traffic |= more;
        }
        self.at[chip] = at;
        self.asleep[chip] = (!traffic.writes() && self.board.chips[chip] == before).then_some(traffic);
    }

    fn follow(&mut self, chip: usize, to: Position) {
        while self.at[chip] < to {
            let from = self.at[chip];
            let (from, to) = if from < 0 { (from + self.words, to.min(0) + self.words) } else { (from, to) };
            self.at[chip] += self.stretch(chip, from, to).0;
            self.asleep[chip] = None;
        }
    }

    /// Runs a chip on at least one of these words, and gives how many.
    #[inline(always)]
    fn stretch(&mut self, chip: usize, from: Position, to: Position) -> (Position, Traffic) {
        let words = &mut self.board.ring[from as usize..to as usize];
        let (done, traffic) = self.executor.run(chip, &mut self.board.chips[chip], words, self.keys[chip]);
        if traffic.writes() {
            for sleeper in &mut self.asleep[1..] {
                sleeper.take_if(|reads| traffic.disturbs(*reads));
            }
        }
        (done as Position, traffic)
    }
}

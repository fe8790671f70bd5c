//! The processors and the two К145ИР2 shift registers, wired into one ring.
//!
//! An ИР2 only delays six words, so nothing is moved: each cycle the processors turn to the next word.

use super::ik13::{Ik13, KeyLines};
use super::microcode::Microcode;
use super::{TICKS, Word};
use crate::machine::{Angle, Cycles, Display, Key, Model};

/// The most words that a ring has.
pub const MAX_WORDS: usize = 15;

/// The whole electrical state of the calculator between two cycles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub model: Model,
    /// ИК1302, ИК1303 and ИК1306. An MK-54 leaves the last untouched.
    pub chips: [Ik13; 3],
    /// An MK-54 leaves the last word untouched.
    pub ring: [Word; MAX_WORDS],
    /// Cycles since power-on, which also says where the ring stands.
    pub cycles: Cycles,
}

/// What the user's fingers are doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inputs {
    pub key: Option<Key>,
    pub angle: Angle,
}

impl Inputs {
    /// The key lines of each chip.
    pub fn lines(self) -> [KeyLines; 3] {
        let key = self.key.map_or(KeyLines::NONE, |key| key.matrix().into());
        [key, self.angle.matrix().into(), KeyLines::NONE]
    }
}

impl Board {
    /// Which of ИК1302's digits each place of the tube shows.
    pub const DIGIT_OF_PLACE: [usize; Display::PLACES] = [8, 7, 6, 5, 4, 3, 2, 1, 0, 11, 10, 9];

    pub const fn power_on(model: Model) -> Self {
        Self { model, chips: [Ik13::POWER_ON; 3], ring: [[0; TICKS]; MAX_WORDS], cycles: Cycles(0) }
    }

    pub const fn words(&self) -> usize {
        self.model.registers()
    }

    pub const fn processors(&self) -> usize {
        match self.model {
            Model::Mk61 => 3,
            Model::Mk54 => 2,
        }
    }

    /// The word that a chip works on in the coming cycle.
    pub const fn word_in(&self, chip: usize) -> usize {
        let words = self.words();
        ((self.cycles.0 % words as u64) as usize + words - chip) % words
    }

    /// Runs one cycle. If it was a scan, which lights the tube, gives the address of ИК1302's command.
    pub fn cycle(&mut self, rom: &[Microcode; 3], inputs: Inputs) -> Option<u8> {
        let address = self.chips[0].command_address();
        let lines = inputs.lines();
        for (chip, microcode) in rom.iter().enumerate().take(self.processors()) {
            let word = self.word_in(chip);
            self.chips[chip].cycle(microcode, &mut self.ring[word], lines[chip]);
        }
        self.cycles += Cycles(1);
        rom[0].commands[usize::from(address)].is_scan().then_some(address)
    }

    /// Runs until a scan has been done, and gives its address, or until `deadline`.
    pub fn run_to_scan(&mut self, rom: &[Microcode; 3], inputs: Inputs, deadline: Cycles) -> Option<u8> {
        while self.cycles < deadline {
            if let Some(address) = self.cycle(rom, inputs) {
                return Some(address);
            }
        }
        None
    }

    /// What the tube showed, if the last cycle was a scan.
    pub fn display(&self) -> Display {
        let control = &self.chips[0];
        Display {
            codes: Self::DIGIT_OF_PLACE.map(|digit| control.r[3 * digit]),
            points: Self::DIGIT_OF_PLACE.map(|digit| control.points[digit + 1]),
        }
    }
}

//! A copy of the chips that can be run a tick at a time, while the calculator itself is left alone.

use crate::chips::TICKS;
use crate::chips::board::{Board, Inputs};
use crate::chips::driver::{Driver, HOLD};
use crate::chips::microcode::{Command, Microcode};
use crate::chips::rom::Rom;
use crate::machine::{Cycles, Key};

#[derive(Clone)]
pub struct Replica {
    pub board: Board,
    /// The tick that runs next.
    pub tick: usize,
    /// The address of each chip's command in this cycle. The chips overwrite their own towards its end.
    addresses: [u8; 3],
    inputs: Inputs,
    /// A key for the coming cycles, and when it comes up.
    finger: Option<(Key, Cycles)>,
    rom: Rom,
}

impl Replica {
    pub fn of(chips: &Driver) -> Self {
        let (board, inputs) = (chips.board.clone(), chips.inputs());
        let finger = chips.tap.finger.map(|finger| (finger.key, finger.until.unwrap_or(board.cycles + HOLD)));
        let mut replica = Self { board, tick: 0, addresses: [0; 3], inputs, finger, rom: chips.rom.clone() };
        replica.read_addresses();
        replica
    }

    pub fn microcode(&self, chip: usize) -> &Microcode {
        &self.rom.microcode()[chip]
    }

    /// This cycle's command, and its address.
    pub fn command(&self, chip: usize) -> (u8, Command) {
        (self.addresses[chip], self.microcode(chip).commands[usize::from(self.addresses[chip])])
    }

    pub fn key(&self) -> Option<Key> {
        self.finger.filter(|(_, until)| self.board.cycles < *until).map(|(key, _)| key)
    }

    /// Holds a key as a tap does, from the start of the next cycle.
    pub fn press(&mut self, key: Key) {
        self.finger = Some((key, self.board.cycles + Cycles(u64::from(self.tick > 0)) + HOLD));
    }

    pub fn step_tick(&mut self) {
        if self.tick == 0 {
            self.inputs.key = self.key();
        }
        for (chip, lines) in self.inputs.lines().into_iter().enumerate().take(self.board.processors()) {
            let (word, (_, command), microcode) =
                (self.board.word_in(chip), self.command(chip), &self.rom.microcode()[chip]);
            if self.tick == 0 {
                self.board.chips[chip].fetch(microcode, lines);
            }
            self.board.chips[chip].tick(microcode, command, self.tick, &mut self.board.ring[word], lines);
        }
        self.tick = (self.tick + 1) % TICKS;
        if self.tick == 0 {
            self.board.cycles += Cycles(1);
            self.read_addresses();
        }
    }

    /// Runs to the end of this cycle.
    pub fn step_cycle(&mut self) {
        for _ in self.tick..TICKS {
            self.step_tick();
        }
    }

    fn read_addresses(&mut self) {
        self.addresses = std::array::from_fn(|chip| self.board.chips[chip].command_address());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::calculator::Calculator;
    use crate::machine::{Model, Unwatched};

    #[test]
    #[cfg_attr(not(has_rom), ignore = "needs the ROM")]
    fn ticking_the_copy_gives_what_the_calculator_does() {
        for model in [Model::Mk61, Model::Mk54] {
            let mut calculator = Calculator::new(model, &crate::testing::chips());
            crate::testing::tap_all(&mut calculator, "2 В↑ 3");
            let mut replica = Replica::of(calculator.chips().unwrap());
            replica.press(Key::Divide);
            calculator.press(Key::Divide);
            calculator.run(crate::testing::PATIENCE, &mut Unwatched);
            while replica.board.cycles < calculator.cycles() {
                replica.step_tick();
                replica.step_cycle();
            }
            assert_eq!(replica.board, calculator.chips().unwrap().board);
        }
    }
}

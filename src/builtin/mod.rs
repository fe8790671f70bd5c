//! The engine that needs no ROM. So far it holds memory and runs nothing.

use crate::chips::board::Board;
use crate::chips::driver::Driver;
use crate::machine::{Activity, Angle, Cycles, Display, Halt, Key, Memory, Model, Text, Watcher};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Builtin {
    model: Model,
    memory: Memory,
    pub angle: Angle,
}

impl Builtin {
    pub fn power_on(model: Model) -> Self {
        Self { model, memory: Memory::blank(model), angle: Angle::default() }
    }

    /// Takes over from idle chips.
    pub fn from_board(board: &Board, angle: Angle) -> Result<Self, Text> {
        Ok(Self { model: board.model, memory: board.memory(), angle })
    }

    /// Hands over to chips that have just been switched on.
    pub fn hand_over(&self, chips: &mut Driver) -> Result<(), Text> {
        chips.set_memory(&self.memory);
        Ok(())
    }

    pub fn press(&mut self, _key: Key) {}

    pub fn run(&mut self, _budget: Cycles, _watcher: &mut impl Watcher) -> Halt {
        Halt::Settled
    }

    pub fn model(&self) -> Model {
        self.model
    }

    pub fn activity(&self) -> Activity {
        Activity::Idle
    }

    pub fn is_programming(&self) -> bool {
        false
    }

    pub fn is_exact(&self) -> bool {
        false
    }

    pub fn cycles(&self) -> Cycles {
        Cycles(0)
    }

    pub fn display(&self) -> Display {
        Display::DARK
    }

    pub fn memory(&self) -> Memory {
        self.memory.clone()
    }

    pub fn set_memory(&mut self, memory: &Memory) {
        self.memory = memory.clone();
    }
}

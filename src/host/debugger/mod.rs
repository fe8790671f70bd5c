//! The debugger. Every change of the calculator passes through it.

use crate::calculator::Calculator;
use crate::machine::{Cycles, Halt, Key, Watcher};

#[derive(Default)]
pub struct Debugger;

impl Debugger {
    pub fn run(&mut self, calculator: &mut Calculator, budget: Cycles, light: &mut impl Watcher) -> Halt {
        calculator.run(budget, light)
    }

    pub fn press(&mut self, calculator: &mut Calculator, key: Key) -> bool {
        calculator.press(key)
    }

    pub fn changed(&mut self, _calculator: &Calculator) {}

    pub fn reset(&mut self, _calculator: &Calculator) {}

    pub fn is_paused(&self) -> bool {
        false
    }

    pub fn resume(&mut self) {}
}

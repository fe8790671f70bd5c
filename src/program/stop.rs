//! The stops that a program has made, which its package reads and a saved state keeps.

use serde::{Deserialize, Serialize};

use crate::calculator::Calculator;
use crate::calculator::cartridge::Inserted;
use crate::machine::{Address, Cycles, Display, Memory, Number};
use crate::package::MOST_STOPS;

/// The calculator as it was when the program stopped, before the player typed over it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredStop", into = "StoredStop")]
pub struct Stop {
    pub at: Cycles,
    /// How many stops came before it.
    pub number: u32,
    pub display: Display,
    /// Without the program.
    pub memory: Memory,
    /// The page and the words. A saved state keeps these with its cartridge.
    pub cartridge: Option<Inserted>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredStop {
    at: Cycles,
    number: u32,
    display: Display,
    counter: u8,
    stack: [Number; 5],
    registers: Vec<Number>,
}

impl From<StoredStop> for Stop {
    fn from(StoredStop { at, number, display, counter, stack, registers }: StoredStop) -> Self {
        let memory =
            Memory { stack, registers, program: Vec::new(), counter: Address(counter), returns: [Address(0); 5] };
        Self { at, number, display, memory, cartridge: None }
    }
}

impl From<Stop> for StoredStop {
    fn from(Stop { at, number, display, memory, .. }: Stop) -> Self {
        Self { at, number, display, counter: memory.counter.0, stack: memory.stack, registers: memory.registers }
    }
}

impl Stop {
    pub fn of(calculator: &Calculator) -> Self {
        let memory = Memory { program: Vec::new(), returns: [Address(0); 5], ..calculator.memory() };
        let cartridge = calculator.cartridge().cloned();
        Self { at: calculator.cycles(), number: 0, display: calculator.display(), memory, cartridge }
    }
}

/// Notes where the calculator has stopped, and forgets the oldest stop if there are too many.
pub fn record_stop(stops: &mut Vec<Stop>, calculator: &Calculator) {
    record_stop_keeping(stops, calculator, MOST_STOPS);
}

/// Notes where the calculator has stopped, and forgets all but the latest `most` stops.
pub fn record_stop_keeping(stops: &mut Vec<Stop>, calculator: &Calculator, most: usize) {
    let number = stops.last().map_or(0, |last| last.number.saturating_add(1));
    stops.drain(..(stops.len() + 1).saturating_sub(most.clamp(1, MOST_STOPS)));
    stops.push(Stop { number, ..Stop::of(calculator) });
}

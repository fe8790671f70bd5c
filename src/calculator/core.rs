//! Either engine, behind one set of methods.

use crate::builtin::Builtin;
use crate::chips::driver::Driver;
use crate::machine::{Activity, Address, Cycles, Halt, Key, Model, Number, Prefix, StackRegister, Watcher};

#[derive(Clone, Debug)]
pub enum Core {
    Chips(Box<Driver>),
    Builtin(Box<Builtin>),
}

macro_rules! on_either {
    ($core:expr, $engine:ident => $body:expr) => {
        match $core {
            Core::Chips($engine) => $body,
            Core::Builtin($engine) => $body,
        }
    };
}
pub(super) use on_either;

impl Core {
    pub fn press(&mut self, key: Key) {
        on_either!(self, engine => engine.press(key));
    }

    pub fn run(&mut self, budget: Cycles, watcher: &mut impl Watcher) -> Halt {
        on_either!(self, engine => engine.run(budget, watcher))
    }

    pub fn activity(&self) -> Activity {
        on_either!(self, engine => engine.activity())
    }

    pub fn is_programming(&self) -> bool {
        on_either!(self, engine => engine.is_programming())
    }

    /// What the keys so far have left unfinished, and whether a number is being typed. `None` unless idle.
    pub fn unfinished(&self) -> Option<(Prefix, bool)> {
        match self {
            _ if self.activity() != Activity::Idle => None,
            Self::Chips(chips) => chips.board.resting().map(|resting| (resting.prefix, resting.typed != 0)),
            Self::Builtin(builtin) => Some(builtin.unfinished()),
        }
    }

    pub fn model(&self) -> Model {
        on_either!(self, engine => engine.model())
    }

    pub fn cycles(&self) -> Cycles {
        on_either!(self, engine => engine.cycles())
    }
}

/// Single places in memory, for an idle calculator. A cartridge reaches them too often to copy the whole.
impl Core {
    /// Lets idle chips' clock run on. It also says where the ring stands, so only by whole turns.
    pub fn rest_for(&mut self, time: Cycles) {
        let time = Cycles(time.0.next_multiple_of(self.model().registers() as u64));
        match self {
            Self::Chips(chips) => chips.board.cycles += time,
            Self::Builtin(builtin) => builtin.rest_for(time),
        }
    }

    pub fn shows_error(&self) -> bool {
        on_either!(self, engine => engine.shows_error())
    }

    pub fn stack(&self, register: StackRegister) -> Number {
        on_either!(self, engine => engine.stack(register))
    }

    pub fn set_stack(&mut self, register: StackRegister, number: Number) {
        on_either!(self, engine => engine.set_stack(register, number));
    }

    pub fn register(&self, register: usize) -> Number {
        on_either!(self, engine => engine.register(register))
    }

    pub fn set_register(&mut self, register: usize, number: Number) {
        on_either!(self, engine => engine.set_register(register, number));
    }

    pub fn counter(&self) -> Address {
        on_either!(self, engine => engine.counter())
    }

    pub fn set_counter(&mut self, address: Address) {
        on_either!(self, engine => engine.set_counter(address));
    }

    /// Cells past the end of `code` become zeros.
    pub fn set_program(&mut self, code: &[u8]) {
        on_either!(self, engine => engine.set_program(code));
    }
}

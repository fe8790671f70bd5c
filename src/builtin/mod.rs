//! The engine that needs no ROM: the MK-61 one instruction at a time.
//!
//! It keeps the hidden state that programs can tell, and gives up [`Builtin::is_exact`] where it cannot.

mod arithmetic;
mod clock;
mod counter;
mod digits;
mod dispatch;
mod due;
mod execute;
mod indicator;
pub(crate) mod indirect;
mod jumps;
mod keyboard;
mod phase;
mod ring;
mod saved;
mod stepping;
mod timing;
mod transfer;
mod tube;

use self::arithmetic::Arithmetic;
use self::counter::Counter;
use self::due::Due;
use self::indicator::Indicator;
use self::phase::{Mode, Phase};
use self::tube::Tube;
use crate::machine::{Activity, Address, Angle, Cycles, Display, Memory, Model, Number, Prefix, StackRegister};

const MAX_REGISTERS: usize = Model::Mk61.registers();
const MAX_STEPS: usize = Model::Mk61.steps();

/// Places in the stack.
const X: usize = 0;
const Y: usize = 1;
const T: usize = 3;
const X1: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Builtin {
    model: Model,
    pub angle: Angle,
    exact: bool,

    stack: [Number; 5],
    registers: [Number; MAX_REGISTERS],
    program: [u8; MAX_STEPS],
    counter: Counter,
    arithmetic: Arithmetic,

    indicator: Indicator,
    /// Whether a digit would push the stack up before it starts a number.
    lift: bool,
    prefix: Prefix,
    mode: Mode,
    /// What was last lit.
    tube: Tube,

    cycles: Cycles,
    /// What happens next, and when.
    phase: Phase,
    due: Due,
    /// The time that the last instruction still needs, which the next one waits for.
    backlog: u16,
    /// A key is down, and the running program has yet to notice it.
    interrupted: bool,
}

impl Builtin {
    pub fn power_on(model: Model) -> Self {
        let cycles = timing::power_on(model);
        Self {
            model,
            angle: Angle::default(),
            exact: true,
            stack: [Number::ZERO; 5],
            registers: [Number::ZERO; MAX_REGISTERS],
            program: [0; MAX_STEPS],
            counter: Counter::default(),
            arithmetic: Arithmetic::default(),
            indicator: Indicator::POWER_ON,
            lift: false,
            prefix: Prefix::None,
            mode: Mode::Manual,
            tube: Indicator::POWER_ON.tube(),
            cycles,
            phase: Phase::Idle,
            due: Due::at(cycles, model),
            backlog: 0,
            interrupted: false,
        }
    }

    pub fn model(&self) -> Model {
        self.model
    }

    pub fn activity(&self) -> Activity {
        match (self.phase, self.mode) {
            (Phase::Idle, _) => Activity::Idle,
            (_, Mode::Running) if !self.interrupted => Activity::Running,
            _ => Activity::Busy,
        }
    }

    pub fn is_programming(&self) -> bool {
        self.phase == Phase::Idle && self.mode == Mode::Programming
    }

    pub fn is_exact(&self) -> bool {
        self.exact
    }

    pub fn cycles(&self) -> Cycles {
        self.cycles
    }

    pub fn display(&self) -> Display {
        self.tube.into()
    }

    pub fn memory(&self) -> Memory {
        Memory {
            stack: self.stack,
            registers: self.registers[..self.model.registers()].to_vec(),
            program: self.program[..self.model.steps()].to_vec(),
            counter: self.counter.next,
            returns: self.counter.returns,
        }
    }

    /// Writes memory. As on the chips, the tube keeps its own copy of X.
    pub fn set_memory(&mut self, memory: &Memory) {
        self.stack = memory.stack;
        self.exact &= !self.stack.into_iter().any(digits::passes_for_marker);
        self.registers[..self.model.registers()].iter_mut().zip(&memory.registers).for_each(|(to, from)| *to = *from);
        self.program[..self.model.steps()].iter_mut().zip(&memory.program).for_each(|(to, from)| *to = *from);
        self.counter = Counter { next: memory.counter, returns: memory.returns };
    }
}

/// Single places in memory. The chips' driver has the same methods.
impl Builtin {
    pub const fn x2(&self) -> Number {
        self.indicator.number
    }

    pub const fn shows_error(&self) -> bool {
        self.tube.is_error()
    }

    pub const fn stack(&self, register: StackRegister) -> Number {
        self.stack[register as usize]
    }

    pub fn set_stack(&mut self, register: StackRegister, number: Number) {
        self.stack[register as usize] = number;
        self.exact &= !digits::passes_for_marker(number);
    }

    pub const fn register(&self, register: usize) -> Number {
        self.registers[register]
    }

    pub const fn set_register(&mut self, register: usize, number: Number) {
        self.registers[register] = number;
    }

    pub const fn counter(&self) -> Address {
        self.counter.next
    }

    pub const fn set_counter(&mut self, address: Address) {
        self.counter.next = address;
    }

    pub fn set_program(&mut self, code: &[u8]) {
        self.program[..code.len()].copy_from_slice(code);
        self.program[code.len()..].fill(0);
    }
}

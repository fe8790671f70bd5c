//! The calculator's instructions, as the back end holds them.

use std::ops::Range;
use std::rc::Rc;

use crate::calculator::watch::Check;
use crate::formats::literal_steps;
pub use crate::machine::code::*;
use crate::machine::{Number, Text};
use crate::python::debug::{Location, StopInfo};
use crate::python::ir::{Unary, Var};

/// Holds the address of a list's item in a plain listing.
pub const POINTER: usize = 14;

/// The registers in which a variable can follow or precede itself in one step.
pub const fn counting_registers(operation: Unary) -> Range<usize> {
    match operation {
        Unary::Preceding => 0..4,
        Unary::Following => 4..7,
        _ => 0..0,
    }
}

/// A bit for each.
pub type Registers = u16;
/// The user's variables that are live at the start of a statement, and where each is.
pub type Locals = Rc<[(Var, Location)]>;

/// A jump's `to` is a chunk, and after layout a step.
#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    Code(u8),
    /// A function that is there only for the ЕГГОГ that it can give, and what that means.
    Guard(u8, Text),
    /// A separated one has `В↑` in front.
    Number {
        number: Number,
        is_separated: bool,
    },
    Jump {
        code: u8,
        to: usize,
    },
    /// `.call`, with what follows its label.
    FarCall {
        to: usize,
        keeping: String,
    },
    /// `.return`.
    FarReturn,
    /// Any other request, as the assembler spells it.
    Request {
        text: String,
        reads: Registers,
    },
    Stop(StopInfo),
}

#[derive(Clone, Debug)]
pub struct Step {
    pub op: Op,
    pub function: usize,
    pub origin: usize,
    /// Set where a statement starts.
    pub locals: Option<Locals>,
    /// What the emulator watches here.
    pub checks: Vec<Check>,
    /// A guess at how often it runs.
    pub frequency: f64,
}

/// The steps of one block.
#[derive(Clone, Debug, Default)]
pub struct Chunk {
    pub steps: Vec<Step>,
    pub end: End,
    pub function: usize,
    /// It goes after all that are not.
    pub is_rare: bool,
    /// Of the end.
    pub origin: usize,
    pub locals: Option<Locals>,
    pub frequency: f64,
    /// The chunk that it was split from, and is laid out after.
    pub follows: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum End {
    Jump(usize),
    Test {
        code: u8,
        holds: usize,
        fails: usize,
    },
    /// The last step goes elsewhere, or nowhere.
    #[default]
    Gone,
}

impl Op {
    pub fn number(value: f64) -> Self {
        // Only a number that is too small for the calculator is refused here.
        let number = Number::from_f64(value.clamp(-9.999_999_9e99, 9.999_999_9e99) + 0.0).unwrap_or(Number::ZERO);
        Self::Number { number, is_separated: false }
    }

    /// What it takes to type, if it is a number.
    pub fn digits(&self) -> Vec<u8> {
        let Self::Number { number, is_separated } = *self else { return Vec::new() };
        is_separated.then_some(ENTER).into_iter().chain(literal_steps(number).expect("it is decimal")).collect()
    }

    pub const fn target(&self) -> Option<usize> {
        if let Self::Jump { to, .. } | Self::FarCall { to, .. } = *self { Some(to) } else { None }
    }

    pub fn reads(&self) -> Registers {
        match *self {
            Self::Code(code) if matches!(code & 0xF0, RECALL | STORE_THROUGH | RECALL_THROUGH) => 1 << (code & 0xF),
            Self::Jump { code, .. } => counter_of(code),
            Self::Request { reads, .. } => reads,
            _ => 0,
        }
    }

    pub const fn writes(&self) -> Registers {
        match *self {
            Self::Code(code) if code & 0xF0 == STORE => 1 << (code & 0xF),
            _ => 0,
        }
    }
}

/// The register that a test counts down, if it does.
pub fn counter_of(test: u8) -> Registers {
    COUNTDOWNS.iter().position(|&code| code == test).map_or(0, |register| 1 << register)
}

impl Step {
    pub fn cells(&self) -> usize {
        match self.op {
            Op::Number { .. } => self.op.digits().len(),
            Op::Jump { .. } => 2,
            _ => 1,
        }
    }
}

impl End {
    pub fn successors(self) -> Vec<usize> {
        match self {
            Self::Jump(to) => vec![to],
            Self::Test { holds, fails, .. } => vec![holds, fails],
            Self::Gone => Vec::new(),
        }
    }
}

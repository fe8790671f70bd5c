//! The calculator's instructions, as the back end holds them.

use std::rc::Rc;

use crate::calculator::watch::Check;
use crate::formats::literal_steps;
use crate::machine::{Number, Text};
use crate::python::debug::{Location, StopInfo};
use crate::python::ir::Var;

pub const NEGATE: u8 = 0x0B;
pub const EXPONENT: u8 = 0x0C;
pub const ENTER: u8 = 0x0E;
pub const LAST_X: u8 = 0x0F;
pub const ADD: u8 = 0x10;
pub const SUBTRACT: u8 = 0x11;
pub const MULTIPLY: u8 = 0x12;
pub const DIVIDE: u8 = 0x13;
pub const SWAP: u8 = 0x14;
pub const EXP: u8 = 0x16;
pub const LG: u8 = 0x17;
pub const LN: u8 = 0x18;
pub const ASIN: u8 = 0x19;
pub const ACOS: u8 = 0x1A;
pub const ATAN: u8 = 0x1B;
pub const SIN: u8 = 0x1C;
pub const COS: u8 = 0x1D;
pub const TAN: u8 = 0x1E;
pub const ROOT: u8 = 0x21;
pub const SQUARE: u8 = 0x22;
pub const RECIPROCAL: u8 = 0x23;
pub const ROTATE: u8 = 0x25;
/// `К −`, which is always ЕГГОГ.
pub const ERROR: u8 = 0x27;
pub const ABS: u8 = 0x31;
pub const SIGN: u8 = 0x32;
pub const TRUNCATE: u8 = 0x34;
pub const FRACTION: u8 = 0x35;
pub const STOP: u8 = 0x50;
pub const JUMP: u8 = 0x51;
pub const RETURN: u8 = 0x52;
pub const CALL: u8 = 0x53;
pub const NOTHING: u8 = 0x54;
/// A test goes on to the next step if it holds, and jumps if it does not.
pub const NONZERO: u8 = 0x57;
pub const NOT_NEGATIVE: u8 = 0x59;
pub const NEGATIVE: u8 = 0x5C;
pub const ZERO: u8 = 0x5E;
/// `F L0` to `F L3`, which hold when the count has run out.
pub const COUNTDOWNS: [u8; 4] = [0x5D, 0x5B, 0x58, 0x5A];
/// A register's number is added to these.
pub const STORE: u8 = 0x40;
pub const RECALL: u8 = 0x60;
pub const STORE_THROUGH: u8 = 0xB0;
pub const RECALL_THROUGH: u8 = 0xD0;
/// Holds the address of a list's item in a plain listing.
pub const POINTER: usize = 14;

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
    pub origin: usize,
    /// Set where a statement starts.
    pub locals: Option<Locals>,
    /// What the emulator watches here.
    pub checks: Vec<Check>,
    /// A guess at how often it runs.
    pub frequency: f64,
}

/// The steps of one block.
#[derive(Clone, Debug)]
pub struct Chunk {
    pub steps: Vec<Step>,
    pub end: End,
    /// Of the end.
    pub origin: usize,
    pub locals: Option<Locals>,
    pub frequency: f64,
    /// The chunk that it was split from, and is laid out after.
    pub follows: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Jump(usize),
    Test {
        code: u8,
        holds: usize,
        fails: usize,
    },
    /// The last step goes elsewhere, or nowhere.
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

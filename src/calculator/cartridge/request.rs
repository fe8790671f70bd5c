//! What a `С/П` can ask of a cartridge.

use serde::{Deserialize, Serialize};

use crate::machine::{Model, Place};

/// An operation, and where it was written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    pub operation: Operation,
    /// A position in the cartridge's `files`.
    pub file: usize,
    /// Counted from 1.
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Operation {
    /// Puts a word in X, in place of whichever of X and Y name it.
    Fetch(WordName),
    /// Copies the first of X, Y and Z that does not name the word into it.
    Store(WordName),
    /// Puts the number of a block's words in X, as a fetch would.
    Length(BlockName),
    /// Gives a block the words that it began with.
    Reset(BlockName),
    Goto(Place),
    Call {
        to: Place,
        keeping: Vec<Kept>,
    },
    Return,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WordName {
    pub block: BlockName,
    pub index: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BlockName {
    /// A position in the cartridge's `blocks`.
    Fixed(usize),
    /// The block whose position the calculator holds.
    In(Value),
}

/// Where a whole number in an address comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Value {
    Fixed(i32),
    X,
    Y,
    /// 0 to 14.
    Register(usize),
}

/// What gets its old value back when a call returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kept {
    Register(usize),
    Block(usize),
}

impl Request {
    pub const fn is_call(&self) -> bool {
        matches!(self.operation, Operation::Call { .. })
    }
}

impl Value {
    pub(super) const fn exists_on(self, model: Model) -> bool {
        !matches!(self, Self::Register(register) if register >= model.registers())
    }

    /// How many stack registers lie at or above it.
    const fn stack_depth(self) -> usize {
        match self {
            Self::Fixed(_) | Self::Register(_) => 0,
            Self::X => 1,
            Self::Y => 2,
        }
    }
}

impl BlockName {
    /// How much of the stack this name takes up.
    pub(super) const fn stack_depth(self) -> usize {
        match self {
            Self::Fixed(_) => 0,
            Self::In(value) => value.stack_depth(),
        }
    }
}

impl WordName {
    /// How much of the stack this name takes up.
    pub(super) fn stack_depth(self) -> usize {
        self.block.stack_depth().max(self.index.stack_depth())
    }
}

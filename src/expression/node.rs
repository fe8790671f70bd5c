//! An expression as a tree.

use super::slot::Slot;

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Constant(f64),
    Slot(Slot),
    Name(String),
    /// One of the program's words, as in `board[row][col]`.
    Element(String, Vec<Node>),
    Digit(Slot, Box<Node>),
    Call(Function, Vec<Node>),
    /// Operators of one precedence, from left to right. A flat list keeps long sums shallow.
    Chain(Box<Node>, Vec<(Operator, Node)>),
}

impl Node {
    /// Its value, if it is written as a number.
    pub fn constant(&self) -> Option<f64> {
        match self {
            Self::Constant(value) => Some(*value),
            Self::Call(Function::Negate, operand) => operand[0].constant().map(|value| -value),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Negate,
    Not,
    Abs,
    Int,
    Frac,
    Sign,
    Floor,
    Round,
    Sqrt,
    Pow,
    Min,
    Max,
    If,
    Pick,
    Bit,
    Place,
}

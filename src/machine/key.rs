use serde::{Deserialize, Serialize};

/// One of the 30 keys. The order is that of the keyboard matrix: three rows of ten.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)] // `label` names each one.
pub enum Key {
    D0,
    D1,
    D2,
    D3,
    D4,
    D5,
    D6,
    D7,
    D8,
    D9,
    Add,
    Subtract,
    Multiply,
    Divide,
    Swap,
    Point,
    Negate,
    Exponent,
    Clear,
    Enter,
    RunStop,
    Goto,
    Return,
    Call,
    Store,
    StepForward,
    Recall,
    StepBack,
    K,
    F,
}

#[rustfmt::skip]
const LABELS: [&str; 30] = [
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "+", "-", "×", "÷", "↔", ".", "/-/", "ВП", "Cx", "В↑",
    "С/П", "БП", "В/О", "ПП", "x→П", "ШГ→", "П→x", "ШГ←", "K", "F",
];

#[rustfmt::skip]
const ASCII_NAMES: [&str; 30] = [
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "+", "-", "*", "/", "<->", ".", "+/-", "EE", "CX", "ENT",
    "R/S", "GOTO", "RTN", "GSB", "STO", "SST", "RCL", "BST", "K", "F",
];

impl Key {
    /// Every key, in matrix order.
    #[rustfmt::skip]
    pub const ALL: [Self; 30] = {
        use Key::*;
        [
            D0, D1, D2, D3, D4, D5, D6, D7, D8, D9,
            Add, Subtract, Multiply, Divide, Swap, Point, Negate, Exponent, Clear, Enter,
            RunStop, Goto, Return, Call, Store, StepForward, Recall, StepBack, K, F,
        ]
    };

    /// The name on the cap, such as `x→П`.
    pub const fn label(self) -> &'static str {
        LABELS[self as usize]
    }

    /// A name that any keyboard can type, such as `STO`.
    pub const fn ascii_name(self) -> &'static str {
        ASCII_NAMES[self as usize]
    }

    /// The key that stands for a digit or a register, 0 to E.
    pub const fn for_nibble(nibble: u8) -> Option<Self> {
        match nibble {
            0..=9 => Some(Self::ALL[nibble as usize]),
            0xA..=0xE => Some(Self::ALL[nibble as usize + 5]),
            _ => None,
        }
    }

    /// The digit or register that this key stands for after a key such as `x→П` or `БП`.
    pub const fn nibble(self) -> Option<u8> {
        match self as u8 {
            index @ 0..=9 => Some(index),
            index @ 15..=19 => Some(index - 5),
            _ => None,
        }
    }

    /// The key's `(x, y)` on ИК1302's input.
    pub(crate) const fn matrix(self) -> (u8, u8) {
        let index = self as usize;
        ((index % 10) as u8 + 2, [1, 8, 9][index / 10])
    }
}

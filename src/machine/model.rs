use std::fmt;

use serde::{Deserialize, Serialize};

/// Which calculator is emulated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Model {
    /// 105 steps, 15 registers and the blue functions.
    #[default]
    Mk61,
    /// The same machine without ИК1306: 98 steps and 14 registers. It runs Б3-34 programs.
    Mk54,
}

impl Model {
    /// The number of data registers, which is also the number of words in the ring.
    pub const fn registers(self) -> usize {
        match self {
            Self::Mk61 => 15,
            Self::Mk54 => 14,
        }
    }

    /// The number of program steps: seven to a word.
    pub const fn steps(self) -> usize {
        self.registers() * 7
    }

    /// `mk61` or `mk54`, as files and the command line spell it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Mk61 => "mk61",
            Self::Mk54 => "mk54",
        }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Mk61 => "MK-61",
            Self::Mk54 => "MK-54",
        })
    }
}

/// The position of the Р–ГРД–Г switch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Angle {
    /// Р, on the left.
    #[default]
    #[serde(rename = "rad")]
    Radians,
    /// ГРД, in the middle.
    #[serde(rename = "grad")]
    Grads,
    /// Г, on the right.
    #[serde(rename = "deg")]
    Degrees,
}

impl Angle {
    /// The positions from left to right.
    pub const ALL: [Self; 3] = [Self::Radians, Self::Grads, Self::Degrees];

    /// `rad`, `grad` or `deg`, as files and key scripts spell it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Radians => "rad",
            Self::Grads => "grad",
            Self::Degrees => "deg",
        }
    }

    /// The switch's `(x, y)` on ИК1303's input.
    pub(crate) const fn matrix(self) -> (u8, u8) {
        match self {
            Self::Radians => (10, 1),
            Self::Degrees => (11, 1),
            Self::Grads => (12, 1),
        }
    }
}

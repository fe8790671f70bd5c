//! What the engine is in the middle of.

use serde::{Deserialize, Serialize};

use super::tube::Tube;
use crate::machine::{Key, Opcode};

/// Where instructions come from, and where they go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// From the keys.
    Manual,
    /// The same, while a jump's address is awaited.
    Jumping,
    /// From the keys into the program.
    Programming,
    /// One from the program, after `ПП`.
    Stepping,
    /// After `С/П`, until the first fetch.
    Starting,
    Running,
}

impl Mode {
    pub const fn is_from_program(self) -> bool {
        matches!(self, Self::Stepping | Self::Starting | Self::Running)
    }
}

/// What happens next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Idle,
    /// A key is noticed.
    Key(Key),
    /// `С/П` or `ПП` comes up. The tube has been lit until now.
    Release,
    /// A cell is fetched, with a flash.
    Fetch(Fetching),
    /// The instruction just fetched is carried out.
    Execute(Opcode),
    /// The tube comes on, and the calculator is idle.
    Settle(Tube),
    /// Nothing ever again.
    Hung,
}

/// What a fetch is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fetching {
    Instruction,
    /// The instruction after one that was refused. It is lost, and ЕГГОГ follows.
    AfterError,
    /// Where to jump.
    Address,
    /// No cell is read: a return, or a jump that is not taken. X is then brought to the tube.
    Skipped,
}

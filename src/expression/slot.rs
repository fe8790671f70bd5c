//! Names for the twenty places that hold a number, and sets of them that a game keeps secret.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

use crate::machine::{Memory, Number, Register, StackRegister, Text, text};

/// A data register, or one of the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "super::Scalar")]
pub enum Slot {
    Register(Register),
    Stack(StackRegister),
}

impl Slot {
    pub fn read(self, memory: &Memory) -> Option<Number> {
        match self {
            Self::Register(register) => memory.register(register),
            Self::Stack(register) => Some(memory.stack(register)),
        }
    }

    /// Fails for register e of an MK-54.
    pub fn write(self, memory: &mut Memory, number: Number) -> Result<(), Text> {
        let place = match self {
            Self::Register(register) => memory.registers.get_mut(register.index()),
            Self::Stack(register) => memory.stack.get_mut(register as usize),
        };
        *place.ok_or_else(|| text!("the MK-54 has no register {self}", "у МК-54 нет регистра {self}"))? = number;
        Ok(())
    }

    const fn bit(self) -> u32 {
        match self {
            Self::Register(register) => 1 << register.index(),
            Self::Stack(register) => 1 << (16 + register as usize),
        }
    }
}

impl FromStr for Slot {
    type Err = Text;

    fn from_str(name: &str) -> Result<Self, Text> {
        let latin = name.trim().to_lowercase().replace('х', "x").replace('у', "y").replace('т', "t");
        let stack = StackRegister::ALL.into_iter().find(|register| register.name() == latin);
        stack.map(Self::Stack).or_else(|| Register::from_name(name).map(Self::Register)).ok_or_else(|| {
            text!(
                "`{name}` is not a register; they are 0 to 9, a to e, x, y, z, t and x1",
                "`{name}` — не регистр; есть регистры 0–9, a–e, x, y, z, t и x1",
            )
        })
    }
}

impl TryFrom<super::Scalar> for Slot {
    type Error = Text;

    fn try_from(name: super::Scalar) -> Result<Self, Text> {
        name.0.parse()
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Register(register) => register.fmt(f),
            Self::Stack(register) => f.write_str(register.name()),
        }
    }
}

/// What the player may not look at just now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Masks(u32);

impl Masks {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u32::MAX);
    /// No slot has this bit, so revealing every register still leaves the trace masked.
    const WORKINGS: u32 = 1 << 31;

    /// The secret registers, and the stack below X, which they pass through.
    pub fn keeping(secrets: &[Slot]) -> Self {
        let stack = StackRegister::ALL[1..].iter().map(|&register| Slot::Stack(register));
        Self(Self::WORKINGS).with(stack.chain(secrets.iter().copied()))
    }

    pub fn with(self, slots: impl IntoIterator<Item = Slot>) -> Self {
        Self(slots.into_iter().fold(self.0, |bits, slot| bits | slot.bit()))
    }

    pub fn without(self, slots: impl IntoIterator<Item = Slot>) -> Self {
        Self(slots.into_iter().fold(self.0, |bits, slot| bits & !slot.bit()))
    }

    pub const fn hides(self, slot: Slot) -> bool {
        self.0 & slot.bit() != 0
    }

    /// Whether the trace, the chips, rewinding and the like would give a secret away.
    pub const fn hides_workings(self) -> bool {
        self.0 != 0
    }
}

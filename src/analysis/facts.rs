//! What is known of the machine just before a step, however it got there.

use super::instruction::{Instruction, X};
use super::step_set::StepSet;
use super::subject::Subject;
use crate::expression::Slot;
use crate::machine::Register;

/// Where a number may have come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Value {
    /// The last step of each typed number that it may be.
    pub typed: StepSet,
    /// A bit for each register whose preset it may be.
    presets: u16,
    /// It may have been calculated, or keyed by the user.
    pub is_computed: bool,
    /// It may have leading zeros or be minus zero, and so change when it is shown.
    pub is_raw: bool,
}

/// A number that is written in the listing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Preset(Register),
    /// By its last step.
    Typed(usize),
}

impl Value {
    pub const COMPUTED: Self = Self::computed(false);

    pub const fn computed(is_raw: bool) -> Self {
        Self { typed: StepSet::EMPTY, presets: 0, is_computed: true, is_raw }
    }

    pub fn of(source: Source) -> Self {
        match source {
            Source::Preset(register) => Self { presets: 1 << register.index(), ..Self::default() },
            Source::Typed(step) => Self { typed: StepSet::of(step), ..Self::default() },
        }
    }

    pub const fn or(self, other: Self) -> Self {
        Self {
            typed: self.typed.union(other.typed),
            presets: self.presets | other.presets,
            is_computed: self.is_computed || other.is_computed,
            is_raw: self.is_raw || other.is_raw,
        }
    }

    pub fn sources(self) -> impl Iterator<Item = Source> {
        let presets = (0..15).filter(move |index| self.presets >> index & 1 == 1).filter_map(Register::new);
        presets.map(Source::Preset).chain(self.typed.iter().map(Source::Typed))
    }

    pub const fn has_presets(self) -> bool {
        self.presets != 0
    }
}

/// What a digit may do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub lifts: bool,
    /// As after `В↑`.
    pub overwrites: bool,
    /// It carries on a number that the program is typing.
    pub joins: bool,
    /// It depends on what the user has keyed, if anything.
    pub follows_keys: bool,
}

impl Entry {
    const NONE: Self = Self { lifts: false, overwrites: false, joins: false, follows_keys: false };
    pub const LIFTS: Self = Self { lifts: true, ..Self::NONE };
    pub const OVERWRITES: Self = Self { overwrites: true, ..Self::NONE };
    pub const JOINS: Self = Self { joins: true, ..Self::NONE };
    pub const FOLLOWS_KEYS: Self = Self { follows_keys: true, ..Self::NONE };

    const fn or(self, other: Self) -> Self {
        Self {
            lifts: self.lifts || other.lifts,
            overwrites: self.overwrites || other.overwrites,
            joins: self.joins || other.joins,
            follows_keys: self.follows_keys || other.follows_keys,
        }
    }

    pub const fn may_lift(self) -> bool {
        self.lifts || self.follows_keys
    }

    pub const fn may_stay(self) -> bool {
        self.overwrites || self.joins
    }

    /// The number is over, and the lift is as it was.
    pub const fn ended(self) -> Self {
        Self { overwrites: self.may_stay(), joins: false, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facts {
    pub stack: [Value; 5],
    pub registers: [Value; 15],
    pub entry: Entry,
    /// The first step of the number that every way here has just been typing.
    pub number_start: Option<usize>,
    /// `ВП` may have come since X was last shown, so that `/-/` would change an exponent.
    pub in_exponent: bool,
    /// The calls that `В/О` may go back to.
    pub callers: StepSet,
    /// There may be no call to go back to.
    pub is_outermost: bool,
}

impl Facts {
    pub fn at_start(subject: &Subject) -> Self {
        let mut registers = [Value::COMPUTED; 15];
        for slot in subject.presets.keys() {
            if let Slot::Register(register) = *slot {
                registers[register.index()] = Value::of(Source::Preset(register));
            }
        }
        Self {
            stack: [Value::COMPUTED; 5],
            registers,
            entry: Entry::FOLLOWS_KEYS,
            number_start: None,
            in_exponent: false,
            callers: StepSet::EMPTY,
            is_outermost: true,
        }
    }

    /// Once the user has had the keys. The registers are taken to be left alone.
    pub const fn after_stop(self) -> Self {
        Self { stack: [Value::COMPUTED; 5], entry: Entry::FOLLOWS_KEYS, number_start: None, in_exponent: false, ..self }
    }

    pub fn or(&self, other: &Self) -> Self {
        Self {
            stack: std::array::from_fn(|place| self.stack[place].or(other.stack[place])),
            registers: std::array::from_fn(|index| self.registers[index].or(other.registers[index])),
            entry: self.entry.or(other.entry),
            number_start: self.number_start.filter(|_| self.number_start == other.number_start),
            in_exponent: self.in_exponent || other.in_exponent,
            callers: self.callers.union(other.callers),
            is_outermost: self.is_outermost || other.is_outermost,
        }
    }

    /// Whether the instruction takes its number from X2, and not from the keys just before it.
    pub const fn leans_on_x2(&self, instruction: Instruction) -> bool {
        let is_cut_off = self.number_start.is_none();
        match instruction {
            Instruction::Point | Instruction::Exponent => is_cut_off,
            Instruction::Negate => is_cut_off && self.in_exponent,
            Instruction::Digit(_) => is_cut_off && self.entry.joins,
            _ => false,
        }
    }

    /// The first step of the number that this instruction leaves in X, if it plainly types one.
    pub const fn typing_from(&self, step: usize, instruction: Instruction) -> Option<usize> {
        match instruction {
            Instruction::Digit(_) if !self.entry.joins => Some(step),
            _ if instruction.is_entry() => self.number_start,
            _ => None,
        }
    }

    /// The stack and the entry after an instruction that gives `result`.
    pub fn after(&self, step: usize, instruction: Instruction, result: Value) -> Self {
        let [lifted, level] = [true, false].map(|lifts| instruction.moved(self.stack, lifts, result));
        let mut stack = match (self.entry.may_lift(), self.entry.may_stay()) {
            (true, true) => std::array::from_fn(|place| lifted[place].or(level[place])),
            (true, false) => lifted,
            (false, _) => level,
        };
        stack[X].is_raw &= !instruction.shows_x();
        let entry = match instruction {
            Instruction::Digit(_) | Instruction::Exponent => Entry::JOINS,
            Instruction::Point => self.entry,
            Instruction::Negate if self.in_exponent && self.number_start.is_some() => self.entry,
            Instruction::Negate if self.in_exponent => self.entry.or(self.entry.ended()),
            Instruction::Negate | Instruction::Clear => self.entry.ended(),
            Instruction::Enter => Entry::OVERWRITES,
            _ => Entry::LIFTS,
        };
        let in_exponent = match instruction {
            Instruction::Exponent => true,
            Instruction::Digit(_) => self.in_exponent && self.entry.joins,
            _ => self.in_exponent && !instruction.shows_x(),
        };
        Self { stack, entry, in_exponent, number_start: self.typing_from(step, instruction), ..*self }
    }
}

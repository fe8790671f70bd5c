use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::chance::{Generator, Start};
use crate::machine::Text;

/// What a package or a test may ask of the compiler.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub edition: Edition,
    /// Where `random` starts.
    pub seed: u64,
    /// By `name` or `module.name`: what a global's first assignment gives it, in place of what is written.
    pub overrides: BTreeMap<String, Override>,
    /// Globals that must be readable at every stop. A name that the program lacks is passed over.
    pub observed: BTreeSet<String>,
    /// Makes a cartridge even of a program that fits the calculator.
    pub always_cartridge: bool,
    /// A package's program has a board that reads its words, so it cannot start again on the object tier.
    pub is_packaged: bool,
    /// Puts the program on the object tier, to repeat a run that outgrew the numeric one.
    pub restart: Option<Restart>,
    /// The name of a pass, after which the intermediate form is to be written out.
    pub show_after: Option<String>,
    /// Has the heap collected whenever about so many words have been allocated.
    pub small_heap: Option<usize>,
    pub switched_off: BTreeSet<Optimisation>,
}

/// How a run began that has outgrown the numeric tier.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Restart {
    pub(super) reason: Reason,
    pub(super) generator: Generator,
    /// See [`Start::state`].
    pub(super) random_state: Vec<u32>,
}

/// What put a program on the object tier. Its shape is part of the saved-state format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reason {
    /// A position in the program's files.
    pub file: usize,
    pub line: Option<usize>,
    pub why: Text,
}

/// Which rules the compiler follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edition {
    #[default]
    Current,
    /// Those of the release that wrote saved state 2, which holds a program's source and no debug information. They
    /// give that release's steps, stops and names, so that such a state can be read.
    First,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Override {
    Number(f64),
    Tuple(Vec<f64>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Optimisation {
    Inlining,
    Ranges,
    Forwarding,
    Coalescing,
    Countdowns,
    StackReuse,
    SharedCode,
    SpareRegisters,
}

#[cfg(test)]
impl Optimisation {
    pub const ALL: [Self; 8] = [
        Self::Inlining,
        Self::Ranges,
        Self::Forwarding,
        Self::Coalescing,
        Self::Countdowns,
        Self::StackReuse,
        Self::SharedCode,
        Self::SpareRegisters,
    ];
}

impl Options {
    pub(super) fn start(&self) -> Start<'_> {
        Start { seed: self.seed, state: self.restart.as_ref().map_or(&[], |restart| &restart.random_state) }
    }

    pub(super) fn is_current(&self) -> bool {
        self.edition == Edition::Current
    }

    pub(super) fn allows(&self, optimisation: Optimisation) -> bool {
        !self.switched_off.contains(&optimisation)
    }
}

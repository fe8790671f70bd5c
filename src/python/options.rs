use std::collections::{BTreeMap, BTreeSet};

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
    pub switched_off: BTreeSet<Optimisation>,
}

/// Which rules the compiler follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edition {
    #[default]
    Current,
    /// Those of the release that wrote saved state 2, which holds a program's source and no debug information. They
    /// give that release's steps, stops and names, so that such a state can be read.
    #[allow(dead_code)]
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
    pub(super) fn allows(&self, optimisation: Optimisation) -> bool {
        !self.switched_off.contains(&optimisation)
    }
}

//! A package in play: the stops so far, and what its companion makes of them.

use serde::{Deserialize, Serialize};

use super::companion::Prompt;
use super::expression::Scope;
use super::{Masks, Package};
use crate::calculator::Calculator;
use crate::formats::Options;
use crate::machine::{Address, Cycles, Display, Memory, Number};

pub const MOST_STOPS: usize = 1_000;

/// The calculator as it was when the program stopped, before the player typed over it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredStop", into = "StoredStop")]
pub struct Stop {
    pub at: Cycles,
    /// How many stops came before it.
    pub number: u32,
    pub display: Display,
    /// Without the program.
    pub memory: Memory,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredStop {
    at: Cycles,
    number: u32,
    display: Display,
    counter: u8,
    stack: [Number; 5],
    registers: Vec<Number>,
}

impl From<StoredStop> for Stop {
    fn from(StoredStop { at, number, display, counter, stack, registers }: StoredStop) -> Self {
        let memory =
            Memory { stack, registers, program: Vec::new(), counter: Address(counter), returns: [Address(0); 5] };
        Self { at, number, display, memory }
    }
}

impl From<Stop> for StoredStop {
    fn from(Stop { at, number, display, memory }: Stop) -> Self {
        Self { at, number, display, counter: memory.counter.0, stack: memory.stack, registers: memory.registers }
    }
}

impl Stop {
    pub fn of(calculator: &Calculator) -> Self {
        let memory = Memory { program: Vec::new(), returns: [Address(0); 5], ..calculator.memory() };
        Self { at: calculator.cycles(), number: 0, display: calculator.display(), memory }
    }
}

/// Notes where the calculator has stopped, and forgets the oldest stop if there are too many.
pub fn record_stop(stops: &mut Vec<Stop>, calculator: &Calculator) {
    let number = stops.last().map_or(0, |last| last.number.saturating_add(1));
    stops.drain(..(stops.len() + 1).saturating_sub(MOST_STOPS));
    stops.push(Stop { number, ..Stop::of(calculator) });
}

/// One stop, read by a package's rules.
pub struct Reading<'a> {
    pub package: &'a Package,
    pub prompt: Option<&'a Prompt>,
    pub masks: Masks,
    stop: &'a Stop,
    names: Vec<(&'a str, f64)>,
}

impl<'a> Reading<'a> {
    pub fn new(package: &'a Package, options: &Options, stop: &'a Stop, cheating: bool) -> Self {
        Self::choosing(package, options, stop, cheating, Self::matches)
    }

    /// The calculator as it was loaded. Only a prompt for anywhere and any time applies.
    pub fn before_any_stop(package: &'a Package, options: &Options, loaded: &'a Stop, cheating: bool) -> Self {
        Self::choosing(package, options, loaded, cheating, |_, prompt| prompt.at.0.is_empty() && prompt.when.is_none())
    }

    fn choosing(
        package: &'a Package,
        options: &Options,
        stop: &'a Stop,
        cheating: bool,
        applies: fn(&Self, &Prompt) -> bool,
    ) -> Self {
        let settings = package.manifest.settings.iter();
        let mut names: Vec<_> =
            settings.filter_map(|setting| Some((&*setting.name, setting.number(options)?))).collect();
        names.push(("stops", stop.number.into()));
        let mut reading = Self { package, prompt: None, masks: Masks::NONE, stop, names };
        let companion = &package.manifest.companion;
        reading.prompt = companion.stops.iter().find(|prompt| applies(&reading, prompt));
        reading.masks = match reading.prompt {
            _ if cheating || companion.secret.is_empty() => Masks::NONE,
            Some(prompt) => Masks::keeping(&companion.secret)
                .without(prompt.reveal.iter().copied())
                .with(prompt.hide.iter().copied()),
            None => Masks::keeping(&companion.secret),
        };
        reading
    }

    fn matches(&self, prompt: &Prompt) -> bool {
        let stopped_by = stopping_step(self.stop.memory.counter);
        let here =
            prompt.at.0.is_empty() || prompt.at.0.iter().any(|place| self.package.step(place) == Some(stopped_by));
        here && self.scope(&[]).allows(prompt.when.as_ref())
    }

    pub fn scope<'s>(&'s self, variables: &'s [(&'s str, f64)]) -> Scope<'s> {
        Scope {
            masks: self.masks,
            variables,
            outer: &self.names,
            definitions: &self.package.manifest.definitions.0,
            ..Scope::of(&self.stop.memory, &self.stop.display)
        }
    }
}

/// The step just before the counter. Past A4 the counter runs over steps 00 to 06, and then from 00 again.
fn stopping_step(counter: Address) -> usize {
    match (counter.step() + Address::STEPS - 1) % Address::STEPS {
        step @ ..105 => step,
        step @ ..112 => step - 105,
        step => step - 112,
    }
}

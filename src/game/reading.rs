//! What a package's companion makes of a stop.

use super::python_prompts::PROMPTS;
use crate::expression::{Budget, Masks, Scope, Slot, Variables, unpadded};
use crate::machine::Place;
use crate::package::companion::{Control, Prompt};
use crate::package::{Options, Package, TYPED_NAMES};
use crate::program::stop::Stop;
use crate::python::{Reader, StopKind, Value};

/// In nodes of expressions: for all the earlier stops together, and again for the last.
pub const BUDGET: usize = 1_000_000;

/// One stop, read by a package's rules.
pub struct Reading<'a> {
    pub package: &'a Package,
    pub prompt: Option<&'a Prompt>,
    pub masks: Masks,
    pub(super) stop: &'a Stop,
    pub(super) names: Vec<(&'a str, f64)>,
    pub(super) budget: Budget,
    /// Whether every earlier stop that matters could be read in reasonable time.
    pub(super) has_whole_past: bool,
}

impl<'a> Reading<'a> {
    pub fn new(package: &'a Package, options: &Options, stop: &'a Stop, cheating: bool) -> Self {
        let reading = Self::without_prompt(package, options, stop);
        let here = reading.place();
        let mut prompts = package.manifest.companion.stops.iter().zip(&package.stop_places);
        // After an exception, Python's variables describe no stop of the game.
        let has_failed = package.python.is_some() && stop.display.is_error();
        let found = prompts.find(|(prompt, places)| {
            !has_failed
                && (places.is_empty() || places.contains(&here))
                && reading.scope(&[]).allows(prompt.when.as_ref())
        });
        let prompt = found.map(|(prompt, _)| prompt).or_else(|| reading.python_prompt());
        reading.with_prompt(prompt, cheating)
    }

    /// The calculator as it was loaded. Only a prompt for anywhere and any time applies.
    pub fn before_any_stop(package: &'a Package, options: &Options, loaded: &'a Stop, cheating: bool) -> Self {
        let mut prompts = package.manifest.companion.stops.iter();
        let prompt = prompts.find(|prompt| prompt.at.0.is_empty() && prompt.when.is_none());
        let prompt = if package.python.is_some() { Some(&PROMPTS.start) } else { prompt };
        Self::without_prompt(package, options, loaded).with_prompt(prompt, cheating)
    }

    pub(super) fn without_prompt(package: &'a Package, options: &Options, stop: &'a Stop) -> Self {
        let settings = package.manifest.settings.iter();
        let mut names: Vec<_> =
            settings.filter_map(|setting| Some((&*setting.name, setting.number(options)?))).collect();
        names.push(("stops", stop.number.into()));
        let budget = Budget::new(BUDGET);
        budget.spend(names.len());
        let mut reading = Self { package, prompt: None, masks: Masks::NONE, stop, names, budget, has_whole_past: true };
        for (name, typed) in TYPED_NAMES.into_iter().zip(stop.typed.into_iter().flatten()) {
            if let Some(value) = unpadded(typed) {
                reading.offer_name(name, value);
            }
        }
        reading
    }

    /// Gives a name this value, unless the package means something else by it.
    pub(super) fn offer_name(&mut self, name: &'a str, value: f64) {
        if self.package.manifest.definitions.get(name).is_none() {
            self.names.push((name, value));
        }
    }

    fn with_prompt(mut self, prompt: Option<&'a Prompt>, cheating: bool) -> Self {
        let secret = &self.package.manifest.companion.secret;
        self.prompt = prompt;
        self.offer_name("running", 0.0);
        if !cheating && !secret.is_empty() {
            self.masks = Masks::keeping(secret);
            if let Some(prompt) = prompt {
                self.masks = self.masks.without(prompt.reveal.iter().copied()).with(prompt.hide.iter().copied());
            }
        }
        self
    }

    pub(super) fn with_switches(mut self, on: &[String]) -> Self {
        let switches = self.package.manifest.board.switches.0.iter();
        self.names.extend(switches.map(|(name, _)| (name.as_str(), f64::from(on.contains(name)))));
        self
    }

    /// Takes the notes of the stop before, and brings them up to date. One whose new value is unknown keeps its old.
    pub(super) fn with_notes(mut self, values: &mut [f64]) -> Self {
        let notes = &self.package.manifest.companion.notes.0;
        let first = self.names.len();
        self.names.extend(notes.iter().map(|(name, _)| name.as_str()).zip(values.iter().copied()));
        for (index, (_, note)) in notes.iter().enumerate() {
            values[index] = self.scope(&[]).value(note).unwrap_or(values[index]);
            self.names[first + index].1 = values[index];
        }
        self
    }

    pub(super) fn python(&self) -> Option<Reader<'a>> {
        Some(self.package.python.as_ref()?.reader(&self.stop.memory, self.stop.cartridge.as_ref()))
    }

    pub(super) fn python_prompt(&self) -> Option<&'static Prompt> {
        let reader = self.python()?;
        if self.stop.display.is_error() {
            return Some(&PROMPTS.again);
        }
        let stop = self.package.python.as_ref()?.stop(reader.place())?;
        Some(match stop.kind {
            _ if stop.is_last => &PROMPTS.again,
            StopKind::Input => &PROMPTS.number,
            StopKind::WholeInput => &PROMPTS.whole_number,
            StopKind::Print | StopKind::Pause | StopKind::End => &PROMPTS.carry_on,
        })
    }

    /// The stop's own controls and the shared ones. A stop of Python's that has no way on gets Python's usual ones.
    pub(super) fn controls(&self) -> Vec<&'a Control> {
        let Some(prompt) = self.prompt else { return Vec::new() };
        let companion = &self.package.manifest.companion;
        let mut controls: Vec<_> = prompt.controls.iter().collect();
        if prompt.outcome.is_none() && companion.stops.iter().any(|own| std::ptr::eq(own, prompt)) {
            controls.extend(&companion.controls);
            if controls.is_empty() && prompt.tick.is_none() && prompt.click.is_none() {
                controls.extend(self.python_prompt().into_iter().flat_map(|usual| &usual.controls));
            }
        }
        controls
    }

    /// The step that stopped the program.
    pub(super) fn place(&self) -> Place {
        let memory = &self.stop.memory;
        let page = self.stop.cartridge.as_ref().map_or(0, |cartridge| cartridge.page());
        Place { page, step: memory.counter.previous().cell(memory.model()) }
    }

    pub fn scope<'s>(&'s self, variables: &'s [(&'s str, f64)]) -> Scope<'s> {
        Scope {
            masks: self.masks,
            variables,
            outer: &self.names,
            definitions: &self.package.manifest.definitions.0,
            program: Some(self),
            budget: Some(&self.budget),
            ..Scope::of(&self.stop.memory, &self.stop.display)
        }
    }
}

impl Variables for Reading<'_> {
    fn read(&self, name: &str, indexes: &[usize]) -> Option<f64> {
        if let Some(python) = self.python() {
            let item = |value, &index| if let Value::List(list) = value { python.item(list, index) } else { None };
            return match indexes.iter().try_fold(python.global(name)?, item)? {
                Value::Number(number) => Some(number),
                Value::List(_) => None,
            };
        }
        if let Some(&register) = self.package.listing.register_names.get(name) {
            let slot = Slot::Register(register);
            return unpadded(slot.read(&self.stop.memory).filter(|_| indexes.is_empty() && !self.masks.hides(slot))?);
        }
        let cartridge = self.stop.cartridge.as_ref()?;
        let blocks = cartridge.contents();
        // Blocks are searched one by one.
        self.budget.spend(blocks.blocks.len() / 64);
        match *indexes {
            [] => unpadded(cartridge.word(blocks.block_named(name)?, 0)?),
            [index] => unpadded(cartridge.word(blocks.block_named(name)?, index)?),
            _ => None,
        }
    }
}

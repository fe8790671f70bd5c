//! What a package's companion makes of a stop.

use std::cell::OnceCell;

use super::python_prompts::PROMPTS;
use crate::expression::{Budget, Masks, Misread, Names, Scope, unpadded};
use crate::machine::{Place, Text};
use crate::package::companion::{Control, Prompt};
use crate::package::{Options, TYPED_NAMES};
use crate::program::Program;
use crate::program::stop::Stop;
use crate::program::variables::Variables;
use crate::python::{Reader, StopKind};

/// In nodes of expressions: for all the earlier stops together, and again for the last.
pub const BUDGET: usize = 1_000_000;

/// One stop, read by a package's rules.
pub struct Reading<'a> {
    pub program: &'a Program,
    pub prompt: Option<&'a Prompt>,
    pub masks: Masks,
    pub(super) stop: &'a Stop,
    pub(super) names: Vec<(&'a str, f64)>,
    pub(super) budget: Budget,
    /// Whether every earlier stop that matters could be read in reasonable time.
    pub(super) has_whole_past: bool,
    /// The first expression that has used one of the program's names in a way that can never work.
    pub(super) mistake: OnceCell<Text>,
}

impl<'a> Reading<'a> {
    pub fn new(program: &'a Program, options: &Options, stop: &'a Stop, cheating: bool) -> Self {
        let reading = Self::without_prompt(program, options, stop);
        let here = reading.place();
        let mut prompts = program.manifest().companion.stops.iter().zip(program.stop_places());
        // After an exception, Python's variables describe no stop of the game.
        let has_failed = program.is_python() && stop.display.is_error();
        let found = prompts.find(|(prompt, places)| {
            !has_failed
                && (places.is_empty() || places.contains(&here))
                && reading.scope(&[]).allows(prompt.when.as_ref())
        });
        let prompt = found.map(|(prompt, _)| prompt).or_else(|| reading.python_prompt());
        reading.with_prompt(prompt, cheating)
    }

    /// The calculator as it was loaded. Only a prompt for anywhere and any time applies.
    pub fn before_any_stop(program: &'a Program, options: &Options, loaded: &'a Stop, cheating: bool) -> Self {
        let mut prompts = program.manifest().companion.stops.iter();
        let prompt = prompts.find(|prompt| prompt.at.0.is_empty() && prompt.when.is_none());
        let prompt = if program.is_python() { Some(&PROMPTS.start) } else { prompt };
        Self::without_prompt(program, options, loaded).with_prompt(prompt, cheating)
    }

    pub(super) fn without_prompt(program: &'a Program, options: &Options, stop: &'a Stop) -> Self {
        let settings = program.manifest().settings.iter();
        let mut names: Vec<_> =
            settings.filter_map(|setting| Some((&*setting.name, setting.number(options)?))).collect();
        names.push(("stops", stop.number.into()));
        let budget = Budget::new(BUDGET);
        budget.spend(names.len());
        let mut reading = Self {
            program,
            prompt: None,
            masks: Masks::NONE,
            stop,
            names,
            budget,
            has_whole_past: true,
            mistake: OnceCell::new(),
        };
        for (name, typed) in TYPED_NAMES.into_iter().zip(stop.typed.into_iter().flatten()) {
            if let Some(value) = unpadded(typed) {
                reading.offer_name(name, value);
            }
        }
        reading
    }

    /// Gives a name this value, unless the package means something else by it.
    pub(super) fn offer_name(&mut self, name: &'a str, value: f64) {
        if self.program.manifest().definitions.get(name).is_none() {
            self.names.push((name, value));
        }
    }

    fn with_prompt(mut self, prompt: Option<&'a Prompt>, cheating: bool) -> Self {
        let secret = &self.program.manifest().companion.secret;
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
        let switches = self.program.manifest().board.switches.0.iter();
        self.names.extend(switches.map(|(name, _)| (name.as_str(), f64::from(on.contains(name)))));
        self
    }

    /// Takes the notes of the stop before, and brings them up to date. One whose new value is unknown keeps its old.
    pub(super) fn with_notes(mut self, values: &mut [f64]) -> Self {
        let notes = &self.program.manifest().companion.notes.0;
        let first = self.names.len();
        self.names.extend(notes.iter().map(|(name, _)| name.as_str()).zip(values.iter().copied()));
        for (index, (_, note)) in notes.iter().enumerate() {
            values[index] = self.scope(&[]).value(note).unwrap_or(values[index]);
            self.names[first + index].1 = values[index];
        }
        self
    }

    pub(super) fn python(&self) -> Option<Reader<'a>> {
        self.variables().python()
    }

    fn variables(&self) -> Variables<'a> {
        Variables::at_stop(self.program.source_map(), &self.stop.memory, self.stop.cartridge.as_ref(), self.masks)
    }

    pub(super) fn python_prompt(&self) -> Option<&'static Prompt> {
        let reader = self.python()?;
        if self.stop.display.is_error() {
            return Some(&PROMPTS.again);
        }
        let stop = self.program.source_map().python.as_ref()?.stop(reader.place())?;
        Some(match stop.kind {
            _ if stop.is_last => &PROMPTS.again,
            StopKind::Input | StopKind::Line => &PROMPTS.number,
            StopKind::WholeInput => &PROMPTS.whole_number,
            StopKind::Print | StopKind::Pause | StopKind::End => &PROMPTS.carry_on,
        })
    }

    /// The stop's own controls and the shared ones. A stop of Python's that has no way on gets Python's usual ones.
    pub(super) fn controls(&self) -> Vec<&'a Control> {
        let Some(prompt) = self.prompt else { return Vec::new() };
        let companion = &self.program.manifest().companion;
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
            definitions: &self.program.manifest().definitions.0,
            program: Some(self),
            mistake: Some(&self.mistake),
            budget: Some(&self.budget),
            ..Scope::of(&self.stop.memory, &self.stop.display)
        }
    }
}

impl Names for Reading<'_> {
    fn read(&self, name: &str, indexes: &[usize]) -> Result<f64, Misread> {
        self.variables().read(name, indexes)
    }

    fn cost(&self) -> usize {
        self.variables().cost()
    }
}

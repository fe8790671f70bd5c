//! What a package's companion makes of a stop.

use crate::expression::{Masks, Scope};
use crate::package::companion::Prompt;
use crate::package::{Options, Package};
use crate::program::stop::Stop;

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
        let stopped_by = self.stop.memory.counter.previous().cell(self.stop.memory.model());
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

//! Puts a package into a fresh calculator: steps, presets and settings.

use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::source_map::SourceMap;
use crate::calculator::{Calculator, Engine};
use crate::diagnostic::Diagnostic;
use crate::expression::{Scalar, Slot};
use crate::formats::{Listing, read_listing};
use crate::machine::{Address, Memory, Model, Number, Place, text};
use crate::package::json::Entries;
use crate::package::manifest::{Preset, Setting};
use crate::package::settings::Chosen;
use crate::package::{Options, Package};

/// A random preset has seven decimals.
const RANDOM_STEPS: u64 = 10_000_000;

/// A package, with the steps that were built for it.
#[derive(Clone, Copy)]
pub(super) struct Presets<'a> {
    pub package: &'a Package,
    pub listing: &'a Listing,
    pub source: &'a SourceMap,
}

/// The step that a package means by a label or an address.
pub(super) fn place(package: &Package, source: &SourceMap, Scalar(name): &Scalar) -> Result<Place, Diagnostic> {
    let place = source.place_named(name).filter(|place| place.step < Model::Mk61.steps());
    place.ok_or_else(|| {
        package
            .fault(name, text!("the listing has no label or step `{name}`", "в листинге нет метки или шага `{name}`"))
    })
}

impl Presets<'_> {
    pub fn load(self, engine: &Engine, options: &Options) -> Result<Calculator, Diagnostic> {
        let model = options.model.unwrap_or(self.model());
        let memory = self.memory(model, options)?;
        let mut calculator = Calculator::new(model, engine);
        calculator
            .set_angle(self.package.manifest.angle.map(|angle| angle.0).or(self.listing.angle).unwrap_or_default());
        calculator.edit(|blank| *blank = memory);
        if let Some(cartridge) = &self.listing.cartridge {
            calculator.insert(Arc::clone(cartridge)).map_err(|why| Diagnostic::new(&self.package.file, why))?;
        }
        for setting in self.package.manifest.settings.iter().filter(|_| !self.package.is_python()) {
            if let Some(block) = setting.variable.as_deref().and_then(|name| self.writable_block(name))
                && let Some(number) = setting.number(options).and_then(Number::from_f64)
                && let Some(cartridge) = calculator.cartridge_mut()
            {
                cartridge.set_word(block, 0, number);
            }
        }
        Ok(calculator)
    }

    fn model(self) -> Model {
        self.package.manifest.model.map(|name| name.0.model()).or(self.listing.model).unwrap_or_default()
    }

    fn writable_block(self, name: &str) -> Option<usize> {
        let cartridge = self.listing.cartridge.as_ref()?;
        cartridge.block_named(name).filter(|&block| cartridge.blocks[block].writable)
    }

    /// A step that the package changes or starts from.
    fn known_step(self, name: &Scalar) -> Result<usize, Diagnostic> {
        if self.listing.cartridge.is_some() || self.package.is_python() {
            let message = text!(
                "the steps of a cartridge or of Python cannot be chosen; give the setting a `variable`",
                "шаги картриджа или программы на Python выбирать нельзя; дайте настройке `variable`",
            );
            return Err(self.package.fault(&name.0, message));
        }
        Ok(place(self.package, self.source, name)?.step)
    }

    fn memory(self, model: Model, options: &Options) -> Result<Memory, Diagnostic> {
        let settings = &self.package.manifest.settings;
        let is_known = |name: &&String| settings.iter().any(|setting| setting.name.eq_ignore_ascii_case(name));
        if let Some(name) = options.settings.keys().find(|name| !is_known(name)) {
            let known = settings.iter().map(|setting| setting.name.as_str()).collect::<Vec<_>>().join(", ");
            let message = text!("there is no setting `{name}`", "настройки `{name}` нет");
            let error = Diagnostic::new(&self.package.file, message);
            return Err(if known.is_empty() {
                error
            } else {
                error.with_help(text!("it has {known}", "есть {known}"))
            });
        }
        let random = ChaCha8Rng::seed_from_u64(options.seed.unwrap_or_else(rand::random));
        let mut filling = Filling { presets: self, memory: Memory::blank(model), random };
        filling.steps(0, &self.listing.code, "")?;
        for &(slot, number) in &self.listing.presets {
            filling.preset(slot, Preset::Fixed(number))?;
        }
        filling.presets(&self.package.manifest.registers)?;
        for setting in settings {
            filling.setting(setting, setting.value(options))?;
        }
        if let Some(counter) = &self.package.manifest.counter {
            filling.memory.counter = Address::of_step(self.known_step(counter)?);
        }
        Ok(filling.memory)
    }
}

struct Filling<'a> {
    presets: Presets<'a>,
    memory: Memory,
    random: ChaCha8Rng,
}

impl Filling<'_> {
    /// `written` is the JSON value to blame if they do not fit.
    fn steps(&mut self, from: usize, code: &[u8], written: &str) -> Result<(), Diagnostic> {
        let (needed, steps) = (from + code.len(), self.memory.program.len());
        // Zeros past the end are what a dump of a longer memory pads with.
        let used = code.iter().rposition(|&byte| byte != 0).map_or(0, |last| from + last + 1);
        if used > steps || from >= steps {
            let message = text!(
                "this needs {needed} steps, and the calculator has {steps}",
                "нужно шагов: {needed}, а у калькулятора их {steps}"
            );
            return Err(self.presets.package.fault(written, message));
        }
        self.memory.program[from..].iter_mut().zip(code).for_each(|(cell, &byte)| *cell = byte);
        Ok(())
    }

    fn preset(&mut self, slot: Slot, preset: Preset) -> Result<(), Diagnostic> {
        let number = match preset {
            Preset::Fixed(number) => number,
            // The raw stream, unlike rand's ranges, is the same in every version, so a shared seed stays good.
            Preset::Random => {
                let drawn = 1 + self.random.next_u64() % (RANDOM_STEPS - 1);
                Number::from_f64(drawn as f64 / RANDOM_STEPS as f64).unwrap_or_default()
            }
        };
        slot.write(&mut self.memory, number).map_err(|message| self.presets.package.fault(&slot.to_string(), message))
    }

    /// In the registers' order, so that a seed means the same however the JSON is sorted.
    fn presets(&mut self, presets: &Entries<Slot, Preset>) -> Result<(), Diagnostic> {
        let mut sorted = presets.0.clone();
        sorted.sort_by_key(|&(slot, _)| slot);
        sorted.into_iter().try_for_each(|(slot, preset)| self.preset(slot, preset))
    }

    fn setting(&mut self, setting: &Setting, value: &str) -> Result<(), Diagnostic> {
        let package = self.presets.package;
        match setting.choose(value).map_err(|message| package.fault(&setting.name, message))? {
            Chosen::Number(number) => {
                if let Some(slot) = setting.register {
                    self.preset(slot, Preset::Fixed(Number::from_f64(number.into()).unwrap_or_default()))?;
                }
                if let Some(step) = &setting.step {
                    self.steps(self.presets.known_step(step)?, &[number as u8], &step.0)?;
                }
            }
            Chosen::Choice(_, choice) => {
                for (step, Scalar(words)) in &choice.steps.0 {
                    let patch = read_listing(&format!("{} ({})", package.file, setting.name), words, Model::Mk61)?;
                    self.steps(self.presets.known_step(step)?, &patch.code, words)?;
                }
                self.presets(&choice.registers)?;
            }
            Chosen::Text => {}
        }
        Ok(())
    }
}

impl Presets<'_> {
    /// Applies the defaults and each choice once, so that no setting can fail later.
    pub fn try_settings(self) -> Result<(), Diagnostic> {
        let memory = self.memory(self.model(), &Options::default().with_seed(0))?;
        let mut filling = Filling { presets: self, memory, random: ChaCha8Rng::seed_from_u64(0) };
        for setting in &self.package.manifest.settings {
            if let Some(name) = &setting.variable
                && !self
                    .source
                    .python
                    .as_ref()
                    .map_or(self.writable_block(name).is_some(), |python| python.has_global(name))
            {
                let message = text!("the program has no variable `{name}`", "в программе нет переменной `{name}`");
                return Err(self.package.fault(name, message));
            }
            setting.choices.iter().try_for_each(|choice| filling.setting(setting, &choice.value.0))?;
        }
        Ok(())
    }
}

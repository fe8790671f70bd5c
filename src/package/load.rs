//! Puts a package into a fresh calculator: steps, presets and settings.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Package;
use super::json::Entries;
use super::manifest::{Choice, Preset, Setting};
use crate::calculator::{Calculator, Engine};
use crate::diagnostic::Diagnostic;
use crate::expression::{Scalar, Slot};
use crate::formats::read_listing;
use crate::machine::{Address, Memory, Model, Number, Text, text};
use crate::package::Options;

/// A random preset has seven decimals.
const RANDOM_STEPS: u64 = 10_000_000;

/// What a setting has been set to.
enum Chosen<'a> {
    Number(i32),
    Choice(usize, &'a Choice),
}

impl Setting {
    /// The value that the options give it, or else its default.
    pub fn value<'a>(&'a self, options: &'a Options) -> &'a str {
        let given = options.settings.iter().find(|(name, _)| name.eq_ignore_ascii_case(&self.name));
        given.map_or(&self.default.0, |(_, value)| value.trim())
    }

    /// The value as expressions see it.
    pub fn number(&self, options: &Options) -> Option<f64> {
        Some(match self.choose(self.value(options)).ok()? {
            Chosen::Number(number) => number.into(),
            Chosen::Choice(position, choice) => choice.value.0.parse().unwrap_or(position as f64),
        })
    }

    fn choose(&self, value: &str) -> Result<Chosen<'_>, Text> {
        let name = &self.name;
        if let Some(range) = self.range {
            let (least, most) = (range.0.min(range.1), range.0.max(range.1));
            let number = value.parse().ok().filter(|number| (least..=most).contains(number));
            return number.map(Chosen::Number).ok_or_else(|| {
                text!(
                    "the setting `{name}` is a whole number from {least} to {most}, not `{value}`",
                    "настройка `{name}` — целое число от {least} до {most}, а не `{value}`",
                )
            });
        }
        let found = self.choices.iter().enumerate().find(|(_, choice)| choice.value.0.eq_ignore_ascii_case(value));
        found.map(|(position, choice)| Chosen::Choice(position, choice)).ok_or_else(|| {
            let values = self.choices.iter().map(|choice| choice.value.0.as_str()).collect::<Vec<_>>().join(", ");
            text!(
                "the setting `{name}` is one of {values}, not `{value}`",
                "настройка `{name}` — одно из {values}, а не `{value}`"
            )
        })
    }
}

impl Package {
    pub fn load(&self, engine: &Engine, options: &Options) -> Result<Calculator, Diagnostic> {
        let model = options.model.or(self.manifest.model.map(|model| model.0)).unwrap_or_default();
        let memory = self.memory(model, options)?;
        let mut calculator = Calculator::new(model, engine);
        calculator.set_angle(self.manifest.angle.0);
        calculator.edit(|blank| *blank = memory);
        Ok(calculator)
    }

    /// Whether a seed makes any difference to it.
    pub fn is_random(&self) -> bool {
        let chosen = self.manifest.settings.iter().flat_map(|setting| &setting.choices).map(|choice| &choice.registers);
        let mut presets = chosen.chain([&self.manifest.registers]).flat_map(|presets| &presets.0);
        presets.any(|(_, preset)| matches!(preset, Preset::Random))
    }

    pub(super) fn memory(&self, model: Model, options: &Options) -> Result<Memory, Diagnostic> {
        let settings = &self.manifest.settings;
        let is_known = |name: &&String| settings.iter().any(|setting| setting.name.eq_ignore_ascii_case(name));
        if let Some(name) = options.settings.keys().find(|name| !is_known(name)) {
            let known = settings.iter().map(|setting| setting.name.as_str()).collect::<Vec<_>>().join(", ");
            let message = text!("there is no setting `{name}`", "настройки `{name}` нет");
            let error = Diagnostic::new(&self.file, message);
            return Err(if known.is_empty() {
                error
            } else {
                error.with_help(text!("it has {known}", "есть {known}"))
            });
        }
        let random = ChaCha8Rng::seed_from_u64(options.seed.unwrap_or_else(rand::random));
        let mut filling = Filling { package: self, memory: Memory::blank(model), random };
        filling.steps(0, &self.listing.code, "")?;
        filling.presets(&self.manifest.registers)?;
        for setting in settings {
            filling.setting(setting, setting.value(options))?;
        }
        if let Some(counter) = &self.manifest.counter {
            filling.memory.counter = Address::of_step(self.known_step(counter)?);
        }
        Ok(filling.memory)
    }
}

struct Filling<'a> {
    package: &'a Package,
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
            return Err(self.package.fault(written, message));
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
        slot.write(&mut self.memory, number).map_err(|message| self.package.fault(&slot.to_string(), message))
    }

    /// In the registers' order, so that a seed means the same however the JSON is sorted.
    fn presets(&mut self, presets: &Entries<Slot, Preset>) -> Result<(), Diagnostic> {
        let mut sorted = presets.0.clone();
        sorted.sort_by_key(|&(slot, _)| slot);
        sorted.into_iter().try_for_each(|(slot, preset)| self.preset(slot, preset))
    }

    fn setting(&mut self, setting: &Setting, value: &str) -> Result<(), Diagnostic> {
        let package = self.package;
        match setting.choose(value).map_err(|message| package.fault(&setting.name, message))? {
            Chosen::Number(number) => {
                if let Some(slot) = setting.register {
                    self.preset(slot, Preset::Fixed(Number::from_f64(number.into()).unwrap_or_default()))?;
                }
                if let Some(step) = &setting.step {
                    self.steps(package.known_step(step)?, &[number as u8], &step.0)?;
                }
            }
            Chosen::Choice(_, choice) => {
                for (step, Scalar(words)) in &choice.steps.0 {
                    let patch = read_listing(&format!("{} ({})", package.file, setting.name), words, Model::Mk61)?;
                    self.steps(package.known_step(step)?, &patch.code, words)?;
                }
                self.presets(&choice.registers)?;
            }
        }
        Ok(())
    }
}

impl Package {
    /// Applies the defaults and each choice once, so that no setting can fail later.
    pub(super) fn try_settings(&self) -> Result<(), Diagnostic> {
        let model = self.manifest.model.map_or(Model::Mk61, |model| model.0);
        let memory = self.memory(model, &Options::default().with_seed(0))?;
        let mut filling = Filling { package: self, memory, random: ChaCha8Rng::seed_from_u64(0) };
        for setting in &self.manifest.settings {
            setting.choices.iter().try_for_each(|choice| filling.setting(setting, &choice.value.0))?;
        }
        Ok(())
    }
}

//! The options that choose a calculator and open a program for it.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::outcome::{Failure, tell};
use crate::calculator::Engine;
use crate::chips::rom::Rom;
use crate::host::collections::{Collections, Name};
use crate::host::{Home, rom};
use crate::machine::{Device, Model, Text};
use crate::package::Options;
use crate::program::Program;

#[derive(clap::Args)]
#[group(id = "machine")]
pub struct Args {
    /// What does the calculating
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    engine: EngineChoice,
    /// The calculator, if not the one that the program names
    #[arg(long, value_enum, ignore_case = true)]
    model: Option<ModelChoice>,
    /// The ROM image, in place of MK61_ROM or the installed one
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum EngineChoice {
    /// The chips if a ROM is found, and otherwise the built-in engine
    #[default]
    Auto,
    /// The chips running their microcode, compiled to native code
    Chips,
    /// The chips, one plain tick at a time
    Reference,
    /// Our own MK-61, which needs no ROM
    Builtin,
}

#[derive(Clone, Copy, ValueEnum)]
enum ModelChoice {
    #[value(alias = "mk-61")]
    Mk61,
    #[value(alias = "mk-52")]
    Mk52,
    #[value(alias = "mk-54")]
    Mk54,
}

impl Args {
    pub(super) fn rom(&self) -> Result<Option<Rom>, Failure> {
        Ok(rom::find(self.rom.as_deref(), &Home::of_user())?.map(|found| found.rom))
    }

    pub(super) fn engine(&self) -> Result<Engine, Failure> {
        if self.engine == EngineChoice::Builtin && self.rom.is_none() {
            return Ok(Engine::Builtin);
        }
        match (self.engine, self.rom()?) {
            (EngineChoice::Builtin, _) | (EngineChoice::Auto, None) => Ok(Engine::Builtin),
            (EngineChoice::Auto | EngineChoice::Chips, Some(rom)) => Ok(Engine::Chips(rom)),
            (EngineChoice::Reference, Some(rom)) => Ok(Engine::Reference(rom)),
            (EngineChoice::Chips | EngineChoice::Reference, None) => Err(Text::same(
                "this engine needs the ROM, and none was found; run `mk61 rom fetch`, or give --rom FILE or MK61_ROM",
            )
            .into()),
        }
    }

    /// Whether neither an engine nor a ROM was named.
    pub(super) fn leaves_the_engine_open(&self) -> bool {
        self.engine == EngineChoice::Auto
            && self.rom.is_none()
            && crate::platform::environment::variable("MK61_ROM").is_none()
    }

    pub(super) fn names_an_engine(&self) -> bool {
        self.engine != EngineChoice::Auto
    }

    pub(super) fn device(&self) -> Option<Device> {
        self.model.map(|model| match model {
            ModelChoice::Mk61 => Device::Mk61,
            ModelChoice::Mk52 => Device::Mk52,
            ModelChoice::Mk54 => Device::Mk54,
        })
    }

    pub(super) fn model(&self) -> Option<Model> {
        self.device().map(Device::model)
    }

    pub(super) fn options(&self) -> Options {
        Options { model: self.model(), ..Options::default() }
    }

    /// Opens a file, a bundled program or one from a collection, and prints its warnings.
    pub(super) fn open(&self, name: &Path, options: &Options) -> Result<Program, Failure> {
        let program = match Name::in_place_of_file(name) {
            Some(name) => Collections::of(&Home::of_user()).get(&name?)?,
            None => Program::find(name, options)?,
        };
        program.warnings().iter().for_each(tell);
        Ok(program)
    }
}

//! Opens the listing that `explain` and `shrink` work on.

use std::path::{Path, PathBuf};

use super::outcome::{Failure, tell};
use super::{machine, tube_number};
use crate::analysis::Subject;
use crate::calculator::{Calculator, Engine};
use crate::debugger::subject_of;
use crate::diagnostic::Diagnostic;
use crate::expression::Slot;
use crate::formats::decode_text;
use crate::formats::listing::read_listing_of_any_length;
use crate::machine::{Number, Register, Text};
use crate::platform::files;
use crate::program::Program;

#[derive(clap::Args)]
#[group(id = "study")]
pub struct Args {
    /// A file, which may be too long to load, or a bundled name such as `hunter`
    pub program: PathBuf,
    /// Give a register a preset, such as the address of an indirect jump
    #[arg(long, value_name = "REG=VALUE")]
    set: Vec<String>,
    /// Draw a package's random presets from this seed
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    machine: machine::Args,
}

pub struct Studied {
    pub subject: Subject,
    /// `None` for a listing that is too long.
    pub loaded: Option<(Program, Calculator)>,
}

impl Studied {
    /// Whether the file itself gives the register a number.
    pub fn is_preset(&self, register: Register) -> bool {
        let held = self.loaded.as_ref().and_then(|(_, calculator)| calculator.memory().register(register));
        held.is_some_and(|number| number != Number::ZERO)
    }
}

impl Args {
    pub fn open(&self) -> Result<Studied, Failure> {
        let options = self.machine.options().with_seed(self.seed.unwrap_or_default());
        let (mut subject, loaded) = match self.machine.open(&self.program, &options) {
            Ok(program) => {
                let calculator = program.load(&Engine::Builtin, &options)?;
                (subject_of(&program, &calculator), Some((program, calculator)))
            }
            Err(refusal) => (self.open_too_long().ok_or(refusal)??, None),
        };
        for set in &self.set {
            let (slot, number) = preset(set).map_err(|cause| Text::same(format!("--set {set}: {cause}")))?;
            slot.write(&mut crate::machine::Memory::blank(subject.model), number)?;
            subject.presets.insert(slot, number);
        }
        Ok(Studied { subject, loaded })
    }

    /// Refuses to write over one of the program's own files.
    pub fn protect(&self, studied: &Studied, output: &Path) -> Result<(), Diagnostic> {
        match &studied.loaded {
            Some((program, _)) => program.protect_from(output),
            None if files::are_the_same(&self.program, output) => {
                let message = Text::same("this is the listing itself, and writing there would lose it");
                Err(Diagnostic::new(&output.display().to_string(), message).with_help(Text::same("name another file")))
            }
            None => Ok(()),
        }
    }

    /// `None` if its length is not the file's only fault.
    fn open_too_long(&self) -> Option<Result<Subject, Diagnostic>> {
        let (file, model) = (self.program.display().to_string(), self.machine.model().unwrap_or_default());
        let text = decode_text(&file, &files::read_file(&self.program).ok()?).ok()?;
        let listing =
            read_listing_of_any_length(&file, &text, model).ok().filter(|listing| listing.excess.is_some())?;
        listing.warnings.iter().for_each(tell);
        Some(Subject::of_listing(&listing, &text, model).map_err(|why| Diagnostic::new(&file, why)))
    }
}

fn preset(assignment: &str) -> Result<(Slot, Number), Text> {
    let (name, value) = assignment.split_once('=').ok_or_else(|| Text::same("expected a name, `=` and a value"))?;
    let number = Number::try_from(value.trim().to_owned())
        .or_else(|error| tube_number::read(value).ok_or_else(|| Text::same(error.to_string())))?;
    Ok((name.parse()?, number))
}

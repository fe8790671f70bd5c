//! `mk61 convert`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use clap::builder::PossibleValue;

use super::machine;
use super::outcome::{Outcome, Status, tell};
use crate::formats::{Export, export_program};
use crate::machine::{Language, Text};
use crate::platform::files::write_atomically;

#[derive(clap::Args)]
pub struct Args {
    /// A file, or a bundled name such as `hunter`
    program: PathBuf,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Export,
    /// Write to this file, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    machine: machine::Args,
}

impl ValueEnum for Export {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let aliases: &[&str] = match self {
            Self::Listing => &["listing"],
            Self::ListingB334 => &["b334"],
            Self::Assembler => &["asm"],
            _ => &[],
        };
        let help = format!("{} (.{})", self.title(), self.extension());
        Some(PossibleValue::new(self.name()).aliases(aliases.iter().copied()).help(help))
    }
}

pub(super) fn run(arguments: &Args) -> Outcome {
    let output = arguments.output.as_deref().filter(|&path| path != Path::new("-"));
    if arguments.to.is_binary() && output.is_none() && io::stdout().is_terminal() {
        return Err(Text::same("this format is binary; name a file for it with -o").into());
    }
    // The steps and their text must come from one compilation, and so from one seed.
    let options = arguments.machine.options().with_seed(rand::random());
    let program = arguments.machine.open(&arguments.program, &options)?;
    output.map_or(Ok(()), |path| program.protect_from(path))?;
    let calculator = program.load(&arguments.machine.engine()?, &options)?;
    let needs_rom = arguments.to == Export::Android && calculator.engine().rom().is_none();
    let rom = if needs_rom { arguments.machine.rom()? } else { None };
    let file = export_program(&calculator, arguments.to, &program.origin(Language::English, true), rom.as_ref())?;
    match output {
        Some(path) => write_atomically(path, &file.bytes)?,
        None => io::stdout().write_all(&file.bytes).and_then(|()| io::stdout().flush())?,
    }
    file.warnings.iter().for_each(|warning| tell(format!("warning: {warning}")));
    Ok(Status::Done)
}

//! The command line. See `docs/command-line.md`.

mod check;
mod console;
mod convert;
mod debug;
mod explain;
mod list;
mod machine;
mod mk52;
mod outcome;
mod play;
mod progress;
mod report;
mod rom;
mod run;
mod set_up;
mod shrink;
mod study;
mod terminal;
mod tube_number;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::outcome::{Failure, Outcome, Status, tell};
use crate::host::mk52_files::Mk52Files;

/// An emulator of the Elektronika MK-61 programmable calculator. With no command, opens the window.
#[derive(Parser)]
#[command(name = "mk61", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Exit status: 0 done (ЕГГОГ is a result), 1 bad input, 2 bad usage, 3 a limit passed.")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// A file, or a name such as `hunter` or `mkpro:action/cowboy`, to open in the window
    program: Option<PathBuf>,
    #[command(flatten)]
    machine: machine::Args,
    #[command(flatten)]
    mk52: Mk52Files,
}

#[derive(Subcommand)]
enum Command {
    /// Load a program, tap keys at full speed and print the display
    Run(run::Args),
    /// Write a program in another format
    Convert(convert::Args),
    /// Say what a listing does, as formulas
    Explain(explain::Args),
    /// Write a shorter listing that does the same
    Shrink(shrink::Args),
    /// Run the examples that packages carry
    Check(check::Args),
    /// Name the bundled programs, or those of a public collection
    List(list::Args),
    /// Download, install or show the chips' ROM
    #[command(subcommand)]
    Rom(rom::Command),
}

/// Runs the `mk61` binary.
pub fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        // Clap would echo an argument's control characters to the terminal.
        Err(error) if error.use_stderr() => {
            tell(error);
            return ExitCode::from(Status::BadUsage as u8);
        }
        Err(help) => help.exit(),
    };
    let outcome = match arguments.command {
        None => window(arguments.program, &arguments.machine, arguments.mk52),
        Some(Command::Run(arguments)) => run::run(&arguments),
        Some(Command::Convert(arguments)) => convert::run(&arguments),
        Some(Command::Explain(arguments)) => explain::run(&arguments),
        Some(Command::Shrink(arguments)) => shrink::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::List(arguments)) => list::run(&arguments),
        Some(Command::Rom(command)) => rom::run(&command),
    };
    ExitCode::from(match outcome {
        Ok(status) => status,
        // Whoever was reading, such as `head`, has all that it wanted.
        Err(Failure::Stream(error)) if error.kind() == io::ErrorKind::BrokenPipe => Status::Done,
        Err(failure) => {
            tell(failure);
            Status::BadInput
        }
    } as u8)
}

#[cfg(feature = "gui")]
fn window(program: Option<PathBuf>, machine: &machine::Args, mk52: Mk52Files) -> Outcome {
    let home = crate::host::Home::of_user();
    // The window is where a damaged ROM gets replaced, so one that nobody named must not keep it shut.
    let report = machine.leaves_the_engine_open().then(|| crate::host::rom::find(None, &home).err()).flatten();
    let engine = if report.is_some() { crate::Engine::Builtin } else { machine.engine()? };
    let (model, is_engine_named) = (machine.device(), machine.names_an_engine());
    crate::gui::launch(crate::gui::Launch { home, engine, is_engine_named, model, mk52, program, report })?;
    Ok(Status::Done)
}

#[cfg(not(feature = "gui"))]
fn window(_program: Option<PathBuf>, _machine: &machine::Args, _mk52: Mk52Files) -> Outcome {
    let message = "this mk61 was built without the window; see `mk61 --help` for its commands";
    <Arguments as clap::CommandFactory>::command().error(clap::error::ErrorKind::MissingSubcommand, message).exit()
}

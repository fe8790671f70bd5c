//! `mk61 convert`.

use std::path::PathBuf;

use super::{Outcome, machine};
use crate::machine::Text;

#[derive(clap::Args)]
pub struct Args {
    /// A file, or a bundled name such as `hunter`
    program: PathBuf,
    #[command(flatten)]
    machine: machine::Args,
}

pub(super) fn run(arguments: &Args) -> Outcome {
    let program = arguments.machine.open(&arguments.program)?;
    program.load(&arguments.machine.engine()?, &arguments.machine.options())?;
    Err(Text::same("there are no writers yet").into())
}

//! `mk61 run --trace` and `--break`.

use super::Failure;
use crate::calculator::Calculator;
use crate::formats::Program;
use crate::machine::{Cycles, Halt, Unwatched};

#[derive(clap::Args)]
#[group(id = "debug")]
pub struct Args {}

/// Runs the calculator for `mk61 run`.
pub struct Observer;

impl Observer {
    pub(super) fn new(
        _arguments: &Args,
        _program: Option<&Program>,
        _calculator: &Calculator,
    ) -> Result<Self, Failure> {
        Ok(Self)
    }

    /// [`Halt::Paused`] drops the rest of the script. The next line of `--keys -` first carries on from there.
    pub(super) fn run(&mut self, calculator: &mut Calculator, budget: Cycles) -> Result<Halt, Failure> {
        Ok(calculator.run(budget, &mut Unwatched))
    }

    /// Why the last run paused. It becomes the `break` field of the JSON.
    pub(super) fn reason(&self) -> Option<String> {
        None
    }
}

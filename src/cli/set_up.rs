//! `--set-up`, which keys what a program's manual prints.

use serde::Serialize;

use super::outcome::{Failure, tell};
use crate::diagnostic::Diagnostic;
use crate::host::Session;
use crate::machine::{Cycles, Text};
use crate::program::Program;
use crate::set_up::SetUp;

/// A set-up may run a few steps of its program, but not for ever.
const LONGEST_SECONDS: f64 = 3_600.0;

#[derive(clap::Args)]
#[group(id = "setting_up")]
pub struct Args {
    /// Key the set-up that the program's manual prints, but not its start keys
    #[arg(long, requires = "program")]
    set_up: bool,
    /// Fill the set-up's next blank. An empty value leaves it out
    #[arg(long, value_name = "VALUE", requires = "set_up", allow_hyphen_values = true)]
    blank: Vec<String>,
}

/// What `--json` says of a set-up.
#[derive(Serialize)]
pub struct Report {
    blanks: Vec<String>,
    unread: Vec<String>,
    start: String,
}

impl Args {
    /// Keys the set-up if that was asked for, and says on standard error what is left to the user.
    ///
    /// With `starts`, its start keys are left waiting.
    pub(super) fn key(
        &self,
        session: &mut Session,
        program: &Program,
        seed: Option<u64>,
        starts: bool,
    ) -> Result<Option<Report>, Failure> {
        if !self.set_up {
            return Ok(None);
        }
        let set_up = program.manual_to_follow().map(SetUp::read).unwrap_or_default();
        let (given, wanted) = (self.blank.len(), set_up.blanks().count());
        if given > wanted {
            return Err(Text::same(format!(
                "--blank was given {given} times, but the set-up's blanks number {wanted}"
            ))
            .into());
        }
        let keys = set_up.keys(&self.blank, seed.unwrap_or_else(rand::random));
        let keys = keys.map_err(|why| Diagnostic::new("--blank", why))?;
        if program.manual_to_follow().is_some() {
            session.key_set_up(keys, Vec::new());
            if !session.finish(Cycles::from_seconds(LONGEST_SECONDS)) {
                return Err(Diagnostic::new(
                    program.file(),
                    Text::same("its set-up runs the program, which does not stop"),
                )
                .into());
            }
        }
        if starts && program.manual_to_follow().is_some() {
            session.type_actions(set_up.start_keys());
        }
        if set_up.is_empty() && !program.is_guided() {
            tell("note: no set-up was found, in a manual or beside the program");
        }
        for (number, blank) in (1..).zip(set_up.blanks()).skip(given) {
            let question = &blank.question;
            tell(match &blank.suggestion {
                Some(value) => format!("note: blank {number} took the manual's suggestion, {value}: {question}"),
                None => format!("warning: blank {number} was not keyed; fill it with --blank: {question}"),
            });
        }
        for text in set_up.unread() {
            tell(format!("warning: this could not be read, and was not keyed: {text}"));
        }
        let own_start = program.package().map(|package| package.manifest.start.clone());
        Ok(Some(Report {
            blanks: set_up.blanks().map(|blank| blank.question.clone()).collect(),
            unread: set_up.unread().map(str::to_owned).collect(),
            start: own_start.unwrap_or_else(|| set_up.start().to_owned()),
        }))
    }
}

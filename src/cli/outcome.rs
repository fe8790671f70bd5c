//! How a command ends, and how it says so.

use std::io::{self, Write};

use crate::diagnostic::{Diagnostic, printable};
use crate::machine::Text;

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    BadInput = 1,
    BadUsage = 2,
    LimitPassed = 3,
    Interrupted = 130,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    File(#[from] Diagnostic),
    #[error("error: {}", printable(&.0.to_string()))]
    Other(#[from] Text),
    #[error("error: cannot read the input or write the output: {0}")]
    Stream(#[from] io::Error),
}

pub type Outcome = Result<Status, Failure>;

/// Writes to standard error. If that is closed there is nobody to tell.
pub fn tell(message: impl std::fmt::Display) {
    let lines: Vec<String> = message.to_string().trim_end().split('\n').map(printable).collect();
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}

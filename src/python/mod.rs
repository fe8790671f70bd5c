//! The compiler from Python to our assembler.

mod debug;
mod highlight;
mod options;
mod printing;

pub use debug::{DebugInfo, Origin, Reader, SourceFile, StopInfo, StopKind, Value};
pub use highlight::{Token, highlight};
pub use options::{Optimisation, Options, Override};

use crate::diagnostic::Diagnostic;
use crate::formats::Listing;
use crate::machine::text;

/// Gives the text of a file in the program's folder.
pub type Neighbour<'a> = &'a dyn Fn(&str) -> Result<String, Diagnostic>;

#[derive(Clone, Debug)]
pub struct Compiled {
    /// With each source line as a comment.
    pub assembler: String,
    pub listing: Listing,
    pub debug: DebugInfo,
    /// Whether a seed makes any difference to it.
    pub is_random: bool,
}

pub fn compile(
    file: &str,
    _source: &str,
    _neighbour: Neighbour<'_>,
    _options: &Options,
) -> Result<Compiled, Diagnostic> {
    Err(Diagnostic::new(file, text!("Python cannot be compiled yet", "Python пока не компилируется")))
}

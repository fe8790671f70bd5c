//! Reads programs from text, in whichever layout it turns out to have.

mod assembler;
mod words;

use std::collections::BTreeMap;

use assembler::{Assembler, Dialect};
pub(super) use words::{Word, words};

use super::Diagnostic;
use super::diagnostic::Source;
use crate::machine::Model;

/// An assembled program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Listing {
    /// Only as long as the program.
    pub code: Vec<u8>,
    /// The step of each label.
    pub labels: BTreeMap<String, usize>,
    /// The line of each step, counted from 1.
    pub lines: Vec<usize>,
    pub warnings: Vec<Diagnostic>,
}

/// Assembles a listing in any text format. Text with no steps gives an empty program.
pub(crate) fn read_listing(file: &str, text: &str, model: Model) -> Result<Listing, Diagnostic> {
    let source = Source { file, text };
    let words: Vec<Word> = words::lines(source, text)?.into_iter().flat_map(|line| line.words).collect();
    let mut assembler = Assembler::new(source, model, Dialect::Free, words.iter().copied());
    assembler.feed(&words)?;
    assembler.finish()
}

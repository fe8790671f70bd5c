//! Reads programs from text, in whichever layout it turns out to have.

mod assembler;
mod columns;
mod numbered;
mod prose;
mod refusal;
mod semico;
mod spreadsheet;
mod words;

use std::collections::BTreeMap;
use std::ops::Range;

use assembler::{Assembler, Dialect};
use prose::Judge;
pub(crate) use prose::skipped;
use words::Line;
pub(crate) use words::{Word, lines, span_of, words};

use super::spelling::{self, fold};
use crate::diagnostic::{Diagnostic, Source, quoted};
use crate::machine::{Model, text};

/// The most warnings that one file gives.
pub(crate) const WARNING_LIMIT: usize = 120;

/// An assembled program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Listing {
    /// Only as long as the program.
    pub code: Vec<u8>,
    /// The step of each label.
    pub labels: BTreeMap<String, usize>,
    /// The line of each step, counted from 1.
    pub lines: Vec<usize>,
    /// The bytes of the text that each step is written in. Several steps may share one word.
    pub spans: Vec<Range<usize>>,
    pub warnings: Vec<Diagnostic>,
}

/// Assembles a listing in any text format. Text with no steps gives an empty program.
pub(crate) fn read_listing(file: &str, text: &str, model: Model) -> Result<Listing, Diagnostic> {
    let source = Source { file, text };
    let flat = spreadsheet::flatten(text);
    let lines = words::lines(source, &flat)?;
    let judge = Judge::new(&lines);
    let is_semico = words_of(&lines).any(semico::is_directive);
    let uses_labels = judge.sees_labels_used(&lines);

    if !is_semico && !uses_labels && numbered::is_numbered(&lines, &judge) {
        let cells = words_of(&lines).filter(|word| word.marked_address().is_none());
        let mut assembler = Assembler::new(source, model, Dialect::Numbered, words_of(&lines));
        assembler.is_dump = is_dump(cells);
        numbered::assemble(&mut assembler, source, &lines, &judge)?;
        return assembler.finish();
    }

    let [title, body, notes] = judge.trim(&lines);
    let dialect = if is_semico { Dialect::Semico } else { Dialect::Free };
    let mut assembler = Assembler::new(source, model, dialect, words_of(body));
    assembler.note(prose::skipped(source, title.iter().map(|line| &line.words[..])));
    if is_semico {
        semico::assemble(&mut assembler, source, body)?;
    } else {
        let words: Vec<Word> = body.iter().filter(|line| !prose::is_ruler(&line.words)).flat_map(Line::each).collect();
        assembler.is_dump = is_dump(words.iter().copied());
        assembler.feed(&words)?;
        if !uses_labels && !text.contains(';') {
            assembler.note(note_as_label(source, body));
        }
    }
    assembler.note(prose::skipped(source, notes.iter().map(|line| &line.words[..])));
    assembler.finish()
}

fn words_of<'a>(lines: &[Line<'a>]) -> impl Iterator<Item = Word<'a>> {
    lines.iter().flat_map(Line::each)
}

/// Whether every word is two hex digits, so that `EE` is a byte and not `ВП`.
fn is_dump<'a>(words: impl Iterator<Item = Word<'a>>) -> bool {
    let bytes: Option<Vec<u8>> = words.map(|word| spelling::hex_byte(&fold(word.text))).collect();
    bytes.is_some_and(|bytes| bytes.len() > 1)
}

/// A last line such as `Start: В/О С/П` assembles, but in a file with no other sign of labels it may be a note.
fn note_as_label(source: Source, body: &[Line]) -> Option<Diagnostic> {
    let line = body.last().filter(|line| body.len() > 1 && line.follows_gap && !line.has_only_labels())?;
    let name = quoted(line.words[0].label().filter(|_| line.words[0].marked_address().is_none())?);
    let message = text!(
        "{name} is read as a label, and the rest of its line as steps; if this is a note, put `;` before it",
        "{name} прочитано как метка, а остаток строки — как шаги; если это примечание, поставьте перед ним `;`",
    );
    Some(source.error(span_of(&line.words), message).warning())
}

//! Reads programs from text, in whichever layout it turns out to have.

mod assembled;
mod assembler;
mod column_roles;
mod columns;
mod keyed;
mod numbered;
mod numbers;
mod prose;
mod refusal;
mod semico;
mod spreadsheet;
mod structured;
mod surroundings;
mod tidy;
mod too_long;
mod words;

pub(crate) use assembled::{Listing, WARNING_LIMIT};
use assembler::{Assembler, Dialect};
use prose::Classifier;
pub(crate) use prose::skipped;
pub(crate) use structured::literal_steps;
pub(crate) use tidy::{is_wrapped_key, unwrapped};
use words::Line;
pub(crate) use words::{Word, lines, raw_lines, span_of, words};

use super::foreign;
use super::neighbour::{Neighbour, no_folder};
use super::spelling::{self, fold};
use crate::diagnostic::{Diagnostic, Source, quoted};
use crate::machine::{Model, text};

/// Assembles a listing in any text format. Text with no steps gives an empty program.
pub(crate) fn read_listing(file: &str, text: &str, model: Model) -> Result<Listing, Diagnostic> {
    read_listing_beside(file, text, model, &|name| Err(no_folder(file, name)))
}

/// The same, for a listing whose words may come from files beside it.
pub(crate) fn read_listing_beside(
    file: &str,
    text: &str,
    model: Model,
    beside: Neighbour,
) -> Result<Listing, Diagnostic> {
    let mut listing = read_whole(file, text, model, beside)?;
    match listing.excess.take() {
        Some(excess) => Err(foreign::refusal(file, text.as_bytes()).unwrap_or(excess)),
        None => Ok(listing),
    }
}

/// For a listing that is to be shortened, and so may be too long to load.
pub(crate) fn read_listing_of_any_length(file: &str, text: &str, model: Model) -> Result<Listing, Diagnostic> {
    read_whole(file, text, model, &|name| Err(no_folder(file, name)))
}

fn read_whole(file: &str, text: &str, model: Model, beside: Neighbour) -> Result<Listing, Diagnostic> {
    let source = Source { file, text };
    let noted = noted_model(text);
    let listing = read_for(source, noted.unwrap_or(model), beside)
        .map_err(|error| foreign::refusal(file, text.as_bytes()).unwrap_or(error))?;
    Ok(Listing { model: listing.model.or(noted), ..listing })
}

/// A format that has no directives says `# model: mk54` on one of its first lines.
fn noted_model(text: &str) -> Option<Model> {
    let note = |line: &str| {
        let name = fold(line.strip_prefix(['#', ';'])?.trim_end_matches([',', ';', '\t'])).replace('-', "");
        [Model::Mk61, Model::Mk54].into_iter().find(|model| name == fold(&format!("model:{}", model.name())))
    };
    text.lines().take(3).find_map(note)
}

fn read_for(source: Source, model: Model, beside: Neighbour) -> Result<Listing, Diagnostic> {
    let text = source.text;
    if keyed::is_key_script(text) {
        return keyed::read(source, model);
    }
    if structured::has_directives(text) {
        return structured::assemble(source, model, beside);
    }
    if !structured::has_literals(text) {
        return read_any_layout(source, model);
    }
    // `=5` may also be a word of a title or a note.
    structured::assemble(source, model, beside).or_else(|error| match read_any_layout(source, model) {
        Ok(listing) if !listing.code.is_empty() => Ok(listing),
        _ => Err(error),
    })
}

fn read_any_layout(source: Source, model: Model) -> Result<Listing, Diagnostic> {
    let text = source.text;
    let flat = spreadsheet::flatten(text);
    spreadsheet::refuse_formula_errors(source)?;
    let mut lines = words::lines(source, &flat)?;
    let mut warnings = tidy::tidy(source, &mut lines);
    warnings.extend(surroundings::drop_surroundings(source, &mut lines));
    warnings.extend(column_roles::normalise(source, &mut lines)?);
    let classifier = Classifier::new(&lines);
    let is_semico = words_of(&lines).any(words::is_semico_directive);
    let uses_labels = classifier.sees_labels_used(&lines);

    if !is_semico && !uses_labels && numbered::is_numbered(&lines, &classifier) {
        let cells = words_of(&lines).filter(|word| word.marked_address().is_none());
        let mut assembler = Assembler::new(source, model, Dialect::Numbered, words_of(&lines));
        assembler.is_dump = is_dump(cells);
        warnings.into_iter().for_each(|warning| assembler.note(Some(warning)));
        let next_program = numbered::assemble(&mut assembler, source, &lines, &classifier)?;
        return Ok(Listing { next_program, ..assembler.finish()? });
    }

    let [title, body, notes] = classifier.trim(&lines);
    let dialect = if is_semico { Dialect::Semico } else { Dialect::Free };
    let mut assembler = Assembler::new(source, model, dialect, words_of(body));
    warnings.into_iter().for_each(|warning| assembler.note(Some(warning)));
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
    let [_, .., line] = body else { return None };
    if !line.follows_gap || line.has_only_labels() || line.words[0].marked_address().is_some() {
        return None;
    }
    let name = quoted(line.words[0].label()?);
    let message = text!(
        "{name} is read as a label, and the rest of its line as steps; if this is a note, put `;` before it",
        "{name} прочитано как метка, а остаток строки — как шаги; если это примечание, поставьте перед ним `;`",
    );
    Some(source.error(span_of(&line.words), message).warning())
}

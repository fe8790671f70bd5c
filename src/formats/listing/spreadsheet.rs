//! Undoes what a spreadsheet does to a listing.
//!
//! Commas and semicolons become tabs, and quotes become spaces. Every word keeps its place, so that errors point into
//! the file as it was saved.

use std::borrow::Cow;
use std::ops::Range;

use super::words::{self, raw_lines};
use crate::diagnostic::{Diagnostic, Source};
use crate::formats::spelling::{self, fold};
use crate::machine::text;

/// How many lines, and how many fields of each, are looked at to find the delimiter.
const SAMPLE: usize = 300;

/// What a spreadsheet leaves of a step that it took for a formula.
const FORMULA_ERRORS: [&str; 11] =
    ["#NAME?", "#ИМЯ?", "#VALUE!", "#ЗНАЧ!", "#REF!", "#ССЫЛКА!", "#DIV/0!", "#ДЕЛ/0!", "#ERROR!", "#N/A", "#Н/Д"];

/// These would pass for comments, and take the rest of their row with them.
pub fn refuse_formula_errors(source: Source) -> Result<(), Diagnostic> {
    for (offset, line) in raw_lines(source.text) {
        let Some(at) = line.find('#') else { continue };
        let is_in_comment = line[..at].contains("; ") || line.starts_with("//");
        if !is_in_comment && let Some(mark) = FORMULA_ERRORS.iter().find(|mark| line[at..].starts_with(**mark)) {
            let message = text!(
                "`{mark}` is what a spreadsheet made of a step that it took for a formula",
                "`{mark}` осталось от команды, которую электронная таблица приняла за формулу",
            );
            let help = text!(
                "it was probably `+` or `-`; type it again after an apostrophe",
                "скорее всего, это был `+` или `-`; введите его заново после апострофа",
            );
            return Err(source.error(offset + at..offset + at + mark.len(), message).with_help(help));
        }
    }
    Ok(())
}

pub fn flatten(text: &str) -> Cow<'_, str> {
    let quoted = |(_, line): (usize, &str)| line.starts_with('"') || line.contains("\t\"") || line.contains("\t'");
    let delimiter = b";,".iter().copied().find(|&delimiter| is_delimited(text, delimiter));
    let Some(delimiter) = delimiter.or_else(|| raw_lines(text).any(quoted).then_some(b'\t')) else {
        return Cow::Borrowed(text);
    };
    let mut flat = String::with_capacity(text.len());
    for (offset, line) in raw_lines(text) {
        flat.push_str(&text[flat.len()..offset]);
        let is_excel_hint = line.len() == 5 && line.trim_start().to_ascii_lowercase().starts_with("sep=");
        for (index, span) in fields(line, delimiter).enumerate() {
            flat.extend((index > 0).then_some('\t'));
            let content = if is_excel_hint { String::new() } else { unquoted(&line[span.clone()]) };
            flat.push_str(&content);
            flat.extend(std::iter::repeat_n(' ', span.len() - content.len()));
        }
    }
    Cow::Owned(flat)
}

fn fields(line: &str, delimiter: u8) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let (start, rest) = (next, line.as_bytes().get(next..)?);
        let (is_quoted, mut inside) = (rest.trim_ascii_start().starts_with(b"\""), false);
        let length = rest.iter().position(|&byte| {
            inside ^= is_quoted && byte == b'"';
            byte == delimiter && !inside
        });
        next += length.unwrap_or(rest.len()) + 1;
        Some(start..next - 1)
    })
}

/// A field with spaces in front for its opening quote, and for the apostrophe that keeps `+` from being a formula.
fn unquoted(field: &str) -> String {
    let inner = field.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let indent = field.len() - field.trim_start().len() + usize::from(inner.is_some());
    let content = inner.map_or_else(|| field.trim().to_owned(), |inner| inner.replace("\"\"", "\" "));
    match content.strip_prefix('\'') {
        Some(rest) => " ".repeat(indent + 1) + rest,
        None => " ".repeat(indent) + &content,
    }
}

/// Whether the character parts cells. Otherwise `;` starts a comment, and `,` is the decimal point.
fn is_delimited(text: &str, delimiter: u8) -> bool {
    let (mut in_rows, mut other_lines) = (0, 0);
    let (mut is_certain, mut fills_first_column) = (false, false);
    let is_comment = |line: &str| line.starts_with('#') || line.starts_with("; ");
    for (_, line) in raw_lines(text).filter(|(_, line)| !line.trim().is_empty() && !is_comment(line)).take(SAMPLE) {
        let all: Vec<&str> = fields(line, delimiter).take(SAMPLE).map(|span| &line[span]).collect();
        let cells: Vec<String> =
            all.iter().map(|field| unquoted(field)).filter(|cell| !cell.trim().is_empty()).collect();
        let Some(first) = cells.first().and_then(|cell| words::words(cell, 0).next()) else {
            continue;
        };
        let is_padded = all.len() > 2 && all[all.len() - 2..].iter().all(|field| field.is_empty());
        // A whole row of steps in one field, after an address or an empty column, is no comment.
        let is_wide = all.len() == 2
            && all[1].split_whitespace().count() >= 5
            && (all[0].is_empty()
                || words::words(all[0], 0).all(|word| word.bare_address().is_some_and(|step| step % 10 == 0)));
        // A space before a semicolon suggests a comment, but not when all the rest is more steps.
        let is_spaced_row = delimiter == b';'
            && (cells.len() > 2
                || (cells.len() == 2
                    && all[0].trim().len() > 1
                    && first.address().is_some()
                    && all[0].trim() == first.text))
            && cells.iter().all(|cell| is_cell(cell));
        let is_row =
            (is_wide || is_spaced_row || ((cells.len() > 1 || is_padded) && !all[0].ends_with(char::is_whitespace)))
                && (delimiter == b';' || !(all[0].contains(';') || has_point_step(&all)))
                && 2 * cells.iter().filter(|cell| is_cell(cell)).count() > cells.len();
        if is_row {
            in_rows += cells.len();
            fills_first_column |= !all[0].is_empty();
            // Two fields could be `0,5`, or a step and a terse comment.
            let is_step = |cell: &String| !cell.trim().bytes().all(|byte| byte.is_ascii_digit());
            is_certain |= is_wide || all.len() > 2 || (first.address().is_some() && cells.get(1).is_some_and(is_step));
        } else if is_cell(first.text) && !all[0].is_empty() {
            other_lines += 1;
        }
    }
    // Rows that start with a semicolon may be code that has been commented out.
    is_certain && in_rows > 2 * other_lines && (fills_first_column || other_lines == 0)
}

/// Whether a comma is the step in `07., 08.5`.
fn has_point_step(fields: &[&str]) -> bool {
    let ends_in_address = |field| words::words(field, 0).last().is_some_and(|word| word.marked_address().is_some());
    fields.windows(2).any(|pair| ends_in_address(pair[0]) && pair[1].starts_with(char::is_whitespace))
}

fn is_cell(field: &str) -> bool {
    let is_word = |text: &str| {
        let folded = fold(text);
        matches!(folded.as_str(), "|" | "F")
            || spelling::step(&folded).is_some()
            || spelling::shown_byte(&folded).is_some()
    };
    let mut parts = Vec::new();
    words::words(field, 0).take(SAMPLE).for_each(|word| words::push_unglued(&mut parts, word));
    is_word(field) || parts.iter().all(|word| word.address().is_some() || is_word(word.text))
}

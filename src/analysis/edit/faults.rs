//! Finds all of a listing's faults, where a reader stops at the first.

use std::ops::Range;

use crate::diagnostic::{Diagnostic, is_line_break};
use crate::formats::listing::read_listing_of_any_length;
use crate::formats::read_listing;
use crate::machine::Model;

/// Each costs another reading of the text.
const MOST_FAULTS: usize = 50;
/// Keeps a text that has lost its directives from being read as another kind.
const ANY_DIRECTIVE: &str = "\n.constant _mended 0";

/// In the order of the text. Each fault is papered over with as many bytes, so that the next is found in its place.
pub fn all_faults(file: &str, text: &str, model: Model) -> Vec<Diagnostic> {
    let mut mended = text.to_owned();
    let mut faults: Vec<Diagnostic> = Vec::new();
    let mut has_lost_steps = false;
    while let Err(fault) = read_listing(file, &mended, model) {
        let Some(span) = fault.span().filter(|span| !span.is_empty() && span.end <= text.len()) else {
            faults.extend(faults.is_empty().then_some(fault));
            break;
        };
        let is_again =
            faults.iter().filter_map(Diagnostic::span).any(|known| known.start < span.end && span.start < known.end);
        let is_only_too_long = read_listing_of_any_length(file, &mended, model).is_ok();
        // Once steps are lost, each written address after them is wrong too.
        let is_echo = has_lost_steps && is_written_address(&mended, &span);
        if !is_again && !is_echo {
            faults.push(fault.at(text, span.clone()));
        }
        if is_only_too_long || faults.len() == MOST_FAULTS {
            break;
        }
        let line = line_around(&mended, &span);
        let before = mended.clone();
        if is_again || mended[line.clone()].trim_start().starts_with('.') {
            has_lost_steps |= is_again;
            let was_directive = mended[line.clone()].trim_start().starts_with('.');
            paper_over(&mut mended, line, "");
            if was_directive && !mended.ends_with(ANY_DIRECTIVE) {
                mended += ANY_DIRECTIVE;
            }
        } else if is_written_address(&mended, &span) {
            has_lost_steps = true;
            paper_over(&mut mended, span, "");
        } else if mended[span.clone()].ends_with(':') || mended[span.end..].starts_with(':') {
            let colon = usize::from(mended[span.end..].starts_with(':'));
            paper_over(&mut mended, span.start..span.end + colon, "");
        } else {
            // It is a digit where a step is due, and an address after a jump.
            paper_over(&mut mended, span, "0");
        }
        if mended == before {
            break;
        }
    }
    faults.sort_by_key(|fault| fault.span().map(|span| span.start));
    faults
}

/// Whether it is such as the `05.` that a line starts with.
fn is_written_address(text: &str, span: &Range<usize>) -> bool {
    let digits = text[span.clone()].trim_end_matches(['.', ':', ')']);
    let is_marked = digits.len() < span.len() || text[line_around(text, span).start..span.start].trim().is_empty();
    is_marked && digits.chars().count() <= 3 && digits.ends_with(|last: char| last.is_ascii_digit())
}

fn line_around(text: &str, span: &Range<usize>) -> Range<usize> {
    let start = text[..span.start].trim_end_matches(|c| !is_line_break(c)).len();
    start..text[span.end..].find(is_line_break).map_or(text.len(), |offset| span.end + offset)
}

fn paper_over(text: &mut String, span: Range<usize>, word: &str) {
    let blank = |c: char| if is_line_break(c) { c.to_string() } else { " ".repeat(c.len_utf8()) };
    let blanks: String = text[span.clone()].chars().map(blank).collect();
    text.replace_range(span, &(word.to_owned() + blanks.get(word.len()..).unwrap_or_default()));
}

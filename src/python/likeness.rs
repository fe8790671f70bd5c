//! Tells Python from a listing, for a text that has no file name to say which it is.

use super::options::Edition;
use super::syntax::parse;
use crate::diagnostic::Source;
use crate::formats::read_listing;
use crate::machine::Model;

/// The start of a text is enough to tell by.
const MOST_LINES: usize = 200;

/// `None` while it could yet be either, or is neither.
pub fn is_python(text: &str) -> Option<bool> {
    let lines = || text.lines().take(MOST_LINES).map(str::trim);
    let is_listing = || read_listing("", text, Model::Mk61).is_ok_and(|listing| !listing.code.is_empty());
    let is_valid = || parse(Source { file: "", text }, Edition::Current).is_ok();
    if text.trim_start().starts_with(['{', '<']) {
        // A saved state or a page may hold Python.
        None
    } else if lines().any(is_statement) {
        // A listing's notes may quote Python.
        Some(is_valid() || !is_listing())
    } else if is_listing() {
        Some(false)
    } else {
        (lines().any(is_assignment) && is_valid()).then_some(true)
    }
}

fn is_statement(line: &str) -> bool {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    let is_comment = line.starts_with([';', '#']) || line.starts_with("//");
    match word {
        "import" => rest.starts_with(char::is_alphabetic),
        "from" => rest.contains(" import "),
        "def" => rest.contains('('),
        "if" | "while" | "for" | "class" if rest.contains(':') => true,
        _ => !is_comment && ["print(", "print (", "input(", "input ("].iter().any(|call| line.contains(call)),
    }
}

fn is_assignment(line: &str) -> bool {
    line.starts_with(|first: char| first.is_alphabetic() || first == '_') && line.contains('=')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn python_is_told_from_a_listing_even_while_it_is_half_typed() {
        for python in ["print(2 + 2)", "n = int(input(", "import math\n", "for i in range(3):", "total = [1, 2]\n"] {
            assert_eq!(is_python(python), Some(true), "{python}");
        }
        for listing in ["ИП0 × С/П", "; like print(n)\nloop: ИП1 Fx=0 loop С/П", "00. ИП1\n01. С/П\n", "1 2 +"]
        {
            assert_eq!(is_python(listing), Some(false), "{listing}");
        }
        for neither in ["", "# a note", "ИП0 оши", r#"{"text": "print(1)"}"#] {
            assert_eq!(is_python(neither), None, "{neither}");
        }
    }
}

//! Cuts a listing into lines and words, each of which knows where it came from.

use std::ops::Range;

use crate::diagnostic::{Diagnostic, Source, is_line_break};
use crate::formats::spelling::{self, fold, is_invisible};
use crate::machine::{Address, text};

/// The most words that a listing may have, outside its comments.
const WORD_LIMIT: usize = 20_000;

#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    /// In bytes from the start of the file.
    pub start: usize,
    /// Counted from 1.
    pub line: usize,
    /// How many tabs or bars stand between this word and the one before.
    pub dividers: usize,
    pub follows_bar: bool,
}

impl<'a> Word<'a> {
    pub const fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn split_at(self, middle: usize) -> (Self, Self) {
        let (head, tail) = self.text.split_at(middle);
        (
            Self { text: head, ..self },
            Self { text: tail, start: self.start + middle, dividers: 0, follows_bar: head.ends_with('|'), ..self },
        )
    }

    pub fn characters(self) -> impl Iterator<Item = Self> {
        let one = move |(at, character): (usize, char)| self.split_at(at).1.split_at(character.len_utf8()).0;
        self.text.char_indices().map(one)
    }

    /// The parts between the separators, other than empty ones.
    pub fn split(self, separator: char) -> impl Iterator<Item = Self> {
        let mut start = self.start;
        self.text.split(separator).filter_map(move |text| {
            let part = Self { text, start, ..self };
            start += text.len() + separator.len_utf8();
            (!text.is_empty()).then_some(part)
        })
    }

    /// The step that `07`, `7`, `A3`, `-3`, `.3` or `103` names.
    pub fn bare_address(self) -> Option<usize> {
        step_named(self.text)
    }

    /// The step that `07.`, `07:`, `07)` or `07|` names.
    pub fn marked_address(self) -> Option<usize> {
        step_named(self.text.strip_suffix(['.', ':', ')', '|'])?)
    }

    pub fn address(self) -> Option<usize> {
        self.bare_address().or_else(|| self.marked_address())
    }

    /// The name that `name:` defines. `K:` is an instruction, and `07:` an address.
    pub fn label(self) -> Option<&'a str> {
        let name = self.text.strip_suffix(':').filter(|name| is_name(name))?;
        spelling::instruction(&fold(self.text)).is_none().then_some(name)
    }
}

pub fn is_name(text: &str) -> bool {
    let is_part = |character: char| character.is_alphanumeric() || "_-.'\u{306}\u{308}".contains(character);
    text.chars().all(is_part) && text.contains(|character: char| character.is_alphabetic() || character == '_')
}

fn step_named(text: &str) -> Option<usize> {
    let text = fold(text);
    if (1..=3).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit()) {
        return text.parse().ok().filter(|&step| step < Address::STEPS);
    }
    spelling::shown_byte(&text).filter(|byte| (0xA0..=0xA9).contains(byte)).map(|byte| Address(byte).step())
}

/// Whether a bar parts the first word from the rest, and no others: a row of Lord_BSS's table.
pub fn is_barred_row(words: &[Word]) -> bool {
    matches!(words, [_, second, rest @ ..] if second.follows_bar && !rest.iter().any(|word| word.follows_bar))
}

/// The bytes from the first word to the last.
pub fn span_of(words: &[Word]) -> Range<usize> {
    words.first().map_or(0, |word| word.start)..words.last().map_or(0, |word| word.span().end)
}

/// The folded text of several words, run together.
pub fn joined(words: &[Word]) -> String {
    words.iter().map(|word| fold(word.text)).collect()
}

/// How many of these words make up the first instruction, if they start with one: `К x≠0 7` is three.
pub fn instruction_length(words: &[Word]) -> Option<usize> {
    let first = fold(words.first()?.text);
    let most = match first.as_str() {
        // A lone `F` can be the stack roll, and `F x 2` three steps.
        "F" => 2,
        // `10 x` and `C x` are an address and a multiplication.
        _ if first.len() <= 2 && first.chars().all(|digit| digit.is_ascii_hexdigit()) => 1,
        _ => 3,
    };
    let named = (1..=most.min(words.len())).find(|&length| spelling::instruction(&joined(&words[..length])).is_some());
    named.or_else(|| spelling::by_its_key(&first).map(|_| 1))
}

/// The words of some text that lies `offset` bytes into its file.
pub fn words(text: &str, offset: usize) -> impl Iterator<Item = Word<'_>> {
    let (mut start, mut dividers) = (offset, 0);
    text.split_inclusive(char::is_whitespace).filter_map(move |piece| {
        let is_blank = |character: char| character.is_whitespace() || is_invisible(character);
        let unindented = piece.trim_start_matches(is_blank);
        let text = unindented.trim_end_matches(is_blank);
        let word = Word { text, start: start + piece.len() - unindented.len(), line: 1, dividers, follows_bar: false };
        start += piece.len();
        dividers = if text.is_empty() { dividers } else { 0 } + usize::from(piece.ends_with('\t'));
        (!text.is_empty()).then_some(word)
    })
}

/// Each line's offset and text, whatever ends it.
pub fn raw_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let rest = &text[start..];
        let line = rest.split(is_line_break).next()?;
        let ending = &rest[line.len()..];
        let ending = if ending.starts_with("\r\n") { Some(2) } else { ending.chars().next().map(char::len_utf8) };
        next = ending.map(|ending| start + line.len() + ending);
        Some((start, line))
    })
}

/// A line that has at least one word.
#[derive(Clone, Debug)]
pub struct Line<'a> {
    pub words: Vec<Word<'a>>,
    /// Whether an empty line comes before it.
    pub follows_gap: bool,
}

impl<'a> Line<'a> {
    pub fn each(&self) -> impl Iterator<Item = Word<'a>> {
        self.words.iter().copied()
    }

    pub fn has_only_labels(&self) -> bool {
        self.each().all(|word| word.label().is_some())
    }
}

/// The lines of `text`, without comments. It is the source's text, or a copy with each word in the same place.
pub fn lines<'a>(source: Source, text: &'a str) -> Result<Vec<Line<'a>>, Diagnostic> {
    let (mut lines, mut count, mut follows_gap) = (Vec::new(), 0, false);
    for (index, (offset, line)) in raw_lines(text).enumerate() {
        let mut kept = Vec::new();
        let mut bars = 0;
        for word in words(line.split(';').next().unwrap_or_default(), offset) {
            if word.text.starts_with('#') || word.text.starts_with("//") {
                break;
            }
            count += 1;
            if count > WORD_LIMIT {
                let message = text!(
                    "a listing may have at most {WORD_LIMIT} words outside its comments",
                    "в листинге может быть не больше {WORD_LIMIT} слов, не считая комментариев",
                );
                return Err(source.error(word.span(), message));
            }
            if matches!(word.text, "|" | "│" | "║" | "¦") {
                bars += 1;
            } else {
                let (follows_bar, dividers) = (bars > 0, word.dividers.max(std::mem::take(&mut bars)));
                push_unglued(&mut kept, Word { line: index + 1, dividers, follows_bar, ..word });
            }
        }
        if kept.is_empty() {
            follows_gap |= line.trim().is_empty();
        } else {
            lines.push(Line { words: kept, follows_gap: std::mem::take(&mut follows_gap) });
        }
    }
    Ok(lines)
}

/// Parts `07.Cx` and `loop:Cx` into two words each.
pub fn push_unglued<'a>(words: &mut Vec<Word<'a>>, word: Word<'a>) {
    let marks = word.text.char_indices().skip(1).take(40).filter(|(_, mark)| ".:|".contains(*mark));
    let mut splits = marks.map(|(at, _)| word.split_at(at + 1)).filter(|(_, tail)| !tail.text.is_empty());
    // `3.14` is not step 3, so a glued address has two characters or more.
    let is_address = |head: Word| head.text.len() > 2 && head.marked_address().is_some();
    match splits.find(|(head, tail)| is_address(*head) || (head.label().is_some() && !tail.text.starts_with("//"))) {
        Some((head, tail)) => words.extend([head, tail]),
        None => words.push(word),
    }
}

pub fn is_wordy(word: &str) -> bool {
    let letters = word.chars().filter(|character| character.is_alphabetic()).count();
    letters >= 3 || (letters > 0 && word.chars().count() >= 5)
}

/// What authors write where the reader is to supply a step: `...`, `XX`, `4(5)`.
pub fn is_placeholder(folded: &str) -> bool {
    let repeats = |mark| folded.len() > 1 && folded.chars().all(|character| character == mark);
    ['.', 'X', 'N', '?'].into_iter().any(repeats) || folded == "?" || (folded.contains('(') && folded.ends_with(')'))
}

pub fn is_semico_directive(word: Word) -> bool {
    word.text.starts_with('.') && matches!(fold(word.text).as_str(), ".CHARSET" | ".ORG" | ".DB" | ".END")
}

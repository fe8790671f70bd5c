//! Tells a title or a note from a line of code, and from a line of code with a slip in it.

use std::collections::BTreeSet;

use super::numbers;
use super::words::{Line, Word, instruction_length, is_placeholder, is_semico_directive, is_wordy, span_of};
use crate::diagnostic::{Diagnostic, Source};
use crate::formats::spelling::{self, fold};
use crate::machine::text;

/// What a run of words is made of.
#[derive(Clone, Copy, Debug, Default)]
pub struct WordCounts {
    /// Instructions other than digits, and uses of labels.
    instructions: usize,
    /// Words that mean nothing in a listing.
    unknown: usize,
    /// Those of them that look like words of a language.
    pub prose_words: usize,
    starts_as_code: bool,
    /// It starts like `Keys:`, with a label that nothing uses.
    has_caption: bool,
}

impl WordCounts {
    pub const fn is_code(self) -> bool {
        self.unknown == 0
    }

    pub const fn is_prose(self) -> bool {
        self.prose_words > self.instructions && (self.prose_words > 1 || !self.starts_as_code)
    }

    /// A note that an empty line sets apart may quote a few keys: `Press В/О С/П`.
    pub const fn is_prose_if_apart(self) -> bool {
        let may_be_note = !self.starts_as_code || self.has_caption || self.prose_words > 1;
        self.is_prose() || (may_be_note && self.prose_words > 0 && 3 * self.prose_words >= self.instructions)
    }
}

/// Knows the file's labels, which are code wherever they are used.
pub struct Classifier {
    labels: BTreeSet<String>,
    used_labels: BTreeSet<String>,
}

impl Classifier {
    pub fn new(lines: &[Line]) -> Self {
        let labels = lines.iter().flat_map(|line| &line.words).filter(|word| word.marked_address().is_none());
        let labels: BTreeSet<String> = labels.filter_map(|word| word.label()).map(fold).collect();
        let mut used_labels = BTreeSet::new();
        if !labels.is_empty() {
            used_labels.extend(
                lines.iter().flat_map(Line::each).map(|word| fold(word.text)).filter(|word| labels.contains(word)),
            );
        }
        Self { labels, used_labels }
    }

    /// Whether any jump names a label.
    pub fn sees_labels_used(&self, lines: &[Line]) -> bool {
        let words: Vec<Word> = lines.iter().flat_map(|line| line.words.iter().copied()).collect();
        let is_jump = |word: Word| spelling::step(&fold(word.text)).is_some_and(|opcode| opcode.takes_address());
        words.windows(2).any(|pair| self.labels.contains(&fold(pair[1].text)) && is_jump(pair[0]))
    }

    pub fn count_words(&self, mut words: &[Word]) -> WordCounts {
        let mut counts = WordCounts::default();
        if is_legend(words) {
            words = &words[2..];
            counts.unknown = 1;
        }
        let mut last_stranger = "";
        let mut is_first = true;
        while let Some(&word) = words.first() {
            let folded = fold(word.text);
            let length = instruction_length(words);
            words = &words[length.unwrap_or(1)..];
            if let Some(name) = word.label() {
                counts.has_caption |= is_first && !self.used_labels.contains(&fold(name));
                continue;
            }
            let is_number = spelling::shown_byte(&folded).is_some()
                || word.address().is_some()
                || numbers::steps_of(word.text).is_some();
            let is_instruction = length.is_some() || self.labels.contains(&folded) || is_semico_directive(word);
            if is_instruction && !is_number {
                counts.instructions += 1;
            } else if !is_instruction && !is_number && !is_fragment(&folded) {
                counts.unknown += 1;
                if is_wordy(word.text) && !is_placeholder(&folded) {
                    counts.prose_words += 1;
                    last_stranger = word.text;
                }
            }
            counts.starts_as_code |= std::mem::take(&mut is_first) && is_instruction && !is_number;
        }
        if counts.prose_words == 1 && counts.unknown == 1 && is_slip(last_stranger) {
            counts.prose_words = 0;
        }
        counts
    }

    /// Splits a listing that has no addresses from the title above it and the notes below.
    pub fn trim<'l, 'a>(&self, lines: &'l [Line<'a>]) -> [&'l [Line<'a>]; 3] {
        let all: Vec<WordCounts> = lines.iter().map(|line| self.count_words(&line.words)).collect();
        let has_steps = |n: usize| !is_ruler(&lines[n].words) && !lines[n].has_only_labels();
        let is_code = |n: usize| has_steps(n) && all[n].is_code();
        let count_gaps = |gaps: &mut usize, line: &Line| {
            *gaps += usize::from(line.follows_gap);
            Some(*gaps)
        };
        let gaps_above: Vec<usize> = lines.iter().scan(0, count_gaps).collect();
        let gap_in = |from: usize, to: usize| gaps_above[to] > gaps_above[from];
        // With no sound line at all, the fault is reported at the first line that is not plainly prose.
        let first_code = (0..lines.len()).find(|&n| is_code(n));
        let is_title = |n: usize| {
            let is_apart = first_code.is_some_and(|code| gap_in(n, code));
            if is_apart { all[n].is_prose_if_apart() } else { all[n].is_prose() }
        };
        let Some(body) = (0..lines.len()).find(|&n| is_code(n) || (has_steps(n) && !is_title(n))) else {
            return [&[], lines, &[]];
        };
        let start = (0..body).rfind(|&n| !lines[n].has_only_labels()).map_or(0, |n| n + 1);

        let is_fenced = start > 0 && is_fence(&lines[start - 1].words);
        let mut last = body;
        for n in body + 1..lines.len() {
            let is_note = match gap_in(last, n) {
                true => all[n].is_prose_if_apart() && !ends_in_jump(&lines[last]),
                false => all[n].is_prose() && lines[n].words.len() > 1,
            };
            // What follows a fenced listing and some prose is an example of its use.
            let prose_follows = || (n..lines.len()).find(|&n| has_steps(n)).is_some_and(|n| all[n].is_prose_if_apart());
            if is_fenced && is_fence(&lines[n].words) && prose_follows() {
                return [&lines[..start], &lines[start..=last], &lines[last + 1..]];
            }
            if is_ruler(&lines[n].words) || (is_note && has_steps(n)) {
                // Notes may quote keys on lines of their own, but more code than prose is the program going on.
                let count = |wanted: &dyn Fn(usize) -> bool| (n..lines.len()).filter(|&n| wanted(n)).count();
                let (code, prose) = (count(&is_code), count(&|n| all[n].is_prose_if_apart()));
                if code == 0 || (code < prose && gap_in(last, n)) {
                    return [&lines[..start], &lines[start..=last], &lines[last + 1..]];
                }
                break;
            }
            last = if has_steps(n) { n } else { last };
        }
        [&lines[..start], &lines[start..], &[]]
    }
}

/// What is code only in some places: a lone `F`, a hex digit, or SEMICO's `400` and `0FFh,`.
fn is_fragment(folded: &str) -> bool {
    let digits = folded.trim_end_matches(',');
    folded.parse().ok().and_then(spelling::nibble).is_some()
        || digits.strip_suffix('H').is_some_and(|hex| hex.starts_with('0') && u8::from_str_radix(hex, 16).is_ok())
        || (folded.contains(|c: char| c.is_ascii_digit()) && folded.chars().all(|c| c.is_ascii_digit() || c == ','))
}

/// Whether a line says what a register is for: `П3 — the length`.
fn is_legend(words: &[Word]) -> bool {
    let [register, sign, meaning, ..] = words else { return false };
    let mut name = register.text.chars();
    matches!(name.next(), Some('П' | 'Р' | 'R'))
        && fold(name.as_str()).parse().ok().and_then(spelling::register).is_some()
        && matches!(fold(sign.text).as_str(), "-" | "--" | "=" | ":" | "->" | "<-")
        && is_wordy(meaning.text)
        && spelling::step(&fold(meaning.text)).is_none()
        && !is_slip(meaning.text)
}

fn is_slip(word: &str) -> bool {
    let length = word.chars().count();
    length <= 10 && spelling::is_near(word, 1 + usize::from(length > 7))
}

fn ends_in_jump(line: &Line) -> bool {
    let opcode = line.words.last().and_then(|word| spelling::step(&fold(word.text)));
    opcode.is_some_and(|opcode| opcode.takes_address())
}

/// What opens or closes a block of code in Markdown, with or without the name of its language.
pub fn is_fence(words: &[Word]) -> bool {
    matches!(words, [fence] if fence.text.starts_with("```") || fence.text.starts_with("~~~"))
}

/// A line drawn across the page, or a fence.
pub fn is_ruler(words: &[Word]) -> bool {
    let is_stroke = |word: &Word| word.text.chars().all(|c| "-–—=_*~+|:`".contains(c) || ('─'..='╿').contains(&c));
    is_fence(words) || (words.iter().all(is_stroke) && words.iter().any(|word| word.text.chars().count() >= 3))
}

/// Says that some words were left out, unless they are only a ruler.
pub fn skipped<'a>(source: Source, runs: impl IntoIterator<Item = &'a [Word<'a>]>) -> Option<Diagnostic> {
    let mut runs = runs.into_iter().filter(|words| !is_ruler(words));
    let first = runs.next()?;
    let (from, to) = (first[0].line, runs.last().unwrap_or(first)[0].line);
    let message = if from == to {
        text!(
            "this is taken for a title or a note, and not loaded",
            "это принято за заголовок или примечание и не загружено"
        )
    } else {
        text!(
            "text on lines {from} to {to} is taken for a title or notes, and not loaded",
            "текст в строках с {from} по {to} принят за заголовок или примечания и не загружен",
        )
    };
    Some(source.error(span_of(first), message).warning())
}

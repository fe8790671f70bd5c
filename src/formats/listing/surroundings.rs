//! Takes away what looks like steps and is not: the set-up that a manual prints, and a document's other fields.

use std::ops::Range;

use super::prose::{self, Classifier, is_fence};
use super::words::{Line, Word, instruction_length, joined};
use crate::diagnostic::{Diagnostic, Source};
use crate::formats::spelling::{self, fold};
use crate::machine::{Number, Opcode};

const CODE_FIELDS: [&str; 8] = ["code", "program", "listing", "steps", "source", "код", "программа", "листинг"];
const ROW: usize = 10;

/// Gives its warnings.
pub fn drop_surroundings(source: Source, lines: &mut Vec<Line>) -> Vec<Diagnostic> {
    let runs = match code_field(source, lines) {
        Some(field) => vec![0..field.start, field.end..lines.len()],
        None => set_ups(lines),
    };
    let skipped = |run: &Range<usize>| prose::skipped(source, lines[run.clone()].iter().map(|line| &line.words[..]));
    let warnings = runs.iter().filter_map(skipped).collect();
    runs.into_iter().flatten().for_each(|index| lines[index].words.clear());
    lines.retain(|line| !line.words.is_empty());
    warnings
}

/// The lines under YAML's `code: |`.
fn code_field(source: Source, lines: &[Line]) -> Option<Range<usize>> {
    let indent = |line: &Line| {
        let before = &source.text[..line.words[0].start];
        before.len() - before.trim_end_matches([' ', '\t', '\u{A0}']).len()
    };
    let opens_code = |line: &Line| {
        let name = line.words[0];
        name.label().is_some_and(|name| CODE_FIELDS.contains(&name.to_lowercase().as_str()))
            && matches!(
                source.text[name.span().end..].lines().next().map(str::trim),
                Some("|" | "|-" | "|+" | ">" | ">-")
            )
    };
    let opening = lines.iter().position(opens_code)?;
    let length = lines[opening + 1..].iter().take_while(|line| indent(line) > indent(&lines[opening])).count();
    (length > 0).then_some(opening + 1..opening + 1 + length)
}

/// The blocks that only fill registers and start the program, where prose or a fence parts them from real steps.
fn set_ups(lines: &[Line]) -> Vec<Range<usize>> {
    let classifier = Classifier::new(lines);
    let parts_blocks = |line: &Line| {
        is_fence(&line.words)
            || (!is_set_up(&line.words, &classifier) && classifier.count_words(&line.words).is_prose_if_apart())
    };
    let mut blocks: Vec<Range<usize>> = Vec::new();
    for index in (0..lines.len()).filter(|&index| !parts_blocks(&lines[index])) {
        match blocks.last_mut() {
            Some(block) if block.end == index => block.end += 1,
            _ => blocks.push(index..index + 1),
        }
    }
    // In a numbered listing, `12 П1` is a step.
    let carries_on = |before: Option<&Range<usize>>, after: Option<&Range<usize>>| {
        let address = |index: usize| lines[index].words[0].address();
        let steps = before.zip(after).and_then(|(before, after)| address(before.end - 1).zip(address(after.start)));
        steps.is_some_and(|(last, next)| next == last + 1 || (last % ROW == 0 && next == last + ROW))
    };
    let is_set_up_block = |at: usize| {
        lines[blocks[at].clone()].iter().all(|line| is_set_up(&line.words, &classifier))
            && !carries_on(blocks[..at].last(), blocks.get(at))
            && !carries_on(blocks.get(at), blocks.get(at + 1))
    };
    let (set_ups, others): (Vec<usize>, Vec<usize>) = (0..blocks.len()).partition(|&at| is_set_up_block(at));
    let is_steps = |line: &Line| {
        classifier.count_words(&line.words).is_code() && !line.has_only_labels() && !prose::is_ruler(&line.words)
    };
    if !others.iter().any(|&at| lines[blocks[at].clone()].iter().any(is_steps)) {
        return Vec::new();
    }
    set_ups.into_iter().map(|at| blocks[at].clone()).collect()
}

/// Whether a line is like `500 x→П 1`, `2 П2 — years` or `В/О С/П`.
fn is_set_up(mut words: &[Word], classifier: &Classifier) -> bool {
    const STORES: Range<u8> = 0x40..0x4F;
    /// The point, `/-/` and `ВП`.
    const IN_NUMBER: Range<u8> = 0x0A..0x0D;
    const RETURN: u8 = 0x52;

    let (mut has_number, mut is_complete, mut is_rewound) = (false, false, false);
    while let Some(word) = words.first() {
        let length = instruction_length(words).unwrap_or(1);
        let written = joined(&words[..length]);
        let bare = written.strip_suffix([',', '.']).and_then(spelling::instruction);
        match spelling::instruction(&written).or(bare).map(|opcode| opcode.0) {
            _ if is_value(*word) => (has_number, is_complete) = (true, false),
            Some(code) if has_number && IN_NUMBER.contains(&code) => {}
            Some(code) if has_number && STORES.contains(&code) => (has_number, is_complete) = (false, true),
            Some(RETURN) => (is_rewound, is_complete) = (true, false),
            Some(code) if is_rewound && code == Opcode::STOP.0 => is_complete = true,
            _ => return is_complete && classifier.count_words(words).prose_words > 0,
        }
        words = &words[length..];
    }
    is_complete
}

/// `07` and `7.` are addresses.
fn is_value(word: Word) -> bool {
    let folded = fold(word.text);
    let is_padded = folded.starts_with('0') && folded[1..].starts_with(|next: char| next.is_ascii_digit());
    let is_decimal = folded.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit())
        && folded.parse::<Number>().is_ok_and(Number::is_decimal);
    is_decimal && !is_padded && word.marked_address().is_none()
}

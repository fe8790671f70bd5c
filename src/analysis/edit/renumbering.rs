//! Tells what was meant by typing into a listing that spells its addresses out.

use super::change::Change;
use super::patching::rewritten;
use crate::analysis::flow::Flow;
use crate::analysis::subject::{Subject, address};
use crate::formats::listing::read_listing_of_any_length;
use crate::formats::{Listing, Notation};
use crate::machine::Text;

/// What typing has made of a text whose addresses were right.
#[derive(Debug)]
pub enum Typed {
    /// They still are, or the user has seen to them.
    Sound,
    /// It cannot be read, and what was meant is not clear yet.
    Unfinished,
    /// Steps have come or gone, and in this text the addresses have followed.
    Stale { text: String, obstacles: Vec<Text> },
}

/// `outside` is what else is known of the program.
pub fn renumbered(old: &str, new: &str, outside: &Subject, notation: Notation) -> Typed {
    let read = |text: &str| {
        let listing = read_listing_of_any_length("", text, outside.model).ok()?;
        Some((Subject::of_edited(&listing, text, outside).ok()?, listing))
    };
    let typed = read(new).map(|(subject, _)| subject);
    let otherwise = if typed.is_some() { Typed::Sound } else { Typed::Unfinished };
    let Some((subject, listing)) = read(old) else { return otherwise };
    let Some(change) = typed_change(old, &listing, new) else { return otherwise };
    let flow = Flow::of(subject);
    let Ok(mut changed) = change.apply(&flow) else { return otherwise };
    let is_typed = |wanted: &Subject| {
        typed.as_ref().is_some_and(|typed| (&typed.code, &typed.presets) == (&wanted.code, &wanted.presets))
    };
    if is_typed(&changed.subject) {
        return Typed::Sound;
    }
    if let Change::Insert { before, words, .. } = change {
        // They may have been typed after a label.
        let labelled = Change::Insert { before, words, takes_jumps: true }.apply(&flow);
        if flow.subject.label_at(before).is_some() && labelled.is_ok_and(|labelled| is_typed(&labelled.subject)) {
            return Typed::Sound;
        }
        changed.subject.comments.entry(before).or_default().beside.extend(new_remarks(old, new));
    } else if typed.is_some() && changed.subject.code.is_empty() {
        return Typed::Sound;
    }
    let mut text = rewritten(old, &flow.subject, &changed, notation);
    for lost in new_remarks(&text, new) {
        text = format!("{}\n; {lost}\n", text.trim_end());
    }
    Typed::Stale { text, obstacles: changed.obstacles }
}

/// The comments that only `new` has.
fn new_remarks(old: &str, new: &str) -> Vec<String> {
    let remarks = new.lines().filter_map(|line| Some(line.split_once(';')?.1.trim()));
    remarks.filter(|remark| !old.contains(remark)).map(str::to_owned).collect()
}

/// Whether a line spells out the address of its first step.
pub fn starts_with_address(line: &str, step: usize) -> bool {
    let line = line.trim_start_matches([' ', '\t', '|']);
    let written = &line[..line.find(|c: char| !c.is_alphanumeric()).unwrap_or(line.len())];
    // One digit may as well be a step.
    let is_marked = written.len() > 1 || line[written.len()..].starts_with(['\t', ':', ')']);
    is_marked && (written.parse() == Ok(step) || written.replace('А', "A") == address(step).to_string())
}

/// The change, if `new` is `old` with some steps put in or taken out, and nothing renumbered. `listing` is of `old`.
pub(super) fn typed_change(old: &str, listing: &Listing, new: &str) -> Option<Change> {
    let page = listing.pages.first()?;
    let is_numbered = starts_with_address(old.lines().nth(page.lines.first()?.checked_sub(1)?)?, 0);
    let (old_words, new_words) = (words(old), words(new));
    let is_same = |(one, other): &(&Word, &Word)| one.text == other.text;
    let head = old_words.iter().zip(&new_words).take_while(is_same).count();
    let tail = old_words[head..].iter().rev().zip(new_words[head..].iter().rev()).take_while(is_same).count();
    let step_at = |word: usize| {
        let start = old_words.get(word).map_or(old.len(), |word| word.start);
        page.spans.iter().filter(|span| span.start < start).count()
    };
    match (&old_words[head..old_words.len() - tail], &new_words[head..new_words.len() - tail]) {
        ([], added) => {
            let steps: Vec<&str> = added
                .iter()
                .filter_map(|word| if is_numbered { word.without_address() } else { Some(word.text) })
                .collect();
            (!steps.is_empty()).then(|| Change::Insert {
                before: step_at(head),
                words: steps.join(" "),
                takes_jumps: false,
            })
        }
        (gone, []) => {
            Some(step_at(head)..step_at(head + gone.len())).filter(|steps| !steps.is_empty()).map(Change::Delete)
        }
        _ => None,
    }
}

struct Word<'a> {
    text: &'a str,
    start: usize,
    starts_line: bool,
}

impl<'a> Word<'a> {
    fn without_address(&self) -> Option<&'a str> {
        let is_address = |text: &str| {
            (2..=3).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'A')
        };
        match self.text.split_once(['.', ':', ')']) {
            Some((address, rest)) if is_address(address) => Some(rest).filter(|rest| !rest.is_empty()),
            _ => Some(self.text).filter(|text| !(self.starts_line && is_address(text))),
        }
    }
}

/// Without the comments.
fn words(text: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    let mut line_start = 0;
    for line in text.split_inclusive('\n') {
        let (first, mut start) = (words.len(), line_start);
        for part in line.split(';').next().unwrap_or_default().split_inclusive(char::is_whitespace) {
            if !part.trim().is_empty() {
                words.push(Word { text: part.trim(), start, starts_line: words.len() == first });
            }
            start += part.len();
        }
        line_start += line.len();
    }
    words
}

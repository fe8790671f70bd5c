//! What a Python program has to say in its own words.

use std::sync::Arc;

use super::python_prompts::PROMPTS;
use super::{Game, Reading};
use crate::diagnostic::printable;
use crate::expression::show;
use crate::machine::Language;
use crate::package::template::shortened;
use crate::program::stop::Stop;
use crate::python::StopKind;

/// In bytes.
const LONGEST_PROMPT: usize = 2_000;
/// What a console keeps of a run's end, in lines and in bytes.
const MOST_LINES: usize = 1_000;
const LONGEST_TEXT: usize = 40_000;
const TAB: usize = 8;

/// The run so far, as a console shows it.
#[derive(Default)]
pub struct Conversation {
    /// Up to the present stop's words, with no control characters but line breaks.
    pub text: String,
    pub failure: Option<String>,
}

impl Game<'_> {
    pub fn conversation(&self, language: Language) -> Conversation {
        let starts_run = |stop: &Arc<Stop>| stop.remark.as_ref().is_some_and(|remark| remark.starts_run);
        let (mut transcript, mut failure) = (Transcript::default(), None);
        for stop in &self.stops[self.stops.iter().rposition(starts_run).unwrap_or(0)..] {
            let reading = Reading::without_prompt(self.program, self.options, stop);
            transcript.add(&reading);
            failure = if stop.display.is_error() { reading.own_words(language) } else { None };
        }
        let text = transcript.text.strip_suffix('\n').unwrap_or(&transcript.text);
        let first_line = text.rmatch_indices('\n').nth(MOST_LINES - 1).map_or(0, |(at, _)| at + 1);
        let first = text.ceil_char_boundary(text.len().saturating_sub(LONGEST_TEXT)).max(first_line);
        let lines: Vec<_> = text[first..].split('\n').map(as_on_a_terminal).collect();
        Conversation { text: format!("{}{}", if first > 0 { "…\n" } else { "" }, lines.join("\n")), failure }
    }
}

/// Tabs line up, and what follows a carriage return takes the line's place.
fn as_on_a_terminal(line: &str) -> String {
    let line = line.trim_end_matches('\r').rsplit('\r').next().unwrap_or_default();
    let (mut shown, mut columns) = (String::new(), line.split('\t').peekable());
    while let Some(column) = columns.next() {
        shown += &printable(column);
        if columns.peek().is_some() {
            shown += &" ".repeat(TAB - column.chars().count() % TAB);
        }
    }
    shown
}

impl Reading<'_> {
    /// What the program prints or asks here, or the line and the cause of its ЕГГОГ.
    pub(super) fn own_words(&self, language: Language) -> Option<String> {
        if !self.stop.display.is_error() {
            return Some(shortened(self.printed()?.trim_end(), LONGEST_PROMPT).into());
        }
        match &self.stop.remark {
            Some(remark) => Some(remark.failure.as_ref()?.get(language).to_owned()),
            None => Some(self.python()?.failure()?.render(language)),
        }
    }

    /// A stop that was saved without its remark is read from its numbers.
    fn printed(&self) -> Option<String> {
        match &self.stop.remark {
            Some(remark) => Some(remark.text.clone()),
            None => Some(self.python().filter(|_| !self.stop.display.is_error())?.stop()?.1),
        }
    }

    pub(super) fn takes_a_line(&self) -> bool {
        let stop = self.program.source_map().python.as_ref().and_then(|python| python.stop(self.place()));
        stop.is_some_and(|stop| stop.kind == StopKind::Line)
            && self.controls().first().is_some_and(|&control| std::ptr::eq(control, &PROMPTS.number.controls[0]))
    }

    fn is_at(&self, prompt: &'static crate::package::companion::Prompt) -> bool {
        self.python_prompt().is_some_and(|own| std::ptr::eq(own, prompt))
    }
}

/// What a terminal would show of the run so far.
#[derive(Default)]
pub(super) struct Transcript {
    text: String,
    /// These two are for stops that have no remarks.
    awaits_answer: bool,
    has_ended: bool,
}

impl Transcript {
    pub fn add(&mut self, reading: &Reading<'_>) {
        self.answer(reading);
        self.text += &reading.printed().unwrap_or_default();
        self.awaits_answer = reading.is_at(&PROMPTS.number) || reading.is_at(&PROMPTS.whole_number);
        self.has_ended = reading.is_at(&PROMPTS.again);
    }

    /// The lines, without the present stop's.
    pub fn finish(mut self, now: &Reading<'_>) -> Vec<String> {
        self.answer(now);
        self.text.lines().map(str::to_owned).collect()
    }

    fn answer(&mut self, next: &Reading<'_>) {
        let typed = || next.stop.typed.filter(|_| self.awaits_answer).map(|[x, _]| show(x.to_f64()));
        let (starts_run, answer) = match &next.stop.remark {
            Some(remark) => (remark.starts_run, remark.answer.clone()),
            None => (self.has_ended, typed()),
        };
        if starts_run {
            self.text.clear();
        }
        if let Some(answer) = answer {
            let gap = if self.text.is_empty() || self.text.ends_with(char::is_whitespace) { "" } else { " " };
            self.text.extend([gap, &answer, "\n"]);
        }
    }
}

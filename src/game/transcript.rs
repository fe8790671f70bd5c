//! What a Python program has to say in its own words.

use super::Reading;
use super::python_prompts::PROMPTS;
use crate::expression::show;
use crate::machine::Language;
use crate::package::template::shortened;

/// In bytes.
const LONGEST_PROMPT: usize = 2_000;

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
    pub fn add(&mut self, reading: &Reading<'_>, _language: Language) {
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

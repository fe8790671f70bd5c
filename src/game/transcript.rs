//! What a Python program has to say in its own words.

use super::Reading;
use super::python_prompts::PROMPTS;
use crate::expression::show;
use crate::machine::Language;
use crate::package::template::shortened;
use crate::python::StopKind;

/// In bytes.
const LONGEST_LINE: usize = 2_000;

impl Reading<'_> {
    /// What the program prints or asks here, or the line and the cause of its ЕГГОГ.
    pub(super) fn own_words(&self, language: Language) -> Option<String> {
        let reader = self.python()?;
        if self.stop.display.is_error() {
            return Some(reader.failure()?.render(language));
        }
        let (_, words) = reader.stop()?;
        Some(shortened(words.trim_end(), LONGEST_LINE).into())
    }

    pub(super) fn asks_for_number(&self) -> bool {
        let stop = self.python().and_then(|reader| self.program.source_map().python.as_ref()?.stop(reader.place()));
        !self.stop.display.is_error()
            && stop.is_some_and(|stop| matches!(stop.kind, StopKind::Input | StopKind::WholeInput))
    }

    pub(super) fn is_pythons_end(&self) -> bool {
        self.python_prompt().is_some_and(|prompt| std::ptr::eq(prompt, &PROMPTS.again))
    }
}

/// What a terminal would show of the run so far, without the present stop.
#[derive(Default)]
pub(super) struct Transcript {
    lines: Vec<String>,
    /// The last line is a question, and the next stop knows its answer.
    awaits_answer: bool,
}

impl Transcript {
    pub fn add(&mut self, earlier: &Reading<'_>, language: Language) {
        self.answer(earlier);
        if earlier.is_pythons_end() {
            self.lines.clear();
            return;
        }
        self.awaits_answer = earlier.asks_for_number();
        self.lines.extend(earlier.own_words(language).filter(|words| self.awaits_answer || !words.is_empty()));
    }

    pub fn finish(mut self, now: &Reading<'_>) -> Vec<String> {
        self.answer(now);
        self.lines
    }

    fn answer(&mut self, next: &Reading<'_>) {
        if std::mem::take(&mut self.awaits_answer)
            && let (Some(question), Some([typed, _])) = (self.lines.last_mut(), next.stop.typed)
        {
            *question = format!("{question} {}", show(typed.to_f64())).trim_start().to_owned();
        }
    }
}

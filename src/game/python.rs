//! The prompts and controls that a Python program has without any package.

use std::sync::LazyLock;

use serde_json::json;

use super::Reading;
use crate::expression::show;
use crate::machine::{Language, text};
use crate::package::companion::Prompt;
use crate::package::json::Caption;
use crate::package::template::shortened;
use crate::python::{Reader, StopKind};

/// In bytes.
const LONGEST_LINE: usize = 2_000;

struct Prompts {
    start: Prompt,
    number: Prompt,
    whole_number: Prompt,
    carry_on: Prompt,
    again: Prompt,
}

static PROMPTS: LazyLock<Prompts> = LazyLock::new(|| {
    let with = |control| serde_json::from_value(json!({"controls": [control]})).expect("the tests read each of these");
    let button = |english, russian, keys| {
        with(json!({"button": {"en": english, "ru": russian}, "keys": keys, "hotkey": "Enter"}))
    };
    let field = |whole| {
        let ask = json!([{"name": "answer", "title": "", "whole": whole}]);
        with(json!({"button": {"en": "Enter", "ru": "Ввод"}, "ask": ask, "keys": "{answer} С/П"}))
    };
    Prompts {
        start: Prompt {
            prompt: Caption(text!("В/О С/П starts the program.", "Программу запускают клавиши В/О С/П."))
                .try_into()
                .unwrap_or_default(),
            ..button("Run", "Запустить", "В/О С/П")
        },
        number: field(false),
        whole_number: field(true),
        carry_on: button("Continue", "Дальше", "С/П"),
        again: button("Run again", "Запустить снова", "В/О С/П"),
    }
});

pub(super) fn opening_prompt() -> &'static Prompt {
    &PROMPTS.start
}

impl<'a> Reading<'a> {
    pub(super) fn python(&self) -> Option<Reader<'a>> {
        Some(self.package.python.as_ref()?.reader(&self.stop.memory, self.stop.cartridge.as_ref()))
    }

    pub(super) fn python_prompt(&self) -> Option<&'static Prompt> {
        let reader = self.python()?;
        if self.stop.display.is_error() {
            return Some(&PROMPTS.again);
        }
        let stop = self.package.python.as_ref()?.stop(reader.place())?;
        Some(match stop.kind {
            _ if stop.is_last => &PROMPTS.again,
            StopKind::Input => &PROMPTS.number,
            StopKind::WholeInput => &PROMPTS.whole_number,
            StopKind::Print | StopKind::Pause | StopKind::End => &PROMPTS.carry_on,
        })
    }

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
        let stop = self.python().and_then(|reader| self.package.python.as_ref()?.stop(reader.place()));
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

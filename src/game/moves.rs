//! Turns a player's choice into the keys that the calculator is given.

use super::Game;
use super::offers::Entry;
use super::writer::names_of;
use crate::diagnostic::Diagnostic;
use crate::formats::{Action, parse_keys};
use crate::machine::{Language, Text, text};

#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    Control {
        /// Its place among the stop's controls.
        control: usize,
        /// What each of its fields holds.
        entries: Vec<String>,
        /// The button of a pad.
        square: Option<[i32; 2]>,
        word: Option<Word>,
    },
    Click([i32; 2]),
    Tick,
}

/// A word on the board, with the letters that were already there.
#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    pub start: [i32; 2],
    pub down: bool,
    pub letters: String,
}

impl Game<'_> {
    /// The keys of a move, or why it cannot be made.
    pub fn keys(&self, chosen: &Move, language: Language) -> Result<Vec<Action>, Text> {
        let now = self.now();
        let writer = self.writer(language);
        let not_now = || text!("that move cannot be made now", "сейчас так ходить нельзя");
        let prompt = now.prompt.ok_or_else(not_now)?;
        let mut numbers: Vec<(&str, f64)> = Vec::new();
        let mut texts = Vec::new();
        let template = match chosen {
            Move::Tick => &prompt.tick.as_ref().ok_or_else(not_now)?.keys,
            Move::Click(square) => {
                numbers.extend(names_of(*square));
                prompt.click.as_ref().ok_or_else(not_now)?
            }
            Move::Control { control, entries, square, word } => {
                let control = now.controls().get(*control).copied().ok_or_else(not_now)?;
                for (index, field) in control.ask.iter().enumerate() {
                    let entry = entries.get(index).map_or("", String::as_str);
                    match writer.question(field, &now.scope(&[])).read(entry)? {
                        Entry::Number(number) => numbers.push((field.name.as_str(), number)),
                        Entry::Letters(letters) => texts.push((field.name.as_str(), spelled(&letters))),
                    }
                }
                if let Some(square) = square {
                    numbers.extend(names_of(*square));
                }
                if let Some(word) = word {
                    numbers.extend(names_of(word.start));
                    numbers.push(("down", word.down.into()));
                    texts.push(("word", spelled(&word.letters)));
                }
                &control.keys
            }
        };
        let script = template.fill_with_keys(&now.scope(&numbers), &writer.lists, Language::English, &texts);
        parse_keys("keys", &script).map_err(|error: Diagnostic| error.message().clone())
    }
}

/// The calculator takes only numbers, so each letter is its code and `С/П`.
fn spelled(letters: &str) -> String {
    letters.chars().map(|letter| format!("{} С/П ", u32::from(letter))).collect()
}

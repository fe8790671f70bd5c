//! Reads the set-up that a manual prints, and turns it into keys. See `docs/collections.md`.
//!
//! A wrong number is worse than a question, so whatever could be read in two ways is left to the player.

mod blocks;
mod clause;
mod clickable;
mod effect;
mod phrases;
mod play;
mod reader;
mod start;
mod statement;
#[cfg(test)]
mod tests;
mod tokens;
mod typed;

pub use clickable::key_runs;
pub use play::Play;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
pub use statement::Blank;
use statement::{Statement, Value};
pub use typed::{looks_like_keys, read_typed};

use crate::diagnostic::quoted;
use crate::formats::{Action, parse_keys};
use crate::machine::{Angle, Key, Register, Text, text};

const USUAL_START: &str = "В/О С/П";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SetUp {
    statements: Vec<Statement>,
    angle: Option<Angle>,
    start: Option<String>,
}

impl SetUp {
    /// Reads a manual in Markdown.
    pub fn read(manual: &str) -> Self {
        let reader::Read { statements, angle, start } = reader::read(manual);
        Self { statements, angle, start }
    }

    /// Whether the manual says nothing of a set-up or a start.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether it names any register, as against a set-up that is only prose, a switch or a start.
    pub fn has_keys_or_values(&self) -> bool {
        self.statements.iter().any(|statement| !statement.stores.is_empty())
    }

    pub fn blanks(&self) -> impl Iterator<Item = &Blank> {
        self.statements.iter().filter_map(|statement| match &statement.value {
            Value::Blank(blank) => Some(blank),
            _ => None,
        })
    }

    /// Whether Start puts a value into this register, or asks for one.
    pub fn sets(&self, register: Register) -> bool {
        self.statements.iter().any(|statement| statement.value != Value::Unread && statement.stores.contains(&register))
    }

    /// What is left to the player, in the manual's own words.
    pub fn unread(&self) -> impl Iterator<Item = &str> {
        self.statements.iter().filter(|statement| statement.value == Value::Unread).map(|statement| &*statement.text)
    }

    /// The keys that start the program, as the manual prints them.
    pub fn start(&self) -> &str {
        self.start.as_deref().unwrap_or(USUAL_START)
    }

    pub fn start_keys(&self) -> Vec<Action> {
        parse_keys("", self.start()).unwrap_or_default()
    }

    /// The keys of the set-up, up to the start. `answers` fill the blanks in order.
    ///
    /// A blank with an empty answer is passed over, and so are keys that would work on its value. One past the end
    /// of `answers` takes the manual's suggestion.
    pub fn keys(&self, answers: &[String], seed: u64) -> Result<Vec<Action>, Text> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut answers = answers.iter();
        let (mut keys, mut missing, mut last_is_missing) = (Vec::new(), Vec::new(), false);
        for statement in &self.statements {
            let value = match &statement.value {
                Value::Printed => Some(Vec::new()),
                Value::Random(random) => Some(answer_keys(&random.draw(&mut rng))?),
                Value::Blank(blank) => {
                    let answer = answers.next().or(blank.suggestion.as_ref());
                    answer.filter(|answer| !answer.trim().is_empty()).map(|answer| answer_keys(answer)).transpose()?
                }
                Value::Unread => None,
            };
            let lacks_operand = (statement.continues && last_is_missing)
                || statement.recalls.iter().any(|register| missing.contains(register));
            last_is_missing = value.is_none() || lacks_operand;
            missing.retain(|register| !statement.stores.contains(register));
            match value {
                Some(value) if !lacks_operand => {
                    append(&mut keys, &value);
                    append(&mut keys, &statement.keys);
                }
                _ => missing.extend(&statement.stores),
            }
        }
        if let Some(&Action::Key(first)) = self.start_keys().first() {
            append(&mut keys, &[first]);
            keys.pop();
        }
        Ok(self.angle.map(Action::Angle).into_iter().chain(keys.into_iter().map(Action::Key)).collect())
    }
}

/// Puts `В↑` between two numbers, which would otherwise run together.
fn append(keys: &mut Vec<Key>, more: &[Key]) {
    use Key::*;
    let is_typing = match keys[..] {
        [.., Store, _] | [.., Goto, _, _] | [] => false,
        [.., last] => is_part_of_number(last),
    };
    if is_typing && more.first().is_some_and(|&first| first <= D9) {
        keys.push(Enter);
    }
    keys.extend(more);
}

/// Keys that are clicked after the `last` key. Their first number must not go on from one that is half typed.
pub fn apart_from(last: Option<Key>, mut actions: Vec<Action>) -> Vec<Action> {
    if last.is_some_and(is_part_of_number) && matches!(actions.first(), Some(&Action::Key(first)) if first <= Key::D9) {
        actions.insert(0, Action::Key(Key::Enter));
    }
    actions
}

fn is_part_of_number(key: Key) -> bool {
    key <= Key::D9 || matches!(key, Key::Point | Key::Negate | Key::Exponent)
}

/// The keys of an answer, which is a number or keys that make one, such as `1 К- ВП`.
pub fn answer_keys(answer: &str) -> Result<Vec<Key>, Text> {
    let tokens = tokens::tokens(answer);
    let makes_value = |token: &tokens::Token| {
        token.is_keys()
            && token.stored().is_none()
            && !effect::is_run(token)
            && !effect::is_jump(token)
            && !effect::changes_mode(token)
    };
    let shown = quoted(answer.trim());
    if effect::is_ambiguous(&tokens) {
        return Err(text!(
            "{shown} could be read in two ways: write a number in eight digits at most, with nothing between its thousands",
            "{shown} можно понять двояко: пишите не больше восьми цифр и не разделяйте тысячи",
        ));
    }
    if tokens.is_empty() || !tokens.iter().all(makes_value) || effect::operands_needed(&tokens) > 0 {
        return Err(text!(
            "{shown} is not a number, or keys that make one",
            "{shown} — не число и не клавиши, дающие число"
        ));
    }
    Ok(tokens.into_iter().flat_map(|token| token.keys).collect())
}

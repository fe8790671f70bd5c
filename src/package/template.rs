//! Text with `{expression}` or `{expression:list}` in it.

use std::borrow::Cow;

use serde::Deserialize;

use super::json::{Caption, Entries};
use crate::expression::{Expression, Scope, show};
use crate::machine::{Language, Text, text};

/// The "list" that shows a character's code as the character, unless the package has a list of that name.
pub const LETTERS: &str = "letters";
/// In bytes, once filled in.
const LONGEST_TEXT: usize = 16_000;

/// A package's named lists of words.
pub type Lists = Entries<String, Vec<Caption>>;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Caption")]
pub struct Template {
    english: Vec<Part>,
    russian: Vec<Part>,
}

#[derive(Clone, Debug)]
enum Part {
    Words(String),
    Value(Expression, Option<String>),
}

impl Template {
    pub fn fill(&self, scope: &Scope<'_>, lists: &Lists, language: Language) -> String {
        self.fill_with_keys(scope, lists, language, &[])
    }

    /// `keys` has the key script that stands for each text field, which is no number.
    pub fn fill_with_keys(
        &self,
        scope: &Scope<'_>,
        lists: &Lists,
        language: Language,
        keys: &[(&str, String)],
    ) -> String {
        let mut filled = String::new();
        for part in if language == Language::Russian { &self.russian } else { &self.english } {
            let words = match part {
                Part::Words(words) => Cow::from(words),
                Part::Value(expression, None) => match keys.iter().find(|(name, _)| *name == expression.source()) {
                    Some((_, script)) => script.into(),
                    None => show(scope.value(expression)).into(),
                },
                Part::Value(expression, Some(list)) => match lists.get(list) {
                    Some(list) => entry(list, scope.value(expression), language).into(),
                    None => scope.letters(expression).into(),
                },
            };
            let words = shortened(&words, LONGEST_TEXT.saturating_sub(filled.len()));
            filled.push_str(&words);
            if filled.len() >= LONGEST_TEXT || !scope.spend(1 + words.len() / 2) {
                break;
            }
        }
        filled
    }

    pub fn is_empty(&self) -> bool {
        self.english.iter().all(|part| matches!(part, Part::Words(words) if words.is_empty()))
    }

    /// Each expression in either language, with the list that it picks from.
    pub fn values(&self) -> impl Iterator<Item = (&Expression, Option<&str>)> {
        self.english.iter().chain(&self.russian).filter_map(|part| match part {
            Part::Words(_) => None,
            Part::Value(expression, list) => Some((expression, list.as_deref())),
        })
    }

    /// The English, with `stand_in` for every value.
    pub fn with_every_value(&self, stand_in: &str) -> String {
        let filled = self.english.iter().map(|part| match part {
            Part::Words(words) => words.as_str(),
            Part::Value(..) => stand_in,
        });
        filled.collect()
    }
}

fn entry(list: &[Caption], position: Option<f64>, language: Language) -> &str {
    match position {
        Some(position) if position >= 0.0 => list.get(position as usize).map_or("?", |entry| entry.0.get(language)),
        _ => "?",
    }
}

/// The text, or its first `most` bytes and an ellipsis.
pub fn shortened(text: &str, most: usize) -> Cow<'_, str> {
    if text.len() <= most { text.into() } else { format!("{}…", &text[..text.floor_char_boundary(most)]).into() }
}

/// `{{` is a plain brace, and so are those of the instruction `К {x}`.
fn split(mut rest: &str) -> Result<Vec<Part>, Text> {
    let mut parts = Vec::new();
    while let Some((words, after)) = rest.split_once('{') {
        parts.push(Part::Words(words.replace("}}", "}")));
        let follows_k = words.split_whitespace().next_back().is_some_and(|word| word == "К" || word == "K");
        if after.starts_with('{') || (follows_k && after.starts_with("x}")) {
            parts.push(Part::Words("{".to_owned()));
            rest = after.strip_prefix('{').unwrap_or(after);
            continue;
        }
        let unclosed = || text!("a `{{` is never closed; write `{{{{` for a plain one", "скобка `{{` не закрыта");
        let (inside, after) = after.split_once('}').ok_or_else(unclosed)?;
        let (source, list) = inside.split_once(':').map_or((inside, None), |(source, list)| (source, Some(list)));
        parts.push(Part::Value(source.parse()?, list.map(|list| list.trim().to_owned())));
        rest = after;
    }
    parts.push(Part::Words(rest.replace("}}", "}")));
    Ok(parts)
}

impl TryFrom<Caption> for Template {
    type Error = Text;

    fn try_from(Caption(text): Caption) -> Result<Self, Text> {
        Ok(Self { english: split(text.get(Language::English))?, russian: split(text.get(Language::Russian))? })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;
    use crate::machine::{Display, Memory, Model};

    #[test]
    fn values_and_list_entries_are_filled_in_either_language() {
        let lists: Lists = from_value(json!({"sides": ["left", {"en": "right", "ru": "справа"}]})).unwrap();
        let template: Template =
            from_value(json!({"en": "{1/3} {1:sides} {5:sides} {{a}} К {x}", "ru": "{-x} {1 : sides}"})).unwrap();
        let memory = Memory::blank(Model::Mk61);
        let scope = Scope::of(&memory, &Display::DARK);
        assert_eq!(template.fill(&scope, &lists, Language::English), "0.33333333 right ? {a} К {x}");
        assert_eq!(template.fill(&scope, &lists, Language::Russian), "0 справа");
    }
}

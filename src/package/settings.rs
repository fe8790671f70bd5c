//! What a package's settings have been set to.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::json::Caption;
use super::manifest::{Choice, Manifest, Setting};
use super::template::Lists;
use super::{Options, tidy_name, word_list};
use crate::expression::Scalar;
use crate::machine::{Language, Text, text};

pub enum Chosen<'a> {
    Number(i32),
    Choice(usize, &'a Choice),
    /// A name or a file, which the calculator gets no number for.
    Text,
}

/// A package's word list, as the options have it.
#[derive(PartialEq, Eq)]
pub struct WordList<'a> {
    pub file: String,
    pub alphabet: &'a str,
}

impl Setting {
    pub const LONGEST_NAME: usize = 20;

    /// The value that the options give it, or else its default.
    pub fn value<'a>(&'a self, options: &'a Options) -> &'a str {
        let given = options.settings.iter().find(|(name, _)| name.eq_ignore_ascii_case(&self.name));
        given.map_or(&self.default.0, |(_, value)| value.trim())
    }

    /// The value as expressions see it.
    pub fn number(&self, options: &Options) -> Option<f64> {
        match self.choose(self.value(options)).ok()? {
            Chosen::Number(number) => Some(number.into()),
            Chosen::Choice(position, choice) => Some(choice.value.0.parse().unwrap_or(position as f64)),
            Chosen::Text => None,
        }
    }

    pub fn is_text(&self) -> bool {
        self.list.is_some() || self.word_list.is_some()
    }

    pub fn choose(&self, value: &str) -> Result<Chosen<'_>, Text> {
        let name = &self.name;
        if self.list.is_some() {
            return check_name(name, value).map(|()| Chosen::Text);
        }
        if self.word_list.is_some() {
            return Ok(Chosen::Text);
        }
        if let Some(range) = self.range {
            let least = range.0.min(range.1);
            let most = range.0.max(range.1);
            return match Scalar(value.to_owned()).to_whole() {
                Some(number) if (least..=most).contains(&number) => Ok(Chosen::Number(number)),
                _ => Err(text!(
                    "the setting `{name}` is a whole number from {least} to {most}, not `{value}`",
                    "настройка `{name}` — целое число от {least} до {most}, а не `{value}`",
                )),
            };
        }
        let found = self.choices.iter().enumerate().find(|(_, choice)| choice.value.0.eq_ignore_ascii_case(value));
        found.map(|(position, choice)| Chosen::Choice(position, choice)).ok_or_else(|| {
            let values = self.choices.iter().map(|choice| choice.value.0.as_str()).collect::<Vec<_>>().join(", ");
            text!(
                "the setting `{name}` is one of {values}, not `{value}`",
                "настройка `{name}` — одно из {values}, а не `{value}`"
            )
        })
    }
}

/// A name goes into prompts, where other signs would be taken for Markdown.
fn check_name(setting: &str, value: &str) -> Result<(), Text> {
    let most = Setting::LONGEST_NAME;
    let is_plain = value.chars().all(|letter| letter.is_alphanumeric() || " -.'’".contains(letter));
    if is_plain && value.chars().count() <= most {
        return Ok(());
    }
    Err(text!(
        "the setting `{setting}` is a name of up to {most} letters, digits, spaces, points and hyphens, not `{value}`",
        "настройка `{setting}` — имя до {most} букв, цифр, пробелов, точек и дефисов, а не `{value}`",
    ))
}

impl Manifest {
    /// A setting's word list, or the one that a choice has put in its place. Other settings have none.
    pub fn word_list<'a>(&'a self, setting: &'a Setting, options: &Options) -> Option<WordList<'a>> {
        let usual = setting.word_list.as_ref()?;
        let choices = || {
            self.settings.iter().filter_map(|other| match other.choose(other.value(options)) {
                Ok(Chosen::Choice(_, choice)) => Some(choice),
                _ => None,
            })
        };
        let file = choices().find_map(|choice| choice.word_list.as_ref()).unwrap_or(usual);
        let alphabet = choices().find_map(|choice| choice.alphabet.as_deref()).or(setting.alphabet.as_deref());
        Some(WordList { file: tidy_name(file), alphabet: alphabet.unwrap_or(word_list::LATIN) })
    }

    pub fn word_lists(&self, options: &Options) -> Vec<WordList<'_>> {
        self.settings.iter().filter_map(|setting| self.word_list(setting, options)).collect()
    }

    /// The files of all the word lists that the player may choose from.
    pub fn word_list_files(&self) -> impl Iterator<Item = String> {
        let of_choices = self.settings.iter().flat_map(|setting| &setting.choices).map(|choice| &choice.word_list);
        self.settings.iter().map(|setting| &setting.word_list).chain(of_choices).flatten().map(|file| tidy_name(file))
    }

    /// Sets a setting called `language` to this one, if it has that choice and no value yet.
    pub fn prefer_language(&self, language: Language, options: &mut Options) {
        const NAME: &str = "language";
        let tag = if language == Language::Russian { "ru" } else { "en" };
        let offers_it = |setting: &Setting| {
            setting.name == NAME && setting.default.0 != tag && matches!(setting.choose(tag), Ok(Chosen::Choice(..)))
        };
        if self.settings.iter().any(offers_it) {
            options.settings.entry(NAME.to_owned()).or_insert_with(|| tag.to_owned());
        }
    }

    /// The paths that the player has given, by the file of the package that each replaces.
    pub fn own_word_lists<'a>(&'a self, options: &'a Options) -> BTreeMap<String, &'a str> {
        let path = |setting: &'a Setting| Some((self.word_list(setting, options)?.file, setting.value(options)));
        self.settings.iter().filter_map(path).filter(|(_, path)| !path.is_empty()).collect()
    }

    /// The number that each setting gives to its `variable`.
    pub fn variable_values(&self, options: &Options) -> BTreeMap<String, f64> {
        self.settings.iter().filter_map(|setting| Some((setting.variable.clone()?, setting.number(options)?))).collect()
    }

    /// The package's lists, and those that the players' names make. A name left empty is its setting's title.
    pub fn lists(&self, options: &Options) -> Cow<'_, Lists> {
        let mut lists = Cow::Borrowed(&self.lists);
        for setting in &self.settings {
            let Some(list) = &setting.list else { continue };
            let name = match setting.value(options) {
                "" => setting.title.clone().unwrap_or_default(),
                typed => Caption(Text::same(typed)),
            };
            let entries = &mut lists.to_mut().0;
            match entries.iter_mut().find(|(known, _)| known == list) {
                Some((_, names)) => names.push(name),
                None => entries.push((list.clone(), vec![name])),
            }
        }
        lists
    }
}

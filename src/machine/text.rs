use std::fmt;

use serde::{Deserialize, Serialize};

/// A language that the window and the manuals speak.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Language {
    /// The language of the command line too.
    #[default]
    #[serde(rename = "en")]
    English,
    /// The machine's own.
    #[serde(rename = "ru")]
    Russian,
}

/// A message in both languages. It prints in English.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Text {
    english: String,
    russian: String,
}

impl Text {
    /// From the English and the Russian.
    pub fn new(english: impl Into<String>, russian: impl Into<String>) -> Self {
        Self { english: english.into(), russian: russian.into() }
    }

    /// Words that nobody has translated, such as a user's own.
    pub fn same(words: impl Into<String>) -> Self {
        let words = words.into();
        Self::new(words.clone(), words)
    }

    /// Several messages as one, with a separator between them.
    pub(crate) fn joined<'a>(parts: impl IntoIterator<Item = &'a Self>, separator: &str) -> Self {
        let (english, russian): (Vec<&str>, Vec<&str>) =
            parts.into_iter().map(|part| (part.english.as_str(), part.russian.as_str())).unzip();
        Self::new(english.join(separator), russian.join(separator))
    }

    /// The message in one language.
    pub fn get(&self, language: Language) -> &str {
        match language {
            Language::English => &self.english,
            Language::Russian => &self.russian,
        }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.english)
    }
}

impl std::error::Error for Text {}

/// Builds a [`Text`] from two format strings that capture their arguments by name.
macro_rules! text {
    ($english:literal, $russian:literal $(,)?) => {
        $crate::machine::Text::new(format!($english), format!($russian))
    };
}
pub(crate) use text;

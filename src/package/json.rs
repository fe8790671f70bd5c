//! Reading our own JSON as people write it, with errors that point at the place.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::diagnostic::{Diagnostic, printable};
use crate::expression::Scalar;
use crate::machine::{Text, text};

/// The JSON object in some text, if that is what it holds. Markdown fences and `//` lines become blank ones.
pub fn find_object(text: &str) -> Option<String> {
    let is_aside = |line: &str| ["```", "//"].iter().any(|mark| line.trim_start().starts_with(mark));
    let lines = text.split_inclusive('\n').map(|line| if is_aside(line) { "\n" } else { line });
    let mut characters = lines.clone().flat_map(str::chars).filter(|character| !character.is_whitespace());
    // A listing may open with the instruction `{x}`.
    (characters.next() == Some('{') && characters.nth(1) != Some('}')).then(|| lines.collect())
}

pub fn parse<T: DeserializeOwned>(file: &str, source: &str) -> Result<T, Diagnostic> {
    let mut reader = serde_json::Deserializer::from_str(source);
    let value = serde_path_to_error::deserialize(&mut reader)
        .map_err(|error| explain(file, source, &error.path().to_string(), error.inner()))?;
    reader.end().map_err(|error| explain(file, source, ".", &error))?;
    Ok(value)
}

fn explain(file: &str, source: &str, path: &str, error: &serde_json::Error) -> Diagnostic {
    let cause = error.to_string();
    let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
    let cause: String = printable(cause).chars().take(400).collect();
    let path = printable(path);
    let message = match (error.is_data(), path.as_str()) {
        (false, _) => text!("this is not valid JSON: {cause}", "ошибка в записи JSON: {cause}"),
        (true, ".") => text!("{cause}", "ошибка в данных: {cause}"),
        (true, _) => text!("in `{path}`: {cause}", "ошибка в поле `{path}`: {cause}"),
    };
    let line_start: usize = source.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let start = source.floor_char_boundary((line_start + error.column()).saturating_sub(1));
    Diagnostic::new(file, message).at(source, start..source.ceil_char_boundary(start + 1))
}

/// Refuses a file from a later release before its unknown fields cause a more puzzling error.
pub fn check_version(file: &str, source: &str, newest: u32) -> Result<(), Diagnostic> {
    #[derive(Deserialize)]
    struct Header {
        version: Option<Scalar>,
    }
    let message = match parse::<Header>(file, source)?.version {
        None => text!(
            "there is no `version`; add \"version\": {newest}",
            "нет поля `version`; добавьте \"version\": {newest}"
        ),
        Some(Scalar(version)) => match version.parse::<f64>() {
            Ok(number) if (1..=newest).any(|known| f64::from(known) == number) => return Ok(()),
            Ok(number) if number > f64::from(newest) => text!(
                "this is version {version}, from a newer mk61; this one reads up to version {newest}",
                "это версия {version}, из более нового mk61; этот читает версии до {newest}",
            ),
            _ => text!("`version` must be {newest}", "поле `version` должно быть равно {newest}"),
        },
    };
    Err(point_at(file, source, "version", message))
}

/// An error about a value that parsed, placed where that value is first written.
pub fn point_at(file: &str, source: &str, value: &str, message: Text) -> Diagnostic {
    let quoted = Value::from(value).to_string();
    let found = [quoted.as_str(), value].into_iter().find_map(|text| Some((source.find(text)?, text.len())));
    match found.filter(|_| !value.is_empty()) {
        Some((start, length)) => Diagnostic::new(file, message).at(source, start..start + length),
        None => Diagnostic::new(file, message),
    }
}

/// A string, or one for each language. A missing language borrows the other's.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
pub struct Caption(pub Text);

impl TryFrom<Value> for Caption {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        const EXPECTED: &str = r#"expected a string, or {"en": "…", "ru": "…"}"#;
        match value {
            Value::Object(fields)
                if fields.iter().all(|(key, text)| (key == "en" || key == "ru") && text.is_string()) =>
            {
                let [english, russian] = ["en", "ru"].map(|language| fields.get(language).and_then(Value::as_str));
                Ok(Self(Text::new(english.or(russian).ok_or(EXPECTED)?, russian.or(english).ok_or(EXPECTED)?)))
            }
            Value::String(text) => Ok(Self(Text::same(text))),
            Value::Number(number) => Ok(Self(Text::same(number.to_string()))),
            _ => Err(EXPECTED),
        }
    }
}

/// An object in the order written, where one key spelled twice is an error and not a silent overwrite.
#[derive(Clone, Debug)]
pub struct Entries<K, V>(pub Vec<(K, V)>);

/// Far more than any package has, and few enough to search one by one.
const MOST_ENTRIES: usize = 1_000;

impl<K, V> Default for Entries<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K, V> Entries<K, V> {
    pub fn get<Q: ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: PartialEq<Q>,
    {
        self.0.iter().find(|(candidate, _)| candidate == key).map(|(_, value)| value)
    }
}

impl<'de, K: Deserialize<'de> + PartialEq + fmt::Display, V: Deserialize<'de>> Deserialize<'de> for Entries<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<K, V>(PhantomData<(K, V)>);

impl<'de, K: Deserialize<'de> + PartialEq + fmt::Display, V: Deserialize<'de>> Visitor<'de> for EntriesVisitor<K, V> {
    type Value = Entries<K, V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut entries = Entries::default();
        while let Some(key) = map.next_key::<K>()? {
            if entries.get(&key).is_some() {
                return Err(de::Error::custom(format!("`{key}` is given twice")));
            }
            if entries.0.len() == MOST_ENTRIES {
                return Err(de::Error::custom(format!("there are more than {MOST_ENTRIES} entries")));
            }
            entries.0.push((key, map.next_value()?));
        }
        Ok(entries)
    }
}

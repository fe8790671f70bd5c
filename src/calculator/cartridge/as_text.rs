//! Saves numbers as one string with spaces between them, which is a third of the size of a JSON list of them.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use crate::machine::Number;

pub fn serialize<S: Serializer>(words: &[Number], serializer: S) -> Result<S::Ok, S::Error> {
    let spell = |&word: &Number| match word.to_whole() {
        Some(whole) if Number::from_whole(whole) == Some(word) => whole.to_string(),
        _ => word.to_string(),
    };
    serializer.serialize_str(&words.iter().map(spell).collect::<Vec<_>>().join(" "))
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Number>, D::Error> {
    let read = |word: &str| match word.parse().ok().and_then(Number::from_whole) {
        Some(whole) => Ok(whole),
        None => Number::try_from(word.to_owned()).map_err(D::Error::custom),
    };
    String::deserialize(deserializer)?.split_whitespace().map(read).collect()
}

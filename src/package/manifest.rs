//! The top level of a package's JSON.

use serde::Deserialize;

use super::board::{Board, Span};
use super::companion::{Companion, Outcome};
use super::json::{Caption, Entries};
use super::template::Lists;
use crate::expression::{Expression, Scalar, Slot};
use crate::machine::{Angle, Device, Number, NumberError};

pub const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Manifest {
    /// Checked before the rest is read.
    #[serde(rename = "version")]
    _version: serde::de::IgnoredAny,
    pub title: Option<Caption>,
    pub description: Caption,
    pub author: Option<Caption>,
    /// The file with its listing or its Python.
    #[serde(rename = "listing")]
    pub source_file: Option<String>,
    /// The listing itself, in place of a file.
    pub steps: Option<String>,
    pub manual: Option<Caption>,
    pub model: Option<ModelName>,
    pub angle: Option<AngleName>,
    pub registers: Entries<Slot, Preset>,
    /// The step where the counter starts.
    pub counter: Option<Scalar>,
    pub start: String,
    pub turbo: Option<bool>,
    /// The seconds that the command line waits for one key, where a day is too short.
    pub limit: Option<usize>,
    pub take_back: Option<bool>,
    pub settings: Vec<Setting>,
    #[serde(rename = "let")]
    pub definitions: Entries<String, Expression>,
    pub lists: Lists,
    pub companion: Companion,
    pub board: Board,
    pub examples: Vec<Example>,
}

/// Lower case, without the spaces and dashes that people put in names.
fn bare(name: &str) -> String {
    name.to_lowercase().chars().filter(|character| character.is_alphanumeric()).collect()
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct ModelName(pub Device);

impl TryFrom<String> for ModelName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        match bare(&name).replace('м', "m").replace('к', "k").as_str() {
            "mk61" => Ok(Self(Device::Mk61)),
            "mk52" => Ok(Self(Device::Mk52)),
            "mk54" => Ok(Self(Device::Mk54)),
            _ => Err("expected mk61, mk52 or mk54"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct AngleName(pub Angle);

impl TryFrom<String> for AngleName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        match bare(&name).as_str() {
            "rad" | "radians" | "р" => Ok(Self(Angle::Radians)),
            "grad" | "grads" | "грд" => Ok(Self(Angle::Grads)),
            "deg" | "degrees" | "г" => Ok(Self(Angle::Degrees)),
            _ => Err("expected rad, grad or deg"),
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Scalar")]
pub enum Preset {
    Fixed(Number),
    Random,
}

impl TryFrom<Scalar> for Preset {
    type Error = NumberError;

    fn try_from(Scalar(text): Scalar) -> Result<Self, NumberError> {
        if text.eq_ignore_ascii_case("random") { Ok(Self::Random) } else { Number::try_from(text).map(Self::Fixed) }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setting {
    pub name: String,
    pub title: Option<Caption>,
    pub default: Scalar,
    pub range: Option<Span>,
    pub register: Option<Slot>,
    pub step: Option<Scalar>,
    /// A word of the cartridge, or a Python global, that gets the setting's number.
    pub variable: Option<String>,
    #[serde(default)]
    pub choices: Vec<Choice>,
    /// Makes it a name that the player types, which joins this list.
    pub list: Option<String>,
    /// Makes it the path of the player's own word list, to use in place of this file of the package.
    pub word_list: Option<String>,
    /// The letters of that list's words, if they are not A to Z.
    pub alphabet: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub value: Scalar,
    pub title: Option<Caption>,
    #[serde(default)]
    pub steps: Entries<Scalar, Scalar>,
    #[serde(default)]
    pub registers: Entries<Slot, Preset>,
    /// These take the place of those of the package's word list.
    pub word_list: Option<String>,
    pub alphabet: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Example {
    pub name: Option<Caption>,
    pub seed: Option<Seed>,
    #[serde(default)]
    pub settings: Entries<String, Scalar>,
    pub steps: Vec<ExampleStep>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "serde_json::Value")]
pub struct Seed(pub u64);

impl TryFrom<serde_json::Value> for Seed {
    type Error = &'static str;

    fn try_from(value: serde_json::Value) -> Result<Self, Self::Error> {
        let seed = value.as_u64().or_else(|| Scalar::try_from(value).ok()?.0.parse().ok());
        seed.map(Self).ok_or("expected a whole number that is not negative")
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExampleStep {
    #[serde(default)]
    pub keys: String,
    pub display: Option<String>,
    #[serde(default)]
    pub registers: Entries<Slot, Scalar>,
    /// Words that the English prompt must have.
    pub prompt: Option<String>,
    pub outcome: Option<Outcome>,
}

impl ExampleStep {
    pub fn expects_something(&self) -> bool {
        self.display.is_some() || !self.registers.0.is_empty() || self.prompt.is_some() || self.outcome.is_some()
    }
}

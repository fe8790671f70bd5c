//! How a package describes its prompts, controls and secrets.

use serde::Deserialize;

use super::board::Span;
use super::json::{Caption, Entries};
use super::template::Template;
use crate::expression::{Expression, Scalar, Slot};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Companion {
    pub names: Entries<Slot, Caption>,
    pub gauges: Vec<Gauge>,
    pub secret: Vec<Slot>,
    pub stops: Vec<Prompt>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gauge {
    pub name: Template,
    pub value: Template,
    pub when: Option<Expression>,
}

/// What to say and offer at one kind of stop.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Prompt {
    pub at: Places,
    pub when: Option<Expression>,
    pub prompt: Template,
    pub reveal: Vec<Slot>,
    pub hide: Vec<Slot>,
    pub outcome: Option<Outcome>,
    pub controls: Vec<Control>,
    pub click: Option<Template>,
}

/// One step's label or address, or a list of them. None at all means anywhere.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "serde_json::Value")]
pub struct Places(pub Vec<Scalar>);

impl TryFrom<serde_json::Value> for Places {
    type Error = &'static str;

    fn try_from(value: serde_json::Value) -> Result<Self, Self::Error> {
        let values = if let serde_json::Value::Array(values) = value { values } else { vec![value] };
        values.into_iter().map(Scalar::try_from).collect::<Result<_, _>>().map(Self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Won,
    Lost,
}

/// A button or a pad.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Control {
    pub button: Option<Template>,
    pub pad: Option<Pad>,
    #[serde(default)]
    pub ask: Vec<Field>,
    pub keys: Template,
    pub when: Option<Expression>,
    #[serde(default)]
    pub real_time: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pad {
    pub columns: Span,
    pub rows: Span,
    pub labels: Option<Vec<Vec<Caption>>>,
}

/// A number that a button asks for.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    pub name: String,
    pub title: Caption,
    pub list: Option<String>,
    pub default: Option<Expression>,
}

use std::fmt;

use serde::Deserialize;
use serde_json::Value;

/// A string or a number, as trimmed text. People quote numbers or not as they please.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "Value")]
pub struct Scalar(pub String);

impl Scalar {
    /// Takes `8.0` as well as `8`.
    pub fn to_whole(&self) -> Option<i32> {
        let number: f64 = self.0.replace('−', "-").parse().ok()?;
        (f64::from(number as i32) == number).then_some(number as i32)
    }
}

impl TryFrom<Value> for Scalar {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::String(text) => Ok(Self(text.trim().to_owned())),
            Value::Number(number) => Ok(Self(number.as_f64().map_or_else(|| number.to_string(), |n| n.to_string()))),
            _ => Err("expected a number or a string"),
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

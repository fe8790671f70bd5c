//! Spells numbers as CPython's `print` does.

use serde::{Deserialize, Serialize};

/// In a format's width, and after its point.
pub const MOST_PLACES: usize = 100;

/// A piece of what a stop prints or asks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Part {
    Text(String),
    /// The numbers are in the stack, with the last of them in X.
    Number(Format),
}

impl Part {
    pub const fn format_mut(&mut self) -> Option<&mut Format> {
        if let Self::Number(format) = self { Some(format) } else { None }
    }

    pub const fn format(&self) -> Option<Format> {
        if let Self::Number(format) = self { Some(*format) } else { None }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Format {
    pub style: Style,
    /// As in `{x:8.2f}`.
    pub width: usize,
    pub decimals: Option<usize>,
    /// As in `{x:d}`. Only the compiler needs this and the next.
    #[serde(skip)]
    pub is_decimal: bool,
    /// Only the value can tell whether its style is right.
    #[serde(skip)]
    pub is_doubtful: bool,
}

/// The calculator's numbers have no type, so the compiler works out which one CPython would have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    #[default]
    Int,
    Float,
    Bool,
    Character,
    /// The number of a list that is a string.
    Text,
}

pub fn spell(value: f64, format: Format, text_of: impl Fn(usize) -> Option<String>) -> String {
    // The calculator's zero can have a sign.
    let value = value + 0.0;
    let Format { style, width, decimals, .. } = format;
    let number = match (style, decimals) {
        (Style::Text, _) => return format!("{:width$}", text_of(value as usize).unwrap_or_default()),
        (Style::Character, _) => return format!("{:width$}", char::from_u32(value as u32).unwrap_or('?')),
        (_, Some(decimals)) => format!("{value:.decimals$}"),
        (Style::Bool, _) if width == 0 => (if value == 0.0 { "False" } else { "True" }).to_owned(),
        (Style::Int | Style::Bool, _) if value.fract() == 0.0 => format!("{value}"),
        _ => float(value),
    };
    format!("{number:>width$}")
}

fn float(value: f64) -> String {
    let shortest = format!("{value:?}");
    match shortest.split_once('e') {
        Some((digits, exponent)) => format!("{digits}e{:+03}", exponent.parse::<i32>().unwrap_or_default()),
        None => shortest,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_are_spelled_as_in_cpython() {
        assert_eq!(
            [2.0, 0.0001, 1.5e-5, 1e15, 1e16].map(float),
            ["2.0", "0.0001", "1.5e-05", "1000000000000000.0", "1e+16"]
        );
    }
}

//! How a package describes the sheet of squared paper beside the calculator.

use serde::Deserialize;

use super::json::{Caption, Entries};
use super::template::Template;
use crate::expression::Expression;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Board {
    pub grid: Option<Grid>,
    pub plot: Option<Plot>,
    pub tables: Vec<Table>,
    /// A stop where this holds starts a fresh sheet.
    pub clear: Option<Expression>,
}

/// The first and last of a run of whole numbers, which may count down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Span(pub i32, pub i32);

impl Span {
    pub const fn count(self) -> usize {
        (self.0.abs_diff(self.1) as usize).saturating_add(1)
    }

    pub fn numbers(self) -> impl Iterator<Item = i32> {
        (0..self.count()).map(move |index| self.0 + self.direction() * index as i32)
    }

    /// How many places from the first a number lies. It may be outside the span.
    pub fn offset(self, number: f64) -> f64 {
        (number - f64::from(self.0)) * f64::from(self.direction())
    }

    const fn direction(self) -> i32 {
        if self.1 < self.0 { -1 } else { 1 }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grid {
    pub columns: Span,
    pub rows: Span,
    pub background: Option<Colour>,
    #[serde(default)]
    pub squares: Vec<String>,
    #[serde(default)]
    pub legend: Entries<char, Mark>,
    #[serde(default)]
    pub layers: Vec<Mark>,
    #[serde(default)]
    pub markers: Vec<Mark>,
}

/// Something drawn on a square. Only a marker has a `column` and a `row`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mark {
    pub when: Option<Expression>,
    pub column: Option<Expression>,
    pub row: Option<Expression>,
    pub stays: bool,
    pub colour: Option<Colour>,
    pub shape: Shape,
    pub text: Template,
    pub name: Option<Caption>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    #[default]
    Square,
    Tile,
    Disc,
    Dot,
    Ring,
    Cross,
    Ghost,
    Crown,
}

/// Red, green, blue and opacity, written `#rrggbb` or `#rrggbbaa`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub [u8; 4]);

impl TryFrom<String> for Colour {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text.trim().trim_start_matches('#');
        let full = match digits.len() {
            3 => digits.chars().flat_map(|digit| [digit; 2]).chain(['f'; 2]).collect(),
            6 => format!("{digits}ff"),
            _ => digits.to_owned(),
        };
        let valid = full.len() == 8 && full.chars().all(|digit| digit.is_ascii_hexdigit());
        let value = u32::from_str_radix(&full, 16).ok().filter(|_| valid);
        value.map(|value| Self(value.to_be_bytes())).ok_or("expected a colour such as #30a0e0")
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plot {
    pub x: Series,
    pub series: Vec<Series>,
    pub when: Option<Expression>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Series {
    pub value: Expression,
    pub name: Caption,
    pub colour: Option<Colour>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    pub title: Option<Caption>,
    pub rows: Vec<Vec<Template>>,
    pub when: Option<Expression>,
}

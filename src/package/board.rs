//! How a package describes the sheet of squared paper beside the calculator.

use serde::Deserialize;

pub use super::colour::Colour;
use super::json::{Caption, Entries};
use super::picture::Picture;
use super::template::Template;
use crate::expression::{Expression, Scalar};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Board {
    pub grid: Option<Grid>,
    pub plot: Option<Plot>,
    pub tables: Vec<TableLayout>,
    pub rack: Option<Rack>,
    /// The game opens in place of the calculator's keys.
    pub large: bool,
    pub pictures: Entries<String, Picture>,
    /// What the player may turn on and off, which changes only what is shown.
    pub switches: Entries<String, Caption>,
    /// A stop where this holds starts a fresh sheet.
    pub clear: Option<Expression>,
}

/// The first and last of a run of whole numbers, which may count down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "[Scalar; 2]")]
pub struct Span(pub i32, pub i32);

impl TryFrom<[Scalar; 2]> for Span {
    type Error = &'static str;

    fn try_from([first, last]: [Scalar; 2]) -> Result<Self, Self::Error> {
        first.to_whole().zip(last.to_whole()).map(|(first, last)| Self(first, last)).ok_or("expected two whole numbers")
    }
}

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

    /// The number that lies so many places from the first.
    pub fn number(self, offset: f64) -> f64 {
        f64::from(self.0) + offset * f64::from(self.direction())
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
    /// No rules, numbers or key.
    #[serde(default)]
    pub plain: bool,
    /// The columns are called A, B, C and so on, and the rows count from 1.
    #[serde(default)]
    pub lettered: bool,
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
    /// In squares.
    pub size: Option<f32>,
    pub text: Template,
    pub corner: Template,
    pub ink: Option<Colour>,
    pub name: Option<Caption>,
    /// Gives the name of a picture, which is drawn in place of the shape.
    pub picture: Template,
    /// 0 to 3 are up, left, down and right.
    pub facing: Option<Expression>,
    /// The seconds that a marker takes to slide to a new square.
    pub glide: Option<Expression>,
    pub blink: bool,
    /// The column and row where a line ends.
    pub to: Option<[Expression; 2]>,
    /// The mark is listed always, but drawn only while this switch is on.
    pub switch: Option<String>,
    /// The mark gives the rack away, and is covered with it.
    pub private: bool,
    /// Makes a marker one for each of these, which `index` counts from 0.
    pub each: Vec<Look>,
}

/// What tells one of several like markers from the others.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    pub name: Option<Caption>,
    pub colour: Option<Colour>,
    pub shape: Option<Shape>,
    pub size: Option<f32>,
}

/// The player's tiles. `col` counts them from 0.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rack {
    pub size: usize,
    /// A character's code. 0 is an empty place, and `?` a blank.
    pub letter: Expression,
    #[serde(default)]
    pub corner: Template,
    pub colour: Option<Colour>,
    pub when: Option<Expression>,
    pub cover: Option<Cover>,
}

/// Hides a rack at a stop that no move has just led to, as after an undo, until its button is pressed.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cover {
    pub when: Option<Expression>,
    pub button: Template,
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
    Wall,
    Line,
    Circle,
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
pub struct TableLayout {
    pub title: Option<Caption>,
    pub rows: Vec<Vec<Template>>,
    /// How many times the rows are given, with `row` counting from 0.
    pub repeat: Option<Expression>,
    pub when: Option<Expression>,
}

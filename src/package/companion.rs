//! How a package describes its prompts, controls and secrets.

use serde::Deserialize;

use super::board::Span;
use super::hotkey::Hotkeys;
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
    /// Offered after its own at every stop that has no outcome.
    pub controls: Vec<Control>,
    /// Numbers that are carried from stop to stop, each worked out in turn.
    pub notes: Entries<String, Expression>,
    /// A score whose highest value is kept.
    pub best: Option<Expression>,
    pub working: Option<Working>,
}

impl Companion {
    pub fn all_controls(&self) -> impl Iterator<Item = &Control> {
        self.stops.iter().flat_map(|prompt| &prompt.controls).chain(&self.controls)
    }
}

/// What to show while the program runs, read from the running calculator.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Working {
    pub when: Option<Expression>,
    pub prompt: Template,
    /// From 0 to 1.
    pub progress: Option<Expression>,
}

/// The move that makes itself after a time.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tick {
    pub seconds: Expression,
    pub keys: Template,
    pub when: Option<Expression>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gauge {
    pub name: Template,
    /// What the player sees, where `name` is for scripts.
    pub label: Option<Template>,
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
    /// In its place, on a screen that has no keys.
    pub touch_prompt: Option<Template>,
    pub reveal: Vec<Slot>,
    pub hide: Vec<Slot>,
    pub outcome: Option<Outcome>,
    /// In place of "You win" or "You lose".
    pub heading: Option<Template>,
    pub controls: Vec<Control>,
    pub click: Option<Template>,
    /// Which squares can be clicked.
    pub click_when: Option<Expression>,
    /// This stop's line in the log.
    pub log: Option<Template>,
    pub tick: Option<Tick>,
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

impl Outcome {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}

/// A button or a pad.
#[derive(Clone, Debug, Default, Deserialize)]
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
    #[serde(default)]
    pub hotkey: Hotkeys,
    /// Its keys wait for the next tick, and take the place of the tick's own.
    #[serde(default)]
    pub steers: bool,
    /// The word for it on the command line.
    pub command: Option<String>,
    pub spell: Option<Spell>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pad {
    pub columns: Span,
    pub rows: Span,
    pub labels: Option<Vec<Vec<Caption>>>,
    /// In rows, as the labels are.
    #[serde(default)]
    pub hotkeys: Vec<Vec<Hotkeys>>,
}

/// A word that is typed on the board. The control's keys get `col`, `row`, `down` and `word`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spell {
    /// If not that of the word list.
    pub alphabet: Option<String>,
    /// The code of the letter that a square already has, or 0.
    pub taken: Expression,
    /// The program puts a blank in for a missing letter, so `word` marks only those that the player chose.
    #[serde(default)]
    pub places_blanks: bool,
}

/// A number or some letters that a button asks for.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    pub name: String,
    pub title: Caption,
    pub list: Option<String>,
    pub default: Option<Expression>,
    /// The least and the most.
    pub range: Option<[Expression; 2]>,
    #[serde(default)]
    pub whole: bool,
    /// Makes it a text field, for at most so many letters.
    pub letters: Option<usize>,
    /// Makes it take just so many digits, of which the first may be 0.
    pub digits: Option<usize>,
}

//! The controls that apply at a stop, and what their fields accept.

use std::collections::BTreeMap;

use super::Reading;
use super::writer::{Writer, names_of, squares};
use crate::expression::{Scope, show};
use crate::machine::{Number, Text, text};
use crate::package::companion::{Control, Field, Pad, Spell};
use crate::package::hotkey::Hotkey;
use crate::package::template::shortened;
use crate::package::word_list::LATIN;

/// A blank tile. In a word it comes before the letter that it stands for.
pub const BLANK: char = '?';
/// Buttons and fields together.
const MOST_WIDGETS: usize = 1_000;
const MOST_CHOICES: usize = 1_000;

/// A control that applies now.
#[derive(Clone, Debug)]
pub struct Offer {
    /// Its place among the stop's controls.
    pub control: usize,
    pub caption: String,
    /// The keys that it types, with `…` for each value.
    pub keys: String,
    pub questions: Vec<Question>,
    /// In rows. Empty unless it is a pad.
    pub pad: Vec<Vec<PadButton>>,
    pub hotkeys: Vec<Hotkey>,
    pub real_time: bool,
    pub steers: bool,
    pub command: Option<String>,
    pub spelling: Option<Spelling>,
    /// Its one field is for tiles of the rack.
    pub picks_tiles: bool,
}

#[derive(Clone, Debug)]
pub struct PadButton {
    pub square: [i32; 2],
    /// Empty for a gap.
    pub label: String,
    pub hotkeys: Vec<Hotkey>,
}

#[derive(Clone, Debug)]
pub struct Spelling {
    pub alphabet: String,
    /// The letters that are on the board, by column and row.
    pub taken: BTreeMap<[i32; 2], char>,
    /// The program chooses where a blank stands in for a missing letter.
    pub places_blanks: bool,
}

/// One of a control's fields.
#[derive(Clone, Debug)]
pub struct Question {
    pub name: String,
    pub title: String,
    pub answer: Answer,
    /// What it holds to begin with. A list's field holds the position chosen.
    pub default: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Number { range: Option<[f64; 2]>, whole: bool },
    Choice(Vec<String>),
    Letters { most: usize },
    Digits { count: usize },
}

/// What a field was given.
pub enum Entry {
    Number(f64),
    Letters(String),
}

impl Offer {
    /// A control with neither a button nor a pad is for the command line alone.
    pub fn is_shown(&self) -> bool {
        !self.caption.is_empty() || !self.pad.is_empty() || self.command.is_none()
    }
}

impl Question {
    /// Says why, if the entry will not do.
    pub fn read(&self, entry: &str) -> Result<Entry, Text> {
        let entry = entry.trim();
        let number = entry.parse::<Number>().ok().and_then(Number::to_f64);
        let expected = match &self.answer {
            &Answer::Number { range, whole } => {
                let is_within = |number: f64| range.is_none_or(|[least, most]| (least..=most).contains(&number));
                match number {
                    Some(number) if is_within(number) && (!whole || number.fract() == 0.0) => {
                        return Ok(Entry::Number(number));
                    }
                    _ => expected_number(range, whole),
                }
            }
            Answer::Choice(choices) => {
                let by_position = (0..choices.len()).find(|&position| number == Some(position as f64));
                match by_position.or_else(|| choices.iter().position(|choice| choice.eq_ignore_ascii_case(entry))) {
                    Some(position) => return Ok(Entry::Number(position as f64)),
                    None => expected_number(Some([0.0, choices.len() as f64 - 1.0]), true),
                }
            }
            &Answer::Digits { count } => {
                let digits: String = entry.split_whitespace().collect();
                let is_whole = digits.len() == count && digits.bytes().all(|digit| digit.is_ascii_digit());
                match digits.parse() {
                    Ok(number) if is_whole => return Ok(Entry::Number(number)),
                    _ => text!("just {count} digits are needed", "нужны только цифры, ровно {count}"),
                }
            }
            &Answer::Letters { most } => {
                let letters: String = entry.to_uppercase().split_whitespace().collect();
                let is_plain = letters.chars().all(|letter| letter.is_alphanumeric() || letter == BLANK);
                if is_plain && (1..=most).contains(&letters.chars().count()) {
                    return Ok(Entry::Letters(letters));
                }
                text!("1 to {most} letters are needed", "нужно от 1 до {most} букв")
            }
        };
        let title = &self.title;
        Err(if title.is_empty() { expected } else { text!("{title}: {expected}", "{title}: {expected}") })
    }
}

fn expected_number(range: Option<[f64; 2]>, whole: bool) -> Text {
    let kind = if whole { text!("a whole number", "целое число") } else { text!("a number", "число") };
    match range.map(|range| range.map(|end| show(Some(end)))) {
        Some([least, most]) => text!("{kind} from {least} to {most} is needed", "нужно {kind} от {least} до {most}"),
        None => text!("{kind} is needed", "нужно {kind}"),
    }
}

impl Writer<'_> {
    pub(super) fn offers(&self, now: &Reading<'_>) -> Vec<Offer> {
        let mut offers = Vec::new();
        let mut widgets = 0;
        for (index, control) in now.controls().into_iter().enumerate() {
            if widgets < MOST_WIDGETS && now.scope(&[]).allows(control.when.as_ref()) {
                let offer = self.offer(index, control, now);
                widgets += 1 + offer.questions.len() + offer.pad.iter().map(Vec::len).sum::<usize>();
                offers.push(offer);
            }
        }
        offers
    }

    fn offer(&self, index: usize, control: &Control, now: &Reading<'_>) -> Offer {
        let scope = now.scope(&[]);
        let rack_size = self.program.manifest().board.rack.as_ref().map_or(0, |rack| rack.size);
        let fits_rack = |field: &Field| field.letters.is_some_and(|most| most <= rack_size);
        Offer {
            picks_tiles: control.spell.is_none() && matches!(&control.ask[..], [field] if fits_rack(field)),
            control: index,
            caption: control.button.as_ref().map(|button| self.short(button, &scope)).unwrap_or_default(),
            keys: shortened(&control.keys.with_every_value("…"), 300).into(),
            questions: control.ask.iter().map(|field| self.question(field, &scope)).collect(),
            pad: control.pad.as_ref().map(|pad| self.pad(pad)).unwrap_or_default(),
            hotkeys: control.hotkey.0.clone(),
            real_time: control.real_time,
            steers: control.steers,
            command: control.command.clone(),
            spelling: control.spell.as_ref().map(|spell| self.spelling(spell, now)),
        }
    }

    pub(super) fn question(&self, field: &Field, scope: &Scope<'_>) -> Question {
        let answer = if let Some(list) = field.list.as_ref().and_then(|list| self.lists.get(list)) {
            let choices = list.iter().take(MOST_CHOICES).enumerate().take_while(|&(at, _)| at == 0 || scope.spend(20));
            Answer::Choice(choices.map(|(_, choice)| self.caption(&choice.0)).collect())
        } else if let Some(most) = field.letters {
            Answer::Letters { most }
        } else if let Some(count) = field.digits {
            Answer::Digits { count }
        } else {
            let ends = field.range.as_ref().and_then(|[first, last]| scope.value(first).zip(scope.value(last)));
            Answer::Number { range: ends.map(|(first, last)| [first.min(last), first.max(last)]), whole: field.whole }
        };
        let default = field.default.as_ref().and_then(|default| scope.value(default));
        let default = default.or(field.list.as_ref().map(|_| 0.0)).map(|value| show(Some(value))).unwrap_or_default();
        Question { name: field.name.clone(), title: self.caption(&field.title.0), answer, default }
    }

    fn pad(&self, pad: &Pad) -> Vec<Vec<PadButton>> {
        let button = |(across, column): (usize, i32), (down, row): (usize, i32)| {
            let label = match &pad.labels {
                None => format!("{column}, {row}").replace('-', "−"),
                Some(rows) => {
                    let own = rows.get(down).and_then(|labels| labels.get(across));
                    own.map(|label| self.caption(&label.0)).unwrap_or_default()
                }
            };
            let hotkeys = pad.hotkeys.get(down).and_then(|keys| keys.get(across)).cloned().unwrap_or_default();
            PadButton { square: [column, row], label, hotkeys: hotkeys.0 }
        };
        let row_of = |row| pad.columns.numbers().enumerate().map(|column| button(column, row)).collect();
        pad.rows.numbers().enumerate().map(row_of).collect()
    }

    fn spelling(&self, spell: &Spell, now: &Reading<'_>) -> Spelling {
        let letter_on = |square| Some((square, now.scope(&names_of(square)).letters(&spell.taken).chars().next()?));
        let taken = self.program.manifest().board.grid.iter().flat_map(squares).filter_map(letter_on).collect();
        let of_words = self.program.manifest().word_lists(self.options).first().map(|list| list.alphabet);
        let alphabet = spell.alphabet.as_deref().or(of_words).unwrap_or(LATIN).to_uppercase();
        Spelling { alphabet, taken, places_blanks: spell.places_blanks }
    }
}

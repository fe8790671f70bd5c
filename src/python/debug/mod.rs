//! What the compiler remembers about its output: the line of each step, the strings of each stop, and where each
//! variable lives. The Game panel, the debugger and `--console` read a running program through this.

mod saved;

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::printing::{MOST_PLACES, Part, spell};
use crate::calculator::cartridge::{Cartridge, Inserted};
use crate::diagnostic::Diagnostic;
use crate::machine::{Memory, Model, Place, Text, text};

/// X, Y, Z and T.
pub const STACK_LEVELS: usize = 4;

/// Its shape is part of the saved-state format. One that has been read must pass [`Self::check`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DebugInfo {
    /// The program's own file, and then its modules.
    pub files: Vec<SourceFile>,
    pub(super) origins: Vec<Origin>,
    /// The origin of each step of each page.
    #[serde(with = "saved::in_runs")]
    pub(super) steps: Vec<Vec<usize>>,
    /// The first step of each statement, and the local variables that can be read just before it runs.
    #[serde(with = "saved::by_place")]
    pub(super) statements: BTreeMap<Place, Vec<(String, Home)>>,
    #[serde(with = "saved::by_place")]
    pub(super) stops: BTreeMap<Place, StopInfo>,
    /// Why each step that can give ЕГГОГ does so: a position in `messages`.
    #[serde(with = "saved::by_place")]
    pub(super) causes: BTreeMap<Place, usize>,
    pub(super) messages: Vec<Text>,
    pub(super) globals: BTreeMap<String, Home>,
    pub(super) lists: Vec<ListInfo>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SourceFile {
    /// What messages call it.
    pub name: String,
    /// A state that holds it elsewhere may empty it, and put it back after reading.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
}

/// Where a statement was written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "OriginRow", into = "OriginRow")]
pub struct Origin {
    /// A position in [`DebugInfo::files`].
    pub file: usize,
    /// Counted from 1.
    pub line: usize,
    pub span: Range<usize>,
    /// Empty outside any function.
    pub function: String,
    /// The call that this copy of the function stands in for.
    pub(super) inlined_at: Option<usize>,
}

type OriginRow = (usize, usize, usize, usize, String, Option<usize>);

impl From<OriginRow> for Origin {
    fn from((file, line, start, end, function, inlined_at): OriginRow) -> Self {
        Self { file, line, span: start..end, function, inlined_at }
    }
}

impl From<Origin> for OriginRow {
    fn from(Origin { file, line, span, function, inlined_at }: Origin) -> Self {
        (file, line, span.start, span.end, function, inlined_at)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StopKind {
    Print,
    /// `int(input())`, which must be given a whole number.
    WholeInput,
    /// `float(input())`.
    Input,
    /// A bare `input()`, which waits for `С/П`.
    Pause,
    /// The end of a program whose last act is not a `print`.
    End,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StopInfo {
    pub kind: StopKind,
    /// Whether the program has finished when it stops here.
    pub is_last: bool,
    pub(super) parts: Vec<Part>,
}

/// Where a variable is. With `is_list`, what is there is the number of a list.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Home {
    #[serde(flatten)]
    pub location: Location,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_list: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Location {
    #[serde(rename = "r")]
    Register(usize),
    /// From X.
    Stack(usize),
    /// A block of one word.
    Word(usize),
    Constant(f64),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ListInfo {
    pub length: usize,
    /// Empty for numbers that a cartridge holds.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub first_items: Vec<f64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub holds_lists: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_text: bool,
    /// In a program with no cartridge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_register: Option<usize>,
}

/// What a Python name stands for. A character is its code, and `True` is 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    /// A list, tuple or string, for [`Reader::item`] and [`Reader::length`].
    List(usize),
}

impl DebugInfo {
    /// Whether it names only what it has, so that reading a program through it can neither panic nor loop.
    #[allow(dead_code)]
    pub fn check(&self) -> Result<(), Text> {
        let is_sound_origin = |(index, origin): (usize, &Origin)| {
            origin.file < self.files.len() && origin.inlined_at.is_none_or(|call| call < index)
        };
        let is_sound_stop = |stop: &StopInfo| {
            let formats: Vec<_> = stop.parts.iter().filter_map(Part::format).collect();
            formats.len() <= STACK_LEVELS
                && formats.iter().all(|format| format.width.max(format.decimals.unwrap_or(0)) <= MOST_PLACES)
        };
        let is_sound_list = |(index, list): (usize, &ListInfo)| {
            list.length <= Cartridge::MOST_WORDS
                && list.first_register.is_none_or(|register| register < Model::Mk61.registers())
                && !(list.holds_lists && list.first_items.iter().any(|&row| row as usize == index))
        };
        let is_sound = !self.files.is_empty()
            && self.origins.iter().enumerate().all(is_sound_origin)
            && self.steps.iter().flatten().all(|&origin| origin < self.origins.len())
            && self.stops.values().all(is_sound_stop)
            && self.causes.values().all(|&cause| cause < self.messages.len())
            && self.lists.iter().enumerate().all(is_sound_list);
        if is_sound {
            Ok(())
        } else {
            Err(text!("the Python program's debug information is damaged", "отладочные данные программы повреждены"))
        }
    }

    pub fn origin(&self, place: Place) -> Option<&Origin> {
        self.origins.get(*self.steps.get(place.page)?.get(place.step)?)
    }

    /// Every step, in order.
    pub fn steps(&self) -> impl Iterator<Item = (Place, &Origin)> {
        self.steps.iter().enumerate().flat_map(move |(page, steps)| {
            steps.iter().enumerate().map(move |(step, &origin)| (Place { page, step }, &self.origins[origin]))
        })
    }

    /// Whether a line's work begins here, so that stepping by lines and a line's breakpoint should pause.
    pub fn starts_statement(&self, place: Place) -> bool {
        self.statements.contains_key(&place)
    }

    /// A step's origin, and then those of the calls that were compiled into their callers around it.
    pub fn frames(&self, place: Place) -> impl Iterator<Item = &Origin> {
        std::iter::successors(self.origin(place), |origin| self.origins.get(origin.inlined_at?))
    }

    /// What the `С/П` at a place is for.
    pub fn stop(&self, place: Place) -> Option<&StopInfo> {
        self.stops.get(&place)
    }

    /// Whether [`Reader::global`] knows this `name` or `module.name`.
    pub fn has_global(&self, name: &str) -> bool {
        self.globals.contains_key(name)
    }

    /// Whether this is a global, or a local variable that some statement can read.
    #[allow(dead_code)]
    pub fn has_variable(&self, name: &str) -> bool {
        self.has_global(name) || self.statements.values().flatten().any(|(local, _)| local == name)
    }

    /// Reads the program as it stands in this memory.
    pub fn reader<'a>(&'a self, memory: &'a Memory, cartridge: Option<&'a Inserted>) -> Reader<'a> {
        Reader { info: self, memory, cartridge }
    }

    fn diagnostic(&self, place: Place, message: Text) -> Option<Diagnostic> {
        let origin = self.origin(place)?;
        let file = &self.files[origin.file];
        Some(Diagnostic::new(&file.name, message).at(&file.text, origin.span.clone()))
    }
}

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    info: &'a DebugInfo,
    memory: &'a Memory,
    cartridge: Option<&'a Inserted>,
}

impl<'a> Reader<'a> {
    /// The step before the counter: at a stop its `С/П`, and in a pause the instruction about to run.
    pub fn place(&self) -> Place {
        let page = self.cartridge.map_or(0, Inserted::page);
        Place { page, step: self.memory.counter.previous().cell(self.memory.model()) }
    }

    /// The stop that the program is at, and what it prints or asks. A `print` ends with its line break.
    pub fn stop(&self) -> Option<(&'a StopInfo, String)> {
        let stop = self.info.stop(self.place())?;
        let numbers = stop.parts.iter().filter(|part| matches!(part, Part::Number(_))).count();
        let mut values = self.memory.stack[..numbers].iter().rev().map(|number| number.to_f64().unwrap_or(f64::NAN));
        let text = stop.parts.iter().map(|part| match part {
            Part::Text(text) => text.clone(),
            Part::Number(format) => spell(values.next().unwrap_or_default(), *format, |list| self.text_of(list)),
        });
        Some((stop, text.collect()))
    }

    /// The line and the cause of the ЕГГОГ that the tube shows.
    pub fn failure(&self) -> Option<Diagnostic> {
        let last = self.place();
        if let Some(fault) = self.cartridge.and_then(Inserted::fault) {
            return self.info.diagnostic(last, fault.message().clone());
        }
        // A running program has fetched one more step by the time that it stops.
        let before = Place { step: last.step.saturating_sub(1), ..last };
        let has_overflowed = self.memory.stack[0].exponent() >= 100;
        match [before, last].into_iter().find_map(|place| Some((place, self.info.causes.get(&place)?))) {
            Some((place, &cause)) if !has_overflowed => self.info.diagnostic(place, self.info.messages[cause].clone()),
            _ => self.info.diagnostic(last, text!("a number has reached 10¹⁰⁰", "число достигло 10¹⁰⁰")),
        }
    }

    /// A constant, a list, or a variable that functions or a package use. Other variables are among the locals.
    pub fn global(&self, name: &str) -> Option<Value> {
        self.read(*self.info.globals.get(name)?)
    }

    pub fn globals(self) -> impl Iterator<Item = (&'a str, Value)> {
        self.info.globals.iter().filter_map(move |(name, &home)| Some((name.as_str(), self.read(home)?)))
    }

    /// In a pause at the start of a statement, the variables whose values are still needed.
    pub fn locals(self) -> impl Iterator<Item = (&'a str, Value)> {
        let homes = self.info.statements.get(&self.place()).into_iter().flatten();
        homes.filter_map(move |(name, home)| Some((name.as_str(), self.read(*home)?)))
    }

    pub fn length(&self, list: usize) -> Option<usize> {
        Some(self.info.lists.get(list)?.length)
    }

    pub fn item(&self, list: usize, index: usize) -> Option<Value> {
        let info = self.info.lists.get(list).filter(|info| index < info.length)?;
        let first = info.first_items.get(index).copied();
        let number = match (self.cartridge, info.first_register) {
            _ if info.holds_lists => return Some(Value::List(first? as usize)),
            (Some(cartridge), _) => cartridge.word(list, index)?,
            (None, Some(register)) => *self.memory.registers.get(register + index)?,
            (None, None) => return first.map(Value::Number),
        };
        number.to_whole().map(f64::from).or_else(|| number.to_f64()).map(Value::Number)
    }

    /// The string that a list stands for, if it is one.
    pub fn text_of(&self, list: usize) -> Option<String> {
        let info = self.info.lists.get(list).filter(|info| info.is_text)?;
        info.first_items.iter().map(|&code| char::from_u32(code as u32)).collect()
    }

    fn read(&self, home: Home) -> Option<Value> {
        let number = match home.location {
            Location::Register(register) => self.memory.registers.get(register)?.to_f64()?,
            Location::Stack(level) => self.memory.stack.get(level)?.to_f64()?,
            Location::Word(block) => self.cartridge?.word(block, 0)?.to_f64()?,
            Location::Constant(number) => number,
        };
        Some(if home.is_list { Value::List(number as usize) } else { Value::Number(number) })
    }
}

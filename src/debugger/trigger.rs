//! What a program can be paused on, and how people write it.

use std::fmt;

use crate::calculator::Calculator;
use crate::expression::{Expression, Masks, Names, Slot};
use crate::machine::{Address, Memory, Place, Text, text};
use crate::program::source_map::{Line, SourceMap, spell_place};
use crate::program::variables::Variables;

/// What a condition can name besides registers and the program's own variables.
const BUILT_IN_NAMES: [&str; 6] = ["pc", "page", "x2", "hits", "True", "False"];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Trigger {
    /// A step is about to run, and the condition, if any, holds.
    Step(Place, Option<Expression>),
    /// The same for a line of Python.
    Line(LineEntries, Option<Expression>),
    /// The last step changed a register.
    Change(Slot),
    ChangeOfX2,
    /// One of the program's own variables, or an item of a list, has another value.
    Variable(Expression),
    /// A condition has become true.
    Condition(Expression),
    /// A step is about to cause ЕГГОГ.
    Error,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LineEntries {
    pub line: Line,
    /// As [`Trigger::parse`] reads it.
    pub name: String,
    pub entries: Vec<Place>,
}

impl Trigger {
    /// Reads `12`, `A0`, `3:12`, `loop`, `loop+2`, `line 7`, any of those with `if r0 == 3`, a register, `error`, or a
    /// condition.
    pub fn parse(text: &str, source: &SourceMap, calculator: &Calculator) -> Result<Self, Text> {
        let text = text.trim();
        if text.is_empty() {
            return Err(text!(
                "give an address, a label, a register, a condition or `error`",
                "укажите адрес, метку, регистр, условие или `ЕГГОГ`",
            ));
        }
        if ["error", "еггог", "eггoг", "eгг0г", "егг0г"].contains(&text.to_lowercase().as_str()) {
            return Ok(Self::Error);
        }
        let read_condition = |text| condition(text, source, calculator);
        let (site, guard) = split_guard(text);
        if let Some(line) = line(site, source)? {
            return Self::at_line(line, source, guard.map(read_condition).transpose()?).ok_or_else(|| {
                let number = line.number;
                text!("line {number} has no steps", "в строке {number} нет шагов")
            });
        }
        // In Python, `x` or `a1` is first of all a variable.
        let is_variable = |name: &str| source.is_python() && source.has_variable(name, None);
        if let Some(place) = source.place_named(site).filter(|_| !is_variable(site)) {
            check_place(place, site, calculator)?;
            return Ok(Self::Step(place, guard.map(read_condition).transpose()?));
        }
        if is_variable(text) {
            return read_condition(text).map(Self::Variable);
        }
        if ["x2", "х2"].contains(&text.to_lowercase().as_str()) {
            return Ok(Self::ChangeOfX2);
        }
        match text.parse::<Slot>() {
            Ok(slot) => {
                slot.write(&mut Memory::blank(calculator.model()), Default::default()).map(|()| Self::Change(slot))
            }
            Err(_) => Ok(match read_condition(text)? {
                variable if variable.is_one_variable() => Self::Variable(variable),
                condition => Self::Condition(condition),
            }),
        }
    }

    /// `None` if the line has no steps.
    pub fn at_line(line: Line, source: &SourceMap, guard: Option<Expression>) -> Option<Self> {
        let entries = source.entries_of(line);
        let &first = entries.first()?;
        if !source.is_python() {
            return Some(Self::Step(first, guard));
        }
        Some(Self::Line(LineEntries { line, name: source.spell_line(line), entries }, guard))
    }

    /// The steps that it waits at.
    pub fn places(&self) -> &[Place] {
        match self {
            Self::Step(place, _) => std::slice::from_ref(place),
            Self::Line(line, _) => &line.entries,
            _ => &[],
        }
    }

    pub fn guard(&self) -> Option<&Expression> {
        match self {
            Self::Step(_, guard) | Self::Line(_, guard) => guard.as_ref(),
            _ => None,
        }
    }

    /// The same trigger in an edited text, unless its step is gone.
    pub fn followed(&self, source: &SourceMap, edited: &SourceMap) -> Option<Self> {
        match self {
            Self::Step(place, guard) => Some(Self::Step(source.follow_place(*place, edited)?, guard.clone())),
            Self::Line(old, guard) => Self::at_line(source.follow_line(old.line, edited)?, edited, guard.clone()),
            other => Some(other.clone()),
        }
    }

    /// As it prints, but by label where there is one, so that it can be read back after the file has changed.
    pub fn spelled_by_label(&self, source: &SourceMap) -> String {
        let Self::Step(place, guard) = self else { return self.to_string() };
        let site = match source.label_before(*place) {
            Some((label, 0)) => label.to_owned(),
            Some((label, offset)) => format!("{label}+{offset}"),
            None => spell_place(*place),
        };
        guarded(&site, guard.as_ref())
    }
}

/// Prints what [`Trigger::parse`] reads.
impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Step(place, guard) => f.write_str(&guarded(&spell_place(*place), guard.as_ref())),
            Self::Line(line, guard) => f.write_str(&guarded(&line.name, guard.as_ref())),
            Self::Change(Slot::Register(register)) => write!(f, "r{register}"),
            Self::Change(slot) => slot.fmt(f),
            Self::ChangeOfX2 => f.write_str("x2"),
            Self::Condition(condition) | Self::Variable(condition) => f.write_str(condition.source()),
            Self::Error => f.write_str("error"),
        }
    }
}

fn guarded(site: &str, guard: Option<&Expression>) -> String {
    guard.map_or_else(|| site.to_owned(), |guard| format!("{site} if {}", guard.source()))
}

/// What stands before `if`, and after it.
fn split_guard(text: &str) -> (&str, Option<&str>) {
    for (at, _) in text.match_indices(char::is_whitespace) {
        let rest = text[at..].trim_start();
        if let Some(guard) = ["if", "IF", "если"].into_iter().find_map(|word| rest.strip_prefix(word)) {
            return (&text[..at], Some(guard));
        }
    }
    (text, None)
}

/// Reads `line 12` or `maze.py:12`.
fn line(site: &str, source: &SourceMap) -> Result<Option<Line>, Text> {
    let Some((before, number)) = site.rsplit_once([' ', ':']) else { return Ok(None) };
    let (before, Ok(number)) = (before.trim(), number.parse()) else { return Ok(None) };
    if ["line", "строка"].contains(&before.to_lowercase().as_str()) {
        return Ok(Some(Line { file: 0, number }));
    }
    match source.files.iter().position(|file| file.name == before) {
        Some(file) => Ok(Some(Line { file, number })),
        None if before.ends_with(".py") => {
            Err(text!("the program has no file {before}", "в программе нет файла {before}"))
        }
        None => Ok(None),
    }
}

fn check_place(place: Place, site: &str, calculator: &Calculator) -> Result<(), Text> {
    let last_page = calculator.cartridge().map_or(0, |cartridge| cartridge.contents().pages.len() - 1);
    if place.page > last_page {
        let page = place.page;
        return Err(text!(
            "there is no page {page}; the last is {last_page}",
            "страницы {page} нет; последняя — {last_page}"
        ));
    }
    if place.step >= calculator.model().steps() {
        let last = Address::of_step(calculator.model().steps() - 1);
        return Err(text!("there is no step {site}; the last is {last}", "шага {site} нет; последний — {last}"));
    }
    Ok(())
}

/// Refuses one that could never hold, for a name or an index in it.
fn condition(text: &str, source: &SourceMap, calculator: &Calculator) -> Result<Expression, Text> {
    let expression =
        Expression::with_variables(text.trim(), &|name| source.is_python() && source.has_variable(name, None))?;
    for (name, indexes) in expression.uses() {
        if source.has_variable(name, calculator.cartridge().map(|cartridge| &**cartridge.contents())) {
            check_indexes(name, &indexes, source, calculator)?;
        } else if name == "error" {
            return Err(text!(
                "`error` is a breakpoint of its own, and cannot be part of a condition",
                "`error` — отдельная точка останова, в условие она входить не может",
            ));
        } else if !BUILT_IN_NAMES.contains(&name) || !indexes.is_empty() {
            return Err(text!(
                "`{name}` is not a label or a variable here, or a register such as r0, ra or x",
                "`{name}` — здесь не метка, не переменная и не регистр вроде r0, ra или x",
            ));
        }
    }
    Ok(expression)
}

/// As far as can be told from what the variable is now.
fn check_indexes(name: &str, indexes: &[Option<f64>], source: &SourceMap, calculator: &Calculator) -> Result<(), Text> {
    if indexes.iter().flatten().any(|&index| index < 0.0) {
        return Err(text!(
            "here the items of `{name}` are counted from 0, and never from the end",
            "здесь элементы `{name}` считаются от 0, а не с конца",
        ));
    }
    let memory = calculator.memory();
    let variables = Variables::at_stop(source, &memory, calculator.cartridge(), Masks::NONE);
    let first_item = variables.read(name, &vec![0; indexes.len()]);
    if let Some(mistake) = first_item.err().and_then(|misread| misread.mistake(name, indexes.len())) {
        return Err(mistake);
    }
    match (indexes, variables.fixed_length(name)) {
        ([Some(index), ..], Some(length)) if *index >= length as f64 => {
            Err(text!("`{name}` has only {length} items", "в `{name}` элементов всего {length}"))
        }
        _ => Ok(()),
    }
}

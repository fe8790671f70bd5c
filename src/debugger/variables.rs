//! What a program knows by name: Python's variables or a cartridge's blocks, and the calls in progress.

use super::source_map::{Line, SourceMap};
use crate::calculator::Calculator;
use crate::machine::{Memory, Number, Place};
use crate::python::{self, Reader};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Number(Number),
    /// A Python list or a cartridge's block, for [`Variables::item`].
    List(usize),
}

/// One call in progress.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Call {
    /// A function or the nearest label. Empty if there is none.
    pub name: String,
    pub place: Place,
    pub line: Option<Line>,
}

pub(crate) struct Variables<'a> {
    source: &'a SourceMap,
    calculator: &'a Calculator,
    memory: Memory,
}

fn from_python(value: python::Value) -> Option<Value> {
    match value {
        python::Value::Number(number) => Number::from_f64(number).map(Value::Number),
        python::Value::List(list) => Some(Value::List(list)),
    }
}

impl<'a> Variables<'a> {
    pub fn new(source: &'a SourceMap, calculator: &'a Calculator) -> Self {
        Self { source, calculator, memory: calculator.memory() }
    }

    fn python(&self) -> Option<Reader<'_>> {
        Some(self.source.python.as_ref()?.reader(&self.memory, self.calculator.cartridge()))
    }

    /// Local variables first. A block of one word counts as a number.
    pub fn all(&self) -> Vec<(&str, Value)> {
        if let Some(python) = self.python() {
            let locals: Vec<_> = python.locals().collect();
            let globals = python.globals().filter(|global| locals.iter().all(|local| local.0 != global.0));
            let both = locals.iter().copied().chain(globals);
            return both.filter_map(|(name, value)| Some((name, from_python(value)?))).collect();
        }
        let blocks = self.calculator.cartridge().map_or(&[][..], |cartridge| &cartridge.contents().blocks);
        (0..blocks.len()).filter_map(|number| Some((blocks[number].name.as_str(), self.block(number)?))).collect()
    }

    fn block(&self, number: usize) -> Option<Value> {
        if self.length(number) == 1 { self.item(number, 0) } else { Some(Value::List(number)) }
    }

    pub fn named(&self, name: &str) -> Option<Value> {
        match self.python() {
            Some(python) => {
                let local = python.locals().find(|local| local.0 == name).map(|local| local.1);
                from_python(local.or_else(|| python.global(name))?)
            }
            None => match self.source.register_names.get(name) {
                Some(&register) => self.memory.register(register).map(Value::Number),
                None => self.block(self.calculator.cartridge()?.contents().block_named(name)?),
            },
        }
    }

    /// Whether a condition may use this name. A local variable can be read only while its function runs.
    pub fn may_exist(&self, name: &str) -> bool {
        let words = |text: &'a str| text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let is_in_python =
            self.source.is_python() && self.source.files.iter().any(|file| words(&file.text).any(|word| word == name));
        is_in_python || self.named(name).is_some()
    }

    pub fn length(&self, list: usize) -> usize {
        match self.python() {
            Some(python) => python.length(list).unwrap_or(0),
            None => self.calculator.cartridge().map_or(0, |cartridge| cartridge.contents().blocks[list].words.len()),
        }
    }

    pub fn item(&self, list: usize, index: usize) -> Option<Value> {
        match self.python() {
            Some(python) => from_python(python.item(list, index)?),
            None => self.calculator.cartridge()?.word(list, index).map(Value::Number),
        }
    }

    /// The Python string that a list stands for, if it is one.
    pub fn text(&self, list: usize) -> Option<String> {
        self.python()?.text_of(list)
    }

    /// The innermost first, starting with the step that the program is at.
    pub fn calls(&self) -> impl Iterator<Item = Call> {
        let here = self.calculator.last_place();
        let callers = match self.calculator.cartridge() {
            Some(cartridge) => cartridge.calls().iter().rev().copied().collect(),
            None => self.callers_on_the_return_stack(here),
        };
        std::iter::once(here).chain(callers).flat_map(|place| self.frames(place))
    }

    /// The return stack has no pointer, so it is read only for as long as Python is inside a function.
    fn callers_on_the_return_stack(&self, mut place: Place) -> Vec<Place> {
        let mut callers = Vec::new();
        for address in self.memory.returns {
            if !self.source.is_python() || self.frames(place).last().is_none_or(|call| call.name.is_empty()) {
                break;
            }
            place = Place { page: 0, step: address.cell(self.calculator.model()) };
            callers.push(place);
        }
        callers
    }

    fn frames(&self, place: Place) -> Vec<Call> {
        let Some(python) = &self.source.python else {
            let name = self.source.label_before(place).map_or("", |(label, _)| label).to_owned();
            return vec![Call { name, place, line: self.source.line_at(place) }];
        };
        let call = |origin: &python::Origin| Call {
            name: origin.function.clone(),
            place,
            line: Some(Line { file: origin.file, number: origin.line }),
        };
        python.frames(place).map(call).collect()
    }
}

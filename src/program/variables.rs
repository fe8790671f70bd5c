//! The one resolver of a program's own names, for boards, prompts and breakpoints alike: Python's variables, a
//! listing's named registers and a cartridge's blocks.

use super::source_map::SourceMap;
use crate::calculator::cartridge::{Cartridge, Inserted};
use crate::expression::{Masks, Misread, Names, Slot, unpadded};
use crate::machine::{Memory, Number};
use crate::python::{self, Reader};

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variable {
    Number(f64),
    /// A register or a word, which may have letters for digits.
    Word(Number),
    /// A Python list or a cartridge's block, for [`Variables::item`].
    List(usize),
}

/// The variables as they stand at one moment.
#[derive(Clone, Copy)]
pub struct Variables<'a> {
    source: &'a SourceMap,
    memory: &'a Memory,
    cartridge: Option<&'a Inserted>,
    masks: Masks,
    has_locals: bool,
}

impl SourceMap {
    /// Whether a package may use this name.
    pub fn has_global(&self, name: &str, cartridge: Option<&Cartridge>) -> bool {
        match &self.python {
            Some(python) => python.has_global(name),
            None => {
                self.register_names.contains_key(name) || cartridge.is_some_and(|all| all.block_named(name).is_some())
            }
        }
    }

    /// Whether a breakpoint may. A local variable can be read only while its function runs.
    pub fn has_variable(&self, name: &str, cartridge: Option<&Cartridge>) -> bool {
        self.has_global(name, cartridge) || self.python.as_ref().is_some_and(|python| python.has_variable(name))
    }
}

impl From<python::Value> for Variable {
    fn from(value: python::Value) -> Self {
        match value {
            python::Value::Number(number) => Self::Number(number),
            python::Value::List(list) => Self::List(list),
        }
    }
}

impl<'a> Variables<'a> {
    /// The globals, as a game may see them.
    pub fn at_stop(source: &'a SourceMap, memory: &'a Memory, cartridge: Option<&'a Inserted>, masks: Masks) -> Self {
        Self { source, memory, cartridge, masks, has_locals: false }
    }

    /// All of them, with the local ones first.
    pub fn in_pause(source: &'a SourceMap, memory: &'a Memory, cartridge: Option<&'a Inserted>) -> Self {
        Self { source, memory, cartridge, masks: Masks::NONE, has_locals: true }
    }

    pub fn python(&self) -> Option<Reader<'a>> {
        Some(self.source.python.as_ref()?.reader(self.memory, self.cartridge))
    }

    /// A cartridge's blocks. One of one word counts as a number.
    pub fn blocks(&self) -> Vec<(&'a str, Variable)> {
        let blocks = self.cartridge.map_or(&[][..], |cartridge| &cartridge.contents().blocks);
        let block = |number| if self.length(number) == 1 { self.item(number, 0) } else { Some(Variable::List(number)) };
        (0..blocks.len()).filter_map(|number| Some((blocks[number].name.as_str(), block(number)?))).collect()
    }

    pub fn length(&self, list: usize) -> usize {
        match self.python() {
            Some(python) => python.length(list).unwrap_or(0),
            None => self.cartridge.map_or(0, |cartridge| cartridge.contents().blocks[list].words.len()),
        }
    }

    pub fn item(&self, list: usize, index: usize) -> Option<Variable> {
        match self.python() {
            Some(python) => python.item(list, index).map(Variable::from),
            None => self.cartridge?.word(list, index).map(Variable::Word),
        }
    }

    /// How many words a cartridge's block has. Python's names may come to stand for other lists.
    pub fn fixed_length(&self, name: &str) -> Option<usize> {
        match self.named(name)? {
            Variable::List(block) if self.source.python.is_none() => Some(self.length(block)),
            _ => None,
        }
    }

    fn named(&self, name: &str) -> Option<Variable> {
        if let Some(python) = self.python() {
            let local = || python.locals().find(|local| local.0 == name).map(|local| local.1);
            let local = if self.has_locals { local() } else { None };
            return local.or_else(|| python.global(name)).map(Variable::from);
        }
        match self.source.register_names.get(name).map(|&register| Slot::Register(register)) {
            Some(slot) if self.masks.hides(slot) => None,
            Some(slot) => slot.read(self.memory).map(Variable::Word),
            None => self.cartridge?.contents().block_named(name).map(Variable::List),
        }
    }
}

impl Names for Variables<'_> {
    fn read(&self, name: &str, indexes: &[usize]) -> Result<f64, Misread> {
        let mut variable = self.named(name).ok_or(Misread::Unknown)?;
        // The name of a cartridge's block also stands for its first word.
        let is_block = self.source.python.is_none() && matches!(variable, Variable::List(_));
        for &index in if is_block && indexes.is_empty() { &[0] } else { indexes } {
            let Variable::List(list) = variable else { return Err(Misread::TooManyIndexes) };
            variable = self.item(list, index).ok_or(Misread::Unknown)?;
        }
        match variable {
            Variable::Number(number) => Ok(number),
            Variable::Word(word) => unpadded(word).ok_or(Misread::Unknown),
            Variable::List(_) => Err(Misread::TooFewIndexes),
        }
    }

    fn cost(&self) -> usize {
        // Blocks are searched one by one.
        self.cartridge.filter(|_| self.source.python.is_none()).map_or(0, |all| all.contents().blocks.len() / 64)
    }
}

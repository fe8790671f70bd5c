//! Reads what a directive asks of the cartridge.

use super::names::{Meaning, Names, plain_register};
use super::statements::{Directive, Statement};
use crate::calculator::cartridge::{BlockName, Kept, Operation, Value, WordName};
use crate::diagnostic::Diagnostic;
use crate::formats::listing::words::Word;
use crate::machine::{Model, Number, Place, text};

pub struct Requests<'n, 'a> {
    pub names: &'n Names<'a>,
    pub model: Model,
}

impl<'a> Requests<'_, 'a> {
    /// `None` unless the statement is a request. A jump comes with its label, and its place is filled in later.
    pub fn read(&self, statement: &Statement<'a>) -> Result<Option<(Operation, Option<Word<'a>>)>, Diagnostic> {
        use Directive::{Call, Fetch, Goto, Length, Reset, Return, Store};
        let Some(directive @ (Call | Fetch | Goto | Length | Reset | Return | Store)) = statement.directive else {
            return Ok(None);
        };
        let parts: Vec<Word> = statement.arguments().iter().flat_map(|&word| with_brackets_apart(word)).collect();
        let malformed = || statement.malformed(self.names.source);
        let operation = match (directive, &parts[..]) {
            (Fetch, _) => Operation::Fetch(self.word(&parts, false)?.ok_or_else(malformed)?),
            (Store, _) => Operation::Store(self.word(&parts, true)?.ok_or_else(malformed)?),
            (Length, _) => Operation::Length(self.whole_block(&parts, false)?.ok_or_else(malformed)?),
            (Reset, _) => Operation::Reset(self.whole_block(&parts, true)?.ok_or_else(malformed)?),
            (Return, []) => Operation::Return,
            (Goto, [_]) => Operation::Goto(Place::default()),
            (Call, [_]) => Operation::Call { to: Place::default(), keeping: Vec::new() },
            (Call, [_, keyword, kept @ ..]) if keyword.text == "keeping" && !kept.is_empty() => {
                let kept = kept.iter().flat_map(|word| word.split(','));
                Operation::Call {
                    to: Place::default(),
                    keeping: kept.map(|word| self.kept(word)).collect::<Result<_, _>>()?,
                }
            }
            _ => return Err(malformed()),
        };
        let label = matches!(directive, Goto | Call).then(|| parts[0]);
        if let Some(label) = label
            && self.names.meaning(label.text) != Some(Meaning::Label)
        {
            return Err(self.names.wrong_kind(label, &text!("a label", "метка")));
        }
        Ok(Some((operation, label)))
    }

    /// These give `None` for a wrong form, and an error for a wrong name.
    fn word(&self, parts: &[Word], is_written: bool) -> Result<Option<WordName>, Diagnostic> {
        let (block, index) = match parts {
            [block @ .., open, index, close] if (open.text, close.text) == ("[", "]") => (block, self.value(*index)?),
            _ => (parts, Value::Fixed(0)),
        };
        let Some(block) = self.block(block, is_written)? else { return Ok(None) };
        let is_sound = match (block, index) {
            (BlockName::In(Value::Y), index) => index == Value::X,
            (BlockName::In(Value::X), Value::X) | (_, Value::Y) => false,
            _ => true,
        };
        Ok(is_sound.then_some(WordName { block, index }))
    }

    fn whole_block(&self, parts: &[Word], is_written: bool) -> Result<Option<BlockName>, Diagnostic> {
        Ok(self.block(parts, is_written)?.filter(|&block| block != BlockName::In(Value::Y)))
    }

    fn block(&self, parts: &[Word], is_written: bool) -> Result<Option<BlockName>, Diagnostic> {
        Ok(match *parts {
            [name] => Some(BlockName::Fixed(self.block_number(name, is_written)?)),
            [open, holder, close] if (open.text, close.text) == ("(", ")") => match self.value(holder)? {
                Value::Fixed(_) => None,
                value => Some(BlockName::In(value)),
            },
            _ => None,
        })
    }

    fn block_number(&self, name: Word, is_written: bool) -> Result<usize, Diagnostic> {
        match self.names.meaning(name.text) {
            Some(Meaning::Block { number, writable }) if writable || !is_written => Ok(number),
            _ if is_written => Err(self.names.wrong_kind(name, &text!("a block of `.words`", "блок `.words`"))),
            _ => Err(self.names.wrong_kind(name, &text!("a block", "блок"))),
        }
    }

    fn value(&self, word: Word) -> Result<Value, Diagnostic> {
        let number = match (word.text, self.names.meaning(word.text)) {
            ("x" | "X" | "х" | "Х", _) => return Ok(Value::X),
            ("y" | "Y" | "у" | "У", _) => return Ok(Value::Y),
            (_, Some(Meaning::Constant(number))) => Some(number),
            _ if self.is_register(word) => return Ok(Value::Register(self.names.register(word, self.model)?.index())),
            (text, _) => text.parse::<Number>().ok(),
        };
        let wanted =
            || text!("a whole number, `x` or a register such as `r4`", "целое число, `x` или регистр вроде `r4`");
        number.and_then(Number::to_whole).map(Value::Fixed).ok_or_else(|| self.names.wrong_kind(word, &wanted()))
    }

    /// Here a bare digit is a number, so a register needs its `r` or its name.
    fn is_register(&self, word: Word) -> bool {
        let is_plain = word.text.starts_with(['r', 'R']) && plain_register(word.text).is_some();
        is_plain || matches!(self.names.meaning(word.text), Some(Meaning::Register(_)))
    }

    fn kept(&self, word: Word) -> Result<Kept, Diagnostic> {
        if matches!(self.names.meaning(word.text), Some(Meaning::Block { .. })) {
            return self.block_number(word, true).map(Kept::Block);
        }
        Ok(Kept::Register(self.names.register(word, self.model)?.index()))
    }
}

fn with_brackets_apart(mut word: Word<'_>) -> Vec<Word<'_>> {
    let mut parts = Vec::new();
    while !word.text.is_empty() {
        let (part, rest) = word.split_at(word.text.find(['(', ')', '[', ']']).map_or(word.text.len(), |at| at.max(1)));
        parts.push(part);
        word = rest;
    }
    parts
}

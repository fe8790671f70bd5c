//! The names that a listing declares. They are all known before any step is placed.

use std::collections::{BTreeMap, HashMap};

use super::statements::{Directive, Statement, is_identifier, label};
use crate::calculator::cartridge::Cartridge;
use crate::diagnostic::{Diagnostic, Source, quoted};
use crate::formats::listing::words::Word;
use crate::formats::spelling::{self, fold};
use crate::machine::{Model, Number, Place, Register, Text, text};

pub type Places<'a> = HashMap<&'a str, Place>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Register(Register),
    Constant(Number),
    Label,
    Block { number: usize, writable: bool },
}

/// What stands where a number is wanted.
#[derive(Clone, Copy, Debug)]
pub enum Quantity {
    Number(Number),
    /// The word names a label, whose place may not be known yet.
    Label,
}

pub struct Names<'a> {
    pub source: Source<'a>,
    /// With the line that declares each.
    known: HashMap<&'a str, (Meaning, usize)>,
    blocks: usize,
}

impl<'a> Names<'a> {
    pub fn declare(source: Source<'a>, statements: &[Statement<'a>]) -> Result<Self, Diagnostic> {
        let mut names = Self { source, known: HashMap::new(), blocks: 0 };
        for statement in statements {
            for &word in &statement.steps {
                if let Some(text) = label(word) {
                    names.add(Word { text, ..word }, Meaning::Label)?;
                }
            }
            names.declare_directive(statement)?;
        }
        // A page's name is a label for its first step, unless the name means something else.
        for statement in statements.iter().filter(|statement| statement.directive == Some(Directive::Page)) {
            if let Some(name) = statement.arguments().first() {
                names.known.entry(name.text).or_insert((Meaning::Label, name.line));
            }
        }
        Ok(names)
    }

    fn declare_directive(&mut self, statement: &Statement<'a>) -> Result<(), Diagnostic> {
        use Directive::{Constant, IndexFromEnd, Page, Table, Words};
        let Some(directive) = statement.directive else { return Ok(()) };
        match (directive, statement.arguments()) {
            (Directive::Register, &[name, register]) => self.declare_register(name, register),
            (Constant, &[name, value]) => match self.quantity(value)? {
                Quantity::Number(number) => self.add(name, Meaning::Constant(number)),
                Quantity::Label => Err(self.wrong_kind(value, &text!("a number", "число"))),
            },
            (Words | Table, &[_, sign, ..]) if sign.text == "+=" => Ok(()),
            (Words | Table, &[name, _, ..]) => {
                if self.blocks == Cartridge::MOST_BLOCKS {
                    let most = Cartridge::MOST_BLOCKS;
                    let message =
                        text!("a cartridge holds at most {most} blocks", "в картридже не больше {most} блоков");
                    return Err(self.source.error(name.span(), message));
                }
                self.blocks += 1;
                self.add(name, Meaning::Block { number: self.blocks - 1, writable: directive == Words })
            }
            (Page, [] | [_]) | (IndexFromEnd, []) => Ok(()),
            (Directive::Register | Constant | Words | Table | Page | IndexFromEnd, _) => {
                Err(statement.malformed(self.source))
            }
            _ => Ok(()),
        }
    }

    fn declare_register(&mut self, name: Word<'a>, register: Word) -> Result<(), Diagnostic> {
        if plain_register(name.text).is_some() || ["x", "y", "z", "t", "x1"].contains(&name.text) {
            let shown = quoted(name.text);
            let message = text!("{shown} is already a register's own name", "{shown} — уже имя одного из регистров");
            return Err(self.source.error(name.span(), message));
        }
        self.add(name, Meaning::Register(self.register(register, Model::Mk61)?))
    }

    fn add(&mut self, name: Word<'a>, meaning: Meaning) -> Result<(), Diagnostic> {
        let shown = || quoted(name.text);
        let message = if !is_identifier(name.text) {
            let shown = shown();
            text!(
                "{shown} is not a name: start with a letter, and use letters, digits, `_` and inner dots",
                "{shown} — не имя: оно начинается с буквы и состоит из букв, цифр, `_` и точек внутри",
            )
        } else if let Some((_, line)) = self.known.insert(name.text, (meaning, name.line)) {
            let shown = shown();
            text!(
                "{shown} is defined twice, first on line {line}",
                "{shown} определено дважды, впервые в строке {line}"
            )
        } else {
            return Ok(());
        };
        Err(self.source.error(name.span(), message))
    }

    pub fn meaning(&self, name: &str) -> Option<Meaning> {
        self.known.get(name).map(|&(meaning, _)| meaning)
    }

    /// Whether this word is the one that declares its name.
    pub fn is_declared_by(&self, word: Word) -> bool {
        self.known.get(word.text).is_some_and(|&(_, line)| line == word.line)
    }

    pub fn registers(&self) -> BTreeMap<String, Register> {
        let register = |(&name, &(meaning, _)): (&&str, &(Meaning, usize))| match meaning {
            Meaning::Register(register) => Some((name.to_owned(), register)),
            _ => None,
        };
        self.known.iter().filter_map(register).collect()
    }

    /// A register by its number or its name.
    pub fn register(&self, word: Word, model: Model) -> Result<Register, Diagnostic> {
        let register = match self.meaning(word.text) {
            Some(Meaning::Register(register)) => Some(register),
            _ => plain_register(word.text),
        };
        let register = register.ok_or_else(|| self.wrong_kind(word, &text!("a register", "регистр")))?;
        if register.index() >= model.registers() {
            let message = text!("an {model} has no register {register}", "у {model} нет регистра {register}");
            return Err(self.source.error(word.span(), message));
        }
        Ok(register)
    }

    /// A number, a constant, a block's number or a label.
    pub fn quantity(&self, word: Word) -> Result<Quantity, Diagnostic> {
        let number = match self.meaning(word.text) {
            Some(Meaning::Label) => return Ok(Quantity::Label),
            Some(Meaning::Constant(number)) => Some(number),
            Some(Meaning::Block { number, .. }) => Number::from_whole(number as i32),
            Some(Meaning::Register(_)) => None,
            None => word.text.parse().ok(),
        };
        let wanted = || {
            text!(
                "a number from 1e-99 to 9.9999999e99, or the name of one",
                "число от 1e-99 до 9,9999999e99 или его имя"
            )
        };
        number.map(Quantity::Number).ok_or_else(|| self.wrong_kind(word, &wanted()))
    }

    /// Says that the word is not what is wanted here, and what it is.
    pub fn wrong_kind(&self, word: Word, wanted: &Text) -> Diagnostic {
        use crate::machine::Language::{English, Russian};
        let shown = quoted(word.text);
        let found = match self.meaning(word.text) {
            Some(Meaning::Register(_)) => text!("{shown} is a register", "{shown} — регистр"),
            Some(Meaning::Constant(_)) => text!("{shown} is a constant", "{shown} — константа"),
            Some(Meaning::Label) => text!("{shown} is a label", "{shown} — метка"),
            Some(Meaning::Block { writable: true, .. }) => text!("{shown} is a block", "{shown} — блок"),
            Some(Meaning::Block { .. }) => {
                text!("{shown} is a table, which is constant", "{shown} — неизменяемая таблица")
            }
            None if is_identifier(word.text) => text!("{shown} is not declared", "имя {shown} не объявлено"),
            None => text!("{shown} will not do", "{shown} не подходит"),
        };
        let english = format!("{}; {} is needed here", found.get(English), wanted.get(English));
        let russian = format!("{}; здесь требуется {}", found.get(Russian), wanted.get(Russian));
        let error = self.source.error(word.span(), Text::new(english, russian));
        match self.nearest(word.text) {
            Some(name) => error.with_help(spelling::suggestion(name)),
            None => error,
        }
    }

    fn nearest(&self, slip: &str) -> Option<&'a str> {
        const LONGEST_COMPARED: usize = 64;
        if self.known.contains_key(slip) || slip.len() > LONGEST_COMPARED {
            return None;
        }
        let folded = fold(slip);
        let (distance, name) =
            self.known.keys().map(|&name| (strsim::osa_distance(&fold(name), &folded), name)).min()?;
        (distance <= 2 && distance < slip.chars().count()).then_some(name)
    }
}

/// `4`, `a`, `r4` or `ra`.
pub fn plain_register(name: &str) -> Option<Register> {
    let folded = fold(name);
    let digit = folded.strip_prefix('R').unwrap_or(&folded).parse().ok()?;
    Register::new(spelling::nibble(digit)?.into())
}

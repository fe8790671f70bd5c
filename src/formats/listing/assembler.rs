//! Turns words into cells, one cell at a time. Every layout of listing ends up here.

use std::collections::BTreeMap;
use std::ops::Range;

use super::assembled::{Listing, PageSource, WARNING_LIMIT};
use super::numbers::{self, WholeNumber};
use super::words::{Word, instruction_length, joined, span_of};
use super::{refusal, too_long};
use crate::diagnostic::{Diagnostic, Source, quoted};
use crate::formats::spelling::{self, fold};
use crate::machine::{Address, Key, Model, Opcode, Place, Text, text};

const ROLL: u8 = 0x25;

/// How a listing's words are to be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Free-form words. A written address must be the one that has been reached.
    Free,
    /// Words under addresses, which put them in their place.
    Numbered,
    /// SEMICO's assembler, where a number is a step for each character.
    Semico,
}

#[derive(Clone, Debug)]
struct FilledStep {
    byte: u8,
    line: usize,
    span: Range<usize>,
    is_operand: bool,
}

pub struct Assembler<'a> {
    source: Source<'a>,
    model: Model,
    dialect: Dialect,
    /// Whether two hex digits are a byte even where they spell a name.
    pub is_dump: bool,
    cells: Vec<FilledStep>,
    awaits_operand: bool,
    /// Every label in the file by its folded name, so that a jump can name one further down.
    declared: BTreeMap<String, &'a str>,
    labels: BTreeMap<String, usize>,
    /// Each address cell that names a label.
    references: Vec<(usize, Word<'a>)>,
    numbers: Vec<WholeNumber<'a>>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Assembler<'a> {
    pub fn new(source: Source<'a>, model: Model, dialect: Dialect, words: impl Iterator<Item = Word<'a>>) -> Self {
        Self {
            source,
            model,
            dialect,
            is_dump: false,
            cells: Vec::new(),
            awaits_operand: false,
            declared: words
                .filter(|&word| is_label(word, dialect))
                .filter_map(Word::label)
                .map(|name| (fold(name), name))
                .collect(),
            labels: BTreeMap::new(),
            references: Vec::new(),
            numbers: Vec::new(),
            warnings: Vec::new(),
        }
    }

    const fn here(&self) -> usize {
        self.cells.len()
    }

    pub fn warn(&mut self, span: Range<usize>, message: Text) {
        self.note(Some(self.source.error(span, message).warning()));
    }

    pub fn note(&mut self, warning: Option<Diagnostic>) {
        if self.warnings.len() < WARNING_LIMIT {
            self.warnings.extend(warning);
        }
    }

    /// Some words as the file has them.
    pub fn written(&self, words: &[Word]) -> &'a str {
        &self.source.text[span_of(words)]
    }

    /// Carries on from a later step, leaving zeros between.
    pub fn skip_to(&mut self, step: usize, address: Word) -> Result<(), Diagnostic> {
        if step < self.here() {
            let (step, line) = (Address::of_step(step), self.cells[step].line);
            let message = text!(
                "step {step} is already filled by line {line}",
                "шаг {step} уже занят командой из строки {line}",
            );
            return Err(self.source.error(address.span(), message));
        }
        if step > self.here() {
            let (first, last) = (Address::of_step(self.here()), Address::of_step(step - 1));
            let gap = if first == last { first.to_string() } else { format!("{first}–{last}") };
            let message = text!(
                "there is a gap in the addresses: nothing is given for {gap}, so 00 is put there",
                "в адресах пропуск: для {gap} ничего не указано, туда записано 00",
            );
            self.warn(address.span(), message);
        }
        while self.here() < step {
            self.push(0, &[address])?;
        }
        Ok(())
    }

    /// Fills the next cell with the byte that some words stand for.
    pub fn push(&mut self, byte: u8, words: &[Word]) -> Result<(), Diagnostic> {
        let is_operand = self.awaits_operand;
        self.awaits_operand = !is_operand && Opcode(byte).takes_address();
        self.cells.push(FilledStep { byte, line: words[0].line, span: span_of(words), is_operand });
        if !is_operand && self.model == Model::Mk61 && spelling::uses_arrow_register(&joined(words)) {
            let message = text!(
                "this is Б3-34 code, where ↑ goes through register 0; an MK-61 uses register e, so try the MK-54 model",
                "это команда Б3-34, где ↑ работает через регистр 0; МК-61 возьмёт регистр e, поэтому выберите модель МК-54",
            );
            self.warn(span_of(words), message);
        }
        Ok(())
    }

    fn page_source(&self) -> PageSource {
        let lines = self.cells.iter().map(|cell| cell.line).collect();
        PageSource { lines, spans: self.cells.iter().map(|cell| cell.span.clone()).collect() }
    }

    fn code(&self) -> Vec<u8> {
        self.cells.iter().map(|cell| cell.byte).collect()
    }

    fn too_long(&self) -> Diagnostic {
        too_long::error(self.source, self.model, &self.code(), &self.page_source(), &[])
    }

    /// Assembles any number of labels, addresses and instructions.
    pub fn feed(&mut self, mut words: &[Word<'a>]) -> Result<(), Diagnostic> {
        while !words.is_empty() {
            words = &words[self.take(words)?..];
        }
        Ok(())
    }

    /// Deals with the first thing in `words`, and says how many of them it took.
    fn take(&mut self, words: &[Word<'a>]) -> Result<usize, Diagnostic> {
        let word = words[0];
        // SEMICO names a label after its step, so `A3:` at step 3 is one, with or without the directives.
        let is_own_name = word.marked_address() == Some(100 + self.here());
        if let Some(name) = word.label()
            && (is_label(word, self.dialect) || is_own_name)
        {
            self.define(name, word)?;
        } else if let Some((word, steps, length)) = self.whole_number(words) {
            let number = WholeNumber { word, steps: self.here()..self.here() + steps.len() };
            steps.into_iter().try_for_each(|byte| self.push(byte, &[word]))?;
            self.note(number.warning(self.source));
            self.numbers.push(number);
            return Ok(length);
        } else if let Some(step) = word.marked_address()
            && !self.is_semico_number(word)
        {
            self.assert_address(step, word)?;
        } else if self.awaits_operand && self.declared.contains_key(&fold(word.text)) {
            self.references.push((self.here(), word));
            self.push(0, &[word])?;
        } else if self.is_semico_number(word) {
            for character in word.text.chars() {
                self.push(spelling::nibble(character).unwrap_or(0xA), &[word])?;
            }
        } else {
            let length = instruction_length(words).unwrap_or(1 + usize::from(self.is_prefix_and_point(words)));
            let byte = match self.byte_for(&words[..length]) {
                Some(byte) => byte,
                None => self.doubtful_byte(words)?,
            };
            if self.dialect != Dialect::Semico && !self.is_dump && !self.awaits_operand && length == 1 {
                self.note(refusal::unnamed_code(self.source, word, byte));
                self.note(refusal::bare_inverse(self.source, word));
            }
            self.push(byte, &words[..length])?;
            return Ok(length);
        }
        Ok(1)
    }

    /// The number that these words start with, its steps, and how many of the words it is.
    fn whole_number(&self, words: &[Word<'a>]) -> Option<(Word<'a>, Vec<u8>, usize)> {
        if self.dialect != Dialect::Free || self.is_dump || self.awaits_operand {
            return None;
        }
        // `12.5` has been cut in two, in case it is step 12.
        let is_cut = matches!(words, [head, tail, ..]
            if head.span().end == tail.start && head.marked_address() != Some(self.here()));
        let length = 1 + usize::from(is_cut);
        let word = Word { text: self.written(&words[..length]), ..words[0] };
        Some((word, numbers::steps_of(word.text)?, length))
    }

    /// `F ,` is `F ↻` in running text. In a table it is two cells, the first of which has lost its arrow.
    fn is_prefix_and_point(&self, words: &[Word]) -> bool {
        let [prefix, key, ..] = words else { return false };
        self.dialect == Dialect::Free
            && !self.awaits_operand
            && (key.line, key.dividers) == (prefix.line, 0)
            && spelling::by_its_key(&joined(&words[..2])) == Some(Opcode(ROLL))
    }

    fn is_semico_number(&self, word: Word) -> bool {
        let is_number = word.text.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte));
        self.dialect == Dialect::Semico && !self.awaits_operand && is_number && !word.text.contains("..")
    }

    /// The byte that these words would plainly put in the next cell.
    fn byte_for(&self, words: &[Word]) -> Option<u8> {
        let folded = joined(words);
        let named = spelling::step(&folded).map(|opcode| opcode.0);
        match words {
            [_] if self.awaits_operand => spelling::address_cell(&folded),
            [_] if self.is_dump => spelling::hex_byte(&folded),
            [word] if spelling::is_bare_exponential(word.text) => Some(spelling::EXPONENTIAL.0),
            [_] => named.or_else(|| spelling::hex_byte(&folded)),
            _ => named,
        }
    }

    /// What other emulators make of a word that is not plainly an instruction, with a warning.
    fn doubtful_byte(&mut self, words: &[Word]) -> Result<u8, Diagnostic> {
        let (word, folded) = (words[0], fold(words[0].text));
        let shown = quoted(word.text);
        // In free-form text, `F +` may well mean two keys.
        let has_partner = self.dialect != Dialect::Numbered
            && words.get(1).is_some_and(|next| next.line == word.line && next.dividers == 0)
            && instruction_length(&words[1..]).is_none_or(|length| length == 1 && words[1].text.chars().count() == 1);
        if folded == "F" && !has_partner {
            let message = text!(
                "a lone {shown} is read as `F ↻`, whose arrow is lost when a table is copied from the web",
                "одиночная {shown} прочитана как `F ↻`: стрелка теряется при копировании таблицы с сайта",
            );
            self.warn(word.span(), message);
            return Ok(ROLL);
        }
        if self.dialect == Dialect::Numbered && folded == fold(Key::StepForward.label()) {
            let message = text!(
                "{shown} steps over this cell, so it is left empty",
                "{shown} пропускает ячейку, и она оставлена пустой"
            );
            self.warn(word.span(), message);
            return Ok(0);
        }
        let byte = match folded.parse().ok().and_then(spelling::nibble) {
            Some(letter) if self.dialect == Dialect::Numbered => Some(letter),
            // These are likelier a placeholder or a mistyped `F L0` than a code as the tube shows it.
            _ if matches!(folded.as_str(), ".." | "--") || folded.contains('L') => None,
            _ => spelling::shown_byte(&folded),
        };
        let byte = byte.ok_or_else(|| self.refusal(words))?;
        self.warn(word.span(), text!("{shown} is read as the code {byte:02X}", "{shown} прочитано как код {byte:02X}"));
        Ok(byte)
    }

    fn refusal(&self, words: &[Word]) -> Diagnostic {
        refusal::explain(self.source, words, self.awaits_operand.then_some(&self.declared))
    }

    fn define(&mut self, name: &'a str, word: Word) -> Result<(), Diagnostic> {
        self.declared.insert(fold(name), name);
        if self.labels.insert(name.to_owned(), self.here()).is_some() {
            let shown = quoted(name);
            let message = text!("the label {shown} is defined twice", "метка {shown} определена дважды");
            return Err(self.source.error(word.span(), message));
        }
        Ok(())
    }

    pub fn assert_address(&self, step: usize, word: Word) -> Result<(), Diagnostic> {
        if step == self.here() {
            return Ok(());
        }
        Err(match self.numbers.last() {
            Some(number) if step < self.here() => number.moves_address(self.source, step),
            _ => refusal::wrong_address(self.source, word, step, self.here()),
        })
    }

    /// A label spelled exactly so, or else the only one that differs just in case or alphabet.
    fn step_of(&self, word: Word) -> Result<usize, Diagnostic> {
        let folded = fold(word.text);
        let only_one_alike = || {
            let mut alike = self.labels.iter().filter(|(name, _)| fold(name) == folded).map(|(_, step)| step);
            let first = alike.next();
            if alike.next().is_none() { first } else { None }
        };
        let step = self.labels.get(word.text).or_else(only_one_alike);
        step.copied().ok_or_else(|| {
            let shown = quoted(word.text);
            let message =
                text!("{shown} does not name exactly one label", "по имени {shown} нельзя выбрать одну метку");
            self.source.error(word.span(), message)
        })
    }

    pub fn finish(mut self) -> Result<Listing, Diagnostic> {
        let names_label = |step| self.references.binary_search_by_key(&step, |&(cell, _)| cell).is_ok();
        numbers::check(self.source, &self.code(), &self.numbers, names_label)?;
        for (cell, word) in std::mem::take(&mut self.references) {
            self.cells[cell].byte = Address::of_step(self.step_of(word)?).0;
        }
        if self.awaits_operand
            && let Some(jump) = self.cells.last()
        {
            let message =
                text!("the listing ends before this jump's address", "листинг кончается до адреса этого перехода");
            self.warn(jump.span.clone(), message);
        }
        let excess = match self.model {
            _ if self.here() > Model::Mk61.steps() => Some(self.too_long()),
            Model::Mk54 => self.fit_mk54().err(),
            Model::Mk61 => None,
        };
        self.warnings.sort_by_key(Diagnostic::line);
        let places = self.labels.iter().map(|(name, &step)| (name.clone(), Place { page: 0, step })).collect();
        let (code, pages) = (self.code(), vec![self.page_source()]);
        Ok(Listing { code, pages, places, warnings: self.warnings, excess, ..Listing::default() })
    }

    fn fit_mk54(&mut self) -> Result<(), Diagnostic> {
        if self.cells.iter().skip(self.model.steps()).any(|cell| !matches!(cell.byte, 0x00 | 0xFF)) {
            return Err(self.too_long());
        }
        let beyond = self.cells.split_off(self.here().min(self.model.steps()));
        if let Some(cell) = beyond.first() {
            let message = text!("the padding past step 97 is left out", "заполнение после шага 97 отброшено");
            self.warn(cell.span.clone(), message);
        }
        let is_blue = |cell: &&FilledStep| !cell.is_operand && matches!(cell.byte, 0x26 | 0x2A | 0x30..=0x3B);
        if let Some(cell) = self.cells.iter().find(is_blue) {
            let message = text!("an MK-54 does not have this function", "в МК-54 такой функции нет");
            self.warn(cell.span.clone(), message);
        }
        Ok(())
    }
}

/// `A0:` is an address, except to SEMICO.
fn is_label(word: Word, dialect: Dialect) -> bool {
    word.label().is_some() && (dialect == Dialect::Semico || word.marked_address().is_none())
}

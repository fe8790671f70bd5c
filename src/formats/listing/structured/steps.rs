//! Puts the steps on their pages, and fills in the labels.

use std::ops::Range;

use super::literal::literal_steps;
use super::names::{Meaning, Names, Places, Quantity};
use super::requests::Requests;
use super::statements::{Directive, Statement, is_identifier, label};
use crate::calculator::cartridge::{Cartridge, Operation, Page, Request};
use crate::diagnostic::{Diagnostic, quoted};
use crate::formats::listing::assembled::{PageSource, WARNING_LIMIT};
use crate::formats::listing::numbers::{self, WholeNumber};
use crate::formats::listing::words::{Word, instruction_length, joined, span_of};
use crate::formats::listing::{refusal, too_long};
use crate::formats::spelling::{self, fold};
use crate::machine::{Address, Model, Opcode, Place, Register, text};

const ENTER: u8 = 0x0E;
/// `F L0` to `F L3`.
const LOOPS: [u8; 4] = [0x5D, 0x5B, 0x58, 0x5A];

#[derive(Default)]
pub struct Placed<'a> {
    pub pages: Vec<Page>,
    pub sources: Vec<PageSource>,
    pub places: Places<'a>,
    pub warnings: Vec<Diagnostic>,
    pub excess: Option<Diagnostic>,
}

/// How a label is used.
#[derive(Clone, Copy)]
enum Use {
    AddressCell,
    TwoDigits,
    Request,
}

/// What a digit in the next step would do.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Entry {
    Lifts,
    /// After `В↑`.
    Overwrites,
    Joins,
}

struct Placer<'n, 'a> {
    names: &'n Names<'a>,
    model: Model,
    placed: Placed<'a>,
    uses: Vec<(Place, Word<'a>, Use)>,
    /// Labels that wait for the next step, which may be on the next page or follow an added `В↑`.
    waiting: Vec<&'a str>,
    /// Those on this page that are written without `=`.
    numbers: Vec<WholeNumber<'a>>,
    awaits_address: bool,
    entry: Entry,
    has_page_directive: bool,
}

pub fn place<'a>(names: &Names<'a>, statements: &[Statement<'a>], model: Model) -> Result<Placed<'a>, Diagnostic> {
    let mut placer = Placer {
        names,
        model,
        placed: Placed { pages: vec![Page::default()], sources: vec![PageSource::default()], ..Placed::default() },
        uses: Vec::new(),
        waiting: Vec::new(),
        numbers: Vec::new(),
        awaits_address: false,
        entry: Entry::Lifts,
        has_page_directive: false,
    };
    for statement in statements {
        if statement.directive == Some(Directive::Page) {
            placer.start_page(statement)?;
        }
        let mut words = &statement.steps[..];
        while !words.is_empty() {
            words = &words[placer.take(words)?..];
        }
        placer.take_request(statement)?;
    }
    placer.check_numbers()?;
    if let Err(unfinished) = placer.end_page() {
        placer.placed.warnings.push(unfinished.warning());
    }
    placer.placed.excess = placer.check_lengths(statements).err();
    placer.fill_in_labels().map_err(|fault| placer.placed.excess.take().unwrap_or(fault))?;
    Ok(placer.placed)
}

impl<'a> Placer<'_, 'a> {
    fn here(&self) -> Place {
        let page = self.placed.pages.len() - 1;
        Place { page, step: self.placed.pages[page].code.len() }
    }

    fn define_waiting_labels(&mut self) {
        let here = self.here();
        self.placed.places.extend(self.waiting.drain(..).map(|name| (name, here)));
    }

    fn push(&mut self, byte: u8, line: usize, span: Range<usize>) {
        self.define_waiting_labels();
        let page = self.here().page;
        self.placed.pages[page].code.push(byte);
        self.placed.sources[page].lines.push(line);
        self.placed.sources[page].spans.push(span);
        self.entry = match (byte, self.entry) {
            _ if self.awaits_address => Entry::Lifts,
            (0x0B | 0x0D, Entry::Lifts) | (0x0F.., _) => Entry::Lifts,
            (0x0D | ENTER, _) => Entry::Overwrites,
            _ => Entry::Joins,
        };
        self.awaits_address = !self.awaits_address && Opcode(byte).takes_address();
    }

    fn check_numbers(&mut self) -> Result<(), Diagnostic> {
        let (page, numbers) = (self.here().page, std::mem::take(&mut self.numbers));
        let names_label = |step| self.uses.binary_search_by_key(&Place { page, step }, |&(at, ..)| at).is_ok();
        numbers::check(self.names.source, &self.placed.pages[page].code, &numbers, names_label)
    }

    fn warn(&mut self, warning: Option<Diagnostic>) {
        if self.placed.warnings.len() < WARNING_LIMIT {
            self.placed.warnings.extend(warning);
        }
    }

    fn end_page(&mut self) -> Result<(), Diagnostic> {
        self.define_waiting_labels();
        self.entry = Entry::Lifts;
        self.refuse_missing_address()
    }

    fn refuse_missing_address(&self) -> Result<(), Diagnostic> {
        match self.placed.sources[self.here().page].spans.last() {
            Some(jump) if self.awaits_address => Err(self
                .names
                .source
                .error(jump.clone(), text!("this jump has no address", "у этого перехода нет адреса"))),
            _ => Ok(()),
        }
    }

    fn start_page(&mut self, statement: &Statement<'a>) -> Result<(), Diagnostic> {
        if self.has_page_directive || self.here().step > 0 {
            self.check_numbers()?;
            self.end_page()?;
            if self.placed.pages.len() == Cartridge::MOST_PAGES {
                let most = Cartridge::MOST_PAGES;
                let message = text!("a cartridge holds at most {most} pages", "в картридже не больше {most} страниц");
                return Err(self.names.source.error(statement.span(), message));
            }
            self.placed.pages.push(Page::default());
            self.placed.sources.push(PageSource::default());
        }
        self.has_page_directive = true;
        if let Some(&name) = statement.arguments().first() {
            let page = self.here().page;
            name.text.clone_into(&mut self.placed.pages[page].name);
            if self.names.is_declared_by(name) {
                self.waiting.push(name.text);
            }
        }
        Ok(())
    }

    fn take_request(&mut self, statement: &Statement<'a>) -> Result<(), Diagnostic> {
        let Some((operation, label)) = Requests { names: self.names, model: self.model }.read(statement)? else {
            return Ok(());
        };
        self.refuse_missing_address()?;
        let (here, line) = (self.here(), statement.line());
        self.uses.extend(label.map(|label| (here, label, Use::Request)));
        self.placed.pages[here.page].requests.insert(here.step, Request { operation, file: 0, line });
        self.push(Opcode::STOP.0, line, statement.span());
        Ok(())
    }

    /// Deals with the first thing in `words`, and says how many of them it took.
    fn take(&mut self, words: &[Word<'a>]) -> Result<usize, Diagnostic> {
        let word = words[0];
        if let Some(name) = label(word) {
            self.waiting.push(name);
        } else if word.text.len() > 1
            && word.text.ends_with(['.', ':'])
            && let Some(step) = word.marked_address()
        {
            if step != self.here().step {
                return Err(refusal::wrong_address(self.names.source, word, step, self.here().step));
            }
        } else if self.awaits_address {
            self.take_address(word)?;
        } else if word.text.len() > 1 && word.text.starts_with('=') {
            self.take_literal(word)?;
        } else if let Some(steps) = numbers::steps_of(word.text) {
            let number = WholeNumber { word, steps: self.here().step..self.here().step + steps.len() };
            steps.into_iter().for_each(|byte| self.push(byte, word.line, word.span()));
            self.warn(number.warning(self.names.source));
            self.numbers.push(number);
        } else {
            let (byte, length) = self.instruction(words)?;
            self.push(byte, word.line, span_of(&words[..length]));
            return Ok(length);
        }
        Ok(1)
    }

    fn take_address(&mut self, word: Word<'a>) -> Result<(), Diagnostic> {
        let byte = if self.names.meaning(word.text) == Some(Meaning::Label) {
            self.uses.push((self.here(), word, Use::AddressCell));
            Some(0)
        } else {
            spelling::address_cell(&fold(word.text))
        };
        let byte =
            byte.ok_or_else(|| self.names.wrong_kind(word, &text!("a label or an address", "метка или адрес")))?;
        self.push(byte, word.line, word.span());
        Ok(())
    }

    fn take_literal(&mut self, word: Word<'a>) -> Result<(), Diagnostic> {
        let value = word.split_at(1).1;
        if self.entry == Entry::Joins {
            // A jump to the number needs no `В↑`, so its labels wait.
            let labels = std::mem::take(&mut self.waiting);
            self.push(ENTER, word.line, word.span());
            self.waiting = labels;
        }
        let steps = match self.names.quantity(value)? {
            Quantity::Number(number) => literal_steps(number),
            Quantity::Label => {
                self.uses.push((self.here(), value, Use::TwoDigits));
                Some(vec![0, 0])
            }
        };
        let steps = steps.ok_or_else(|| self.untypable(value))?;
        steps.into_iter().for_each(|byte| self.push(byte, word.line, word.span()));
        Ok(())
    }

    fn untypable(&self, value: Word) -> Diagnostic {
        let shown = quoted(value.text);
        let message = text!(
            "{shown} has letters among its digits, so no steps can type it",
            "в {shown} среди цифр есть буквы, набрать это шагами нельзя",
        );
        let help = text!("put it in a register with `.preset`", "занесите его в регистр директивой `.preset`");
        self.names.source.error(value.span(), message).with_help(help)
    }

    /// The first instruction's code, and how many words it has.
    fn instruction(&mut self, words: &[Word]) -> Result<(u8, usize), Diagnostic> {
        for length in 1..words.len().min(3) {
            let name = words[length];
            let is_register = matches!(self.names.meaning(name.text), Some(Meaning::Register(_)));
            if !is_register && (!is_identifier(name.text) || instruction_length(words).is_some()) {
                continue;
            }
            let start = joined(&words[..length]);
            if let Some(stem) = spelling::stem(&start) {
                return Ok((stem.0 + self.names.register(name, Model::Mk61)?.index() as u8, length + 1));
            }
            if matches!(start.as_str(), "FL" | "L") {
                let register = self.names.register(name, self.model)?;
                let wanted = || text!("one of registers 0 to 3", "один из регистров от 0 до 3");
                return Ok((
                    *LOOPS.get(register.index()).ok_or_else(|| self.names.wrong_kind(name, &wanted()))?,
                    length + 1,
                ));
            }
        }
        if let Some(length) = instruction_length(words)
            && let Some(opcode) = spelling::step(&joined(&words[..length]))
        {
            self.warn(refusal::bare_inverse(self.names.source, words[0]));
            return Ok((opcode.0, length));
        }
        let source = self.names.source;
        if spelling::is_bare_exponential(words[0].text) {
            return Ok((spelling::EXPONENTIAL.0, 1));
        }
        let byte = spelling::hex_byte(&fold(words[0].text)).ok_or_else(|| refusal::explain(source, words, None))?;
        Ok((byte, 1))
    }

    fn check_lengths(&self, statements: &[Statement]) -> Result<(), Diagnostic> {
        let Placed { pages, sources, .. } = &self.placed;
        let Some(long) = pages.iter().position(|page| page.code.len() > self.model.steps()) else { return Ok(()) };
        // Other pages and requests may use any register that has no step on this one.
        let taken: Vec<Register> = if pages.len() > 1 || !pages[0].requests.is_empty() {
            Register::all(self.model).collect()
        } else {
            let presets = statements.iter().filter(|statement| statement.directive == Some(Directive::Preset));
            let preset =
                presets.filter_map(|preset| self.names.register(*preset.arguments().first()?, self.model).ok());
            preset.chain(self.names.registers().into_values()).collect()
        };
        let mut code = pages[long].code.clone();
        for &(at, label, _) in
            self.uses.iter().filter(|(at, _, kind)| at.page == long && matches!(kind, Use::AddressCell))
        {
            code[at.step] = Address::of_step(self.placed.places[label.text].step).0;
        }
        Err(too_long::error(self.names.source, self.model, &code, &sources[long], &taken))
    }

    fn fill_in_labels(&mut self) -> Result<(), Diagnostic> {
        for (at, label, kind) in std::mem::take(&mut self.uses) {
            let target = self.placed.places[label.text];
            let shown = || quoted(label.text);
            match kind {
                Use::AddressCell if target.page != at.page => {
                    let shown = shown();
                    let message = text!("{shown} is on another page", "метка {shown} на другой странице");
                    let help = text!("use `.goto` or `.call`", "перейдите туда через `.goto` или `.call`");
                    return Err(self.names.source.error(label.span(), message).with_help(help));
                }
                Use::AddressCell => self.placed.pages[at.page].code[at.step] = Address::of_step(target.step).0,
                Use::TwoDigits if target.step > 99 => return Err(self.untypable(label)),
                Use::TwoDigits => {
                    let digits = [target.step / 10, target.step % 10].map(|digit| digit as u8);
                    self.placed.pages[at.page].code[at.step..at.step + 2].copy_from_slice(&digits);
                }
                Use::Request => {
                    let request = self.placed.pages[at.page].requests.get_mut(&at.step);
                    if let Some(Operation::Goto(to) | Operation::Call { to, .. }) =
                        request.map(|request| &mut request.operation)
                    {
                        *to = target;
                    }
                }
            }
        }
        Ok(())
    }
}

//! Writes a listing afresh in our assembler, with a label for every address that can follow its step.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::pointers::{Care, held_addresses};
use crate::analysis::facts::{Entry, Source};
use crate::analysis::flow::Flow;
use crate::analysis::instruction::{Instruction, When};
use crate::analysis::subject::{Subject, address, addresses};
use crate::builtin::indirect::{change, pointer_to};
use crate::diagnostic::printable;
use crate::expression::Slot;
use crate::formats::{Notation, mnemonic, operands, read_listing};
use crate::machine::{Address, Model, Opcode, Register};

/// The width of the margin that labels stand in, and the column of comments.
pub const MARGIN: usize = 8;
const COMMENTS: usize = 28;

/// Whether the assembler takes this as a register's name or a label.
pub fn is_name(name: &str) -> bool {
    let probe = format!(".register {name} 7\nИП {name}");
    !name.contains(char::is_whitespace)
        && read_listing("", &probe, Model::Mk61).is_ok_and(|listing| listing.code == [0x67])
}

pub fn write_listing(subject: &Subject, notation: Notation) -> String {
    let mut subject = subject.clone();
    // A label such as `L45` would be misleading at any other step.
    subject.labels.retain(|name, _| is_name(name) && !is_made_up(name));
    let mut taken: BTreeSet<String> = subject.labels.keys().cloned().collect();
    subject.names.retain(|_, name| is_name(name) && !is_made_up(name) && taken.insert(name.clone()));
    Writer::new(&Flow::of(subject), notation).write()
}

fn is_made_up(name: &str) -> bool {
    name.strip_prefix('L').is_some_and(|digits| digits.len() == 2 && u8::from_str_radix(digits, 16).is_ok())
}

struct Writer<'a> {
    flow: &'a Flow,
    notation: Notation,
    is_operand: Vec<bool>,
    /// The step that each address cell, preset or pair of digits names.
    address_cells: BTreeMap<usize, usize>,
    presets: BTreeMap<Register, usize>,
    typed: BTreeMap<usize, usize>,
    labels: BTreeMap<usize, Vec<String>>,
}

impl<'a> Writer<'a> {
    fn new(flow: &'a Flow, notation: Notation) -> Self {
        let subject = &flow.subject;
        let is_step = |step: usize| step <= subject.code.len() && !subject.is_dark(step);
        let is_operand = operands(&subject.code);
        let names_step = |cell: usize| {
            let target = Address(subject.code[cell]);
            (is_operand[cell] && address(target.step()) == target && is_step(target.step()))
                .then(|| (cell, target.step()))
        };
        let address_cells: BTreeMap<usize, usize> = (0..subject.code.len()).filter_map(names_step).collect();
        let (mut presets, mut typed) = (BTreeMap::new(), BTreeMap::new());
        for held in held_addresses(flow, Care::Results)
            .into_iter()
            .filter(|held| held.fixed_by.is_none() && is_step(held.target))
        {
            let is_plain = |change| pointer_to(held.target, change) == Some(flow.number(held.source));
            match held.source {
                Source::Preset(register) if is_plain(change(register.index() as u8)) => {
                    _ = presets.insert(register, held.target)
                }
                Source::Typed(last) if is_plain(0) && is_pair(flow, last, &is_operand) => {
                    _ = typed.insert(last - 1, held.target)
                }
                _ => {}
            }
        }
        let mut labels: BTreeMap<usize, Vec<String>> = BTreeMap::new();
        subject.labels.iter().for_each(|(name, &step)| labels.entry(step).or_default().push(name.clone()));
        for &step in address_cells.values().chain(presets.values()).chain(typed.values()).chain(&subject.starts) {
            labels.entry(step).or_insert_with(|| vec![format!("L{}", address(step))]);
        }
        typed.retain(|first, _| !labels.contains_key(&(first + 1)));
        Self { flow, notation, is_operand, address_cells, presets, typed, labels }
    }

    fn write(&self) -> String {
        let subject = &self.flow.subject;
        let mut text: String = subject.heading.iter().map(|line| format!("; {}\n", printable(line))).collect();
        text += &self.directives();
        if !text.is_empty() {
            text.push('\n');
        }
        let mut cell = 0;
        while cell <= subject.code.len() {
            let end = (cell + 1..subject.code.len()).find(|&next| self.starts_line(next)).unwrap_or(subject.code.len());
            text += &self.line(cell, end);
            cell = end.max(cell + 1);
        }
        text
    }

    fn directives(&self) -> String {
        let subject = &self.flow.subject;
        let mut lines = String::new();
        // Any directive makes the text be read strictly, so that no line is taken for a title or an address.
        if subject.model != Model::default() || subject.presets.is_empty() {
            _ = writeln!(lines, ".model {}", subject.model.name());
        }
        if let Some(angle) = subject.angle {
            _ = writeln!(lines, ".angle {}", angle.name());
        }
        for (register, name) in &subject.names {
            _ = writeln!(lines, ".register {name} {register}");
        }
        let pointers = self.flow.pointers();
        for (&slot, number) in &subject.presets {
            let register = if let Slot::Register(register) = slot { Some(register) } else { None };
            let name = register.and_then(|register| subject.names.get(&register).cloned()).unwrap_or(slot.to_string());
            let is_its = |&&(source, ..): &&(Source, usize, usize)| Some(source) == register.map(Source::Preset);
            let targets =
                addresses(pointers.iter().filter(is_its).map(|&(.., target)| target).collect::<BTreeSet<_>>());
            let number = number.to_plain_string();
            _ = match register.and_then(|register| self.presets.get(&register)) {
                Some(step) => writeln!(lines, ".preset {name} {}", self.labels[step][0]),
                None if targets.is_empty() => writeln!(lines, ".preset {name} {number}"),
                None => writeln!(
                    lines,
                    ".preset {name} {number} ; also the address {targets}, which will not follow its step"
                ),
            };
        }
        lines
    }

    /// An address stays with its jump, and a number's keys with each other.
    fn starts_line(&self, cell: usize) -> bool {
        let subject = &self.flow.subject;
        let is_entry = |cell: usize| !self.is_operand[cell] && subject.instruction(cell).is_entry();
        let has_words =
            self.labels.contains_key(&cell) || subject.comments.get(&cell).is_some_and(|words| !words.above.is_empty());
        has_words || !(self.is_operand[cell] || is_entry(cell - 1) && is_entry(cell))
    }

    fn line(&self, first: usize, end: usize) -> String {
        let comments = || self.flow.subject.comments.range(first..end.max(first + 1)).map(|(_, comments)| comments);
        let mut lines: String =
            comments().flat_map(|each| &each.above).map(|line| format!("; {}\n", printable(line))).collect();
        let labels: String = self.labels.get(&first).into_iter().flatten().map(|name| format!("{name}: ")).collect();
        let words: Vec<String> = (first..end).filter_map(|cell| self.word(cell)).collect();
        let mut line = format!("{labels:MARGIN$}{}", words.join(" "));
        let beside: Vec<String> = comments().flat_map(|each| &each.beside).map(|words| printable(words)).collect();
        if !beside.is_empty() {
            line = format!("{line:COMMENTS$} ; {}", beside.join("; "));
        }
        if !line.trim().is_empty() {
            _ = writeln!(lines, "{}", line.trim_end());
        }
        lines
    }

    fn word(&self, cell: usize) -> Option<String> {
        let subject = &self.flow.subject;
        if cell > 0 && self.typed.contains_key(&(cell - 1)) {
            return None;
        }
        Some(match (self.address_cells.get(&cell), self.typed.get(&cell)) {
            (Some(step), _) => self.labels[step][0].clone(),
            (_, Some(step)) => format!("={}", self.labels[step][0]),
            _ if self.is_operand[cell] => Address(subject.code[cell]).to_string(),
            _ => instruction_word(subject, subject.code[cell], self.notation),
        })
    }
}

/// Whether `=label` would give just this number's two steps.
fn is_pair(flow: &Flow, last: usize, is_operand: &[bool]) -> bool {
    let first = flow.first_digit(last);
    let is_apart = first == 0 || is_operand[first - 1] || flow.subject.code[first - 1] >= 0x0E;
    last == first + 1
        && last < is_operand.len()
        && !is_operand[first]
        && is_apart
        && flow.facts(first).entry != Entry::JOINS
}

/// With its register's name, if that has one.
fn instruction_word(subject: &Subject, byte: u8, notation: Notation) -> String {
    let plain = mnemonic(Opcode(byte), notation);
    let instruction = Instruction::of(byte, subject.model);
    let register = match instruction {
        Instruction::Store(register) | Instruction::Recall(register) => Some(register),
        Instruction::Jump(When::Counting(register), _) => {
            return subject.names.get(&register).map_or(plain, |name| format!("F L {name}"));
        }
        _ => instruction.pointer().map(|pointer| pointer.register),
    };
    let named = register.filter(|register| register.index() == usize::from(byte & 0xF));
    match named.and_then(|register| subject.names.get(&register)) {
        Some(name) => format!("{} {name}", plain[..plain.len() - 1].trim_end()),
        None => plain,
    }
}

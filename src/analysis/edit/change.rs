//! Inserting, deleting and moving steps.

use std::fmt::Write;
use std::ops::Range;

use super::plan::{Cell, Plan};
use super::pointers::Care;
use super::rearranged::Rearranged;
use super::writing::is_name;
use crate::analysis::flow::Flow;
use crate::analysis::instruction::Instruction;
use crate::analysis::subject::{Subject, address};
use crate::formats::{operands, read_listing};
use crate::machine::{Address, Text, text};

/// Its steps are those of the listing as it stands. A jump and its address are never parted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Insert {
        before: usize,
        /// In any spelling that the assembler takes.
        words: String,
        /// Jumps to that step come to the new ones.
        takes_jumps: bool,
    },
    Delete(Range<usize>),
    Move {
        steps: Range<usize>,
        before: usize,
    },
}

impl Change {
    pub fn apply(&self, flow: &Flow) -> Result<Rearranged, Text> {
        let mut plan = Plan::of(flow);
        match self {
            Self::Insert { before, words, takes_jumps } => {
                let (at, cells) = (whole(flow, *before..*before).start, cells_of(&flow.subject, words)?);
                let count = cells.len();
                plan.insert(at, cells);
                if *takes_jumps {
                    plan.redirect(at + count, at);
                }
            }
            Self::Delete(steps) => plan.replace(whole(flow, steps.clone()), Vec::new()),
            Self::Move { steps, before } => {
                let (steps, before) = (whole(flow, steps.clone()), whole(flow, *before..*before).start);
                if (steps.start..=steps.end).contains(&before) {
                    return Err(text!("the steps are there already", "шаги уже стоят на этом месте"));
                }
                let cells = plan.take(steps.clone());
                plan.insert(if before > steps.start { before - steps.len() } else { before }, cells);
            }
        }
        let most = Subject::MOST_STEPS;
        if plan.cells().len() > most {
            return Err(text!("no address reaches past {most} steps", "адреса кончаются на {most} шагах"));
        }
        let mut changed = Rearranged::of(flow, &plan, Care::Results);
        for (&old, &new) in flow.subject.starts.iter().zip(&changed.subject.starts).filter(|(old, new)| old != new) {
            let (old, new) = (address(old), address(new));
            changed.obstacles.push(text!(
                "the manual says to start at {old}, which becomes {new}",
                "в инструкции пуск с адреса {old}, а он станет {new}",
            ));
        }
        for &register in &flow.subject.keyed {
            if let (Some(old), Some(new)) = (flow.subject.preset(register), changed.subject.preset(register))
                && old != new
            {
                let (name, old, new) = (flow.subject.name_of(register), old.to_picture(), new.to_picture());
                changed.obstacles.push(text!(
                    "{name} is set to {old} outside the listing, and must now be {new}; the listing will preset it",
                    "в {name} заносят {old} вне листинга, а нужно будет {new}; это число задаст сам листинг",
                ));
            }
        }
        Ok(changed)
    }
}

/// Widens a range of cells so that it parts no jump from its address, and keeps it inside the listing.
pub fn whole(flow: &Flow, cells: Range<usize>) -> Range<usize> {
    let length = flow.subject.code.len();
    let is_address = |cell: usize| {
        (1..length).contains(&cell)
            && flow.runs(cell - 1)
            && matches!(flow.instruction(cell - 1), Instruction::Jump(_, None))
    };
    let (start, end) = (cells.start.min(length), cells.end.min(length));
    start - usize::from(is_address(start))..end + usize::from(is_address(end))
}

/// The words may use the listing's labels and names. Their addresses are those from before the change.
fn cells_of(subject: &Subject, words: &str) -> Result<Vec<Cell>, Text> {
    let mut source = format!(".model {}\n", subject.model.name());
    for (register, name) in subject.names.iter().filter(|(_, name)| is_name(name)) {
        _ = writeln!(source, ".register {name} {register}");
    }
    for word in words.split_whitespace() {
        _ = match subject.labels.get(word) {
            Some(&step) => write!(source, "{} ", address(step)),
            None => write!(source, "{word} "),
        };
    }
    let listing = read_listing("", &source, subject.model)
        .map_err(|fault| Text::joined([fault.message()].into_iter().chain(fault.help()), "; "))?;
    if let Some(warning) = listing.warnings.first() {
        return Err(Text::joined([warning.message()].into_iter().chain(warning.help()), "; "));
    }
    if listing.code.is_empty() || listing.cartridge.is_some() {
        return Err(text!("write the steps to insert, such as `ИП1 +`", "напишите шаги для вставки, например `ИП1 +`"));
    }
    let cell = |(&byte, is_address): (&u8, bool)| match Address(byte).step() {
        step if is_address && step <= subject.code.len() && !subject.is_dark(step) => Cell::address(step),
        _ => Cell::new(byte),
    };
    Ok(listing.code.iter().zip(operands(&listing.code)).map(cell).collect())
}

//! What a listing does, as formulas and as a flowchart.

mod block;
pub mod chart;
mod formula;
mod outline;
mod svg;
#[cfg(test)]
mod tests;
mod tracing;
mod wording;

use std::fmt::Write;

use block::Block;
use chart::Chart;
pub use outline::{Line, Role};

use super::flow::Flow;
use super::uses::Uses;
use crate::diagnostic::printable;
use crate::machine::{Language, Register, Text, text};

pub struct Explanation {
    pub flow: Flow,
    pub lines: Vec<Line>,
    blocks: Vec<Block>,
}

impl Explanation {
    pub fn of(flow: Flow) -> Self {
        let blocks = Block::all(&flow);
        Self { lines: outline::outline(&flow, &blocks), blocks, flow }
    }

    pub fn chart(&self, language: Language) -> Chart {
        Chart::of(&self.flow, &self.blocks, language)
    }

    /// The registers and then the steps, for a monospaced font.
    pub fn to_text(&self, language: Language) -> String {
        let mut page = self.registers(language);
        for line in &self.lines {
            let (words, indent) = (printable(line.words.get(language)), "    ".repeat(line.depth));
            _ = match line.role {
                Role::Heading => writeln!(page, "\n{words}"),
                Role::Note => writeln!(page, "         {indent}  ! {words}"),
                _ => writeln!(page, "  {:7}{indent}{words}", line.addresses()),
            };
        }
        page.trim_start().to_owned()
    }

    fn registers(&self, language: Language) -> String {
        let subject = &self.flow.subject;
        let mut table = String::new();
        let mut doubt = None;
        for register in Register::all(subject.model) {
            let uses = Uses::of(&self.flow, register);
            let preset = subject.preset(register).map(|number| number.to_picture());
            let preset = preset.map(|number| text!("starts as {number}", "вначале {number}"));
            let facts: Vec<Text> = preset.into_iter().chain(uses.described()).collect();
            if !facts.is_empty() {
                let name = subject.names.get(&register).map(|name| printable(name) + ": ").unwrap_or_default();
                _ = writeln!(table, "  r{register}     {name}{}", Text::joined(&facts, "; ").get(language));
            }
            doubt = uses.doubt();
        }
        if let Some(doubt) = doubt {
            _ = writeln!(table, "           ! {}", doubt.get(language));
        }
        if table.is_empty() {
            table
        } else {
            format!("{}\n{table}", text!("Registers", "Регистры").get(language))
        }
    }
}

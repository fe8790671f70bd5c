//! Python's variables or a cartridge's words by name, below the calls in progress.

use std::collections::BTreeSet;

use egui::{Align, RichText, ScrollArea, Ui};

use super::symbols::{Symbols, spell_number};
use super::widgets::{MONO, ROW_HEIGHT, Row, SMALL, veil};
use crate::debugger::{self, Call};
use crate::expression::show;
use crate::gui::WindowContext;
use crate::gui::theme::Palette;
use crate::program::variables::{Variable, Variables};

const MOST_CALLS: usize = 12;
const PREVIEWED_ITEMS: usize = 12;
const MOST_UNFOLDING_ITEMS: usize = 200;
const INDENT: f32 = 12.0;

#[derive(Default)]
pub struct VariablesView {
    /// The lists that are unfolded, by their paths, such as `board` and `board[2]`.
    unfolded: BTreeSet<String>,
}

/// Rows that follow each other. A list may have a million, so they are not made one by one.
enum Rows {
    One {
        path: String,
        depth: usize,
        shown: Shown,
    },
    /// Every item of a list whose items do not unfold.
    Items {
        list: usize,
        depth: usize,
    },
}

#[derive(Clone, Default)]
struct Shown {
    spelling: String,
    /// What it unfolds into.
    list: Option<usize>,
}

impl VariablesView {
    pub fn show(&mut self, ui: &mut Ui, window: &mut WindowContext, symbols: Symbols) {
        if veil(ui, window, "variables-secret") {
            return;
        }
        let memory = window.session.calculator().memory();
        let variables = Variables::in_pause(symbols.source, &memory, window.session.calculator().cartridge());
        ui.spacing_mut().item_spacing.y = 0.0;
        if window.session.debugger().is_paused() {
            calls(ui, window, symbols);
        } else if symbols.source.is_python() {
            ui.label(RichText::new(window.words.get("variables-in-a-pause")).small().weak());
        }
        ui.add_space(4.0);
        let mut runs = Vec::new();
        for (name, shown) in all(&variables) {
            self.gather(&variables, name.to_owned(), 0, shown, &mut runs);
        }
        let length = |run: &Rows| if let Rows::Items { list, .. } = run { variables.length(*list) } else { 1 };
        let list = ScrollArea::vertical().id_salt("variables").auto_shrink(false);
        list.show_rows(ui, ROW_HEIGHT, runs.iter().map(length).sum(), |ui, in_view| {
            let mut first = 0;
            for run in &runs {
                for row in first.max(in_view.start)..in_view.end.min(first + length(run)) {
                    self.show_row(ui, &variables, run, row - first);
                }
                first += length(run);
            }
        });
    }

    fn gather(&self, variables: &Variables, path: String, depth: usize, shown: Shown, runs: &mut Vec<Rows>) {
        let list = shown.list.filter(|_| self.unfolded.contains(&path));
        runs.push(Rows::One { path: path.clone(), depth, shown });
        let Some(list) = list else { return };
        if variables.length(list) > MOST_UNFOLDING_ITEMS {
            return runs.push(Rows::Items { list, depth: depth + 1 });
        }
        for index in 0..variables.length(list) {
            self.gather(variables, format!("{path}[{index}]"), depth + 1, item(variables, list, index), runs);
        }
    }

    fn show_row(&mut self, ui: &mut Ui, variables: &Variables, run: &Rows, index: usize) {
        let (name, depth, Shown { spelling: shown, list }) = match run {
            Rows::One { path, depth, shown } if *depth > 0 && shown.list.is_none() => {
                (path[path.rfind('[').unwrap_or(0)..].to_owned(), *depth, shown.clone())
            }
            Rows::One { path, depth, shown } => (path.clone(), *depth, shown.clone()),
            Rows::Items { list, depth } => {
                (format!("[{index}]"), *depth, Shown { list: None, ..item(variables, *list, index) })
            }
        };
        let is_list = list.is_some();
        let row = Row::new(ui, is_list, || format!("{name} = {shown}"));
        let (left, right) = (INDENT * (depth + 1) as f32, row.rect.width() - 4.0);
        let weak = ui.visuals().weak_text_color();
        if is_list {
            let arrow = if self.unfolded.contains(&name) { "▾" } else { "▸" };
            ui.painter().text(row.at(left - INDENT / 2.0), egui::Align2::CENTER_CENTER, arrow, SMALL, weak);
        }
        let ink = if depth == 0 { Palette::of(ui).accent } else { weak };
        let end = row.text(ui, left..=right * 0.7, Align::Min, &name, (MONO, ink)).max;
        row.text(ui, end + 8.0..=right, Align::Max, &shown, (MONO, ui.visuals().strong_text_color()));
        if is_list && row.response.clicked() && !self.unfolded.remove(&name) {
            self.unfolded.insert(name);
        }
    }
}

fn all<'a>(variables: &Variables<'a>) -> Vec<(&'a str, Shown)> {
    let Some(python) = variables.python() else {
        let shown = |value| Shown { spelling: spell(variables, value), list: list_in(variables, Some(value)) };
        return variables.blocks().into_iter().map(|(name, value)| (name, shown(value))).collect();
    };
    let named = python.variables().into_iter().map(|variable| {
        let list = list_in(variables, variable.value.map(Variable::from));
        (variable.name, Shown { spelling: variable.spelling, list })
    });
    named.collect()
}

fn item(variables: &Variables, list: usize, index: usize) -> Shown {
    let value = variables.item(list, index);
    let spelling = match variables.python() {
        Some(python) => python.spell_item(list, index),
        None => value.map(|value| spell(variables, value)),
    };
    Shown { spelling: spelling.unwrap_or_default(), list: list_in(variables, value) }
}

/// A string does not unfold.
fn list_in(variables: &Variables, value: Option<Variable>) -> Option<usize> {
    let Variable::List(list) = value? else { return None };
    variables.python().is_none_or(|python| python.text_of(list).is_none()).then_some(list)
}

/// A cartridge's word or block.
fn spell(variables: &Variables, value: Variable) -> String {
    let list = match value {
        Variable::Number(number) => return show(Some(number)),
        Variable::Word(word) => return spell_number(word),
        Variable::List(list) => list,
    };
    let items = (0..PREVIEWED_ITEMS).map_while(|index| variables.item(list, index));
    let items: Vec<_> = items.map(|item| spell(variables, item)).collect();
    match variables.length(list) {
        ..=PREVIEWED_ITEMS => format!("[{}]", items.join(", ")),
        length => format!("{length} × [{}, …]", items.join(", ")),
    }
}

fn calls(ui: &mut Ui, window: &WindowContext, symbols: Symbols) {
    let words = window.words;
    ui.label(RichText::new(words.get("variables-calls")).small().weak());
    let mut calls = debugger::calls(symbols.source, window.session.calculator());
    for Call { name, place, line } in calls.by_ref().take(MOST_CALLS) {
        let name = if name.is_empty() { words.get("variables-top-level") } else { name };
        let site = match line {
            Some(line) if symbols.source.is_python() => super::widgets::spell_line(words, symbols.source, line),
            _ => symbols.place(place),
        };
        let row = Row::new(ui, false, || format!("{name}, {site}"));
        let right = row.rect.width() - 4.0;
        let end = row.text(ui, INDENT..=right * 0.6, Align::Min, &name, (MONO, ui.visuals().text_color())).max;
        row.text(ui, end + 8.0..=right, Align::Max, &site, (SMALL, ui.visuals().weak_text_color()));
    }
    let more = calls.count();
    if more > 0 {
        ui.label(RichText::new(words.with("variables-more-calls", &[("count", more.into())])).small().weak());
    }
    ui.separator();
}

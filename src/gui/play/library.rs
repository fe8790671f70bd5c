//! The Library panel: our programs and the user's, each one click from starting.

use std::sync::mpsc::{self, Receiver};
use std::thread;

use egui::{Align, CollapsingHeader, Label, Layout, RichText, ScrollArea, TextEdit, Ui};

use super::layout::card;
use crate::gui::theme::{Palette, bold};
use crate::gui::words::Words;
use crate::gui::{Desk, Panel, Request};
use crate::host::library::Shelf;
use crate::machine::Language;
use crate::package::Options;
use crate::program::Program;

/// More than this are found by searching.
const MOST_SHOWN: usize = 200;

#[derive(Default)]
pub struct LibraryPanel {
    search: String,
    bundled: Option<Shelf>,
    own: Shelf,
    scan: Option<Receiver<Shelf>>,
    /// The last pass that drew the panel in a focused window.
    last_seen: Option<u64>,
}

impl LibraryPanel {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) {
        self.keep_fresh(ui, desk);
        let words = desk.words;
        ui.horizontal(|ui| {
            let label = ui.label(words.get("library-search"));
            ui.add(TextEdit::singleline(&mut self.search).desired_width(f32::INFINITY)).labelled_by(label.id);
        });
        let search = self.search.to_lowercase().replace('ё', "е");
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let mut found = shelf(ui, desk, self.bundled.get_or_insert_with(Shelf::bundled), &search);
            ui.add_space(6.0);
            ui.horizontal(|ui| {
                ui.label(RichText::new(words.get("library-yours")).font(bold(13.0)));
                if ui.small_button(words.get("library-refresh")).clicked() {
                    self.last_seen = None;
                }
            });
            let folder = desk.home.programs().display().to_string();
            ui.add(
                Label::new(RichText::new(words.with("library-folder", &[("folder", folder.into())])).weak())
                    .selectable(true),
            );
            found += shelf(ui, desk, &self.own, &search);
            if found == 0 {
                ui.label(words.get("library-nothing"));
            }
        });
    }

    #[cfg(test)]
    pub fn is_scanning(&self) -> bool {
        self.scan.is_some()
    }

    /// Reads the folder again whenever the user comes back to the panel, and off the window's thread.
    fn keep_fresh(&mut self, ui: &Ui, desk: &Desk<'_>) {
        if let Some(shelf) = self.scan.as_ref().and_then(|scan| scan.try_recv().ok()) {
            (self.own, self.scan) = (shelf, None);
        }
        let pass = ui.ctx().cumulative_pass_nr();
        if self.scan.is_some() || !(ui.input(|input| input.focused) || self.last_seen.is_none()) {
            self.last_seen = self.last_seen.map(|seen| if self.scan.is_some() { pass } else { seen });
        } else if self.last_seen.replace(pass).is_none_or(|seen| seen + 1 < pass) {
            let (sender, scan) = mpsc::channel();
            let (folder, ctx) = (desk.home.programs(), ui.ctx().clone());
            self.scan = Some(scan);
            thread::spawn(move || {
                // It is there for the user to find. If it cannot be made, the shelf is empty.
                let _ = std::fs::create_dir_all(&folder);
                let _ = sender.send(Shelf::read(&folder));
                ctx.request_repaint();
            });
        }
    }
}

/// Gives how many programs match.
fn shelf(ui: &mut Ui, desk: &mut Desk<'_>, shelf: &Shelf, search: &str) -> usize {
    let found: Vec<_> = shelf.programs.iter().filter(|program| matches(program, search)).collect();
    for &program in found.iter().take(MOST_SHOWN) {
        if entry(ui, desk.words, program) {
            // The user's file may have changed since the folder was read.
            match program.path().map_or_else(|| Ok(program.clone()), Program::open) {
                Ok(program) => {
                    desk.requests.extend([Request::Open(program, Options::default()), Request::Show(Panel::Game)])
                }
                Err(error) => desk.requests.push(Request::Report(error)),
            }
        }
    }
    if found.len() > MOST_SHOWN {
        ui.weak(desk.words.with("library-more", &[("count", (found.len() - MOST_SHOWN).into())]));
    }
    if !shelf.failures.is_empty() {
        let heading = desk.words.with("library-failures", &[("count", shelf.failures.len().into())]);
        CollapsingHeader::new(RichText::new(heading).color(Palette::of(ui).warning)).id_salt("failures").show(
            ui,
            |ui| {
                for failure in shelf.failures.iter().take(MOST_SHOWN) {
                    ui.label(RichText::new(failure.render(desk.words.language())).monospace().size(11.0));
                }
            },
        );
    }
    found.len()
}

/// Every word must be somewhere in its name, title or description, in either language.
fn matches(program: &Program, search: &str) -> bool {
    let mut known = program.name();
    for language in [Language::English, Language::Russian] {
        known.extend([" ", program.title().get(language), " ", description(program, language)]);
    }
    let known = known.to_lowercase().replace('ё', "е");
    search.split_whitespace().all(|word| known.contains(word))
}

fn description(program: &Program, language: Language) -> &str {
    let opening = || program.manual(language)?.lines().find(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let own = program.package().map(|package| package.manifest.description.0.get(language));
    let whole = own.filter(|own| !own.is_empty()).or_else(opening).unwrap_or_default();
    &whole[..whole.floor_char_boundary(600)]
}

/// Gives whether it was started.
fn entry(ui: &mut Ui, words: &Words, program: &Program) -> bool {
    let title = words.text(&program.title()).to_owned();
    let mut started = false;
    card(ui, None, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let start = ui.button(words.get("library-start"));
                let name = words.with("library-start-named", &[("title", title.as_str().into())]);
                start.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
                started = start.clicked();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(&title).font(bold(13.5))).truncate());
                });
            });
        });
        let about = description(program, words.language());
        if !about.is_empty() {
            ui.label(about);
        } else if let Some(name) = program.path().and_then(|path| path.file_name()) {
            ui.weak(name.to_string_lossy());
        }
    });
    started
}

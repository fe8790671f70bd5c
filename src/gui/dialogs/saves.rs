//! Saves the whole calculator under a name, and brings saves back.

use std::time::SystemTime;

use egui::{Context, Frame, RichText, ScrollArea, Sides, TextEdit, Ui};

use super::{buttons, close_button, confirm, entered, modal, primary};
use crate::diagnostic::Diagnostic;
use crate::gui::bars::brief;
use crate::gui::{Desk, Request, Words};
use crate::host::Home;
use crate::host::saves::{self, Save};

pub struct Saves {
    saves: Vec<Save>,
    name: String,
    wants_focus: bool,
    doubt: Option<Doubt>,
}

enum Doubt {
    Replace,
    Delete(Save),
}

impl Saves {
    pub fn new(home: &Home) -> Self {
        Self { saves: saves::list(home), name: String::new(), wants_focus: true, doubt: None }
    }

    pub fn show(&mut self, ctx: &Context, desk: &mut Desk) -> bool {
        let words = desk.words;
        modal(ctx, words, "saves-title", 480.0, |ui| {
            ui.weak(words.get("saves-hint"));
            let asked = ui.add_enabled_ui(self.doubt.is_none(), |ui| {
                let asked = self.show_name(ui, words);
                self.show_list(ui, desk);
                asked
            });
            if let Err(error) = self.respond(ui, desk, asked.inner) {
                desk.requests.push(Request::Report(error));
            }
        })
    }

    /// Gives whether a save was asked for.
    fn show_name(&mut self, ui: &mut Ui, words: &Words) -> bool {
        let named = !self.name.trim().is_empty();
        let (by_key, by_button) = Sides::new().shrink_left().show(
            ui,
            |ui| {
                let field = TextEdit::singleline(&mut self.name).hint_text(words.get("saves-name"));
                let field = ui.add(field.desired_width(f32::INFINITY).margin(egui::vec2(6.0, 4.0)));
                if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
                    field.request_focus();
                }
                entered(&field.accessible_name(words.get("saves-name")))
            },
            |ui| ui.add_enabled(named, primary(ui, words.get("saves-save"))).clicked(),
        );
        named && (by_key || by_button)
    }

    fn show_list(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let words = desk.words;
        let height = (ui.ctx().content_rect().height() - 330.0).clamp(60.0, 200.0);
        Frame::group(ui.style()).fill(ui.visuals().extreme_bg_color).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).max_height(height).min_scrolled_height(height).show(ui, |ui| {
                if self.saves.is_empty() {
                    ui.weak(words.get("saves-none"));
                }
                for save in &self.saves {
                    let button = |ui: &mut Ui, id| {
                        ui.button(words.get(id)).accessible_name(format!("{}: {}", words.get(id), save.name)).clicked()
                    };
                    let right = |ui: &mut Ui| {
                        if button(ui, "saves-delete") {
                            self.doubt = Some(Doubt::Delete(save.clone()));
                        }
                        if button(ui, "saves-load") {
                            desk.requests.push(Request::OpenFile(save.path.clone()));
                        }
                        ui.label(RichText::new(age(words, save.modified)).small().weak());
                    };
                    Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(brief(&save.name)), right);
                }
            });
        });
    }

    fn respond(&mut self, ui: &mut Ui, desk: &mut Desk, asked: bool) -> Result<(), Diagnostic> {
        let words = desk.words;
        let about = |id, name: &str| words.with(id, &[("name", brief(name.trim()).into())]);
        let answer = match &self.doubt {
            Some(Doubt::Replace) => confirm(ui, words, about("saves-replace", &self.name), "dialog-replace"),
            Some(Doubt::Delete(save)) => confirm(ui, words, about("saves-sure", &save.name), "saves-delete"),
            None => {
                buttons(ui, |ui| close_button(ui, words.get("dialog-close")));
                None
            }
        };
        let agreed = answer.and_then(|yes| self.doubt.take().filter(|_| yes));
        if let Some(Doubt::Delete(save)) = &agreed {
            saves::delete(save)?;
            self.saves = saves::list(desk.home);
        } else if asked && saves::path(desk.home, &self.name)?.exists() {
            self.doubt = Some(Doubt::Replace);
        } else if asked || agreed.is_some() {
            saves::save(desk.home, &self.name, &desk.session.saved_state())?;
            desk.requests.push(Request::Say(about("said-saved", &self.name)));
            ui.close();
        }
        Ok(())
    }
}

fn age(words: &Words, modified: SystemTime) -> String {
    let (id, count) = match modified.elapsed().unwrap_or_default().as_secs() / 60 {
        0 => return words.get("age-now"),
        minutes @ ..60 => ("age-minutes", minutes),
        minutes @ ..1_440 => ("age-hours", minutes / 60),
        minutes => ("age-days", minutes / 1_440),
    };
    words.with(id, &[("count", count.into())])
}

//! Saves the whole calculator under a name, and brings saves back.

use std::path::PathBuf;

use egui::{Context, Frame, RichText, ScrollArea, Sides, TextEdit, Ui};

use super::widgets::{buttons, close_button, confirm, entered, modal, primary};
use crate::diagnostic::Diagnostic;
use crate::gui::dock::pages;
use crate::gui::names::{brief, kept_name};
use crate::gui::settings::Settings;
use crate::gui::theme::Palette;
use crate::gui::{Question, Request, Translations, UnsavedText, WindowContext, theme};
use crate::host::saves::{self, Save};
use crate::host::{Home, kept};
use crate::platform::clock::SystemTime;
use crate::platform::files;

pub struct Saves {
    saves: Vec<Save>,
    /// What was saved without being asked for, under the id of each heading.
    others: [(&'static str, Vec<Other>); 3],
    name: String,
    wants_focus: bool,
    confirmation: Option<Confirmation>,
}

/// A saved state, or else the editor's text in a file of settings.
struct Other {
    save: Save,
    text: Option<UnsavedText>,
}

enum Confirmation {
    Replace,
    Delete(Save),
}

impl Saves {
    pub fn new(home: &Home, words: &Translations) -> Self {
        let state = |save| Other { save, text: None };
        let replaced =
            kept::list(home).into_iter().map(|kept| state(Save { name: kept_name(words, &kept), ..kept.save }));
        let numbered = |id, number: usize| words.with(id, &[("number", number.into())]);
        let states = home.files_of_other_windows("autosave").into_iter();
        let states = states.filter_map(|(window, path)| Save::at(path, numbered("saves-window", window))).map(state);
        let texts = home.files_of_other_windows("settings").into_iter();
        let texts = texts.filter_map(|(window, path)| editor_text(path, numbered("saves-window-text", window)));
        let sessions = (1..).zip(home.files_set_aside("autosave"));
        let sessions =
            sessions.filter_map(|(number, path)| Save::at(path, numbered("saves-session", number))).map(state);
        let set_aside_texts = (1..).zip(home.files_set_aside("settings"));
        let set_aside_texts =
            set_aside_texts.filter_map(|(number, path)| editor_text(path, numbered("saves-session-text", number)));
        let others = [
            ("saves-replaced", replaced.collect()),
            ("saves-windows", states.chain(texts).collect()),
            ("saves-set-aside", sessions.chain(set_aside_texts).collect()),
        ];
        Self { saves: saves::list(home), others, name: String::new(), wants_focus: true, confirmation: None }
    }

    pub fn show(&mut self, ctx: &Context, window: &mut WindowContext) -> bool {
        let words = window.words;
        modal(ctx, words, "saves-title", 480.0, |ui| {
            ui.weak(words.get("saves-hint"));
            if !files::is_data_folder_persistent() {
                ui.label(RichText::new(words.get("saves-not-persistent")).small().color(Palette::of(ui).warning));
            }
            let asked = ui.add_enabled_ui(self.confirmation.is_none(), |ui| {
                let asked = self.show_name(ui, words);
                self.show_list(ui, window);
                asked
            });
            if let Err(error) = self.respond(ui, window, asked.inner) {
                window.requests.push(Request::Report(error));
            }
        })
    }

    /// Gives whether a save was asked for.
    fn show_name(&mut self, ui: &mut Ui, words: &Translations) -> bool {
        let named = !self.name.trim().is_empty();
        let (by_key, by_button) = pages::field_and_buttons(
            ui,
            22.0,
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

    fn show_list(&mut self, ui: &mut Ui, window: &mut WindowContext) {
        let words = window.words;
        let height = (ui.ctx().content_rect().height() - 330.0).clamp(60.0, 260.0);
        Frame::group(ui.style()).fill(ui.visuals().extreme_bg_color).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).max_height(height).min_scrolled_height(height).show(ui, |ui| {
                if self.saves.is_empty() {
                    ui.weak(words.get("saves-none"));
                }
                for save in &self.saves {
                    if show_row(ui, window, save, None, true) {
                        self.confirmation = Some(Confirmation::Delete(save.clone()));
                    }
                }
                for (title, saves) in &self.others {
                    if !saves.is_empty() {
                        ui.separator();
                        ui.label(RichText::new(words.get(title)).font(theme::bold(12.0)));
                    }
                    for Other { save, text } in saves {
                        show_row(ui, window, save, text.as_ref(), false);
                    }
                }
            });
        });
    }

    fn respond(&mut self, ui: &mut Ui, window: &mut WindowContext, asked: bool) -> Result<(), Diagnostic> {
        let words = window.words;
        let about = |id, name: &str| words.with(id, &[("name", brief(name.trim()).into())]);
        let answer = match &self.confirmation {
            Some(Confirmation::Replace) => confirm(ui, words, about("saves-replace", &self.name), "dialog-replace"),
            Some(Confirmation::Delete(save)) => confirm(ui, words, about("saves-sure", &save.name), "saves-delete"),
            None => {
                buttons(ui, |ui| {
                    close_button(ui, words.get("dialog-close"));
                    if ui.button(words.get("menu-back-up")).clicked() {
                        window.requests.push(Request::Ask(Question::BackUp));
                    }
                });
                None
            }
        };
        let agreed = match answer {
            Some(true) => self.confirmation.take(),
            Some(false) => {
                self.confirmation = None;
                None
            }
            None => None,
        };
        if let Some(Confirmation::Delete(save)) = &agreed {
            files::remove(&save.path)?;
            self.saves = saves::list(window.home);
        } else if asked && files::exists(&saves::path(window.home, &self.name)?) {
            self.confirmation = Some(Confirmation::Replace);
        } else if asked || agreed.is_some() {
            saves::save(window.home, &self.name, &window.session.saved_state())?;
            let said = if files::is_data_folder_persistent() { "said-saved" } else { "said-saved-for-now" };
            window.requests.push(Request::Say(about(said, &self.name)));
            ui.close();
        }
        Ok(())
    }
}

fn editor_text(path: PathBuf, name: String) -> Option<Other> {
    let text = Settings::read(&path).ok()?.workbench.unsaved_text()?;
    Some(Other { save: Save::at(path, name)?, text: Some(text) })
}

/// Gives whether the user asked to delete it.
fn show_row(
    ui: &mut Ui,
    window: &mut WindowContext,
    save: &Save,
    text: Option<&UnsavedText>,
    can_delete: bool,
) -> bool {
    let words = window.words;
    let button = |ui: &mut Ui, id| {
        ui.button(words.get(id)).accessible_name(format!("{}: {}", words.get(id), save.name)).clicked()
    };
    let right = |ui: &mut Ui| {
        let delete = can_delete && button(ui, "saves-delete");
        if button(ui, "saves-load") {
            window.requests.push(text.cloned().map_or_else(|| Request::OpenFile(save.path.clone()), Request::EditText));
        }
        ui.label(RichText::new(age(words, save.modified)).small().weak());
        delete
    };
    if pages::are_in_use(ui.ctx()) {
        ui.label(&save.name);
        return ui.horizontal_wrapped(right).inner;
    }
    Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(brief(&save.name)), right).1
}

fn age(words: &Translations, modified: SystemTime) -> String {
    let (id, count) = match modified.elapsed().unwrap_or_default().as_secs() / 60 {
        0 => return words.get("age-now"),
        minutes @ ..60 => ("age-minutes", minutes),
        minutes @ ..1_440 => ("age-hours", minutes / 60),
        minutes => ("age-days", minutes / 1_440),
    };
    words.with(id, &[("count", count.into())])
}

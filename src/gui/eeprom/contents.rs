//! The list of what is stored, which owners kept on paper.

use egui::{Align, Button, Layout, RichText, TextEdit, Ui, vec2};

use super::map;
use super::widgets::{LONGEST_NAME, address_field, name_of};
use crate::calculator::mk52::{AddressWord, Area, Label, Source};
use crate::gui::WindowContext;
use crate::gui::dock::pages;
use crate::gui::theme::Palette;
use crate::host::Errand;

#[derive(Default)]
pub struct Contents {
    renaming: Option<Renaming>,
    /// For what came in an image, which has no names.
    address: String,
}

struct Renaming {
    word: AddressWord,
    name: String,
    has_focus: bool,
}

impl Contents {
    pub fn show(&mut self, ui: &mut Ui, window: &mut WindowContext) -> Option<Errand> {
        let eeprom = window.session.calculator().controller().eeprom();
        let mut labels: Vec<&Label> = eeprom.labels().iter().collect();
        labels.sort_by_key(|label| label.word.start());
        let mut errand = None;
        for label in labels {
            // On a phone the buttons would leave the name no room.
            if pages::are_in_use(ui.ctx()) {
                self.show_title(ui, window, label);
            }
            let size = vec2(ui.available_width(), 24.0);
            ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                errand = self.show_label(ui, window, label).or(errand.take());
            });
        }
        if eeprom.has_unlabelled() {
            self.show_noting(ui, window);
        }
        errand
    }

    fn show_label(&mut self, ui: &mut Ui, window: &mut WindowContext, label: &Label) -> Option<Errand> {
        let (words, session, name) = (window.words, window.session, name_of(label, window.words));
        let &Label { word, area, .. } = label;
        let mut errand = None;
        for (id, wanted) in [
            ("eeprom-erase", Errand::Erase(word)),
            ("eeprom-recall", Errand::Recall { word, area, source: Source::Eeprom }),
        ] {
            let button = ui.add_enabled(!session.is_working(), Button::new(words.get(id)));
            if button.accessible_name(format!("{}: {name}", words.get(id))).clicked() {
                errand = Some(wanted);
            }
        }
        let kind = if area == Area::Data { "Д" } else { "П" };
        ui.label(RichText::new(format!("{word} {kind}")).monospace().weak());
        if !pages::are_in_use(ui.ctx()) {
            self.show_title(ui, window, label);
        }
        errand
    }

    fn show_title(&mut self, ui: &mut Ui, window: &mut WindowContext, label: &Label) {
        let size = vec2(ui.available_width(), 24.0);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            let (_, swatch) = ui.allocate_space(vec2(10.0, 10.0));
            let colour = map::colour(window.session.calculator().controller().eeprom(), label);
            ui.painter().rect_filled(swatch, 2, if label.is_damaged { Palette::of(ui).error } else { colour });
            self.show_name(ui, window, label);
        });
    }

    fn show_name(&mut self, ui: &mut Ui, window: &mut WindowContext, label: &Label) {
        let words = window.words;
        let Some(renaming) = self.renaming.as_mut().filter(|renaming| renaming.word == label.word) else {
            let name = name_of(label, words);
            let (shown, tip) = match label.is_damaged {
                true => (words.with("eeprom-damaged", &[("name", name.into())]), "eeprom-damaged-tip"),
                false => (name, "eeprom-rename"),
            };
            if ui.add(Button::new(shown).frame_when_inactive(false).truncate()).on_hover_text(words.get(tip)).clicked()
            {
                self.renaming = Some(Renaming { word: label.word, name: label.name.clone(), has_focus: false });
            }
            return;
        };
        let field = TextEdit::singleline(&mut renaming.name).char_limit(LONGEST_NAME).desired_width(f32::INFINITY);
        let field = ui.add(field).accessible_name(words.get("eeprom-new-name"));
        if !std::mem::replace(&mut renaming.has_focus, true) {
            field.request_focus();
        } else if !field.has_focus() {
            let renamed = Label { name: renaming.name.trim().to_owned(), ..label.clone() };
            if renamed != *label && !ui.input(|input| input.key_pressed(egui::Key::Escape)) {
                window.change(|session| session.label_eeprom(renamed));
            }
            self.renaming = None;
        }
    }

    fn show_noting(&mut self, ui: &mut Ui, window: &mut WindowContext) {
        let words = window.words;
        ui.weak(words.get("eeprom-unlabelled"));
        ui.horizontal_wrapped(|ui| {
            let word = address_field(ui, words, &mut self.address, "eeprom-address");
            for (id, area) in [("eeprom-note-program", Area::Program), ("eeprom-note-data", Area::Data)] {
                if ui.add_enabled(word.is_some(), Button::new(words.get(id))).clicked()
                    && let Some(word) = word
                {
                    let label = Label { name: String::new(), word, area, is_damaged: false };
                    window.change(|session| session.label_eeprom(label));
                    self.address.clear();
                }
            }
        });
    }
}

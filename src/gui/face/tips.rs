//! The tooltips of the keys and switches.

use egui::{Color32, Frame, Grid, Label, Margin, RichText, Ui};

use super::keys::{BLUE, YELLOW};
use super::legends::{Cap, spelled};
use crate::gui::keyboard::{self, Shortcut};
use crate::gui::{Translations, theme};
use crate::machine::Model;

pub fn what_it_does(words: &Translations, cap: &Cap) -> String {
    match cap.key.nibble() {
        Some(digit @ 0..=9) => words.with("key-digit", &[("digit", digit.into())]),
        _ => words.get(&format!("key-{}", cap.id)),
    }
}

/// What the key does alone, after F and after К, and what presses it.
pub fn key(ui: &mut Ui, words: &Translations, cap: &Cap, model: Model) {
    Grid::new("functions").max_col_width(250.0).show(ui, |ui| {
        let mut row = |label: String, fill: Color32, meaning: String| {
            chip(ui, RichText::new(label).font(theme::bold(12.0)).color(Color32::BLACK), fill);
            ui.add(Label::new(meaning).wrap());
            ui.end_row();
        };
        row(spelled(cap.label), theme::rgb(0xC9CFCD), what_it_does(words, cap));
        for (prefix, id, fill, legend) in [("F", "f", YELLOW, cap.yellow), ("К", "k", BLUE, cap.blue(model))] {
            if let Some(legend) = legend {
                row(format!("{prefix} {}", spelled(legend)), fill, words.get(&format!("key-{}-{id}", cap.id)));
            }
        }
        if let Some(letter) = cap.register(model) {
            row(
                letter.into(),
                theme::rgb(0xC9CFCD),
                words.with("key-register", &[("name", letter.to_string().into())]),
            );
        }
    });
    ui.separator();
    ui.horizontal(|ui| {
        ui.weak(words.get("face-shortcut"));
        key_chips(ui, keyboard::names(cap.key));
    });
}

pub fn command(ui: &mut Ui, meaning: &str, shortcut: Option<&Shortcut>) {
    ui.label(meaning);
    if let Some(shortcut) = shortcut {
        ui.horizontal(|ui| key_chips(ui, [ui.ctx().format_shortcut(&shortcut.keys)]));
    }
}

/// Draws names as keys of the computer's keyboard.
pub fn key_chips(ui: &mut Ui, names: impl IntoIterator<Item = impl Into<String>>) {
    ui.spacing_mut().item_spacing.x = 4.0;
    for name in names {
        chip(ui, RichText::new(name).monospace().size(12.0), ui.visuals().widgets.inactive.bg_fill);
    }
}

fn chip(ui: &mut Ui, text: RichText, fill: Color32) {
    // A frame does not move to the next line by itself.
    let text = egui::WidgetText::from(text).into_galley(
        ui,
        Some(egui::TextWrapMode::Extend),
        f32::INFINITY,
        egui::TextStyle::Body,
    );
    if ui.layout().main_wrap() && ui.available_size_before_wrap().x < text.size().x + 12.0 {
        ui.end_row();
    }
    Frame::new().fill(fill).corner_radius(4).inner_margin(Margin::symmetric(6, 2)).show(ui, |ui| {
        ui.add(Label::new(text).extend());
    });
}

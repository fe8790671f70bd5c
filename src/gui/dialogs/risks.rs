//! The two questions that come up when something has gone wrong with the saved work.

use std::path::Path;

use egui::{Context, Label, RichText, Ui};

use super::widgets::{buttons, close_button, modal, primary};
use crate::diagnostic::{Diagnostic, printable};
use crate::gui::{Request, WindowContext};

/// The last session has been set aside as `path`, since it may have brought the window down.
pub fn offer_restore(ctx: &Context, window: &mut WindowContext, path: &Path) -> bool {
    let words = window.words;
    modal(ctx, words, "unrestored-title", 440.0, |ui| {
        ui.label(words.get("unrestored-why"));
        detail(ui, printable(&path.display().to_string()));
        buttons(ui, |ui| {
            if ui.add(primary(ui, words.get("unrestored-leave"))).clicked() {
                ui.close();
            }
            if ui.button(words.get("unrestored-restore")).clicked() {
                window.requests.push(Request::OpenFile(path.to_owned()));
            }
        });
    })
}

pub fn confirm_quit(ctx: &Context, window: &mut WindowContext, failure: &Diagnostic) -> bool {
    let words = window.words;
    modal(ctx, words, "unsaved-title", 440.0, |ui| {
        ui.label(words.get("unsaved-why"));
        detail(ui, failure.render(words.language()));
        buttons(ui, |ui| {
            if ui.add(primary(ui, words.get("unsaved-retry"))).clicked() {
                window.requests.push(Request::Quit);
            }
            if ui.button(words.get("unsaved-quit")).clicked() {
                window.requests.push(Request::QuitUnsaved);
            }
            close_button(ui, words.get("dialog-cancel"));
        });
    })
}

fn detail(ui: &mut Ui, text: String) {
    ui.add(Label::new(RichText::new(text).monospace().size(11.0).weak()).selectable(true).wrap());
}

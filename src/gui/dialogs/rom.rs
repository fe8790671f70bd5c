//! Offers the ROM, and downloads it without holding up the window.

use egui::{Context, Label, RichText, ScrollArea};

use super::widgets::{buttons, close_button, modal, primary};
use crate::diagnostic::Diagnostic;
use crate::gui::theme::Palette;
use crate::gui::{Question, Request, WindowContext, markdown};
use crate::host::Home;
use crate::host::rom::{self, Fetch, Found};

pub struct Download(Fetch);

impl Download {
    pub fn start(ctx: Context, url: String, home: Home) -> Self {
        Self(Fetch::start(url, home, move || ctx.request_repaint()))
    }

    pub fn outcome(&self) -> Option<Result<Found, Diagnostic>> {
        self.0.poll()
    }
}

pub fn show(ctx: &Context, window: &mut WindowContext, downloading: bool) -> bool {
    let words = window.words;
    modal(ctx, words, "rom-title", 480.0, |ui| {
        ScrollArea::vertical().max_height(ctx.content_rect().height() - 200.0).show(ui, |ui| {
            markdown::show(ui, &words.get("rom-offer"));
            ui.add(Label::new(RichText::new(rom::source_url()).monospace().size(11.0).weak()).selectable(true));
        });
        if downloading {
            ui.horizontal(|ui| {
                ui.spinner();
                ui.label(words.get("rom-downloading"));
            });
        } else if window.session.engine().rom().is_some() {
            ui.colored_label(Palette::of(ui).good, words.get("rom-in-use"));
        }
        buttons(ui, |ui| {
            if ui.add_enabled(!downloading, primary(ui, words.get("rom-download"))).clicked() {
                window.requests.push(Request::FetchRom);
            }
            if ui.button(words.get("rom-from-file")).clicked() {
                window.requests.push(Request::Ask(Question::RomFile));
            }
            close_button(ui, words.get("dialog-close"));
        });
    })
}

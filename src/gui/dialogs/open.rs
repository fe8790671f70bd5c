//! Chooses a program to open, or a ROM to install.

use std::path::PathBuf;

use egui::Context;

use super::browser::Browser;
use super::{buttons, close_button, modal, primary};
use crate::gui::{Desk, Request};

pub struct Open {
    browser: Browser,
    is_for_rom: bool,
}

impl Open {
    pub fn program(folder: PathBuf) -> Self {
        Self { browser: Browser::new(folder), is_for_rom: false }
    }

    pub fn rom(folder: PathBuf) -> Self {
        Self { browser: Browser::new(folder), is_for_rom: true }
    }

    /// It stays open until the file has been read, so that after a bad one another can be tried.
    pub fn show(&mut self, ctx: &Context, desk: &mut Desk) -> bool {
        let words = desk.words;
        let (title, hint, action, request): (_, _, _, fn(PathBuf) -> Request) = match self.is_for_rom {
            true => ("rom-file-title", "rom-file-hint", "rom-install", Request::InstallRom),
            false => ("open-title", "open-hint", "open-action", Request::OpenFile),
        };
        modal(ctx, words, title, 560.0, |ui| {
            ui.weak(words.get(hint));
            let mut chosen = self.browser.show(ui, desk, 180.0);
            buttons(ui, |ui| {
                let named = !self.browser.typed.trim().is_empty();
                if ui.add_enabled(named || self.is_for_rom, primary(ui, words.get(action))).clicked() {
                    chosen = if named { self.browser.submit() } else { Some(self.browser.folder().to_owned()) };
                }
                close_button(ui, words.get("dialog-cancel"));
            });
            desk.requests.extend(chosen.map(request));
        })
    }
}

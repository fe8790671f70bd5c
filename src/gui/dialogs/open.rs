//! Chooses a program to open, a ROM to install, a file for the MK-52 or a backup.

use std::path::PathBuf;

use egui::{Context, Ui};

use super::browser::Browser;
use super::widgets::{buttons, close_button, modal, primary};
use crate::gui::dock::pages;
use crate::gui::{Request, WindowContext};
use crate::platform::environment::{self, IN_BROWSER};
use crate::platform::picker::{self, Picker};

pub struct Open {
    browser: Browser,
    purpose: Purpose,
    /// The system's dialog, once it has been opened.
    picker: Option<Picker>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Program,
    Steps,
    Rom,
    Eeprom,
    Brp,
    Backup,
}

impl Open {
    pub fn program(folder: PathBuf) -> Self {
        Self::new(folder, Purpose::Program)
    }

    pub fn steps(folder: PathBuf) -> Self {
        Self::new(folder, Purpose::Steps)
    }

    pub fn rom(folder: PathBuf) -> Self {
        Self::new(folder, Purpose::Rom)
    }

    pub fn eeprom(folder: PathBuf) -> Self {
        Self::new(folder, Purpose::Eeprom)
    }

    pub fn brp(folder: PathBuf) -> Self {
        Self::new(folder, Purpose::Brp)
    }

    pub fn backup(folder: PathBuf) -> Self {
        Self::new(folder, Purpose::Backup)
    }

    fn new(folder: PathBuf, purpose: Purpose) -> Self {
        Self { browser: Browser::filtering(folder), purpose, picker: None }
    }

    /// It stays open until the file has been read, so that after a bad one another can be tried.
    pub fn show(&mut self, ctx: &Context, window: &mut WindowContext) -> bool {
        let words = window.words;
        let (title, action, request): (_, _, fn(PathBuf) -> Request) = match self.purpose {
            Purpose::Program => ("open-title", "open-action", Request::OpenFile),
            Purpose::Steps => ("open-steps-title", "open-steps-action", Request::OpenStepsOfFile),
            Purpose::Rom => ("rom-file-title", "rom-install", Request::InstallRom),
            Purpose::Eeprom => ("eeprom-open-title", "open-action", Request::OpenEeprom),
            Purpose::Brp => ("brp-open-title", "open-action", Request::OpenBrp),
            Purpose::Backup => ("restore-backup-title", "restore-backup-action", Request::RestoreBackup),
        };
        modal(ctx, words, title, if picker::IS_AVAILABLE { 420.0 } else { 560.0 }, |ui| {
            for hint in self.hints(ctx) {
                ui.weak(words.get(hint));
            }
            if picker::IS_AVAILABLE {
                return self.ask_the_system(ui, window, request);
            }
            let mut chosen = self.browser.show(ui, window, 205.0);
            buttons(ui, |ui| {
                let named = !self.browser.typed.trim().is_empty();
                if ui.add_enabled(named || self.purpose == Purpose::Rom, primary(ui, words.get(action))).clicked() {
                    chosen = if named { self.browser.submit() } else { Some(self.browser.folder().to_owned()) };
                }
                close_button(ui, words.get("dialog-cancel"));
            });
            window.requests.extend(chosen.map(request));
        })
    }

    fn hints(&self, ctx: &Context) -> Vec<&'static str> {
        let mut hints = vec![match self.purpose {
            Purpose::Program => "open-hint",
            Purpose::Steps => "open-steps-hint",
            Purpose::Backup => "restore-backup-hint",
            Purpose::Rom if IN_BROWSER => "picker-rom-hint",
            Purpose::Rom if picker::IS_AVAILABLE => "picker-rom-or-table",
            Purpose::Rom => "rom-file-hint",
            Purpose::Eeprom => "eeprom-open-hint",
            Purpose::Brp => "brp-open-hint",
        }];
        if self.purpose == Purpose::Program {
            if IN_BROWSER {
                hints.push("picker-together");
            }
            // winit takes no dropped files on Wayland.
            if environment::variable("WAYLAND_DISPLAY").is_none() && !pages::are_in_use(ctx) {
                hints.push("open-drop-hint");
            }
        }
        hints
    }

    pub fn open_picker(&mut self, ctx: &Context) {
        let ctx = ctx.clone();
        self.picker = Some(Picker::open(self.browser.folder(), move || ctx.request_repaint()));
    }

    /// The system's dialog opens at once. Ours stays behind it, to open it again after a bad file.
    fn ask_the_system(&mut self, ui: &mut Ui, window: &mut WindowContext, request: fn(PathBuf) -> Request) {
        let mut is_wanted = self.picker.is_none();
        buttons(ui, |ui| {
            is_wanted |= ui.add(primary(ui, window.words.get("picker-choose"))).clicked();
            close_button(ui, window.words.get("dialog-cancel"));
        });
        if is_wanted {
            self.open_picker(ui.ctx());
        }
        match self.picker.as_ref().and_then(Picker::poll) {
            Some(Ok(Some(path))) => window.requests.push(request(path)),
            Some(Ok(None)) => ui.close(),
            Some(Err(error)) => window.requests.push(Request::Report(error)),
            None => {}
        }
    }
}

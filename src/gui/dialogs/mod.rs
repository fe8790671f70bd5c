//! The dialogs. They are drawn inside the window, so they work on any desktop and on none.

mod browser;
mod fetch;
mod keys;
mod open;
mod preferences;
mod reports;
mod risks;
mod rom;
mod saves;
mod start;
mod widgets;
mod write;

use std::path::{Path, PathBuf};

use egui::Context;
#[cfg(target_family = "wasm")]
pub use widgets::modal_headed;
pub use widgets::{buttons, close_button, modal, primary, show_plainly};

use super::settings::Settings;
use super::{Decision, Question, Translations, WindowContext};
use crate::diagnostic::Diagnostic;
use crate::host::rom::Found;
use crate::host::{Home, Session};
use crate::platform::files;

enum Dialog {
    Open(open::Open),
    Write(write::Write),
    Saves(saves::Saves),
    Keys(keys::Keys),
    Start(Box<start::Start>),
    Fetch(fetch::Fetching),
    Settings,
    Rom,
    Restore(PathBuf),
    QuitUnsaved(Diagnostic),
}

#[derive(Default)]
pub struct Dialogs {
    dialog: Option<Dialog>,
    /// These take the place of the dialog, which then comes back for another try.
    reports: Vec<Diagnostic>,
    download: Option<rom::Download>,
}

impl Dialogs {
    pub fn ask(
        &mut self,
        question: Question,
        session: &Session,
        home: &Home,
        settings: &Settings,
        listing: (Option<&Path>, &str),
        words: &Translations,
    ) {
        let folder = browser::starting_folder(&settings.recent, home);
        self.dialog = Some(match question {
            Question::Export => Dialog::Write(write::Write::export(folder, session)),
            Question::SaveListing => {
                // A new listing is offered a place in the library, so the folder has to be there.
                let library = Some(home.programs()).filter(|library| files::create_folder(library).is_ok());
                Dialog::Write(write::Write::listing(listing, library.unwrap_or(folder), session))
            }
            Question::SaveChart => Dialog::Write(write::Write::chart(folder, session)),
            Question::BackUp => Dialog::Write(write::Write::backup(folder)),
            Question::RestoreBackup => Dialog::Open(open::Open::backup(folder)),
            Question::Open => Dialog::Open(open::Open::program(folder)),
            Question::OpenSteps => Dialog::Open(open::Open::steps(folder)),
            Question::Keys => Dialog::Keys(keys::Keys::new(String::new(), words)),
            Question::RomFile => Dialog::Open(open::Open::rom(folder)),
            Question::OpenEeprom => Dialog::Open(open::Open::eeprom(folder)),
            Question::ExportEeprom => Dialog::Write(write::Write::eeprom(folder)),
            Question::OpenBrp => Dialog::Open(open::Open::brp(folder)),
            Question::Saves => Dialog::Saves(saves::Saves::new(home, words)),
            Question::Settings => Dialog::Settings,
            Question::Rom => Dialog::Rom,
        });
    }

    /// WebKit opens its picker only while the click is being handled, which is over by the next frame.
    pub fn open_picker(&mut self, ctx: &Context) {
        if let Some(Dialog::Open(open)) = &mut self.dialog {
            open.open_picker(ctx);
        }
    }

    pub fn decide(&mut self, decision: Decision, words: &Translations) {
        self.dialog = Some(match decision {
            Decision::Pasted(text) => Dialog::Keys(keys::Keys::new(text, words)),
            Decision::Start(starting) => Dialog::Start(Box::new(start::Start::new(*starting))),
            Decision::Fetch(name, then) => Dialog::Fetch(fetch::Fetching::new(name, then)),
            Decision::Restore(path) => Dialog::Restore(path),
            Decision::QuitUnsaved(failure) => Dialog::QuitUnsaved(failure),
        });
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        if !self.reports.contains(&diagnostic) {
            self.reports.push(diagnostic);
        }
    }

    pub fn close(&mut self) {
        self.dialog = None;
    }

    pub fn is_open(&self) -> bool {
        self.dialog.is_some() || !self.reports.is_empty()
    }

    pub fn start_download(&mut self, ctx: &Context, url: String, home: Home) {
        self.download.get_or_insert_with(|| rom::Download::start(ctx.clone(), url, home));
    }

    pub fn is_downloading(&self) -> bool {
        self.download.is_some()
    }

    pub fn finished_download(&mut self) -> Option<Result<Found, Diagnostic>> {
        let outcome = self.download.as_ref()?.outcome()?;
        self.download = None;
        Some(outcome)
    }

    pub fn show(&mut self, ctx: &Context, window: &mut WindowContext, settings: &mut Settings) {
        if !self.reports.is_empty() {
            if !reports::show(ctx, window.words, &self.reports) {
                self.reports.clear();
                ctx.request_repaint();
            }
            return;
        }
        let stays = match &mut self.dialog {
            Some(Dialog::Write(write)) => write.show(ctx, window),
            None => true,
            Some(Dialog::Open(open)) => open.show(ctx, window),
            Some(Dialog::Saves(saves)) => saves.show(ctx, window),
            Some(Dialog::Keys(keys)) => keys.show(ctx, window),
            Some(Dialog::Start(start)) => start.show(ctx, window),
            Some(Dialog::Fetch(fetching)) => fetching.show(ctx, window),
            Some(Dialog::Restore(path)) => risks::offer_restore(ctx, window, path),
            Some(Dialog::QuitUnsaved(failure)) => risks::confirm_quit(ctx, window, failure),
            Some(Dialog::Settings) => preferences::show(ctx, window, settings),
            Some(Dialog::Rom) => rom::show(ctx, window, self.download.is_some()),
        };
        if !stays {
            self.close();
            ctx.request_repaint();
        }
    }
}

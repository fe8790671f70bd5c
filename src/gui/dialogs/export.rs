//! Chooses a format and a file to write the program to.

use std::path::{Path, PathBuf};

use egui::{ComboBox, Context, Ui};

use super::browser::Browser;
use super::{buttons, close_button, confirm, modal, primary};
use crate::formats::Export as Format;
use crate::gui::bars::brief;
use crate::gui::{Desk, Request, Words};
use crate::host::Session;

pub struct Export {
    browser: Browser,
    format: Format,
    /// A file that is already there, while the user decides about it.
    in_the_way: Option<PathBuf>,
}

impl Export {
    pub fn new(folder: PathBuf, session: &Session) -> Self {
        let (mut browser, format) = (Browser::new(folder), Format::ALL[0]);
        let name = session.loaded().map(|loaded| loaded.program.name()).filter(|name| name != "autosave");
        browser.typed = format!("{}.{}", name.as_deref().unwrap_or("program"), format.extension());
        Self { browser, format, in_the_way: None }
    }

    pub fn show(&mut self, ctx: &Context, desk: &mut Desk) -> bool {
        let words = desk.words;
        modal(ctx, words, "export-title", 560.0, |ui| {
            let choosing = ui.add_enabled_ui(self.in_the_way.is_none(), |ui| {
                self.show_format(ui, words);
                self.browser.show(ui, desk, 230.0)
            });
            let settled = match self.in_the_way.clone() {
                Some(path) => self.ask_to_replace(ui, words, path),
                None => self.choose(ui, words, choosing.inner),
            };
            desk.requests.extend(settled.map(|path| Request::Export(self.format, path)));
        })
    }

    fn show_format(&mut self, ui: &mut Ui, words: &Words) {
        let earlier = self.format;
        let chooser = ComboBox::from_id_salt("format").width(ui.available_width()).height(400.0);
        let chooser = chooser.selected_text(words.text(&self.format.title())).show_ui(ui, |ui| {
            for format in Format::ALL {
                ui.selectable_value(&mut self.format, format, words.text(&format.title()));
            }
        });
        chooser.response.accessible_name(words.get("export-format"));
        ui.weak(words.get(if self.format.keeps_registers() { "export-everything" } else { "export-steps-only" }));
        if self.format != earlier
            && let Some(stem) = self.browser.typed.strip_suffix(&format!(".{}", earlier.extension()))
        {
            self.browser.typed = format!("{stem}.{}", self.format.extension());
        }
    }

    fn choose(&mut self, ui: &mut Ui, words: &Words, mut chosen: Option<PathBuf>) -> Option<PathBuf> {
        buttons(ui, |ui| {
            if ui.add_enabled(!self.browser.typed.trim().is_empty(), primary(ui, words.get("export-action"))).clicked()
            {
                chosen = self.browser.submit();
            }
            close_button(ui, words.get("dialog-cancel"));
        });
        let path = chosen.map(|path| completed(&path, self.format))?;
        if path.symlink_metadata().is_ok() {
            self.in_the_way = Some(path);
            return None;
        }
        Some(path)
    }

    fn ask_to_replace(&mut self, ui: &mut Ui, words: &Words, path: PathBuf) -> Option<PathBuf> {
        let name = brief(&path.file_name().unwrap_or_default().to_string_lossy());
        let yes = confirm(ui, words, words.with("export-replace", &[("name", name.into())]), "dialog-replace")?;
        self.in_the_way = None;
        yes.then_some(path)
    }
}

fn completed(path: &Path, format: Format) -> PathBuf {
    if path.extension().is_some() { path.to_owned() } else { path.with_extension(format.extension()) }
}

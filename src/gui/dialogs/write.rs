//! Chooses a file to write: an export of the program, the editor's listing, the flowchart, the EEPROM or a backup.

use std::path::{Path, PathBuf};

use egui::{ComboBox, Context, RichText, TextEdit, Ui};

use super::browser::Browser;
use super::widgets::{buttons, close_button, confirm, entered, modal, primary};
use crate::formats::{Export, export_losses};
use crate::gui::dock::pages;
use crate::gui::names::brief;
use crate::gui::theme::Palette;
use crate::gui::{Request, Translations, WindowContext};
use crate::host::Session;
use crate::machine::Text;
use crate::platform::environment::IN_BROWSER;
use crate::platform::{files, picker};

pub struct Write {
    browser: Browser,
    contents: Contents,
    /// What a format cannot hold of this program, worked out when it is chosen.
    losses: Option<(Export, Vec<Text>)>,
    /// A file that is already there, while the user decides about it.
    in_the_way: Option<PathBuf>,
}

#[derive(Clone, PartialEq, Eq)]
enum Contents {
    Export(Export),
    /// With the extension of the editor's text.
    Listing(String),
    Chart,
    Eeprom,
    Backup,
}

impl Write {
    pub fn export(folder: PathBuf, session: &Session) -> Self {
        Self::new(folder, Contents::Export(Export::Listing), &name_of(session))
    }

    pub fn eeprom(folder: PathBuf) -> Self {
        Self::new(folder, Contents::Eeprom, "mk52")
    }

    /// `path` is where the listing came from, if it has a file.
    pub fn listing((path, extension): (Option<&Path>, &str), folder: PathBuf, session: &Session) -> Self {
        let folder = path.and_then(Path::parent).map_or(folder, Path::to_owned);
        let mut dialog = Self::new(folder, Contents::Listing(extension.to_owned()), &name_of(session));
        if let Some(name) = path.and_then(Path::file_name) {
            dialog.browser.typed = name.to_string_lossy().into_owned();
        }
        dialog
    }

    pub fn chart(folder: PathBuf, session: &Session) -> Self {
        Self::new(folder, Contents::Chart, &name_of(session))
    }

    pub fn backup(folder: PathBuf) -> Self {
        Self::new(folder, Contents::Backup, "mk61-backup")
    }

    fn new(folder: PathBuf, contents: Contents, stem: &str) -> Self {
        let mut dialog = Self { browser: Browser::new(folder), contents, losses: None, in_the_way: None };
        dialog.browser.typed = format!("{stem}.{}", dialog.extension());
        dialog
    }

    pub fn show(&mut self, ctx: &Context, window: &mut WindowContext) -> bool {
        let words = window.words;
        let title = match self.contents {
            Contents::Export(_) => "export-title",
            Contents::Listing(_) => "listing-title",
            Contents::Chart => "chart-title",
            Contents::Eeprom => "eeprom-export-title",
            Contents::Backup => "backup-title",
        };
        modal(ctx, words, title, if picker::IS_AVAILABLE { 420.0 } else { 560.0 }, |ui| {
            let choosing = ui.add_enabled_ui(self.in_the_way.is_none(), |ui| {
                match self.contents {
                    Contents::Export(format) => self.show_format(ui, window, format),
                    Contents::Backup => _ = ui.weak(words.get("backup-hint")),
                    _ => {}
                }
                if picker::IS_AVAILABLE { self.show_name(ui, window) } else { self.browser.show(ui, window, 230.0) }
            });
            let settled = match self.in_the_way.clone() {
                Some(path) => self.ask_to_replace(ui, words, path),
                None if picker::IS_AVAILABLE => choosing.inner,
                None => self.choose(ui, words, choosing.inner),
            };
            window.requests.extend(settled.map(|path| match self.contents {
                Contents::Export(format) => Request::Export(format, path),
                Contents::Listing(_) => Request::SaveListing(path),
                Contents::Chart => Request::SaveChart(path),
                Contents::Eeprom => Request::ExportEeprom(path),
                Contents::Backup => Request::BackUp(path),
            }));
        })
    }

    fn show_format(&mut self, ui: &mut Ui, window: &WindowContext, shown: Export) {
        let words = window.words;
        let chooser = ComboBox::from_id_salt("format").width(ui.available_width()).wrap();
        let chooser = chooser.height(pages::list_height(ui.ctx(), 400.0));
        let chooser = chooser.selected_text(words.text(&shown.title())).show_ui(ui, |ui| {
            pages::wrap_entries(ui);
            for format in Export::ALL {
                ui.selectable_value(&mut self.contents, Contents::Export(format), words.text(&format.title()));
            }
        });
        chooser.response.accessible_name(words.get("export-format"));
        self.losses.take_if(|(format, _)| *format != shown);
        let (_, losses) = self.losses.get_or_insert_with(|| {
            let (calculator, origin) = window.session.to_export(shown, words.language());
            (shown, export_losses(&calculator, shown, &origin))
        });
        if losses.is_empty() {
            ui.weak(words.get(if shown.keeps_registers() { "export-everything" } else { "export-steps-only" }));
        }
        for loss in losses {
            ui.label(RichText::new(format!("• {}", words.text(loss))).small().color(Palette::of(ui).warning));
        }
        if self.contents != Contents::Export(shown)
            && let Some(stem) = self.browser.typed.strip_suffix(&format!(".{}", shown.extension()))
        {
            self.browser.typed = format!("{stem}.{}", self.extension());
        }
    }

    fn choose(&mut self, ui: &mut Ui, words: &Translations, mut chosen: Option<PathBuf>) -> Option<PathBuf> {
        let action = if matches!(self.contents, Contents::Export(_)) { "export-action" } else { "saves-save" };
        buttons(ui, |ui| {
            if ui.add_enabled(!self.browser.typed.trim().is_empty(), primary(ui, words.get(action))).clicked() {
                chosen = self.browser.submit();
            }
            close_button(ui, words.get("dialog-cancel"));
        });
        self.unless_in_the_way(self.with_extension(chosen?))
    }

    /// Where the system chooses the folder, only a name is asked for. Gives the file once it is settled.
    fn show_name(&mut self, ui: &mut Ui, window: &WindowContext) -> Option<PathBuf> {
        let words = window.words;
        let field = TextEdit::singleline(&mut self.browser.typed).desired_width(f32::INFINITY);
        let field = ui.add(field.margin(egui::vec2(6.0, 5.0))).accessible_name(words.get("picker-name"));
        if self.in_the_way.is_some() {
            return None;
        }
        let name = Path::new(self.browser.typed.trim()).file_name().map(|name| self.with_extension(name.into()));
        let (mut hand_over, mut keep) = (entered(&field), false);
        buttons(ui, |ui| {
            let action = words.get(if IN_BROWSER { "picker-download" } else { "picker-save-as" });
            hand_over |= ui.add_enabled(name.is_some(), primary(ui, action)).clicked();
            if IN_BROWSER && self.contents != Contents::Backup {
                keep = ui.add_enabled(name.is_some(), egui::Button::new(words.get("picker-keep"))).clicked();
            }
            close_button(ui, words.get("dialog-cancel"));
        });
        if keep {
            self.unless_in_the_way(window.home.programs().join(name?))
        } else if hand_over {
            let chosen = picker::choose_to_save(&self.browser.folder().join(name?))?;
            let settled = self.with_extension(chosen.clone());
            // The system has asked about replacing only the name that it was given.
            if settled == chosen { Some(settled) } else { self.unless_in_the_way(settled) }
        } else {
            None
        }
    }

    fn extension(&self) -> &str {
        match &self.contents {
            Contents::Export(format) => format.extension(),
            Contents::Listing(extension) => extension,
            Contents::Chart => "svg",
            Contents::Eeprom => "eeprom",
            Contents::Backup => "zip",
        }
    }

    /// Python and backups are told by their extensions, so under any other they could not be opened.
    fn with_extension(&self, path: PathBuf) -> PathBuf {
        let needs_its_own = self.extension() == "py" || self.contents == Contents::Backup;
        let will_do = path.extension().is_some_and(|own| !needs_its_own || own.eq_ignore_ascii_case(self.extension()));
        if will_do { path } else { path.with_added_extension(self.extension()) }
    }

    fn unless_in_the_way(&mut self, path: PathBuf) -> Option<PathBuf> {
        if files::exists(&path) {
            self.in_the_way = Some(path);
            return None;
        }
        Some(path)
    }

    fn ask_to_replace(&mut self, ui: &mut Ui, words: &Translations, path: PathBuf) -> Option<PathBuf> {
        let name = brief(&path.file_name().unwrap_or_default().to_string_lossy());
        let yes = confirm(ui, words, words.with("export-replace", &[("name", name.into())]), "dialog-replace")?;
        self.in_the_way = None;
        yes.then_some(path)
    }
}

fn name_of(session: &Session) -> String {
    let name = session.loaded().map(|loaded| loaded.program.name()).filter(|name| !name.starts_with("autosave"));
    name.unwrap_or_else(|| "program".to_owned())
}

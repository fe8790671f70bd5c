//! Draws the file that is in view, with the list of the program's files above it, and its faults and its console below.

use std::path::Path;

use egui::{ComboBox, RichText, Ui};

use super::assembly::faults_of;
use super::colours::Highlights;
use super::companions::Sheet;
use super::draft::Draft;
use super::indenting::Indenting;
use super::text_view::{self, Annotations};
use super::{Editor, file, status};
use crate::diagnostic::{Diagnostic, printable};
use crate::formats::Notation;
use crate::gui::WindowContext;
use crate::gui::play::Console;
use crate::gui::workbench::controls::current_place;
use crate::program::Program;
use crate::python;

/// Of the room under the toolbar.
const CONSOLE_SHARE: f32 = 0.25;

fn below(id: &'static str) -> egui::Panel {
    egui::Panel::bottom(id).frame(egui::Frame::new()).show_separator_line(false)
}

/// The name of the companion that messages call this.
fn companion_called<'a>(sheets: &[Sheet<'a>], file: &Path) -> Option<&'a str> {
    sheets.iter().find(|sheet| Path::new(&sheet.caption).file_name() == file.file_name()).map(|sheet| sheet.name)
}

/// It may be in a module, or in the package's JSON.
fn is_in_own_text(fault: &Diagnostic, draft: &Draft, sheets: &[Sheet]) -> bool {
    let file = fault.file();
    let is_another = draft.is_python && draft.path.as_ref().is_some_and(|path| path.file_name() != file.file_name());
    let is_json = file.extension().is_some_and(|extension| extension == "json");
    companion_called(sheets, file).is_none() && !is_another && !is_json
}

impl Editor {
    /// For a program that talks, unless the Game panel is showing the same.
    pub(super) fn show_console(&mut self, ui: &mut Ui, window: &mut WindowContext, draft: &Draft) {
        let talks = draft.loaded_program(window.session).is_some_and(Program::has_transcript);
        self.has_console = talks && window.session.game().is_some() && !Console::is_in_view(ui.ctx());
        if self.has_console {
            let most_height = ui.available_height() * CONSOLE_SHARE;
            below("editor console").show(ui, |ui| {
                ui.add_space(4.0);
                self.console.show(ui, window, most_height);
            });
        }
    }

    /// Gives whether what is known of the text is of the text as it is now.
    pub(super) fn show_status(
        &mut self,
        ui: &mut Ui,
        window: &mut WindowContext,
        draft: &mut Draft,
        notation: Notation,
    ) -> bool {
        let session = window.session;
        let is_fresh = self.assembly.follow(ui.ctx(), window.now, draft, session, notation);
        below("editor status").show(ui, |ui| {
            ui.add_space(4.0);
            if let Some(line) = self.reworking.offers(ui, window, draft, notation) {
                (self.companion, self.view.wanted_line) = (None, Some(line));
            }
            let sheets = draft.companions.sheets(draft.loaded_program(session));
            let outcome = self.assembly.outcome().filter(|_| !draft.text.trim().is_empty());
            let own_line = |fault: &Diagnostic| fault.line().filter(|_| is_in_own_text(fault, draft, &sheets));
            let clicked = status::faults(ui, window.words, outcome.map_or(&[], faults_of), &own_line);
            let mut wanted = clicked.map(|fault| (fault.file().to_owned(), fault.line()));
            if let Some(Ok(assembled)) = outcome {
                let is_the_source = draft.is_the_source(session);
                // The run in the calculator may have outgrown the tier that the text is compiled for.
                let source = if is_the_source { session.source_map() } else { assembled.program.source_map() };
                if let Some(python) = &source.python
                    && status::tier(ui, window.words, python)
                {
                    wanted = python.place_of_reason().map(|(file, line)| (file.name.clone().into(), Some(line)));
                }
                let has_same_steps = is_fresh && assembled.pages.is_none() && assembled.cells == draft.cells;
                let is_loaded = is_the_source || (has_same_steps && !draft.is_python && draft.companions.is_empty());
                status::size(ui, window.words, assembled, session.calculator().model(), is_loaded);
            }
            if let Some((file, line)) = wanted {
                self.go_to(&sheets, &file, line);
            }
        });
        is_fresh
    }

    pub(super) fn show_text(&mut self, ui: &mut Ui, window: &mut WindowContext, draft: &mut Draft, is_fresh: bool) {
        let (session, source) = (window.session, window.session.source_map());
        let program = draft.loaded_program(session);
        let sheets = draft.companions.sheets(program);
        let is_live = draft.is_the_source(session) && !session.masks().hides_workings();
        let paused_at = if is_live && session.debugger().is_paused() { current_place(session) } else { None };
        let current = paused_at.and_then(|place| source.line_at(place));
        if std::mem::replace(&mut self.followed, current) != current
            && let Some(line) = current
        {
            self.go_to(&sheets, Path::new(&source.files[line.file].name), Some(line.number));
        }
        let sheet = self.choose_file(ui, window, draft, &sheets);
        let (companion, whole) = (sheet.map(|sheet| sheet.name), sheet.map_or(draft.text.as_str(), |sheet| sheet.text));
        let folded = self.folds.shown(whole);
        if folded.is_some() {
            ui.label(RichText::new(window.words.get("editor-folded")).small().weak());
        }
        let before = folded.as_deref().unwrap_or(whole);
        let found = self.find.show(ui, window.words, before);

        let outcome = self.assembly.outcome().filter(|_| !draft.text.trim().is_empty());
        let is_here = |fault: &&Diagnostic| match companion {
            Some(_) => companion_called(&sheets, fault.file()) == companion,
            None => is_in_own_text(fault, draft, &sheets),
        };
        let faults = outcome.filter(|_| is_fresh && folded.is_none()).into_iter().flat_map(faults_of).filter(is_here);
        let compiled = if let Some(Ok(assembled)) = outcome { assembled.program.source_map() } else { source };
        let is_shown = |name: &str| companion_called(&sheets, Path::new(name)) == companion;
        let file = if sheet.is_some() { compiled.files.iter().position(|file| is_shown(&file.name)) } else { Some(0) };
        let lines = outcome.map(|outcome| outcome.as_ref().map_or_else(|refused| &refused.lines, |done| &done.lines));
        let is_python = sheet.map_or(draft.is_python, |sheet| python::is_its_name(&sheet.caption));
        let notes = Annotations {
            companion,
            file: file.unwrap_or(0),
            highlights: Highlights {
                is_python,
                is_json: companion == Some(""),
                faults: faults.filter_map(|fault| Some((fault.span()?, fault.is_warning()))).collect(),
                found: &self.find.matches,
                current_found: self.find.current,
            },
            steps: lines.filter(|_| file.is_some()),
            is_live: is_live && file.is_some(),
            current_line: current.filter(|line| Some(line.file) == file).map(|line| line.number),
            found,
        };
        if text_view::has_focus(ui.ctx()) {
            self.folds.fold_what_is_pasted(ui.ctx());
        }
        let mut text = before.to_owned();
        if is_python {
            self.view.show(ui, window, &mut Indenting(&mut text), &notes);
        } else {
            self.view.show(ui, window, &mut text, &notes);
        }
        self.folds.unfold_what_is_copied(ui.ctx());
        if sheet.is_some() || folded.is_some() {
            // These are places in the program's own text.
            (self.view.pointed, self.view.cursor) = (None, 0);
        }
        if text != before {
            let text = self.folds.edited(text);
            match &self.companion {
                Some(name) => draft.companions.edit(program, name, text),
                None => draft.text = text,
            }
            self.console.invite(false);
            ui.ctx().request_repaint();
        }
    }

    pub(super) fn go_to(&mut self, sheets: &[Sheet], file: &Path, line: Option<usize>) {
        self.companion = companion_called(sheets, file).map(str::to_owned);
        self.view.wanted_line = line;
    }

    /// Gives the companion that is in view, if one is.
    fn choose_file<'a>(
        &mut self,
        ui: &mut Ui,
        window: &WindowContext,
        draft: &Draft,
        sheets: &'a [Sheet<'a>],
    ) -> Option<&'a Sheet<'a>> {
        let position = sheets.iter().position(|sheet| Some(sheet.name) == self.companion.as_deref());
        let mut chosen = position.map_or(0, |position| position + 1);
        let sheet = |chosen: usize| sheets.get(chosen.checked_sub(1)?);
        if !sheets.is_empty() {
            let own = draft.loaded_program(window.session).and(window.session.source_map().files.first());
            let own = own.map_or_else(|| file::name(draft.path.as_deref()), |file| printable(&file.name));
            let own = if own.is_empty() { window.words.get("editor-text") } else { own };
            let caption = |index| {
                let (caption, is_unsaved) = match sheet(index) {
                    Some(sheet) => (printable(&sheet.caption), sheet.is_unsaved),
                    None => (own.clone(), draft.text != draft.saved),
                };
                if is_unsaved { format!("• {caption}") } else { caption }
            };
            let list = ComboBox::from_id_salt("file").width(180.0).truncate();
            let list = list.show_index(ui, &mut chosen, sheets.len() + 1, caption);
            list.accessible_name(window.words.get("editor-files"));
        }
        self.companion = sheet(chosen).map(|sheet| sheet.name.to_owned());
        sheet(chosen)
    }
}

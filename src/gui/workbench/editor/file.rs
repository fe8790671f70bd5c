//! Saving the editor's text, and noticing when its file is changed elsewhere.

use std::path::{Path, PathBuf};

use egui::{Context, Ui};

use super::draft::Draft;
use super::storing;
use crate::diagnostic::{Diagnostic, printable};
use crate::gui::workbench::widgets::notice;
use crate::gui::{Question, Request, WindowContext};
use crate::platform::files::absolute;
use crate::platform::watch::Watch;

#[derive(Default)]
pub struct File {
    watch: Option<Watch>,
    /// What the file held when it was last read.
    holds: Option<String>,
    /// The same, if that is news.
    changed_to: Option<String>,
    /// Saving would overwrite that, and the user has yet to agree.
    in_the_way: bool,
    /// The same, for this one of the program's other files.
    companion_in_the_way: Option<String>,
}

impl File {
    /// Gives whether the file has just been found changed.
    pub fn poll(&mut self, ctx: &Context, draft: &Draft) -> bool {
        if self.watch.as_ref().map(Watch::path) != draft.path.as_deref() {
            let ctx = ctx.clone();
            self.watch = draft.path.as_deref().map(|path| Watch::start(path, move || ctx.request_repaint()));
            self.changed_to = None;
        }
        let Some(watch) = &mut self.watch else { return false };
        let touched = watch.changed();
        if touched {
            self.holds = storing::read(watch.path()).ok();
        }
        self.changed_to = self.holds.as_ref().filter(|text| **text != draft.saved).cloned();
        touched && self.changed_to.is_some()
    }

    /// Asks about a change made elsewhere. Gives whether the user wants the new text in the calculator too.
    pub fn offer_reload(&mut self, ui: &mut Ui, window: &mut WindowContext, draft: &mut Draft) -> bool {
        if let Some(file) = self.companion_in_the_way.clone() {
            let message = window.words.with("editor-exists", &[("file", printable(&file).into())]);
            match notice(ui, window, &message, &["editor-overwrite", "editor-cancel"]) {
                Some("editor-overwrite") => self.save(window, draft),
                Some(_) => self.companion_in_the_way = None,
                None => {}
            }
        }
        self.in_the_way &= self.changed_to.is_some();
        let Some(theirs) = self.changed_to.clone() else { return false };
        let (id, choices) = match (self.in_the_way, draft.has_unsaved_edits()) {
            (true, _) => ("editor-exists", ["editor-overwrite", "editor-cancel"]),
            (false, true) => ("editor-changed-too", ["editor-reload", "editor-keep"]),
            (false, false) => ("editor-changed", ["editor-reload", "editor-keep"]),
        };
        let message = window.words.with(id, &[("file", name(draft.path.as_deref()).into())]);
        let answer = notice(ui, window, &message, &choices);
        match answer {
            Some("editor-reload") => {
                draft.text.clone_from(&theirs);
                draft.saved = theirs;
            }
            Some("editor-keep") => draft.saved = theirs,
            Some("editor-overwrite") => self.save(window, draft),
            Some(_) => self.in_the_way = false,
            None => {}
        }
        answer == Some("editor-reload")
    }

    /// Saves every file that has edits.
    pub fn save(&mut self, window: &mut WindowContext, draft: &mut Draft) {
        let is_agreed = self.companion_in_the_way.take().is_some();
        if let Some(file) = draft.companions.changed_elsewhere().filter(|_| !is_agreed) {
            self.companion_in_the_way = Some(file.to_owned());
            return;
        }
        let mut saved = match draft.companions.save() {
            Ok(saved) => saved,
            Err(error) => return window.requests.push(Request::Report(error)),
        };
        match draft.path.clone() {
            _ if draft.companions.has_unsaved_edits() => {
                return window.requests.push(Request::Say(window.words.get("editor-no-folder")));
            }
            _ if !saved.is_empty() && draft.text == draft.saved => {}
            None => return window.requests.push(Request::Ask(Question::SaveListing)),
            Some(_) if self.changed_to.is_some() && !self.in_the_way => {
                self.in_the_way = true;
                return;
            }
            Some(path) => {
                self.in_the_way = false;
                saved.insert(0, name(Some(&path)));
                if let Err(error) = draft.save(path) {
                    return window.requests.push(Request::Report(error));
                }
            }
        }
        let files = printable(&saved.join(", "));
        window.requests.push(Request::Say(window.words.with("editor-saved", &[("file", files.into())])));
    }
}

/// The file and the text that a fault points into, unless that is a package's JSON or a saved state.
pub fn text_at_fault(fault: &Diagnostic) -> Option<(PathBuf, String)> {
    let text = storing::read(fault.file()).ok()?;
    let is_editable = text.get(fault.span()?).is_some() && !text.trim_start().starts_with('{');
    is_editable.then(|| (absolute(fault.file()), text))
}

pub fn name(path: Option<&Path>) -> String {
    printable(&path.and_then(Path::file_name).unwrap_or_default().to_string_lossy())
}

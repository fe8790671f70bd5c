//! Saving the editor's text, and noticing when its file is changed elsewhere.

use std::path::{Path, PathBuf};

use egui::{Context, Ui};

use super::draft::Draft;
use crate::diagnostic::{Diagnostic, printable};
use crate::formats::decode_text;
use crate::gui::workbench::widgets::notice;
use crate::gui::{Question, Request, WindowContext};
use crate::platform::files::{absolute, read_file};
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
            self.holds = read_file(watch.path()).and_then(|bytes| decode_text("", &bytes)).ok();
        }
        self.changed_to = self.holds.as_ref().filter(|text| **text != draft.saved).cloned();
        touched && self.changed_to.is_some()
    }

    /// Asks about a change made elsewhere. Gives whether the user wants the new text in the calculator too.
    pub fn offer_reload(&mut self, ui: &mut Ui, window: &mut WindowContext, draft: &mut Draft) -> bool {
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

    pub fn save(&mut self, window: &mut WindowContext, draft: &mut Draft) {
        match draft.path.clone() {
            None => window.requests.push(Request::Ask(Question::SaveListing)),
            Some(_) if self.changed_to.is_some() && !self.in_the_way => self.in_the_way = true,
            Some(path) => {
                let said = window.words.with("editor-saved", &[("file", name(Some(&path)).into())]);
                window.requests.push(draft.save(path).map_or_else(Request::Report, |()| Request::Say(said)));
                self.in_the_way = false;
            }
        }
    }
}

/// The file and the text that a fault points into, unless that is a package's JSON or a saved state.
pub fn text_at_fault(fault: &Diagnostic) -> Option<(PathBuf, String)> {
    let text = read_file(fault.file()).and_then(|bytes| decode_text("", &bytes)).ok()?;
    let is_editable = text.get(fault.span()?).is_some() && !text.trim_start().starts_with('{');
    is_editable.then(|| (absolute(fault.file()), text))
}

pub fn name(path: Option<&Path>) -> String {
    printable(&path.and_then(Path::file_name).unwrap_or_default().to_string_lossy())
}

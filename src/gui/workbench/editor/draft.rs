//! The editor's text, and how it keeps up with the calculator.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::companions::Companions;
use super::keyed::{self, same_steps};
use super::storing;
use crate::debugger::cells_of_page;
use crate::diagnostic::Diagnostic;
use crate::formats::{Notation, disassemble, read_listing};
use crate::gui::UnsavedText;
use crate::gui::workbench::symbols::used_cells;
use crate::host::Session;
use crate::machine::Model;
use crate::program::Program;
use crate::python;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    pub text: String,
    /// The file that it is saved to.
    pub path: Option<PathBuf>,
    /// The text as it can be had again: from its file, or from the program that was opened.
    pub saved: String,
    /// The calculator's cells when they were last looked at.
    pub(super) cells: Vec<u8>,
    /// The file of the program that was in the calculator then.
    pub(super) origin: Option<PathBuf>,
    /// Another program has been opened, and has not replaced the text since that has unsaved edits.
    pub passed_over: bool,
    /// It is not a text of the loaded program, so it loads as a program of its own.
    pub(super) is_detached: bool,
    pub is_python: bool,
    #[serde(skip_serializing_if = "Companions::is_empty")]
    pub(super) companions: Companions,
}

impl Draft {
    pub fn has_unsaved_edits(&self) -> bool {
        (self.text != self.saved && !self.text.trim().is_empty()) || self.companions.has_unsaved_edits()
    }

    pub fn save(&mut self, path: PathBuf) -> Result<(), Diagnostic> {
        storing::write(&path, &self.text)?;
        self.saved.clone_from(&self.text);
        self.is_python = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py"));
        self.path = Some(path);
        Ok(())
    }

    /// Starts a new text, and leaves the calculator alone.
    pub fn start(&mut self, UnsavedText { text, is_python }: UnsavedText) {
        let (cells, origin) = (std::mem::take(&mut self.cells), self.origin.take());
        *self = Self { text, cells, origin, is_detached: true, is_python, ..Self::default() };
    }

    /// Starts on a file that could not be loaded.
    pub fn start_file(&mut self, path: PathBuf, text: String) {
        let is_python = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py"));
        self.start(UnsavedText { text: text.clone(), is_python });
        (self.path, self.saved) = (Some(path), text);
    }

    /// Whether it began as the calculator's steps, whatever has been typed since.
    pub fn is_of_calculator(&self, session: &Session) -> bool {
        let is_a_spelling = self.path.is_none() && !self.saved.is_empty() && !self.passed_over;
        is_a_spelling || self.loaded_program(session).is_some()
    }

    /// Whether it gives the calculator's steps, but for what a package's settings change.
    pub fn is_in_calculator(&self, session: &Session) -> bool {
        self.is_the_source(session) || self.gives(&cells_of(session), session.calculator().model())
    }

    /// Whether it may be either a listing or Python, for want of a file or a package that says which.
    pub fn can_change_kind(&self, session: &Session) -> bool {
        self.path.is_none() && self.loaded_program(session).is_none_or(|program| program.package().is_none())
    }

    /// Call when the text has changed.
    pub fn recognise(&mut self, session: &Session) {
        if self.can_change_kind(session) {
            self.is_python = python::is_python(&self.text).unwrap_or(self.is_python);
        }
    }

    /// The loaded program, if this is a text of it.
    pub fn loaded_program<'a>(&self, session: &'a Session) -> Option<&'a Program> {
        let program = &session.loaded()?.program;
        let has_moved = self.path.is_some() && self.path != program.source_path();
        // A package with no folder keeps its board for a copy that has been saved somewhere.
        let is_only_copy = program.package().is_some() && program.source_path().is_none();
        let is_its = !self.is_detached && !self.passed_over && self.is_python == program.is_python();
        (is_its && (!has_moved || is_only_copy)).then_some(program)
    }

    /// Whether the calculator's steps were made from this very text.
    pub fn is_the_source(&self, session: &Session) -> bool {
        session
            .game()
            .is_some_and(|game| game.program.source() == Some(&self.text) && self.companions.are_in(game.program))
    }

    /// The same, or else whether it only spells the steps that were keyed in.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn is_loaded(&self, session: &Session) -> bool {
        let is_only_a_spelling = self.path.is_none() && !self.has_unsaved_edits();
        self.is_the_source(session)
            || (is_only_a_spelling && self.gives(&cells_of(session), session.calculator().model()))
    }

    fn gives(&self, cells: &[u8], model: Model) -> bool {
        !self.is_python && read_listing("", &self.text, model).is_ok_and(|listing| same_steps(&listing.code, cells))
    }

    /// Replaces the text with the calculator's program: its listing if it has one, or else its bare steps.
    pub fn take_program(&mut self, session: &Session, notation: Notation) {
        let (model, cells) = (session.calculator().model(), cells_of(session));
        let loaded = session.loaded();
        let source = loaded.and_then(|loaded| loaded.program.source()).map(str::to_owned);
        let has_cartridge = session.calculator().cartridge().is_some();
        // A package's settings change steps, which is no reason to lose its labels and comments.
        let is_its_source = |source: &String| {
            session.guided_game().is_some()
                || has_cartridge
                || read_listing("", source, model).is_ok_and(|listing| same_steps(&listing.code, &cells))
        };
        let source = source.filter(is_its_source);
        let program = if source.is_some() { loaded.map(|loaded| &loaded.program) } else { None };
        self.path = program.and_then(Program::source_path);
        self.is_python = program.is_some_and(Program::is_python);
        self.is_detached = program.is_none();
        self.text = source.unwrap_or_else(|| disassemble(&cells, notation));
        self.saved = self.text.clone();
        self.companions = Companions::default();
        self.cells = cells;
        self.passed_over = false;
    }

    /// Something has been loaded, by whatever means.
    pub fn meet_program(&mut self, session: &Session, notation: Notation) {
        let (model, cells) = (session.calculator().model(), cells_of(session));
        let source = session.loaded().and_then(|loaded| loaded.program.source());
        // Switching off empties the calculator, but not the paper beside it.
        let is_blank = used_cells(&cells).is_empty();
        if !is_blank && !self.has_unsaved_edits() {
            return self.take_program(session, notation);
        }
        self.passed_over = !is_blank && source != Some(&self.text) && !self.gives(&cells, model);
        // Another opening of the same file, as in a new game, is still this text's program.
        self.is_detached = self.passed_over && source != Some(&self.saved);
        self.cells = cells;
    }

    /// Cells have been changed from the keys.
    pub fn meet_keys(&mut self, session: &Session, notation: Notation) {
        let (model, cells) = (session.calculator().model(), cells_of(session));
        let was_blank = used_cells(&self.cells).is_empty();
        let only_in_calculator = self.path.is_none() && !self.has_unsaved_edits();
        let is_keying_undone =
            only_in_calculator && self.is_detached && used_cells(&cells).len() < used_cells(&self.cells).len();
        if self.passed_over {
            // The text is not this program's, and the offer to replace it stands.
        } else if self.is_python || session.calculator().cartridge().is_some() {
            // A keyed step has no place in Python, and a cartridge wipes it with the next page.
        } else if (was_blank && !self.has_unsaved_edits() && !self.gives(&self.cells, model)) || is_keying_undone {
            return self.take_program(session, notation);
        } else {
            self.text = keyed::merge(&self.text, &self.cells, &cells, model, notation);
            if only_in_calculator {
                self.saved = self.text.clone();
            }
        }
        self.cells = cells;
    }
}

/// The calculator's steps, or its cartridge's first page.
pub fn cells_of(session: &Session) -> Vec<u8> {
    cells_of_page(session.calculator(), 0)
}

//! The editor's text, and how it keeps up with the calculator.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::keyed;
use crate::diagnostic::Diagnostic;
use crate::formats::{Notation, disassemble, read_listing};
use crate::gui::workbench::symbols::used_cells;
use crate::host::{Home, Session};
use crate::machine::Model;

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
}

impl Draft {
    pub fn has_unsaved_edits(&self) -> bool {
        self.text != self.saved && !self.text.trim().is_empty()
    }

    pub fn save(&mut self, path: PathBuf) -> Result<(), Diagnostic> {
        Home::store(&path, self.text.as_bytes())?;
        (self.saved, self.path) = (self.text.clone(), Some(path));
        Ok(())
    }

    fn gives(&self, cells: &[u8], model: Model) -> bool {
        read_listing("", &self.text, model).is_ok_and(|listing| same_steps(&listing.code, cells))
    }

    /// Replaces the text with the calculator's program: its listing if it has one, or else its bare steps.
    pub fn take_program(&mut self, session: &Session, notation: Notation) {
        let (model, cells) = (session.calculator().model(), session.calculator().memory().program);
        let loaded = session.loaded();
        let source = loaded.and_then(|loaded| loaded.source.clone());
        // A package's settings change steps, which is no reason to lose its labels and comments.
        let is_its_source = |source: &String| {
            loaded.is_some_and(|loaded| loaded.game().is_some() && loaded.program.source() == Some(source))
                || read_listing("", source, model).is_ok_and(|listing| same_steps(&listing.code, &cells))
        };
        let source = source.filter(is_its_source);
        self.path = loaded.filter(|_| source.is_some()).and_then(|loaded| loaded.program.source_path());
        self.text = source.unwrap_or_else(|| disassemble(&cells, notation));
        self.saved = self.text.clone();
        (self.cells, self.passed_over) = (cells, false);
    }

    /// Something has been loaded, by whatever means.
    pub fn meet_program(&mut self, session: &Session, notation: Notation) {
        let (model, cells) = (session.calculator().model(), session.calculator().memory().program);
        let source = session.loaded().and_then(|loaded| loaded.source.as_deref());
        // Switching off empties the calculator, but not the paper beside it.
        let is_blank = used_cells(&cells).is_empty();
        if !is_blank && !self.has_unsaved_edits() {
            return self.take_program(session, notation);
        }
        self.passed_over = !is_blank && source != Some(&self.text) && !self.gives(&cells, model);
        self.cells = cells;
    }

    /// Cells have been changed from the keys.
    pub fn meet_keys(&mut self, session: &Session, notation: Notation) {
        let (model, cells) = (session.calculator().model(), session.calculator().memory().program);
        let was_blank = used_cells(&self.cells).is_empty();
        if self.passed_over {
            // The text is not this program's, and the offer to replace it stands.
        } else if was_blank && !self.has_unsaved_edits() && !self.gives(&self.cells, model) {
            return self.take_program(session, notation);
        } else {
            let only_in_calculator = self.path.is_none() && !self.has_unsaved_edits();
            self.text = keyed::merge(&self.text, &self.cells, &cells, model, notation);
            if only_in_calculator {
                self.saved = self.text.clone();
            }
        }
        self.cells = cells;
    }
}

/// Whether they differ by blank cells at the end at most.
pub fn same_steps(one: &[u8], other: &[u8]) -> bool {
    (0..one.len().max(other.len())).all(|cell| one.get(cell).unwrap_or(&0) == other.get(cell).unwrap_or(&0))
}

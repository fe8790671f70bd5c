//! The edits to a program's other files: its modules, and its package's JSON and manual.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::storing;
use crate::diagnostic::Diagnostic;
use crate::program::{Edits, Program};

/// By the names that the program gives its files. One that has not been touched is not here.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Companions(BTreeMap<String, Companion>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Companion {
    caption: String,
    text: String,
    /// As it was before the edits, or was last saved.
    saved: String,
    path: Option<PathBuf>,
}

/// One of the files that the editor offers beside the program's own.
pub struct Sheet<'a> {
    pub name: &'a str,
    pub caption: String,
    pub text: &'a str,
    pub is_unsaved: bool,
}

impl Companion {
    fn is_unsaved(&self) -> bool {
        self.text != self.saved
    }
}

impl Companions {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.0.values().any(Companion::is_unsaved)
    }

    pub fn edits(&self) -> Edits {
        self.0.iter().map(|(name, companion)| (name.clone(), companion.text.clone())).collect()
    }

    /// The program's files, and any that were edited for one that is no longer loaded.
    pub fn sheets<'a>(&'a self, program: Option<&'a Program>) -> Vec<Sheet<'a>> {
        let files = program.into_iter().flat_map(Program::companions).filter(|file| !self.0.contains_key(file.name));
        let untouched =
            files.map(|file| Sheet { name: file.name, caption: file.caption, text: file.text, is_unsaved: false });
        let edited = self.0.iter().map(|(name, companion)| Sheet {
            name,
            caption: companion.caption.clone(),
            text: &companion.text,
            is_unsaved: companion.is_unsaved(),
        });
        let mut sheets: Vec<_> = untouched.chain(edited).collect();
        sheets.sort_by_key(|sheet| sheet.name);
        sheets
    }

    pub fn edit(&mut self, program: Option<&Program>, name: &str, text: String) {
        if let Some(file) = program.into_iter().flat_map(Program::companions).find(|file| file.name == name) {
            let fresh =
                Companion { caption: file.caption, text: String::new(), saved: file.text.to_owned(), path: file.path };
            self.0.entry(name.to_owned()).or_insert(fresh);
        }
        if let Some(companion) = self.0.get_mut(name) {
            companion.text = text;
        }
    }

    /// Whether the program was built from these very texts.
    pub fn are_in(&self, program: &Program) -> bool {
        self.is_empty()
            || program.companions().all(|file| self.0.get(file.name).is_none_or(|edited| edited.text == file.text))
    }

    /// Lets the program read a file for itself again, once there is nothing else to know about it.
    pub fn forget_what_is_in(&mut self, program: &Program) {
        self.0.retain(|name, edited| {
            edited.is_unsaved() || program.companions().any(|file| file.name == name && file.text != edited.text)
        });
    }

    /// A file that has edits both here and elsewhere.
    pub fn changed_elsewhere(&self) -> Option<&str> {
        let has_changed = |companion: &&Companion| {
            let stored = companion.path.as_deref().and_then(|path| storing::read(path).ok());
            stored.is_some_and(|stored| stored != companion.saved && stored != companion.text)
        };
        let changed = self.0.values().filter(|companion| companion.is_unsaved()).find(has_changed);
        changed.map(|companion| companion.caption.as_str())
    }

    /// Saves those that have a folder, and gives their captions.
    pub fn save(&mut self) -> Result<Vec<String>, Diagnostic> {
        let mut captions = Vec::new();
        for companion in self.0.values_mut().filter(|companion| companion.is_unsaved()) {
            if let Some(path) = &companion.path {
                storing::write(path, &companion.text)?;
                companion.saved.clone_from(&companion.text);
                captions.push(companion.caption.clone());
            }
        }
        Ok(captions)
    }
}

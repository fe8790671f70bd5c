//! Every file that a program is made from, as it was read, and reading them again.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{archive, bundled};
use crate::diagnostic::Diagnostic;
use crate::formats::android::snapshot;
use crate::formats::{decode_text, no_folder};
use crate::package::json;
use crate::platform::files;
use crate::python;

/// The name under which the main file is edited, since no file beside it can have it.
pub const MAIN: &str = "";

/// Its shape is part of the saved-state format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sources {
    /// What messages call the main file.
    pub file: String,
    pub location: Location,
    pub main: Contents,
    /// The files that it names, by those names.
    pub beside: BTreeMap<String, String>,
    /// The texts that came from an editor, each with what its file held at the time.
    pub unsaved: BTreeMap<String, Option<String>>,
    /// For a program that has no title or manual in itself.
    pub title: Option<String>,
    pub manual: Option<String>,
}

/// Where the files can be read again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Location {
    /// The main file's path.
    Disk(PathBuf),
    /// The path of the zip that they were unpacked from.
    Zip(PathBuf),
    Bundled,
    /// They were pasted or typed.
    Nowhere,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Contents {
    Text(String),
    /// A snapshot or a zip.
    Binary(#[serde(with = "hex")] Vec<u8>),
}

impl Contents {
    pub fn of(file: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        if archive::is_zip(bytes) || snapshot::is_snapshot(bytes) {
            Ok(Self::Binary(bytes.to_vec()))
        } else {
            decode(file, bytes).map(Self::Text)
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Binary(bytes) => bytes,
        }
    }
}

impl Sources {
    pub fn new(file: &str, location: Location, main: Contents) -> Self {
        let (beside, unsaved) = Default::default();
        Self { file: file.to_owned(), location, main, beside, unsaved, title: None, manual: None }
    }

    /// The main file's name without its folder.
    pub fn main_name(&self) -> String {
        Path::new(&self.file).file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Python is told by its extension, since a line such as `x = 1` could be a listing's note.
    pub fn is_python(&self) -> bool {
        python::is_its_name(&self.file)
    }

    /// The main file's JSON, if it is a package.
    pub fn json(&self) -> Option<String> {
        if self.is_python() { None } else { json::find_object(self.main.text()?) }
    }

    /// Where one of the files lies, if it is on the disk by itself.
    pub fn path_of(&self, name: &str) -> Option<PathBuf> {
        let Location::Disk(path) = &self.location else { return None };
        Some(if name == MAIN { path.clone() } else { path.parent().unwrap_or(path).join(name) })
    }

    /// One of the files, as it is now.
    pub fn read_afresh(&self, name: &str) -> Result<String, Diagnostic> {
        if let Some(path) = self.path_of(name) {
            return read_text(&path);
        }
        let name = if name == MAIN { &self.file } else { name };
        let text = if self.location == Location::Bundled { bundled::file(name) } else { None };
        text.map(str::to_owned).ok_or_else(|| no_folder(&self.file, name))
    }

    /// With an editor's text in place of one of the files.
    pub fn with_text(mut self, name: &str, text: &str) -> Self {
        match self.read_afresh(name).ok() {
            Some(stored) if stored == text => self.unsaved.remove(name),
            stored => self.unsaved.insert(name.to_owned(), stored),
        };
        self.put(name, text.to_owned());
        self
    }

    /// With each text as its file now has it. An edit stays until its file changes, and a file that is gone is kept.
    pub fn refreshed(&self) -> Self {
        let mut fresh = self.clone();
        let main = self.main.text().map(|_| MAIN);
        for name in main.into_iter().chain(self.beside.keys().map(String::as_str)) {
            if let Ok(stored) = self.read_afresh(name)
                && self.unsaved.get(name).is_none_or(|then| then.as_ref() != Some(&stored))
            {
                fresh.unsaved.remove(name);
                fresh.put(name, stored);
            }
        }
        fresh
    }

    /// Whether some of it is in no file.
    pub fn is_unsaved(&self) -> bool {
        self.location == Location::Nowhere || !self.unsaved.is_empty()
    }

    fn put(&mut self, name: &str, text: String) {
        if name == MAIN {
            self.main = Contents::Text(text);
        } else {
            self.beside.insert(name.to_owned(), text);
        }
    }
}

pub fn read_text(path: &Path) -> Result<String, Diagnostic> {
    decode(&path.display().to_string(), &files::read_file(path)?)
}

/// Python has a rule for its encoding. Any other file's is guessed.
pub fn decode(file: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    if python::is_its_name(file) { python::decode(file, bytes) } else { decode_text(file, bytes) }
}

//! What an export or a link may keep of a program, beyond what is in the calculator.

use std::collections::btree_map::Entry;
use std::path::Path;

use super::Program;
use super::part::Code;
use crate::diagnostic::Diagnostic;
use crate::formats::Origin;
use crate::machine::{Language, text};
use crate::platform::files;
use crate::python;

impl Program {
    /// `is_as_loaded` says that no key has been pressed since.
    pub(crate) fn origin(&self, language: Language, is_as_loaded: bool) -> Origin {
        let has_comments = self.source().is_some_and(|text| text.contains("; ") || text.contains("// "));
        let has_names = self.listing().is_some_and(|listing| listing.places.len() + listing.register_names.len() > 0);
        let compiled = self.own().code.python().and_then(|python| python.steps.as_ref());
        Origin {
            is_annotated: has_comments || has_names || self.is_python(),
            compiled: compiled.map(|steps| steps.assembler.clone()),
            unwatched: self.source_map().python.as_ref().map(|python| python.unwatched()).unwrap_or_default(),
            title: self.title().get(language).to_owned(),
            source: self.source().map(str::to_owned),
            manifest: self.package().map(|package| package.json.clone()),
            manual: self.manual(language).map(str::to_owned),
            files: self.to_files(),
            is_as_loaded: is_as_loaded && self.state().is_none(),
        }
    }

    /// The names and contents of the files that open as this program, the main one first. Some have none.
    pub(crate) fn to_files(&self) -> Option<Vec<(String, Vec<u8>)>> {
        let sources = &self.built.sources;
        if self.part > 0 || matches!(self.own().code, Code::Cells(_)) {
            return None;
        }
        let mut main = sources.main_name();
        if Path::new(&main).extension().is_none() {
            main += if self.package().is_some() { ".json" } else { ".mk61" };
        }
        let manual = sources.manual.as_ref().map(|text| (Path::new(&main).with_extension("md"), text));
        let manual = manual.map(|(name, text)| (name.display().to_string(), text.clone().into_bytes()));
        // The player's own word list is no part of the game.
        let own_lists = self.manifest().own_word_lists(self.options());
        let mut beside = sources.beside.clone();
        for (name, path) in own_lists {
            let own = beside.remove(path);
            beside.extend(sources.read_afresh(&name).ok().or(own).map(|text| (name, text)));
        }
        for name in self.manifest().word_list_files() {
            if let Entry::Vacant(entry) = beside.entry(name)
                && let Ok(text) = sources.read_afresh(entry.key())
            {
                entry.insert(text);
            }
        }
        let beside = beside.into_iter().map(|(name, text)| (name.trim_start_matches("./").to_owned(), text.into()));
        let mut files = vec![(main, sources.main.bytes().to_vec())];
        for (name, bytes) in beside.chain(manual) {
            if files.iter().all(|(known, _)| *known != name) {
                files.push((name, bytes));
            }
        }
        // Python is read in the encoding that its `coding` line names.
        for (name, bytes) in files.iter_mut().filter(|(name, _)| python::is_its_name(name)) {
            if let Some(Ok(encoded)) = python::encode(name, &String::from_utf8_lossy(bytes)) {
                *bytes = encoded;
            }
        }
        Some(files)
    }

    /// Its name, if it is just as it comes with mk61.
    #[cfg(any(test, target_family = "wasm"))]
    pub(crate) fn bundled_name(&self) -> Option<String> {
        let is_ours = self.built.sources.location == super::sources::Location::Bundled
            && !self.is_unsaved()
            && self.is_up_to_date();
        is_ours.then(|| self.without_state().name())
    }

    /// Refuses a path that is one of the files which this was made from.
    pub(crate) fn protect_from(&self, output: &Path) -> Result<(), Diagnostic> {
        if !self.files_read().iter().any(|path| files::are_the_same(path, output)) {
            return Ok(());
        }
        let message = text!(
            "this is one of the program's own files, and writing there would lose it",
            "это один из файлов самой программы, и запись уничтожила бы его",
        );
        Err(Diagnostic::new(&output.display().to_string(), message)
            .with_help(text!("name another file", "укажите другой файл")))
    }
}

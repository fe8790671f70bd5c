//! Hands a build the files that it names, and notes which those were.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Component, Path};

use super::sources::{Location, Sources, read_text};
use crate::diagnostic::Diagnostic;
use crate::formats::no_folder;
use crate::machine::text;
use crate::package::manifest::Setting;
use crate::package::{Options, Package, tidy_name, word_list};

pub struct Folder<'a> {
    sources: &'a Sources,
    /// A saved state must open as it was saved, whatever has become of the files.
    may_read_disk: bool,
    used: RefCell<BTreeMap<String, String>>,
}

pub struct File {
    /// What messages call it.
    pub name: String,
    pub text: String,
}

impl<'a> Folder<'a> {
    pub fn new(sources: &'a Sources, may_read_disk: bool) -> Self {
        Self { sources, may_read_disk, used: RefCell::default() }
    }

    pub fn read(&self, name: &str) -> Result<String, Diagnostic> {
        let text = match self.sources.beside.get(name) {
            Some(text) => text.clone(),
            None if self.may_read_disk => self.sources.read_afresh(name)?,
            None => return Err(no_folder(&self.sources.file, name)),
        };
        self.used.borrow_mut().insert(name.to_owned(), text.clone());
        Ok(text)
    }

    /// What is worth keeping: the files that were used, and any that could not be read again.
    pub fn into_files(self) -> BTreeMap<String, String> {
        let mut files = self.used.into_inner();
        if !self.may_read_disk || !matches!(self.sources.location, Location::Disk(_) | Location::Bundled) {
            for (name, text) in &self.sources.beside {
                files.entry(name.clone()).or_insert_with(|| text.clone());
            }
        }
        files
    }

    /// A file that a package names, or the word list that the player has put in its place.
    pub fn read_for(&self, package: &Package, options: &Options, name: &str) -> Result<File, Diagnostic> {
        let name = tidy_name(name);
        if !Path::new(&name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            let message = text!("`{name}` is outside the package's folder", "`{name}` лежит вне папки пакета");
            return Err(package.fault(&name, message));
        }
        match package.manifest.own_word_lists(options).get(&name) {
            Some(&path) => Ok(File { name: path.to_owned(), text: self.read_own_list(path)? }),
            None => {
                let text = self.read(&name)?;
                Ok(File { name: Path::new(&package.file).with_file_name(&name).display().to_string(), text })
            }
        }
    }

    /// The numbers of a setting's word list. Other settings have none.
    pub fn word_graph(
        &self,
        package: &Package,
        options: &Options,
        setting: &Setting,
    ) -> Result<Option<Vec<f64>>, Diagnostic> {
        let Some(chosen) = package.manifest.word_list(setting, options) else { return Ok(None) };
        let list = self.read_for(package, options, &chosen.file)?;
        word_list::graph(&list.name, &list.text, chosen.alphabet).map(Some)
    }

    /// A file that a package's source names. A listing that takes a block from a word list gets the list's numbers.
    pub fn included(&self, package: &Package, options: &Options, name: &str) -> Result<String, Diagnostic> {
        let is_it = |setting: &&Setting| setting.word_list.as_deref().map(tidy_name) == Some(tidy_name(name));
        if let Some(setting) = package.manifest.settings.iter().find(is_it)
            && let Some(graph) = self.word_graph(package, options, setting)?
        {
            return Ok(graph.iter().map(|number| format!("{number}\n")).collect());
        }
        Ok(self.read_for(package, options, name)?.text)
    }

    fn read_own_list(&self, path: &str) -> Result<String, Diagnostic> {
        if !self.may_read_disk {
            return self.read(path);
        }
        let text = read_text(Path::new(path)).or_else(|error| self.sources.beside.get(path).cloned().ok_or(error))?;
        self.used.borrow_mut().insert(path.to_owned(), text.clone());
        Ok(text)
    }
}

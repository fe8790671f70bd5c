//! Turns a package's source into steps: assembles its listing, or compiles its Python for the options chosen.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path};
use std::sync::Arc;

use super::manifest::Setting;
use super::{Options, Package, json, word_list};
use crate::diagnostic::Diagnostic;
use crate::formats::Neighbour;
use crate::formats::read_listing_beside;
use crate::machine::{Language, Text, text};
use crate::python::{self, Override};

/// Reads the files that a package names, and keeps them.
struct Folder<'a> {
    package: &'a Package,
    neighbour: Neighbour<'a>,
    own_list: Neighbour<'a>,
    files: RefCell<BTreeMap<String, String>>,
}

struct File {
    /// What messages call it.
    name: String,
    text: String,
}

impl Folder<'_> {
    /// A file of the package, or the word list that the player has put in its place.
    fn fetch(&self, name: &str) -> Result<File, Diagnostic> {
        let Package { file, json, .. } = self.package;
        let name = tidy_name(name);
        if !Path::new(&name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            let message = text!("`{name}` is outside the package's folder", "`{name}` лежит вне папки пакета");
            return Err(json::point_at(file, json, &name, message));
        }
        let own = self.package.own_word_lists(&self.package.options).remove(&name);
        let text = own.map_or_else(|| (self.neighbour)(&name), self.own_list)?;
        self.files.borrow_mut().insert(own.unwrap_or(&name).to_owned(), text.clone());
        let name = own.map_or_else(|| Path::new(file).with_file_name(&name).display().to_string(), str::to_owned);
        Ok(File { name, text })
    }

    /// The numbers of a setting's word list. Other settings have none.
    fn word_graph(&self, setting: &Setting) -> Result<Option<Vec<f64>>, Diagnostic> {
        let Some(name) = &setting.word_list else { return Ok(None) };
        let list = self.fetch(name)?;
        word_list::graph(&list.name, &list.text, setting.alphabet.as_deref().unwrap_or(word_list::LATIN)).map(Some)
    }

    /// A file that the source names. A listing that takes a block from a word list gets the list's numbers.
    fn included(&self, name: &str) -> Result<String, Diagnostic> {
        let is_it = |setting: &&Setting| setting.word_list.as_deref().map(tidy_name) == Some(tidy_name(name));
        if let Some(setting) = self.package.manifest.settings.iter().find(is_it)
            && let Some(graph) = self.word_graph(setting)?
        {
            return Ok(graph.iter().map(|number| format!("{number}\n")).collect());
        }
        Ok(self.fetch(name)?.text)
    }
}

impl Package {
    /// The name of its listing or its Python, unless the steps are in the JSON.
    pub fn source_name(&self) -> Option<String> {
        let usual = Path::new(&self.file).with_extension("mk61");
        let usual = usual.file_name().unwrap_or_default().to_string_lossy();
        self.manifest.steps.is_none().then(|| tidy_name(self.manifest.listing.as_deref().unwrap_or(&usual)))
    }

    pub fn is_python(&self) -> bool {
        self.source_name().is_some_and(|name| name.to_lowercase().ends_with(".py"))
    }

    /// Whether reading it again with these options would give the same steps.
    pub fn suits(&self, options: &Options) -> bool {
        let has_same_seed = !self.draws_numbers || options.seed == Some(self.options.seed.unwrap_or(0));
        let has_same_globals = !self.is_python() || self.overrides(options) == self.overrides(&self.options);
        has_same_seed && has_same_globals && self.own_word_lists(options) == self.own_word_lists(&self.options)
    }

    /// The paths that the player has given, by the file of the package that each replaces.
    pub fn own_word_lists<'a>(&'a self, options: &'a Options) -> BTreeMap<String, &'a str> {
        let settings = self.manifest.settings.iter();
        let lists =
            settings.filter_map(|setting| Some((tidy_name(setting.word_list.as_ref()?), setting.value(options))));
        lists.filter(|(_, path)| !path.is_empty()).collect()
    }

    /// Reads the source and the manual. `observed` is the program's names that the package's expressions use.
    pub(super) fn read_files(
        &mut self,
        neighbour: Neighbour<'_>,
        own_list: Neighbour<'_>,
        observed: BTreeSet<String>,
    ) -> Result<(), Diagnostic> {
        if self.manifest.steps.is_some() && self.manifest.listing.is_some() {
            let message = text!("give `listing` or `steps`, not both", "нужно либо `listing`, либо `steps`");
            return Err(self.fault("steps", message));
        }
        let folder = Folder { package: self, neighbour, own_list, files: RefCell::default() };
        let name = self.source_name();
        let source = match &name {
            Some(name) => folder.fetch(name)?,
            None => {
                File { name: format!("{} (steps)", self.file), text: self.manifest.steps.clone().unwrap_or_default() }
            }
        };
        let manual = match &self.manifest.manual {
            Some(names) => {
                let text = |language| folder.fetch(names.0.get(language)).map(|file| file.text);
                Some(Text::new(text(Language::English)?, text(Language::Russian)?))
            }
            None => None,
        };
        let subfolder = name.as_deref().and_then(|name| Some(&name[..=name.rfind('/')?])).unwrap_or_default();
        let beside_source = |name: &str| folder.included(&format!("{subfolder}{name}"));
        let mut assembler = None;
        let (listing, python, draws_numbers) = if self.is_python() {
            let mut options = self.python_options(observed);
            for setting in &self.manifest.settings {
                if let (Some(variable), Some(graph)) = (&setting.variable, folder.word_graph(setting)?) {
                    options.overrides.insert(variable.clone(), Override::Tuple(graph));
                }
            }
            let compiled = python::compile(&source.name, &source.text, &beside_source, &options)?;
            assembler = Some(compiled.assembler);
            (compiled.listing, Some(Arc::new(compiled.debug)), compiled.is_random)
        } else {
            let model = self.manifest.model.map(|model| model.0).unwrap_or_default();
            (read_listing_beside(&source.name, &source.text, model, &beside_source)?, None, false)
        };
        self.files = folder.files.into_inner();
        self.source = source.text;
        self.manual = manual;
        self.listing = listing;
        self.python = python;
        self.assembler = assembler;
        self.draws_numbers = draws_numbers;
        Ok(())
    }

    fn python_options(&self, mut observed: BTreeSet<String>) -> python::Options {
        let overrides = self.overrides(&self.options);
        observed.extend(self.manifest.settings.iter().filter_map(|setting| setting.variable.clone()));
        python::Options { seed: self.options.seed.unwrap_or(0), overrides, observed, ..python::Options::default() }
    }

    fn overrides(&self, options: &Options) -> BTreeMap<String, Override> {
        let settings = self.manifest.settings.iter();
        settings
            .filter_map(|setting| Some((setting.variable.clone()?, Override::Number(setting.number(options)?))))
            .collect()
    }
}

fn tidy_name(name: &str) -> String {
    name.trim().replace('\\', "/")
}

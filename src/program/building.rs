//! Turns sources into steps, once: assembles a listing, or compiles Python for the options chosen.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folder::{File, Folder};
use super::part::{Code, CompiledSteps, Part, Python, PythonFacts};
use super::presets::{self, Presets};
use super::source_map::SourceMap;
use super::sources::{MAIN, Sources};
use super::{archive, documents, zipped};
use crate::diagnostic::Diagnostic;
use crate::expression::Scalar;
use crate::formats::{Neighbour, read_listing_beside};
use crate::machine::{Language, Place, Text, text};
use crate::package::{Options, Package};
use crate::python::{self, Edition, Override, Restart};

/// Sources, and all that was made of them.
#[derive(Debug)]
pub struct Built {
    pub sources: Sources,
    pub package: Option<Package>,
    /// Python is compiled with its seed and its settings, and a listing for a model.
    pub options: Options,
    /// There is at least one.
    pub parts: Vec<Part>,
    /// The steps that each of the package's prompts is `at`.
    pub stop_places: Vec<Vec<Place>>,
}

/// Why a program is built.
pub enum Occasion {
    Opened,
    /// It comes in a saved state, whose calculator has the steps already.
    Restored(Option<PythonFacts>),
    /// The same, for a state from before they held their Python's facts.
    Migrated,
    /// A run of its Python is to be repeated on the object tier.
    Outgrown(Restart),
    /// Its Python's intermediate form is wanted, as it is after this pass.
    Studied(String),
}

impl Built {
    pub fn new(mut sources: Sources, options: &Options, occasion: &Occasion) -> Result<Self, Diagnostic> {
        let package = sources.json().map(|json| Package::parse(&sources.file, json)).transpose()?;
        let folder = Folder::new(&sources, matches!(occasion, Occasion::Opened));
        let beside = |name: &str| folder.read(name);
        let parts = match (&package, sources.main.text()) {
            (Some(package), _) => vec![build_package(package, &folder, options, occasion)?],
            (None, Some(text)) if sources.is_python() => {
                let source = File { name: sources.file.clone(), text: text.to_owned() };
                let code = compile(&source, &beside, occasion, || Ok(seeded(options)))?;
                vec![Part { text: Some(source.text), ..Part::new(&sources.file, code) }]
            }
            _ if archive::is_zip(sources.main.bytes()) => {
                zipped::read(&sources.file, sources.main.bytes(), options.model)?
            }
            _ => documents::read(&sources.file, &sources.main, options.model, &beside)?,
        };
        sources.beside = folder.into_files();
        let mut built = Self::of_parts(sources, package, options, parts);
        built.stop_places = built.fit_package()?;
        Ok(built)
    }

    /// For a saved program whose sources are missing or no longer read. Its text, if any, can still be edited.
    pub fn of_cells(sources: Sources, cells: Vec<u8>, options: &Options) -> Self {
        let text = sources.main.text().filter(|text| !text.is_empty() && sources.json().is_none()).map(str::to_owned);
        let part = Part { text, ..Part::new(&sources.file, Code::Cells(cells)) };
        Self::of_parts(sources, None, options, vec![part])
    }

    fn of_parts(sources: Sources, package: Option<Package>, options: &Options, parts: Vec<Part>) -> Self {
        let mut built = Self { sources, package, options: options.clone(), parts, stop_places: Vec::new() };
        built.describe_parts();
        for index in 0..built.parts.len() {
            built.parts[index].source_map = Arc::new(built.map_source(index));
        }
        built
    }

    /// Which of the sources an editor shows. A package may have its steps in its JSON, and then there is none.
    pub fn source_name(&self) -> Option<String> {
        self.package.as_ref().map_or(Some(MAIN.to_owned()), Package::source_name)
    }

    pub fn source_path(&self, part: usize) -> Option<PathBuf> {
        self.parts[part].text.as_ref()?;
        self.sources.path_of(&self.source_name()?)
    }

    /// Its own title, or else its file's name.
    pub fn title(&self, part: usize) -> Text {
        let Part { title, file, .. } = &self.parts[part];
        title.clone().unwrap_or_else(|| Text::same(Path::new(file).file_stem().unwrap_or_default().to_string_lossy()))
    }

    pub(super) fn presets(&self) -> Option<Presets<'_>> {
        let part = &self.parts[0];
        Some(Presets { package: self.package.as_ref()?, listing: part.code.listing()?, source: &part.source_map })
    }

    fn describe_parts(&mut self) {
        let Some((first, later)) = self.parts.split_first_mut() else { return };
        first.title = first.title.take().or_else(|| self.sources.title.clone().map(Text::same));
        first.manual = first.manual.take().or_else(|| self.sources.manual.clone().map(Text::same));
        // Copies of one manual for very many parts could fill the memory.
        for part in later.iter_mut().take(documents::MOST_PARTS).filter(|part| part.manual.is_none()) {
            part.manual.clone_from(&first.manual);
            part.pictures = Arc::clone(&first.pictures);
        }
    }

    fn map_source(&self, index: usize) -> SourceMap {
        let (part, path) = (&self.parts[index], self.source_path(index));
        let name = path.as_deref().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
        let map = match &part.code {
            Code::Python(python) => SourceMap::of_python(Arc::clone(&python.facts.debug)),
            Code::Listing(listing, _) => {
                SourceMap::of_listing(listing, &name, part.text.as_deref().unwrap_or_default())
            }
            _ => SourceMap::default(),
        };
        // A file opened again, a saved state and an edit all keep the path.
        map.for_program(path.as_ref().map_or_else(|| self.title(index).to_string(), |path| path.display().to_string()))
    }

    /// Checks that the program has all that its package names, and gives the places of the prompts.
    fn fit_package(&self) -> Result<Vec<Vec<Place>>, Diagnostic> {
        let Some(package) = &self.package else { return Ok(Vec::new()) };
        let Part { code, source_map: source, .. } = &self.parts[0];
        let cartridge = code.listing().and_then(|listing| listing.cartridge.as_deref());
        if let Some((name, expression)) = package.variables.iter().find(|(name, _)| !source.has_global(name, cartridge))
        {
            let message = text!("nothing is called `{name}` here", "имя `{name}` здесь не определено");
            return Err(package.fault(expression, message));
        }
        if let Some(presets) = self.presets() {
            presets.try_settings()?;
        }
        let mut stop_places = Vec::new();
        for prompt in &package.manifest.companion.stops {
            let places: Result<Vec<_>, _> = prompt.at.0.iter().map(|name| places(package, source, name)).collect();
            stop_places.push(places?.concat());
        }
        Ok(stop_places)
    }
}

/// The step that a label or an address names, or the stops of a Python function.
fn places(package: &Package, source: &SourceMap, name: &Scalar) -> Result<Vec<Place>, Diagnostic> {
    if !package.is_python() {
        return Ok(vec![presets::place(package, source, name)?]);
    }
    let places = source.stops_of_function(&name.0);
    if places.is_empty() {
        let message = text!(
            "no function `{name}` has an `input` or a `print`",
            "нет функции `{name}`, в которой был бы `input` или `print`"
        );
        return Err(package.fault(&name.0, message));
    }
    Ok(places)
}

fn build_package(
    package: &Package,
    folder: &Folder,
    options: &Options,
    occasion: &Occasion,
) -> Result<Part, Diagnostic> {
    let (manifest, name) = (&package.manifest, package.source_name());
    let source = match &name {
        Some(name) => folder.read_for(package, options, name)?,
        None => File { name: format!("{} (steps)", package.file), text: manifest.steps.clone().unwrap_or_default() },
    };
    let manual = match &manifest.manual {
        Some(names) => {
            let text = |language| folder.read_for(package, options, names.0.get(language)).map(|file| file.text);
            Some(Text::new(text(Language::English)?, text(Language::Russian)?))
        }
        None => None,
    };
    let subfolder = name.as_deref().and_then(|name| Some(&name[..=name.rfind('/')?])).unwrap_or_default();
    let beside_source = |name: &str| folder.included(package, options, &format!("{subfolder}{name}"));
    let code = if package.is_python() {
        compile(&source, &beside_source, occasion, || python_options(package, folder, options))?
    } else {
        let model = manifest.model.map(|name| name.0.model()).unwrap_or_default();
        Code::Listing(Box::new(read_listing_beside(&source.name, &source.text, model, &beside_source)?), model)
    };
    let title = manifest.title.clone().map(|title| title.0);
    Ok(Part { title, manual, text: Some(source.text), ..Part::new(&package.file, code) })
}

fn seeded(options: &Options) -> python::Options {
    python::Options { seed: options.seed.unwrap_or(0), ..python::Options::default() }
}

fn python_options(package: &Package, folder: &Folder, options: &Options) -> Result<python::Options, Diagnostic> {
    let mut chosen = python::Options { is_packaged: true, ..seeded(options) };
    chosen.observed.extend(package.variables.keys().cloned());
    for (variable, number) in package.manifest.variable_values(options) {
        chosen.overrides.insert(variable, Override::Number(number));
    }
    for setting in &package.manifest.settings {
        chosen.observed.extend(setting.variable.clone());
        if let (Some(variable), Some(graph)) = (&setting.variable, folder.word_graph(package, options, setting)?) {
            chosen.overrides.insert(variable.clone(), Override::Tuple(graph));
        }
    }
    Ok(chosen)
}

fn compile(
    source: &File,
    modules: Neighbour,
    occasion: &Occasion,
    options: impl FnOnce() -> Result<python::Options, Diagnostic>,
) -> Result<Code, Diagnostic> {
    let options = match occasion {
        Occasion::Opened => options()?,
        Occasion::Migrated => python::Options { edition: Edition::First, ..options()? },
        Occasion::Outgrown(restart) => python::Options { restart: Some(restart.clone()), ..options()? },
        Occasion::Studied(pass) => python::Options { show_after: Some(pass.clone()), ..options()? },
        Occasion::Restored(facts) => {
            let message = text!("the names of its Python are missing", "в нём нет имён программы на Python");
            let facts = facts.clone().ok_or_else(|| Diagnostic::new(&source.name, message))?;
            return Ok(Code::Python(Python { facts, steps: None }));
        }
    };
    let python::Compiled { assembler, listing, debug, is_random, intermediate } =
        python::compile(&source.name, &source.text, modules, &options)?;
    Ok(Code::Python(Python {
        facts: PythonFacts { debug: Arc::new(debug), is_random },
        steps: Some(Box::new(CompiledSteps { listing, assembler, intermediate })),
    }))
}

//! Packages: JSON beside a listing, with presets, settings, prompts and a board. See `docs/packages.md`.

pub mod board;
mod colour;
pub mod companion;
mod doubts;
pub mod hotkey;
pub mod json;
mod load;
pub mod manifest;
mod options;
pub mod picture;
mod settings;
mod source;
pub mod template;
#[cfg(test)]
mod tests;
mod validate;
mod word_list;

use std::collections::BTreeMap;
use std::sync::Arc;

use manifest::Manifest;
pub use options::Options;

use crate::diagnostic::Diagnostic;
use crate::expression::Scalar;
use crate::formats::{Action, Listing, Neighbour, parse_keys};
use crate::machine::{Model, Place, Text, text};
use crate::python::DebugInfo;

/// How many of the latest stops a game keeps.
pub const MOST_STOPS: usize = 1_000;

/// What expressions call X and Y as they were when the program was last started.
pub const TYPED_NAMES: [&str; 2] = ["typed_x", "typed_y"];

/// A package that has been read whole and found sound.
#[derive(Clone, Debug, Default)]
pub struct Package {
    /// What messages call the JSON file.
    file: String,
    pub json: String,
    /// Every other file that it read, so that a saved state can carry the package along.
    pub files: BTreeMap<String, String>,
    pub manifest: Manifest,
    pub source: String,
    pub listing: Listing,
    pub python: Option<Arc<DebugInfo>>,
    /// What its Python compiled to.
    pub assembler: Option<String>,
    /// What it was read for. Python is compiled with its seed and its settings.
    options: Options,
    /// Its Python uses `random`.
    draws_numbers: bool,
    /// An expression reads `typed_x` or `typed_y`.
    reads_typed: bool,
    pub manual: Option<Text>,
    pub start: Vec<Action>,
    /// The steps that each of the companion's stops is `at`.
    pub stop_places: Vec<Vec<Place>>,
}

impl Package {
    /// `neighbour` reads the package's own files, and `own_list` a word list that the player has named.
    pub fn read(
        file: &str,
        json: String,
        neighbour: Neighbour<'_>,
        own_list: Neighbour<'_>,
        options: &Options,
    ) -> Result<Self, Diagnostic> {
        json::check_version(file, &json, manifest::VERSION)?;
        let manifest: Manifest = json::parse(file, &json)?;
        let start = parse_keys(&format!("{file} (start)"), &manifest.start)?;
        let mut package =
            Self { file: file.to_owned(), json, manifest, start, options: options.clone(), ..Self::default() };
        let mut variables = package.validate()?;
        package.read_files(neighbour, own_list, variables.keys().cloned().collect())?;
        package.reads_typed = TYPED_NAMES.into_iter().filter_map(|name| variables.remove(name)).count() > 0;
        if let Some((name, expression)) = variables.iter().find(|(name, _)| !package.has_variable(name)) {
            let message = text!("nothing is called `{name}` here", "имя `{name}` здесь не определено");
            return Err(package.fault(expression, message));
        }
        package.try_settings()?;
        for prompt in &package.manifest.companion.stops {
            let places: Vec<_> = prompt.at.0.iter().map(|name| package.places(name)).collect::<Result<_, _>>()?;
            package.stop_places.push(places.concat());
        }
        Ok(package)
    }

    pub fn wants_turbo(&self) -> bool {
        self.manifest.turbo.unwrap_or(self.python.is_some() && self.listing.cartridge.is_some())
    }

    pub fn allows_take_back(&self) -> bool {
        self.manifest.take_back.unwrap_or(true)
    }

    /// Whether its log is what its Python has printed and been told.
    pub fn has_transcript(&self) -> bool {
        self.python.is_some() && self.manifest.companion.stops.is_empty()
    }

    /// Whether its stops must remember what the player typed.
    pub fn needs_typed(&self) -> bool {
        self.reads_typed || self.has_transcript()
    }

    /// How many of the latest stops it has any use for.
    pub fn stops_kept(&self) -> usize {
        let Manifest { companion, board, .. } = &self.manifest;
        let has_trail = board.grid.iter().flat_map(|grid| &grid.markers).any(|marker| marker.stays);
        let has_log = self.has_transcript() || companion.stops.iter().any(|prompt| prompt.log.is_some());
        if has_trail || has_log || board.plot.is_some() || !companion.notes.0.is_empty() { MOST_STOPS } else { 1 }
    }

    fn has_variable(&self, name: &str) -> bool {
        match &self.python {
            Some(python) => python.has_global(name),
            None => {
                let is_block = self.listing.cartridge.as_ref().is_some_and(|words| words.block_named(name).is_some());
                is_block || self.listing.register_names.contains_key(name)
            }
        }
    }

    /// The step that a label or an address names, or the stops of a Python function.
    fn places(&self, name: &Scalar) -> Result<Vec<Place>, Diagnostic> {
        let Some(python) = &self.python else { return Ok(vec![self.place(name)?]) };
        let is_there = |place: &Place| {
            python.stop(*place).is_some() && python.origin(*place).is_some_and(|at| at.function == name.0)
        };
        let places: Vec<_> = python.steps().map(|(place, _)| place).filter(is_there).collect();
        if places.is_empty() {
            let message = text!(
                "no function `{name}` has an `input` or a `print`",
                "нет функции `{name}`, в которой был бы `input` или `print`"
            );
            return Err(self.fault(&name.0, message));
        }
        Ok(places)
    }

    fn place(&self, Scalar(name): &Scalar) -> Result<Place, Diagnostic> {
        let digits = name.to_uppercase().replacen(['A', 'А'], "10", 1);
        let step = digits.parse().ok().filter(|&step| step < Model::Mk61.steps() && name != "A" && name != "a");
        self.listing.places.get(name).copied().or(step.map(|step| Place { page: 0, step })).ok_or_else(|| {
            self.fault(
                name,
                text!("the listing has no label or step `{name}`", "в листинге нет метки или шага `{name}`"),
            )
        })
    }

    /// An error placed where the JSON first has `value`.
    fn fault(&self, value: &str, message: Text) -> Diagnostic {
        json::point_at(&self.file, &self.json, value, message)
    }
}

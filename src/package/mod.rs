//! Packages: JSON beside a listing, with presets, settings, prompts and a board. See `docs/packages.md`.

// Only the window draws boards and titles, but every build reads and checks them.
#![cfg_attr(not(feature = "gui"), allow(dead_code))]

pub mod board;
pub mod companion;
pub mod json;
mod load;
pub mod manifest;
mod options;
pub mod template;
#[cfg(test)]
mod tests;
mod validate;

use std::collections::BTreeMap;
use std::path::{Component, Path};

use manifest::Manifest;
pub use options::Options;

use crate::diagnostic::Diagnostic;
use crate::expression::Scalar;
use crate::formats::{Action, Listing, parse_keys, read_listing};
use crate::machine::{Language, Model, Text, text};

/// How many of the latest stops a game keeps.
pub const MOST_STOPS: usize = 1_000;

/// Gives the text of a file in the package's folder.
pub type Neighbour<'a> = &'a dyn Fn(&str) -> Result<String, Diagnostic>;

/// A package that has been read whole and found sound.
#[derive(Clone, Debug)]
pub struct Package {
    /// What messages call the JSON file.
    file: String,
    pub json: String,
    /// Every other file that it read, so that a saved state can carry the package along.
    pub files: BTreeMap<String, String>,
    pub manifest: Manifest,
    pub source: String,
    pub listing: Listing,
    pub manual: Option<Text>,
    pub start: Vec<Action>,
}

impl Package {
    pub fn read(file: &str, json: String, neighbour: Neighbour<'_>) -> Result<Self, Diagnostic> {
        json::check_version(file, &json, manifest::VERSION)?;
        let manifest: Manifest = json::parse(file, &json)?;
        let mut files = BTreeMap::new();
        let mut fetch = |name: &str| {
            let name = name.trim().replace('\\', "/");
            if !Path::new(&name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
                let message = text!("`{name}` is outside the package's folder", "`{name}` лежит вне папки пакета");
                return Err(json::point_at(file, &json, &name, message));
            }
            let contents = neighbour(&name)?;
            files.insert(name, contents.clone());
            Ok(contents)
        };
        let usual = Path::new(file).with_extension("mk61");
        let usual = usual.file_name().unwrap_or_default().to_string_lossy();
        let (listing_file, source) = match (&manifest.steps, &manifest.listing) {
            (Some(_), Some(_)) => {
                let message = text!("give `listing` or `steps`, not both", "нужно либо `listing`, либо `steps`");
                return Err(json::point_at(file, &json, "steps", message));
            }
            (Some(steps), None) => (format!("{file} (steps)"), steps.clone()),
            (None, listing) => {
                let name = listing.as_deref().unwrap_or(&usual);
                (Path::new(file).with_file_name(name).display().to_string(), fetch(name)?)
            }
        };
        let manual = manifest.manual.as_ref().map(|names| {
            Ok::<_, Diagnostic>(Text::new(
                fetch(names.0.get(Language::English))?,
                fetch(names.0.get(Language::Russian))?,
            ))
        });
        let package = Self {
            file: file.to_owned(),
            manual: manual.transpose()?,
            listing: read_listing(&listing_file, &source, manifest.model.map_or(Model::Mk61, |model| model.0))?,
            start: parse_keys(&format!("{file} (start)"), &manifest.start)?,
            json,
            files,
            manifest,
            source,
        };
        package.validate()?;
        Ok(package)
    }

    /// The step that a label or an address names.
    pub fn step(&self, Scalar(name): &Scalar) -> Option<usize> {
        let digits = name.to_uppercase().replacen(['A', 'А'], "10", 1);
        let address = || digits.parse().ok().filter(|&step| step < Model::Mk61.steps() && name != "A" && name != "a");
        self.listing.labels.get(name).copied().or_else(address)
    }

    fn known_step(&self, name: &Scalar) -> Result<usize, Diagnostic> {
        self.step(name).ok_or_else(|| {
            let message = text!("the listing has no label or step `{name}`", "в листинге нет метки или шага `{name}`");
            self.fault(&name.0, message)
        })
    }

    /// An error placed where the JSON first has `value`.
    fn fault(&self, value: &str, message: Text) -> Diagnostic {
        json::point_at(&self.file, &self.json, value, message)
    }
}

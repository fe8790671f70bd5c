//! A package's JSON, with its presets, settings, prompts and board, and its checks. See `docs/packages.md`.

pub mod board;
mod colour;
pub mod companion;
pub mod hotkey;
pub mod json;
pub mod manifest;
mod options;
pub mod picture;
pub mod settings;
pub mod template;
mod validate;
pub mod word_list;

use std::collections::BTreeMap;
use std::path::Path;

use manifest::Manifest;
pub use options::Options;

use crate::diagnostic::Diagnostic;
use crate::formats::{Action, parse_keys};
use crate::machine::{Text, text};

/// How many of the latest stops a game keeps.
pub const MOST_STOPS: usize = 1_000;

/// What expressions call X and Y as they were when the program was last started.
pub const TYPED_NAMES: [&str; 2] = ["typed_x", "typed_y"];

/// A manifest that is sound in itself. Whether it fits its program is for the program to find.
#[derive(Clone, Debug)]
pub struct Package {
    /// What messages call the JSON file.
    pub file: String,
    pub json: String,
    pub manifest: Manifest,
    pub start: Vec<Action>,
    /// The names that only the program can supply, each with the first expression that uses it.
    pub variables: BTreeMap<String, String>,
    /// An expression reads `typed_x` or `typed_y`.
    pub reads_typed: bool,
}

impl Package {
    pub fn parse(file: &str, json: String) -> Result<Self, Diagnostic> {
        json::check_version(file, &json, manifest::VERSION)?;
        let manifest: Manifest = json::parse(file, &json)?;
        let start = parse_keys(&format!("{file} (start)"), &manifest.start)?;
        let mut package =
            Self { file: file.to_owned(), json, manifest, start, variables: BTreeMap::new(), reads_typed: false };
        if package.manifest.steps.is_some() && package.manifest.source_file.is_some() {
            let message = text!("give `listing` or `steps`, not both", "нужно либо `listing`, либо `steps`");
            return Err(package.fault("steps", message));
        }
        package.variables = package.validate()?;
        package.reads_typed = TYPED_NAMES.iter().any(|&name| package.variables.contains_key(name));
        package.variables.retain(|name, _| !TYPED_NAMES.contains(&name.as_str()));
        Ok(package)
    }

    /// The name of its listing or its Python, unless the steps are in the JSON.
    pub fn source_name(&self) -> Option<String> {
        let usual = Path::new(&self.file).with_extension("mk61");
        let usual = usual.file_name().unwrap_or_default().to_string_lossy();
        self.manifest.steps.is_none().then(|| tidy_name(self.manifest.source_file.as_deref().unwrap_or(&usual)))
    }

    pub fn is_python(&self) -> bool {
        self.source_name().is_some_and(|name| name.to_lowercase().ends_with(".py"))
    }

    /// An error placed where the JSON first has `value`.
    pub fn fault(&self, value: &str, message: Text) -> Diagnostic {
        json::point_at(&self.file, &self.json, value, message)
    }
}

/// A file's name as a package gives it, in the one spelling that it is kept under.
pub fn tidy_name(name: &str) -> String {
    name.trim().replace('\\', "/")
}

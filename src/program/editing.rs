//! Another version of an opened program: from an editor's text, or from its files as they are now.

use std::path::Path;
use std::sync::Arc;

use super::{Content, Opened, Program, bundled, missing_neighbour, read_beside};
use crate::diagnostic::Diagnostic;
use crate::machine::text;
use crate::package::{Options, Package, json};
use crate::platform::files;

impl Program {
    /// A text that need not be on the disk. It is Python if `name` says so, and reads its neighbours beside `path`.
    pub(crate) fn from_text(name: &str, path: Option<&Path>, text: &str) -> Result<Self, Diagnostic> {
        let neighbour = |wanted: &str| match path {
            Some(path) => read_beside(path, wanted),
            None => Err(missing_neighbour(name, wanted)),
        };
        Self::identify(name, path.map(Path::to_owned), text.as_bytes(), &Options::default(), &neighbour)
    }

    /// The same program with another text. A listing that has lost its package's labels opens alone, with a warning.
    pub(crate) fn with_source(&self, text: &str) -> Result<Self, Diagnostic> {
        let mut lost_package = None;
        if let Some(package) = self.package() {
            match self.package_with_source(package, text) {
                Err(error) if !self.is_python() => lost_package = Some(error),
                edited => return edited,
            }
        }
        let path = self.source_path();
        let name = path.as_ref().map_or_else(|| self.name(), |path| path.display().to_string());
        let mut edited = Self::from_text(&name, path.as_deref(), text)?;
        if let Some(Opened { content: Content::Document(document), .. }) = Arc::get_mut(&mut edited.0) {
            document.title = Some(self.title().to_string());
            document.description = self.manual(Default::default()).map(str::to_owned);
            if let Some(error) = lost_package {
                let help =
                    text!("so it loads without its board and prompts", "поэтому он загрузится без поля и подсказок");
                document.warnings = vec![Diagnostic::new(&name, error.message().clone()).with_help(help).warning()];
            }
        }
        Ok(edited)
    }

    fn package_with_source(&self, package: &Package, text: &str) -> Result<Self, Diagnostic> {
        let mut package_json = package.json.clone();
        if package.manifest.steps.is_some() {
            let mut fields: serde_json::Value = json::parse(self.file(), &package_json)?;
            fields["steps"] = text.into();
            package_json = fields.to_string();
        }
        let own = package.source_name();
        let neighbour = |wanted: &str| {
            if own.as_deref() == Some(wanted) { Ok(text.to_owned()) } else { self.package_file(package, wanted) }
        };
        Self::from_package_files(self.file(), self.0.path.clone(), package_json, &neighbour, &Options::default())
    }

    /// A file of the package as it is now. A saved state carries those of a package whose folder may be gone.
    fn package_file(&self, package: &Package, name: &str) -> Result<String, Diagnostic> {
        let carried = package.files.get(name).map(String::as_str);
        match self.path() {
            Some(path) => read_beside(path, name).or_else(|error| carried.map(str::to_owned).ok_or(error)),
            None => {
                carried.or(bundled::file(name)).map(str::to_owned).ok_or_else(|| missing_neighbour(self.file(), name))
            }
        }
    }

    /// The same program, compiled again if these options change its steps.
    pub(crate) fn suited_to(&self, options: &Options) -> Result<Self, Diagnostic> {
        let Some(package) = self.package().filter(|package| !package.suits(options)) else { return Ok(self.clone()) };
        let neighbour = |name: &str| match package.files.get(name) {
            Some(text) => Ok(text.clone()),
            None => self.package_file(package, name),
        };
        Self::from_package_files(self.file(), self.0.path.clone(), package.json.clone(), &neighbour, options)
    }

    /// The program as its files are now, or this one if it has none.
    pub(crate) fn reopened(&self) -> Result<Self, Diagnostic> {
        match self.path() {
            Some(path) if files::exists(path) && self.state().is_none() => Self::open(path),
            _ => Ok(self.clone()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_package_found_for_some_options_needs_no_second_compilation() {
        let options = Options::default().with_seed(7).with_setting("level", "3");
        let suits = |program: Program| program.package().unwrap().suits(&options);
        assert!(suits(Program::find(Path::new("pacman"), &options).unwrap()));
        assert!(!suits(Program::bundled("pacman").unwrap()));
    }
}

//! Another version of an opened program: from an editor's text, or from its files as they are now.

use std::path::Path;

use super::Program;
use super::building::{Built, Occasion};
use super::part::Code;
use super::sources::{Contents, Location, MAIN, Sources};
use crate::diagnostic::Diagnostic;
use crate::machine::{Language, text};
use crate::package::{Options, Package, json};
use crate::platform::files;

impl Program {
    /// A text that need not be on the disk. It is Python if `name` says so, and reads its neighbours beside `path`.
    pub(crate) fn from_text(
        name: &str,
        path: Option<&Path>,
        text: &str,
        options: &Options,
    ) -> Result<Self, Diagnostic> {
        Self::build(typed(name, path, text), options)
    }

    /// The same program with another text. A listing that has lost its package's labels opens alone, with a warning.
    pub(crate) fn with_source(&self, text: &str) -> Result<Self, Diagnostic> {
        let error = match self.with_text(self.built.sources.refreshed(), text) {
            Ok(sources) => match Self::build(sources, self.options()) {
                Err(error) if self.package().is_some() && !self.is_python() => error,
                edited => return edited,
            },
            Err(error) => error,
        };
        self.listing_alone(text, &error)
    }

    /// The program as its files are now, but for edits that have not been saved to them.
    pub(crate) fn reopened(&self, options: &Options) -> Result<Self, Diagnostic> {
        let (program, sources) = (self.without_state(), &self.built.sources);
        let is_whole_file = sources.main.text().is_none()
            || matches!(sources.location, Location::Zip(_))
            || matches!(self.own().code, Code::Cells(_));
        if is_whole_file
            && !sources.is_unsaved()
            && let Some(path) = program.path().filter(|path| files::exists(path))
        {
            return Ok(self.same_part_of(Self::open_for(path, options)?));
        }
        match sources.refreshed() {
            fresh if fresh == *sources => program.suited_to(options),
            fresh => Ok(self.same_part_of(Self::build(fresh, options)?)),
        }
    }

    /// Whether its files still hold what it was built from.
    pub(crate) fn is_up_to_date(&self) -> bool {
        self.built.sources.refreshed() == self.built.sources
    }

    fn with_text(&self, sources: Sources, text: &str) -> Result<Sources, Diagnostic> {
        match self.package() {
            Some(package) if package.source_name().is_none() => {
                Ok(sources.with_text(MAIN, &with_steps(package, text)?))
            }
            _ => Ok(sources.with_text(&self.built.source_name().unwrap_or_default(), text)),
        }
    }

    /// `why` says what keeps the text from being its package's.
    fn listing_alone(&self, text: &str, why: &Diagnostic) -> Result<Self, Diagnostic> {
        let path = self.source_path();
        let name = path.as_ref().map_or_else(|| self.name(), |path| path.display().to_string());
        let (title, manual) = (Some(self.title().to_string()), self.manual(Language::English).map(str::to_owned));
        let sources = Sources { title, manual, ..typed(&name, path.as_deref(), text) };
        let mut built = Built::new(sources, &Options::default(), &Occasion::Opened)?;
        let help = text!("so it loads without its board and prompts", "поэтому он загрузится без поля и подсказок");
        built.parts[0].warnings = vec![Diagnostic::new(&name, why.message().clone()).with_help(help).warning()];
        Ok(Self::of(built))
    }
}

fn typed(name: &str, path: Option<&Path>, text: &str) -> Sources {
    let location = path.map_or(Location::Nowhere, |path| Location::Disk(path.to_owned()));
    Sources::new(name, location, Contents::Text(String::new())).with_text(MAIN, text)
}

fn with_steps(package: &Package, steps: &str) -> Result<String, Diagnostic> {
    let mut fields: serde_json::Value = json::parse(&package.file, &package.json)?;
    fields["steps"] = steps.into();
    Ok(fields.to_string())
}

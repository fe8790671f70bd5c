//! Another version of an opened program: from an editor's text, or from its files as they are now.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Program;
use super::building::{Built, Occasion};
use super::part::Code;
use super::sources::{Contents, Location, MAIN, Sources};
use crate::diagnostic::Diagnostic;
use crate::machine::{Language, text};
use crate::package::{Options, json};
use crate::platform::files;

/// Texts to use in place of a program's companions, by their names.
pub(crate) type Edits = BTreeMap<String, String>;

/// A file of a program that people write, besides its listing or its Python.
pub(crate) struct Companion<'a> {
    /// Empty for a package's JSON.
    pub name: &'a str,
    pub caption: String,
    pub text: &'a str,
    pub path: Option<PathBuf>,
}

impl Program {
    /// Its package's JSON, and its modules and manuals.
    pub(crate) fn companions(&self) -> impl Iterator<Item = Companion<'_>> {
        let (sources, own) = (&self.built.sources, self.built.source_name());
        let json = self.package().and(sources.main.text()).map(|text| (MAIN, text));
        let is_written =
            |name: &str| [".py", ".mk61", ".md"].iter().any(|ending| name.to_lowercase().ends_with(ending));
        let beside = sources.beside.iter().filter(move |(name, _)| Some(*name) != own.as_ref() && is_written(name));
        json.into_iter().chain(beside.map(|(name, text)| (name.as_str(), text.as_str()))).map(|(name, text)| {
            let caption = if name == MAIN { sources.main_name() } else { name.to_owned() };
            Companion { name, caption, text, path: sources.path_of(name) }
        })
    }

    /// A text that need not be on the disk. It is Python if `name` says so, and reads its neighbours beside `path`
    /// unless they are among the edits.
    pub(crate) fn from_texts(
        name: &str,
        path: Option<&Path>,
        text: &str,
        edits: &Edits,
        options: &Options,
    ) -> Result<Self, Diagnostic> {
        let modules = edits.iter().filter(|(name, _)| *name != MAIN);
        Self::build(modules.fold(typed(name, path, text), |all, (name, text)| all.with_text(name, text)), options)
    }

    /// The same program with another text.
    #[cfg(test)]
    pub(crate) fn with_source(&self, text: &str) -> Result<Self, Diagnostic> {
        self.edited(text, &Edits::new())
    }

    /// With other companions too. A listing that has lost its package's labels opens alone, with a warning.
    pub(crate) fn edited(&self, text: &str, edits: &Edits) -> Result<Self, Diagnostic> {
        let sources = edits.iter().fold(self.built.sources.refreshed(), |all, (name, text)| all.with_text(name, text));
        let error = match self.with_text(sources, text, edits.contains_key(MAIN)) {
            Ok(sources) => match Self::build(sources, self.options()) {
                Err(error) if self.package().is_some() && !self.is_python() && edits.is_empty() => error,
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

    fn with_text(&self, sources: Sources, text: &str, has_edited_json: bool) -> Result<Sources, Diagnostic> {
        match self.package() {
            // The steps are in the JSON, and may have been edited there.
            Some(package) if package.source_name().is_none() && has_edited_json && self.source() == Some(text) => {
                Ok(sources)
            }
            Some(package) if package.source_name().is_none() => {
                let edited = sources.json().filter(|_| has_edited_json);
                let json = with_steps(&package.file, edited.as_ref().unwrap_or(&package.json), text)?;
                Ok(sources.with_text(MAIN, &json))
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

fn with_steps(file: &str, json: &str, steps: &str) -> Result<String, Diagnostic> {
    let mut fields: serde_json::Map<String, serde_json::Value> = json::parse(file, json)?;
    fields.insert("steps".to_owned(), steps.into());
    Ok(format!("{:#}", serde_json::Value::Object(fields)))
}

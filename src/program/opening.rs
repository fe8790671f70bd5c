//! Finds a program's file, and tells its kind by its content.

use std::path::{Path, PathBuf};

use super::building::{Built, Occasion};
use super::sources::{Contents, Location, Sources};
use super::{Program, bundled, manual, state, unpacking};
use crate::diagnostic::Diagnostic;
use crate::formats::description;
use crate::machine::{Language, text};
use crate::package::Options;
use crate::platform::files;

impl Program {
    /// Reads a file, and for a package the files beside it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Diagnostic> {
        Self::open_for(path.as_ref(), &Options::default())
    }

    /// Reads a file's bytes. Messages call it `name`.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        Self::identify(name, None, bytes, &Options::default())
    }

    /// One of the programs that come with mk61, such as `hunter`.
    pub fn bundled(name: &str) -> Result<Self, Diagnostic> {
        Self::bundled_for(name, &Options::default())
    }

    /// The names that [`Self::bundled`] takes.
    pub fn bundled_names() -> Vec<&'static str> {
        bundled::names()
    }

    /// A file if there is one by that name, or else a bundled program. It is built for these options.
    pub(crate) fn find(name: &Path, options: &Options) -> Result<Self, Diagnostic> {
        match bundled_name(name) {
            Some(name) => Self::bundled_for(&name, options),
            None => Self::open_for(name, options),
        }
    }

    /// What tells the program that [`Self::find`] would give from every other, before it is opened.
    pub(crate) fn key_of(name: &Path) -> String {
        bundled_name(name).map_or_else(|| files::absolute(name).display().to_string(), |name| format!("{name}.json"))
    }

    /// The same, for one that is open.
    pub(crate) fn key(&self) -> String {
        self.path().map_or_else(|| self.file().to_owned(), |path| path.display().to_string())
    }

    /// The manual that says how to set it up. A package and Python set themselves up, and a saved state is past that.
    pub(crate) fn manual_to_follow(&self) -> Option<&str> {
        self.manual(Language::Russian).filter(|_| !self.is_guided() && self.state().is_none())
    }

    pub(super) fn open_for(path: &Path, options: &Options) -> Result<Self, Diagnostic> {
        Self::identify(&path.display().to_string(), Some(files::absolute(path)), &state::read_bytes(path)?, options)
    }

    fn bundled_for(name: &str, options: &Options) -> Result<Self, Diagnostic> {
        let file = format!("{name}.json");
        let json = bundled::file(&file).ok_or_else(|| not_found(name))?;
        Self::build(Sources::new(&file, Location::Bundled, Contents::Text(json.to_owned())), options)
    }

    fn identify(file: &str, path: Option<PathBuf>, bytes: &[u8], options: &Options) -> Result<Self, Diagnostic> {
        state::check_size(file, bytes)?;
        if let Some(sources) = unpacking::project(file, path.as_deref(), bytes)? {
            return Self::build(sources, options);
        }
        let location = path.clone().map_or(Location::Nowhere, Location::Disk);
        let mut sources = Sources::new(file, location, Contents::of(file, bytes)?);
        match sources.json() {
            Some(json) if state::is_state(json.as_bytes()) => return state::read(file, &json, path),
            Some(_) => {}
            None => {
                sources.manual = path.as_deref().and_then(manual::manual_beside);
                sources.title = sources.manual.as_deref().and_then(description::title_of);
            }
        }
        let mut built = Built::new(sources, options, &Occasion::Opened)?;
        if built.package.is_none() {
            built.parts[0].warnings.extend(path.and_then(|path| unused_package(file, &path)));
        }
        Ok(Self::of(built))
    }

    pub(super) fn build(sources: Sources, options: &Options) -> Result<Self, Diagnostic> {
        Built::new(sources, options, &Occasion::Opened).map(Self::of)
    }
}

/// A bare word names a bundled program, unless a file has that name.
fn bundled_name(name: &Path) -> Option<String> {
    let bare = name.to_str().filter(|name| !name.contains(['/', '\\', '.']))?.to_lowercase();
    (!files::exists(name) || (files::is_folder(name) && bundled::names().contains(&&*bare))).then_some(bare)
}

/// A package's listing opens by itself too, but then has no presets, and the game would only seem broken.
fn unused_package(file: &str, listing: &Path) -> Option<Diagnostic> {
    let package = listing.with_extension("json");
    let name = package.file_name()?.display();
    let message = text!(
        "this loads the steps alone; open {name}, beside it, for the presets too",
        "так загружаются только шаги; чтобы заполнить и регистры, откройте {name} рядом",
    );
    (listing.extension()? == "mk61" && files::is_file(&package)).then(|| Diagnostic::new(file, message).warning())
}

fn not_found(name: &str) -> Diagnostic {
    let error = Diagnostic::new(
        name,
        text!("there is no such file or bundled program", "нет такого файла или встроенной программы"),
    );
    let names = bundled::names().join(", ");
    error.with_help(text!("the bundled programs are {names}", "встроенные программы: {names}"))
}

//! An opened program of any kind. It owns its sources, builds them once, and sets a calculator up.

mod archive;
mod building;
pub(crate) mod bundled;
mod documents;
mod editing;
mod exporting;
mod folder;
#[cfg(test)]
mod fuzz;
mod loading;
mod manual;
mod opening;
#[cfg(test)]
mod package_tests;
mod part;
mod playing;
mod presets;
mod recompiling;
mod script;
pub(crate) mod source_map;
mod sources;
pub(crate) mod state;
pub(crate) mod stop;
#[cfg(test)]
mod tests;
mod unpacking;
mod unreachable_stops;
pub(crate) mod variables;
mod zipped;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use building::Built;
#[cfg(feature = "gui")]
pub(crate) use editing::Edits;
use part::Part;
pub(crate) use part::Pictures;
use source_map::SourceMap;
use sources::Location;
use state::Moments;

use crate::diagnostic::Diagnostic;
use crate::formats::Listing;
use crate::machine::{Language, Text};
use crate::package::{Options, Package};

/// A listing, Python source, a script, a snapshot, a package or a saved state, read and checked. Clones share it.
///
/// ```
/// use mk61::Engine;
/// use mk61::formats::{Options, Program};
///
/// let program = Program::read("square.txt", "Fx^2 С/П".as_bytes())?;
/// let calculator = program.load(&Engine::Builtin, &Options::default())?;
/// assert_eq!(calculator.memory().program[..2], [0x22, 0x50]);
/// # Ok::<(), mk61::formats::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Program {
    built: Arc<Built>,
    /// Which of the file's programs this is.
    part: usize,
    /// The saved state that it came in, if it is to go on from there.
    save: Option<Arc<Save>>,
}

#[derive(Debug)]
struct Save {
    file: String,
    path: Option<PathBuf>,
    moments: Moments,
    warnings: Vec<Diagnostic>,
}

impl Program {
    /// Its own title, or else its file's name.
    pub fn title(&self) -> Text {
        self.built.title(self.part)
    }

    /// What is legal in it but suspect.
    pub fn warnings(&self) -> &[Diagnostic] {
        self.save.as_ref().map_or(&self.own().warnings, |save| &save.warnings)
    }

    fn of(built: Built) -> Self {
        Self { built: Arc::new(built), part: 0, save: None }
    }

    fn own(&self) -> &Part {
        &self.built.parts[self.part]
    }

    /// What messages call it.
    pub(crate) fn file(&self) -> &str {
        self.save.as_ref().map_or(&self.own().file, |save| &save.file)
    }

    /// The file's name without its folder or extension.
    pub(crate) fn name(&self) -> String {
        Path::new(self.file()).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Where it was opened from, unless it is bundled or was pasted.
    pub(crate) fn path(&self) -> Option<&Path> {
        match (&self.save, &self.built.sources.location) {
            (Some(save), _) => save.path.as_deref(),
            (None, Location::Disk(path) | Location::Zip(path)) => Some(path),
            (None, Location::Bundled | Location::Nowhere) => None,
        }
    }

    /// The files on the disk that it was made from, the one that was opened first.
    pub(crate) fn files_read(&self) -> Vec<PathBuf> {
        let sources = &self.built.sources;
        let beside = sources.beside.keys().filter(|_| self.save.is_none()).filter_map(|name| sources.path_of(name));
        self.path().map(Path::to_owned).into_iter().chain(beside).collect()
    }

    /// Its listing or its Python, if it has one.
    pub(crate) fn source(&self) -> Option<&str> {
        self.own().text.as_deref()
    }

    /// The file that holds [`Self::source`], which an editor may watch and save to.
    pub(crate) fn source_path(&self) -> Option<PathBuf> {
        self.built.source_path(self.part)
    }

    /// Its labels, lines and variables.
    pub(crate) fn source_map(&self) -> &Arc<SourceMap> {
        &self.own().source_map
    }

    /// Its assembled or compiled text. A snapshot, a script and Python from a saved state have none.
    pub(crate) fn listing(&self) -> Option<&Listing> {
        self.own().code.listing()
    }

    /// What it was built for.
    pub(crate) fn options(&self) -> &Options {
        &self.built.options
    }

    pub(crate) fn is_python(&self) -> bool {
        self.own().code.python().is_some()
    }

    /// Whether some of its text is in no file.
    pub(crate) fn is_unsaved(&self) -> bool {
        self.built.sources.is_unsaved()
    }

    pub(crate) fn package(&self) -> Option<&Package> {
        self.built.package.as_ref()
    }

    /// Its manual or description, as Markdown.
    pub(crate) fn manual(&self, language: Language) -> Option<&str> {
        self.own().manual.as_ref().map(|manual| manual.get(language))
    }

    /// The pictures of its manual.
    pub(crate) fn pictures(&self) -> Pictures {
        Arc::clone(&self.own().pictures)
    }

    /// The titles of all the parts of the file that it came from. Empty if the file has only one.
    pub(crate) fn part_titles(&self) -> Vec<String> {
        let title = |part: &Part| match &part.title {
            Some(title) => title.to_string(),
            None => Path::new(&part.file).file_name().unwrap_or_default().to_string_lossy().into_owned(),
        };
        if self.built.parts.len() > 1 { self.built.parts.iter().map(title).collect() } else { Vec::new() }
    }

    /// One of those parts, counted from 0.
    pub(crate) fn part(&self, part: usize) -> Option<Self> {
        (part < self.built.parts.len()).then(|| Self { built: Arc::clone(&self.built), part, save: None })
    }

    /// The calculator that it was saved in, if it is a saved state.
    pub(crate) fn state(&self) -> Option<&Moments> {
        Some(&self.save.as_ref()?.moments)
    }

    /// The program by itself, as it starts.
    pub(crate) fn without_state(&self) -> Self {
        Self { save: None, ..self.clone() }
    }

    /// Whether both are one and the same build.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.built, &other.built) && self.part == other.part
    }
}

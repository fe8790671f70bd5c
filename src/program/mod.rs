//! Any file that can be opened, told apart by its content.

mod archive;
pub(crate) mod bundled;
pub(crate) mod document;
mod editing;
#[cfg(test)]
mod fuzz;
mod manual;
#[cfg(any(test, feature = "gui"))]
mod parts;
mod script;
pub(crate) mod state;
pub(crate) mod stop;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use document::Document;
use state::{Carried, Played, SavedState, missing_neighbour};
use stop::Stop;

use crate::calculator::{Calculator, Engine};
use crate::diagnostic::Diagnostic;
use crate::formats::{Action, Listing, Neighbour, decode_text, read_listing};
use crate::machine::{Language, Model, Text, text};
use crate::package::{Options, Package, json};
use crate::platform::files;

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
pub struct Program(Arc<Opened>);

#[derive(Debug)]
struct Opened {
    file: String,
    path: Option<PathBuf>,
    content: Content,
    /// For a later part of a file, the first.
    whole: Option<Program>,
}

#[derive(Debug)]
enum Content {
    Document(Box<Document>),
    Package(Arc<Package>),
    State(Box<SavedState>),
}

impl Program {
    /// Reads a file, and for a package the files beside it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Diagnostic> {
        Self::open_for(path.as_ref(), &Options::default())
    }

    /// Reads a file's bytes. Messages call it `name`.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let no_folder = |neighbour: &str| Err(missing_neighbour(name, neighbour));
        Self::identify(name, None, bytes, &Options::default(), &no_folder)
    }

    /// One of the programs that come with mk61, such as `hunter`.
    pub fn bundled(name: &str) -> Result<Self, Diagnostic> {
        Self::bundled_for(name, &Options::default())
    }

    /// The names that [`Self::bundled`] takes.
    pub fn bundled_names() -> Vec<&'static str> {
        bundled::names()
    }

    /// Gives a fresh calculator with the program in it. A package's start keys are not typed.
    pub fn load(&self, engine: &Engine, options: &Options) -> Result<Calculator, Diagnostic> {
        if let (Some(name), None) = (options.settings.keys().next(), self.package()) {
            let message =
                text!("only a package has settings such as `{name}`", "настройки вроде `{name}` есть только у пакета");
            return Err(Diagnostic::new(&self.0.file, message));
        }
        match &self.0.content {
            Content::Document(document) => document.load(engine, options.model),
            Content::Package(package) if package.suits(options) => package.load(engine, options),
            Content::Package(_) => {
                let options = Options { seed: Some(options.seed.unwrap_or_else(rand::random)), ..options.clone() };
                self.suited_to(&options)?.load(engine, &options)
            }
            Content::State(state) => {
                state.restore(engine, options.model).map_err(|why| Diagnostic::new(&self.0.file, why))
            }
        }
    }

    /// The keys that start it, if it is a package that has any.
    pub fn start_keys(&self) -> &[Action] {
        self.package().map_or(&[], |package| &package.start)
    }

    /// Its own title, or else its file's name.
    pub fn title(&self) -> Text {
        let own = match &self.0.content {
            Content::Document(document) => document.title.clone().map(Text::same),
            Content::Package(package) => package.manifest.title.clone().map(|title| title.0),
            Content::State(state) => state.program.as_ref().map(|program| Text::same(&program.title)),
        };
        own.unwrap_or_else(|| Text::same(self.name()))
    }

    /// What is legal in it but suspect.
    pub fn warnings(&self) -> &[Diagnostic] {
        match &self.0.content {
            Content::Document(document) => &document.warnings,
            Content::Package(package) => &package.listing.warnings,
            Content::State(_) => &[],
        }
    }
}

impl Program {
    /// A file if there is one by that name, or else a bundled program. A package is compiled for these options.
    pub(crate) fn find(name: &Path, options: &Options) -> Result<Self, Diagnostic> {
        let bare = name.to_str().filter(|name| !name.contains(['/', '\\', '.'])).map(str::to_lowercase);
        match bare {
            Some(bare) if !files::exists(name) || (files::is_folder(name) && bundled::names().contains(&&*bare)) => {
                Self::bundled_for(&bare, options)
            }
            _ => Self::open_for(name, options),
        }
    }

    fn bundled_for(name: &str, options: &Options) -> Result<Self, Diagnostic> {
        let file = format!("{name}.json");
        let json = bundled::file(&file).and_then(json::find_object).ok_or_else(|| not_found(name))?;
        let neighbour =
            |name: &str| bundled::file(name).map(str::to_owned).ok_or_else(|| missing_neighbour(&file, name));
        Self::from_package_files(&file, None, json, &neighbour, options)
    }

    fn open_for(path: &Path, options: &Options) -> Result<Self, Diagnostic> {
        let neighbour = |name: &str| read_beside(path, name);
        Self::identify(
            &path.display().to_string(),
            Some(files::absolute(path)),
            &state::read_bytes(path)?,
            options,
            &neighbour,
        )
    }

    fn identify(
        file: &str,
        path: Option<PathBuf>,
        bytes: &[u8],
        options: &Options,
        neighbour: Neighbour<'_>,
    ) -> Result<Self, Diagnostic> {
        state::check_size(file, bytes)?;
        if let Some(name) = python_file_name(file) {
            return Self::from_python(file, path, name, &decode_text(file, bytes)?, neighbour, options);
        }
        let content = match decode_text(file, bytes).ok().and_then(|text| json::find_object(&text)) {
            Some(json) if state::is_state(json.as_bytes()) => {
                Content::State(Box::new(SavedState::read(file, &json, path.as_deref())?))
            }
            Some(json) => return Self::from_package_files(file, path, json, neighbour, options),
            None => {
                let mut document = Document::read_beside(file, bytes, options.model, neighbour)?;
                document.warnings.extend(path.as_deref().and_then(|path| unused_package(file, path)));
                if document.description.is_none() {
                    document.description = path.as_deref().and_then(manual::manual_beside);
                }
                Content::Document(Box::new(document))
            }
        };
        Ok(Self(Arc::new(Opened { file: file.to_owned(), path, content, whole: None })))
    }

    /// A bare Python file is a package that has nothing but its source.
    fn from_python(
        file: &str,
        path: Option<PathBuf>,
        name: &str,
        source: &str,
        neighbour: Neighbour<'_>,
        options: &Options,
    ) -> Result<Self, Diagnostic> {
        let json = serde_json::json!({"version": 1, "listing": name, "start": "В/О С/П"}).to_string();
        let with_itself = |wanted: &str| if wanted == name { Ok(source.to_owned()) } else { neighbour(wanted) };
        Self::from_package_files(file, path, json, &with_itself, options)
    }

    fn from_package_files(
        file: &str,
        path: Option<PathBuf>,
        json: String,
        neighbour: Neighbour<'_>,
        options: &Options,
    ) -> Result<Self, Diagnostic> {
        let own_list = |path: &str| decode_text(path, &files::read_file(Path::new(path))?);
        let content = Content::Package(Arc::new(Package::read(file, json, neighbour, &own_list, options)?));
        Ok(Self(Arc::new(Opened { file: file.to_owned(), path, content, whole: None })))
    }

    /// What messages call it.
    pub(crate) fn file(&self) -> &str {
        &self.0.file
    }

    /// The file's name without its folder or extension.
    pub(crate) fn name(&self) -> String {
        Path::new(&self.0.file).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Where it was opened from, unless it is bundled or was pasted.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The file that holds [`Self::source`], which an editor may watch and save to.
    pub(crate) fn source_path(&self) -> Option<PathBuf> {
        match &self.0.content {
            Content::Document(document) => document.source.as_ref().and(self.0.path.clone()),
            Content::Package(package) if package.manifest.steps.is_some() => None,
            Content::Package(package) => self.path().map(|path| match &package.manifest.listing {
                Some(listing) => path.with_file_name(listing),
                None => path.with_extension("mk61"),
            }),
            Content::State(state) => state.program.as_ref()?.source_path.clone(),
        }
    }

    /// The text of its listing, if it has one.
    pub(crate) fn source(&self) -> Option<&str> {
        match &self.0.content {
            Content::Document(document) => document.source.as_deref(),
            Content::Package(package) => Some(&package.source),
            Content::State(state) => state.program.as_ref()?.source.as_deref(),
        }
    }

    /// Its assembled text, if it has one that fits the model.
    pub(crate) fn listing(&self, model: Model) -> Option<Cow<'_, Listing>> {
        match &self.0.content {
            Content::Package(package) => Some(Cow::Borrowed(&package.listing)),
            Content::Document(document) => document.listing().map(Cow::Borrowed),
            Content::State(_) => read_listing(self.file(), self.source()?, model).ok().map(Cow::Owned),
        }
    }

    /// Whether it is a `.py` file with no package.
    pub(crate) fn is_bare_python(&self) -> bool {
        python_file_name(self.file()).is_some()
    }

    pub(crate) fn is_python(&self) -> bool {
        self.package().is_some_and(Package::is_python)
    }

    /// Its manual or description, as Markdown.
    pub(crate) fn manual(&self, language: Language) -> Option<&str> {
        match &self.0.content {
            Content::Document(document) => document.description.as_deref(),
            Content::Package(package) => package.manual.as_ref().map(|manual| manual.get(language)),
            Content::State(state) => state.program.as_ref()?.manual.as_deref(),
        }
    }

    pub(crate) fn package(&self) -> Option<&Package> {
        if let Content::Package(package) = &self.0.content { Some(package) } else { None }
    }

    pub(crate) fn state(&self) -> Option<&SavedState> {
        if let Content::State(state) = &self.0.content { Some(state) } else { None }
    }

    /// The package that a saved state carries.
    pub(crate) fn carried_package(&self) -> Option<Self> {
        let Carried { file, path, package } = self.state()?.program.as_ref()?.package.clone()?;
        Some(Self(Arc::new(Opened { file, path, content: Content::Package(package), whole: None })))
    }

    /// This program and how its game stands, for a saved state.
    pub(crate) fn played(&self, source: Option<&str>, options: &Options, stops: &[Stop], at_stop: bool) -> Played {
        // JSON cannot hold a path that is not Unicode, and the state is worth more than the path.
        let storable = |path: &PathBuf| path.to_str().is_some();
        let (package, manual) = match &self.0.content {
            Content::Package(package) => {
                let (file, path) = (self.0.file.clone(), self.0.path.clone().filter(storable));
                (Some(Carried { file, path, package: Arc::clone(package) }), None)
            }
            _ => (None, self.manual(Language::English).map(str::to_owned)),
        };
        Played {
            title: self.title().to_string(),
            manual,
            source: source.map(str::to_owned),
            source_path: self.source_path().filter(storable),
            package,
            options: options.clone(),
            stops: stops.to_vec(),
            at_stop,
        }
    }

    /// Whether both are one and the same opening of a file.
    #[cfg(feature = "gui")]
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Python is told by its extension, since a line such as `x = 1` could be a listing's note.
fn python_file_name(file: &str) -> Option<&str> {
    let path = Path::new(file);
    if path.extension()?.eq_ignore_ascii_case("py") { path.file_name()?.to_str() } else { None }
}

fn read_beside(path: &Path, name: &str) -> Result<String, Diagnostic> {
    let path = path.parent().unwrap_or(path).join(name);
    decode_text(&path.display().to_string(), &files::read_file(&path)?)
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

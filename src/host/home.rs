//! Where the user's own files are kept.

use std::path::{Path, PathBuf};
use std::{env, fs};

use directories::ProjectDirs;

use crate::diagnostic::Diagnostic;
use crate::machine::text;
use crate::platform::files::write_atomically;

/// The data folder.
#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// `MK61_HOME`, or else the system's usual place, or else `.mk61` where there is none.
    pub fn of_user() -> Self {
        let named = env::var_os("MK61_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
        let usual = || ProjectDirs::from("", "", "mk61").map(|folders| folders.data_dir().to_owned());
        Self::at(named.or_else(usual).unwrap_or_else(|| ".mk61".into()))
    }

    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }

    pub fn rom_file(&self) -> PathBuf {
        self.0.join("mk61.rom")
    }

    pub fn settings_file(&self) -> PathBuf {
        self.0.join("settings.json")
    }

    pub fn autosave_file(&self) -> PathBuf {
        self.0.join("autosave.json")
    }

    pub fn saves(&self) -> PathBuf {
        self.0.join("saves")
    }

    /// The user's own part of the library.
    pub fn programs(&self) -> PathBuf {
        self.0.join("programs")
    }

    /// Writes a file atomically, making its folder first.
    pub fn store(path: &Path, contents: &[u8]) -> Result<(), Diagnostic> {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).map_err(|cause| {
                let message = text!("cannot make this folder: {cause}", "не удаётся создать эту папку: {cause}");
                Diagnostic::new(&folder.display().to_string(), message)
            })?;
        }
        write_atomically(path, contents)
    }

    /// Renames a file that cannot be read to a name that is free, so that nothing overwrites it.
    pub fn set_aside(path: &Path) -> std::io::Result<PathBuf> {
        let mut names = (1..).map(|number: u64| path.with_extension(format!("unread-{number}.json")));
        let free = names.find(|name| name.symlink_metadata().is_err()).expect("the numbers never run out");
        fs::rename(path, &free).map(|()| free)
    }
}

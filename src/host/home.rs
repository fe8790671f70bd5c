//! Where the user's own files are kept.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::platform::window_lock::WindowLock;
use crate::platform::{environment, files};

/// The data folder.
#[derive(Clone, Debug)]
pub struct Home {
    folder: PathBuf,
    lock: Option<Arc<WindowLock>>,
}

impl Home {
    /// `MK61_HOME`, or else the system's usual place, or else `.mk61` where there is none.
    pub fn of_user() -> Self {
        let named = environment::variable("MK61_HOME").map(PathBuf::from);
        Self::at(named.or_else(environment::data_folder).unwrap_or_else(|| ".mk61".into()))
    }

    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), lock: None }
    }

    /// Gives this window an autosave and settings that no other open window writes, until the last clone is dropped.
    pub fn claim_window(self) -> Self {
        let claimed = Self { lock: Some(Arc::new(WindowLock::claim(&self.folder))), folder: self.folder };
        if !files::exists(&claimed.settings_file())
            && let Ok(first) = files::read_file(&claimed.folder.join("settings.json"))
        {
            // Without the copy, this window starts from the default settings.
            _ = files::write_atomically(&claimed.settings_file(), &first);
        }
        claimed
    }

    /// This window's number, from 1.
    pub fn window(&self) -> usize {
        self.lock.as_ref().map_or(1, |lock| lock.number())
    }

    /// `NAME.json` for the first window, `NAME-2.json` for the second, and so on.
    pub fn window_file(&self, name: &str) -> PathBuf {
        self.file_of_window(name, self.window())
    }

    pub(super) fn file_of_window(&self, name: &str, window: usize) -> PathBuf {
        self.folder.join(if window == 1 { format!("{name}.json") } else { format!("{name}-{window}.json") })
    }

    /// What other windows, open or closed, have for this one's [`Self::window_file`], by their numbers.
    pub fn files_of_other_windows(&self, name: &str) -> Vec<(usize, PathBuf)> {
        let numbered = |path: PathBuf| {
            let suffix = path.file_name()?.to_str()?.strip_prefix(name)?.strip_suffix(".json")?;
            let window = if suffix.is_empty() { 1 } else { suffix.strip_prefix('-')?.parse().ok()? };
            Some((window, path))
        };
        let mut found: Vec<_> = files::list(&self.folder).into_iter().flatten().filter_map(numbered).collect();
        found.retain(|(window, _)| *window != self.window());
        found.sort();
        found
    }

    /// What [`Self::set_aside`] has made of any window's file of this name.
    pub fn files_set_aside(&self, name: &str) -> Vec<PathBuf> {
        let is_one = |path: &PathBuf| {
            let file = path.file_name().unwrap_or_default().to_string_lossy();
            file.starts_with(name) && file.contains(".unread-") && file.ends_with(".json")
        };
        let mut found: Vec<_> = files::list(&self.folder).into_iter().flatten().filter(is_one).collect();
        found.sort();
        found
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn rom_file(&self) -> PathBuf {
        self.folder.join("mk61.rom")
    }

    pub fn settings_file(&self) -> PathBuf {
        self.window_file("settings")
    }

    pub fn autosave_file(&self) -> PathBuf {
        self.window_file("autosave")
    }

    pub fn saves(&self) -> PathBuf {
        self.folder.join("saves")
    }

    /// The user's own part of the library.
    pub fn programs(&self) -> PathBuf {
        self.folder.join("programs")
    }

    /// Writes a file atomically, making its folder first.
    pub fn store(path: &Path, contents: &[u8]) -> Result<(), Diagnostic> {
        if let Some(folder) = path.parent() {
            files::create_folder(folder)?;
        }
        files::write_atomically(path, contents)
    }

    /// Renames a file that cannot be read to a name that is free, so that nothing overwrites it.
    pub fn set_aside(path: &Path) -> Result<PathBuf, Diagnostic> {
        let mut names = (1..).map(|number: u64| path.with_extension(format!("unread-{number}.json")));
        let free = names.find(|name| !files::exists(name)).expect("the numbers never run out");
        files::rename(path, &free).map(|()| free)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_open_window_has_its_own_files_and_a_closed_one_frees_its_number() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Home::at(folder.path()).claim_window();
        let first = open();
        Home::store(&first.settings_file(), b"dark").unwrap();
        Home::store(&first.autosave_file(), b"one").unwrap();

        let second = open();
        assert_eq!(second.autosave_file(), folder.path().join("autosave-2.json"));
        assert_eq!(files::read_file(&second.settings_file()).unwrap(), b"dark");
        Home::store(&second.settings_file(), b"light").unwrap();
        Home::store(&second.autosave_file(), b"two").unwrap();
        assert_eq!(files::read_file(&first.settings_file()).unwrap(), b"dark");
        assert_eq!(first.files_of_other_windows("autosave"), [(2, second.autosave_file())]);
        assert_eq!(second.files_of_other_windows("autosave"), [(1, first.autosave_file())]);

        drop(second);
        assert_eq!(files::read_file(&open().settings_file()).unwrap(), b"light");
        drop(first);
        assert_eq!(open().window(), 1);
    }
}

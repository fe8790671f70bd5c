//! The system's own file dialogs, on Windows and macOS and in a browser.
//!
//! On Linux they need a portal or zenity, and without either they look like Cancel, so the window has its own.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

pub use super::system::choose_to_save;
use crate::diagnostic::Diagnostic;

/// Tests work the window's own dialog, since nobody is there to answer the system's.
pub const IS_AVAILABLE: bool = cfg!(any(windows, target_os = "macos", target_family = "wasm")) && !cfg!(test);

/// `None` if the user has cancelled.
pub type Choice = Result<Option<PathBuf>, Diagnostic>;

/// A dialog that chooses a file to open.
pub struct Picker(Receiver<Choice>);

impl Picker {
    /// Calls `wake` once [`Self::poll`] has the choice.
    pub fn open(folder: &Path, wake: impl FnOnce() + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        super::system::choose_to_open(folder, move |choice| {
            _ = sender.send(choice);
            wake();
        });
        Self(receiver)
    }

    pub fn poll(&self) -> Option<Choice> {
        self.0.try_recv().ok()
    }
}

/// A browser shows us only the files that were chosen, so a program comes with its parts. This finds the program.
#[cfg(any(test, target_family = "wasm"))]
pub(super) fn main_file(paths: Vec<PathBuf>) -> Option<PathBuf> {
    const ENDINGS: [&str; 4] = [".json", "main.py", ".py", ".mk61"];
    paths.into_iter().min_by_key(|path| {
        let name = path.to_string_lossy().to_lowercase();
        let is_manual = [".md", ".png", ".jpg", ".jpeg", ".gif"].iter().any(|ending| name.ends_with(ending));
        (is_manual, ENDINGS.iter().position(|ending| name.ends_with(ending)).unwrap_or(ENDINGS.len()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_files_chosen_together_the_program_is_opened() {
        for (names, main) in [
            ("a.en.md a.mk61 A.JSON", "A.JSON"),
            ("board.py main.py words.txt", "main.py"),
            ("arcs.txt game.mk61", "game.mk61"),
            ("about.md game.txt other.txt", "game.txt"),
        ] {
            assert_eq!(main_file(names.split(' ').map(PathBuf::from).collect()), Some(main.into()));
        }
        assert_eq!(main_file(Vec::new()), None);
    }
}

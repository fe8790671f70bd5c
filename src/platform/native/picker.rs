//! The file dialogs of Windows and macOS. Each holds up the window until it is answered.

use std::path::{Path, PathBuf};

use crate::platform::picker::Choice;

#[cfg(any(windows, target_os = "macos"))]
pub fn choose_to_open(folder: &Path, done: impl FnOnce(Choice)) {
    done(Ok(rfd::FileDialog::new().set_directory(folder).pick_file()));
}

/// The dialog itself asks before a file is replaced.
#[cfg(any(windows, target_os = "macos"))]
pub fn choose_to_save(suggested: &Path) -> Option<PathBuf> {
    let name = suggested.file_name()?.to_string_lossy();
    rfd::FileDialog::new().set_directory(suggested.parent()?).set_file_name(name).save_file()
}

#[cfg(not(any(windows, target_os = "macos")))]
pub fn choose_to_open(_folder: &Path, done: impl FnOnce(Choice)) {
    done(Ok(None));
}

#[cfg(not(any(windows, target_os = "macos")))]
pub fn choose_to_save(_suggested: &Path) -> Option<PathBuf> {
    None
}

//! What the system says about the user and the process.

use std::ffi::OsString;
use std::path::PathBuf;

pub use super::system::data_folder;

pub const IN_BROWSER: bool = cfg!(target_family = "wasm");

/// An empty variable counts as unset. In a browser they are the page's `meta` elements.
pub fn variable(name: &str) -> Option<OsString> {
    super::system::variable(name).filter(|value| !value.is_empty())
}

pub fn home_folder() -> Option<PathBuf> {
    std::env::home_dir()
}

pub fn current_folder() -> Option<PathBuf> {
    std::env::current_dir().ok()
}

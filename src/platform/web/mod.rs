//! The browser.

pub mod disk;
mod http;
pub mod page;
mod picker;
#[cfg(feature = "gui")]
pub mod sound;
mod storage;
mod timers;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub(super) use http::download;
pub use picker::{choose_to_open, choose_to_save, receive};
pub use timers::{Repeating, Task};

pub fn variable(name: &str) -> Option<OsString> {
    page::variable(name).map(OsString::from)
}

pub fn data_folder() -> Option<PathBuf> {
    Some(disk::DATA_FOLDER.into())
}

/// A browser has no terminal.
pub fn on_ctrl_c(_handler: impl FnMut() + Send + 'static) {}

/// The page takes the lock before the program starts, and holds it until the tab closes.
#[derive(Debug)]
pub struct WindowLock(usize);

impl WindowLock {
    pub fn claim(_folder: &Path) -> Self {
        Self(page::tab_number())
    }

    pub fn number(&self) -> usize {
        self.0
    }
}

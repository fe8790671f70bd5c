//! Linux, Windows and macOS.

pub mod disk;
mod http;
mod lock;
#[cfg(feature = "gui")]
mod picker;
#[cfg(feature = "gui")]
pub mod sound;
mod threads;

use std::ffi::OsString;
use std::path::PathBuf;

pub(super) use http::download;
pub use lock::WindowLock;
#[cfg(feature = "gui")]
pub use picker::{choose_to_open, choose_to_save};
pub use threads::{Repeating, Task};

pub fn variable(name: &str) -> Option<OsString> {
    std::env::var_os(name)
}

/// The system's usual place for a program's data, if it has one.
pub fn data_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "mk61").map(|folders| folders.data_dir().to_owned())
}

/// Calls `handler` on a thread of its own, at SIGTERM and SIGHUP too. If the system refuses, they still end the process.
pub fn on_ctrl_c(handler: impl FnMut() + Send + 'static) {
    let is_under_nohup = ignore_hang_ups();
    _ = ctrlc::set_handler(handler);
    if is_under_nohup {
        ignore_hang_ups();
    }
}

/// Gives whether they were ignored already.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call tells how a signal is handled")]
fn ignore_hang_ups() -> bool {
    // SAFETY: ignoring a signal runs no code of ours.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hang_ups() -> bool {
    false
}

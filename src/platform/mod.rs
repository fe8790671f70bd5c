//! The only code that knows files, threads, clocks and the network.
//!
//! The files here are the same everywhere. They stand on `system`, which is either the operating system or the
//! browser, and the two offer the same functions.

#[cfg(feature = "gui")]
mod clip;
pub mod clock;
pub mod environment;
pub mod files;
pub mod interrupt;
pub mod job;
pub mod network;
#[cfg(feature = "gui")]
pub mod picker;
#[cfg(feature = "gui")]
pub mod sound;
#[cfg_attr(not(target_family = "wasm"), path = "native/mod.rs")]
#[cfg_attr(target_family = "wasm", path = "web/mod.rs")]
mod system;
pub mod watch;
pub mod window_lock;

/// What only a browser has.
#[cfg(target_family = "wasm")]
pub mod browser {
    pub use super::system::disk::keep_in_memory;
    pub use super::system::page::{
        canvas, copy_link, read_clipboard, set_title, show_message, show_window, site_address, take_fragment,
    };
    pub use super::system::receive;
}

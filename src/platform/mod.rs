//! The only code that knows files, threads, clocks and the network.
//!
//! The files here are the same everywhere. They stand on `system`, which is either the operating system or the
//! browser, and the two offer the same functions.

pub mod clock;
pub mod environment;
pub mod files;
pub mod interrupt;
pub mod job;
pub mod network;
#[cfg_attr(not(target_family = "wasm"), path = "native/mod.rs")]
#[cfg_attr(target_family = "wasm", path = "web/mod.rs")]
mod system;
pub mod watch;
pub mod window_lock;

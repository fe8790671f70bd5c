//! The window in a browser. What does not need the browser itself is built for the desktop's tests too.

mod input;
mod link;
mod linking;
#[cfg(target_family = "wasm")]
mod sharing;
#[cfg(target_family = "wasm")]
mod tab;

#[cfg(target_family = "wasm")]
pub use tab::launch;

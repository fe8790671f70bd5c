//! The window: the calculator's face, and the panels that open beside it.

mod actions;
mod app;
mod bars;
mod closures;
mod context;
mod crash_guard;
mod dialogs;
mod dock;
mod face;
#[cfg(not(target_family = "wasm"))]
mod headless;
mod help;
mod input;
mod keyboard;
mod markdown;
mod names;
#[cfg(not(target_family = "wasm"))]
mod native;
mod opening;
mod play;
mod request;
mod saver;
mod settings;
mod starting;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod theme;
#[cfg(any(test, target_family = "wasm"))]
mod web;
mod words;
mod workbench;

use context::WindowContext;
#[cfg(not(target_family = "wasm"))]
pub use headless::HeadlessWindow;
use keyboard::Stroke;
#[cfg(not(target_family = "wasm"))]
pub use native::launch;
use request::{Decision, Page, Panel, Question, Request, Starting, UnsavedText};
#[cfg(target_family = "wasm")]
pub use web::launch;
use words::Words;

use crate::calculator::Engine;
use crate::host::Home;
use crate::machine::Model;

/// What the command line asks of the window.
pub struct Launch {
    pub home: Home,
    pub engine: Engine,
    /// It comes before the one that the user last chose in the window.
    pub is_engine_named: bool,
    pub model: Option<Model>,
    /// A file, or the name of a bundled program.
    pub program: Option<std::path::PathBuf>,
    /// Something that went wrong on the way, to be shown in the window.
    pub report: Option<crate::diagnostic::Diagnostic>,
}

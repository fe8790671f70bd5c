//! The window: the calculator's face, and the panels that open beside it.

mod about;
mod actions;
mod app;
mod backups;
mod bars;
mod closures;
mod context;
mod course;
mod crash_guard;
mod dialogs;
mod dock;
mod eeprom;
mod face;
#[cfg(not(target_family = "wasm"))]
mod headless;
mod help;
mod input;
mod keyboard;
mod markdown;
mod mk52_files;
mod names;
#[cfg(not(target_family = "wasm"))]
mod native;
mod opening;
#[cfg(test)]
mod phones;
mod play;
mod request;
mod saver;
mod settings;
mod sounds;
mod starting;
mod swipes;
mod tape;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod theme;
mod translations;
mod typing;
#[cfg(any(test, target_family = "wasm"))]
mod web;
mod workbench;

use context::WindowContext;
#[cfg(not(target_family = "wasm"))]
pub use headless::HeadlessWindow;
use keyboard::Stroke;
#[cfg(not(target_family = "wasm"))]
pub use native::launch;
use request::{Decision, Page, Panel, Question, Request, Starting, UnsavedText};
use translations::Translations;
#[cfg(target_family = "wasm")]
pub use web::launch;

use crate::calculator::Engine;
use crate::host::Home;
use crate::host::mk52_files::Mk52Files;
use crate::machine::Device;

/// What the command line asks of the window.
pub struct Launch {
    pub home: Home,
    pub engine: Engine,
    /// It comes before the one that the user last chose in the window.
    pub is_engine_named: bool,
    pub model: Option<Device>,
    pub mk52: Mk52Files,
    /// A file, or the name of a bundled program.
    pub program: Option<std::path::PathBuf>,
    /// Something that went wrong on the way, to be shown in the window.
    pub report: Option<crate::diagnostic::Diagnostic>,
}

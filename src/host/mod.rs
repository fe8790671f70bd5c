//! Everything between the calculator and the computer: the wall clock, the key queue, files and the ROM.

#[cfg(feature = "gui")]
pub mod autosave;
mod home;
pub mod library;
#[cfg(feature = "gui")]
pub mod replaced;
pub mod rom;
#[cfg(feature = "gui")]
mod runner;
#[cfg(feature = "gui")]
pub mod saves;
mod session;

pub use home::Home;
#[cfg(feature = "gui")]
pub use runner::Runner;
pub use session::Session;
#[cfg(feature = "gui")]
pub use session::{Flash, Next, Pace, Replaced, Stamp};

//! Everything between the calculator and the computer: the wall clock, the key queue, files and the ROM.

// Without the window, only the command line's share of this is used.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod home;
pub mod library;
pub mod rom;
mod runner;
pub mod saves;
mod session;

pub use home::Home;
pub use runner::Runner;
pub use session::{Flash, Loaded, Next, Pace, Replaced, Session, Stamp};

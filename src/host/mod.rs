//! Everything between the calculator and the computer: the wall clock, the key queue, files and the ROM.

pub mod autosave;
pub mod backup;
pub mod collections;
mod home;
pub mod kept;
pub mod library;
pub mod mk52_files;
pub mod rom;
mod runner;
pub mod saves;
mod session;

pub use home::Home;
pub use runner::Runner;
pub use session::{Errand, Flash, Left, Next, Pace, Plan, Session, Stamp, TapeLine, Work};

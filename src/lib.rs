//! An emulator of the Elektronika MK-61, MK-52 and MK-54 programmable calculators.
//!
//! Start at [`Calculator`]. [`formats`] opens the files that programs come in.

#![warn(missing_docs)]
#![deny(unsafe_code)]

mod analysis;
mod builtin;
mod calculator;
mod chips;
mod cli;
mod debugger;
mod diagnostic;
mod expression;
pub mod formats;
mod game;
#[cfg(feature = "gui")]
mod gui;
mod host;
mod machine;
mod package;
mod platform;
mod program;
mod python;
mod set_up;
#[cfg(test)]
#[path = "../tests/common/mod.rs"]
mod testing;

#[cfg(test)]
extern crate self as mk61;

pub use calculator::{Calculator, Engine};
pub use chips::rom::{Rom, RomError};
#[doc(hidden)]
pub use cli::main;
// For its benchmark.
#[doc(hidden)]
pub use debugger::Debugger;
// For its benchmark.
#[cfg(all(feature = "gui", not(target_family = "wasm")))]
#[doc(hidden)]
pub use gui::HeadlessWindow;
pub use machine::{
    Activity, Address, Angle, Cycles, Display, Flow, Halt, Key, Language, Memory, Mk52Control, Model, Number,
    NumberError, Opcode, Register, StackRegister, Step, Text, Unwatched, Watcher,
};

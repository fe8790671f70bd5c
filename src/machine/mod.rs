//! The vocabulary that every other part shares: keys, numbers, opcodes, the tube and time.

mod address;
pub(crate) mod code;
mod cycles;
mod device;
mod display;
mod key;
mod memory;
mod mk52_control;
mod model;
mod number;
mod opcode;
mod place;
mod prefix;
mod register;
mod text;
mod watcher;

pub use address::Address;
pub use cycles::Cycles;
pub(crate) use device::Device;
pub use display::Display;
pub use key::Key;
pub use memory::Memory;
pub use mk52_control::Mk52Control;
pub use model::{Angle, Model};
pub use number::{Number, NumberError};
pub use opcode::Opcode;
pub(crate) use place::Place;
pub(crate) use prefix::Prefix;
pub use register::{Register, StackRegister};
pub(crate) use text::text;
pub use text::{Language, Text};
pub use watcher::{Activity, Flow, Halt, Step, Unwatched, Watcher};

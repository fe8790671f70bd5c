//! What the MK-52 adds to the MK-61's chips: the EEPROM, the БРП cartridges and their controller.

mod brp;
mod controller;
mod eeprom;
mod facade;
mod lanes;
mod saved;
mod switches;
#[cfg(test)]
mod tests;
mod word;

pub use brp::Brp;
pub use controller::Controller;
pub use eeprom::{Eeprom, Label};
pub use saved::SavedController;
pub use switches::{Area, Operation, Source};
pub use word::AddressWord;

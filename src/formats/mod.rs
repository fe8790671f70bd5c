//! Reads and writes the files that programs come in.

mod android;
pub(crate) mod bundled;
mod diagnostic;
mod disk;
mod document;
mod encoding;
mod export;
#[cfg(test)]
mod fuzz;
mod keys;
mod listing;
mod mnemonics;
pub(crate) mod package;
mod program;
mod script;
mod spelling;
pub(crate) mod state;

pub use diagnostic::Diagnostic;
pub(crate) use diagnostic::printable;
pub(crate) use disk::{read_file, write_atomically};
pub(crate) use document::Document;
pub(crate) use encoding::decode_text;
pub(crate) use export::{Export, export};
#[cfg(feature = "gui")]
pub(crate) use export::{disassemble, operands, used_length};
pub use keys::{Action, parse_keys};
pub(crate) use listing::{Listing, read_listing};
pub(crate) use mnemonics::{Notation, mnemonic};
pub use program::{Options, Program};

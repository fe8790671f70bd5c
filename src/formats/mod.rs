//! Reads and writes the files that programs come in.

pub(crate) mod android;
pub(crate) mod description;
mod encoding;
mod export;
mod foreign;
pub(crate) mod keys;
pub(crate) mod listing;
pub(crate) mod mk52_images;
mod mnemonics;
mod neighbour;
pub(crate) mod spelling;

pub(crate) use encoding::{decode_text, encode_like};
pub(crate) use export::{Export, Origin, disassemble, export_losses, export_program, operands, used_length};
pub use keys::{Action, parse_keys};
pub(crate) use listing::{Listing, literal_steps, read_listing, read_listing_beside};
pub(crate) use mnemonics::{Notation, mnemonic};
pub(crate) use neighbour::{Neighbour, no_folder};

// Released paths. Code in this crate imports these from where they are defined.
pub use crate::diagnostic::Diagnostic;
pub use crate::package::Options;
pub use crate::program::Program;

//! Reads and writes the files that programs come in.

pub(crate) mod bundled;
pub(crate) mod package;
mod program;
pub(crate) mod state;

#[allow(unused_imports)]
pub use program::*;

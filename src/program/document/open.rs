//! Reads a zip or a single file, whichever the bytes are.

use super::{Document, zipped};
use crate::diagnostic::Diagnostic;
use crate::formats::Neighbour;
use crate::machine::Model;
use crate::platform::files;
use crate::program::archive;

impl Document {
    /// Tells the format by the content. `model` is the one that the user asked for, if any.
    #[cfg(test)]
    pub fn read(file: &str, bytes: &[u8], model: Option<Model>) -> Result<Self, Diagnostic> {
        Self::read_beside(file, bytes, model, &|name| Err(crate::formats::no_folder(file, name)))
    }

    /// The same, for a file that has others beside it.
    pub fn read_beside(file: &str, bytes: &[u8], model: Option<Model>, beside: Neighbour) -> Result<Self, Diagnostic> {
        if bytes.len() as u64 > files::SIZE_LIMIT {
            Err(files::too_large(file))
        } else if archive::is_zip(bytes) {
            zipped::read(file, bytes, model)
        } else {
            Self::read_one(file, bytes, model, beside).map(|first| first.with_later_programs(model))
        }
    }
}

//! How a reader gets at the other files of a program.

use crate::diagnostic::{Diagnostic, quoted};
use crate::machine::text;

/// Gives the text of a file in the program's folder.
pub type Neighbour<'a> = &'a dyn Fn(&str) -> Result<String, Diagnostic>;

/// The error for text that is in no folder, and names a file beside it.
pub fn no_folder(file: &str, name: &str) -> Diagnostic {
    let name = quoted(name);
    let message = text!(
        "it needs the file {name}, so it must be opened from its folder",
        "ему нужен файл {name}, поэтому открывать его нужно из его папки",
    );
    Diagnostic::new(file, message)
}

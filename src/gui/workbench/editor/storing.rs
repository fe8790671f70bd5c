//! Reads and writes the editor's files, each in its own encoding.

use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::formats::{decode_text, encode_like};
use crate::host::Home;
use crate::platform::files::read_file;
use crate::python;

pub fn read(path: &Path) -> Result<String, Diagnostic> {
    let decode = if python::is_its_name(path) { python::decode } else { decode_text };
    decode(&path.display().to_string(), &read_file(path)?)
}

pub fn write(path: &Path, text: &str) -> Result<(), Diagnostic> {
    let mut old = read_file(path).unwrap_or_default();
    if python::is_its_name(path) {
        if let Some(bytes) = python::encode(&path.display().to_string(), text) {
            return Home::store(path, &bytes?);
        }
        // Without a `coding` line it must be UTF-8, whatever it was.
        old = String::from_utf8_lossy(&old).into_owned().into_bytes();
    }
    Home::store(path, &encode_like(&old, text))
}

//! Tells a state from other files, which matters early because a state may be much larger.

use std::fmt;
use std::path::Path;

use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};

use crate::diagnostic::Diagnostic;
use crate::machine::text;
use crate::platform::files;

/// A state holds several files, each of which may be as large as a file may be, and a cartridge.
pub(super) const SIZE_LIMIT: u64 = 64 << 20;

/// Whether this is a JSON object with a `format` field of its own. A state that is cut short is still a state.
pub fn is_state(json: &[u8]) -> bool {
    let mut found = false;
    // Stopping in the middle of the object is an error, and so is any damage after the field.
    _ = serde_json::Deserializer::from_slice(json).deserialize_map(FormatFinder(&mut found));
    found
}

/// Reads a file that may be a state.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    if files::info(path).is_some_and(|info| info.size > SIZE_LIMIT) {
        let limit = files::SIZE_LIMIT >> 20;
        let (file, state_limit) = (path.display().to_string(), SIZE_LIMIT >> 20);
        return Err(files::too_large(&file).with_help(text!(
            "a saved state may have {state_limit} MB, and any other file {limit}",
            "в сохранённом состоянии может быть {state_limit} МБ, в любом другом файле — {limit}",
        )));
    }
    files::read_file_within(path, SIZE_LIMIT)
}

pub fn check_size(file: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
    let size = bytes.len() as u64;
    if size > files::SIZE_LIMIT && !is_state(bytes) {
        Err(files::too_large(file))
    } else if size > SIZE_LIMIT {
        Err(files::larger_than(file, SIZE_LIMIT))
    } else {
        Ok(())
    }
}

struct FormatFinder<'a>(&'a mut bool);

impl<'de> Visitor<'de> for FormatFinder<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            if key == "format" {
                *self.0 = true;
                break;
            }
            map.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}

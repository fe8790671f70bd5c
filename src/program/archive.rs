//! Unpacks a zip into memory, within limits. Nothing is ever written to the disk.

use std::io::Cursor;
use std::path::Path;

use zip::ZipArchive;

use crate::diagnostic::Diagnostic;
use crate::formats::decode_text;
use crate::machine::text;
use crate::platform::files::{SIZE_LIMIT, read_limited, too_large};

const MEMBER_LIMIT: usize = 200;
/// How many bytes all the members together may unpack to.
const TOTAL_LIMIT: u64 = 4 * SIZE_LIMIT;

pub struct Member {
    /// The zip's name and then the member's.
    pub file: String,
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Member {
    pub fn has_extension(&self, extension: &str) -> bool {
        Path::new(&self.name).extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }
}

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub fn members(file: &str, bytes: &[u8]) -> Result<Vec<Member>, Diagnostic> {
    let damaged =
        |error| Diagnostic::new(file, text!("cannot read this zip: {error}", "не удалось прочитать архив: {error}"));
    let too_much = || {
        let megabytes = TOTAL_LIMIT >> 20;
        let message = text!(
            "a zip may hold at most {MEMBER_LIMIT} files and {megabytes} MB in all",
            "в архиве может быть не больше {MEMBER_LIMIT} файлов и {megabytes} МБ в сумме",
        );
        Diagnostic::new(file, message)
    };
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.len() > MEMBER_LIMIT {
        return Err(too_much());
    }
    let (mut members, mut total) = (Vec::new(), 0);
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(damaged)?;
        // Russian Windows writes names in CP866, where the format says CP437.
        let name = decode_text(file, entry.name_raw()).unwrap_or_default();
        let file = format!("{file}/{name}");
        if entry.size() > SIZE_LIMIT {
            return Err(too_large(&file));
        }
        if entry.is_dir() || name.starts_with("__MACOSX/") {
            continue;
        }
        let bytes = read_limited(&file, entry)?;
        total += bytes.len() as u64;
        if total > TOTAL_LIMIT {
            return Err(too_much());
        }
        members.push(Member { file, name, bytes });
    }
    Ok(members)
}

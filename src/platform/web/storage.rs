//! Files in `localStorage`, which like a disk answers at once and is the same for every tab.
//!
//! The key is the path. The value is `1 MODIFIED SIZE CODING`, a line break and the contents: `text` as it is, or
//! `deflate` in Base64 for what is large or is not text. `MODIFIED` is in milliseconds since 1970.

use std::io::{self, ErrorKind, Read, Write};
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::page;
use crate::platform::clock::SystemTime;
use crate::platform::files::{Info, Kind};

const VERSION: &str = "1";
const LARGEST_UNCOMPRESSED: usize = 32 << 10;
const LONGEST_HEADER: usize = 64;

struct Record<'a> {
    info: Info,
    coding: &'a str,
    contents: &'a str,
}

impl<'a> Record<'a> {
    fn parse(value: &'a str) -> Option<Self> {
        let (header, contents) = value.split_once('\n')?;
        let [VERSION, modified, size, coding] = header.split(' ').collect::<Vec<_>>()[..] else { return None };
        let modified = SystemTime::UNIX_EPOCH.checked_add(Duration::from_millis(modified.parse().ok()?))?;
        Some(Self { info: Info { kind: Kind::File, size: size.parse().ok()?, modified }, coding, contents })
    }
}

pub fn info(key: &str) -> Option<Info> {
    let start = page::read_stored(key, Some(LONGEST_HEADER))?;
    // A damaged record still counts as a file, so that it is reported and set aside and not written over.
    let damaged = Info { kind: Kind::File, size: 0, modified: SystemTime::UNIX_EPOCH };
    Some(Record::parse(&start).map_or(damaged, |record| record.info))
}

pub fn open(key: &str) -> io::Result<Box<dyn Read>> {
    let value = page::read_stored(key, None).ok_or(ErrorKind::NotFound)?;
    match Record::parse(&value) {
        Some(Record { coding: "text", contents, .. }) => Ok(Box::new(io::Cursor::new(contents.to_owned()))),
        Some(Record { coding: "deflate", contents, .. }) => {
            let packed = STANDARD.decode(contents).map_err(io::Error::other)?;
            Ok(Box::new(DeflateDecoder::new(io::Cursor::new(packed))))
        }
        _ => Err(ErrorKind::InvalidData.into()),
    }
}

pub fn write(key: &str, bytes: &[u8]) -> io::Result<()> {
    let modified = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis();
    let header = format!("{VERSION} {modified} {}", bytes.len());
    let value = match str::from_utf8(bytes) {
        Ok(text) if text.len() <= LARGEST_UNCOMPRESSED => format!("{header} text\n{text}"),
        _ => {
            let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(2));
            encoder.write_all(bytes)?;
            format!("{header} deflate\n{}", STANDARD.encode(encoder.finish()?))
        }
    };
    set(key, Some(&value))
}

pub fn remove(key: &str) -> io::Result<()> {
    set(key, None)
}

pub fn rename(from: &str, to: &str) -> io::Result<()> {
    let value = page::read_stored(from, None).ok_or(ErrorKind::NotFound)?;
    // There may be no room for both, so the old one goes first, and comes back if that is not enough.
    remove(from)?;
    set(to, Some(&value)).inspect_err(|_| _ = set(from, Some(&value)))
}

fn set(key: &str, value: Option<&str>) -> io::Result<()> {
    page::write_stored(key, value).map_err(|error| match String::from(error.name()).as_str() {
        "QuotaExceededError" => ErrorKind::QuotaExceeded.into(),
        _ => ErrorKind::ReadOnlyFilesystem.into(),
    })
}

//! Files in the browser's storage. `assets/web/storage.js` makes it answer at once, and the same in every tab.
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
use wasm_bindgen::prelude::*;

use crate::platform::clock::SystemTime;
use crate::platform::files::{Info, Kind};

const VERSION: &str = "1";
const LARGEST_UNCOMPRESSED: usize = 32 << 10;
const LONGEST_HEADER: usize = 64;

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    #[wasm_bindgen(js_name = storedKeys)]
    pub fn keys(prefix: &str) -> Vec<String>;

    #[wasm_bindgen(js_name = readStored)]
    fn read_stored(key: &str, length: Option<usize>) -> Option<String>;

    #[wasm_bindgen(catch, js_name = writeStored)]
    fn write_stored(key: &str, record: &str) -> Result<(), js_sys::Error>;

    #[wasm_bindgen(catch, js_name = removeStored)]
    fn remove_stored(key: &str) -> Result<(), js_sys::Error>;

    #[wasm_bindgen(js_name = storageFailure)]
    fn storage_failure() -> Option<String>;

    #[wasm_bindgen(js_name = isStoragePersistent)]
    pub fn is_persistent() -> bool;
}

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
    let start = read_stored(key, Some(LONGEST_HEADER))?;
    // A damaged record still counts as a file, so that it is reported and set aside and not written over.
    let damaged = Info { kind: Kind::File, size: 0, modified: SystemTime::UNIX_EPOCH };
    Some(Record::parse(&start).map_or(damaged, |record| record.info))
}

pub fn open(key: &str) -> io::Result<Box<dyn Read>> {
    let value = read_stored(key, None).ok_or(ErrorKind::NotFound)?;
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
    write_stored(key, &value).map_err(thrown)
}

pub fn remove(key: &str) -> io::Result<()> {
    remove_stored(key).map_err(thrown)
}

pub fn rename(from: &str, to: &str) -> io::Result<()> {
    write_stored(to, &read_stored(from, None).ok_or(ErrorKind::NotFound)?).map_err(thrown)?;
    remove(from)
}

/// Writes are stored in the background, so one that was accepted may yet fail.
pub fn check_earlier_writes() -> io::Result<()> {
    storage_failure().map_or(Ok(()), |name| Err(named(&name)))
}

fn thrown(error: js_sys::Error) -> io::Error {
    named(&String::from(error.name()))
}

fn named(name: &str) -> io::Error {
    if name == "QuotaExceededError" { ErrorKind::QuotaExceeded } else { ErrorKind::ReadOnlyFilesystem }.into()
}

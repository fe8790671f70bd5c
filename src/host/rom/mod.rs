//! Finding, downloading and installing the ROM, which is other people's work and is never shipped.

mod download;
mod tables;
#[cfg(test)]
mod tests;

use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Home;
use crate::chips::rom::{Rom, RomError};
use crate::diagnostic::Diagnostic;
use crate::machine::text;
use crate::platform::files::read_file;

/// Felix Lazarev's emu145, at the commit whose tables give [`Rom::SHA256`].
const SOURCE: &str =
    "https://raw.githubusercontent.com/fixelsan/emu145/f9b580a09b387e0cb00b8bbd1849c5e39ae7414e/pmkemu/";
const TIMEOUT: Duration = Duration::from_secs(20);

/// The folder that the tables are downloaded from: `MK61_ROM_URL`, or else where they were published.
pub fn source_url() -> String {
    env::var("MK61_ROM_URL").ok().filter(|url| !url.is_empty()).unwrap_or_else(|| SOURCE.to_owned())
}

#[derive(Clone, Debug)]
pub struct Found {
    pub rom: Rom,
    pub path: PathBuf,
}

/// Looks at `flag`, then `MK61_ROM`, then the data folder. One that is named, or is there, must be sound.
pub fn find(flag: Option<&Path>, home: &Home) -> Result<Option<Found>, Diagnostic> {
    let from_environment = || env::var_os("MK61_ROM").filter(|path| !path.is_empty()).map(PathBuf::from);
    if let Some(path) = flag.map(PathBuf::from).or_else(from_environment) {
        return read(&path).map(|(rom, _)| Some(Found { rom, path }));
    }
    let path = home.rom_file();
    if !path.exists() {
        return Ok(None);
    }
    read(&path).map(|(rom, _)| Some(Found { rom, path })).map_err(|error| {
        error.with_help(text!(
            "replace it with `mk61 rom fetch` or `mk61 rom install`, or delete it",
            "замените его командой `mk61 rom fetch` или `mk61 rom install` либо удалите",
        ))
    })
}

/// Installs an image, or a folder with the three tables. A failure leaves what was installed alone.
pub fn install(path: &Path, home: &Home) -> Result<Found, Diagnostic> {
    store(read(path)?, home)
}

/// Downloads the three tables from a folder's URL, or an image from one that ends in `.rom`, and installs it.
pub fn fetch(url: &str, home: &Home) -> Result<Found, Diagnostic> {
    fetch_within(url, home, TIMEOUT)
}

fn fetch_within(url: &str, home: &Home, timeout: Duration) -> Result<Found, Diagnostic> {
    let downloader = download::Downloader::new(timeout);
    let table = |file: &str| {
        let url = format!("{}/{file}", url.trim_end_matches('/'));
        downloader.get(&url).map(|bytes| (url, String::from_utf8_lossy(&bytes).into_owned()))
    };
    let image = if url.ends_with(".rom") { downloader.get(url)? } else { tables::assemble(table)? };
    store(verify(url, image)?, home)
}

fn read(path: &Path) -> Result<(Rom, Vec<u8>), Diagnostic> {
    let is_table = tables::TABLES.iter().any(|table| path.ends_with(table.file));
    let image = if path.is_dir() || is_table {
        let folder = if is_table { path.with_file_name("") } else { path.to_owned() };
        // A whole checkout of emu145 keeps them one level down.
        let folder = Some(folder.join("pmkemu")).filter(|inner| inner.is_dir()).unwrap_or(folder);
        tables::assemble(|file| {
            let path = folder.join(file);
            Ok((path.display().to_string(), String::from_utf8_lossy(&read_file(&path)?).into_owned()))
        })?
    } else {
        read_file(path)?
    };
    verify(&path.display().to_string(), image)
}

fn verify(place: &str, image: Vec<u8>) -> Result<(Rom, Vec<u8>), Diagnostic> {
    let (size, sha256) = (Rom::BYTES, Rom::SHA256);
    Rom::new(&image).map(|rom| (rom, image)).map_err(|error| {
        let detail = match &error {
            RomError::WrongSize(found) => format!("в нём {found} байт, а в ПЗУ {size}"),
            RomError::WrongChecksum(found) => format!("его SHA-256 равна {found}, а у ПЗУ — {sha256}"),
        };
        Diagnostic::new(place, text!("this is not the MK-61's ROM: {error}", "это не ПЗУ МК-61: {detail}"))
    })
}

fn store((rom, image): (Rom, Vec<u8>), home: &Home) -> Result<Found, Diagnostic> {
    let path = home.rom_file();
    Home::store(&path, &image).map(|()| Found { rom, path })
}

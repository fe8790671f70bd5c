//! Finding, downloading and installing the ROM, which is other people's work and is never shipped.

mod tables;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Home;
use crate::chips::rom::{Rom, RomError};
use crate::diagnostic::Diagnostic;
use crate::machine::text;
use crate::platform::environment;
use crate::platform::files::{self, read_file};
use crate::platform::network::{Download, Downloaded, Limits};

/// Felix Lazarev's emu145, at the commit whose tables give [`Rom::SHA256`].
const SOURCE: &str =
    "https://raw.githubusercontent.com/fixelsan/emu145/f9b580a09b387e0cb00b8bbd1849c5e39ae7414e/pmkemu/";
const TIMEOUT: Duration = Duration::from_secs(20);
/// The largest of the published files has 23,510 bytes.
const MOST_BYTES: u64 = 1 << 20;

/// The folder that the tables are downloaded from: `MK61_ROM_URL`, or else where they were published.
pub fn source_url() -> String {
    environment::variable("MK61_ROM_URL").map_or_else(|| SOURCE.to_owned(), |url| url.to_string_lossy().into_owned())
}

#[derive(Clone, Debug)]
pub struct Found {
    pub rom: Rom,
    pub path: PathBuf,
}

/// Looks at `flag`, then `MK61_ROM`, then the data folder. One that is named, or is there, must be sound.
pub fn find(flag: Option<&Path>, home: &Home) -> Result<Option<Found>, Diagnostic> {
    let from_environment = || environment::variable("MK61_ROM").map(PathBuf::from);
    if let Some(path) = flag.map(PathBuf::from).or_else(from_environment) {
        return read(&path).map(|(rom, _)| Some(Found { rom, path }));
    }
    let path = home.rom_file();
    if files::info(&path).is_none() {
        return Ok(None);
    }
    let help = if environment::IN_BROWSER {
        text!("replace it with Calculator → Install the ROM…", "замените его: Калькулятор → Установить ПЗУ…")
    } else {
        text!(
            "replace it with `mk61 rom fetch` or `mk61 rom install`, or delete it",
            "замените его командой `mk61 rom fetch` или `mk61 rom install` либо удалите",
        )
    };
    read(&path).map(|(rom, _)| Some(Found { rom, path })).map_err(|error| error.with_help(help))
}

/// Installs an image, or a folder with the three tables. A failure leaves what was installed alone.
pub fn install(path: &Path, home: &Home) -> Result<Found, Diagnostic> {
    store(read(path)?, home)
}

/// Downloads the three tables from a folder's URL, or an image from one whose path ends in `.rom`, and installs it.
pub fn fetch(url: &str, home: &Home) -> Result<Found, Diagnostic> {
    fetch_within(url, home, TIMEOUT)
}

fn fetch_within(url: &str, home: &Home, time: Duration) -> Result<Found, Diagnostic> {
    let download = Download::start(file_urls(url), Limits { time, bytes: MOST_BYTES }, || ());
    install_downloaded(url, download.wait(), home)
}

/// A [`fetch`] that goes on while the window is drawn.
pub struct Fetch {
    url: String,
    home: Home,
    download: Download,
}

impl Fetch {
    pub fn start(url: String, home: Home, wake: impl FnOnce() + Send + 'static) -> Self {
        let download = Download::start(file_urls(&url), Limits { time: TIMEOUT, bytes: MOST_BYTES }, wake);
        Self { url, home, download }
    }

    /// Installs the ROM once it has come.
    pub fn poll(&self) -> Option<Result<Found, Diagnostic>> {
        Some(install_downloaded(&self.url, self.download.poll()?, &self.home))
    }
}

/// The address of the image, or of each table. A query such as `?raw=true` goes with every file.
fn file_urls(url: &str) -> Vec<String> {
    let url = url.trim().split('#').next().unwrap_or_default();
    let (path, query) = url.split_at(url.find('?').unwrap_or(url.len()));
    if path.to_lowercase().ends_with(".rom") {
        return vec![url.to_owned()];
    }
    let folder = tables::TABLES.iter().find_map(|table| path.strip_suffix(table.file)).unwrap_or(path);
    tables::TABLES.iter().map(|table| format!("{}/{}{query}", folder.trim_end_matches('/'), table.file)).collect()
}

fn install_downloaded(url: &str, downloaded: Downloaded, home: &Home) -> Result<Found, Diagnostic> {
    let image = match <[Vec<u8>; 1]>::try_from(downloaded?) {
        Ok([image]) => image,
        Err(headers) => {
            let texts = headers.iter().map(|bytes| String::from_utf8_lossy(bytes).into_owned());
            tables::assemble(file_urls(url).into_iter().zip(texts).map(Ok))?
        }
    };
    store(verify(url, image)?, home)
}

fn read(path: &Path) -> Result<(Rom, Vec<u8>), Diagnostic> {
    let is_table = tables::TABLES.iter().any(|table| path.ends_with(table.file));
    let image = if files::is_folder(path) || is_table {
        let folder = if is_table { path.with_file_name("") } else { path.to_owned() };
        // A whole checkout of emu145 keeps them one level down.
        let inner = folder.join("pmkemu");
        let folder = if files::is_folder(&inner) { inner } else { folder };
        tables::assemble(tables::TABLES.iter().map(|table| {
            let path = folder.join(table.file);
            Ok((path.display().to_string(), String::from_utf8_lossy(&read_file(&path)?).into_owned()))
        }))?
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

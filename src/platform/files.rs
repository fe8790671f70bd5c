//! Reads files within a limit, and writes them whole or not at all.
//!
//! In a browser the data folder is the site's storage, files that the user picks are in memory, and writing
//! anywhere else is a download.

use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::clock::SystemTime;
use super::environment::IN_BROWSER;
use super::system::disk;
pub(crate) use super::system::disk::{absolute, exists, list};
use crate::diagnostic::Diagnostic;
use crate::machine::{Text, text};

/// The most bytes that a file, or a member of a zip, may have, unless its reader sets another limit.
pub(crate) const SIZE_LIMIT: u64 = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    File,
    Folder,
    /// A pipe or a device.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a browser has neither"))]
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Info {
    pub kind: Kind,
    pub size: u64,
    pub modified: SystemTime,
}

/// Follows links.
pub(crate) fn info(path: &Path) -> Option<Info> {
    disk::info(path).ok()
}

pub(crate) fn is_file(path: &Path) -> bool {
    info(path).is_some_and(|info| info.kind == Kind::File)
}

pub(crate) fn is_folder(path: &Path) -> bool {
    info(path).is_some_and(|info| info.kind == Kind::Folder)
}

/// Whether two paths lead to one file, through links too.
pub(crate) fn are_the_same(one: &Path, other: &Path) -> bool {
    disk::resolved(one).is_some_and(|one| Some(one) == disk::resolved(other))
}

/// Resolves `.` and `..` by the names alone.
pub(crate) fn without_dots(path: &Path) -> std::path::PathBuf {
    use std::path::{Component, PathBuf};
    let mut resolved = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = resolved.pop(),
            _ => resolved.push(part),
        }
    }
    resolved
}

pub(crate) fn too_large(file: &str) -> Diagnostic {
    larger_than(file, SIZE_LIMIT)
}

pub(crate) fn larger_than(file: &str, limit: u64) -> Diagnostic {
    let limit = limit >> 20;
    Diagnostic::new(file, text!("the file is larger than the limit of {limit} MB", "файл больше предела в {limit} МБ"))
}

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    read_file_within(path, SIZE_LIMIT)
}

/// Reads an ordinary file. A pipe or a device could keep us waiting for ever, so it is not even opened.
pub(crate) fn read_file_within(path: &Path, limit: u64) -> Result<Vec<u8>, Diagnostic> {
    let file = path.display().to_string();
    let info = disk::info(path).map_err(|error| unreadable(&file, &error))?;
    let refusal = match info.kind {
        Kind::Folder => text!("this is a folder, not a file", "это папка, а не файл"),
        Kind::Other => text!("this is a pipe or a device, not a file", "это канал или устройство, а не файл"),
        Kind::File if info.size > limit => return Err(larger_than(&file, limit)),
        Kind::File => return read_within(&file, disk::open(path).map_err(|error| unreadable(&file, &error))?, limit),
    };
    Err(Diagnostic::new(&file, refusal))
}

pub(crate) fn read_limited(file: &str, reader: impl Read) -> Result<Vec<u8>, Diagnostic> {
    read_within(file, reader, SIZE_LIMIT)
}

/// Reads to the end, but never more than the limit, whatever size was promised.
pub(crate) fn read_within(file: &str, reader: impl Read, limit: u64) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    reader.take(limit + 1).read_to_end(&mut bytes).map_err(|error| unreadable(file, &error))?;
    if bytes.len() as u64 > limit { Err(larger_than(file, limit)) } else { Ok(bytes) }
}

/// A failure leaves the old contents.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    disk::replace(path, bytes)
        .map_err(|error| failed(path, &text!("cannot write the file", "не удалось записать файл"), &error))
}

/// A browser stores the data folder in the background, so a write that was accepted may fail later.
pub(crate) fn check_earlier_writes(folder: &Path) -> Result<(), Diagnostic> {
    disk::check_earlier_writes()
        .map_err(|error| failed(folder, &text!("cannot store the changes", "не удалось сохранить изменения"), &error))
}

/// False in a browser that has not promised to leave the data folder alone.
pub(crate) fn is_data_folder_persistent() -> bool {
    disk::is_persistent()
}

/// Makes its parents too. It is no failure if the folder is there.
pub(crate) fn create_folder(path: &Path) -> Result<(), Diagnostic> {
    disk::create_folder(path)
        .map_err(|error| failed(path, &text!("cannot make this folder", "не удаётся создать эту папку"), &error))
}

pub(crate) fn remove(path: &Path) -> Result<(), Diagnostic> {
    disk::remove(path).map_err(|error| failed(path, &text!("cannot delete it", "не удаётся удалить"), &error))
}

pub(crate) fn rename(from: &Path, to: &Path) -> Result<(), Diagnostic> {
    disk::rename(from, to).map_err(|error| failed(from, &text!("cannot rename it", "не удаётся переименовать"), &error))
}

/// Whether Windows would take this name for a device, or quietly drop the end of it.
pub(crate) fn is_reserved_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let port = stem.strip_prefix("COM").or_else(|| stem.strip_prefix("LPT"));
    let is_port = port.is_some_and(|number| number.chars().count() == 1 && "0123456789¹²³".contains(number));
    is_port || ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&&*stem) || name.ends_with(['.', ' '])
}

fn failed(path: &Path, failure: &Text, error: &io::Error) -> Diagnostic {
    Diagnostic::new(&path.display().to_string(), explained(failure, error))
}

fn unreadable(file: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::new(file, explained(&text!("cannot read the file", "не удалось прочитать файл"), error))
}

fn explained(failure: &Text, error: &io::Error) -> Text {
    use crate::machine::Language::{English, Russian};
    let cause = match error.kind() {
        ErrorKind::NotFound => text!("no such file or folder", "нет такого файла или папки"),
        ErrorKind::PermissionDenied => text!("permission denied", "нет прав доступа"),
        ErrorKind::IsADirectory => text!("it is a folder", "это папка"),
        ErrorKind::InvalidFilename => text!("the system does not allow this name", "система не допускает такого имени"),
        ErrorKind::StorageFull => text!("the disk is full", "на диске нет места"),
        ErrorKind::QuotaExceeded if IN_BROWSER => text!(
            "the browser's storage is full; delete some saves, or export this one",
            "хранилище браузера заполнено; удалите лишние сохранения или экспортируйте это",
        ),
        ErrorKind::ReadOnlyFilesystem if IN_BROWSER => text!(
            "the browser does not let this site store anything; allow it, or export your work",
            "браузер не даёт этому сайту ничего хранить; разрешите хранение или экспортируйте работу",
        ),
        ErrorKind::QuotaExceeded => text!("the disk quota is used up", "дисковая квота исчерпана"),
        ErrorKind::ReadOnlyFilesystem => text!("the disk is read-only", "диск доступен только для чтения"),
        _ => Text::same(error.to_string()),
    };
    let [english, russian] = [English, Russian].map(|tongue| format!("{}: {}", failure.get(tongue), cause.get(tongue)));
    Text::new(english, russian)
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};

    use super::*;

    fn refusal(path: &Path) -> String {
        read_file(path).unwrap_err().message().to_string()
    }

    #[test]
    fn only_ordinary_files_within_the_limit_are_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("big");
        assert!(refusal(&path).contains("no such file"));
        File::create(&path).unwrap().set_len(SIZE_LIMIT + 1).unwrap();
        assert!(refusal(&path).contains("4 MB"));
        assert!(refusal(folder.path()).contains("folder"));
        assert_eq!(read_limited("endless", io::repeat(0)), Err(too_large("endless")));
        #[cfg(unix)]
        assert!(refusal(Path::new("/dev/zero")).contains("device"));
    }

    #[test]
    fn writing_replaces_the_file_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        write_atomically(&path, b"first and longer").unwrap();
        write_atomically(&path, b"second").unwrap();
        assert_eq!(read_file(&path).unwrap(), b"second");
        assert!(write_atomically(folder.path(), b"").is_err());
        assert!(write_atomically(&path.join("below"), b"").is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_reader_may_set_its_own_limit() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("big");
        File::create(&path).unwrap().set_len(6 << 20).unwrap();
        assert_eq!(read_file_within(&path, 6 << 20).unwrap().len(), 6 << 20);
        assert!(read_file_within(&path, 5 << 20).unwrap_err().to_string().contains("5 MB"));
    }

    #[test]
    fn names_that_windows_keeps_for_itself_are_known() {
        for name in ["CON", "con.json", "Nul .tar.gz", "COM1", "lpt²", "AUX.", "game.", "game "] {
            assert!(is_reserved_name(name), "{name}");
        }
        for name in ["CONTEST", "COM", "COM12", "my con.json", "Луна 1.5"] {
            assert!(!is_reserved_name(name), "{name}");
        }
    }
}

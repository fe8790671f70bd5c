//! Reads files within a limit, and writes them whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::machine::{Text, text};

/// The most bytes that a file, or a member of a zip, may have.
pub(crate) const SIZE_LIMIT: u64 = 4 << 20;

pub(crate) fn too_large(file: &str) -> Diagnostic {
    let limit = SIZE_LIMIT >> 20;
    Diagnostic::new(file, text!("the file is larger than the limit of {limit} MB", "файл больше предела в {limit} МБ"))
}

/// Reads an ordinary file. A pipe or a device could keep us waiting for ever, so it is not even opened.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let file = path.display().to_string();
    let metadata = fs::metadata(path).map_err(|error| unreadable(&file, &error))?;
    if metadata.is_dir() {
        return Err(Diagnostic::new(&file, text!("this is a folder, not a file", "это папка, а не файл")));
    }
    if !metadata.is_file() {
        let message = text!("this is a pipe or a device, not a file", "это канал или устройство, а не файл");
        return Err(Diagnostic::new(&file, message));
    }
    if metadata.len() > SIZE_LIMIT {
        return Err(too_large(&file));
    }
    read_limited(&file, File::open(path).map_err(|error| unreadable(&file, &error))?)
}

/// Reads to the end, but never more than the limit, whatever size was promised.
pub(crate) fn read_limited(file: &str, reader: impl Read) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    reader.take(SIZE_LIMIT + 1).read_to_end(&mut bytes).map_err(|error| unreadable(file, &error))?;
    if bytes.len() as u64 > SIZE_LIMIT { Err(too_large(file)) } else { Ok(bytes) }
}

/// Writes beside the file and renames, so that a failure leaves the old contents.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    replace(path, bytes).map_err(|error| {
        let message = explained(&text!("cannot write the file", "не удалось записать файл"), &error);
        Diagnostic::new(&path.display().to_string(), message)
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link stays a link: it is its target that gets replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    match &old {
        Some(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Some(old) if !old.is_file() => return Err(io::Error::other("it is a pipe or a device")),
        Some(old) if old.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
        _ => {}
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Unlike `tempfile`'s own, a file made this way gets the user's usual permissions.
    let mut temporary = tempfile::Builder::new().prefix(".mk61-").make_in(folder, |name| File::create_new(name))?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.write_all(bytes)?;
    temporary.as_file().sync_all()?;
    temporary.persist(&path).map(drop).map_err(|failure| failure.error)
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
        ErrorKind::StorageFull => text!("the disk is full", "на диске нет места"),
        _ => Text::same(error.to_string()),
    };
    let [english, russian] = [English, Russian].map(|tongue| format!("{}: {}", failure.get(tongue), cause.get(tongue)));
    Text::new(english, russian)
}

#[cfg(test)]
mod tests {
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
}

//! The file system.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::platform::files::{Info, Kind, is_reserved_name};

pub fn info(path: &Path) -> io::Result<Info> {
    let metadata = fs::metadata(path)?;
    let kind = match metadata.file_type() {
        kind if kind.is_file() => Kind::File,
        kind if kind.is_dir() => Kind::Folder,
        _ => Kind::Other,
    };
    Ok(Info { kind, size: metadata.len(), modified: metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH) })
}

/// Whether the name is taken, if only by a broken link.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// What a folder holds, in no order.
pub fn list(folder: &Path) -> io::Result<impl Iterator<Item = PathBuf> + use<>> {
    Ok(fs::read_dir(folder)?.flatten().map(|entry| entry.path()))
}

pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// The one name of a file that is there.
pub fn resolved(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok()
}

pub fn open(path: &Path) -> io::Result<File> {
    File::open(path)
}

pub fn create_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// Writes beside the file and renames.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if cfg!(windows) && path.file_name().is_some_and(|name| is_reserved_name(&name.to_string_lossy())) {
        return Err(ErrorKind::InvalidFilename.into());
    }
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

/// A write has reached the disk by the time that it returns.
pub fn check_earlier_writes() -> io::Result<()> {
    Ok(())
}

pub fn is_persistent() -> bool {
    true
}

//! What stands for a file system: the data folder is in the browser's storage, and other files are in memory.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub use super::storage::{check_earlier_writes, is_persistent};
use super::{page, storage};
use crate::platform::clock::SystemTime;
use crate::platform::files::{Info, Kind, without_dots};

pub const DATA_FOLDER: &str = "/mk61";

type Kept = (Info, Rc<[u8]>);

thread_local! {
    /// Files that were picked, dropped, linked or downloaded since the page was loaded.
    static IN_MEMORY: RefCell<BTreeMap<PathBuf, Kept>> = RefCell::default();
}

/// The storage's key for a path in the data folder.
fn key(path: &Path) -> Option<String> {
    let path = absolute(path);
    path.starts_with(DATA_FOLDER).then(|| path.to_string_lossy().into_owned())
}

/// There is no current folder, so this only resolves `.` and `..`.
pub fn absolute(path: &Path) -> PathBuf {
    without_dots(path)
}

/// The one name of a file that is there.
pub fn resolved(path: &Path) -> Option<PathBuf> {
    exists(path).then(|| absolute(path))
}

/// Makes a file readable at a path outside the data folder.
pub fn keep_in_memory(path: &Path, bytes: &[u8]) {
    let info = Info { kind: Kind::File, size: bytes.len() as u64, modified: SystemTime::now() };
    IN_MEMORY.with_borrow_mut(|files| files.insert(absolute(path), (info, bytes.into())));
}

fn in_memory(path: &Path) -> Option<Kept> {
    IN_MEMORY.with_borrow(|files| files.get(&absolute(path)).cloned())
}

pub fn info(path: &Path) -> io::Result<Info> {
    let file = match key(path) {
        Some(key) => storage::info(&key),
        None => in_memory(path).map(|(info, _)| info),
    };
    match file {
        Some(info) => Ok(info),
        // A folder is there for as long as it holds a file.
        None if list(path)?.next().is_some() => {
            Ok(Info { kind: Kind::Folder, size: 0, modified: SystemTime::UNIX_EPOCH })
        }
        None => Err(ErrorKind::NotFound.into()),
    }
}

pub fn exists(path: &Path) -> bool {
    info(path).is_ok()
}

pub fn list(folder: &Path) -> io::Result<impl Iterator<Item = PathBuf> + use<>> {
    let files: Vec<PathBuf> = match key(folder) {
        Some(key) => storage::keys(&key).into_iter().map(PathBuf::from).collect(),
        None => IN_MEMORY.with_borrow(|files| files.keys().cloned().collect()),
    };
    let resolved = absolute(folder);
    let child = |file: &PathBuf| Some(folder.join(file.strip_prefix(&resolved).ok()?.components().next()?));
    Ok(files.iter().filter_map(child).collect::<BTreeSet<_>>().into_iter())
}

pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    match key(path) {
        Some(key) => storage::open(&key),
        None => Ok(Box::new(Cursor::new(in_memory(path).ok_or(ErrorKind::NotFound)?.1))),
    }
}

pub fn create_folder(_path: &Path) -> io::Result<()> {
    Ok(())
}

pub fn remove(path: &Path) -> io::Result<()> {
    storage::remove(&key(path).ok_or(ErrorKind::PermissionDenied)?)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let (from, to) = key(from).zip(key(to)).ok_or(ErrorKind::PermissionDenied)?;
    storage::rename(&from, &to)
}

/// Outside the data folder, this is a download.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(key) = key(path) {
        return storage::write(&key, bytes);
    }
    page::save_as_download(&path.file_name().ok_or(ErrorKind::InvalidFilename)?.to_string_lossy(), bytes);
    keep_in_memory(path, bytes);
    Ok(())
}

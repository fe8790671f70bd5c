//! The whole data folder as one zip, which also moves it between computers and browsers.

#[cfg(test)]
mod tests;

use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{Home, saves};
use crate::diagnostic::{Diagnostic, quoted};
use crate::machine::text;
use crate::platform::files;

const MANIFEST: &str = "mk61-backup.json";
const VERSION: u64 = 1;
const MOST_FILES: usize = 20_000;
const MOST_BYTES: u64 = 512 << 20;
const DEEPEST: usize = 12;

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u64,
    /// The window that made it, whose session and settings are the ones to carry on with.
    #[serde(default)]
    window: usize,
}

/// What has come out of a backup.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Restored {
    /// How many files were not here already.
    pub added: usize,
    /// Where the session and the settings of the window that made it now are.
    pub session: Option<PathBuf>,
    pub settings: Option<PathBuf>,
}

/// `file` is the name that it will have, for errors.
pub fn make(home: &Home, file: &str) -> Result<Vec<u8>, Diagnostic> {
    let mut names = Vec::new();
    list(home.folder(), "", &mut names).ok_or_else(|| too_much(file))?;
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, bytes: &[u8]| {
        let options = SimpleFileOptions::default().compression_level(Some(2));
        zip.start_file(name, options).and_then(|()| Ok(zip.write_all(bytes)?)).map_err(|error| damaged(file, error))
    };
    let manifest = serde_json::json!(Manifest { version: VERSION, window: home.window() });
    add(MANIFEST, manifest.to_string().as_bytes())?;
    let mut room = MOST_BYTES;
    for (name, path) in names {
        let bytes = files::read_file_within(&path, MOST_BYTES)?;
        room = room.checked_sub(bytes.len() as u64).ok_or_else(|| too_much(file))?;
        add(&name, &bytes)?;
    }
    Ok(zip.finish().map_err(|error| damaged(file, error))?.into_inner())
}

/// `None` past the limits.
fn list(folder: &Path, prefix: &str, found: &mut Vec<(String, PathBuf)>) -> Option<()> {
    let mut paths: Vec<_> = files::list(folder).into_iter().flatten().collect();
    paths.sort();
    for path in paths {
        let name = format!("{prefix}{}", path.file_name()?.to_string_lossy());
        if !is_worth_keeping(&name) {
            continue;
        }
        if name.split('/').count() > DEEPEST || found.len() == MOST_FILES {
            return None;
        }
        if files::is_folder(&path) {
            list(&path, &format!("{name}/"), found)?;
        } else if files::is_file(&path) && !is_backup(&path) {
            found.push((name, path));
        }
    }
    Some(())
}

/// The rest is hidden, or means something only to a window that is open.
fn is_worth_keeping(name: &str) -> bool {
    let first = name.split('/').next().unwrap_or_default();
    let is_hidden = name.split('/').any(|part| part.starts_with('.'));
    !is_hidden && !["locks", "__MACOSX", MANIFEST].contains(&first) && !first.starts_with("unproven")
}

pub fn is_backup(path: &Path) -> bool {
    let read = |path| files::read_file_within(path, MOST_BYTES).ok();
    let is_zip = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    is_zip && read(path).and_then(|bytes| root_of(&ZipArchive::new(Cursor::new(bytes)).ok()?)).is_some()
}

/// A backup that was unpacked and packed again, as Safari makes people do, is inside a folder.
fn root_of(zip: &ZipArchive<impl Read + std::io::Seek>) -> Option<String> {
    let roots = zip.file_names().filter_map(|name| Some(name.ok()?.strip_suffix(MANIFEST)?.to_owned()));
    roots.filter(|root| root.is_empty() || root.ends_with(['/', '\\'])).min_by_key(String::len)
}

/// Adds what the data folder lacks, and writes over nothing. Nothing is written unless all of the backup can be read.
pub fn restore(home: &Home, path: &Path) -> Result<Restored, Diagnostic> {
    let (manifest, members) = read(path)?;
    let mut restored = Restored::default();
    let own_file = |name| home.file_of_window(name, manifest.window.max(1));
    for (name, bytes) in members {
        let wanted = home.folder().join(&name);
        // These can be fetched again, so a second copy is of no use.
        if (name.starts_with("collections") || wanted == home.rom_file()) && files::exists(&wanted) {
            continue;
        }
        let is_same = |place: &Path| files::read_file_within(place, bytes.len() as u64).is_ok_and(|old| old == bytes);
        let mut places = (1..).map(|number| place(home, &wanted, number));
        let place = places.find(|place| !files::exists(place) || is_same(place)).expect("the numbers never run out");
        if !files::exists(&place) {
            Home::store(&place, &bytes)?;
            restored.added += 1;
        }
        if wanted == own_file("autosave") {
            restored.session = Some(place);
        } else if wanted == own_file("settings") {
            restored.settings = Some(place);
        }
    }
    Ok(restored)
}

/// Where a file goes at the first try, the second and so on.
fn place(home: &Home, wanted: &Path, number: u64) -> PathBuf {
    let stem = wanted.file_stem().unwrap_or_default().to_string_lossy();
    let extension = wanted.extension().map(|extension| format!(".{}", extension.display())).unwrap_or_default();
    let is_a_windows_own = wanted.parent() == Some(home.folder())
        && extension == ".json"
        && ["autosave", "settings"].iter().any(|name| stem.starts_with(name));
    // An open window would write over its own files, so they go where Save or restore lists them.
    wanted.with_file_name(match number {
        _ if is_a_windows_own => format!("{}.unread-{number}.json", stem.split('.').next().unwrap_or_default()),
        1 => format!("{stem}{extension}"),
        _ => format!("{stem} ({number}){extension}"),
    })
}

type Member = (PathBuf, Vec<u8>);

fn read(path: &Path) -> Result<(Manifest, Vec<Member>), Diagnostic> {
    let file = &path.display().to_string();
    let bytes = files::read_file_within(path, MOST_BYTES)?;
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(file, error))?;
    let root = root_of(&zip).ok_or_else(|| {
        let message =
            text!("this is not a backup: it has no {MANIFEST}", "это не резервная копия: в ней нет {MANIFEST}");
        Diagnostic::new(file, message)
    })?;
    let manifest = zip.by_name(&format!("{root}{MANIFEST}")).map_err(|error| damaged(file, error))?;
    let manifest = files::read_limited(file, manifest)?;
    let manifest: Manifest = serde_json::from_slice(&manifest).map_err(|error| damaged(file, error))?;
    if manifest.version > VERSION {
        let version = manifest.version;
        let message = text!(
            "this backup is of version {version}, from a newer mk61; this one reads version {VERSION}",
            "это резервная копия версии {version} от более новой mk61, а эта читает версию {VERSION}",
        );
        return Err(Diagnostic::new(file, message));
    }
    if zip.len() > 2 * MOST_FILES || zip.decompressed_size().is_some_and(|size| size > u128::from(MOST_BYTES)) {
        return Err(too_much(file));
    }
    let (mut members, mut room) = (Vec::new(), MOST_BYTES);
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(|error| damaged(file, error))?;
        let whole_name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        let Some(name) = whole_name.strip_prefix(&root).filter(|_| !entry.is_dir()) else { continue };
        let name = name.replace('\\', "/");
        let inside = path_inside(&name).ok_or_else(|| {
            let name = quoted(&name);
            Diagnostic::new(file, text!("{name} is no place in the data folder", "{name} — не место в папке данных"))
        })?;
        if is_worth_keeping(&name) {
            let bytes = files::read_within(&format!("{file}/{name}"), entry, room)?;
            room -= bytes.len() as u64;
            members.push((inside, bytes));
        }
    }
    Ok((manifest, members))
}

/// With names that every system allows.
fn path_inside(name: &str) -> Option<PathBuf> {
    let allowed = |part: &str| {
        let part = part.replace(saves::is_forbidden, "_");
        let is_way_out = ["", ".", ".."].contains(&&*part);
        let part = part.trim_end_matches(['.', ' ']);
        (!is_way_out).then(|| if files::is_reserved_name(part) { format!("_{part}") } else { part.to_owned() })
    };
    name.split('/')
        .map(allowed)
        .collect::<Option<PathBuf>>()
        .filter(|path| (1..=DEEPEST).contains(&path.iter().count()))
}

fn damaged(file: &str, cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(file, text!("the backup is damaged: {cause}", "резервная копия повреждена: {cause}"))
}

fn too_much(file: &str) -> Diagnostic {
    let megabytes = MOST_BYTES >> 20;
    let message = text!(
        "a backup holds at most {MOST_FILES} files, {DEEPEST} folders deep, and {megabytes} MB in all",
        "в резервной копии помещается не больше {MOST_FILES} файлов на глубине до {DEEPEST} папок и {megabytes} МБ",
    );
    Diagnostic::new(file, message)
}

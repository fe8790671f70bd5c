//! Files that the user picks or drops.

use std::path::{Path, PathBuf};

use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::{disk, page};
use crate::diagnostic::Diagnostic;
use crate::machine::text;
use crate::platform::picker::{Choice, main_file};

/// One byte more than any reader takes, so that a larger file is refused as too large.
const MOST_BYTES: u32 = (64 << 20) + 1;
const MOST_FILES: usize = 256;

/// WebKit opens its picker only from within a click, so that is not left to the background.
pub fn choose_to_open(_folder: &Path, done: impl FnOnce(Choice) + 'static) {
    let picked = JsFuture::from(page::pick_files());
    spawn_local(async { done(receive(picked.await.map(|files| page::items(&files)).unwrap_or_default()).await) });
}

/// The browser chooses where a download goes.
pub fn choose_to_save(suggested: &Path) -> Option<PathBuf> {
    suggested.file_name().map(PathBuf::from)
}

/// Reads `File` objects into memory, side by side, and gives the one to open.
pub async fn receive(files: Vec<JsValue>) -> Choice {
    let mut paths = Vec::new();
    let mut room = MOST_BYTES;
    for file in &files {
        let name = page::field(file, "name");
        if paths.len() == MOST_FILES || room == 0 {
            let message = text!(
                "at most {MOST_FILES} files, of 64 MB in all, can be opened together",
                "вместе можно открыть не больше {MOST_FILES} файлов общим размером до 64 МБ",
            );
            return Err(Diagnostic::new(&name, message));
        }
        let bytes = page::read_file(file, room).await.map_err(|_| {
            let message = text!(
                "the browser cannot read it; if it is a folder, choose the files in it",
                "браузер не может это прочитать; если это папка, выберите файлы в ней",
            );
            Diagnostic::new(&name, message)
        })?;
        room -= bytes.length();
        let path: PathBuf = Path::new(&name).file_name().unwrap_or_default().into();
        disk::keep_in_memory(&path, &bytes.to_vec());
        paths.push(path);
    }
    Ok(main_file(paths))
}

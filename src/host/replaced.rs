//! Work that a load has replaced, kept on disk so that it outlives the window.
//!
//! A file is called `TIME-WINDOW-NUMBER KIND TITLE.json`. Games and the user's own work are counted apart, so that
//! starting many games never pushes out a program that was keyed in.

use std::path::PathBuf;

use super::saves::{self, Save};
use super::{Home, Replaced};
use crate::diagnostic::Diagnostic;
use crate::platform::clock::SystemTime;
use crate::platform::environment::IN_BROWSER;
use crate::platform::files;

/// Of each kind. The newest is kept whatever its size.
const MOST_FILES: usize = 20;
const MOST_BYTES: u64 = if IN_BROWSER { 1 << 20 } else { 32 << 20 };
const LONGEST_TITLE: usize = 48;

pub fn folder(home: &Home) -> PathBuf {
    home.folder().join("replaced")
}

/// Newest first. The name is the program's title, or empty if none was loaded.
pub fn list(home: &Home) -> Vec<Save> {
    let with_title = |save: Save| Save { name: save.name.splitn(3, ' ').nth(2).unwrap_or_default().to_owned(), ..save };
    newest_first(home).into_iter().map(with_title).collect()
}

pub fn keep(home: &Home, replaced: &Replaced) -> Result<(), Diagnostic> {
    let time = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis();
    let kind = if replaced.is_game { "game" } else { "work" };
    let title = replaced.name.as_deref().unwrap_or_default().replace(saves::is_forbidden, " ");
    let title: String = title.chars().take(LONGEST_TITLE).collect();
    let file = format!("{time:015}-{}-{:06} {kind} {title}.json", home.window(), replaced.number);
    files::create_folder(&folder(home))?;
    replaced.state.save(&folder(home).join(file))?;

    let mut bytes = 0;
    let of_this_kind = newest_first(home).into_iter().filter(|save| save.name.split(' ').nth(1) == Some(kind));
    for (newer, save) in of_this_kind.enumerate() {
        bytes += files::info(&save.path).map_or(0, |info| info.size);
        if newer >= MOST_FILES || (newer > 0 && bytes > MOST_BYTES) {
            // One that stays behind only takes up room.
            _ = files::remove(&save.path);
        }
    }
    Ok(())
}

/// By name, since files written together can have the same time.
fn newest_first(home: &Home) -> Vec<Save> {
    let mut all = saves::list_folder(&folder(home));
    all.sort_by(|left, right| right.name.cmp(&left.name));
    all
}

//! The saves that the user has named.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::Home;
use crate::diagnostic::Diagnostic;
use crate::machine::text;
use crate::platform::clock::SystemTime;
use crate::platform::files;
use crate::program::state::SavedState;

const LONGEST_NAME: usize = 80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save {
    pub name: String,
    pub path: PathBuf,
    pub modified: SystemTime,
}

impl Save {
    pub fn at(path: PathBuf, name: String) -> Option<Self> {
        Some(Self { name, modified: files::info(&path)?.modified, path })
    }
}

/// The named saves, newest first.
pub fn list(home: &Home) -> Vec<Save> {
    list_folder(&home.saves())
}

/// The saved states in a folder, named after their files, newest first.
pub(super) fn list_folder(folder: &Path) -> Vec<Save> {
    let describe = |path: PathBuf| {
        let name = path.file_name()?.to_str()?.strip_suffix(".json")?.to_owned();
        Save::at(path, name)
    };
    let mut saves: Vec<Save> = files::list(folder).into_iter().flatten().filter_map(describe).collect();
    saves.sort_by_key(|save| Reverse(save.modified));
    saves
}

/// Whether some system refuses this character in a file's name.
pub(super) fn is_forbidden(character: char) -> bool {
    character.is_control() || r#"/\:*?"<>|"#.contains(character)
}

/// Where a save of this name goes, if every system allows the name.
pub fn path(home: &Home, name: &str) -> Result<PathBuf, Diagnostic> {
    let name = name.trim();
    if name.is_empty() || name.starts_with('.') || name.chars().count() > LONGEST_NAME || name.contains(is_forbidden) {
        let message = text!(
            "a save's name has 1 to {LONGEST_NAME} characters, no dot at the start and none of / \\ : * ? \" < > |",
            "в имени сохранения от 1 до {LONGEST_NAME} знаков, без точки в начале и без / \\ : * ? \" < > |",
        );
        return Err(Diagnostic::new(name, message));
    }
    let file = format!("{name}.json");
    if files::is_reserved_name(&file) {
        let message = text!("Windows keeps this name for a device", "в Windows это имя занято устройством");
        return Err(Diagnostic::new(name, message));
    }
    Ok(home.saves().join(file))
}

pub fn save(home: &Home, name: &str, state: &SavedState) -> Result<(), Diagnostic> {
    let path = path(home, name)?;
    files::create_folder(&home.saves())?;
    state.save(&path)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::Session;
    use crate::package::Options;
    use crate::program::Program;
    use crate::{Engine, Model};

    #[test]
    fn named_saves_are_listed_and_deleted_and_stay_in_their_folder() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let state = Session::new(Model::Mk54, &Engine::Builtin).saved_state();
        save(&home, " Луна 1.5 ", &state).unwrap();
        for name in ["", "../out", "a/b", ".hidden", "a\nb", "CON", "nul.1"] {
            assert!(save(&home, name, &state).is_err(), "{name}");
        }
        let saves = list(&home);
        assert_eq!(saves.iter().map(|save| &save.name).collect::<Vec<_>>(), ["Луна 1.5"]);
        let calculator = Program::open(&saves[0].path).unwrap().load(&Engine::Builtin, &Options::default()).unwrap();
        assert_eq!(calculator.model(), Model::Mk54);
        files::remove(&saves[0].path).unwrap();
        assert_eq!(list(&home), []);
    }
}

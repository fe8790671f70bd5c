//! Named saves, and the autosave that brings the window back as it was left.

use std::cmp::Reverse;
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use super::{Home, Runner, Session, Stamp};
use crate::diagnostic::Diagnostic;
use crate::machine::text;
use crate::package::Options;
use crate::program::Program;
use crate::program::state::SavedState;

const LONGEST_NAME: usize = 80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save {
    pub name: String,
    pub path: PathBuf,
    pub modified: SystemTime,
}

/// The named saves, newest first.
pub fn list(home: &Home) -> Vec<Save> {
    let paths = fs::read_dir(home.saves()).into_iter().flatten().flatten().map(|entry| entry.path());
    let describe = |path: PathBuf| {
        let name = path.file_name()?.to_str()?.strip_suffix(".json")?.to_owned();
        Some(Save { name, modified: path.metadata().ok()?.modified().ok()?, path })
    };
    let mut saves: Vec<Save> = paths.filter_map(describe).collect();
    saves.sort_by_key(|save| Reverse(save.modified));
    saves
}

/// Where a save of this name goes, if every system allows the name.
pub fn path(home: &Home, name: &str) -> Result<PathBuf, Diagnostic> {
    let name = name.trim();
    let forbidden = |character: char| character.is_control() || r#"/\:*?"<>|"#.contains(character);
    if name.is_empty() || name.starts_with('.') || name.chars().count() > LONGEST_NAME || name.contains(forbidden) {
        let message = text!(
            "a save's name has 1 to {LONGEST_NAME} characters, no dot at the start and none of / \\ : * ? \" < > |",
            "в имени сохранения от 1 до {LONGEST_NAME} знаков, без точки в начале и без / \\ : * ? \" < > |",
        );
        return Err(Diagnostic::new(name, message));
    }
    Ok(home.saves().join(format!("{name}.json")))
}

pub fn save(home: &Home, name: &str, state: &SavedState) -> Result<(), Diagnostic> {
    Home::store(&path(home, name)?, state.to_json().as_bytes())
}

pub fn delete(save: &Save) -> Result<(), Diagnostic> {
    fs::remove_file(&save.path).map_err(|cause| {
        Diagnostic::new(
            &save.path.display().to_string(),
            text!("cannot delete it: {cause}", "не удаётся удалить: {cause}"),
        )
    })
}

pub struct Autosave {
    /// `None` if an unreadable autosave could not be moved out of harm's way.
    path: Option<PathBuf>,
    saved: Stamp,
}

impl Autosave {
    /// Restores the last session. One that cannot be opened is set aside, and the report says why and where.
    pub fn restore(home: &Home, session: &mut Session) -> (Self, Option<Diagnostic>) {
        let path = home.autosave_file();
        let open = |program: Program| match program.state() {
            Some(_) => session.open(program, Options::default()),
            None => {
                Err(Diagnostic::new(program.file(), text!("this is not a saved state", "это не сохранённое состояние")))
            }
        };
        let failure = path.symlink_metadata().ok().and_then(|_| Program::open(&path).and_then(open).err());
        session.forget_undos();
        let mut autosave = Self { path: Some(path.clone()), saved: session.stamp() };
        let report = failure.map(|error| match Home::set_aside(&path) {
            Ok(place) => {
                let place = place.display();
                error
                    .with_help(text!("the autosave has been set aside as {place}", "автосохранение отложено в {place}"))
            }
            Err(cause) => {
                autosave.path = None;
                error.with_help(text!(
                    "it cannot be set aside ({cause}), so nothing will be saved over it",
                    "отложить его не удалось ({cause}), поэтому поверх него ничего не сохраняется",
                ))
            }
        });
        (autosave, report)
    }

    /// Holds the session only to copy it, and not while the disk is busy.
    pub fn save_if_changed(&mut self, runner: &Runner) -> Result<(), Diagnostic> {
        let session = runner.lock();
        let Some(path) = self.path.as_ref().filter(|_| session.stamp() != self.saved) else {
            return Ok(());
        };
        let (stamp, state) = (session.stamp(), session.saved_state());
        drop(session);
        Home::store(path, state.to_json().as_bytes())?;
        self.saved = stamp;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Engine, Model};

    fn restored(home: &Home) -> (Runner, Autosave, Option<Diagnostic>) {
        let mut session = Session::new(Model::Mk61, &Engine::Builtin);
        let (autosave, report) = Autosave::restore(home, &mut session);
        (Runner::manual(session), autosave, report)
    }

    #[test]
    fn the_calculator_comes_back_as_it_was_left() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().join("new"));
        let (runner, mut autosave, report) = restored(&home);
        assert_eq!(report, None);
        runner.lock().edit(|memory| memory.registers[3] = "42".parse().unwrap());
        autosave.save_if_changed(&runner).unwrap();

        let (runner, _, report) = restored(&home);
        assert_eq!(report, None);
        assert_eq!(runner.lock().calculator().memory().registers[3].to_plain_string(), "42");
        assert!(!runner.lock().can_undo());
    }

    #[test]
    fn damaged_autosaves_are_set_aside_and_never_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let damaged = [r#"{"format": "mk61-state", "vers"#, "", "1 2 +"];
        for contents in damaged {
            fs::write(home.autosave_file(), contents).unwrap();
            let (runner, mut autosave, report) = restored(&home);
            assert!(report.unwrap().to_string().contains("set aside"));
            runner.lock().edit(|memory| memory.program[0] = 1);
            autosave.save_if_changed(&runner).unwrap();
        }
        for (number, contents) in (1..).zip(damaged) {
            assert_eq!(
                fs::read_to_string(folder.path().join(format!("autosave.unread-{number}.json"))).unwrap(),
                contents
            );
        }
    }

    #[test]
    fn named_saves_are_listed_and_deleted_and_stay_in_their_folder() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let state = Session::new(Model::Mk54, &Engine::Builtin).saved_state();
        save(&home, " Луна 1.5 ", &state).unwrap();
        for name in ["", "../out", "a/b", ".hidden", "a\nb"] {
            assert!(save(&home, name, &state).is_err(), "{name}");
        }
        let saves = list(&home);
        assert_eq!(saves.iter().map(|save| &save.name).collect::<Vec<_>>(), ["Луна 1.5"]);
        let calculator = Program::open(&saves[0].path).unwrap().load(&Engine::Builtin, &Options::default()).unwrap();
        assert_eq!(calculator.model(), Model::Mk54);
        delete(&saves[0]).unwrap();
        assert_eq!(list(&home), []);
    }
}

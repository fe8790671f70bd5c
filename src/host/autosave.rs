//! The autosave, which brings the window back as it was left.

use std::path::PathBuf;

use super::{Home, Replaced, Session, Stamp, replaced};
use crate::diagnostic::Diagnostic;
use crate::machine::text;
use crate::package::Options;
use crate::platform::files;
use crate::program::Program;
use crate::program::state::{Autosaver, SavedState};

pub struct Autosave {
    home: Home,
    writer: Autosaver,
    /// The file holds something that was not restored and could not be moved out of harm's way.
    is_blocked: bool,
    saved: Stamp,
    /// The number of the last replaced work that is on disk.
    last_replaced: u64,
}

/// A copy of what has to be written, so that the session runs on while the disk is busy.
pub struct Unsaved {
    stamp: Stamp,
    state: SavedState,
    replaced: Vec<Replaced>,
}

impl Autosave {
    /// Call [`Self::restore`] or [`Self::set_aside`] before anything is saved.
    pub fn new(home: &Home, session: &Session) -> Self {
        let writer = Autosaver::default();
        Self { home: home.clone(), writer, is_blocked: false, saved: session.stamp(), last_replaced: 0 }
    }

    /// Restores the last session. One that cannot be opened is set aside, and the error says why and where.
    pub fn restore(&mut self, session: &mut Session) -> Result<(), Diagnostic> {
        let path = self.home.autosave_file();
        if !files::exists(&path) {
            return Ok(());
        }
        let opened = Program::open(&path).and_then(|program| {
            if program.state().is_none() {
                let message = text!("this is not a saved state", "это не сохранённое состояние");
                return Err(Diagnostic::new(program.file(), message));
            }
            session.open(program, Options::default())
        });
        session.forget_undos();
        self.saved = session.stamp();
        opened.map_err(|error| match self.set_aside() {
            Ok(place) => {
                let place = place.display();
                error
                    .with_help(text!("the autosave has been set aside as {place}", "автосохранение отложено в {place}"))
            }
            Err(_) => error.with_help(text!(
                "it cannot be set aside, so nothing will be saved over it",
                "отложить его не удалось, поэтому поверх него ничего не сохраняется",
            )),
        })
    }

    /// Moves the last session to a name that nothing overwrites, and gives that name.
    pub fn set_aside(&mut self) -> Result<PathBuf, Diagnostic> {
        let moved = Home::set_aside(&self.home.autosave_file());
        self.is_blocked = moved.is_err();
        moved
    }

    pub fn unsaved(&self, session: &Session) -> Option<Unsaved> {
        if self.is_blocked || session.stamp() == self.saved {
            return None;
        }
        let replaced = session.replaced_since(self.last_replaced);
        Some(Unsaved { stamp: session.stamp(), state: session.saved_state(), replaced })
    }

    /// Replaced work goes first, since until then the old autosave may be its only copy.
    pub fn save(&mut self, unsaved: &Unsaved) -> Result<(), Diagnostic> {
        for work in &unsaved.replaced {
            replaced::keep(&self.home, work)?;
            self.last_replaced = work.number;
        }
        files::create_folder(self.home.folder())?;
        self.writer.save(&self.home.autosave_file(), &unsaved.state)?;
        self.saved = unsaved.stamp;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::{Engine, Model};

    fn restored(home: &Home) -> (Session, Autosave, Result<(), Diagnostic>) {
        let mut session = Session::new(Model::Mk61, &Engine::Builtin);
        let mut autosave = Autosave::new(home, &session);
        let outcome = autosave.restore(&mut session);
        (session, autosave, outcome)
    }

    fn save(autosave: &mut Autosave, session: &Session) {
        autosave.save(&autosave.unsaved(session).unwrap()).unwrap();
    }

    #[test]
    fn the_calculator_comes_back_as_it_was_left() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().join("new"));
        let (mut session, mut autosave, outcome) = restored(&home);
        assert_eq!(outcome, Ok(()));
        session.edit(|memory| memory.registers[3] = "42".parse().unwrap());
        save(&mut autosave, &session);

        let (session, autosave, outcome) = restored(&home);
        assert_eq!(outcome, Ok(()));
        assert_eq!(session.calculator().memory().registers[3].to_plain_string(), "42");
        assert!(!session.can_undo() && autosave.unsaved(&session).is_none());
    }

    #[test]
    fn damaged_autosaves_are_set_aside_and_never_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let damaged = [r#"{"format": "mk61-state", "vers"#, "", "1 2 +"];
        for contents in damaged {
            fs::write(home.autosave_file(), contents).unwrap();
            let (mut session, mut autosave, outcome) = restored(&home);
            assert!(outcome.unwrap_err().to_string().contains("set aside"));
            session.edit(|memory| memory.program[0] = 1);
            save(&mut autosave, &session);
        }
        for (number, contents) in (1..).zip(damaged) {
            let kept = folder.path().join(format!("autosave.unread-{number}.json"));
            assert_eq!(fs::read_to_string(kept).unwrap(), contents);
        }
    }

    #[test]
    fn no_number_of_games_pushes_out_the_users_own_work() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let (mut session, mut autosave, _) = restored(&home);
        session.edit(|memory| memory.program[0] = 0x22);
        let game = Program::read("game", br#"{"version": 1, "title": "A/B", "steps": "1 +"}"#).unwrap();
        for _ in 0..25 {
            session.open(game.clone(), Options::default()).unwrap();
            session.edit(|memory| memory.registers[0] = "1".parse().unwrap());
            save(&mut autosave, &session);
        }
        let kept = replaced::list(&home);
        assert_eq!((kept.len(), kept[0].name.as_str(), kept[20].name.as_str()), (21, "A B", ""));
        let oldest = Program::open(&kept[20].path).unwrap().load(&Engine::Builtin, &Options::default()).unwrap();
        assert_eq!(oldest.memory().program[0], 0x22);
    }
}

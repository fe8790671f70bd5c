//! The autosave, which brings the window back as it was left.

use std::path::PathBuf;

use super::kept::{self, Kept};
use super::{Home, Left, Session, Stamp};
use crate::diagnostic::Diagnostic;
use crate::machine::text;
use crate::platform::files;
use crate::program::Program;
use crate::program::state::{Autosaver, SavedState};

pub struct Autosave {
    home: Home,
    writer: Autosaver,
    /// The file holds something that was not restored and could not be moved out of harm's way.
    is_blocked: bool,
    saved: Stamp,
    /// The number of the last work that left the calculator and is on the disk.
    last_kept: u64,
    /// What has had to make room since the user was last told.
    dropped: Vec<Kept>,
}

/// A copy of what has to be written, so that the session runs on while the disk is busy.
pub struct Unsaved {
    stamp: Stamp,
    state: SavedState,
    left: Vec<Left>,
}

impl Autosave {
    /// Call [`Self::restore`] or [`Self::set_aside`] before anything is saved.
    pub fn new(home: &Home, session: &Session) -> Self {
        let (writer, saved) = (Autosaver::default(), session.stamp());
        Self { home: home.clone(), writer, is_blocked: false, saved, last_kept: 0, dropped: Vec::new() }
    }

    /// Restores the last session, and gives its warnings. One that cannot be opened is set aside, and the error says
    /// why and where.
    pub fn restore(&mut self, session: &mut Session) -> Result<Vec<Diagnostic>, Diagnostic> {
        let path = self.home.autosave_file();
        if !files::exists(&path) {
            return Ok(Vec::new());
        }
        let opened = Program::open(&path).and_then(|program| {
            let message = text!("this is not a saved state", "это не сохранённое состояние");
            session.resume(&program, program.state().ok_or_else(|| Diagnostic::new(program.file(), message))?)?;
            Ok(program.warnings().to_vec())
        });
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

    pub fn unsaved(&self, session: &mut Session) -> Option<Unsaved> {
        if session.stamp() == self.saved {
            return None;
        }
        let left = session.work_left_since(self.last_kept);
        Some(Unsaved { stamp: session.stamp(), state: session.saved_with_history(), left })
    }

    pub fn check_earlier_writes(&self) -> Result<(), Diagnostic> {
        files::check_earlier_writes(self.home.folder())
    }

    pub fn take_dropped(&mut self) -> Vec<Kept> {
        std::mem::take(&mut self.dropped)
    }

    /// Work that has left goes first, since until then the old autosave may be its only copy.
    pub fn save(&mut self, unsaved: &Unsaved) -> Result<(), Diagnostic> {
        for left in &unsaved.left {
            self.dropped.extend(kept::keep(&self.home, left)?);
            self.last_kept = left.number;
        }
        if self.is_blocked {
            return Ok(());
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

    fn restored(home: &Home) -> (Session, Autosave, Result<Vec<Diagnostic>, Diagnostic>) {
        let mut session = Session::new(Model::Mk61, &Engine::Builtin);
        let mut autosave = Autosave::new(home, &session);
        let outcome = autosave.restore(&mut session);
        (session, autosave, outcome)
    }

    fn save(autosave: &mut Autosave, session: &mut Session) {
        autosave.save(&autosave.unsaved(session).unwrap()).unwrap();
    }

    #[test]
    fn the_calculator_comes_back_as_it_was_left() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().join("new"));
        let (mut session, mut autosave, outcome) = restored(&home);
        assert_eq!(outcome, Ok(Vec::new()));
        session.edit(|memory| memory.registers[3] = "42".parse().unwrap());
        save(&mut autosave, &mut session);

        let (mut session, autosave, outcome) = restored(&home);
        assert_eq!(outcome, Ok(Vec::new()));
        assert_eq!(session.calculator().memory().registers[3].to_plain_string(), "42");
        assert!(!session.can_undo_load() && autosave.unsaved(&mut session).is_none());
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
            save(&mut autosave, &mut session);
        }
        for (number, contents) in (1..).zip(damaged) {
            let kept = folder.path().join(format!("autosave.unread-{number}.json"));
            assert_eq!(fs::read_to_string(kept).unwrap(), contents);
        }
    }
}

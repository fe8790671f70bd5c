//! Makes a backup of everything, and carries on from one.

use std::path::Path;

use super::Request;
use super::app::App;
use super::names::brief;
use super::settings::Settings;
use crate::diagnostic::Diagnostic;
use crate::host::backup;
use crate::platform::files;

impl App {
    pub(super) fn back_up(&mut self, path: &Path) -> Result<(), Diagnostic> {
        // Where saving fails, a backup of what was saved before matters all the more.
        if let Err(failure) = self.save_now() {
            self.dialogs.report(failure);
        }
        files::write_atomically(path, &backup::make(&self.home, &path.display().to_string())?)?;
        self.dialogs.close();
        let name = brief(&path.file_name().unwrap_or_default().to_string_lossy());
        self.requests.push(Request::Say(self.words.with("said-backed-up", &[("name", name.into())])));
        Ok(())
    }

    /// Its session is opened as any save is, so Undo brings back the one that it replaces.
    pub(super) fn restore_backup(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let restored = backup::restore(&self.home, path)?;
        self.dialogs.close();
        match restored.settings.as_deref().map(Settings::read) {
            Some(Ok(theirs)) => {
                self.settings.adopt(theirs);
                self.play.set_preferences(self.settings.play.clone());
            }
            Some(Err(error)) => self.dialogs.report(error),
            None => {}
        }
        if self.rom.is_none() && !self.settings.prefers_builtin && files::exists(&self.home.rom_file()) {
            self.requests.push(Request::UseChips);
        }
        self.requests.extend(restored.session.map(Request::OpenFile));
        self.requests.push(Request::Say(self.words.with("said-restored", &[("count", restored.added.into())])));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gui::Question;
    use crate::gui::settings::Theme;
    use crate::gui::testing::Window;
    use crate::host::saves;

    #[test]
    fn a_backup_carries_the_work_to_another_computer_and_undo_brings_back_what_was_there() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("all.zip");
        let mut old = Window::new();
        old.calculate("4 2");
        old.app().settings.theme = Theme::Light;
        let state = old.session().saved_state();
        saves::save(&old.app().home, "Луна", &state).unwrap();
        old.request(Request::BackUp(path.clone()));

        let mut new = Window::new();
        new.calculate("7");
        new.request(Request::OpenFile(path));
        new.settle();
        assert_eq!(new.tube(), "42.");
        assert_eq!(new.app().settings.theme, Theme::Light);
        assert_eq!(saves::list(&new.app().home)[0].name, "Луна");
        new.request(Request::Undo);
        new.settle();
        assert_eq!(new.tube(), "7.");
    }

    #[test]
    fn version_1_is_still_restored() {
        let mut window = Window::new();
        let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/backup-1.zip");
        window.request(Request::RestoreBackup(fixture));
        window.settle();
        assert_eq!(window.tube(), "42.");
        assert_eq!(window.app().play.preferences().best_scores["pacman"], 1230.0);
        assert!(window.app().home.programs().join("квадрат.mk61").exists());
        window.request(Request::Ask(Question::Saves));
        window.click("Restore: Луна");
    }
}

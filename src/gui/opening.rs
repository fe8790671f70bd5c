//! Every way in which a program or a text gets into the calculator.

use std::path::{Path, PathBuf};

use super::app::App;
use super::bars::{Notice, Remedy};
use super::names::brief;
use super::{Decision, Panel, Request, mk52_files, typing};
use crate::chips::rom::Rom;
use crate::diagnostic::Diagnostic;
use crate::host::{backup, kept};
use crate::machine::Model;
use crate::package::Options;
use crate::platform::clock::Instant;
use crate::platform::files;
use crate::program::Program;
use crate::python;
use crate::set_up::looks_like_keys;

impl App {
    pub(super) fn open_file(&mut self, now: Instant, path: PathBuf) -> Result<(), Diagnostic> {
        if let Some(request) =
            is_rom(&path).then(|| Request::InstallRom(path.clone())).or_else(|| mk52_files::request_for(&path))
        {
            self.requests.push(request);
            return Ok(());
        }
        if backup::is_backup(&path) {
            self.requests.push(Request::RestoreBackup(path));
            return Ok(());
        }
        let (program, options) = self.settings.find_program(&path, Options::default())?;
        self.open(now, program, options)
    }

    /// A game starts with the settings that it last had, unless `options` has some.
    pub(super) fn open(&mut self, now: Instant, program: Program, options: Options) -> Result<(), Diagnostic> {
        let mut preferred = options.clone();
        if options.settings.is_empty() {
            preferred.settings = self.settings.last_settings_of(&program.key());
            if program.state().is_none() {
                program.manifest().prefer_language(self.words.language(), &mut preferred);
            }
        }
        // A file that names no model goes into the one that the user chose.
        if !program.is_guided() && program.state().is_none() && self.settings.model != Model::default() {
            preferred.model.get_or_insert(self.settings.model);
        }
        // The program may not fit that model, or may have lost those settings.
        if preferred == options || self.load(&program, preferred).is_err() {
            self.load(&program, options)?;
        }
        let has_page = self.runner.lock().loaded().is_some_and(|loaded| {
            let program = &loaded.program;
            program.is_guided() || program.manual(self.words.language()).is_some() || program.part(1).is_some()
        });
        if has_page && !self.settings.compact {
            self.requests.push(Request::Show(Panel::Game));
        }
        self.announce(now, "said-opened", &program);
        Ok(())
    }

    pub(super) fn new_game(&mut self, options: Options) -> Result<(), Diagnostic> {
        let Some(program) = self.runner.lock().loaded().map(|loaded| loaded.program.clone()) else { return Ok(()) };
        let mut options = if program.is_guided() { options.seeded() } else { options };
        let program = program.reopened(&options)?;
        // Its files may have changed since these were chosen.
        let settings = &program.manifest().settings;
        options.settings.retain(|name, _| settings.iter().any(|setting| setting.name.eq_ignore_ascii_case(name)));
        self.load(&program, options.clone())?;
        self.settings.remember_settings_of(&program, &options);
        Ok(())
    }

    /// Keeps the registers, as a program in several parts needs.
    pub(super) fn open_steps(&mut self, now: Instant, program: &Program) -> Result<(), Diagnostic> {
        self.crash_guard.arm();
        self.runner.lock().load_steps_alone(program)?;
        self.announce(now, "said-opened-steps", program);
        Ok(())
    }

    fn load(&mut self, program: &Program, options: Options) -> Result<(), Diagnostic> {
        self.crash_guard.arm();
        let mut session = self.runner.lock();
        session.open(program.clone(), options).map(|()| session.pass_prints())
    }

    fn announce(&mut self, now: Instant, said: &str, program: &Program) {
        self.dialogs.close();
        for warning in program.warnings() {
            self.dialogs.report(warning.clone());
        }
        if let Some(path) = program.path() {
            // The window's own files come and go.
            let folder = path.parent().unwrap_or(path);
            let is_autosave = program.state().is_some() && folder == files::absolute(self.home.folder());
            if !is_autosave && folder != files::absolute(&kept::folder(&self.home)) {
                self.settings.remember(path);
            }
        }
        let title = brief(self.words.text(&program.title()));
        self.notice =
            Some(Notice::new(self.words.with(said, &[("title", title.into())]), now).offering(Remedy::UndoLoad));
    }

    /// A number goes into X. Other text is a program or keys, and the user says which if it could be either.
    pub(super) fn paste(&mut self, now: Instant, text: String) -> Result<(), Diagnostic> {
        if let Some(number) = typing::pasted_number(&text) {
            return self.enter_number(number);
        }
        let name = self.words.get("clipboard");
        if python::is_python(&text) == Some(true) {
            return self.open(now, Program::read(&format!("{name}.py"), text.as_bytes())?, Options::default());
        }
        if looks_like_keys(&text) {
            self.requests.push(Request::Decide(Decision::Pasted(text)));
            return Ok(());
        }
        self.open(now, Program::read(&name, text.as_bytes())?, Options::default())
    }
}

fn is_rom(path: &Path) -> bool {
    files::read_file_within(path, Rom::BYTES as u64).is_ok_and(|image| Rom::new(&image).is_ok())
}

//! Carries out what the user asks for.

use std::path::Path;
use std::time::Instant;

use egui::{Context, ViewportCommand};

use super::app::App;
use super::bars::{self, Notice};
use super::dialogs::Question;
use super::{Panel, Request, dock};
use crate::calculator::Engine;
use crate::chips::rom::Rom;
use crate::diagnostic::Diagnostic;
use crate::expression::Slot;
use crate::formats::{Action, Export, export, parse_keys};
use crate::host::Pace;
use crate::host::rom::{self, Found};
use crate::machine::{Activity, Angle, Model, Number, StackRegister};
use crate::package::Options;
use crate::platform::files::write_atomically;
use crate::program::Program;

impl App {
    pub(super) fn carry_out(&mut self, ctx: &Context, now: Instant) {
        while !self.requests.is_empty() {
            for request in std::mem::take(&mut self.requests) {
                if let Err(error) = self.act(ctx, now, request) {
                    self.dialogs.report(error);
                }
            }
        }
    }

    fn act(&mut self, ctx: &Context, now: Instant, request: Request) -> Result<(), Diagnostic> {
        match request {
            Request::Change(change) => change(&mut self.runner.lock())?,
            Request::NewGame(options) => self.runner.lock().restart(options)?,
            Request::Redo => self.runner.lock().redo(),
            Request::Undo if self.runner.lock().is_in_mid_game() => self.runner.lock().take_back(),
            Request::Open(program, options) => self.open(now, program, options)?,
            Request::OpenFile(path) if is_rom(&path) => self.requests.push(Request::InstallRom(path)),
            Request::OpenFile(path) => self.open(now, Program::open(path)?, Options::default())?,
            Request::OpenHunter => self.open(now, Program::bundled("hunter")?, Options::default())?,
            Request::Export(format, path) => self.export(format, &path)?,
            Request::SaveListing(path) => {
                self.workbench.save_listing(path.clone())?;
                self.wrote(&path);
            }
            Request::SetModel(model) => {
                self.settings.model = model;
                self.runner.lock().set_model(model);
            }
            Request::Report(diagnostic) => return Err(diagnostic),
            Request::Say(words) => self.notice = Some(Notice::new(words, now)),
            Request::Show(panel) => self.rearrange(ctx, panel, true),
            Request::Hide(panel) => self.rearrange(ctx, panel, false),
            Request::Toggle(panel) => self.rearrange(ctx, panel, !dock::is_in_view(ctx, &self.settings, panel)),
            Request::ShowHelp(page) => {
                self.help.page = page;
                self.rearrange(ctx, Panel::Help, true);
            }
            Request::Ask(question) => self.ask(ctx, question),
            Request::Undo | Request::UndoLoad => {
                let possible = self.runner.lock().can_undo();
                self.runner.lock().undo();
                self.say(if possible { "said-undone" } else { "said-nothing-to-undo" });
            }
            Request::Tap(key) => {
                self.face.tapped(key, now);
                self.runner.lock().tap(key);
            }
            Request::SetAngle(angle) => self.set_angle(angle),
            Request::NextAngle => {
                let next = (self.face.angle(&self.runner.lock()) as usize + 1) % Angle::ALL.len();
                self.set_angle(Angle::ALL[next]);
            }
            Request::TogglePower => {
                let mut session = self.runner.lock();
                let on = !session.is_on();
                session.set_power(on);
            }
            Request::ToggleTurbo => {
                let mut session = self.runner.lock();
                let pace = session.pace();
                session.set_pace(Pace { turbo: !pace.turbo, ..pace });
            }
            Request::ToggleCompact => {
                self.settings.compact ^= true;
                dock::fit_window(ctx, &self.settings, true);
            }
            Request::CopyX => self.copy_x(ctx),
            Request::Paste(text) => self.paste(now, &text)?,
            Request::UseChips => self.use_chips()?,
            Request::FetchRom => self.dialogs.start_download(ctx, rom::source_url(), self.home.clone()),
            Request::InstallRom(path) => self.adopt_rom(rom::install(&path, &self.home)),
            Request::Quit => ctx.send_viewport_cmd(ViewportCommand::Close),
        }
        Ok(())
    }

    fn say(&mut self, id: &str) {
        self.requests.push(Request::Say(self.words.get(id)));
    }

    /// The move waits its turn behind keys that were typed before it, unless a program is holding them up.
    fn set_angle(&mut self, angle: Angle) {
        let mut session = self.runner.lock();
        if session.is_working() && session.calculator().activity() != Activity::Running {
            session.type_actions([Action::Angle(angle)]);
            self.face.angle_on_its_way = Some(angle);
        } else {
            session.set_angle(angle);
            self.face.angle_on_its_way = None;
        }
    }

    fn ask(&mut self, ctx: &Context, question: Question) {
        if self.settings.compact {
            // The face alone is too narrow to hold a dialog.
            self.settings.compact = false;
            dock::fit_window(ctx, &self.settings, true);
        }
        self.dialogs.ask(question, &self.runner.lock(), &self.home, &self.settings, self.workbench.listing_path());
    }

    fn open(&mut self, now: Instant, program: Program, options: Options) -> Result<(), Diagnostic> {
        let mut session = self.runner.lock();
        let is_restart = session.loaded().is_some_and(|loaded| loaded.program.is(&program));
        // A file that names no model goes into the one that the user chose, if it fits there.
        let is_plain = program.package().is_none() && program.state().is_none() && options.model.is_none();
        let chosen = (is_plain && self.settings.model != Model::default()).then_some(self.settings.model);
        if chosen.is_none_or(|model| session.open(program.clone(), options.clone().with_model(model)).is_err()) {
            session.open(program.clone(), options)?;
        }
        let language = self.words.language();
        let has_page = |shown: &Program| shown.package().is_some() || shown.manual(language).is_some();
        if !self.settings.compact && session.loaded().is_some_and(|loaded| has_page(&loaded.program)) {
            self.requests.push(Request::Show(Panel::Game));
        }
        self.dialogs.close();
        if !is_restart {
            program.warnings().iter().for_each(|warning| self.dialogs.report(warning.clone()));
        }
        if let Some(path) = program.path() {
            self.settings.remember(path);
        }
        let title = bars::brief(self.words.text(&program.title()));
        let said = self.words.with("said-opened", &[("title", title.into())]);
        self.notice = Some(Notice::new(said, now).with_undo());
        Ok(())
    }

    fn export(&mut self, format: Export, path: &Path) -> Result<(), Diagnostic> {
        if format == Export::Android {
            self.look_for_rom()?;
        }
        let (calculator, title) = {
            let session = self.runner.lock();
            (session.calculator().clone(), session.loaded().map(|loaded| loaded.program.title()).unwrap_or_default())
        };
        let bytes = export(&calculator, format, self.words.text(&title), self.rom.as_ref());
        write_atomically(path, &bytes.map_err(|why| Diagnostic::new(&path.display().to_string(), why))?)?;
        self.wrote(path);
        Ok(())
    }

    fn wrote(&mut self, path: &Path) {
        self.settings.remember(path);
        self.dialogs.close();
        let name = bars::brief(&path.file_name().unwrap_or_default().to_string_lossy());
        self.requests.push(Request::Say(self.words.with("said-exported", &[("name", name.into())])));
    }

    fn rearrange(&mut self, ctx: &Context, panel: Panel, open: bool) {
        let before = (self.settings.compact, dock::columns_wanted(&self.settings.panels));
        self.settings.panels.retain(|&other| other != panel);
        if open {
            self.settings.panels.push(panel);
            self.settings.compact = false;
        }
        let columns = dock::columns_wanted(&self.settings.panels);
        if (self.settings.compact, columns) != before {
            dock::fit_window(ctx, &self.settings, columns == 0);
        }
    }

    fn copy_x(&mut self, ctx: &Context) {
        let session = self.runner.lock();
        let readable = session.steady_display().is_some() || session.debugger().is_paused();
        let said = if session.masks().hides(Slot::Stack(StackRegister::X)) {
            self.words.get("said-x-is-secret")
        } else if readable {
            let x = session.calculator().memory().stack(StackRegister::X).to_plain_string();
            ctx.copy_text(x.clone());
            self.words.with("said-copied", &[("number", x.into())])
        } else {
            self.words.get("said-nothing-to-copy")
        };
        self.requests.push(Request::Say(said));
    }

    /// A number goes into X and lifts the stack, as one from a register does. Anything else is a listing.
    fn paste(&mut self, now: Instant, text: &str) -> Result<(), Diagnostic> {
        let name = self.words.get("clipboard");
        let Ok(number) = text.parse::<Number>() else {
            return self.open(now, Program::read(&name, text.as_bytes())?, Options::default());
        };
        let mut session = self.runner.lock();
        let free = !session.is_working() && !session.calculator().is_programming();
        let lifted = free
            && session.edit(|memory| {
                memory.stack[..4].rotate_right(1);
                memory.stack[0] = number;
            });
        if !lifted {
            session.type_actions(parse_keys(&name, &number.to_plain_string())?);
        }
        Ok(())
    }

    fn look_for_rom(&mut self) -> Result<(), Diagnostic> {
        if self.rom.is_none() {
            self.rom = rom::find(None, &self.home)?.map(|found| found.rom);
        }
        Ok(())
    }

    /// Offers the ROM if there is no sound one.
    fn use_chips(&mut self) -> Result<(), Diagnostic> {
        let found = self.look_for_rom();
        match self.rom.clone() {
            Some(rom) => self.runner.lock().set_engine(Engine::Chips(rom)),
            None => self.requests.push(Request::Ask(Question::Rom)),
        }
        found
    }

    pub(super) fn adopt_rom(&mut self, installed: Result<Found, Diagnostic>) {
        match installed {
            Ok(found) => {
                self.rom = Some(found.rom);
                self.dialogs.close();
                self.requests.push(Request::UseChips);
                self.say("said-rom-installed");
            }
            Err(error) => self.dialogs.report(error),
        }
    }
}

fn is_rom(path: &Path) -> bool {
    let sized = path.metadata().is_ok_and(|file| file.is_file() && file.len() == Rom::BYTES as u64);
    sized && std::fs::read(path).is_ok_and(|image| Rom::new(&image).is_ok())
}

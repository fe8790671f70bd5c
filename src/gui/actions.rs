//! Carries out what the user asks for.

use std::path::Path;

use egui::{Context, ViewportCommand};

use super::app::App;
use super::bars::{Notice, Remedy};
use super::names::{about_deed, brief};
use super::{Decision, Panel, Question, Request, UnsavedText, dock};
use crate::calculator::Engine;
use crate::diagnostic::Diagnostic;
use crate::expression::Slot;
use crate::formats::{Action, Export, export_program, parse_keys};
use crate::host::Pace;
use crate::host::rom::{self, Found};
use crate::machine::{Activity, Angle, Device, Key, Mk52Control, Number, StackRegister};
use crate::package::Options;
use crate::platform::clock::Instant;
use crate::platform::environment::IN_BROWSER;
use crate::platform::files::write_atomically;
use crate::program::Program;

impl App {
    pub(super) fn carry_out(&mut self, ctx: &Context, now: Instant) {
        while !self.requests.is_empty() {
            for request in std::mem::take(&mut self.requests) {
                self.sounds.touched(now);
                if let Err(error) = self.act(ctx, now, request) {
                    self.dialogs.report(error);
                }
            }
        }
    }

    fn act(&mut self, ctx: &Context, now: Instant, request: Request) -> Result<(), Diagnostic> {
        match request {
            Request::Change(change) => change(&mut self.runner.lock())?,
            Request::Open(program, options) => self.open(now, program, options)?,
            Request::OpenFile(path) => self.open_file(now, path).or_else(|fault| self.refuse(ctx, fault))?,
            Request::Refuse(fault) => self.refuse(ctx, fault)?,
            Request::Start(program) => self.start(now, program)?,
            Request::StartNamed(name) => self.start_named(now, name)?,
            Request::SetUp(starting) => self.set_up(now, *starting)?,
            Request::FollowLink(target) => self.follow_link(now, target)?,
            Request::OpenSteps(program) => self.open_steps(now, &program)?,
            Request::OpenStepsOfFile(path) => self.open_steps(now, &Program::open(path)?)?,
            Request::NewGame(options) => self.start_again(now, options)?,
            Request::OpenHunter => self.open(now, Program::bundled("hunter")?, Options::default())?,
            Request::EditText(text) => {
                self.workbench.edit_text(text);
                self.dialogs.close();
                self.rearrange(ctx, Panel::Program, true);
            }
            Request::Export(format, path) => self.export(format, &path)?,
            Request::SaveListing(path) => {
                self.workbench.save_listing(path.clone())?;
                self.wrote(&path);
            }
            Request::SaveChart(path) => {
                let title = path.file_stem().unwrap_or_default().to_string_lossy();
                write_atomically(&path, self.workbench.chart_as_svg(&title).as_bytes())?;
                self.say_written(&path);
            }
            Request::SetModel(device) => {
                self.settings.model = device.model();
                self.runner.lock().set_device(device);
            }
            Request::BackUp(path) => self.back_up(&path)?,
            Request::RestoreBackup(path) => self.restore_backup(&path)?,
            Request::OpenEeprom(path) => self.open_eeprom(&path)?,
            Request::ExportEeprom(path) => self.export_eeprom(&path)?,
            Request::OpenBrp(path) => self.open_brp(&path)?,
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
            Request::Decide(decision) => {
                self.make_room_for_dialog(ctx);
                self.dialogs.decide(decision, &self.words);
            }
            Request::Undo => self.undo(now),
            Request::UndoLoad => self.undo_load(now),
            Request::Redo => self.redo(),
            Request::Tap(key) => self.tap(now, key),
            Request::Operate(control) => self.operate(control),
            Request::TakeBackDigit => self.take_back_digit(now),
            Request::EnterNumber(number) => self.enter_number(number)?,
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
            Request::ToggleSteadyPicture => self.settings.steady_picture ^= true,
            Request::CopyX => self.copy_x(ctx),
            #[cfg(target_family = "wasm")]
            Request::CopyLink => self.copy_link()?,
            Request::Paste(text) => self.paste(now, text.clone()).or_else(|fault| self.refuse_pasted(text, fault))?,
            Request::UseChips => self.use_chips()?,
            Request::UseBuiltin => {
                self.settings.prefers_builtin = self.rom.is_some();
                self.runner.lock().set_engine(Engine::Builtin);
            }
            Request::FetchRom => self.dialogs.start_download(ctx, rom::source_url(), self.home.clone()),
            Request::InstallRom(path) => self.adopt_rom(rom::install(&path, &self.home)),
            Request::Quit => self.quit(ctx),
            Request::QuitUnsaved => self.close(ctx),
        }
        Ok(())
    }

    fn say(&mut self, id: &str) {
        self.requests.push(Request::Say(self.words.get(id)));
    }

    /// Gives the fault back if it is in no text that the editor can show.
    fn refuse(&mut self, ctx: &Context, fault: Diagnostic) -> Result<(), Diagnostic> {
        if !self.workbench.edit_refused(&fault) {
            return Err(fault);
        }
        self.dialogs.close();
        self.rearrange(ctx, Panel::Program, true);
        let file = brief(&fault.file().file_name().unwrap_or_default().to_string_lossy());
        self.requests.push(Request::Say(self.words.with("said-refused", &[("file", file.into())])));
        Ok(())
    }

    /// One line is more likely a slip than a listing.
    fn refuse_pasted(&mut self, text: String, fault: Diagnostic) -> Result<(), Diagnostic> {
        if fault.span().is_none() || text.trim().lines().count() < 2 || text.trim_start().starts_with('{') {
            return Err(fault);
        }
        self.requests.push(Request::EditText(UnsavedText { text, is_python: false }));
        self.say("said-refused-paste");
        Ok(())
    }

    fn undo(&mut self, now: Instant) {
        let mut session = self.runner.lock();
        let said = match session.last_deed() {
            Some(deed) => about_deed(&self.words, "said-undone", deed),
            None if session.can_undo_load() => self.words.get("said-no-take-back"),
            None => self.words.get("said-nothing-to-undo"),
        };
        session.undo();
        self.face.angle_on_its_way = None;
        self.notice = Some(Notice::new(said, now).offering(Remedy::Redo));
    }

    fn undo_load(&mut self, now: Instant) {
        self.runner.lock().undo_load();
        self.notice = Some(Notice::new(self.words.get("said-load-undone"), now).offering(Remedy::Redo));
    }

    fn redo(&mut self) {
        let mut session = self.runner.lock();
        let said = session.next_deed().map(|deed| about_deed(&self.words, "said-redone", deed));
        session.redo();
        self.requests.push(Request::Say(said.unwrap_or_else(|| self.words.get("said-nothing-to-redo"))));
    }

    fn quit(&mut self, ctx: &Context) {
        match self.save_now() {
            Ok(()) => self.close(ctx),
            Err(failure) => self.requests.push(Request::Decide(Decision::QuitUnsaved(failure))),
        }
    }

    fn close(&mut self, ctx: &Context) {
        self.is_closing = true;
        ctx.send_viewport_cmd(ViewportCommand::Close);
    }

    fn operate(&mut self, control: Mk52Control) {
        let mut session = self.runner.lock();
        if control.is_key() && session.calculator().device() == Device::Mk52 {
            self.sounds.key_pressed(self.settings.sounds);
        }
        self.workbench.store_typed_register(&mut session);
        session.operate(control);
    }

    fn take_back_digit(&mut self, now: Instant) {
        if self.runner.lock().take_back_digit() {
            self.sounds.key_pressed(self.settings.sounds);
        } else {
            self.tap(now, Key::Clear);
        }
    }

    pub(super) fn enter_number(&mut self, number: Number) -> Result<(), Diagnostic> {
        let mut session = self.runner.lock();
        if !session.enter_number(number) {
            session.type_actions(parse_keys(&self.words.get("clipboard"), &number.to_plain_string())?);
        }
        Ok(())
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

    /// The face alone is too narrow to hold one.
    fn make_room_for_dialog(&mut self, ctx: &Context) {
        if self.settings.compact {
            self.settings.compact = false;
            dock::fit_window(ctx, &self.settings, true);
        }
    }

    fn ask(&mut self, ctx: &Context, question: Question) {
        self.make_room_for_dialog(ctx);
        let listing = self.workbench.listing_file();
        self.dialogs.ask(question, &self.runner.lock(), &self.home, &self.settings, listing, &self.words);
        if IN_BROWSER {
            self.dialogs.open_picker(ctx);
        }
    }

    fn export(&mut self, format: Export, path: &Path) -> Result<(), Diagnostic> {
        if format == Export::Android {
            self.look_for_rom()?;
        }
        let (calculator, origin) = self.runner.lock().to_export(format, self.words.language());
        let file = export_program(&calculator, format, &origin, self.rom.as_ref());
        write_atomically(path, &file.map_err(|why| Diagnostic::new(&path.display().to_string(), why))?.bytes)?;
        self.wrote(path);
        Ok(())
    }

    pub(super) fn wrote(&mut self, path: &Path) {
        self.settings.remember(path);
        self.say_written(path);
    }

    fn say_written(&mut self, path: &Path) {
        self.dialogs.close();
        let name = brief(&path.file_name().unwrap_or_default().to_string_lossy());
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

    fn look_for_rom(&mut self) -> Result<(), Diagnostic> {
        if self.rom.is_none() {
            self.rom = rom::find(None, &self.home)?.map(|found| found.rom);
        }
        Ok(())
    }

    /// Offers the ROM if there is no sound one.
    fn use_chips(&mut self) -> Result<(), Diagnostic> {
        self.settings.prefers_builtin = false;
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

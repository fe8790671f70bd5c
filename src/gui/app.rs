//! Puts the window together, a frame at a time.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::time::Duration;

use egui::{Align2, CentralPanel, Context, Frame, ThemePreference, Ui, ViewportCommand};

use super::bars::{self, Notice};
use super::crash_guard::CrashGuard;
use super::dialogs::Dialogs;
use super::eeprom::EepromPanel;
use super::face::Face;
use super::help::Help;
use super::keyboard::{Focus, Keyboard};
use super::names::{brief, kept_name};
use super::play::Play;
use super::saver::Saver;
use super::settings::{Settings, SettingsFile, Theme};
use super::sounds::Sounds;
use super::theme::{self, Palette};
use super::typing::Typing;
use super::workbench::Workbench;
use super::{Decision, Launch, Panel, Request, Starting, Translations, WindowContext, dock, tape, translations};
use crate::calculator::Engine;
use crate::chips::rom::Rom;
use crate::diagnostic::Diagnostic;
use crate::host::autosave::Autosave;
use crate::host::collections::{Collections, Name};
use crate::host::mk52_files::EepromFile;
use crate::host::{Flash, Home, Runner, Session};
use crate::machine::{Cycles, Device, Language};
use crate::package::Options;
use crate::platform::clock::{self, Instant};
use crate::platform::files;

/// Often enough for the panels and the clock to look live.
const LIVE: Duration = Duration::from_millis(66);
/// About 20 ms on the chips. A tick that needs more is finished in the background.
const LONGEST_UNSEEN_TICK: Cycles = Cycles(1_000_000);

pub struct App {
    pub runner: Arc<Runner>,
    pub home: Home,
    pub collections: Collections,
    pub words: Translations,
    pub settings: Settings,
    pub requests: Vec<Request>,
    pub dialogs: Dialogs,
    pub notice: Option<Notice>,
    /// Kept while the built-in engine runs, to go back to.
    pub rom: Option<Rom>,
    pub face: Face,
    pub help: Help,
    pub workbench: Workbench,
    pub play: Play,
    pub saver: Saver,
    pub sounds: Sounds,
    pub(super) typing: Typing,
    eeprom: EepromPanel,
    /// The image that the command line named.
    eeprom_file: Option<EepromFile>,
    /// What the player last answered to a manual, for the next game.
    pub(super) last_start: Option<Starting>,
    pub(super) crash_guard: CrashGuard,
    pub(super) keyboard: Keyboard,
    /// As the last frame left it, because the key that leaves a text field still belongs to the field.
    pub(super) focus: Focus,
    /// The work is saved, or the user has agreed to lose it.
    pub(super) is_closing: bool,
    /// No ROM was installed at the start.
    lacked_rom: bool,
    running_since: Option<Instant>,
    system_language: Language,
    title: String,
}

impl App {
    /// Brings back the last session, and opens the program that `launch` names over it.
    pub fn new(launch: Launch, mut file: SettingsFile, run: impl FnOnce(Session) -> Runner) -> Self {
        let Launch { home, engine, is_engine_named, model: device, mk52, program, report } = launch;
        let settings = file.saved().clone();
        let rom = engine.rom().cloned();
        let engine = if settings.prefers_builtin && !is_engine_named { Engine::Builtin } else { engine };
        let model = device.map(Device::model);
        let mut session = Session::new(model.unwrap_or_default(), &engine);
        session.set_pace(settings.pace);
        let mut crash_guard = CrashGuard::new(&home);
        let mut autosave = Autosave::new(&home, &session);
        let is_suspect = crash_guard.last_window_went_down() && files::exists(&home.autosave_file());
        crash_guard.arm();
        let unrestored = if is_suspect {
            vec![autosave.set_aside().map_or_else(Request::Report, |path| Request::Decide(Decision::Restore(path)))]
        } else {
            autosave
                .restore(&mut session)
                .unwrap_or_else(|error| vec![error])
                .into_iter()
                .map(Request::Report)
                .collect()
        };
        // A program brings its own chips, and is put into the case that is here.
        if let Some(device) = device.filter(|&device| program.is_none() || device != Device::Mk54) {
            session.set_device(device);
        }
        let (eeprom_file, misfit) =
            mk52.fit(&mut session, device, &home).map_or_else(|why| (None, Some(why)), |file| (file, None));
        let mut requests: Vec<_> =
            [report, file.report.take(), misfit].into_iter().flatten().map(Request::Report).collect();
        let options = Options { model, ..Options::default() };
        requests.extend(program.map(|name| {
            match Name::in_place_of_file(&name) {
                Some(name) => name.map_or_else(Request::Report, Request::StartNamed),
                None => settings
                    .find_program(&name, options)
                    .map_or_else(Request::Refuse, |(program, options)| Request::Open(program, options)),
            }
        }));
        requests.extend(unrestored);
        let runner = Arc::new(run(session));
        let system_language = translations::system_language();
        Self {
            words: Translations::new(settings.language.unwrap_or(system_language)),
            workbench: Workbench::new(settings.workbench.clone()),
            play: Play::new(settings.play.clone()),
            saver: Saver::new(file, autosave, Arc::clone(&runner)),
            rom,
            lacked_rom: !files::exists(&home.rom_file()),
            collections: Collections::of(&home),
            last_start: None,
            crash_guard,
            is_closing: false,
            runner,
            home,
            settings,
            requests,
            system_language,
            dialogs: Dialogs::default(),
            notice: None,
            running_since: None,
            face: Face::default(),
            help: Help::default(),
            sounds: Sounds::default(),
            typing: Typing::default(),
            eeprom: EepromPanel::default(),
            eeprom_file,
            keyboard: Keyboard::default(),
            focus: Focus::default(),
            title: String::new(),
        }
    }

    /// The work that goes on while the window is hidden too.
    pub fn tick(&mut self, ctx: &Context, now: Instant) {
        if let Some(downloaded) = self.dialogs.finished_download() {
            self.adopt_rom(downloaded);
        }
        self.sounds.watch(&self.runner.lock(), self.settings.sounds, now);
        let failures = [self.runner.take_failure(), self.saver.tick(ctx, now, &self.settings)];
        for failure in failures.into_iter().flatten() {
            self.dialogs.report(failure);
            ctx.request_repaint();
        }
        if let Some(dropped) = self.saver.take_dropped().last() {
            let name = brief(&kept_name(&self.words, dropped));
            self.notice = Some(Notice::new(self.words.with("said-made-room", &[("name", name.into())]), now));
            ctx.request_repaint();
        }
        if ctx.input(|input| input.viewport().close_requested())
            && !self.is_closing
            && let Err(failure) = self.save_now()
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.requests.push(Request::Decide(Decision::QuitUnsaved(failure)));
        }
    }

    pub fn save_now(&mut self) -> Result<(), Diagnostic> {
        self.settings.workbench = self.workbench.preferences();
        self.crash_guard.disarm();
        let image = self.eeprom_file.as_ref().map_or(Ok(()), |file| file.save(&self.runner.lock()));
        self.saver.save_now(&self.settings).and(image)
    }

    pub fn draw(&mut self, ui: &mut Ui, now: Instant) {
        let started = clock::now();
        if let Err(panic) = panic::catch_unwind(AssertUnwindSafe(|| self.draw_frame(ui, now))) {
            self.crash_guard.arm();
            panic::resume_unwind(panic);
        }
        let is_working = self.runner.lock().is_working();
        if self.crash_guard.frame_drawn(now, started.elapsed(), is_working) || is_working {
            ui.ctx().request_repaint_after(LIVE);
        }
    }

    fn draw_frame(&mut self, ui: &mut Ui, now: Instant) {
        let ctx = ui.ctx().clone();
        self.apply_settings(&ctx);
        theme::fit_spacing(&ctx, dock::pages::is_enlarged(&ctx) && !self.settings.compact);
        super::swipes::scroll_text_fields(&ctx);
        self.read_input(&ctx, now);
        self.carry_out(&ctx, now);
        self.catch_up(&ctx, now);

        let (flashes, session) = {
            let mut live = self.runner.lock();
            (live.take_flashes(), live.clone())
        };
        if self.settings.wide != (session.calculator().device() == Device::Mk52) {
            self.settings.wide ^= true;
            dock::reshape_window(&ctx, &self.settings);
        }
        self.lay_out(ui, &session, &flashes, now);
        self.settings.pace = session.users_pace();
        self.set_title(&ctx, &session);

        self.show_drop_target(ui);
        if !self.requests.is_empty() {
            self.carry_out(&ctx, now);
            ctx.request_repaint();
        }
        self.focus = if self.dialogs.is_open() || self.eeprom.is_asking() { Focus::Dialog } else { Focus::of(&ctx) };
        self.note_settings(&ctx);
        // What this frame changed must be saved even if no other frame follows.
        self.tick(&ctx, now);
    }

    /// A timed game keeps its pace when frames are fewer than its ticks, by making all but the last of them unseen.
    fn catch_up(&mut self, ctx: &Context, now: Instant) {
        while self.play.is_behind(now) && self.ask_game(now, |play, window| play.make_overdue_tick(ctx, window)) {
            self.carry_out(ctx, now);
            self.runner.lock().finish(LONGEST_UNSEEN_TICK);
        }
    }

    fn lay_out(&mut self, ui: &mut Ui, session: &Session, flashes: &[Flash], now: Instant) {
        let Self {
            words, home, collections, requests, settings, workbench, play, help, face, keyboard, eeprom, ..
        } = self;
        let steady_picture = settings.steady_picture;
        let window = &mut WindowContext { session, flashes, words, home, collections, requests, steady_picture, now };
        if self.dialogs.is_open() {
            // Or a tooltip that was up would stay over the dialog.
            ui.visuals_mut().disabled_alpha = 1.0;
            ui.disable();
        }
        workbench.logic(ui.ctx(), window);
        play.logic(ui.ctx(), window);
        help.course.follow(ui.ctx(), session, &mut settings.lessons);
        if settings.compact {
            bars::way_back(ui, window);
        } else {
            bars::menu(ui, window, settings);
            let (has_rom, save_failure) = (self.rom.is_some(), self.saver.failure());
            let has_pages = dock::pages::are_in_use(ui.ctx());
            if !has_rom && self.lacked_rom && !has_pages && !settings.rom_offer_dismissed {
                bars::rom_offer(ui, window, self.dialogs.is_downloading(), &mut settings.rom_offer_dismissed);
            }
            // On a phone the rail is a row of page buttons, at the very bottom.
            if has_pages {
                bars::rail(ui, window, settings);
            }
            let (notice, running_since) = (&mut self.notice, &mut self.running_since);
            bars::status(ui, window, bars::Facts { notice, has_rom, save_failure, running_since });
            if !has_pages {
                bars::rail(ui, window, settings);
            }
        }
        if !settings.compact && settings.panels.is_empty() && dock::pages::are_in_use(ui.ctx()) {
            help.course.show_pinned(ui, window);
        }
        CentralPanel::default().frame(Frame::new().fill(Palette::of(ui).backdrop)).show(ui, |ui| {
            let open = &if settings.compact { Vec::new() } else { settings.panels.clone() };
            if play.fills_window() && open.last() == Some(&Panel::Game) {
                let (display, rest) = dock::pages::split(ui.max_rect(), true);
                face.show_display_alone(ui, display, window, settings);
                return dock::show_page(ui, rest, Panel::Game, |ui| play.game(ui, window));
            }
            let (room, rest) = dock::places(ui, settings);
            bars::face_menu(ui, room, window, settings);
            face.show(ui, room, window, keyboard, settings);
            dock::show(ui, rest, open, window, |ui, window, panel| match panel {
                Panel::Game => play.game(ui, window),
                Panel::Library => play.library(ui, window),
                Panel::Registers => workbench.registers(ui, window),
                Panel::Program => workbench.program(ui, window),
                Panel::Debugger => workbench.debugger(ui, window),
                Panel::Chips => workbench.chips(ui, window),
                Panel::Tape => tape::show(ui, window, &mut settings.shows_stack),
                Panel::Eeprom => eeprom.show(ui, window),
                Panel::Help => help.show(ui, window, &settings.lessons),
            });
        });
        eeprom.logic(ui.ctx(), window);
        self.dialogs.show(ui.ctx(), window, settings);
    }

    /// Lets the Game panel act outside its own drawing.
    pub(super) fn ask_game<T>(&mut self, now: Instant, ask: impl FnOnce(&mut Play, &mut WindowContext) -> T) -> T {
        let Self { words, home, collections, requests, play, .. } = self;
        let (session, steady_picture) = (&self.runner.lock().clone(), self.settings.steady_picture);
        ask(play, &mut WindowContext { session, flashes: &[], words, home, collections, requests, steady_picture, now })
    }

    fn show_drop_target(&self, ui: &Ui) {
        if ui.input(|input| !input.raw.hovered_files.is_empty()) {
            let painter = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::unique("drop")));
            let (rect, palette) = (ui.ctx().content_rect(), Palette::of(ui));
            painter.rect_filled(rect, 0, palette.backdrop.gamma_multiply(0.88));
            painter.rect_stroke(rect.shrink(12.0), 12, (2.0, palette.accent), egui::StrokeKind::Inside);
            let words = self.words.get("drop-here");
            painter.text(rect.center(), Align2::CENTER_CENTER, words, theme::bold(18.0), palette.accent);
        }
    }

    fn apply_settings(&mut self, ctx: &Context) {
        let language = self.settings.language.unwrap_or(self.system_language);
        if language != self.words.language() {
            self.words = Translations::new(language);
        }
        self.runner.lock().set_any_key_stops(self.settings.any_key_stops);
        ctx.set_theme(match self.settings.theme {
            Theme::System => ThemePreference::System,
            Theme::Light => ThemePreference::Light,
            Theme::Dark => ThemePreference::Dark,
        });
        // From the first frame on, egui's own shortcuts change the zoom and the settings follow.
        if self.title.is_empty() {
            ctx.set_zoom_factor(self.settings.zoom);
        } else {
            self.settings.zoom = ctx.zoom_factor();
        }
    }

    fn note_settings(&mut self, ctx: &Context) {
        self.settings.workbench = self.workbench.preferences();
        self.settings.play = self.play.preferences();
        self.settings.maximized = ctx.input(|input| input.viewport().maximized == Some(true));
        if !self.settings.maximized {
            self.settings.size = (ctx.viewport_rect().size() * ctx.zoom_factor()).round().into();
        }
    }

    fn set_title(&mut self, ctx: &Context, session: &Session) {
        let calculator = session.calculator();
        let mut name = self.words.get(&format!("title-{}", calculator.device().name()));
        if calculator.cartridge().is_some() {
            name = self.words.with("title-with-cartridge", &[("model", name.into())]);
        }
        let title = match session.loaded() {
            Some(loaded) => format!("{} — {name}", brief(self.words.text(&loaded.program.title()))),
            None => name,
        };
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

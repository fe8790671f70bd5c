//! Puts the window together, a frame at a time.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Align2, CentralPanel, Context, Event, Frame, PointerButton, ThemePreference, Ui, ViewportCommand};

use super::bars::{self, Notice};
use super::dialogs::{Dialogs, Question};
use super::face::Face;
use super::help::Help;
use super::keeper::Keeper;
use super::keyboard::{Focus, Keyboard};
use super::play::Play;
use super::settings::{Settings, SettingsFile, Theme};
use super::theme::{self, Palette};
use super::workbench::Workbench;
use super::{Desk, Launch, Panel, Request, Words, dock, words};
use crate::chips::rom::Rom;
use crate::diagnostic::Diagnostic;
use crate::host::saves::Autosave;
use crate::host::{Home, Runner, Session};
use crate::machine::{Language, Model};
use crate::package::Options;
use crate::program::Program;

/// Often enough for the panels and the clock to look live.
const LIVE: Duration = Duration::from_millis(66);

pub struct App {
    pub runner: Arc<Runner>,
    pub home: Home,
    pub words: Words,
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
    pub keeper: Keeper,
    keyboard: Keyboard,
    /// As the last frame left it, because the key that leaves a text field still belongs to the field.
    focus: Focus,
    system_language: Language,
    title: String,
}

impl App {
    /// Brings back the last session, and opens the program that `launch` names over it.
    pub fn new(launch: Launch, mut file: SettingsFile, run: impl FnOnce(Session) -> Runner) -> Self {
        let Launch { home, engine, model, program, report } = launch;
        let settings = file.saved().clone();
        let mut session = Session::new(model.unwrap_or_default(), &engine);
        let (autosave, unrestored) = Autosave::restore(&home, &mut session);
        session.set_pace(settings.pace);
        if let Some(model) = model.filter(|_| program.is_none()) {
            session.set_model(model);
        }
        let mut requests: Vec<_> =
            [report, file.report.take(), unrestored].into_iter().flatten().map(Request::Report).collect();
        requests.extend(program.map(|name| match Program::find(&name, model) {
            Ok(program) => Request::Open(program, Options { model, ..Options::default() }),
            Err(error) => Request::Report(error),
        }));
        let runner = Arc::new(run(session));
        let system_language = words::system_language();
        Self {
            words: Words::new(settings.language.unwrap_or(system_language)),
            workbench: Workbench::new(settings.workbench.clone()),
            play: Play::new(settings.play.clone()),
            keeper: Keeper::new(file, autosave, Arc::clone(&runner)),
            rom: engine.rom().cloned(),
            runner,
            home,
            settings,
            requests,
            system_language,
            dialogs: Dialogs::default(),
            notice: None,
            face: Face::default(),
            help: Help::default(),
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
        if let Some(failure) = self.keeper.tick(ctx, now, &self.settings) {
            self.dialogs.report(failure);
        }
    }

    pub fn save_now(&mut self) -> Result<(), Diagnostic> {
        self.keeper.save_now(&self.settings)
    }

    pub fn draw(&mut self, ui: &mut Ui, now: Instant) {
        let ctx = ui.ctx().clone();
        self.apply_settings(&ctx);
        self.read_input(&ctx);
        self.carry_out(&ctx, now);

        let runner = Arc::clone(&self.runner);
        let mut session = runner.lock();
        self.lay_out(ui, &mut session, now);
        self.settings.pace = session.users_pace();
        self.set_title(&ctx, &session);
        if session.is_working() {
            ctx.request_repaint_after(LIVE);
        }
        drop(session);

        self.show_drop_target(ui);
        if !self.requests.is_empty() {
            self.carry_out(&ctx, now);
            ctx.request_repaint();
        }
        self.focus = if self.dialogs.is_open() { Focus::Dialog } else { Focus::of(&ctx) };
        self.note_settings(&ctx);
        // What this frame changed must be saved even if no other frame follows.
        self.tick(&ctx, now);
    }

    fn lay_out(&mut self, ui: &mut Ui, session: &mut Session, now: Instant) {
        let Self { words, home, requests, settings, workbench, play, help, face, keyboard, .. } = self;
        let flashes = &session.take_flashes();
        let desk = &mut Desk { session, flashes, words, home, requests, now };
        if self.dialogs.is_open() {
            // Or a tooltip that was up would stay over the dialog.
            ui.visuals_mut().disabled_alpha = 1.0;
            ui.disable();
        }
        workbench.logic(ui.ctx(), desk);
        play.logic(ui.ctx(), desk);
        if !settings.compact {
            bars::menu(ui, desk, settings);
            bars::status(ui, desk, &mut self.notice, self.rom.is_some());
            bars::rail(ui, desk, &settings.panels);
        }
        CentralPanel::default().frame(Frame::new().fill(Palette::of(ui).backdrop)).show(ui, |ui| {
            let open = &if settings.compact { Vec::new() } else { settings.panels.clone() };
            let (room, rest) = dock::split(ui.max_rect(), open, settings.compact);
            bars::face_menu(ui, room, desk, settings);
            face.show(ui, room, desk, keyboard, settings);
            dock::show(ui, rest, open, desk, |ui, desk, panel| match panel {
                Panel::Game => play.game(ui, desk),
                Panel::Library => play.library(ui, desk),
                Panel::Registers => workbench.registers(ui, desk),
                Panel::Program => workbench.program(ui, desk),
                Panel::Debugger => workbench.debugger(ui, desk),
                Panel::Chips => workbench.chips(ui, desk),
                Panel::Help => help.show(ui, desk),
            });
        });
        self.dialogs.show(ui.ctx(), desk, settings);
    }

    /// Keys and presses are taken in the order in which they came, however many one frame holds.
    fn read_input(&mut self, ctx: &Context) {
        let (events, dropped) = ctx.input(|input| (input.events.clone(), input.raw.dropped_files.first().cloned()));
        let covered = self.focus == Focus::Dialog || egui::Popup::is_any_open(ctx);
        let editing = Workbench::is_editing(ctx);
        for (index, event) in events.iter().enumerate() {
            let request = match *event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } if !covered => {
                    self.face.press(ctx, pos).inspect(|_| {
                        ctx.memory_mut(|memory| memory.stop_text_input());
                        self.focus = Focus::Calculator;
                    })
                }
                _ => self.keyboard.read(event, events.get(index + 1), self.focus),
            };
            // In the editor, the same keys save the listing.
            let request = request.filter(|asked| !(editing && matches!(asked, Request::Ask(Question::Saves))));
            if matches!(request, Some(Request::Ask(_))) {
                self.focus = Focus::Dialog;
            }
            self.requests.extend(request);
        }
        self.requests.extend(dropped.map(|file| Request::OpenFile(file.path().to_owned())));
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
            self.words = Words::new(language);
        }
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
        (self.settings.workbench, self.settings.play) = (self.workbench.preferences(), self.play.preferences());
        self.settings.maximized = ctx.input(|input| input.viewport().maximized == Some(true));
        if !self.settings.maximized {
            self.settings.size = (ctx.viewport_rect().size() * ctx.zoom_factor()).round().into();
        }
    }

    fn set_title(&mut self, ctx: &Context, session: &Session) {
        let name =
            self.words.get(if session.calculator().model() == Model::Mk61 { "title-mk61" } else { "title-mk54" });
        let title = match session.loaded() {
            Some(loaded) => format!("{} — {name}", bars::brief(self.words.text(&loaded.program.title()))),
            None => name,
        };
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

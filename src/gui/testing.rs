//! The whole window under egui_kittest, with a scratch home, the built-in engine and a simulated clock.

use std::ops::DerefMut;
use std::time::{Duration, Instant};

use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::app::App;
use super::face::{CAPS, spelled};
use super::settings::SettingsFile;
use super::{Launch, Request, theme};
use crate::calculator::Engine;
use crate::host::{Home, Runner, Session};
use crate::machine::{Cycles, Language};
use crate::package::Options;
use crate::program::Program;

/// Lets menus, dialogs and requests play out.
const FRAMES_TO_REST: usize = 4;

pub struct Window {
    pub harness: Harness<'static, Running>,
    pub folder: TempDir,
}

pub struct Running {
    pub app: App,
    pub now: Instant,
}

impl Window {
    /// In English, at 1024 × 700.
    pub fn new() -> Self {
        Self::with_size(1024.0, 700.0)
    }

    pub fn with_size(width: f32, height: f32) -> Self {
        Self::launch(tempfile::tempdir().unwrap(), [width, height], Engine::Builtin, None)
    }

    /// Starts as `mk61 PROGRAM` would, with `folder` for its home.
    pub fn launch(folder: TempDir, size: [f32; 2], engine: Engine, program: Option<&str>) -> Self {
        let home = Home::at(folder.path());
        let file = SettingsFile::read(&home);
        let mut app = App::new(
            Launch {
                home,
                engine,
                is_engine_named: false,
                model: None,
                mk52: Default::default(),
                program: program.map(Into::into),
                report: None,
            },
            file,
            Runner::manual,
        );
        app.settings.language.get_or_insert(Language::English);
        app.settings.rom_offer_dismissed = true;
        let draw = |ui: &mut egui::Ui, running: &mut Running| {
            // The harness keeps a margin, which the real window does not have.
            let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(ui.ctx().content_rect()));
            ui.set_clip_rect(ui.max_rect());
            running.app.draw(&mut ui, running.now);
        };
        let builder = Harness::builder().with_size(size).with_step_dt(1.0 / 60.0).with_context_setup(theme::install);
        let mut window = Self { harness: builder.build_ui_state(draw, Running { app, now: Instant::now() }), folder };
        window.rest();
        window
    }

    pub fn app(&mut self) -> &mut App {
        &mut self.harness.state_mut().app
    }

    pub fn session(&self) -> impl DerefMut<Target = Session> {
        self.harness.state().app.runner.lock()
    }

    /// Lets an autosave that is under way finish.
    pub fn wait_for_disk(&mut self) {
        self.app().saver.wait();
    }

    /// Draws a few frames, in which no time passes.
    pub fn rest(&mut self) {
        self.harness.run_steps(FRAMES_TO_REST);
    }

    /// Lets `time` pass for the calculator, and then draws one frame.
    pub fn frame_after(&mut self, time: Duration) {
        let running = self.harness.state_mut();
        running.app.runner.lock().advance(running.now);
        running.now += time;
        running.app.runner.lock().advance(running.now);
        self.harness.step();
    }

    /// Runs the calculator until it waits for a key or the debugger pauses it.
    pub fn settle(&mut self) {
        self.settle_in_haste();
        self.app().play.arm_controls();
    }

    /// The same, for a player who does not stop to read the game's new controls.
    pub fn settle_in_haste(&mut self) {
        self.harness.step();
        assert!(self.session().finish(Cycles(50_000_000)), "the calculator never stopped");
        self.rest();
    }

    pub fn request(&mut self, request: Request) {
        self.app().requests.push(request);
        self.rest();
    }

    /// Opens a listing or a package, as pasting it would once the user has said that it is not keys.
    pub fn open_text(&mut self, text: &str) {
        self.request(Request::Open(Program::read("clipboard", text.as_bytes()).unwrap(), Options::default()));
    }

    /// Clicks the one thing that has this name.
    pub fn click(&mut self, name: &str) {
        self.app().play.arm_controls();
        self.harness.get_by_label(name).click();
        self.rest();
    }

    /// Whether anything on show has these words in its name.
    pub fn shows(&self, words: &str) -> bool {
        self.harness.query_all_by_label_contains(words).next().is_some()
    }

    /// Clicks keys of the face, named as `crate::testing::key` takes them, without waiting for the calculator.
    pub fn click_keys(&mut self, keys: &str) {
        for key in keys.split_whitespace().map(crate::testing::key) {
            let cap = CAPS.iter().find(|cap| cap.key == key).unwrap();
            let name = self.app().words.with("face-key", &[("key", spelled(cap.label).into())]);
            self.harness.get_by_label(&name).click();
            self.harness.step();
        }
    }

    /// Clicks keys, waits for the calculator, and reads the tube.
    pub fn calculate(&mut self, keys: &str) -> String {
        self.click_keys(keys);
        self.settle();
        self.tube()
    }

    /// What is glowing, without the blanks at either end.
    pub fn tube(&self) -> String {
        let name = self.harness.state().app.words.get("face-display");
        self.harness.get_by_role_and_label(egui::Role::Button, &name).value().unwrap_or_default().trim().to_owned()
    }
}

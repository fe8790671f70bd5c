//! Opens the real window.

use std::cell::Cell;
use std::sync::Arc;

use eframe::{EframeWinitApplication, UserEvent};
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::WindowId;

use super::app::App;
use super::settings::SettingsFile;
use super::{Launch, theme};
use crate::host::Runner;
use crate::machine::{Text, text};
use crate::platform::clock;

/// Runs the window until it is closed.
pub fn launch(mut launch: Launch) -> Result<(), Text> {
    let event_loop = EventLoop::with_user_event().build().map_err(no_window)?;
    launch.home = launch.home.claim_window();
    let file = SettingsFile::read(&launch.home);
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png")).unwrap_or_default();
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("mk61")
        .with_icon(Arc::new(icon))
        .with_inner_size(file.saved().size)
        .with_maximized(file.saved().maximized)
        .with_min_inner_size(file.saved().smallest_size());
    let options = eframe::NativeOptions { viewport, ..Default::default() };

    let opened = Cell::new(false);
    let create: eframe::AppCreator = Box::new(|creation| {
        opened.set(true);
        theme::install(&creation.egui_ctx);
        let ctx = creation.egui_ctx.clone();
        let run = |session| Runner::spawn(session, move || ctx.request_repaint());
        Ok(Box::new(App::new(launch, file, run)))
    });
    let mut window = WholeNumberPad(eframe::create_native("mk61", options, create, &event_loop));
    event_loop.run_app(&mut window).map_err(no_window)?;
    if opened.get() { Ok(()) } else { Err(no_window("OpenGL 2.0")) }
}

fn no_window(cause: impl std::fmt::Display) -> Text {
    text!(
        "cannot open a window, which needs a display with OpenGL; `mk61 run` works without one ({cause})",
        "не удаётся открыть окно: нужен дисплей с OpenGL; `mk61 run` работает и без него ({cause})",
    )
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &egui::Context, _frame: &mut eframe::Frame) {
        self.tick(ctx, clock::now());
        self.sounds.play_due();
    }

    fn ui(&mut self, ui: &mut egui::Ui, _frame: &mut eframe::Frame) {
        self.draw(ui, clock::now());
        self.sounds.play_due();
    }

    fn on_exit(&mut self, _gl: Option<&eframe::glow::Context>) {
        if let Err(error) = self.save_now() {
            eprintln!("{error}");
        }
    }
}

/// egui has no names for the number pad's `*` and point, so they are passed to it as keys that it does know.
struct WholeNumberPad<'a>(EframeWinitApplication<'a>);

impl ApplicationHandler<UserEvent> for WholeNumberPad<'_> {
    fn window_event(&mut self, event_loop: &ActiveEventLoop, window: WindowId, mut event: WindowEvent) {
        if let WindowEvent::KeyboardInput { event: stroke, .. } = &mut event
            && let PhysicalKey::Code(code) = &mut stroke.physical_key
        {
            *code = match *code {
                KeyCode::NumpadMultiply => KeyCode::F35,
                KeyCode::NumpadDecimal | KeyCode::NumpadComma => KeyCode::Period,
                other => other,
            };
        }
        self.0.window_event(event_loop, window, event);
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.0.resumed(event_loop);
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        self.0.new_events(event_loop, cause);
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: UserEvent) {
        self.0.user_event(event_loop, event);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.0.about_to_wait(event_loop);
    }

    fn suspended(&mut self, event_loop: &ActiveEventLoop) {
        self.0.suspended(event_loop);
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.0.exiting(event_loop);
    }
}

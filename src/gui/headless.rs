//! The whole window with no screen and a simulated clock, for its benchmark.

use std::path::Path;
use std::time::Duration;

use egui::{Context, Event, Key, Modifiers, RawInput, Rect, Vec2};

use super::app::App;
use super::settings::SettingsFile;
use super::{Launch, theme};
use crate::calculator::Engine;
use crate::host::{Home, Runner};
use crate::machine::Cycles;
use crate::platform::clock::{self, Instant};

/// A window that draws its frames into triangles, and shows them nowhere.
pub struct HeadlessWindow {
    app: App,
    ctx: Context,
    size: Vec2,
    now: Instant,
}

impl HeadlessWindow {
    /// Starts as `mk61 PROGRAM` would, with `home` for its data folder.
    pub fn new(home: &Path, engine: Engine, program: &str, size: [f32; 2]) -> Self {
        let home = Home::at(home);
        let settings = SettingsFile::read(&home);
        let launch = Launch {
            home,
            engine,
            is_engine_named: false,
            model: None,
            mk52: Default::default(),
            program: Some(program.into()),
            report: None,
        };
        let ctx = Context::default();
        theme::install(&ctx);
        Self { app: App::new(launch, settings, Runner::manual), ctx, size: size.into(), now: clock::now() }
    }

    /// Does the worker thread's part, and gives how many stops the game has made.
    pub fn calculate(&mut self) -> u32 {
        let mut session = self.app.runner.lock();
        session.finish(Cycles(u64::from(u32::MAX)));
        session.loaded().map_or(0, |loaded| loaded.stops_made())
    }

    /// Draws the frame that comes after so long, with a tap of the key that has this name. Gives its vertices.
    pub fn frame(&mut self, after: Duration, key: Option<&str>) -> usize {
        self.now += after;
        let tap = |key| {
            [true, false].map(|pressed| Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: Modifiers::NONE,
            })
        };
        let events = key.and_then(Key::from_name).into_iter().flat_map(tap).collect();
        let screen_rect = Some(Rect::from_min_size(Default::default(), self.size));
        let input = RawInput { screen_rect, events, ..RawInput::default() };
        let mut output = self.ctx.run_ui(input, |ui| self.app.draw(ui, self.now));
        output.textures_delta.clear();
        let meshes = self.ctx.tessellate(output.shapes, output.pixels_per_point);
        let vertices = meshes.iter().map(|clipped| match &clipped.primitive {
            egui::epaint::Primitive::Mesh(mesh) => mesh.vertices.len(),
            _ => 0,
        });
        vertices.sum()
    }
}

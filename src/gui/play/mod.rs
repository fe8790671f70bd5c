//! The Game and Library panels. All that they know of a game comes from its package.

mod controls;
mod game;
mod grid;
mod layout;
mod library;
mod new_game;
mod plot;
mod shapes;
#[cfg(test)]
mod tests;
mod view;

use egui::Ui;
use serde::{Deserialize, Serialize};

use super::WindowContext;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// Leave turbo wherever a game says that the tube must be read.
    pub automatic_real_time: bool,
}

#[derive(Default)]
pub struct Play {
    preferences: Preferences,
    game: game::GamePanel,
    library: library::LibraryPanel,
}

impl Play {
    pub fn new(preferences: Preferences) -> Self {
        Self { preferences, ..Self::default() }
    }

    pub fn preferences(&self) -> Preferences {
        self.preferences.clone()
    }

    /// Runs once a frame, whichever panels are open.
    pub fn logic(&mut self, _ctx: &egui::Context, window: &mut WindowContext<'_>) {
        self.game.refresh(window, &self.preferences);
    }

    pub fn game(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>) {
        self.game.show(ui, window, &mut self.preferences);
    }

    pub fn library(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>) {
        self.library.show(ui, window);
    }
}

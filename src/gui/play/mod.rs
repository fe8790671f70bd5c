//! The Game and Library panels. All that they know of a game comes from its package.

mod board;
mod console;
mod controls;
mod game;
mod guard;
mod keys;
mod layout;
mod library;
mod manual;
mod metronome;
mod new_game;
mod page;
mod plot;
mod preferences;
mod records;
#[cfg(test)]
mod scrabble_tests;
#[cfg(test)]
mod tests;
mod ticker;
mod turn;
mod word_game;

pub use console::Console;
use egui::Ui;
pub use preferences::Preferences;

use super::{Stroke, WindowContext};
use crate::machine::Key;
use crate::platform::clock::Instant;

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

    pub fn set_preferences(&mut self, preferences: Preferences) {
        self.preferences = preferences;
    }

    /// Runs once a frame, whichever panels are open.
    pub fn logic(&mut self, ctx: &egui::Context, window: &mut WindowContext<'_>) {
        self.game.logic(ctx, window, &mut self.preferences);
    }

    /// Whether more than one tick of a timed game is due.
    pub fn is_behind(&self, now: Instant) -> bool {
        self.game.is_behind(now)
    }

    /// Gives whether it could.
    pub fn make_overdue_tick(&mut self, ctx: &egui::Context, window: &mut WindowContext<'_>) -> bool {
        self.game.refresh(window, &mut self.preferences);
        self.game.make_overdue_tick(ctx, window)
    }

    /// Gives whether the game has taken a key of the computer.
    pub fn take_key(&mut self, window: &mut WindowContext<'_>, stroke: &Stroke) -> bool {
        self.game.refresh(window, &mut self.preferences);
        self.game.take_key(window, stroke)
    }

    /// Gives whether the game has done what a key of the calculator meant.
    pub fn take_tap(&mut self, window: &mut WindowContext<'_>, key: Key) -> bool {
        self.game.refresh(window, &mut self.preferences);
        self.game.take_tap(window, key)
    }

    /// Whether the player wants the board to have the calculator's room too.
    pub fn fills_window(&self) -> bool {
        self.game.fills_window
    }

    /// As if the player had taken the time to read the stop.
    #[cfg(test)]
    pub fn arm_controls(&mut self) {
        self.game.guard.arm();
    }

    #[cfg(test)]
    pub fn is_scanning(&self) -> bool {
        self.library.is_scanning()
    }

    pub fn game(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>) {
        self.game.show(ui, window, &mut self.preferences);
    }

    pub fn library(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>) {
        self.library.show(ui, window);
    }
}

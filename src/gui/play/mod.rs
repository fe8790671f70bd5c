//! The player's panels.

use serde::{Deserialize, Serialize};

use super::Desk;

/// What is remembered between runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {}

#[derive(Default)]
pub struct Play {
    preferences: Preferences,
}

impl Play {
    pub fn new(preferences: Preferences) -> Self {
        Self { preferences }
    }

    pub fn preferences(&self) -> Preferences {
        self.preferences.clone()
    }

    /// Runs once a frame, whichever panels are open.
    pub fn logic(&mut self, _ctx: &egui::Context, _desk: &mut Desk) {}

    pub fn game(&mut self, _ui: &mut egui::Ui, _desk: &mut Desk) {}

    pub fn library(&mut self, _ui: &mut egui::Ui, _desk: &mut Desk) {}
}

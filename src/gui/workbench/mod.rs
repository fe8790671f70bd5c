//! The programmer's panels.

use serde::{Deserialize, Serialize};

use super::Desk;

/// What is remembered between runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {}

#[derive(Default)]
pub struct Workbench {
    preferences: Preferences,
}

impl Workbench {
    /// For the shortcut sheet: the keys, and the id of what they do.
    pub const SHORTCUTS: &[(&str, &str)] = &[];

    pub fn new(preferences: Preferences) -> Self {
        Self { preferences }
    }

    pub fn preferences(&self) -> Preferences {
        self.preferences.clone()
    }

    /// Runs once a frame, whichever panels are open.
    pub fn logic(&mut self, _ctx: &egui::Context, _desk: &mut Desk) {}

    pub fn registers(&mut self, _ui: &mut egui::Ui, _desk: &mut Desk) {}

    pub fn program(&mut self, _ui: &mut egui::Ui, _desk: &mut Desk) {}

    pub fn debugger(&mut self, _ui: &mut egui::Ui, _desk: &mut Desk) {}

    pub fn chips(&mut self, _ui: &mut egui::Ui, _desk: &mut Desk) {}
}

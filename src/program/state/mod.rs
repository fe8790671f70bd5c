//! Our own saved states: the whole machine, and the program that it was playing. See `docs/saves.md`.

mod autosave;
#[cfg(test)]
mod cartridge_tests;
mod recognise;
mod stored;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;

pub use autosave::Autosaver;
pub use recognise::{check_size, is_state, read_bytes};
pub use stored::missing_neighbour;

use super::stop::Stop;
use crate::calculator::cartridge::Inserted;
use crate::calculator::{Calculator, Engine, Snapshot};
use crate::formats::Action;
use crate::machine::{Model, Text, text};
use crate::package::{Options, Package};

#[derive(Clone, Debug)]
pub struct SavedState {
    pub machine: Snapshot,
    cartridge: Option<Inserted>,
    pub switched_on: bool,
    /// What was typed but not yet taken.
    pub waiting: Vec<Action>,
    pub program: Option<Played>,
}

/// What was loaded, carried whole so that the state outlives the files that it came from.
#[derive(Clone, Debug)]
pub struct Played {
    pub title: String,
    pub manual: Option<String>,
    pub source: Option<String>,
    pub source_path: Option<PathBuf>,
    pub(super) package: Option<Carried>,
    pub options: Options,
    pub stops: Vec<Stop>,
    /// Whether the machine is still at the last of the stops.
    pub at_stop: bool,
}

/// A package, and where it was opened from.
#[derive(Clone, Debug)]
pub(super) struct Carried {
    pub file: String,
    pub path: Option<PathBuf>,
    pub package: Arc<Package>,
}

impl SavedState {
    pub fn new(calculator: &Calculator, switched_on: bool, waiting: Vec<Action>, program: Option<Played>) -> Self {
        let cartridge = calculator.cartridge().cloned();
        Self { machine: Snapshot::of(calculator), cartridge, switched_on, waiting, program }
    }

    pub fn restore(&self, engine: &Engine, model: Option<Model>) -> Result<Calculator, Text> {
        let saved = self.machine.model();
        if let Some(model) = model.filter(|&model| model != saved) {
            return Err(text!(
                "this is the state of an {saved}, not an {model}",
                "это состояние {saved}, а не {model}"
            ));
        }
        self.machine.restore(self.cartridge.clone(), engine)
    }
}

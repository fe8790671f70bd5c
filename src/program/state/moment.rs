//! A calculator in use at one moment, and the moments before and after it, as plain data.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::calculator::cartridge::Inserted;
use crate::calculator::mk52::Controller;
use crate::calculator::{Calculator, Engine, Snapshot};
use crate::formats::Action;
use crate::machine::{Angle, Key, Model, Number, Step, Text, text};
use crate::package::Options;
use crate::program::stop::Stop;
use crate::python::Dialogue;

/// Something that the user did, which Undo takes back. Its names are part of the saved-state format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Key,
    /// Several at once, pasted or typed for the user.
    Keys,
    Move,
    /// Of a register, a step or the counter.
    Edit,
    Angle,
    /// One of the MK-52's own.
    Switch,
    /// An errand of the map, a name on it, an image opened or a cartridge changed.
    Eeprom,
    /// The debugger's Run or Step.
    Step,
    Rewind,
    Load,
    Model,
    SwitchOff,
}

impl Deed {
    /// Whether it puts another calculator in place of the one before.
    pub const fn replaces(self) -> bool {
        matches!(self, Self::Load | Self::Model | Self::SwitchOff)
    }
}

/// What the calculator's next idle moment will mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Off,
    /// Keys only calculate, so it means nothing.
    Manual,
    /// The program has been started, so it is one of the program's stops.
    Started,
    /// A key has cut the program short, so it is not.
    Interrupted,
}

/// How far a program has been played.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// The latest, oldest first.
    pub stops: Vec<Arc<Stop>>,
    /// The program has not been started again since the last stop.
    pub at_stop: bool,
    /// What the next stop will remember as [`Stop::typed`] and [`Stop::keyed`].
    pub typed: Option<[Number; 2]>,
    pub keyed: Vec<Action>,
    pub dialogue: Dialogue,
}

#[derive(Clone, Debug)]
pub struct Moment {
    pub machine: Snapshot,
    pub cartridge: Option<Inserted>,
    pub controller: Controller,
    pub mode: Mode,
    /// What was typed but not yet taken.
    pub waiting: Vec<Action>,
    pub last_key: Option<Key>,
    /// The step that the debugger has paused before.
    pub pause: Option<Step>,
    pub progress: Progress,
}

/// A deed, with how things stood on its far side: before it in the past, and after it in the future.
#[derive(Clone, Debug)]
pub struct Entry<T> {
    pub deed: Deed,
    /// It was undone together with the next one, so Redo does not stop at it.
    pub is_joined: bool,
    pub state: T,
}

#[derive(Clone, Debug)]
pub struct Moments {
    pub now: Moment,
    /// `None` if no program had been loaded.
    pub loaded: Option<LoadedAs>,
    /// Both have the nearest last. Only an autosave has any.
    pub past: Vec<Entry<Moment>>,
    pub future: Vec<Entry<Moment>>,
}

#[derive(Clone, Debug)]
pub struct LoadedAs {
    pub options: Options,
    pub steps: LoadedSteps,
    pub first_run: Option<FirstRun>,
}

/// What a program that is played from the keys was given before it first ran, which New game gives it again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FirstRun {
    pub registers: Vec<Number>,
    pub angle: Angle,
}

/// What the program put into the calculator, by which to tell whether it is still there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LoadedSteps {
    Cells(#[serde(with = "hex")] Vec<u8>),
    /// The one that is in.
    Cartridge,
}

impl Moment {
    /// Of a calculator that is switched on, with no key waiting.
    pub fn of(calculator: &Calculator) -> Self {
        Self {
            machine: Snapshot::of(calculator),
            cartridge: calculator.cartridge().cloned(),
            controller: calculator.controller().clone(),
            mode: Mode::Manual,
            waiting: Vec::new(),
            last_key: None,
            pause: None,
            progress: Progress::default(),
        }
    }

    pub fn restore(&self, engine: &Engine, model: Option<Model>) -> Result<Calculator, Text> {
        let saved = self.machine.model();
        if let Some(model) = model.filter(|&model| model != saved) {
            return Err(text!(
                "this is the state of an {saved}, not an {model}",
                "это состояние {saved}, а не {model}"
            ));
        }
        let mut calculator = self.machine.restore(self.cartridge.clone(), engine)?;
        calculator.controller_mut().clone_from(&self.controller);
        Ok(calculator)
    }
}

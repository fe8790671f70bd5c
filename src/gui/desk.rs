//! What each part of the window is given to work with, and what it may ask for.

use std::path::PathBuf;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::Words;
use super::dialogs::Question;
use super::help::Page;
use crate::diagnostic::Diagnostic;
use crate::formats::Export;
use crate::host::{Home, Session};
use crate::machine::{Angle, Key, Model};
use crate::package::Options;
use crate::program::Program;

/// Lasts for one frame, during which the calculator stands still.
pub struct Desk<'a> {
    pub session: &'a mut Session,
    pub words: &'a Words,
    pub home: &'a Home,
    pub requests: &'a mut Vec<Request>,
    /// The time of this frame. Tests simulate it.
    pub now: Instant,
}

/// Carried out in order, once the frame is drawn.
pub enum Request {
    /// Loads a program, shows its warnings or its error, and opens the Game panel if it has anything to show there.
    Open(Program, Options),
    /// Shows an error or a warning until it is dismissed.
    Report(Diagnostic),
    /// Puts a few words in the status line for a few seconds.
    Say(String),
    Show(Panel),
    Hide(Panel),
    Toggle(Panel),
    ShowHelp(Page),
    Ask(Question),
    OpenFile(PathBuf),
    OpenHunter,
    Export(Export, PathBuf),
    SaveListing(PathBuf),
    SetModel(Model),
    Undo,
    Tap(Key),
    SetAngle(Angle),
    NextAngle,
    TogglePower,
    ToggleTurbo,
    ToggleCompact,
    CopyX,
    /// A number or a listing.
    Paste(String),
    UseChips,
    FetchRom,
    InstallRom(PathBuf),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Panel {
    Game,
    Library,
    Registers,
    Program,
    Debugger,
    Chips,
    Help,
}

impl Panel {
    pub const ALL: [Self; 7] =
        [Self::Game, Self::Library, Self::Registers, Self::Program, Self::Debugger, Self::Chips, Self::Help];

    pub fn title(self, words: &Words) -> String {
        words.get(&format!("panel-{self:?}").to_lowercase())
    }
}

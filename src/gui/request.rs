//! What a part of the window may ask for.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::translations::Translations;
use crate::diagnostic::Diagnostic;
use crate::formats::Export;
use crate::host::Session;
use crate::host::collections::Name;
use crate::machine::{Angle, Device, Key, Mk52Control, Number, Register};
use crate::package::Options;
use crate::program::Program;
use crate::set_up::SetUp;

pub type Change = Box<dyn FnOnce(&mut Session) -> Result<(), Diagnostic>>;

/// Carried out in order, once the frame is drawn.
pub enum Request {
    Change(Change),
    /// Loads a program, shows its warnings or its error, and opens the Game panel if it has anything to show there.
    Open(Program, Options),
    /// Opens a program, and keys its manual's set-up once the player has filled its blanks.
    Start(Program),
    /// The same for a program of a collection, which is fetched first if need be.
    StartNamed(Name),
    SetUp(Box<Starting>),
    /// Opens the program that a link in the loaded program's manual leads to.
    FollowLink(String),
    /// Shows an error or a warning until it is dismissed.
    Report(Diagnostic),
    /// Says why a file did not open: in the editor, if the fault is in a text that can be mended there.
    Refuse(Diagnostic),
    /// Puts a few words in the status line for a few seconds.
    Say(String),
    Show(Panel),
    Hide(Panel),
    Toggle(Panel),
    ShowHelp(Page),
    Ask(Question),
    Decide(Decision),
    /// A path, or the name of a bundled program.
    OpenFile(PathBuf),
    /// Puts another window's text into the editor.
    EditText(UnsavedText),
    /// Loads a program's steps alone, and keeps the registers.
    OpenSteps(Program),
    OpenStepsOfFile(PathBuf),
    OpenHunter,
    Export(Export, PathBuf),
    SaveListing(PathBuf),
    SaveChart(PathBuf),
    SetModel(Device),
    OpenEeprom(PathBuf),
    ExportEeprom(PathBuf),
    OpenBrp(PathBuf),
    BackUp(PathBuf),
    RestoreBackup(PathBuf),
    /// Starts the loaded program again, from its files as they are now.
    NewGame(Options),
    Undo,
    /// Undoes everything since the last load or switching off, and that too.
    UndoLoad,
    Redo,
    Tap(Key),
    Operate(Mk52Control),
    /// `Сx`, unless a number of several digits is being typed.
    TakeBackDigit,
    /// It lifts the stack, as one from a register does.
    EnterNumber(Number),
    SetAngle(Angle),
    NextAngle,
    TogglePower,
    ToggleTurbo,
    ToggleCompact,
    ToggleSteadyPicture,
    CopyX,
    #[cfg(target_family = "wasm")]
    CopyLink,
    /// A number, keys or a listing.
    Paste(String),
    UseChips,
    UseBuiltin,
    FetchRom,
    InstallRom(PathBuf),
    /// Asks first if the work cannot be saved.
    Quit,
    QuitUnsaved,
}

/// A program that is about to be set up by its manual.
#[derive(Clone)]
pub struct Starting {
    pub program: Program,
    pub set_up: SetUp,
    /// One for each blank.
    pub answers: Vec<String>,
    pub presses_start: bool,
    pub carried: Carried,
    /// Whether the player wants those.
    pub keeps: bool,
}

/// The numbers that a start can take over.
#[derive(Clone)]
pub enum Carried {
    Nothing,
    /// All that the part before has left.
    Calculator,
    /// What the player gave the last game beyond its set-up.
    ByHand(Vec<(Register, Number)>, Angle),
}

impl Carried {
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Nothing => true,
            Self::Calculator => false,
            Self::ByHand(numbers, _) => numbers.is_empty(),
        }
    }

    pub fn names(numbers: &[(Register, Number)]) -> String {
        numbers.iter().map(|(register, _)| format!("R{register}")).collect::<Vec<_>>().join(", ")
    }
}

/// An editor's text that is in no file.
#[derive(Clone, Debug)]
pub struct UnsavedText {
    pub text: String,
    pub is_python: bool,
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
    Tape,
    Eeprom,
    Help,
}

impl Panel {
    pub const ALL: [Self; 9] = [
        Self::Game,
        Self::Library,
        Self::Registers,
        Self::Program,
        Self::Debugger,
        Self::Chips,
        Self::Tape,
        Self::Eeprom,
        Self::Help,
    ];

    /// Whether it has a button with this calculator.
    pub fn suits(self, session: &Session) -> bool {
        self != Self::Eeprom || session.calculator().device() == Device::Mk52
    }

    pub fn title(self, words: &Translations) -> String {
        words.get(&format!("panel-{self:?}").to_lowercase())
    }
}

/// A page of the guide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Lesson,
    Shortcuts,
    About,
}

/// A dialog to open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Open,
    OpenSteps,
    Keys,
    Saves,
    Export,
    SaveListing,
    SaveChart,
    BackUp,
    RestoreBackup,
    Settings,
    Rom,
    RomFile,
    OpenEeprom,
    ExportEeprom,
    OpenBrp,
}

/// Something that the window cannot decide for the user.
pub enum Decision {
    /// Whether pasted text is keys or a program.
    Pasted(String),
    /// What goes in the blanks of a set-up.
    Start(Box<Starting>),
    /// Whether to wait for a download, or to try it again. The request is for when it has come.
    Fetch(Name, Box<Request>),
    /// Whether to restore a session that may have brought the window down, and is now in this file.
    Restore(PathBuf),
    /// Whether to quit although saving fails.
    QuitUnsaved(Diagnostic),
}

//! A state as its file spells it. Each version has the fields of the one before.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::moment::{Deed, FirstRun, LoadedSteps, Mode};
use crate::calculator::Snapshot;
use crate::calculator::cartridge::{self, Cartridge, Differences};
use crate::calculator::mk52::SavedController;
use crate::formats::Action;
use crate::machine::{Cycles, Key, Number};
use crate::package::Options;
use crate::program::part::PythonFacts;
use crate::program::sources::Sources;
use crate::program::stop::{Stop, key_script};
use crate::python::Dialogue;

pub const FORMAT: &str = "mk61-state";
pub const VERSION: u32 = 3;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stored {
    pub format: String,
    pub version: u32,
    /// Keyed by the engine that made it.
    pub machine: Snapshot,
    pub switched_on: bool,
    #[serde(with = "key_script")]
    pub waiting_keys: Vec<Action>,
    /// Since version 3.
    pub under_way: Option<UnderWay>,
    pub program: Option<StoredProgram>,
    /// Since version 2.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cartridge: Option<StoredCartridge>,
    /// Since version 3.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub history: Option<StoredHistory>,
    /// Since version 3.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mk52: Option<SavedController>,
}

/// What the machine itself does not know of the key, the move or the pause that it is in.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnderWay {
    pub mode: Mode,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_key: Option<Key>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pause: Option<StoredPause>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub typed: Option<[Number; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty", with = "key_script")]
    pub keyed: Vec<Action>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialogue: Option<Dialogue>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredPause {
    pub address: u8,
    pub opcode: u8,
    pub at: Cycles,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredProgram {
    pub title: String,
    pub options: Options,
    pub stops: Vec<Stop>,
    pub at_stop: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_run: Option<FirstRun>,
    /// These two are new in version 3. Beside a cartridge, `carried` is in its [`ConstantPart`] instead.
    pub steps: Option<LoadedSteps>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub carried: Option<Carried>,
    /// Versions 1 and 2 have these four in their place.
    #[serde(skip_serializing)]
    pub manual: Option<String>,
    #[serde(skip_serializing)]
    pub source: Option<String>,
    #[serde(skip_serializing)]
    pub source_path: Option<PathBuf>,
    #[serde(skip_serializing)]
    pub package: Option<EarlierPackage>,
}

/// The program, carried whole so that the state outlives both its files and the compiler.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Carried {
    pub sources: Sources,
    pub part: usize,
    pub python: Option<PythonFacts>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EarlierPackage {
    pub file: String,
    pub path: Option<PathBuf>,
    pub json: String,
    pub files: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredCartridge {
    pub progress: cartridge::Progress,
    /// For each of the program's stops, from the latest, how it differs from the one after it.
    pub stops: Vec<Differences>,
    pub constant: StoredConstant,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredConstant {
    Inside(Box<ConstantPart>),
    /// The name of a file in the same folder.
    Beside(String),
}

/// Everything that stays the same while a cartridge runs.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConstantPart {
    pub contents: Arc<Cartridge>,
    pub carried: Option<Carried>,
    /// Version 2 has these three in its place.
    #[serde(skip_serializing)]
    pub manual: Option<String>,
    #[serde(skip_serializing)]
    pub source: Option<String>,
    #[serde(skip_serializing)]
    pub package: Option<EarlierPackage>,
}

/// What Undo and Redo can reach since the last load.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredHistory {
    /// Those that its moments have and the program no longer has, or has yet to.
    pub stops: Vec<Stop>,
    /// As [`StoredCartridge::stops`], for these.
    pub words: Vec<Differences>,
    /// Both have the nearest first.
    pub past: Vec<StoredEntry>,
    pub future: Vec<StoredEntry>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredEntry {
    pub deed: Deed,
    pub joined: bool,
    pub machine: Snapshot,
    #[serde(with = "key_script")]
    pub waiting_keys: Vec<Action>,
    pub under_way: UnderWay,
    /// Runs of stops, each its first and its length. They count through the program's and then the history's.
    pub stops: Vec<[usize; 2]>,
    pub at_stop: bool,
    /// Its words are given as differences from the next nearer moment's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cartridge: Option<cartridge::Change>,
    /// Likewise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mk52: Option<SavedController>,
}

pub fn to_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string or a number, and every path is Unicode") + "\n"
}

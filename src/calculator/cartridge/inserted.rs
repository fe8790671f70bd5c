//! A cartridge in a calculator: which page is in, the words as they are now, and the calls in progress.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::contents::Cartridge;
use super::request::Request;
use super::sheet::Sheet;
use super::words::Words;
use crate::diagnostic::Diagnostic;
use crate::machine::{Key, Number, Place, Text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inserted {
    pub(super) contents: Arc<Cartridge>,
    /// One for each of its pages.
    pub(super) sheets: Arc<[Sheet]>,
    pub(super) page: usize,
    pub(super) words: Words,
    /// The request of each call in progress, from the oldest.
    pub(super) calls: Vec<Place>,
    /// What those calls are keeping.
    pub(super) kept: Vec<Number>,
    pub(super) task: Task,
    /// Whether `С/П` follows a request. It does not after `ПП`, or once a key has been pressed to stop the program.
    pub(super) continues: bool,
    pub(super) fault: Option<Fault>,
}

/// What the cartridge is in the middle of. All but [`Task::Starting`] end when the calculator is next idle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Task {
    None,
    /// The user has pressed `В/О`, which brings in the first page.
    Restart,
    /// The program is stopping for the request at this step.
    Serve(usize),
    /// The cartridge has pressed `К`, and this key comes next.
    AfterPrefix(Key),
    /// It has keyed an instruction.
    AfterInstruction,
    /// It has pressed `С/П`, and no step has been fetched yet. A key that the user presses meanwhile waits here.
    Starting(Option<Key>),
}

/// A request that could not be served.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Fault {
    pub place: Place,
    pub english: String,
    pub russian: String,
}

impl Inserted {
    /// The contents must have passed [`Cartridge::check`].
    pub(in crate::calculator) fn new(contents: Arc<Cartridge>) -> Self {
        Self {
            words: Words::new(&contents.blocks),
            sheets: contents.pages.iter().map(Sheet::of).collect(),
            contents,
            page: 0,
            calls: Vec::new(),
            kept: Vec::new(),
            task: Task::None,
            continues: false,
            fault: None,
        }
    }

    /// Which page is in, with the words as they were declared.
    pub fn page_alone(&self) -> Self {
        Self { words: self.words.as_declared(), calls: Vec::new(), kept: Vec::new(), ..self.clone() }
    }

    pub fn at_page_of(&self, other: &Self) -> Self {
        Self { page: other.page, ..self.clone() }
    }

    pub fn contents(&self) -> &Arc<Cartridge> {
        &self.contents
    }

    /// The page that is in the calculator.
    pub fn page(&self) -> usize {
        self.page
    }

    /// Where each call in progress was made, from the oldest.
    pub fn calls(&self) -> &[Place] {
        &self.calls
    }

    /// A word as it is now.
    pub fn word(&self, block: usize, index: usize) -> Option<Number> {
        let declared = self.contents.blocks.get(block)?;
        let first = *declared.words.get(index)?;
        Some(if declared.writable { self.words.get(block, index) } else { first })
    }

    /// Changes a word. Gives `false` if there is no such word, or it is constant.
    pub fn set_word(&mut self, block: usize, index: usize, number: Number) -> bool {
        let can = self.contents.blocks.get(block).is_some_and(|block| block.writable && index < block.words.len());
        if can {
            self.words.set(block, index, number);
        }
        can
    }

    /// Why a request stopped the program with ЕГГОГ, until the next key.
    pub fn fault(&self) -> Option<Diagnostic> {
        let fault = self.fault.as_ref()?;
        let request = self.request(fault.place)?;
        let message = Text::new(&fault.english, &fault.russian);
        Some(Diagnostic::new(&self.contents.files[request.file], message).at_line(request.line))
    }

    pub fn request(&self, place: Place) -> Option<&Request> {
        self.contents.pages.get(place.page)?.requests.get(&place.step)
    }
}

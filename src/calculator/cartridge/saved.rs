//! What running has changed in a cartridge, as plain data. Reading it checks every range.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::as_text;
use super::contents::Cartridge;
use super::inserted::{Fault, Inserted, Task};
use super::serving::{fill, kept_by, size};
use super::sheet::Sheet;
use crate::machine::{Model, Number, Place, Text, text};

/// Its shape is part of the saved-state format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    page: usize,
    /// Runs of words that have changed, by their positions in the writable blocks, end to end.
    #[serde(default)]
    written: BTreeMap<usize, Numbers>,
    /// Version 2 has whole blocks in their place, by their numbers.
    #[serde(default, skip_serializing)]
    changed: BTreeMap<usize, Numbers>,
    calls: Vec<Place>,
    kept: Numbers,
    task: Task,
    continues: bool,
    fault: Option<Fault>,
}

/// How the page and the words stood at an earlier stop, as far as they differed from a later moment's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Differences {
    page: usize,
    /// Counted through the writable blocks, end to end.
    positions: Vec<usize>,
    words: Numbers,
    fault: Option<Fault>,
}

/// All that it takes to run on from a moment, given another moment's words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Change {
    /// With no words.
    progress: Progress,
    differences: Differences,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Numbers(#[serde(with = "as_text")] Vec<Number>);

impl Inserted {
    pub fn progress(&self) -> Progress {
        self.progress_with(self.words.written().into_iter().map(|(at, words)| (at, Numbers(words))).collect())
    }

    fn progress_with(&self, written: BTreeMap<usize, Numbers>) -> Progress {
        Progress {
            page: self.page,
            written,
            changed: BTreeMap::new(),
            calls: self.calls.clone(),
            kept: Numbers(self.kept.clone()),
            task: self.task,
            continues: self.continues,
            fault: self.fault.clone(),
        }
    }

    pub fn change_from(&self, other: &Self) -> Change {
        Change { progress: self.progress_with(BTreeMap::new()), differences: self.differences_from(other) }
    }

    /// `None` if the change does not fit this cartridge.
    pub fn changed_by(&self, Change { progress, differences }: &Change) -> Option<Self> {
        self.with_differences(differences)?.at(progress)
    }

    pub fn differences_from(&self, later: &Self) -> Differences {
        let (positions, words) = self.words.differences(&later.words);
        Differences { page: self.page, positions, words: Numbers(words), fault: self.fault.clone() }
    }

    /// The earlier page and words, to be read and not run, or `None` if they do not fit this cartridge.
    pub fn with_differences(&self, differences: &Differences) -> Option<Self> {
        self.contents.pages.get(differences.page)?;
        let mut earlier = Self {
            contents: Arc::clone(&self.contents),
            sheets: Arc::clone(&self.sheets),
            page: differences.page,
            words: self.words.clone(),
            calls: Vec::new(),
            kept: Vec::new(),
            task: Task::None,
            continues: false,
            fault: differences.fault.clone(),
        };
        for (&at, &word) in differences.positions.iter().zip(&differences.words.0) {
            earlier.words.put(at, word)?;
        }
        Some(earlier)
    }

    /// The cartridge as it was when its progress was saved.
    pub fn resumed(contents: Arc<Cartridge>, progress: &Progress, model: Model) -> Result<Self, Text> {
        contents.check(model)?;
        let misfit = || text!("`progress` does not fit its cartridge", "`progress` не подходит к своему картриджу");
        Self::new(contents).at(progress).ok_or_else(misfit)
    }

    fn at(self, progress: &Progress) -> Option<Self> {
        if !progress.fits(&self.contents, &self.sheets) {
            return None;
        }
        let mut inserted = Self {
            page: progress.page,
            calls: progress.calls.clone(),
            kept: progress.kept.0.clone(),
            task: progress.task,
            continues: progress.continues,
            fault: progress.fault.clone(),
            ..self
        };
        for (&block, Numbers(words)) in &progress.changed {
            fill(&mut inserted.words, block, words);
        }
        for (&start, Numbers(words)) in &progress.written {
            for (offset, &word) in words.iter().enumerate() {
                inserted.words.put(start.checked_add(offset)?, word)?;
            }
        }
        Some(inserted)
    }
}

impl Progress {
    fn fits(&self, contents: &Cartridge, sheets: &[Sheet]) -> bool {
        let Some(sheet) = sheets.get(self.page) else { return false };
        let fits_block = |(&block, Numbers(words)): (&usize, &Numbers)| {
            contents.blocks.get(block).is_some_and(|block| block.writable && block.words.len() == words.len())
        };
        let kept_size = |&call: &Place| -> Option<usize> {
            Some(kept_by(sheets, call)?.iter().map(|&kept| size(contents, kept)).sum())
        };
        self.changed.iter().all(fits_block)
            && self.calls.len() <= Cartridge::MOST_CALLS
            && self.calls.iter().map(kept_size).sum::<Option<usize>>() == Some(self.kept.0.len())
            && !matches!(self.task, Task::Serve(step) if sheet.operation(step).is_none())
    }
}

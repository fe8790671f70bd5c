//! One program of a file, built and ready to load. Most files have just one.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::script::Script;
use super::source_map::SourceMap;
use crate::diagnostic::Diagnostic;
use crate::formats::Listing;
use crate::formats::android::snapshot::Snapshot;
use crate::machine::{Model, Text};
use crate::python::DebugInfo;

/// The files of a manual's pictures, by the names that it gives them.
pub type Pictures = Arc<BTreeMap<String, Vec<u8>>>;

#[derive(Clone, Debug)]
pub struct Part {
    /// What messages call it.
    pub file: String,
    pub title: Option<Text>,
    /// In Markdown.
    pub manual: Option<Text>,
    pub pictures: Pictures,
    /// Its listing or its Python, if an editor may show that.
    pub text: Option<String>,
    pub code: Code,
    pub source_map: Arc<SourceMap>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub enum Code {
    /// As assembled for one model.
    Listing(Box<Listing>, Model),
    Python(Python),
    Script(Script),
    Snapshot(Box<Snapshot>),
    /// All that a saved state has of a program whose file it could not carry.
    Cells(Vec<u8>),
}

#[derive(Clone, Debug)]
pub struct Python {
    pub facts: PythonFacts,
    /// `None` if it came in a saved state, whose calculator has the steps of an earlier compiler.
    pub steps: Option<Box<CompiledSteps>>,
}

/// What it takes to read compiled Python as it runs. Its shape is part of the saved-state format.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PythonFacts {
    pub debug: Arc<DebugInfo>,
    /// Whether a seed makes any difference to it.
    pub is_random: bool,
}

#[derive(Clone, Debug)]
pub struct CompiledSteps {
    pub listing: Listing,
    pub assembler: String,
    /// If it was asked for.
    pub intermediate: Option<String>,
}

impl Part {
    pub fn new(file: &str, code: Code) -> Self {
        Self {
            file: file.to_owned(),
            title: None,
            manual: None,
            pictures: Pictures::default(),
            text: None,
            warnings: code.listing().map(|listing| listing.warnings.clone()).unwrap_or_default(),
            source_map: Arc::default(),
            code,
        }
    }
}

impl Code {
    pub fn listing(&self) -> Option<&Listing> {
        match self {
            Self::Listing(listing, _) => Some(listing),
            Self::Python(python) => Some(&python.steps.as_ref()?.listing),
            _ => None,
        }
    }

    pub fn python(&self) -> Option<&Python> {
        if let Self::Python(python) = self { Some(python) } else { None }
    }

    /// The model, if the file says.
    pub fn model(&self) -> Option<Model> {
        match self {
            Self::Snapshot(snapshot) => Some(snapshot.board.model),
            _ => self.listing()?.model,
        }
    }
}

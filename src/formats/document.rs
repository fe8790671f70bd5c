//! Any file that is not one of our own JSON formats.

use std::collections::BTreeMap;

use super::{Diagnostic, decode_text, read_listing};
use crate::calculator::{Calculator, Engine};
use crate::machine::Model;

/// A file that has been read and checked, and can be loaded any number of times.
#[derive(Clone, Debug)]
pub(crate) struct Document {
    pub title: Option<String>,
    /// Plain text, with at most Markdown-like headings, lists and paragraphs.
    pub description: Option<String>,
    /// The decoded text, if it is a listing that an editor can show.
    pub source: Option<String>,
    pub labels: BTreeMap<String, usize>,
    /// The model, if the file says.
    pub model: Option<Model>,
    pub warnings: Vec<Diagnostic>,
    file: String,
}

impl Document {
    /// Tells the format by the content. `model` is the one that the user asked for, if any.
    pub fn read(file: &str, bytes: &[u8], model: Option<Model>) -> Result<Self, Diagnostic> {
        let text = decode_text(file, bytes)?;
        let listing = read_listing(file, &text, model.unwrap_or_default())?;
        let (labels, warnings) = (listing.labels, listing.warnings);
        Ok(Self {
            title: None,
            description: None,
            source: Some(text),
            labels,
            model: None,
            warnings,
            file: file.into(),
        })
    }

    /// A fresh calculator with this loaded.
    pub fn load(&self, engine: &Engine, model: Option<Model>) -> Result<Calculator, Diagnostic> {
        let model = model.or(self.model).unwrap_or_default();
        let listing = read_listing(&self.file, self.source.as_deref().unwrap_or_default(), model)?;
        let mut calculator = Calculator::new(model, engine);
        calculator.edit(|memory| memory.program = listing.code);
        Ok(calculator)
    }
}

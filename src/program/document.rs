//! Any file that is not one of our own JSON formats.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::archive;
use super::script::{self, Script};
use crate::calculator::{Calculator, Engine};
use crate::diagnostic::{Diagnostic, Source};
use crate::formats::android::snapshot::{self, Snapshot};
use crate::formats::listing::{Beside, no_folder};
use crate::formats::{Listing, decode_text, read_listing_beside};
use crate::machine::{Model, text};
use crate::platform::files;

/// A file that has been read and checked, and can be loaded any number of times.
#[derive(Clone, Debug)]
pub(crate) struct Document {
    pub title: Option<String>,
    /// Plain text, with at most Markdown-like headings, lists and paragraphs.
    pub description: Option<String>,
    /// The decoded text, if it is a listing that an editor can show.
    pub source: Option<String>,
    /// The files that its blocks of words come from.
    pub data_files: BTreeMap<String, String>,
    /// The model, if the file says.
    pub model: Option<Model>,
    pub warnings: Vec<Diagnostic>,
    file: String,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    /// Assembled for this model.
    Listing(Box<Listing>, Model),
    Script(Script),
    Snapshot(Box<Snapshot>),
}

impl Document {
    /// Tells the format by the content. `model` is the one that the user asked for, if any.
    pub fn read(file: &str, bytes: &[u8], model: Option<Model>) -> Result<Self, Diagnostic> {
        Self::read_beside(file, bytes, model, &|name| Err(no_folder(file, name)))
    }

    /// The same, for a file that has others beside it.
    pub fn read_beside(file: &str, bytes: &[u8], model: Option<Model>, beside: Beside) -> Result<Self, Diagnostic> {
        if bytes.len() as u64 > files::SIZE_LIMIT {
            Err(files::too_large(file))
        } else if archive::is_zip(bytes) {
            archive::read(file, bytes, model)
        } else {
            Self::read_one(file, bytes, model, beside)
        }
    }

    pub(super) fn read_unzipped(file: &str, bytes: &[u8], model: Option<Model>) -> Result<Self, Diagnostic> {
        Self::read_one(file, bytes, model, &|name| Err(no_folder(file, name)))
    }

    fn read_one(file: &str, bytes: &[u8], model: Option<Model>, beside: Beside) -> Result<Self, Diagnostic> {
        if snapshot::is_snapshot(bytes) {
            let snapshot = Snapshot::read(bytes).map_err(|why| Diagnostic::new(file, why))?;
            let (title, model) = (snapshot.title.clone(), Some(snapshot.board.model));
            return Ok(Self { title, model, ..Self::new(file, Content::Snapshot(Box::new(snapshot))) });
        }
        let text = decode_text(file, bytes)?;
        if script::is_script(&text) {
            let (script, warnings) = Script::read(Source { file, text: &text })?;
            return Ok(Self { warnings, ..Self::new(file, Content::Script(script)) });
        }
        let data_files = RefCell::new(BTreeMap::new());
        let keep =
            |name: &str| beside(name).inspect(|text| _ = data_files.borrow_mut().insert(name.to_owned(), text.clone()));
        let listing = read_listing_beside(file, &text, model.unwrap_or_default(), &keep)?;
        if listing.code.is_empty() {
            return Err(Diagnostic::new(file, text!("there is no program in this file", "в этом файле нет программы")));
        }
        Ok(Self {
            warnings: listing.warnings.clone(),
            model: listing.model,
            source: Some(text),
            data_files: data_files.into_inner(),
            ..Self::new(file, Content::Listing(Box::new(listing.clone()), listing.model.or(model).unwrap_or_default()))
        })
    }

    /// The assembled text, if it is a listing.
    pub fn listing(&self) -> Option<&Listing> {
        if let Content::Listing(listing, _) = &self.content { Some(listing) } else { None }
    }

    fn new(file: &str, content: Content) -> Self {
        let (warnings, file) = (Vec::new(), file.to_owned());
        Self {
            title: None,
            description: None,
            source: None,
            data_files: BTreeMap::new(),
            model: None,
            warnings,
            file,
            content,
        }
    }

    /// A fresh calculator with this loaded. A script is executed, and may leave its program running.
    pub fn load(&self, engine: &Engine, model: Option<Model>) -> Result<Calculator, Diagnostic> {
        let model = model.or(self.model).unwrap_or_default();
        match &self.content {
            Content::Listing(listing, assembled_for) if *assembled_for == model => {
                listing.load(engine, model).map_err(|why| Diagnostic::new(&self.file, why))
            }
            // What fits, and what is padding, depends on the model.
            Content::Listing(..) => {
                let beside = |name: &str| self.data_files.get(name).cloned().ok_or_else(|| no_folder(&self.file, name));
                let listing =
                    read_listing_beside(&self.file, self.source.as_deref().unwrap_or_default(), model, &beside)?;
                listing.load(engine, model).map_err(|why| Diagnostic::new(&self.file, why))
            }
            Content::Script(script) => script.execute(&self.file, engine, model),
            Content::Snapshot(snapshot) if snapshot.board.model != model => {
                let saved = snapshot.board.model;
                let message = text!(
                    "this is a snapshot of an {saved}, and cannot be resumed on an {model}",
                    "это снимок {saved}, его нельзя продолжить на {model}",
                );
                let help = text!(
                    "open it without choosing a model, or convert it to a listing",
                    "откройте его, не выбирая модель, или сохраните как листинг",
                );
                Err(Diagnostic::new(&self.file, message).with_help(help))
            }
            Content::Snapshot(snapshot) => snapshot.resume(engine).map_err(|why| Diagnostic::new(&self.file, why)),
        }
    }
}

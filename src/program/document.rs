//! Any file that is not one of our own JSON formats.

use super::archive;
use super::script::{self, Script};
use crate::calculator::{Calculator, Engine};
use crate::diagnostic::{Diagnostic, Source};
use crate::formats::android::snapshot::{self, Snapshot};
use crate::formats::{decode_text, read_listing};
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

    /// The model, if the file says.
    pub model: Option<Model>,
    pub warnings: Vec<Diagnostic>,
    file: String,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    /// Kept as text, since what fits depends on the model.
    Listing(String),
    Script(Script),
    Snapshot(Box<Snapshot>),
}

impl Document {
    /// Tells the format by the content. `model` is the one that the user asked for, if any.
    pub fn read(file: &str, bytes: &[u8], model: Option<Model>) -> Result<Self, Diagnostic> {
        if bytes.len() as u64 > files::SIZE_LIMIT {
            Err(files::too_large(file))
        } else if archive::is_zip(bytes) {
            archive::read(file, bytes, model)
        } else {
            Self::read_unzipped(file, bytes, model)
        }
    }

    pub(super) fn read_unzipped(file: &str, bytes: &[u8], model: Option<Model>) -> Result<Self, Diagnostic> {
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
        let listing = read_listing(file, &text, model.unwrap_or_default())?;
        if listing.code.is_empty() {
            return Err(Diagnostic::new(file, text!("there is no program in this file", "в этом файле нет программы")));
        }
        let (warnings, source) = (listing.warnings, Some(text.clone()));
        Ok(Self { warnings, source, ..Self::new(file, Content::Listing(text)) })
    }

    fn new(file: &str, content: Content) -> Self {
        let (warnings, file) = (Vec::new(), file.to_owned());
        Self { title: None, description: None, source: None, model: None, warnings, file, content }
    }

    /// A fresh calculator with this loaded. A script is executed, and may leave its program running.
    pub fn load(&self, engine: &Engine, model: Option<Model>) -> Result<Calculator, Diagnostic> {
        let model = model.or(self.model).unwrap_or_default();
        match &self.content {
            Content::Listing(text) => {
                let listing = read_listing(&self.file, text, model)?;
                let mut calculator = Calculator::new(model, engine);
                calculator.edit(|memory| memory.program = listing.code);
                Ok(calculator)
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

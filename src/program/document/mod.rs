//! Any file that is not one of our own JSON formats.

mod open;
mod origin;
mod zipped;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::script::{self, Script};
use crate::calculator::{Calculator, Engine};
use crate::diagnostic::{Diagnostic, Source};
use crate::formats::android::snapshot::{self, Snapshot};
use crate::formats::{Listing, decode_text, read_listing_beside};
use crate::formats::{Neighbour, no_folder};
use crate::machine::{Model, text};

const MOST_PARTS: usize = 20;

/// The files of a description's pictures, by the names that it gives them.
pub(crate) type Pictures = Arc<BTreeMap<String, Vec<u8>>>;

/// A file that has been read and checked, and can be loaded any number of times.
#[derive(Clone, Debug)]
pub(crate) struct Document {
    /// What messages call it.
    pub file: String,
    pub title: Option<String>,
    /// In Markdown.
    pub description: Option<String>,
    pub pictures: Pictures,
    /// The decoded text, if it is a listing that an editor can show.
    pub source: Option<String>,
    /// The files that its blocks of words come from.
    pub data_files: BTreeMap<String, String>,
    /// The programs after the first, if the file has several.
    pub other_parts: Vec<Self>,
    /// The model, if the file says.
    pub model: Option<Model>,
    pub warnings: Vec<Diagnostic>,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    /// The text, as assembled for one model.
    Listing {
        listing: Box<Listing>,
        model: Model,
        text: String,
    },
    Script(Script),
    Snapshot(Box<Snapshot>),
}

impl Document {
    fn read_one(file: &str, bytes: &[u8], model: Option<Model>, beside: Neighbour) -> Result<Self, Diagnostic> {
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
        let listing = Box::new(read_listing_beside(file, &text, model.unwrap_or_default(), &keep)?);
        if listing.code.is_empty() && listing.presets.is_empty() {
            return Err(Diagnostic::new(file, text!("there is no program in this file", "в этом файле нет программы")));
        }
        Ok(Self {
            warnings: listing.warnings.clone(),
            model: listing.model,
            source: Some(text.clone()),
            data_files: data_files.into_inner(),
            ..Self::new(file, Content::Listing { model: listing.model.or(model).unwrap_or_default(), listing, text })
        })
    }

    fn new(file: &str, content: Content) -> Self {
        Self {
            file: file.to_owned(),
            title: None,
            description: None,
            pictures: Pictures::default(),
            source: None,
            data_files: BTreeMap::new(),
            other_parts: Vec::new(),
            model: None,
            warnings: Vec::new(),
            content,
        }
    }

    /// A numbered listing may start again from 00 with another program.
    fn with_later_programs(mut self, model: Option<Model>) -> Self {
        let name = Path::new(&self.file).file_stem().unwrap_or_default().to_string_lossy();
        let mut next = self.listing().and_then(|listing| listing.next_program);
        while let (Some(line), Some(text)) = (next, &self.source)
            && self.other_parts.len() < MOST_PARTS
        {
            // Empty lines keep the numbers of the rest.
            let rest = "\n".repeat(line - 1) + text.splitn(line, '\n').last().unwrap_or_default();
            let beside = |name: &str| Err(no_folder(&self.file, name));
            let Ok(part) = Self::read_one(&self.file, rest.as_bytes(), model.or(self.model), &beside) else { break };
            next = part.listing().and_then(|listing| listing.next_program).filter(|&later| later > line);
            let title = Some(format!("{name} ({})", self.other_parts.len() + 2));
            // An editor would save the part over the whole file.
            self.other_parts.push(Self { title, source: None, model: self.model, ..part });
        }
        self
    }

    /// The assembled text, if it is a listing.
    pub fn listing(&self) -> Option<&Listing> {
        if let Content::Listing { listing, .. } = &self.content { Some(listing) } else { None }
    }

    /// A fresh calculator with this loaded. A script is executed, and may leave its program running.
    pub fn load(&self, engine: &Engine, model: Option<Model>) -> Result<Calculator, Diagnostic> {
        let model = model.or(self.model).unwrap_or_default();
        match &self.content {
            Content::Listing { listing, model: assembled_for, .. } if *assembled_for == model => {
                listing.load(engine, model).map_err(|why| Diagnostic::new(&self.file, why))
            }
            // What fits, and what is padding, depends on the model.
            Content::Listing { text, .. } => {
                let beside = |name: &str| self.data_files.get(name).cloned().ok_or_else(|| no_folder(&self.file, name));
                let listing = read_listing_beside(&self.file, text, model, &beside)?;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_program_of_a_listing_is_a_part() {
        let text = "Part one\n00. ИП1\n01. С/П\n\nPart two\n00. ИП2\n01. +\n02. С/П\n\nThe last part\n00. ИП3\n01. С/П";
        let first = Document::read("game.txt", text.as_bytes(), None).unwrap();
        let parts = [&first].into_iter().chain(&first.other_parts);
        let codes: Vec<_> = parts.map(|part| part.listing().unwrap().code.clone()).collect();
        assert_eq!(codes, [&[0x61, 0x50][..], &[0x62, 0x10, 0x50], &[0x63, 0x50]]);
        assert_eq!(first.other_parts[1].title.as_deref(), Some("game (3)"));
    }

    #[test]
    fn a_zip_brings_the_pictures_that_its_manual_shows_and_all_its_parts() {
        let page = br#"<p>Start <img src="files/Start%20Map.PNG"><img src="http://example.invalid/x.png">"#;
        let members: [(&str, &[u8]); 5] = [
            ("a.txt", b"1 +"),
            ("b.txt", b"2 +"),
            ("a.html", page),
            ("start map.png", b"\0map"),
            ("unused.png", b"\0"),
        ];
        let document = Document::read("a.zip", &crate::formats::android::tests::zipped(&members), None).unwrap();
        assert_eq!(document.description.as_deref(), Some("Start ![](<start_map.png>)"));
        assert_eq!(*document.pictures, BTreeMap::from([("start_map.png".to_owned(), b"\0map".to_vec())]));
        assert_eq!(document.other_parts[0].listing().unwrap().code, [0x02, 0x10]);
    }
}

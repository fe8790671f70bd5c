//! Reads a listing, a script or a snapshot, whichever the file is.

use std::path::Path;

use super::part::{Code, Part};
use super::script::{self, Script};
use super::sources::Contents;
use crate::diagnostic::{Diagnostic, Source};
use crate::formats::android::snapshot::Snapshot;
use crate::formats::{Neighbour, no_folder, read_listing_beside};
use crate::machine::{Model, Text, text};

pub const MOST_PARTS: usize = 20;

/// A numbered listing may start again from 00 with another program. `model` is the one that the user asked for.
pub fn read(file: &str, contents: &Contents, model: Option<Model>, beside: Neighbour) -> Result<Vec<Part>, Diagnostic> {
    let first = read_one(file, contents, model, beside)?;
    let name = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
    let model = model.or(first.code.model());
    let mut next = next_program(&first);
    let mut parts = vec![first];
    while let (Some(line), Some(text)) = (next, contents.text())
        && parts.len() <= MOST_PARTS
    {
        // Empty lines keep the numbers of the rest.
        let rest = "\n".repeat(line - 1) + text.splitn(line, '\n').last().unwrap_or_default();
        let Ok(part) = read_one(file, &Contents::Text(rest), model, &|name| Err(no_folder(file, name))) else { break };
        next = next_program(&part).filter(|&later| later > line);
        let title = Some(Text::same(format!("{name} ({})", parts.len() + 1)));
        // An editor would save the part over the whole file.
        parts.push(Part { title, text: None, ..part });
    }
    Ok(parts)
}

fn next_program(part: &Part) -> Option<usize> {
    part.code.listing()?.next_program
}

pub fn read_one(file: &str, contents: &Contents, model: Option<Model>, beside: Neighbour) -> Result<Part, Diagnostic> {
    let Some(text) = contents.text() else {
        let snapshot = Snapshot::read(contents.bytes()).map_err(|why| Diagnostic::new(file, why))?;
        let title = snapshot.title.clone().map(Text::same);
        return Ok(Part { title, ..Part::new(file, Code::Snapshot(Box::new(snapshot))) });
    };
    if script::is_script(text) {
        let (script, warnings) = Script::read(Source { file, text })?;
        return Ok(Part { warnings, ..Part::new(file, Code::Script(script)) });
    }
    let listing = read_listing_beside(file, text, model.unwrap_or_default(), beside)?;
    if listing.code.is_empty() && listing.presets.is_empty() {
        return Err(Diagnostic::new(file, text!("there is no program in this file", "в этом файле нет программы")));
    }
    let model = model.or(listing.model).unwrap_or_default();
    Ok(Part { text: Some(text.to_owned()), ..Part::new(file, Code::Listing(Box::new(listing), model)) })
}

//! Finds the programs in a zip, with their manuals and pictures.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::{self, Member};
use super::documents::{self, MOST_PARTS};
use super::manual::manual_from;
use super::part::{Part, Pictures};
use super::sources::Contents;
use crate::diagnostic::{Diagnostic, quoted};
use crate::formats::android::snapshot::is_snapshot;
use crate::formats::{decode_text, description, no_folder};
use crate::machine::{Model, Text, text};

const MOST_PICTURES: usize = 500;

#[derive(Clone)]
struct Manual {
    title: Option<String>,
    markdown: String,
    pictures: Pictures,
}

/// Its snapshots are the programs, or else whatever text reads as one. Other text describes them.
pub fn read(file: &str, bytes: &[u8], model: Option<Model>) -> Result<Vec<Part>, Diagnostic> {
    let members = archive::members(file, bytes)?;
    let (snapshots, others): (Vec<&Member>, Vec<&Member>) =
        members.iter().partition(|member| is_snapshot(&member.bytes));
    let mut texts: Vec<_> =
        others.into_iter().filter_map(|member| Some((member, decode_text(file, &member.bytes).ok()?))).collect();
    let is_manual =
        |member: &Member, text: &str| description::is_html(text) || has_a_namesake_to_describe(member, &members);
    let plain = texts.iter().filter(|(member, text)| !is_manual(member, text)).map(|&(member, _)| member);
    let candidates = if snapshots.is_empty() { plain.collect() } else { snapshots };

    let (mut programs, mut failure) = (Vec::new(), None);
    for member in candidates {
        let beside = |name: &str| {
            let found = member_beside(&members, member, name).ok_or_else(|| no_folder(&member.file, name))?;
            decode_text(&found.file, &found.bytes)
        };
        match Contents::of(&member.file, &member.bytes)
            .and_then(|contents| documents::read_one(&member.file, &contents, model, &beside))
        {
            // An editor would save the listing over the zip.
            Ok(program) => programs.push((member, Part { text: None, ..program })),
            Err(error) => _ = failure.get_or_insert(error),
        }
    }
    texts.retain(|(text, _)| programs.iter().all(|(program, _)| program.file != text.file));
    texts.sort_by_key(|(_, text)| !description::is_html(text));
    add_manuals(&members, &texts, &mut programs);

    let mut programs = programs.into_iter();
    let no_program = || Diagnostic::new(file, text!("there is no program in this zip", "в этом архиве нет программы"));
    let (chosen, mut first) = programs.next().ok_or_else(|| failure.unwrap_or_else(no_program))?;
    let mut later = Vec::new();
    for (other, part) in programs {
        let (loaded, left) = (quoted(&chosen.name), quoted(&other.name));
        let message =
            text!("{loaded} is loaded; the zip also has {left}", "загружен файл {loaded}; в архиве есть ещё {left}");
        first.warnings.push(Diagnostic::new(file, message).warning());
        later.push(part);
    }
    Ok([first].into_iter().chain(later).collect())
}

/// A manual in Markdown often has keys in it that would read as a listing.
fn has_a_namesake_to_describe(member: &Member, members: &[Member]) -> bool {
    member.has_extension("md") && members.iter().any(|other| other.name != member.name && stem(other) == stem(member))
}

fn stem(member: &Member) -> PathBuf {
    Path::new(&member.name).with_extension("")
}

/// Each program gets the text of its own name, or else the first.
fn add_manuals(members: &[Member], texts: &[(&Member, String)], programs: &mut [(&Member, Part)]) {
    let mut manuals = BTreeMap::new();
    for (index, (member, program)) in programs.iter_mut().enumerate() {
        let own = texts.iter().find(|(text, _)| stem(text) == stem(member));
        let Some((page, text)) = own.or(texts.first()) else { return };
        // A manual that is shared goes with the first few parts only, or its copies could fill the memory.
        if own.is_none() && index > MOST_PARTS {
            continue;
        }
        let manual = manuals.entry(&page.name).or_insert_with(|| manual(members, page, text)).clone();
        if index == 0 || own.is_some() {
            program.title = manual.title.map(Text::same).or(program.title.take());
        }
        program.manual = Some(Text::same(manual.markdown));
        program.pictures = manual.pictures;
    }
}

fn manual(members: &[Member], page: &Member, text: &str) -> Manual {
    if !description::is_html(text) {
        return Manual { title: None, markdown: manual_from(&page.name, text), pictures: Arc::default() };
    }
    let mut pictures = BTreeMap::new();
    let mut asked = 0;
    let html = description::from_html(text, &mut |source| {
        asked += 1;
        if asked > MOST_PICTURES {
            return None;
        }
        let member = member_beside(members, page, source)?;
        let name =
            member.name.replace(|character: char| !character.is_alphanumeric() && !"./-".contains(character), "_");
        pictures.entry(name.clone()).or_insert_with(|| member.bytes.clone());
        Some(name)
    });
    Manual { title: html.title, markdown: html.markdown, pictures: Arc::new(pictures) }
}

/// A member by the name that another gives it. Those who made the zip seldom kept to case or folders.
fn member_beside<'a>(members: &'a [Member], naming: &Member, name: &str) -> Option<&'a Member> {
    let path = Path::new(&naming.name).with_file_name(name);
    let bare = |name: &str| name.rsplit(['/', '\\']).next().unwrap_or_default().replace("%20", " ").to_lowercase();
    let wanted = bare(name);
    let exact = members.iter().find(|member| Path::new(&member.name) == path);
    exact.or_else(|| members.iter().find(|member| bare(&member.name) == wanted))
}

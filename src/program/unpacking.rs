//! A package or Python modules that travel as one zip.

use std::path::Path;

use super::archive::{self, Member};
use super::manual::manual_from;
use super::sources::{Contents, Location, Sources, decode};
use super::state;
use crate::diagnostic::{Diagnostic, quoted};
use crate::formats::android::snapshot::is_snapshot;
use crate::formats::decode_text;
use crate::machine::text;
use crate::package::{json, tidy_name};

/// A zip with one of these holds a listing, and any Python in it is only a tool.
const LISTING_EXTENSIONS: [&str; 3] = ["mk61", "m61", "pmk"];

/// The files of the package or the Python in a zip. `None` for any other file, or a zip of listings or snapshots.
pub fn project(file: &str, path: Option<&Path>, bytes: &[u8]) -> Result<Option<Sources>, Diagnostic> {
    if !archive::is_zip(bytes) {
        return Ok(None);
    }
    let mut members = archive::members(file, bytes)?;
    for member in &mut members {
        member.name = tidy_name(&member.name);
    }
    let Some(main) = main_member(file, &members)? else { return Ok(None) };
    let location = path.map_or(Location::Nowhere, |path| Location::Zip(path.to_owned()));
    let mut sources = Sources::new(&main.file, location, Contents::of(&main.file, &main.bytes)?);
    let folder = &main.name[..main.name.rfind('/').map_or(0, |slash| slash + 1)];
    for member in members.iter().filter(|member| member.name != main.name) {
        if let Some(name) = member.name.strip_prefix(folder)
            && let Ok(text) = decode(&member.file, &member.bytes)
        {
            sources.beside.insert(name.to_owned(), text);
        }
    }
    if sources.is_python() {
        let names = [format!("{}.md", stem(&main.name)), "README.md".to_owned(), "README.txt".to_owned()];
        let manual = names.iter().find_map(|name| sources.beside.remove_entry(name));
        sources.manual = manual.map(|(name, text)| manual_from(&name, &text));
    }
    sources.title = matches!(stem(&main.name), "main" | "__main__").then(|| stem(file).to_owned());
    Ok(Some(sources))
}

fn main_member<'a>(file: &str, members: &'a [Member]) -> Result<Option<&'a Member>, Diagnostic> {
    if members.iter().any(|member| is_snapshot(&member.bytes)) {
        return Ok(None);
    }
    let mut candidates: Vec<_> = members.iter().filter(|member| is_package(member)).collect();
    let is_listing = |member: &Member| LISTING_EXTENSIONS.iter().any(|extension| member.has_extension(extension));
    if candidates.is_empty() && !members.iter().any(is_listing) {
        candidates = members.iter().filter(|member| member.has_extension("py")).collect();
    }
    let depth = |member: &&Member| member.name.matches('/').count();
    let least_depth = candidates.iter().map(depth).min();
    candidates.retain(|member| Some(depth(member)) == least_depth);
    let named = |wanted: &str| candidates.iter().copied().find(|member| stem(&member.name) == wanted);
    if let Some(main) = ["__main__", "main", stem(file)].into_iter().find_map(named) {
        return Ok(Some(main));
    }
    let roots: Vec<_> = candidates.iter().copied().filter(|member| !is_imported(member, &candidates)).collect();
    match if roots.is_empty() { &candidates[..] } else { &roots[..] } {
        [] => Ok(None),
        [only] => Ok(Some(only)),
        [one, other, ..] => {
            let (one, other) = (quoted(&one.name), quoted(&other.name));
            let message =
                text!("either {one} or {other} could be the program", "программой может быть и {one}, и {other}");
            let help = text!(
                "call the one that starts it `main`, or give it the zip's own name",
                "назовите главный файл `main` или так же, как архив",
            );
            Err(Diagnostic::new(file, message).with_help(help))
        }
    }
}

fn is_package(member: &Member) -> bool {
    let json = || json::find_object(&decode_text(&member.file, &member.bytes).ok()?);
    member.has_extension("json")
        && json().is_some_and(|json| json.contains("\"version\"") && !state::is_state(json.as_bytes()))
}

fn is_imported(module: &Member, others: &[&Member]) -> bool {
    let names_it = |line: &str| {
        let mut words =
            line.split(|letter: char| letter.is_whitespace() || letter == ',').filter(|word| !word.is_empty());
        matches!(words.next(), Some("import" | "from")) && words.any(|word| word == stem(&module.name))
    };
    module.has_extension("py") && others.iter().any(|other| String::from_utf8_lossy(&other.bytes).lines().any(names_it))
}

fn stem(name: &str) -> &str {
    Path::new(name).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

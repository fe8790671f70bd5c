//! Finds the program that a link in a manual leads to.

use std::path::Path;

use percent_encoding::percent_decode_str;

use crate::diagnostic::{Diagnostic, quoted};
use crate::host::collections::{Collections, Name};
use crate::machine::text;
use crate::platform::files;
use crate::program::Program;

/// Files that lie beside programs. Everything else is judged by its content.
const NOT_PROGRAMS: [&str; 10] = ["md", "htm", "html", "pdf", "png", "jpg", "jpeg", "gif", "bak", "swp"];

pub enum Target {
    /// The program whose manual it is.
    Itself,
    Program(Program),
    /// It has yet to be fetched, or mended.
    Missing(Name),
}

/// `link` is a name in a collection, or a program or its manual beside `from`, on the disk or in the same zip.
pub fn target_of(link: &str, from: &Program, collections: &Collections) -> Result<Target, Diagnostic> {
    let named = |name: Name| Ok(collections.open(&name).map_or(Target::Missing(name), Target::Program));
    if let Some(name) = Name::parse(link) {
        return named(name?);
    }
    let link = percent_decode_str(link.split(['#', '?']).next().unwrap_or_default()).decode_utf8_lossy();
    let link = Path::new(&*link);
    let is_meant = |file: &str| Path::new(file).file_stem() == link.file_stem();
    if let Some(part) = (0..).map_while(|part| from.part(part)).find(|part| is_meant(part.file()) && !part.is(from)) {
        return Ok(Target::Program(part));
    }
    if is_meant(from.file()) && link.components().count() == 1 {
        return Ok(Target::Itself);
    }
    let path = from.path().and_then(Path::parent).map(|folder| files::without_dots(&folder.join(link)));
    if let Some(name) = path.as_deref().and_then(|path| collections.name_of(path)) {
        return named(name);
    }
    path.and_then(|path| program_at(&path)).ok_or_else(|| nowhere(from, link))?.map(Target::Program)
}

pub fn is_beside_programs(file: &Path) -> bool {
    file.extension().is_some_and(|extension| NOT_PROGRAMS.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

/// The file itself, or else the program whose manual it is.
fn program_at(path: &Path) -> Option<Result<Program, Diagnostic>> {
    if !is_beside_programs(path) && files::is_file(path) {
        return Some(Program::open(path));
    }
    let folder = files::list(path.parent()?).into_iter().flatten();
    let mut namesakes: Vec<_> =
        folder.filter(|file| file.file_stem() == path.file_stem() && !is_beside_programs(file)).collect();
    // A package comes before its listing.
    namesakes.sort_by_key(|file| (file.extension().is_none_or(|extension| extension != "json"), file.clone()));
    namesakes.iter().map(Program::open).min_by_key(Result::is_err)
}

fn nowhere(from: &Program, link: &Path) -> Diagnostic {
    let link = quoted(&link.to_string_lossy());
    let message = text!(
        "its manual links to {link}, but no such program is beside it",
        "описание ссылается на {link}, но такой программы рядом нет",
    );
    Diagnostic::new(from.file(), message)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::host::Home;

    #[test]
    fn a_link_leads_to_a_program_or_to_its_manual() {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [("one.txt", "1 С/П"), ("часть 2.mk61", "2 С/П"), ("часть 2.md", "# Second")]
        {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let (from, collections) =
            (Program::open(folder.path().join("one.txt")).unwrap(), Collections::at(&Home::at(folder.path()), ""));
        let found = |link| match target_of(link, &from, &collections) {
            Ok(Target::Itself) => "itself".to_owned(),
            Ok(Target::Program(program)) => program.title().to_string(),
            Ok(Target::Missing(name)) => name.to_string(),
            Err(error) => error.message().to_string(),
        };
        assert_eq!(
            ["one.txt", "часть%202.md#start", "./часть 2.mk61", "brp4:44"].map(found),
            ["itself", "Second", "Second", "brp4:44"]
        );
        assert!(found("three.md").contains("`three.md`"));
    }
}

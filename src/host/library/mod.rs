//! The programs on offer: ours, those in the user's folder, and those of the public collections.

mod links;
mod search;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use links::is_beside_programs;
pub use links::{Target, target_of};
use search::{Keywords, Query};

use super::collections::{self, Listed, Name};
use crate::diagnostic::Diagnostic;
use crate::formats::description;
use crate::machine::{Language, Text, text};
use crate::package::json;
use crate::package::manifest::Manifest;
use crate::platform::files;
use crate::program::{Program, bundled};

const MOST_FILES: usize = 5_000;
const DEEPEST_FOLDER: usize = 4;
const LONGEST_DESCRIPTION: usize = 600;

/// Where a program is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Bundled,
    File(PathBuf),
    Collection(Name),
}

/// What a list shows of a program.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    pub title: Text,
    pub description: Text,
    pub author: String,
    pub section: Text,
    pub series: Text,
    pub source: Source,
    keywords: Keywords,
}

impl Entry {
    fn new(name: String, title: Text, description: Text, source: Source) -> Self {
        let (author, section, series, keywords) = Default::default();
        Self { name, title, description, author, section, series, source, keywords }.searchable("")
    }

    fn searchable(self, more: &str) -> Self {
        let both = |text: &Text| {
            [Language::English, Language::Russian].map(|language| text.get(language).to_owned()).join(" ")
        };
        // A collection's name for a program begins with its section.
        let name = self.name.rsplit([':', '/']).next().unwrap_or_default();
        let [description, section, series] = [&self.description, &self.section, &self.series].map(both);
        let rest = [&self.name, &description, &self.author, &section, &series, more];
        Self { keywords: Keywords::new(&[name, &both(&self.title)], &rest), ..self }
    }

    /// Reads only the package's JSON, since compiling the large games takes a while.
    fn bundled(name: &str) -> Result<Self, Diagnostic> {
        let file = format!("{name}.json");
        let text = bundled::file(&file).and_then(json::find_object).unwrap_or_default();
        let Manifest { title, description, .. } = json::parse(&file, &text)?;
        let title = title.map_or_else(|| Text::same(name), |title| title.0);
        Ok(Self::new(name.to_owned(), title, description.0, Source::Bundled))
    }

    fn of(file: &Path, program: &Program) -> Self {
        let description = Text::new(describe(program, Language::English), describe(program, Language::Russian));
        Self::new(program.name(), program.title(), description, Source::File(files::absolute(file)))
    }

    fn listed(listed: Listed, description: Text) -> Self {
        let Listed { name, title, author, section, series, keywords: more, .. } = listed;
        let (name, source, keywords) = (name.to_string(), Source::Collection(name), Keywords::default());
        Self { name, title, description, author, section, series, source, keywords }.searchable(&more)
    }
}

/// Its own description, or else its manual's first paragraph of prose.
fn describe(program: &Program, language: Language) -> String {
    let own = program.package().map(|package| package.manifest.description.0.get(language).to_owned());
    let opening = || description::summary_of(program.manual(language)?);
    let whole = own.filter(|own| !own.is_empty()).or_else(opening).unwrap_or_default();
    whole[..whole.floor_char_boundary(LONGEST_DESCRIPTION)].to_owned()
}

/// The entries that have every word of `search`, the best first, as their places in `entries`.
pub fn matching<'a>(entries: impl Iterator<Item = &'a Entry>, search: &str) -> Vec<usize> {
    let query = Query::new(search);
    let mut ranked: Vec<_> =
        entries.enumerate().filter_map(|(place, entry)| Some((query.rank(&entry.keywords)?, place))).collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, place)| place).collect()
}

#[derive(Debug, Default)]
pub struct Shelf {
    pub programs: Vec<Entry>,
    /// One bad file does not hide the rest.
    pub failures: Vec<Diagnostic>,
}

impl Shelf {
    pub fn bundled() -> Self {
        Self::of(Program::bundled_names().into_iter().map(Entry::bundled))
    }

    pub fn classics() -> Self {
        Self::of(collections::classics().into_iter().map(|(listed, about)| Ok(Entry::listed(listed, about))))
    }

    pub fn listed(listed: Vec<Listed>) -> Self {
        Self::of(listed.into_iter().map(|listed| Ok(Entry::listed(listed, Text::default()))))
    }

    /// A missing folder is an empty shelf.
    pub fn read(folder: &Path) -> Self {
        let mut files = Vec::new();
        gather(folder, DEEPEST_FOLDER, &mut files);
        let overflows = files.len() > MOST_FILES;
        files.truncate(MOST_FILES);
        files.sort();
        let opened: Vec<_> = files.iter().map(Program::open).collect();
        let parts: HashSet<PathBuf> = opened.iter().flatten().flat_map(parts_of_package).collect();
        let programs = files.iter().zip(&opened).filter(|(_, opened)| opened.is_ok());
        let manuals: HashSet<PathBuf> = programs.map(|(file, _)| file.with_extension("txt")).collect();
        let is_part = |file: &PathBuf, is_program: bool| {
            parts.contains(&files::absolute(file)) || (!is_program && manuals.contains(file))
        };
        let wholes = files.iter().zip(opened).filter(|(file, opened)| !is_part(file, opened.is_ok()));
        let mut shelf = Self::of(wholes.map(|(file, opened)| opened.map(|program| Entry::of(file, &program))));
        if overflows {
            let message =
                text!("only {MOST_FILES} of its files are shown", "показаны только {MOST_FILES} файлов из неё");
            shelf.failures.push(Diagnostic::new(&folder.display().to_string(), message));
        }
        shelf
    }

    fn of(opened: impl Iterator<Item = Result<Entry, Diagnostic>>) -> Self {
        let mut shelf = Self::default();
        for result in opened {
            match result {
                Ok(program) => shelf.programs.push(program),
                Err(failure) => shelf.failures.push(failure),
            }
        }
        shelf
    }
}

fn gather(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) {
    for path in files::list(folder).into_iter().flatten() {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if files.len() > MOST_FILES {
            return;
        } else if name.starts_with('.') || name.ends_with('~') || is_beside_programs(&path) {
            continue;
        } else if !files::is_folder(&path) {
            files.push(path);
        } else if depth > 0 {
            gather(&path, depth - 1, files);
        }
    }
}

fn parts_of_package(program: &Program) -> Vec<PathBuf> {
    program.files_read().into_iter().filter(|path| Some(path.as_path()) != program.path()).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_bad_file_does_not_hide_the_rest_and_a_package_is_listed_once() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("more")).unwrap();
        for (name, contents) in [
            ("a.json", r#"{"version": 1, "title": "Square"}"#),
            ("a.mk61", "Fx^2 С/П"),
            ("a.md", "# Not a program"),
            ("broken.json", r#"{"version": 1, "registers": {"q": 1}}"#),
            ("more/plain.txt", "1 + С/П"),
        ] {
            fs::write(folder.path().join(name), contents).unwrap();
        }
        let shelf = Shelf::read(folder.path());
        assert_eq!(
            shelf.programs.iter().map(|program| program.title.to_string()).collect::<Vec<_>>(),
            ["Square", "plain"]
        );
        assert_eq!(shelf.failures.len(), 1);
        assert!(shelf.failures[0].to_string().contains("broken.json"));
    }

    #[test]
    fn a_python_program_is_on_the_shelf_and_its_modules_are_not() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("game.py"), "import rules\nprint(rules.SIZE)\n").unwrap();
        fs::write(folder.path().join("rules.py"), "SIZE = 8\n").unwrap();
        let Shelf { programs, failures } = Shelf::read(folder.path());
        assert_eq!(
            (programs.into_iter().map(|entry| entry.name).collect(), failures),
            (vec!["game".to_owned()], Vec::new())
        );
    }
}

//! The programs on offer: ours, and those in the user's folder.

use std::path::{Path, PathBuf};

use crate::diagnostic::Diagnostic;
use crate::machine::{Language, Text, text};
use crate::package::json;
use crate::package::manifest::Manifest;
use crate::platform::files;
use crate::program::{Program, bundled};

const MOST_FILES: usize = 5_000;
const DEEPEST_FOLDER: usize = 4;
const LONGEST_DESCRIPTION: usize = 600;
/// Files that lie beside programs. Everything else is judged by its content.
const NOT_PROGRAMS: [&str; 10] = ["md", "htm", "html", "pdf", "png", "jpg", "jpeg", "gif", "bak", "swp"];

/// What a list shows of a program.
#[derive(Debug)]
pub struct Entry {
    pub name: String,
    pub title: Text,
    pub description: Text,
    /// A bundled program has none.
    pub path: Option<PathBuf>,
}

impl Entry {
    /// Reads only the package's JSON, since compiling the large games takes a while.
    fn bundled(name: &str) -> Result<Self, Diagnostic> {
        let file = format!("{name}.json");
        let text = bundled::file(&file).and_then(json::find_object).unwrap_or_default();
        let Manifest { title, description, .. } = json::parse(&file, &text)?;
        let title = title.map_or_else(|| Text::same(name), |title| title.0);
        Ok(Self { name: name.to_owned(), title, description: description.0, path: None })
    }

    fn of(program: &Program) -> Self {
        Self {
            name: program.name(),
            title: program.title(),
            description: Text::new(describe(program, Language::English), describe(program, Language::Russian)),
            path: program.path().map(Path::to_owned),
        }
    }

    /// The program as it is now.
    pub fn open(&self) -> Result<Program, Diagnostic> {
        self.path.as_ref().map_or_else(|| Program::bundled(&self.name), Program::open)
    }
}

/// Its own description, or else its manual's first line of prose.
fn describe(program: &Program, language: Language) -> String {
    let opening = || program.manual(language)?.lines().find(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let own = program.package().map(|package| package.manifest.description.0.get(language));
    let whole = own.filter(|own| !own.is_empty()).or_else(opening).unwrap_or_default();
    whole[..whole.floor_char_boundary(LONGEST_DESCRIPTION)].to_owned()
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

    /// A missing folder is an empty shelf.
    pub fn read(folder: &Path) -> Self {
        let mut files = Vec::new();
        gather(folder, DEEPEST_FOLDER, &mut files);
        let overflows = files.len() > MOST_FILES;
        files.truncate(MOST_FILES);
        files.sort();
        let opened: Vec<_> = files.iter().map(Program::open).collect();
        let parts: Vec<PathBuf> = opened.iter().flatten().flat_map(parts_of_package).collect();
        let is_part = |file: &PathBuf| parts.contains(&files::absolute(file));
        let wholes = files.iter().zip(opened).filter(|(file, _)| !is_part(file));
        let mut shelf = Self::of(wholes.map(|(_, opened)| opened.map(|program| Entry::of(&program))));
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
        let beside = name.rsplit_once('.').is_some_and(|(_, extension)| NOT_PROGRAMS.contains(&extension));
        if files.len() > MOST_FILES {
            return;
        } else if name.starts_with('.') || name.ends_with('~') || beside {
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

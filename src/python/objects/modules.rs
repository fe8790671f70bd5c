//! Reads a program's files, and says what each `import` in them binds.

use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::library::LIBRARY;
use crate::diagnostic::{Diagnostic, Source};
use crate::formats::Neighbour;
use crate::machine::text;
use crate::python::options::Edition;
use crate::python::syntax::{self, ANNOTATION_MODULES, MOST_MODULES, Survey};

pub struct File {
    /// Empty for the program itself.
    pub module: String,
    pub name: String,
    pub text: String,
    pub body: ast::Suite,
}

/// `import module as name`, or with a member, `from module import member as name`.
pub struct Import<'a> {
    pub module: &'a str,
    pub member: Option<&'a str>,
    pub name: &'a str,
    pub range: TextRange,
}

/// A relative import has an empty module.
pub fn imports(statement: &Stmt) -> Vec<Import<'_>> {
    let (aliases, from) = match statement {
        Stmt::Import(import) => (&import.names[..], None),
        Stmt::ImportFrom(import) => {
            (&import.names[..], Some(import.module.as_deref().filter(|_| import.level == 0).unwrap_or_default()))
        }
        _ => return Vec::new(),
    };
    let all = aliases.iter().map(|alias| Import {
        module: from.unwrap_or(&alias.name),
        member: from.map(|_| alias.name.as_str()),
        name: alias.asname.as_ref().unwrap_or(&alias.name),
        range: statement.range(),
    });
    all.filter(|import| !ANNOTATION_MODULES.contains(&import.module)).collect()
}

/// The program's own file, and then its modules. One that cannot be found is left for its `import` to refuse.
pub fn read_all(source: Source<'_>, neighbour: Neighbour<'_>) -> Result<Vec<File>, Diagnostic> {
    let read = |module: &str, name: String, text: String| {
        let body = syntax::parse(Source { file: &name, text: &text }, Edition::Current)?;
        Ok::<_, Diagnostic>(File { module: module.to_owned(), name, text, body })
    };
    let mut files = vec![read("", source.file.to_owned(), source.text.to_owned())?];
    let mut next = 0;
    while let Some(file) = files.get(next) {
        let wanted = Survey::of(&file.body).imports.into_iter().flat_map(imports);
        for module in wanted.map(|import| import.module.to_owned()).collect::<Vec<_>>() {
            if files.iter().any(|file| file.module == module) || LIBRARY.members(&module).next().is_some() {
                continue;
            }
            let bare = format!("{module}.py");
            let text = match neighbour(&bare) {
                Ok(text) => text,
                // The file is there, and something in it is wrong.
                Err(error) if error.line().is_some() => return Err(error),
                Err(_) => continue,
            };
            if files.len() == MOST_MODULES {
                let message =
                    text!("a program may have {MOST_MODULES} modules", "в программе может быть {MOST_MODULES} модулей");
                return Err(Diagnostic::new(source.file, message));
            }
            let name = std::path::Path::new(source.file).with_file_name(&bare).display().to_string();
            files.push(read(&module, name, text)?);
        }
        next += 1;
    }
    Ok(files)
}

//! A manual that lies beside a program.

use std::path::Path;

use crate::formats::{decode_text, description};
use crate::platform::files;

const MANUAL_EXTENSIONS: [&str; 8] = ["md", "html", "htm", "txt", "MD", "HTML", "HTM", "TXT"];

/// The `.md`, `.html` or `.txt` file that has the program's name, as Markdown.
pub(super) fn manual_beside(program: &Path) -> Option<String> {
    let is_itself = |extension: &&str| program.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    let mut paths =
        MANUAL_EXTENSIONS.into_iter().filter(|extension| !is_itself(extension)).map(|e| program.with_extension(e));
    let path = paths.find(|path| files::is_file(path))?;
    let file = path.display().to_string();
    Some(manual_from(&file, &decode_text(&file, &files::read_file(&path).ok()?).ok()?))
}

pub(super) fn manual_from(file: &str, text: &str) -> String {
    match Path::new(file).extension() {
        Some(extension) if extension.eq_ignore_ascii_case("md") => text.to_owned(),
        _ if description::is_html(text) => description::from_html(text, &mut |_| None).markdown,
        _ => description::from_plain(text),
    }
}

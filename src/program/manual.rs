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
    manual_from(&path.display().to_string(), &files::read_file(&path).ok()?)
}

fn manual_from(file: &str, bytes: &[u8]) -> Option<String> {
    let text = decode_text(file, bytes).ok()?;
    Some(match Path::new(file).extension() {
        Some(extension) if extension.eq_ignore_ascii_case("md") => text,
        _ if description::is_html(&text) => description::from_html(&text, &mut |_| None).markdown,
        _ => description::from_plain(&text),
    })
}

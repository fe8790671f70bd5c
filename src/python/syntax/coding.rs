//! A source's bytes as text, by Python's rule: UTF-8, unless one of the first two lines names another encoding.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use crate::diagnostic::{Diagnostic, quoted};
use crate::machine::text;

pub fn is_its_name(file: impl AsRef<Path>) -> bool {
    file.as_ref().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py"))
}

pub fn decode(file: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    let declared = bytes.split(|&byte| byte == b'\n').take(2).find_map(declared_in);
    let encoding = match &declared {
        Some(name) => encoding_named(name).ok_or_else(|| {
            let name = quoted(name);
            Diagnostic::new(file, text!("{name} is not an encoding that mk61 knows", "кодировка {name} неизвестна"))
        })?,
        None => UTF_8,
    };
    // A byte-order mark overrules the name.
    let (decoded, encoding, has_errors) = encoding.decode(bytes);
    let decoded = decoded.replace("\r\n", "\n").replace('\r', "\n");
    if has_errors {
        let (name, at) = (encoding.name(), decoded.find('\u{FFFD}').unwrap_or(0));
        let help = text!(
            "save it as UTF-8, or name its encoding on its first line, as in `# coding: cp1251`",
            "сохраните его в UTF-8 или назовите кодировку в первой строке, например `# coding: cp1251`",
        );
        let message = text!("this file is not in {name}", "этот файл не в кодировке {name}");
        return Err(Diagnostic::new(file, message).at(&decoded, at..at + 1).with_help(help));
    }
    Ok(decoded)
}

/// In the encoding that its `coding` line names, if that is not UTF-8.
pub fn encode(file: &str, text: &str) -> Option<Result<Vec<u8>, Diagnostic>> {
    let name = text.lines().take(2).find_map(|line| declared_in(line.as_bytes()))?;
    let (bytes, encoding, lacks_some) = encoding_named(&name).filter(|&encoding| encoding != UTF_8)?.encode(text);
    let name = encoding.name();
    let message = text!(
        "{name}, which the `coding` line names, lacks some of these characters",
        "в кодировке {name}, названной в строке `coding`, нет некоторых символов этого текста",
    );
    Some(if lacks_some { Err(Diagnostic::new(file, message)) } else { Ok(bytes.into_owned()) })
}

fn declared_in(line: &[u8]) -> Option<String> {
    let line = String::from_utf8_lossy(line);
    let comment = line.trim_start().strip_prefix('#')?;
    let rest = comment.split("coding").skip(1).find_map(|rest| rest.strip_prefix([':', '=']))?.trim_start();
    let name = rest.split(|letter: char| !letter.is_ascii_alphanumeric() && !"-_.".contains(letter)).next()?;
    (!name.is_empty()).then(|| name.to_lowercase().replace('_', "-"))
}

/// Python has a few spellings that the web has not.
fn encoding_named(name: &str) -> Option<&'static Encoding> {
    let name = if name.starts_with("utf-8-") { "utf-8" } else { name };
    let spellings = [name.to_owned(), name.replace('-', ""), format!("cp{name}"), format!("x-{name}")];
    spellings.iter().find_map(|spelling| Encoding::for_label_no_replacement(spelling.as_bytes()))
}

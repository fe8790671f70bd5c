//! Errors and warnings that name the file, the place and the cause.

use std::fmt::{self, Write};
use std::ops::Range;

use crate::machine::{Language, Text, text};

/// How many characters of a long line are shown before the fault, and of the fault itself.
const CONTEXT: usize = 40;
/// How many characters of a word a message quotes.
const QUOTED: usize = 32;

/// What is wrong with a file or a key script, and where. It prints in English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    file: String,
    message: Text,
    help: Option<Text>,
    place: Option<Excerpt>,
    /// For a file whose text is not at hand.
    bare_line: Option<usize>,
    is_warning: bool,
    /// Other faults that were found with this one.
    others: Vec<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    span: Range<usize>,
    line: usize,
    column: usize,
    excerpt: String,
    /// In characters of the excerpt.
    underline: Range<usize>,
}

impl Diagnostic {
    /// An error about a whole file.
    pub(crate) fn new(file: &str, message: Text) -> Self {
        Self(Box::new(Details {
            file: file.to_owned(),
            message,
            help: None,
            place: None,
            bare_line: None,
            is_warning: false,
            others: Vec::new(),
        }))
    }

    /// Points at some bytes of the file's text.
    pub(crate) fn at(mut self, source: &str, span: Range<usize>) -> Self {
        self.0.place = Some(Excerpt::new(source, span));
        self
    }

    /// Points at a line of a file whose text is not at hand.
    pub(crate) fn at_line(mut self, line: usize) -> Self {
        self.0.bare_line = Some(line);
        self
    }

    /// Adds what to do about it.
    pub(crate) fn with_help(mut self, help: Text) -> Self {
        self.0.help = Some(help);
        self
    }

    /// Adds faults that are reported after this one.
    pub(crate) fn with_others(mut self, others: Vec<Self>) -> Self {
        self.0.others = others;
        self
    }

    /// Marks it as something that did not stop the file from loading.
    pub(crate) fn warning(mut self) -> Self {
        self.0.is_warning = true;
        self
    }

    /// The file at fault, as the report names it.
    pub(crate) fn file(&self) -> &std::path::Path {
        self.0.file.as_ref()
    }

    /// The faults that were found together with this one.
    #[cfg(feature = "gui")]
    pub(crate) fn others(&self) -> &[Self] {
        &self.0.others
    }

    /// The cause, without the place.
    pub fn message(&self) -> &Text {
        &self.0.message
    }

    /// What to do about it, such as the nearest valid spelling.
    pub fn help(&self) -> Option<&Text> {
        self.0.help.as_ref()
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.line).or(self.0.bare_line)
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.column)
    }

    /// The bytes of the decoded text that are at fault.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.place.as_ref().map(|place| place.span.clone())
    }

    /// Whether the file loaded all the same.
    pub fn is_warning(&self) -> bool {
        self.0.is_warning
    }

    /// The whole report, for a monospaced font, with no line break at its end. It is safe for a terminal.
    pub fn render(&self, language: Language) -> String {
        let Details { file, message, help, place, bare_line, is_warning, others } = &*self.0;
        let level =
            if *is_warning { text!("warning", "предупреждение") } else { text!("error", "ошибка") };
        let mut report = printable(file);
        if let Some(Excerpt { line, column, .. }) = place {
            _ = write!(report, ":{line}:{column}");
        } else if let Some(line) = bare_line {
            _ = write!(report, ":{line}");
        }
        _ = write!(report, ": {}: {}", level.get(language), printable(message.get(language)));
        if let Some(Excerpt { line, excerpt, underline, .. }) = place {
            let margin = " ".repeat(line.to_string().len());
            let (indent, carets) = (" ".repeat(underline.start), "^".repeat(underline.len().max(1)));
            _ = write!(report, "\n  {line} | {excerpt}\n  {margin} | {indent}{carets}");
        }
        if let Some(help) = help {
            _ = write!(report, "\n  {}: {}", text!("help", "совет").get(language), printable(help.get(language)));
        }
        for other in others {
            _ = write!(report, "\n{}", other.render(language));
        }
        report
    }
}

impl Excerpt {
    fn new(source: &str, span: Range<usize>) -> Self {
        let start = source.floor_char_boundary(span.start);
        let end = source.ceil_char_boundary(span.end).max(start);
        let above = &source[..start];
        let before = above.rsplit(is_line_break).next().unwrap_or_default();
        let rest = source[start..].split(is_line_break).next().unwrap_or_default();
        let column = before.chars().count();
        let hidden = column.saturating_sub(CONTEXT);

        let mut excerpt = String::from(if hidden > 0 { "…" } else { "" });
        excerpt.extend(before.chars().skip(hidden));
        let indent = excerpt.chars().count();
        excerpt.extend(rest.chars().take(2 * CONTEXT));
        excerpt.extend(rest.chars().nth(2 * CONTEXT).map(|_| '…'));
        let width = rest[..rest.len().min(end - start)].chars().take(CONTEXT).count();
        Self {
            span: start..end,
            line: 1 + above.matches(is_line_break).count() - above.matches("\r\n").count(),
            column: column + 1,
            excerpt: printable(excerpt.trim_end()),
            underline: indent..indent + width,
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(Language::English))
    }
}

impl std::error::Error for Diagnostic {}

/// A file's name and text, for pointing into.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source<'a> {
    pub file: &'a str,
    pub text: &'a str,
}

impl Source<'_> {
    pub fn error(self, span: Range<usize>, message: Text) -> Diagnostic {
        Diagnostic::new(self.file, message).at(self.text, span)
    }
}

pub(crate) const fn is_line_break(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// One line of a user's text, with a stand-in for each character that would act on a terminal or reorder the line.
pub(crate) fn printable(text: &str) -> String {
    let harmless = |character: char| match character {
        _ if character.is_whitespace() => ' ',
        '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => '\u{FFFD}',
        _ if character.is_control() => '\u{FFFD}',
        _ => character,
    };
    text.chars().map(harmless).collect()
}

/// A user's word, cut short enough for a message.
pub(crate) fn quoted(word: &str) -> String {
    let shown: String = word.chars().take(QUOTED).chain(word.chars().nth(QUOTED).map(|_| '…')).collect();
    format!("`{}`", printable(&shown))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(source: &str, word: &str) -> Diagnostic {
        let start = source.find(word).unwrap();
        Diagnostic::new("a.txt", text!("bad", "плохо")).at(source, start..start + word.len())
    }

    #[test]
    fn the_fault_is_underlined_in_characters() {
        let diagnostic = at("П0\r\nИП0\rП1\tБЛ 05\n", "БЛ").with_help(text!("try БП", "может, БП"));
        assert_eq!(diagnostic.to_string(), "a.txt:3:4: error: bad\n  3 | П1 БЛ 05\n    |    ^^\n  help: try БП");
        assert!(diagnostic.warning().render(Language::Russian).starts_with("a.txt:3:4: предупреждение: плохо"));
    }

    #[test]
    fn long_lines_are_cut_and_escapes_disarmed() {
        let source = format!("{}\u{1b}[2J\u{202E}here{}", "я".repeat(5_000), "я".repeat(5_000));
        let diagnostic = at(&source, "here");
        assert_eq!(diagnostic.column(), Some(5_006));
        let report = diagnostic.to_string();
        assert!(report.chars().count() < 250 && !report.contains(['\u{1b}', '\u{202E}']), "{report}");
    }

    #[test]
    fn any_span_is_safe() {
        for (start, end) in [(1, 1), (3, 1), (1, 99), (99, 100)] {
            assert_eq!(Diagnostic::new("a", Text::default()).at("яя", start..end).line(), Some(1));
        }
    }
}

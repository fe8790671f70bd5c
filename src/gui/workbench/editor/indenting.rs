//! Indents Python as it is typed: Enter keeps the indent, Tab adds a level and Backspace takes one away.

use std::any::TypeId;
use std::ops::Range;

use egui::TextBuffer;
use egui::text::{CCursor, CharIndex};

const LEVEL: usize = 4;

pub struct Indenting<'a>(pub &'a mut String);

impl Indenting<'_> {
    fn line_before(&self, at: CharIndex) -> &str {
        self.char_range(CharIndex(0)..at).rsplit('\n').next().unwrap_or_default()
    }
}

impl TextBuffer for Indenting<'_> {
    fn is_mutable(&self) -> bool {
        true
    }

    fn as_str(&self) -> &str {
        self.0
    }

    fn insert_text(&mut self, text: &str, at: CharIndex) -> usize {
        self.0.insert_text(text, at)
    }

    fn delete_char_range(&mut self, range: Range<CharIndex>) {
        self.0.delete_char_range(range);
    }

    fn insert_text_at(&mut self, cursor: &mut CCursor, typed: &str, _limit: usize) {
        let line = self.line_before(cursor.index);
        let indent = &line[..line.len() - line.trim_start().len()];
        let opens_a_block = line.trim_end().ends_with(':') && !line.contains('#');
        let inserted = match typed {
            "\n" if opens_a_block => format!("\n{indent}{}", one_level(self.0, 0)),
            "\n" => format!("\n{indent}"),
            "\t" => one_level(self.0, line.chars().count()),
            _ => typed.to_owned(),
        };
        cursor.index += self.insert_text(&inserted, cursor.index);
    }

    fn delete_previous_char(&mut self, cursor: CCursor) -> CCursor {
        let line = self.line_before(cursor.index);
        if line.is_empty() || line.contains(|letter| letter != ' ') {
            return self.0.delete_previous_char(cursor);
        }
        let spaces = (line.len() - 1) % LEVEL + 1;
        self.delete_selected_ccursor_range([cursor - spaces, cursor])
    }

    fn type_id(&self) -> TypeId {
        TypeId::of::<Indenting<'static>>()
    }
}

/// Python refuses a mixture, so a text that is indented with tabs gets tabs.
fn one_level(text: &str, column: usize) -> String {
    if text.contains("\n\t") { "\t".to_owned() } else { " ".repeat(LEVEL - column % LEVEL) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `<` stands for Backspace.
    fn typed_after(start: &str, keys: &str) -> String {
        let (mut text, mut cursor) = (start.to_owned(), CCursor::new(start.chars().count()));
        for key in keys.chars() {
            match key {
                '<' => cursor = Indenting(&mut text).delete_previous_char(cursor),
                _ => Indenting(&mut text).insert_text_at(&mut cursor, &key.to_string(), usize::MAX),
            }
        }
        text
    }

    #[test]
    fn blocks_are_indented_as_they_are_typed() {
        assert_eq!(typed_after("", "if я:\nif b:\nc\n<d\n<ef<"), "if я:\n    if b:\n        c\n    d\ne");
        assert_eq!(typed_after("", "# note:\n \ta"), "# note:\n    a");
        assert_eq!(typed_after("if a:\n\tif b:", "\nc"), "if a:\n\tif b:\n\t\tc");
    }
}

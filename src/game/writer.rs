//! What every part of a view is written with.

use std::borrow::Cow;

use crate::expression::Scope;
use crate::machine::{Language, Text};
use crate::package::Options;
use crate::package::board::Grid;
use crate::package::template::{Lists, Template, shortened};
use crate::program::Program;

/// In bytes, for names, captions and the like.
const LONGEST_CAPTION: usize = 300;

/// Fills in a package's texts in one language.
pub(super) struct Writer<'a> {
    pub program: &'a Program,
    pub options: &'a Options,
    pub lists: Cow<'a, Lists>,
    pub language: Language,
}

impl Writer<'_> {
    pub fn fill(&self, template: &Template, scope: &Scope<'_>) -> String {
        template.fill(scope, &self.lists, self.language)
    }

    pub fn short(&self, template: &Template, scope: &Scope<'_>) -> String {
        if template.is_empty() { String::new() } else { shortened(&self.fill(template, scope), LONGEST_CAPTION).into() }
    }

    pub fn caption(&self, text: &Text) -> String {
        shortened(text.get(self.language), LONGEST_CAPTION).into()
    }
}

/// What expressions call a square.
pub(super) fn names_of<'a>([column, row]: [i32; 2]) -> [(&'a str, f64); 2] {
    [("col", column.into()), ("row", row.into())]
}

/// The column and row of each square, in reading order.
pub(super) fn squares(grid: &Grid) -> impl Iterator<Item = [i32; 2]> {
    grid.rows.numbers().flat_map(|row| grid.columns.numbers().map(move |column| [column, row]))
}

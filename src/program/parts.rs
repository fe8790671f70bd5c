//! What comes with other people's programs: a manual's pictures, and further parts.

use std::path::Path;
use std::sync::Arc;

use super::document::{Document, Pictures};
use super::{Content, Opened, Program};

impl Program {
    /// The pictures of its manual.
    pub(crate) fn pictures(&self) -> Pictures {
        self.document().map(|document| Arc::clone(&document.pictures)).unwrap_or_default()
    }

    /// The titles of all the parts of the file that it came from. Empty if the file has only one.
    pub(crate) fn part_titles(&self) -> Vec<String> {
        let whole = self.whole();
        let others = whole.document().map_or(&[][..], |document| &document.other_parts);
        if others.is_empty() {
            return Vec::new();
        }
        let title = |part: &Document| {
            let name = || Path::new(&part.file).file_name().unwrap_or_default().to_string_lossy().into_owned();
            part.title.clone().unwrap_or_else(name)
        };
        whole.document().into_iter().chain(others).map(title).collect()
    }

    /// One of those parts, counted from 0.
    pub(crate) fn part(&self, index: usize) -> Option<Self> {
        let whole = self.whole();
        let Some(later) = index.checked_sub(1) else { return Some(whole.clone()) };
        let first = whole.document()?;
        let mut part = first.other_parts.get(later)?.clone();
        if part.description.is_none() {
            part.description.clone_from(&first.description);
            part.pictures = Arc::clone(&first.pictures);
        }
        let file = part.file.clone();
        Some(Self(Arc::new(Opened {
            file,
            path: None,
            content: Content::Document(Box::new(part)),
            whole: Some(whole.clone()),
        })))
    }

    fn whole(&self) -> &Self {
        self.0.whole.as_ref().unwrap_or(self)
    }

    fn document(&self) -> Option<&Document> {
        if let Content::Document(document) = &self.0.content { Some(document) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::machine::Language;

    #[test]
    fn a_text_of_the_same_name_is_the_manual_but_a_listing_is_not_its_own() {
        let folder = tempfile::tempdir().unwrap();
        for (name, contents) in [
            ("a.mk61", "1 +"),
            ("a.html", "<html><p>Add <b>one</b>"),
            ("b.txt", "2 +"),
            ("c.txt", "3 +"),
            ("c.md", "# Three"),
        ] {
            fs::write(folder.path().join(name), contents).unwrap();
        }
        let manual =
            |name| Program::open(folder.path().join(name)).unwrap().manual(Language::English).map(str::to_owned);
        assert_eq!(
            ["a.mk61", "b.txt", "c.txt"].map(manual),
            [Some("Add one".to_owned()), None, Some("# Three".to_owned())]
        );
    }

    #[test]
    fn every_part_leads_to_the_others() {
        let first = Program::read("game.txt", "00. ИП1\n01. С/П\n\nPart two\n00. ИП2\n01. С/П".as_bytes()).unwrap();
        let second = first.part(1).unwrap();
        assert_eq!(second.part_titles(), ["game.txt", "game (2)"]);
        assert_eq!(second.part(0).unwrap().source(), first.source());
        assert!(second.part(2).is_none());
    }
}

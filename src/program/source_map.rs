//! Ties a program's steps to the text that they came from: labels, files and lines.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use crate::formats::Listing;
use crate::machine::{Address, Place, Register};
use crate::python::{DebugInfo, SourceFile};

#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    /// Tells another text of the same program from another program. Empty if none is loaded.
    pub program: String,
    pub labels: BTreeMap<String, Place>,
    /// The program's own file is the first.
    pub files: Vec<SourceFile>,
    pub register_names: BTreeMap<String, Register>,
    pub python: Option<Arc<DebugInfo>>,
    lines: BTreeMap<Place, Line>,
    /// The first label at each place.
    names: BTreeMap<Place, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line {
    /// A position in [`SourceMap::files`].
    pub file: usize,
    /// Counted from 1.
    pub number: usize,
}

/// `07`, or on any page but the first `3:07`.
pub fn spell_place(place: Place) -> String {
    let address = Address::of_step(place.step);
    if place.page == 0 { address.to_string() } else { format!("{}:{address}", place.page) }
}

/// `7`, `07`, `100` or `A0`, as a step's number.
pub fn step_number(word: &str) -> Option<usize> {
    let digits = match word.strip_prefix(['A', 'a', 'А', 'а']) {
        Some(unit) if unit.len() == 1 => format!("10{unit}"),
        _ => word.to_owned(),
    };
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(usize::MAX))
}

impl SourceMap {
    pub fn of_listing(listing: &Listing, name: &str, text: &str) -> Self {
        let mut lines = BTreeMap::new();
        for (page, source) in listing.pages.iter().enumerate() {
            let numbers = source.lines.iter().enumerate();
            lines.extend(numbers.map(|(step, &number)| (Place { page, step }, Line { file: 0, number })));
        }
        let file = SourceFile { name: name.to_owned(), text: text.to_owned() };
        Self { register_names: listing.register_names.clone(), ..Self::new(listing.places.clone(), lines, vec![file]) }
    }

    pub fn of_python(python: Arc<DebugInfo>) -> Self {
        let lines = python.steps().map(|(place, origin)| (place, Line { file: origin.file, number: origin.line }));
        let without_folder = |file: &SourceFile| SourceFile {
            name: Path::new(&file.name).file_name().unwrap_or_default().to_string_lossy().into_owned(),
            text: file.text.clone(),
        };
        let map = Self::new(BTreeMap::new(), lines.collect(), python.files.iter().map(without_folder).collect());
        Self { python: Some(python), ..map }
    }

    pub(super) fn for_program(self, program: String) -> Self {
        Self { program, ..self }
    }

    pub fn is_python(&self) -> bool {
        self.python.is_some()
    }

    /// Whether stepping by lines pauses here.
    pub fn starts_statement(&self, place: Place) -> bool {
        self.python.as_ref().is_some_and(|python| python.starts_statement(place))
    }

    /// How many functions a step is in that were compiled into their callers.
    pub fn inlined_depth(&self, place: Place) -> usize {
        self.python.as_ref().map_or(0, |python| python.frames(place).count())
    }

    fn new(labels: BTreeMap<String, Place>, lines: BTreeMap<Place, Line>, files: Vec<SourceFile>) -> Self {
        let names = labels.iter().rev().map(|(name, &place)| (place, name.clone())).collect();
        Self { labels, files, lines, names, ..Self::default() }
    }

    pub fn is_of_same_program(&self, other: &Self) -> bool {
        self.program == other.program || self.program.is_empty()
    }

    /// Reads `loop`, `loop+2`, `12`, `A0` or `3:12`. The step may lie past the end of memory.
    pub fn place_named(&self, name: &str) -> Option<Place> {
        if let Some(&place) = self.labels.get(name.trim_end_matches(':')) {
            return Some(place);
        }
        if let Some(step) = step_number(name) {
            return Some(Place { page: 0, step });
        }
        if let Some((page, address)) = name.split_once(':') {
            return Some(Place { page: page.parse().ok()?, step: step_number(address)? });
        }
        let (label, offset) = name.rsplit_once('+')?;
        let place = self.labels.get(label.trim())?;
        Some(Place { step: place.step.checked_add(offset.trim().parse().ok()?)?, ..*place })
    }

    /// The `input` and `print` stops of a Python function.
    pub fn stops_of_function(&self, name: &str) -> Vec<Place> {
        let Some(python) = &self.python else { return Vec::new() };
        let steps = python.steps().filter(|(place, origin)| origin.function == name && python.stop(*place).is_some());
        steps.map(|(place, _)| place).collect()
    }

    pub fn label_at(&self, place: Place) -> Option<&str> {
        self.names.get(&place).map(String::as_str)
    }

    /// The nearest label at or before a place on its page, and how many cells before.
    pub fn label_before(&self, place: Place) -> Option<(&str, usize)> {
        let (at, name) = self.names.range(Place { step: 0, ..place }..=place).next_back()?;
        Some((name, place.step - at.step))
    }

    pub fn line_at(&self, place: Place) -> Option<Line> {
        self.lines.get(&place).copied()
    }

    pub fn text_of(&self, line: Line) -> &str {
        self.files[line.file].text.lines().nth(line.number.saturating_sub(1)).unwrap_or_default()
    }

    /// `line 12`, or in another file `maze.py:12`.
    pub fn spell_line(&self, line: Line) -> String {
        if line.file == 0 {
            format!("line {}", line.number)
        } else {
            format!("{}:{}", self.files[line.file].name, line.number)
        }
    }

    /// Every cell that has a line, in order.
    pub fn cells(&self) -> impl Iterator<Item = (Place, Line)> {
        self.lines.iter().map(|(&place, &line)| (place, line))
    }

    pub fn cells_of(&self, line: Line) -> impl Iterator<Item = Place> {
        self.cells().filter(move |&(_, other)| other == line).map(|(place, _)| place)
    }

    /// Where each run of a line's steps starts. A loop's head has several.
    pub fn entries_of(&self, line: Line) -> Vec<Place> {
        if self.is_python() {
            return self.cells_of(line).filter(|&place| self.starts_statement(place)).collect();
        }
        let follows_its_own =
            |place: &Place| place.step > 0 && self.line_at(Place { step: place.step - 1, ..*place }) == Some(line);
        self.cells_of(line).filter(|place| !follows_its_own(place)).collect()
    }

    /// Where a step of this text is in an edited one. It follows its label, or else its line, or else the label before.
    pub fn follow_place(&self, place: Place, edited: &Self) -> Option<Place> {
        let by_label = self.label_before(place).and_then(|(name, offset)| {
            let at = edited.labels.get(name)?;
            Some((Place { step: at.step + offset, ..*at }, offset))
        });
        if let Some((labelled, 0)) = by_label {
            return Some(labelled);
        }
        let Some(line) = self.line_at(place) else { return Some(place) };
        let by_line = self.follow_line(line, edited).and_then(|moved| {
            let position = self.cells_of(line).position(|cell| cell == place)?;
            edited.cells_of(moved).nth(position)
        });
        by_line.or(by_label.map(|(place, _)| place))
    }

    /// Where a line of this text is in an edited one, if it can be told.
    pub fn follow_line(&self, line: Line, edited: &Self) -> Option<Line> {
        let name = &self.files[line.file].name;
        let file = if line.file == 0 { 0 } else { edited.files.iter().position(|file| file.name == *name)? };
        let old: Vec<&str> = self.files[line.file].text.lines().map(str::trim).collect();
        let new: Vec<&str> = edited.files.get(file)?.text.lines().map(str::trim).collect();
        let index = line.number.checked_sub(1)?;
        let text = old.get(index)?;
        // Among lines that read the same, it is the one with as many before it.
        let twins = |lines: &[&str]| (0..lines.len()).filter(|&at| lines[at] == *text).collect::<Vec<_>>();
        let (old_twins, new_twins) = (twins(&old), twins(&new));
        let moved = if new.starts_with(&old[..=index]) {
            index
        } else if new.ends_with(&old[index..]) {
            new.len() - (old.len() - index)
        } else if old_twins.len() == new_twins.len() {
            new_twins[old_twins.binary_search(&index).ok()?]
        } else if new.starts_with(&old[..index]) && new.len() >= old.len() {
            // The line itself has been edited.
            index
        } else {
            return None;
        };
        Some(Line { file, number: moved + 1 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::read_listing;
    use crate::machine::Model;

    fn map(text: &str) -> SourceMap {
        SourceMap::of_listing(&read_listing("", text, Model::Mk61).unwrap(), "", text)
    }

    #[test]
    fn a_step_is_followed_through_edits() {
        let old = map("1\nloop: 2\n3 +\nС/П\nБП loop");
        for (edited, step, moved) in [
            ("Cx Cx\n1\nloop: 7\n3 +\nС/П\nБП loop", 1, Some(3)),
            ("1\nloop: 2\nВ↑\n3 +\nС/П\nБП loop", 3, Some(4)),
            ("Cx\n1\nloop: 2\nВ↑\n3 +\nС/П\nБП loop\nВ/О", 4, Some(6)),
            ("1\nloop: 2\n3 ×\nС/П\nБП loop", 3, Some(3)),
            ("С/П", 0, None),
        ] {
            let followed = old.follow_place(Place { page: 0, step }, &map(edited));
            assert_eq!(followed.map(|place| place.step), moved, "{edited}");
        }
    }
}

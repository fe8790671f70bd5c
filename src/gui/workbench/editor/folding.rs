//! Folds away the ends of very long lines, each of whose characters would take a kilobyte to draw.

use egui::{Context, Event, OutputCommand};

/// In characters.
const LONGEST_LINE: usize = 10_000;
const SHOWN_OF_A_LINE: usize = 1_000;
/// A character from here on, in a plane for private use, stands for one of the ends.
const FIRST_MARK: u32 = 0x10_8000;

#[derive(Default)]
pub struct Folds {
    /// They are never forgotten, since the text's Undo may bring back their marks.
    ends: Vec<String>,
    /// The whole text as it was last seen, and as it is shown.
    last: Option<(String, String)>,
}

pub fn is_mark(letter: char) -> bool {
    u32::from(letter) >= FIRST_MARK
}

fn has_long_line(text: &str) -> bool {
    text.len() > LONGEST_LINE && text.split('\n').any(|line| line.chars().nth(LONGEST_LINE).is_some())
}

impl Folds {
    /// The text to show, if that is not the text itself.
    pub fn shown(&mut self, whole: &str) -> Option<String> {
        self.last.take_if(|(last, shown)| last != whole || has_long_line(shown));
        if self.last.is_none() && has_long_line(whole) {
            self.last = Some((whole.to_owned(), self.fold(whole)));
        }
        self.last.as_ref().map(|(_, shown)| shown.clone())
    }

    /// The whole of a text that has been edited as it was shown.
    pub fn edited(&mut self, shown: String) -> String {
        let whole = self.unfold(&shown);
        self.last = (whole != shown).then(|| (whole.clone(), shown));
        whole
    }

    /// Call before the text takes the frame's input.
    pub fn fold_what_is_pasted(&mut self, ctx: &Context) {
        ctx.input_mut(|input| {
            for event in &mut input.events {
                if let Event::Paste(pasted) = event
                    && has_long_line(pasted)
                {
                    *pasted = self.fold(pasted);
                }
            }
        });
    }

    /// Call afterwards.
    pub fn unfold_what_is_copied(&self, ctx: &Context) {
        ctx.output_mut(|output| {
            for command in &mut output.commands {
                if let OutputCommand::CopyText(copied) = command {
                    *copied = self.unfold(copied);
                }
            }
        });
    }

    fn fold(&mut self, text: &str) -> String {
        let lines = text.split('\n').map(|line| match line.char_indices().nth(SHOWN_OF_A_LINE) {
            Some((at, _)) if has_long_line(line) => format!("{}{}", &line[..at], self.mark_for(&line[at..])),
            _ => line.to_owned(),
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    /// With no marks left, the end stays as it is.
    fn mark_for(&mut self, end: &str) -> String {
        let number = self.ends.iter().position(|known| known == end).unwrap_or_else(|| {
            self.ends.push(end.to_owned());
            self.ends.len() - 1
        });
        char::from_u32(FIRST_MARK + number as u32).map_or_else(|| end.to_owned(), String::from)
    }

    fn unfold(&self, shown: &str) -> String {
        let mut whole = String::with_capacity(shown.len());
        for letter in shown.chars() {
            match u32::from(letter).checked_sub(FIRST_MARK).and_then(|number| self.ends.get(number as usize)) {
                Some(end) => whole += end,
                None => whole.push(letter),
            }
        }
        whole
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_around_a_folded_line_keeps_all_of_it() {
        let (mut folds, line) = (Folds::default(), "я1, ".repeat(200_000));
        assert_eq!(folds.shown("short\nlines\n"), None);
        let shown = folds.shown(&format!("a\n{line}\nb")).unwrap();
        assert_eq!(shown.chars().count(), SHOWN_OF_A_LINE + 5);
        let edited = shown.replace("a\n", "a\nx = ").replace("\nb", "!\nb");
        let whole = folds.edited(edited.clone());
        assert!(whole == format!("a\nx = {line}!\nb"));
        assert_eq!(folds.shown(&whole), Some(edited));
    }
}

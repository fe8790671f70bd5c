//! The editor's Find bar.

use std::ops::Range;

use egui::{Button, Id, Key, Modifiers, RichText, Sides, TextEdit, Ui};

use crate::gui::Translations;

const MOST_MATCHES: usize = 10_000;

#[derive(Default)]
pub struct Find {
    is_open: bool,
    wants_focus: bool,
    wanted: String,
    /// The bytes of each match.
    pub matches: Vec<Range<usize>>,
    pub current: usize,
}

/// What the text should do about the current match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Found {
    Show,
    /// The bar has closed, so the typing goes on there.
    Select,
}

pub fn field_id() -> Id {
    Id::unique("find in the listing")
}

impl Find {
    pub fn open(&mut self) {
        self.is_open = true;
        self.wants_focus = true;
    }

    pub fn show(&mut self, ui: &mut Ui, words: &Translations, text: &str) -> Option<Found> {
        if !self.is_open {
            self.matches.clear();
            return None;
        }
        let (mut forward, mut back, mut closed) = (false, false, false);
        let count = match self.matches.len() {
            0 if self.wanted.is_empty() => String::new(),
            0 => words.get("find-none"),
            all => words.with("find-count", &[("number", (self.current + 1).into()), ("all", all.into())]),
        };
        let field = TextEdit::singleline(&mut self.wanted).id(field_id()).hint_text(words.get("find-field"));
        let (field, ()) = Sides::new().shrink_left().show(
            ui,
            |ui| ui.add(field.desired_width(f32::INFINITY)).accessible_name(words.get("find-field")),
            |ui| {
                for (glyph, id, clicked) in [
                    ("×", "find-close", &mut closed),
                    ("↓", "find-next", &mut forward),
                    ("↑", "find-previous", &mut back),
                ] {
                    let button = ui.add(Button::new(glyph).small()).accessible_name(words.get(id));
                    *clicked = button.on_hover_text(words.get(id)).clicked();
                }
                ui.label(RichText::new(count).small().weak());
            },
        );
        if field.lost_focus() {
            back |= ui.input_mut(|input| input.consume_key(Modifiers::SHIFT, Key::Enter));
            forward |= ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
            closed |= ui.input(|input| input.key_pressed(Key::Escape));
        }
        if std::mem::take(&mut self.wants_focus) || forward || back {
            field.request_focus();
        }
        self.matches = matches(text, &self.wanted);
        let all = self.matches.len().max(1);
        let from = if field.changed() { 0 } else { self.current.min(all - 1) };
        self.current = (from + all + usize::from(forward) - usize::from(back)) % all;
        self.is_open = !closed;
        if !(closed || forward || back || field.changed()) {
            return None;
        }
        ui.ctx().request_repaint();
        Some(if closed { Found::Select } else { Found::Show })
    }
}

/// In either case.
fn matches(text: &str, wanted: &str) -> Vec<Range<usize>> {
    // A letter whose lower case has another length stays as it is, so that the bytes line up.
    let fold = |letter: char| letter.to_lowercase().next().filter(|lower| lower.len_utf8() == letter.len_utf8());
    let folded = |text: &str| text.chars().map(|letter| fold(letter).unwrap_or(letter)).collect::<String>();
    if wanted.is_empty() {
        return Vec::new();
    }
    folded(text).match_indices(&folded(wanted)).take(MOST_MATCHES).map(|(at, found)| at..at + found.len()).collect()
}

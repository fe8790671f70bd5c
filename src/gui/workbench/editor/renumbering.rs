//! Offers to make addresses follow when steps are typed into a listing that spells them out, or taken out of it.

use egui::Ui;

use crate::analysis::Subject;
use crate::analysis::edit::{Typed, renumbered};
use crate::diagnostic::printable;
use crate::formats::Notation;
use crate::gui::WindowContext;
use crate::gui::workbench::widgets::notice;

#[derive(Default)]
pub struct Renumbering {
    /// The last text whose addresses were right.
    sound: String,
    /// The text that was looked at last, and what the typing has made of it.
    known: Option<(String, Typed)>,
}

impl Renumbering {
    /// For a text that has come by other means than typing.
    pub fn accept(&mut self, text: &str) {
        if self.known.as_ref().is_none_or(|(known, _)| known != text) {
            *self = Self { sound: text.to_owned(), known: Some((text.to_owned(), Typed::Sound)) };
        }
    }

    /// `outside` is what else is known of the text's program.
    pub fn follow_typing(&mut self, text: &str, outside: &Subject, notation: Notation) {
        let typed = renumbered(&self.sound, text, outside, notation);
        if matches!(typed, Typed::Sound) {
            text.clone_into(&mut self.sound);
        }
        self.known = Some((text.to_owned(), typed));
    }

    /// Gives the new text.
    pub fn show(&mut self, ui: &mut Ui, window: &WindowContext) -> Option<String> {
        let Some((typed, Typed::Stale { text, obstacles })) = &self.known else { return None };
        let mut message = window.words.get("renumber-offer");
        message.extend(obstacles.iter().map(|obstacle| format!("\n• {}", printable(window.words.text(obstacle)))));
        let agreement = if obstacles.is_empty() { "renumber" } else { "renumber-the-rest" };
        if notice(ui, window, &message, &[agreement, "renumber-not"])? == agreement {
            return Some(text.clone());
        }
        *self = Self { sound: typed.clone(), known: Some((typed.clone(), Typed::Sound)) };
        None
    }
}

//! Undo and Redo for the editor's text, by buttons as well as keys, whatever has changed it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditState;
use egui::util::undoer::Undoer;
use egui::{Button, Context, Id, Key, Modifiers, Ui};

use super::draft::Draft;
use super::text_view;
use crate::gui::WindowContext;

#[derive(Default)]
pub struct History {
    /// By the caption of each companion, and under `None` the program's own.
    texts: BTreeMap<Option<String>, Undoer<String>>,
    /// One file's text must not be undone into another.
    path: Option<PathBuf>,
}

impl History {
    /// Call before the text is shown, so that its field never sees the keys.
    pub fn buttons(&mut self, ui: &mut Ui, window: &WindowContext, draft: &mut Draft, companion: Option<&str>) {
        if self.path != draft.path {
            *self = Self { path: draft.path.clone(), ..Self::default() };
        }
        let (words, program) = (window.words, draft.loaded_program(window.session));
        let sheet = draft.companions.sheets(program).into_iter().find(|sheet| Some(sheet.name) == companion);
        let now = sheet.as_ref().map_or(draft.text.as_str(), |sheet| sheet.text).to_owned();
        let companion = companion.filter(|_| sheet.is_some());
        let texts = self.texts.entry(sheet.map(|sheet| sheet.caption)).or_default();
        texts.feed_state(ui.input(|input| input.time), &now);
        let has_focus = text_view::has_focus(ui.ctx());
        let pressed = |modifiers, key| has_focus && ui.input_mut(|input| input.consume_key(modifiers, key));
        // A shortcut without Shift would match with it too.
        let redo_key = pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) | pressed(Modifiers::COMMAND, Key::Y);
        let undo_key = pressed(Modifiers::COMMAND, Key::Z);
        let mut clicked = |is_enabled, sign, id| {
            let name = words.get(id);
            ui.add_enabled(is_enabled, Button::new(sign)).on_hover_text(&name).accessible_name(name).clicked()
        };
        let undo = clicked(texts.has_undo(&now), "↶", "editor-undo") || undo_key;
        let redo = clicked(texts.has_redo(&now), "↷", "editor-redo") || redo_key;
        let text = match (undo, redo) {
            (true, _) => texts.undo(&now),
            (_, true) => texts.redo(&now),
            _ => None,
        };
        let Some(text) = text.cloned() else { return };
        put_cursor_after_change(ui.ctx(), text_view::text_id(companion), &now, &text);
        match companion {
            Some(name) => draft.companions.edit(program, name, text),
            None => draft.text = text,
        }
    }
}

fn put_cursor_after_change(ctx: &Context, field: Id, old: &str, new: &str) {
    let same_start = old.chars().zip(new.chars()).take_while(|(old, new)| old == new).count();
    let same_end = old.chars().rev().zip(new.chars().rev()).take_while(|(old, new)| old == new).count();
    let place = (new.chars().count() - same_end).max(same_start);
    let mut state = TextEditState::load(ctx, field).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(place))));
    state.store(ctx, field);
    ctx.request_repaint();
}

//! The programmer's panels: registers, program, debugger and chips.

mod chips;
mod controls;
mod debugger;
mod editor;
mod registers;
mod steps;
mod symbols;
#[cfg(test)]
mod tests;
mod widgets;

use std::path::{Path, PathBuf};

use egui::{ComboBox, Context, Sides, Ui};
use serde::{Deserialize, Serialize};
use symbols::Symbols;

use super::{Desk, Panel, Request};
use crate::diagnostic::Diagnostic;
use crate::formats::Notation;

/// What the workbench keeps between runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    notation: Notation,
    /// The program panel shows the editor, and not the steps.
    editing: bool,
    draft: editor::Draft,
}

#[derive(Default)]
pub struct Workbench {
    preferences: Preferences,
    symbols: Symbols,
    registers: registers::Registers,
    steps: steps::Steps,
    editor: editor::Editor,
    debugger: debugger::DebuggerPanel,
    chips: chips::Chips,
}

impl Workbench {
    /// For the shortcut sheet: the keys, and the message that says what they do.
    pub const SHORTCUTS: &[(&str, &str)] = &[
        ("F5", "debug-run-tip"),
        ("F6", "debug-pause-tip"),
        ("F11", "debug-into-tip"),
        ("F10", "debug-over-tip"),
        ("Shift+F11", "debug-out-tip"),
        ("Shift+F10", "debug-back-tip"),
        ("F9", "debug-toggle-tip"),
        ("Ctrl+Enter", "editor-load-tip"),
    ];

    pub fn new(preferences: Preferences) -> Self {
        Self { preferences, ..Self::default() }
    }

    pub fn preferences(&self) -> Preferences {
        self.preferences.clone()
    }

    /// While this is so, Ctrl+S saves the listing.
    pub fn is_editing(ctx: &Context) -> bool {
        ctx.memory(|memory| memory.has_focus(editor::text_id()))
    }

    /// The file that the editor's text is saved to.
    pub fn listing_path(&self) -> Option<&Path> {
        self.preferences.draft.path.as_deref()
    }

    pub fn save_listing(&mut self, path: PathBuf) -> Result<(), Diagnostic> {
        self.preferences.draft.save(path)
    }

    /// Call every frame, whether or not a panel is open.
    pub fn logic(&mut self, ctx: &Context, desk: &mut Desk) {
        controls::obey_shortcuts(ctx, desk);
        self.debugger.follow(desk);
        self.symbols.follow(desk.session, self.preferences.notation);
        self.editor.follow(&mut self.preferences.draft, desk.session, self.preferences.notation);
        if self.editor.poll(ctx, &self.preferences.draft) {
            desk.requests.push(Request::Show(Panel::Program));
        }
    }

    pub fn registers(&mut self, ui: &mut Ui, desk: &mut Desk) {
        self.registers.show(ui, desk);
    }

    pub fn program(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let Preferences { notation, editing, draft } = &mut self.preferences;
        let words = desk.words;
        Sides::new().show(
            ui,
            |ui| {
                ui.selectable_value(editing, false, words.get("program-steps"));
                ui.selectable_value(editing, true, words.get("program-editor"));
            },
            |ui| {
                let name = |notation| words.get(notation_name(notation));
                let choice =
                    ComboBox::from_id_salt("notation").width(84.0).selected_text(name(*notation)).show_ui(ui, |ui| {
                        for each in Notation::ALL {
                            ui.selectable_value(notation, each, name(each));
                        }
                    });
                choice
                    .response
                    .accessible_name(words.get("program-notation"))
                    .on_hover_text(words.get("program-notation"));
            },
        );
        self.editor.offer_reload(ui, desk, draft);
        if *editing {
            self.editor.show(ui, desk, draft, *notation);
        } else {
            self.steps.show(ui, desk, &self.symbols);
        }
    }

    pub fn debugger(&mut self, ui: &mut Ui, desk: &mut Desk) {
        self.debugger.show(ui, desk, &self.symbols);
    }

    pub fn chips(&mut self, ui: &mut Ui, desk: &mut Desk) {
        self.chips.show(ui, desk);
    }
}

const fn notation_name(notation: Notation) -> &'static str {
    match notation {
        Notation::Mk61 => "program-notation-mk61",
        Notation::B334 => "program-notation-b334",
        Notation::Ascii => "program-notation-ascii",
    }
}

//! The programmer's panels: registers, program, debugger and chips.

mod chips;
mod controls;
mod debugger;
mod editor;
mod explain;
mod registers;
mod steps;
mod symbols;
#[cfg(test)]
mod tests;
mod variables;
mod widgets;

use std::path::{Path, PathBuf};

pub use controls::SHORTCUTS;
use egui::{ComboBox, Context, Sides, Ui};
use serde::{Deserialize, Serialize};
use symbols::Symbols;

use super::{Panel, Request, UnsavedText, WindowContext};
use crate::analysis::Subject;
use crate::diagnostic::Diagnostic;
use crate::formats::Notation;
use crate::host::Session;
#[cfg(any(test, target_family = "wasm"))]
use crate::program::Program;

/// What the workbench keeps between runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    notation: Notation,
    /// The program panel shows the editor, and not the steps.
    editing: bool,
    /// It shows the Explain view, unless it shows the editor.
    explaining: bool,
    register_names: explain::Names,
    draft: editor::Draft,
    breakpoints: debugger::Remembered,
}

impl Preferences {
    pub fn unsaved_text(&self) -> Option<UnsavedText> {
        let draft = &self.draft;
        draft.has_unsaved_edits().then(|| UnsavedText { text: draft.text.clone(), is_python: draft.is_python })
    }
}

#[derive(Default)]
pub struct Workbench {
    preferences: Preferences,
    has_restored_breakpoints: bool,
    shows_variables: bool,
    variables: variables::VariablesView,
    registers: registers::Registers,
    steps: steps::Steps,
    editor: editor::Editor,
    study: explain::Study,
    explain: explain::ExplainView,
    debugger: debugger::DebuggerPanel,
    chips: chips::Chips,
}

impl Workbench {
    pub fn new(preferences: Preferences) -> Self {
        Self { preferences, ..Self::default() }
    }

    pub fn preferences(&self) -> Preferences {
        self.preferences.clone()
    }

    /// While this is so, Ctrl+S saves the listing.
    pub fn is_editing(ctx: &Context) -> bool {
        editor::has_focus(ctx)
    }

    /// The file that the editor's text is saved to, and the extension for a new one.
    pub fn listing_file(&self) -> (Option<&Path>, &'static str) {
        let draft = &self.preferences.draft;
        (draft.path.as_deref(), if draft.is_python { "py" } else { "mk61" })
    }

    /// Shows a text in the editor, which asks first if its own has unsaved edits.
    pub fn edit_text(&mut self, text: UnsavedText) {
        self.preferences.editing = true;
        self.editor.offer_text(text, &mut self.preferences.draft);
    }

    /// Opens a file that has been refused in the editor, at its fault. Gives `false` if that cannot be edited.
    pub fn edit_refused(&mut self, fault: &Diagnostic) -> bool {
        let is_editable = self.editor.offer_refused(fault);
        self.preferences.editing |= is_editable;
        is_editable
    }

    /// The flowchart that was last in view.
    pub fn chart_as_svg(&self, title: &str) -> String {
        self.explain.svg(title)
    }

    /// The editor's text as a program, if the user is looking at that and not at what the calculator has.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn edited_program(&mut self, session: &Session, is_open: bool) -> Result<Option<Program>, Diagnostic> {
        let Preferences { notation, editing, draft, .. } = &self.preferences;
        let is_blank = session.calculator().memory().program.iter().all(|&cell| cell == 0);
        if !(is_blank || (is_open && *editing)) || draft.text.trim().is_empty() || draft.is_loaded(session) {
            return Ok(None);
        }
        self.editor.program(draft, session, *notation).map(Some)
    }

    pub fn store_typed_register(&mut self, session: &mut Session) {
        self.registers.store_typed(session);
    }

    /// Gives whether a line was waiting in the console under the editor.
    pub fn send_typed_answer(&mut self, session: &Session) -> bool {
        self.editor.send_typed_answer(session)
    }

    pub fn save_listing(&mut self, path: PathBuf) -> Result<(), Diagnostic> {
        self.preferences.draft.save(path)
    }

    /// Call every frame, whether or not a panel is open.
    pub fn logic(&mut self, ctx: &Context, window: &mut WindowContext) {
        controls::obey_shortcuts(ctx, window, self.debugger.steps_by_line(window.session));
        if std::mem::replace(&mut self.has_restored_breakpoints, true) {
            self.preferences.breakpoints = debugger::Remembered::of(window.session);
        } else if !self.preferences.breakpoints.is_empty() {
            let remembered = self.preferences.breakpoints.clone();
            window.change(|session| remembered.restore(session));
        }
        self.debugger.follow(window);
        self.editor.follow(&mut self.preferences.draft, window.session, self.preferences.notation);
        if self.editor.poll(ctx, &self.preferences.draft) {
            window.requests.push(Request::Show(Panel::Program));
        }
    }

    pub fn registers(&mut self, ui: &mut Ui, window: &mut WindowContext) {
        let symbols = Symbols::new(window.session, self.preferences.notation);
        let has_names = symbols.source.is_python() || window.session.calculator().cartridge().is_some();
        if has_names {
            ui.horizontal(|ui| {
                let names = if symbols.source.is_python() { "variables-python" } else { "variables-words" };
                ui.selectable_value(&mut self.shows_variables, false, window.words.get("variables-registers"));
                ui.selectable_value(&mut self.shows_variables, true, window.words.get(names));
            });
        }
        if has_names && self.shows_variables {
            self.variables.show(ui, window, symbols);
        } else {
            self.registers.show(ui, window, &mut self.study, &mut self.preferences.register_names);
        }
    }

    pub fn program(&mut self, ui: &mut Ui, window: &mut WindowContext) {
        let Preferences { notation, editing, explaining, register_names: names, draft, .. } = &mut self.preferences;
        let words = window.words;
        Sides::new().show(
            ui,
            |ui| {
                let mut view = (*editing, *explaining && !*editing);
                ui.selectable_value(&mut view, (false, false), words.get("program-steps"));
                ui.selectable_value(&mut view, (true, false), words.get("program-editor"));
                ui.selectable_value(&mut view, (false, true), words.get("program-explain"));
                (*editing, *explaining) = view;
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
        self.editor.offer_reload(ui, window, draft, *notation);
        let session = window.session;
        self.editor.reworking.outside =
            match draft.is_of_calculator(session) && session.calculator().cartridge().is_none() {
                true => self.study.of(session, names, 0).flow.subject.clone(),
                false => Subject { model: session.calculator().model(), ..Subject::default() },
            };
        if *editing {
            self.editor.show(ui, window, draft, *notation);
        } else if *explaining {
            let page = self.steps.page(ui, window);
            self.explain.show(ui, window, &self.study.of(session, names, page), page);
        } else {
            self.editor.reworking.wanted = self.steps.wanted.take();
            *editing = self.editor.rearrange_steps(ui, window, draft, *notation);
            self.steps.marked = self.editor.reworking.marked_cells();
            self.steps.show(ui, window, Symbols::new(session, *notation), &mut self.study, names);
        }
    }

    pub fn debugger(&mut self, ui: &mut Ui, window: &mut WindowContext) {
        self.debugger.show(ui, window, Symbols::new(window.session, self.preferences.notation));
    }

    pub fn chips(&mut self, ui: &mut Ui, window: &mut WindowContext) {
        self.chips.show(ui, window);
    }
}

const fn notation_name(notation: Notation) -> &'static str {
    match notation {
        Notation::Mk61 => "program-notation-mk61",
        Notation::B334 => "program-notation-b334",
        Notation::Ascii => "program-notation-ascii",
    }
}

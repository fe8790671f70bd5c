//! The editor: a listing or a Python program, checked as it is typed.

mod assembly;
mod colours;
mod companions;
mod draft;
mod file;
mod find;
mod folding;
mod history;
mod indenting;
mod keyed;
mod rearranging;
mod renumbering;
mod reworking;
mod showing;
mod status;
mod storing;
mod suggestions;
mod text_view;
mod versions;

use std::path::PathBuf;

use assembly::Assembly;
pub use draft::Draft;
use egui::{Button, Context, Key, Label, Modifiers, RichText, Ui};
pub use rearranging::Kind;
use text_view::TextView;

use super::widgets::{notice, show_tip};
use crate::debugger::Line;
use crate::diagnostic::Diagnostic;
use crate::formats::Notation;
use crate::gui::closures::boxed;
use crate::gui::dock::pages;
use crate::gui::play::Console;
use crate::gui::{Panel, Question, Request, UnsavedText, WindowContext};
use crate::host::Session;
use crate::machine::Activity;
use crate::program::Program;

#[derive(Default)]
pub struct Editor {
    has_looked: bool,
    /// What was loaded at the last look.
    loaded: Option<Program>,
    assembly: Assembly,
    file: file::File,
    view: TextView,
    find: find::Find,
    folds: folding::Folds,
    history: history::History,
    console: Console,
    /// The console was drawn in the last frame.
    has_console: bool,
    /// The name of the companion that is in view, in place of the program's own text.
    companion: Option<String>,
    /// The text that was last told to be a listing or Python.
    recognised: String,
    /// The line of the pause that was last scrolled into view.
    followed: Option<Line>,
    /// What to do once the user agrees to lose the unsaved edits.
    pending: Option<Replacement>,
    /// A file that has been refused, which waits until the text has caught up with the calculator.
    arriving: Option<Replacement>,
    pub reworking: reworking::Reworking,
    versions: versions::Versions,
}

#[derive(Clone)]
enum Replacement {
    Text(UnsavedText),
    FromCalculator,
    /// With the line of its first fault.
    Refused(PathBuf, String, usize),
}

/// These wait until the text has taken the frame's typing.
#[derive(Clone, Copy)]
enum Action {
    Load { keep_counter: bool },
    Save,
}

/// Whether the text or its Find bar has the keyboard.
pub fn has_focus(ctx: &Context) -> bool {
    text_view::has_focus(ctx) || ctx.memory(|memory| memory.has_focus(find::field_id()))
}

impl Editor {
    /// Keeps the text up with the calculator, whether or not it is in view.
    pub fn follow(&mut self, draft: &mut Draft, session: &Session, notation: Notation) {
        let loaded = session.loaded().map(|loaded| &loaded.program);
        let is_first_look = !std::mem::replace(&mut self.has_looked, true);
        let mut is_new = match (&self.loaded, loaded) {
            _ if is_first_look => false,
            (Some(known), Some(program)) => !known.is(program),
            (known, loaded) => known.is_some() || loaded.is_some(),
        };
        if is_new {
            self.versions.follow(self.loaded.as_ref(), draft, session);
        }
        if is_new || is_first_look {
            // Only its file tells a program named on the command line from the one that was there at the last exit.
            let origin = loaded.and_then(Program::source_path);
            is_new |= origin.is_some() && origin != draft.origin;
            draft.origin = origin;
            self.loaded = loaded.cloned();
        }
        self.has_console = false;
        if let Some(program) = draft.loaded_program(session) {
            draft.companions.forget_what_is_in(program);
        }
        let calculator = session.calculator();
        let cells = draft::cells_of(session);
        let differs = cells != draft.cells;
        let emptied = cells.iter().all(|&byte| byte == 0) && !calculator.is_programming();
        if is_new || (differs && (is_first_look || emptied || cells.len() != draft.cells.len())) {
            draft.meet_program(session, notation);
        } else if differs && calculator.activity() == Activity::Idle {
            draft.meet_keys(session, notation);
        }
        if let Some(refused) = self.arriving.take() {
            self.replace_or_ask(refused, draft, session, notation);
        }
    }

    /// Opens the text that a fault is in. Gives `false` if it is in none that can be edited.
    pub fn offer_refused(&mut self, fault: &Diagnostic) -> bool {
        let text = file::text_at_fault(fault).zip(fault.line());
        self.arriving = text.map(|((path, text), line)| Replacement::Refused(path, text, line));
        self.arriving.is_some()
    }

    fn replace_or_ask(&mut self, choice: Replacement, draft: &mut Draft, session: &Session, notation: Notation) {
        if draft.has_unsaved_edits() {
            self.pending = Some(choice)
        } else {
            self.replace(choice, draft, session, notation)
        }
    }

    fn replace(&mut self, choice: Replacement, draft: &mut Draft, session: &Session, notation: Notation) {
        match choice {
            Replacement::Text(text) => draft.start(text),
            Replacement::FromCalculator => draft.take_program(session, notation),
            Replacement::Refused(path, text, line) => {
                draft.start_file(path, text);
                self.view.wanted_line = Some(line);
            }
        }
    }

    /// The bar that changes the steps in view, and loads the result. Gives whether that is too long to load.
    pub fn rearrange_steps(
        &mut self,
        ui: &mut Ui,
        window: &mut WindowContext,
        draft: &mut Draft,
        notation: Notation,
    ) -> bool {
        if !self.reworking.is_rearranging() {
            return false;
        }
        let (is_stale, old_text) = (!draft.is_in_calculator(window.session), draft.text.clone());
        let fits = self.reworking.rearrange(ui, window.words, draft, notation, is_stale);
        if fits == Some(true) {
            self.versions.note_change(self.loaded.as_ref(), old_text);
            self.load(window, draft, notation, false);
        }
        fits == Some(false)
    }

    /// The questions that matter whichever half of the program panel is in view.
    pub fn offer_reload(&mut self, ui: &mut Ui, window: &mut WindowContext, draft: &mut Draft, notation: Notation) {
        if self.file.offer_reload(ui, window, draft) {
            self.load(window, draft, notation, false);
        }
    }

    pub fn offer_text(&mut self, text: UnsavedText, draft: &mut Draft) {
        if draft.has_unsaved_edits() { self.pending = Some(Replacement::Text(text)) } else { draft.start(text) }
    }

    #[cfg(any(test, target_family = "wasm"))]
    pub fn program(&mut self, draft: &Draft, session: &Session, notation: Notation) -> Result<Program, Diagnostic> {
        let outcome = self.assembly.finish(draft, session, notation).as_ref();
        outcome.map(|done| done.program.clone()).map_err(|refused| refused.faults[0].clone())
    }

    pub fn send_typed_answer(&mut self, session: &Session) -> bool {
        self.has_console && self.console.send_typed(session)
    }

    /// Gives whether the file has just been found changed.
    pub fn poll(&mut self, ctx: &Context, draft: &Draft) -> bool {
        self.file.poll(ctx, draft)
    }

    pub fn show(&mut self, ui: &mut Ui, window: &mut WindowContext, draft: &mut Draft, notation: Notation) {
        if draft.text != self.recognised {
            self.recognised.clone_from(&draft.text);
            draft.recognise(window.session);
        }
        let action = self.toolbar(ui, window, draft, notation);
        self.ask_before_replacing(ui, window, draft, notation);
        self.reworking.rearrange(ui, window.words, draft, notation, false);
        self.show_console(ui, window, draft);
        let is_fresh = self.show_status(ui, window, draft, notation);
        let before = draft.text.clone();
        self.show_text(ui, window, draft, is_fresh);
        if draft.text != before {
            self.reworking.follow_typing(&before, draft, notation);
        } else if let Some(tip) = self.view.pointed.and_then(|byte| self.reworking.tip_at(draft, byte))
            && let Some(text) = ui.ctx().read_response(text_view::text_id(None))
        {
            text.on_hover_ui_at_pointer(boxed(|ui| show_tip(ui, window.words, &tip)));
        }
        match action {
            Some(Action::Load { keep_counter }) => self.load(window, draft, notation, keep_counter),
            Some(Action::Save) => self.file.save(window, draft),
            None => {}
        }
    }

    fn toolbar(
        &mut self,
        ui: &mut Ui,
        window: &mut WindowContext,
        draft: &mut Draft,
        notation: Notation,
    ) -> Option<Action> {
        let words = window.words;
        let name = if draft.path.is_some() { file::name(draft.path.as_deref()) } else { words.get("editor-no-file") };
        let name = if draft.has_unsaved_edits() { format!("• {name}") } else { name };
        let mut action = self.read_shortcuts(ui.ctx());
        let mut replacement = None;
        ui.horizontal_wrapped(|ui| {
            let load = ui.add_enabled(!draft.text.trim().is_empty(), Button::new(words.get("editor-load")));
            if load.on_hover_text(format!("{} (Ctrl+Enter)", words.get("editor-load-tip"))).clicked() {
                action = Some(Action::Load { keep_counter: false });
            }
            if ui.button(words.get("editor-save")).on_hover_text("Ctrl+S").clicked() {
                action = Some(Action::Save);
            }
            if !draft.is_python {
                self.reworking.shrink_button(ui, words);
            }
            self.history.buttons(ui, window, draft, self.companion.as_deref());
            let more = ui.menu_button(
                "…",
                pages::menu(|ui| {
                    if ui
                        .add(Button::new(words.get("editor-load-in-place")).shortcut_text("Ctrl+Shift+Enter"))
                        .clicked()
                    {
                        action = Some(Action::Load { keep_counter: true });
                    }
                    if ui.add(Button::new(words.get("editor-find")).shortcut_text("Ctrl+F")).clicked() {
                        self.find.open();
                    }
                    if ui.button(words.get("editor-save-as")).clicked() {
                        window.requests.push(Request::Ask(Question::SaveListing));
                    }
                    if !draft.is_python {
                        ui.separator();
                        self.reworking.menu(ui, words, draft, self.view.cursor, notation);
                    }
                    ui.separator();
                    for (id, choice) in [
                        ("editor-new", Replacement::blank(false)),
                        ("editor-new-python", Replacement::blank(true)),
                        ("editor-read", Replacement::FromCalculator),
                    ] {
                        if ui.button(words.get(id)).clicked() {
                            replacement = Some(choice);
                        }
                    }
                }),
            );
            more.response.accessible_name(words.get("editor-more"));
            let name = Label::new(RichText::new(name).small().weak());
            ui.add(if pages::are_in_use(ui.ctx()) { name.wrap() } else { name.truncate() });
        });
        if draft.text.trim().is_empty() && draft.can_change_kind(window.session) {
            offer_kinds(ui, window, draft);
        }
        if let Some(choice) = replacement {
            self.replace_or_ask(choice, draft, window.session, notation);
        }
        action
    }

    fn read_shortcuts(&mut self, ctx: &Context) -> Option<Action> {
        let pressed = |modifiers, key| ctx.input_mut(|input| input.consume_key(modifiers, key));
        if pressed(Modifiers::COMMAND, Key::F) {
            self.find.open();
        }
        // A shortcut without Shift would match with it too.
        if pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Enter) {
            Some(Action::Load { keep_counter: true })
        } else if pressed(Modifiers::COMMAND, Key::Enter) {
            Some(Action::Load { keep_counter: false })
        } else {
            (has_focus(ctx) && pressed(Modifiers::COMMAND, Key::S)).then_some(Action::Save)
        }
    }

    fn ask_before_replacing(&mut self, ui: &mut Ui, window: &WindowContext, draft: &mut Draft, notation: Notation) {
        let (choice, message) = match &self.pending {
            Some(choice) => (choice.clone(), "editor-unsaved"),
            None if draft.passed_over => (Replacement::FromCalculator, "editor-other-program"),
            None => return,
        };
        if let Some(answer) = notice(ui, window, &window.words.get(message), &["editor-replace", "editor-keep"]) {
            self.pending = None;
            draft.passed_over = false;
            if answer == "editor-replace" {
                self.replace(choice, draft, window.session, notation);
            }
        }
    }

    fn load(&mut self, window: &mut WindowContext, draft: &mut Draft, notation: Notation, keep_counter: bool) {
        draft.recognise(window.session);
        let said = match self.assembly.finish(draft, window.session, notation) {
            Ok(assembled) => {
                let program = assembled.program.clone();
                let id = if keep_counter || program.is_python() { "editor-loaded-in-place" } else { "editor-loaded" };
                let has_board = program.manifest().board.grid.is_some();
                if program.is_python() && (has_board || !program.has_transcript()) && !keep_counter {
                    window.requests.push(Request::Show(Panel::Game));
                }
                window.try_change(move |session| {
                    session.load_edited(&program, keep_counter).map(|()| session.pass_prints())
                });
                self.console.invite(true);
                draft.passed_over = false;
                draft.is_detached = false;
                window.words.with(id, &[("count", assembled.steps.into())])
            }
            Err(refused) => {
                let (file, line) = (refused.faults[0].file().to_owned(), refused.faults[0].line());
                self.go_to(&draft.companions.sheets(draft.loaded_program(window.session)), &file, line);
                window.words.get("editor-not-loaded")
            }
        };
        window.requests.push(Request::Say(said));
    }
}

/// An empty editor can become either kind, and can start from that kind's example.
fn offer_kinds(ui: &mut Ui, window: &WindowContext, draft: &mut Draft) {
    let words = window.words;
    ui.horizontal_wrapped(|ui| {
        ui.selectable_value(&mut draft.is_python, false, words.get("editor-kind-listing"));
        ui.selectable_value(&mut draft.is_python, true, "Python");
        if ui.button(words.get("editor-take-example")).clicked() {
            draft.text = words.get(if draft.is_python { "editor-python-example" } else { "editor-example" }) + "\n";
        }
    });
}

impl Replacement {
    const fn blank(is_python: bool) -> Self {
        Self::Text(UnsavedText { text: String::new(), is_python })
    }
}

//! The editor: a listing or a Python program, checked as it is typed.

mod assembly;
mod colours;
mod draft;
mod file;
mod find;
mod indenting;
mod keyed;
mod rearranging;
mod renumbering;
mod reworking;
mod status;
mod suggestions;
mod text_view;

use std::path::PathBuf;

use assembly::{Assembly, faults_of};
use colours::Highlights;
pub use draft::Draft;
use egui::{Button, ComboBox, Context, Key, Label, Modifiers, RichText, Ui};
use indenting::Indenting;
pub use rearranging::Kind;
use text_view::{Annotations, TextView};

use super::controls::current_place;
use super::widgets::{notice, show_tip};
use crate::debugger::Line;
use crate::diagnostic::{Diagnostic, printable};
use crate::formats::Notation;
use crate::gui::closures::boxed;
use crate::gui::{Question, Request, UnsavedText, WindowContext};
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
    /// Which of the loaded program's files is in view. Only the first can be edited.
    shown_file: usize,
    /// The line of the pause that was last scrolled into view.
    followed: Option<Line>,
    /// What to do once the user agrees to lose the unsaved edits.
    pending: Option<Replacement>,
    /// A file that has been refused, which waits until the text has caught up with the calculator.
    arriving: Option<Replacement>,
    pub reworking: reworking::Reworking,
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
    ctx.memory(|memory| memory.has_focus(text_view::text_id()) || memory.has_focus(find::field_id()))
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
        if is_new || is_first_look {
            // Only its file tells a program named on the command line from the one that was there at the last exit.
            let origin = loaded.and_then(Program::source_path);
            is_new |= origin.is_some() && origin != draft.origin;
            draft.origin = origin;
            self.loaded = loaded.cloned();
            self.shown_file = 0;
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
        let is_stale = self.reworking.is_rearranging() && !draft.is_in_calculator(window.session);
        let fits = self.reworking.rearrange(ui, window.words, draft, notation, is_stale);
        if fits == Some(true) {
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

    /// Gives whether the file has just been found changed.
    pub fn poll(&mut self, ctx: &Context, draft: &Draft) -> bool {
        self.file.poll(ctx, draft)
    }

    pub fn show(&mut self, ui: &mut Ui, window: &mut WindowContext, draft: &mut Draft, notation: Notation) {
        let action = self.toolbar(ui, window, draft, notation);
        self.ask_before_replacing(ui, window, draft, notation);
        self.reworking.rearrange(ui, window.words, draft, notation, false);
        self.show_status(ui, window, draft, notation);
        let before = draft.text.clone();
        self.show_text(ui, window, draft, notation);
        if draft.text != before {
            self.reworking.follow_typing(&before, draft, notation);
            ui.ctx().request_repaint();
        } else if let Some(tip) = self.view.pointed.and_then(|byte| self.reworking.tip_at(draft, byte))
            && let Some(text) = ui.ctx().read_response(text_view::text_id())
        {
            text.on_hover_ui_at_pointer(boxed(|ui| show_tip(ui, window.words, &tip)));
        }
        match action {
            Some(Action::Load { keep_counter }) => self.load(window, draft, notation, keep_counter),
            Some(Action::Save) => self.file.save(window, draft),
            None => {}
        }
    }

    fn show_status(&mut self, ui: &mut Ui, window: &mut WindowContext, draft: &mut Draft, notation: Notation) {
        let session = window.session;
        let is_fresh = self.assembly.follow(ui.ctx(), window.now, draft, session, notation);
        egui::Panel::bottom("editor status").frame(egui::Frame::new()).show_separator_line(false).show(ui, |ui| {
            ui.add_space(4.0);
            let offered = self.reworking.offers(ui, window, draft, notation);
            let outcome = self.assembly.outcome().filter(|_| !draft.text.trim().is_empty());
            let own_line = |fault: &Diagnostic| fault.line().filter(|_| is_in_own_text(fault, draft, session));
            let clicked = status::faults(ui, window.words, outcome.map_or(&[], faults_of), &own_line);
            self.view.wanted_line = offered.or(clicked).or(self.view.wanted_line);
            if let Some(Ok(assembled)) = outcome {
                let has_same_steps = is_fresh && assembled.pages.is_none() && assembled.cells == draft.cells;
                let is_loaded = has_same_steps || draft.is_the_source(session);
                status::size(ui, window.words, assembled, session.calculator().model(), is_loaded);
            }
        });
    }

    fn show_text(&mut self, ui: &mut Ui, window: &mut WindowContext, draft: &mut Draft, notation: Notation) {
        let (session, source) = (window.session, window.session.source_map());
        let is_loaded = draft.is_the_source(session);
        let is_live = is_loaded && !session.masks().hides_workings();
        let paused_at = if is_live && session.debugger().is_paused() { current_place(session) } else { None };
        let current = paused_at.and_then(|place| source.line_at(place));
        if std::mem::replace(&mut self.followed, current) != current
            && let Some(line) = current
        {
            self.shown_file = line.file;
            self.view.wanted_line = Some(line.number);
        }
        self.choose_file(ui, window, draft.loaded_program(session).is_some());
        let module = if self.shown_file > 0 { source.files.get(self.shown_file) } else { None };
        let found = self.find.show(ui, window.words, module.map_or(&draft.text, |module| &module.text));

        let is_fresh = self.assembly.follow(ui.ctx(), window.now, draft, session, notation);
        let outcome = if draft.text.trim().is_empty() { None } else { self.assembly.outcome() };
        let is_own_and_fresh = is_fresh && module.is_none();
        let own_faults = outcome.into_iter().flat_map(faults_of).filter(|fault| is_in_own_text(fault, draft, session));
        let underlined = own_faults.filter_map(|fault| Some((fault.span()?, fault.is_warning())));
        let lines = outcome.map(|outcome| outcome.as_ref().map_or_else(|refused| &refused.lines, |done| &done.lines));
        let notes = Annotations {
            file: self.shown_file,
            highlights: Highlights {
                is_python: draft.is_python,
                faults: if is_own_and_fresh { underlined.collect() } else { Vec::new() },
                found: &self.find.matches,
                current_found: self.find.current,
            },
            steps: lines.filter(|_| module.is_none()),
            is_live,
            current_line: current.filter(|line| line.file == self.shown_file).map(|line| line.number),
            found,
        };
        match module {
            Some(module) => self.view.show(ui, window, &mut module.text.as_str(), &notes),
            None if draft.is_python => self.view.show(ui, window, &mut Indenting(&mut draft.text), &notes),
            None => self.view.show(ui, window, &mut draft.text, &notes),
        }
    }

    /// A Python program's modules can be read and given breakpoints.
    fn choose_file(&mut self, ui: &mut Ui, window: &WindowContext, is_its_text: bool) {
        let files = &window.session.source_map().files;
        if !is_its_text || files.len() < 2 {
            self.shown_file = 0;
            return;
        }
        ui.horizontal(|ui| {
            let list = ComboBox::from_id_salt("file").width(140.0).truncate();
            list.show_index(ui, &mut self.shown_file, files.len(), |index| printable(&files[index].name))
                .accessible_name(window.words.get("editor-files"));
            if self.shown_file > 0 {
                ui.label(RichText::new(window.words.get("editor-read-only")).small().weak());
            }
        });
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
        ui.horizontal(|ui| {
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
            let more = ui.menu_button(
                "…",
                boxed(|ui| {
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
            ui.add(Label::new(RichText::new(name).small().weak()).truncate());
        });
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
        let said = match self.assembly.finish(draft, window.session, notation) {
            Ok(assembled) => {
                let program = assembled.program.clone();
                let id = if keep_counter || program.is_python() { "editor-loaded-in-place" } else { "editor-loaded" };
                window.try_change(move |session| session.load_edited(&program, keep_counter));
                draft.passed_over = false;
                draft.is_detached = false;
                window.words.with(id, &[("count", assembled.steps.into())])
            }
            Err(refused) => {
                self.view.wanted_line = refused.faults[0].line();
                window.words.get("editor-not-loaded")
            }
        };
        window.requests.push(Request::Say(said));
    }
}

/// It may be in a module, or in the package's JSON.
fn is_in_own_text(fault: &Diagnostic, draft: &Draft, session: &Session) -> bool {
    let file = fault.file();
    let modules = if draft.loaded_program(session).is_some() { session.source_map().files.get(1..) } else { None };
    let is_module = modules.unwrap_or_default().iter().any(|module| file.ends_with(&module.name));
    let is_another = draft.is_python && draft.path.as_ref().is_some_and(|path| path.file_name() != file.file_name());
    !is_module && !is_another && file.extension().is_none_or(|extension| extension != "json")
}

impl Replacement {
    const fn blank(is_python: bool) -> Self {
        Self::Text(UnsavedText { text: String::new(), is_python })
    }
}

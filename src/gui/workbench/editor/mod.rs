//! The editor: a listing with labels and comments, checked as it is typed.

mod draft;
mod file;
mod keyed;
mod page;

pub use draft::Draft;
use egui::{Button, Key, Label, Modifiers, RichText, Sense, Sides, Ui};
use page::Reading;
pub use page::text_id;

use super::widgets::notice;
use crate::diagnostic::{Diagnostic, printable};
use crate::formats::{Listing, Notation, read_listing};
use crate::gui::dialogs::Question;
use crate::gui::theme::Palette;
use crate::gui::{Desk, Request};
use crate::host::Session;
use crate::machine::{Activity, Model};
use crate::program::Program;

#[derive(Default)]
pub struct Editor {
    /// What was loaded at the last look: `None` before the first.
    loaded: Option<Option<(Program, Option<String>)>>,
    assembly: Option<Assembly>,
    file: file::File,
    page: page::Page,
    /// What to do once the user agrees to lose the unsaved edits.
    pending: Option<Replacement>,
}

struct Assembly {
    text: String,
    model: Model,
    outcome: Result<Listing, Diagnostic>,
}

#[derive(Clone, Copy)]
enum Replacement {
    Blank,
    FromCalculator,
}

impl Editor {
    /// Keeps the text up with the calculator, whether or not it is in view.
    pub fn follow(&mut self, draft: &mut Draft, session: &Session, notation: Notation) {
        let loaded = session.loaded().map(|loaded| (&loaded.program, loaded.source.as_deref()));
        let mut is_new = self.loaded.as_ref().is_some_and(|known| match (known, loaded) {
            (Some((known, known_source)), Some((program, source))) => {
                !known.is(program) || known_source.as_deref() != source
            }
            (known, loaded) => known.is_some() || loaded.is_some(),
        });
        let is_first_look = self.loaded.is_none();
        if is_new || is_first_look {
            // Only its file tells a program named on the command line from the one that was there at the last exit.
            let origin = loaded.and_then(|(program, _)| program.source_path());
            is_new |= origin.is_some() && origin != draft.origin;
            draft.origin = origin;
            self.loaded = Some(loaded.map(|(program, source)| (program.clone(), source.map(str::to_owned))));
        }
        let calculator = session.calculator();
        let cells = calculator.memory().program;
        let differs = cells != draft.cells;
        let emptied = cells.iter().all(|&byte| byte == 0) && !calculator.is_programming();
        if is_new || (differs && (is_first_look || emptied || cells.len() != draft.cells.len())) {
            draft.meet_program(session, notation);
        } else if differs && calculator.activity() == Activity::Idle {
            draft.meet_keys(session, notation);
        }
    }

    /// The questions that matter whichever half of the program panel is in view.
    pub fn offer_reload(&mut self, ui: &mut Ui, desk: &mut Desk, draft: &mut Draft) {
        if self.file.offer_reload(ui, desk, draft) {
            self.load(desk, draft);
        }
    }

    /// Gives whether the file has just been found changed.
    pub fn poll(&mut self, ctx: &egui::Context, draft: &Draft) -> bool {
        self.file.poll(ctx, draft)
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, draft: &mut Draft, notation: Notation) {
        self.toolbar(ui, desk, draft, notation);
        self.ask_before_replacing(ui, desk, draft, notation);
        let calculator = desk.session.calculator();
        let (model, cells) = (calculator.model(), calculator.memory().program);
        let outcome = assembled(&mut self.assembly, &draft.text, model);
        let listing = outcome.as_ref().ok();
        let is_source =
            desk.session.loaded().is_some_and(|loaded| loaded.intact && loaded.source.as_ref() == Some(&draft.text));
        let reading = Reading {
            listing,
            fault: outcome.as_ref().map_or_else(Some, |listing| listing.warnings.first()),
            is_loaded: is_source || listing.is_some_and(|listing| draft::same_steps(&listing.code, &cells)),
        };
        egui::Panel::bottom("editor status").frame(egui::Frame::new()).show_separator_line(false).show(ui, |ui| {
            ui.add_space(4.0);
            self.page.wanted_line = status(ui, desk, &reading, model).or(self.page.wanted_line);
        });
        let before = draft.text.clone();
        self.page.show(ui, desk, &mut draft.text, &reading);
        if draft.text != before {
            ui.ctx().request_repaint();
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, desk: &mut Desk, draft: &mut Draft, notation: Notation) {
        let words = desk.words;
        let sound = assembled(&mut self.assembly, &draft.text, desk.session.calculator().model()).is_ok();
        let name = if draft.path.is_some() { file::name(draft.path.as_deref()) } else { words.get("editor-no-file") };
        let name = if draft.has_unsaved_edits() { format!("• {name}") } else { name };
        let mut replacement = None;
        ui.horizontal(|ui| {
            let load = ui.add_enabled(sound, Button::new(words.get("editor-load")));
            let load = load.on_hover_text(format!("{} (Ctrl+Enter)", words.get("editor-load-tip")));
            if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter)) || load.clicked() {
                self.load(desk, draft);
            }
            let shortcut = super::Workbench::is_editing(ui.ctx())
                && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::S));
            if ui.button(words.get("editor-save")).on_hover_text("Ctrl+S").clicked() || shortcut {
                self.file.save(desk, draft);
            }
            let more = ui.menu_button("…", |ui| {
                if ui.button(words.get("editor-save-as")).clicked() {
                    desk.requests.push(Request::Ask(Question::SaveListing));
                }
                for (id, choice) in [("editor-new", Replacement::Blank), ("editor-read", Replacement::FromCalculator)] {
                    replacement = ui.button(words.get(id)).clicked().then_some(choice).or(replacement);
                }
            });
            more.response.accessible_name(words.get("editor-more"));
            ui.add(Label::new(RichText::new(name).small().weak()).truncate());
        });
        match replacement {
            Some(choice) if draft.has_unsaved_edits() => self.pending = Some(choice),
            Some(choice) => choice.apply(draft, desk.session, notation),
            None => {}
        }
    }

    fn ask_before_replacing(&mut self, ui: &mut Ui, desk: &Desk, draft: &mut Draft, notation: Notation) {
        let (choice, message) = match self.pending {
            Some(choice) => (choice, "editor-unsaved"),
            None if draft.passed_over => (Replacement::FromCalculator, "editor-other-program"),
            None => return,
        };
        if let Some(answer) = notice(ui, desk, &desk.words.get(message), &["editor-replace", "editor-keep"]) {
            (self.pending, draft.passed_over) = (None, false);
            if answer == "editor-replace" {
                choice.apply(draft, desk.session, notation);
            }
        }
    }

    fn load(&mut self, desk: &mut Desk, draft: &mut Draft) {
        match assembled(&mut self.assembly, &draft.text, desk.session.calculator().model()) {
            Ok(listing) => {
                desk.session.load_steps(&listing.code, &draft.text);
                desk.requests
                    .push(Request::Say(desk.words.with("editor-loaded", &[("count", listing.code.len().into())])));
                (self.loaded, draft.passed_over) = (None, false);
                draft.cells = desk.session.calculator().memory().program;
            }
            Err(fault) => {
                self.page.wanted_line = fault.line();
                desk.requests.push(Request::Say(desk.words.get("editor-not-loaded")));
            }
        }
    }
}

impl Replacement {
    fn apply(self, draft: &mut Draft, session: &Session, notation: Notation) {
        match self {
            Self::Blank => {
                *draft = Draft { cells: draft.cells.clone(), origin: draft.origin.take(), ..Draft::default() }
            }
            Self::FromCalculator => draft.take_program(session, notation),
        }
    }
}

fn assembled<'a>(cache: &'a mut Option<Assembly>, text: &str, model: Model) -> &'a Result<Listing, Diagnostic> {
    cache.take_if(|known| known.text != text || known.model != model);
    &cache
        .get_or_insert_with(|| Assembly { text: text.to_owned(), model, outcome: read_listing("", text, model) })
        .outcome
}

/// The fault and the steps left. Gives the fault's line if it was clicked.
fn status(ui: &mut Ui, desk: &Desk, reading: &Reading, model: Model) -> Option<usize> {
    let (words, palette) = (desk.words, Palette::of(ui));
    let clicked = reading.fault.filter(|fault| {
        let message =
            [Some(fault.message()), fault.help()].into_iter().flatten().map(|text| printable(words.text(text)));
        let place =
            [("line", fault.line().unwrap_or(1).into()), ("message", message.collect::<Vec<_>>().join("; ").into())];
        let colour = if fault.is_warning() { palette.warning } else { palette.error };
        let label =
            Label::new(RichText::new(words.with("editor-fault", &place)).color(colour)).wrap().sense(Sense::click());
        ui.add(label).on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
    });
    if let Some(listing) = reading.listing {
        let room = [("used", listing.code.len().into()), ("left", (model.steps() - listing.code.len()).into())];
        let (id, colour) =
            if reading.is_loaded { ("editor-is-loaded", palette.good) } else { ("editor-differs", palette.warning) };
        Sides::new().height(16.0).show(
            ui,
            |ui| ui.small(words.with("editor-room", &room)),
            |ui| (!listing.code.is_empty()).then(|| ui.label(RichText::new(words.get(id)).small().color(colour))),
        );
    }
    clicked.and_then(Diagnostic::line)
}

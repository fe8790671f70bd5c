//! Takes keys as manuals print them, typed or pasted. Text that is a listing too can be loaded instead.

use egui::text::LayoutJob;
use egui::{Button, Context, Key, Modifiers, ScrollArea, TextEdit, TextFormat, TextStyle, Ui};

use super::widgets::{buttons, close_button, modal, primary, show_plainly};
use crate::diagnostic::Diagnostic;
use crate::formats::Action;
use crate::gui::theme::Palette;
use crate::gui::{Request, Translations, WindowContext};
use crate::package::Options;
use crate::program::Program;
use crate::set_up::read_typed;

/// The rest are only marked.
const MOST_EXPLAINED: usize = 3;

pub struct Keys {
    text: String,
    keys: Result<Vec<Action>, Vec<Diagnostic>>,
    /// The same text read as a listing.
    program: Option<Program>,
    was_pasted: bool,
    wants_focus: bool,
}

impl Keys {
    pub fn new(text: String, words: &Translations) -> Self {
        let was_pasted = !text.is_empty();
        let mut dialog = Self { text, keys: Ok(Vec::new()), program: None, was_pasted, wants_focus: true };
        dialog.read(words);
        dialog
    }

    fn read(&mut self, words: &Translations) {
        let name = words.get("clipboard");
        self.keys = read_typed(&name, &self.text, rand::random());
        self.program = if self.was_pasted { Program::read(&name, self.text.as_bytes()).ok() } else { None };
    }

    pub fn show(&mut self, ctx: &Context, window: &mut WindowContext) -> bool {
        let words = window.words;
        modal(ctx, words, "keys-title", 520.0, |ui| {
            ui.weak(words.get(if self.program.is_some() { "keys-either" } else { "keys-hint" }));
            let entered = self.show_text(ui, words);
            self.show_verdict(ui, words);
            let lacking = self.keys.as_deref().ok().and_then(|keys| window.session.lacking(keys));
            if let Some(control) = lacking {
                ui.colored_label(Palette::of(ui).error, words.with("keys-lacking", &[("key", control.label().into())]));
            }
            buttons(ui, |ui| {
                let keys = self.keys.as_deref().ok().filter(|_| lacking.is_none()).unwrap_or_default();
                let clicked = ui.add_enabled(!keys.is_empty(), primary(ui, words.get("keys-press"))).clicked();
                if clicked || (entered && !keys.is_empty()) {
                    let keys = keys.to_vec();
                    window.change(move |session| {
                        session.set_power(true);
                        session.type_actions(keys);
                    });
                    ui.close();
                }
                if let Some(program) = &self.program {
                    if ui.add(Button::new(words.get("keys-open"))).clicked() {
                        window.requests.push(Request::Open(program.clone(), Options::default()));
                    }
                    if ui.button(words.get("open-steps-action")).on_hover_text(words.get("open-steps-hint")).clicked() {
                        window.requests.push(Request::OpenSteps(program.clone()));
                    }
                }
                close_button(ui, words.get("dialog-cancel"));
            });
        })
    }

    /// Gives whether Enter was pressed in it. Shift+Enter starts a new line.
    fn show_text(&mut self, ui: &mut Ui, words: &Translations) -> bool {
        let faults = self.keys.as_ref().err().map_or(&[][..], Vec::as_slice);
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| {
            ui.painter().layout_job(marked(ui, text.as_str(), faults, width))
        };
        let field = TextEdit::multiline(&mut self.text)
            .layouter(&mut layouter)
            .code_editor()
            .lock_focus(false)
            .desired_rows(3)
            .desired_width(f32::INFINITY)
            .return_key(egui::KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter))
            .hint_text("10 хП2; Сх хП5; В/О С/П");
        let height = (ui.ctx().content_rect().height() - 300.0).clamp(60.0, 240.0);
        let field = ScrollArea::vertical().max_height(height).show(ui, |ui| ui.add(field)).inner;
        let field = field.accessible_name(words.get("keys-field"));
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        if field.changed() {
            self.read(words);
        }
        field.has_focus() && super::widgets::enter_pressed(ui.ctx()) && !ui.input(|input| input.modifiers.shift)
    }

    fn show_verdict(&self, ui: &mut Ui, words: &Translations) {
        let faults = match &self.keys {
            Ok(keys) => {
                ui.weak(words.with("keys-count", &[("count", keys.len().into())]));
                return;
            }
            Err(faults) => faults,
        };
        for fault in faults.iter().take(MOST_EXPLAINED) {
            show_plainly(ui, words, fault);
        }
        if faults.len() > MOST_EXPLAINED {
            ui.weak(words.with("keys-more-marked", &[("count", (faults.len() - MOST_EXPLAINED).into())]));
        }
    }
}

/// The text, with each word that is not understood in the colour of errors.
fn marked(ui: &Ui, text: &str, faults: &[Diagnostic], width: f32) -> LayoutJob {
    let plain = TextFormat::simple(TextStyle::Monospace.resolve(ui.style()), ui.visuals().text_color());
    let error = Palette::of(ui).error;
    let wrong = TextFormat { color: error, underline: (1.5, error).into(), ..plain.clone() };
    let (mut job, mut done) = (LayoutJob::default(), 0);
    // For one frame after an edit, the faults are those of the old text.
    for span in faults.iter().filter_map(Diagnostic::span) {
        if let (Some(before), Some(word)) = (text.get(done..span.start), text.get(span.clone())) {
            job.append(before, 0.0, plain.clone());
            job.append(word, 0.0, wrong.clone());
            done = span.end;
        }
    }
    job.append(&text[done..], 0.0, plain);
    job.wrap.max_width = width;
    job
}

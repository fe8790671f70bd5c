//! Asks for the blanks of a manual's set-up, and shows what could not be read.

use egui::text::{CCursor, CCursorRange};
use egui::{Align, Button, Context, Label, Layout, RichText, ScrollArea, TextEdit, Ui};

use super::widgets::{buttons, close_button, enter_pressed, entered, modal, primary};
use crate::gui::dock::pages;
use crate::gui::request::Carried;
use crate::gui::theme::{Palette, bold};
use crate::gui::{Request, Starting, Translations, WindowContext};
use crate::package::Options;
use crate::set_up::{Blank, SetUp, answer_keys};

const FIELD_WIDTH: f32 = 110.0;

pub struct Start {
    starting: Starting,
    /// For each blank, what its register holds if it is left empty.
    kept: Vec<Option<String>>,
    /// Whether its file fills any register.
    has_numbers: bool,
    /// The Enter that chose the program must not answer this too.
    has_been_shown: bool,
}

impl Start {
    pub fn new(starting: Starting) -> Self {
        let loaded = starting.program.load(&crate::calculator::Engine::Builtin, &Options::default()).ok();
        let registers = loaded.map(|calculator| calculator.memory().registers).unwrap_or_default();
        let kept = |blank: &Blank| {
            let number = registers.get(blank.register?.index()).filter(|number| number.mantissa() != 0)?;
            Some(number.to_plain_string())
        };
        let has_numbers = registers.iter().any(|number| number.mantissa() != 0);
        Self { kept: starting.set_up.blanks().map(kept).collect(), has_numbers, starting, has_been_shown: false }
    }

    pub fn show(&mut self, ctx: &Context, window: &mut WindowContext) -> bool {
        let words = window.words;
        modal(ctx, words, "start-title", 520.0, |ui| {
            ui.add(Label::new(RichText::new(words.text(&self.starting.program.title())).font(bold(14.0))).wrap());
            let height = (ctx.content_rect().height() - 270.0).max(80.0);
            ScrollArea::vertical().max_height(height).show(ui, |ui| {
                self.blanks(ui, words);
                self.unread(ui, words);
            });
            self.offer_to_keep(ui, words);
            let Starting { set_up, answers, carried, keeps, .. } = &self.starting;
            // A snapshot was saved with its registers filled, and a player may have filled them for the last game.
            let is_filled = self.has_numbers || (*keeps && !carried.is_empty());
            let has_unread = set_up.unread().next().is_some() && !is_filled;
            let plan = match () {
                () if has_unread => "start-by-hand",
                () if set_up.is_empty() => "start-no-set-up",
                () => "start-then",
            };
            ui.weak(words.with(plan, &[("keys", set_up.start().into())]));
            let is_sound = answers.iter().all(|answer| answer.trim().is_empty() || answer_keys(answer).is_ok());
            let is_entered =
                self.has_been_shown && enter_pressed(ctx) && ui.memory(|memory| memory.focused().is_none());
            self.has_been_shown |= !ui.is_sizing_pass();
            buttons(ui, |ui| {
                let mut start = |ui: &Ui, presses_start| {
                    window.requests.push(Request::SetUp(Box::new(Starting { presses_start, ..self.starting.clone() })));
                    ui.close();
                };
                let main = primary(ui, words.get(if has_unread { "start-key-rest" } else { "start-action" }));
                if ui.add_enabled(is_sound, main).clicked() || (is_entered && is_sound) {
                    start(ui, !has_unread);
                }
                if has_unread && ui.add_enabled(is_sound, Button::new(words.get("start-anyway"))).clicked() {
                    start(ui, true);
                }
                if ui.button(words.get("start-read")).on_hover_text(words.get("start-read-hint")).clicked() {
                    let nothing = Starting { set_up: SetUp::default(), presses_start: false, ..self.starting.clone() };
                    window.requests.push(Request::SetUp(Box::new(nothing)));
                }
                close_button(ui, words.get("dialog-cancel"));
            });
        })
    }

    fn offer_to_keep(&mut self, ui: &mut Ui, words: &Translations) {
        let Starting { carried, keeps, .. } = &mut self.starting;
        match carried {
            Carried::Calculator => {
                _ = ui.checkbox(keeps, words.get("start-keep")).on_hover_text(words.get("start-keep-hint"))
            }
            Carried::ByHand(numbers, _) if !numbers.is_empty() => {
                ui.checkbox(keeps, words.with("start-keep-own", &[("registers", Carried::names(numbers).into())]));
            }
            _ => {}
        }
    }

    fn blanks(&mut self, ui: &mut Ui, words: &Translations) {
        let Starting { set_up, answers, .. } = &mut self.starting;
        if !answers.is_empty() {
            ui.weak(words.get("start-blanks"));
        }
        let first_empty = answers.iter().position(String::is_empty).unwrap_or(0);
        let mut wants_next = false;
        for (index, ((blank, answer), kept)) in set_up.blanks().zip(answers).zip(&self.kept).enumerate() {
            let layout =
                if pages::is_narrow(ui) { Layout::top_down(Align::Min) } else { Layout::left_to_right(Align::Min) };
            ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 0.0), layout, |ui| {
                let field = TextEdit::singleline(answer).id_salt(index).char_limit(120).desired_width(FIELD_WIDTH);
                let field = ui.add(field.hint_text(kept.clone().unwrap_or_else(|| words.get("start-empty"))));
                if !self.has_been_shown && index == first_empty && !ui.input(|input| input.has_touch_screen()) {
                    field.request_focus();
                    select_all(ui, &field, answer);
                }
                // Enter goes on to the next blank that is empty, and starts only after the last.
                if wants_next && answer.trim().is_empty() && kept.is_none() {
                    field.request_focus();
                    wants_next = false;
                } else {
                    wants_next |= entered(&field);
                }
                if field.gained_focus() {
                    select_all(ui, &field, answer);
                    field.scroll_to_me(None);
                }
                let place = blank.register.map_or(String::new(), |register| format!("R{register}: "));
                field.labelled_by(ui.add(Label::new(place + &blank.question).wrap()).id);
            });
            if let Some(Err(why)) = (!answer.trim().is_empty()).then(|| answer_keys(answer)) {
                ui.colored_label(Palette::of(ui).error, words.text(&why));
            }
        }
    }

    fn unread(&self, ui: &mut Ui, words: &Translations) {
        for (index, text) in self.starting.set_up.unread().enumerate() {
            if index == 0 {
                ui.colored_label(Palette::of(ui).warning, words.get("start-unread"));
            }
            ui.add(Label::new(format!("• {text}")).wrap().selectable(true));
        }
    }
}

/// So that typing replaces a suggestion, and does not add digits to it.
fn select_all(ui: &Ui, field: &egui::Response, text: &str) {
    let mut state = TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(ui.ctx(), field.id);
}

//! Fetches a program from a collection. If that fails it offers another try, and for a faulty listing the editor.

use egui::{Context, RichText, ScrollArea, Ui};

use super::widgets::{buttons, close_button, enter_pressed, modal, primary, show_plainly};
use crate::diagnostic::Diagnostic;
use crate::gui::theme::Palette;
use crate::gui::{Request, Translations, WindowContext, markdown};
use crate::host::collections::{Collections, Fetch, Name, Wanted};

pub struct Fetching {
    name: Name,
    then: Option<Box<Request>>,
    state: State,
}

enum State {
    Wanted,
    UnderWay(Fetch),
    Failed(Diagnostic),
    /// It was published with a blank or a misprint, which its manual may explain.
    Unfinished {
        fault: Diagnostic,
        manual: String,
    },
    Done,
}

impl Fetching {
    pub fn new(name: Name, then: Box<Request>) -> Self {
        Self { name, then: Some(then), state: State::Wanted }
    }

    pub fn show(&mut self, ctx: &Context, window: &mut WindowContext) -> bool {
        let words = window.words;
        self.advance(ctx, window.collections);
        if matches!(self.state, State::Done) {
            window.requests.extend(self.then.take().map(|then| *then));
            return false;
        }
        let width = if matches!(self.state, State::Unfinished { .. }) { 560.0 } else { 420.0 };
        modal(ctx, words, "fetch-title", width, |ui| {
            ui.monospace(self.name.to_string());
            self.show_state(ui, words);
            buttons(ui, |ui| {
                let entered = enter_pressed(ctx) && ui.memory(|memory| memory.focused().is_none());
                let mut chosen = |caption| ui.add(primary(ui, words.get(caption))).clicked() || entered;
                match &self.state {
                    State::Failed(_) if chosen("fetch-again") => {
                        self.state = State::Wanted;
                        ctx.request_repaint();
                    }
                    State::Unfinished { fault, .. } if chosen("fetch-edit") => {
                        window.requests.push(Request::Refuse(fault.clone()));
                    }
                    _ => {}
                }
                close_button(ui, words.get("dialog-cancel"));
            });
        })
    }

    fn advance(&mut self, ctx: &Context, collections: &Collections) {
        let (name, woken) = (&self.name, ctx.clone());
        let arrived = || match (collections.open(name), collections.manual(name)) {
            (Ok(_), _) => State::Done,
            (Err(fault), Some(manual)) if fault.span().is_some() => State::Unfinished { fault, manual },
            (Err(failure), _) => State::Failed(failure),
        };
        self.state = match &self.state {
            // A copy that is damaged is fetched afresh.
            State::Wanted => match collections.has(name).then(arrived) {
                None | Some(State::Failed(_)) => {
                    let fetch = collections.fetch(Wanted::Program(name.clone()), move || woken.request_repaint());
                    fetch.map_or_else(State::Failed, State::UnderWay)
                }
                Some(state) => state,
            },
            State::UnderWay(fetch) => match fetch.poll() {
                Some(outcome) => outcome.map_or_else(State::Failed, |()| arrived()),
                None => return,
            },
            _ => return,
        };
    }

    fn show_state(&self, ui: &mut Ui, words: &Translations) {
        if let State::Unfinished { fault, manual } = &self.state {
            ui.label(words.get("fetch-unfinished"));
            ui.label(RichText::new(words.text(fault.message())).color(Palette::of(ui).warning));
            let height = (ui.ctx().content_rect().height() - 300.0).clamp(60.0, 380.0);
            ScrollArea::vertical().max_height(height).show(ui, |ui| markdown::show(ui, manual));
            return;
        }
        ui.weak(words.text(&self.name.collection.credit()));
        if let State::Failed(failure) = &self.state {
            show_plainly(ui, words, failure);
        } else {
            ui.horizontal(|ui| {
                ui.spinner();
                ui.label(words.get("fetch-under-way"));
            });
        }
    }
}

//! Fetches a program from a collection, and offers another try if that fails.

use egui::Context;

use super::widgets::{buttons, close_button, enter_pressed, modal, primary, show_plainly};
use crate::diagnostic::Diagnostic;
use crate::gui::{Request, WindowContext};
use crate::host::collections::{Fetch, Name, Wanted};

pub struct Fetching {
    name: Name,
    then: Option<Box<Request>>,
    /// Nothing until it is first shown, and again when the user wants another try.
    state: Option<Result<Fetch, Diagnostic>>,
}

impl Fetching {
    pub fn new(name: Name, then: Box<Request>) -> Self {
        Self { name, then: Some(then), state: None }
    }

    pub fn show(&mut self, ctx: &Context, window: &mut WindowContext) -> bool {
        let (words, woken) = (window.words, ctx.clone());
        let wanted = Wanted::Program(self.name.clone());
        let state = self.state.get_or_insert_with(|| window.collections.fetch(wanted, move || woken.request_repaint()));
        match state.as_ref().ok().and_then(Fetch::poll) {
            Some(Ok(())) => {
                window.requests.extend(self.then.take().map(|then| *then));
                return false;
            }
            Some(Err(failure)) => *state = Err(failure),
            None => {}
        }
        let failure = state.as_ref().err().cloned();
        modal(ctx, words, "fetch-title", 420.0, |ui| {
            ui.monospace(self.name.to_string());
            ui.weak(words.text(&self.name.collection.credit()));
            match &failure {
                Some(failure) => show_plainly(ui, words, failure),
                None => {
                    ui.horizontal(|ui| {
                        ui.spinner();
                        ui.label(words.get("fetch-under-way"));
                    });
                }
            }
            buttons(ui, |ui| {
                let entered = enter_pressed(ctx) && ui.memory(|memory| memory.focused().is_none());
                if failure.is_some() && (ui.add(primary(ui, words.get("fetch-again"))).clicked() || entered) {
                    self.state = None;
                    ctx.request_repaint();
                }
                close_button(ui, words.get("dialog-cancel"));
            });
        })
    }
}

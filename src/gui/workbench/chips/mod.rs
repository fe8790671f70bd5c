//! Inside the calculator: the ring, and the processors tick by tick.

mod notation;
mod processor;
mod replica;
mod ring;

use std::time::Duration;

use egui::{Button, Grid, ScrollArea, Ui};
use replica::Replica;

use super::widgets::{notice, veil};
use crate::chips::board::Board;
use crate::chips::driver::Driver;
use crate::gui::closures::boxed;
use crate::gui::{Request, WindowContext};
use crate::machine::Key;
use crate::platform::clock::Instant;

/// How long a cycle lasts in slow motion.
const SLOW_CYCLE: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Chips {
    /// `None` while the picture follows the calculator.
    experiment: Option<Experiment>,
}

struct Experiment {
    replica: Replica,
    before: Board,
    /// The calculator as it was copied, if it stood still. Once it moves, the copy is stale.
    origin: Option<Board>,
    /// When the next cycle of slow motion is due.
    playing: Option<Instant>,
}

impl Experiment {
    fn step(&mut self, step: fn(&mut Replica)) {
        self.before = self.replica.board.clone();
        step(&mut self.replica);
    }
}

impl Chips {
    pub fn show(&mut self, ui: &mut Ui, window: &mut WindowContext) {
        let Some(live) = available(ui, window) else {
            self.experiment = None;
            return;
        };
        self.experiment.take_if(|experiment| experiment.origin.as_ref().is_some_and(|origin| *origin != live.board));
        self.toolbar(ui, window, &live);
        self.play(ui, window.now);
        let following = Replica::of(&live);
        let (replica, before, id) = match &self.experiment {
            Some(experiment) => (&experiment.replica, &experiment.before, "chips-copy"),
            None => (&following, &live.board, "chips-live"),
        };
        let time = [("cycle", replica.board.cycles.0.into()), ("tick", replica.tick.into())];
        let held = replica.key().map(|key| window.words.with("chips-key-down", &[("key", key.label().into())]));
        let caption =
            [window.words.with("chips-time", &time), held.unwrap_or_default(), window.words.get(id)].join("\n");
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ring::show(ui, window, &replica.board, &caption);
            for chip in 0..replica.board.processors() {
                processor::show(ui, window.words, replica, before, chip);
            }
            ui.label(egui::RichText::new(window.words.get("chips-legend")).small().weak());
        });
    }

    fn toolbar(&mut self, ui: &mut Ui, window: &WindowContext, live: &Driver) {
        let words = window.words;
        let origin = (!window.session.is_working()).then(|| live.board.clone());
        let fresh = || Experiment {
            replica: Replica::of(live),
            before: live.board.clone(),
            origin: origin.clone(),
            playing: None,
        };
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 6.0;
            let tip = |id: &str| words.get(&format!("{id}-tip"));
            for (id, step) in
                [("chips-tick", Replica::step_tick as fn(&mut Replica)), ("chips-cycle", Replica::step_cycle)]
            {
                if ui.button(words.get(id)).on_hover_text(tip(id)).clicked() {
                    let experiment = self.experiment.get_or_insert_with(fresh);
                    experiment.playing = None;
                    experiment.step(step);
                }
            }
            let playing = self.experiment.as_ref().is_some_and(|experiment| experiment.playing.is_some());
            if ui.add(Button::new(words.get("chips-play")).selected(playing)).on_hover_text(tip("chips-play")).clicked()
            {
                self.experiment.get_or_insert_with(fresh).playing = (!playing).then_some(window.now);
            }
            let keys = ui.menu_button(words.get("chips-key"), boxed(key_pad));
            keys.response.on_hover_text(tip("chips-key"));
            if let Some(key) = keys.inner.flatten() {
                self.experiment.get_or_insert_with(fresh).replica.press(key);
            }
            let back = ui.add_enabled(self.experiment.is_some(), Button::new(words.get("chips-follow")));
            self.experiment.take_if(|_| back.clicked());
            back.on_hover_text(tip("chips-follow"));
        });
    }

    fn play(&mut self, ui: &Ui, now: Instant) {
        let Some(experiment) = &mut self.experiment else { return };
        if experiment.playing.is_some_and(|due| due <= now) {
            experiment.step(Replica::step_cycle);
            experiment.playing = Some(now + SLOW_CYCLE);
        }
        if let Some(due) = experiment.playing {
            ui.ctx().request_repaint_after(due - now);
        }
    }
}

/// The chips, or else a word on why there are none to show.
fn available(ui: &mut Ui, window: &mut WindowContext) -> Option<Driver> {
    let chips = window.session.calculator().chips().cloned();
    if chips.is_none() {
        if notice(ui, window, &window.words.get("chips-need-rom"), &["chips-use"]).is_some() {
            window.requests.push(Request::UseChips);
        }
        return None;
    }
    if !window.session.is_on() {
        ui.weak(window.words.get("bench-off"));
        return None;
    }
    if veil(ui, window, "chips-secret") { None } else { chips }
}

/// The keys in the rows of the matrix that ИК1302 scans.
fn key_pad(ui: &mut Ui) -> Option<Key> {
    let mut chosen = None;
    Grid::new("key matrix").spacing([2.0, 2.0]).show(ui, |ui| {
        for row in Key::ALL.chunks(5) {
            for &key in row {
                chosen = ui.add_sized([48.0, 22.0], Button::new(key.label())).clicked().then_some(key).or(chosen);
            }
            ui.end_row();
        }
    });
    chosen
}

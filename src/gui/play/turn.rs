//! Draws what a turn needs besides the board: the rack, the prompt and the controls.

use egui::{Align, Layout, ProgressBar, RichText, Ui, vec2};

use super::console::Console;
use super::controls::{Pressed, pad_width};
use super::game::{GamePanel, can_move, grid_of};
use super::layout::{card, is_enlarged, is_touch};
use super::word_game::WordGame;
use crate::gui::dock::pages;
use crate::gui::theme::{Palette, bold};
use crate::gui::{Translations, WindowContext, markdown};
use crate::host::Pace;
use crate::package::companion::Outcome;
use crate::program::Program;

/// A pad stands beside the prompt if that leaves the prompt this much.
const NARROWEST_PROMPT: f32 = 140.0;

impl GamePanel {
    /// Python with no prompts of a package has its console, at most `console_height` high, in their place.
    pub(super) fn turn(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>, program: &Program, console_height: f32) {
        let session = window.session;
        self.rack(ui, window, program);
        if program.has_transcript() {
            Console::note_in_view(ui.ctx());
            self.console.show(ui, window, console_height);
            if session.loaded().is_some_and(|loaded| loaded.at_stop) {
                self.warnings(ui, window);
            }
            return self.own_controls(ui, window, program);
        }
        if let (Some(question), Some(grid)) = (self.word_game.question(), grid_of(session)) {
            card(ui, None, |ui| ui.label(window.words.get(question)));
            self.warnings(ui, window);
            if let Some(offer) = self.word_game.show_answers(ui, window.words, &self.view, grid, &self.guard) {
                self.press(window, Pressed { offer, square: None, key: None });
            }
            return;
        }
        let looks_ready = can_move(session) || (session.is_working() && !self.looks_busy(window));
        let narrowest = NARROWEST_PROMPT * if is_enlarged(ui) { 0.75 } else { 1.0 };
        let fits_beside = |offer| (1.0..=ui.available_width() - narrowest).contains(&pad_width(ui, offer));
        let side_pad = self.view.offers.iter().position(|offer| offer.questions.is_empty() && fits_beside(offer));
        let mut pressed = None;
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 0.0), Layout::right_to_left(Align::Min), |ui| {
            if let Some(index) = side_pad {
                ui.allocate_ui_with_layout(
                    vec2(pad_width(ui, &self.view.offers[index]), 0.0),
                    Layout::top_down(Align::Min),
                    |ui| {
                        ui.add_enabled_ui(looks_ready, |ui| {
                            pressed = self.controls.show(ui, window.words, &self.view, |other| other == index);
                        });
                    },
                );
            }
            ui.vertical(|ui| {
                let has_prompts =
                    !program.manifest().companion.stops.is_empty() || program.is_python() || self.view.is_failure;
                if has_prompts && (self.is_over() || !session.has_left_stop()) {
                    self.prompt(ui, window);
                }
                self.warnings(ui, window);
                if self.view.takes_a_line {
                    self.console.ask(ui, window);
                } else {
                    ui.add_enabled_ui(looks_ready, |ui| {
                        let others = |other| Some(other) != side_pad;
                        pressed = self.controls.show(ui, window.words, &self.view, others).or(pressed);
                    });
                }
                self.own_controls(ui, window, program);
            });
        });
        let counts = |pressed: &Pressed| self.view.offers[pressed.offer].steers || self.guard.admits_click(ui);
        if let Some(pressed) = pressed.filter(counts) {
            self.press(window, pressed);
        }
    }

    fn rack(&mut self, ui: &mut Ui, window: &WindowContext<'_>, program: &Program) {
        let (Some(layout), Some(grid)) = (&program.manifest().board.rack, grid_of(window.session)) else { return };
        match &self.progress {
            Some((view, _)) if view.rack.is_empty() => {}
            Some((view, _)) => WordGame::show_onlookers_rack(ui, window.words, view, layout.colour),
            None => self.word_game.show_rack(ui, window.words, &self.view, grid, layout.colour),
        }
    }

    fn prompt(&mut self, ui: &mut Ui, window: &WindowContext<'_>) {
        let palette = Palette::of(ui);
        let is_busy = self.looks_busy(window);
        let edge = match self.view.outcome {
            _ if is_busy => None,
            Some(Outcome::Won) => Some(palette.good),
            Some(Outcome::Lost) => Some(palette.error),
            None => self.view.is_failure.then_some(palette.error),
        };
        card(ui, edge, |ui| {
            let size =
                ui.scope(|ui| if is_busy { self.say_working(ui, window) } else { self.say_prompt(ui, window, edge) });
            let height = size.response.rect.height();
            self.prompt_height.note(ui, vec2(ui.available_width(), height));
            ui.add_space((self.prompt_height.height - height).max(0.0));
        });
    }

    fn say_working(&self, ui: &mut Ui, window: &WindowContext<'_>) {
        let words = window.words;
        if let Some((view, _)) = &self.progress {
            markdown::line(ui, view.prompt.as_deref().unwrap_or_default());
            if let Some(progress) = view.progress {
                ui.add(ProgressBar::new(progress).desired_height(5.0).fill(Palette::of(ui).accent));
            }
        } else if self.view.wants_real_time() {
            ui.strong(words.get("game-watch"));
        } else {
            ui.weak(words.get(if window.session.pace().turbo { "game-working" } else { "game-working-slowly" }));
        }
    }

    fn say_prompt(&self, ui: &mut Ui, window: &WindowContext<'_>, edge: Option<egui::Color32>) {
        let words = window.words;
        if let Some((outcome, colour)) = self.view.outcome.zip(edge) {
            let id = if outcome == Outcome::Won { "game-won" } else { "game-lost" };
            let heading = self.view.heading.clone().unwrap_or_else(|| words.get(id));
            ui.label(RichText::new(heading).font(bold(15.0)).color(colour));
        }
        let paused = if is_touch(ui) { "game-paused-touch" } else { "game-paused" };
        match self.view.touch_prompt.as_deref().filter(|_| is_touch(ui)).or(self.view.prompt.as_deref()) {
            _ if self.view.is_steered() && self.ticker.is_paused() => _ = markdown::line(ui, &words.get(paused)),
            Some(report) if self.view.is_failure => _ = ui.label(RichText::new(report).monospace().size(11.5)),
            Some("") if self.view.is_verbatim && self.view.offers.iter().any(|offer| !offer.questions.is_empty()) => {
                ui.label(words.get(if self.view.takes_a_line { "console-line" } else { "game-wants-number" }));
            }
            Some("") if self.view.is_verbatim => _ = ui.weak(words.get("game-has-stopped")),
            Some(own) if self.view.is_verbatim => _ = ui.label(RichText::new(own).size(15.0)),
            Some(prompt) if !prompt.is_empty() => _ = markdown::line(ui, prompt),
            _ => {
                let step = window.session.calculator().memory().counter.to_string();
                ui.label(words.with("game-stopped", &[("step", step.into())]));
            }
        }
    }

    /// Whatever stands between the player and the next move.
    fn warnings(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>) {
        let (words, session, palette) = (window.words, window.session, Palette::of(ui));
        let offer = |ui: &mut Ui, why: String, remedy: &str| {
            ui.colored_label(palette.warning, why);
            ui.button(words.get(remedy)).clicked()
        };
        if session.has_left_stop() && !self.is_over() {
            let step = session.calculator().memory().counter.to_string();
            if offer(ui, words.with("game-left-stop", &[("step", step.into())]), "game-back-to-stop") {
                window.change(|session| session.return_to_stop());
            }
        } else if session.is_ready()
            && self.view.wants_real_time()
            && session.pace().turbo
            && offer(ui, words.get("game-real-time-reminder"), "game-real-time-now")
        {
            window.change(|session| session.set_pace(Pace { turbo: false, ..session.pace() }));
        }
        if self.view.is_cut_short {
            ui.colored_label(palette.warning, words.get("game-cut-short"));
        }
        if let Some(mistake) = &self.view.mistake {
            ui.colored_label(palette.error, words.with("game-mistake", &[("mistake", mistake.as_str().into())]));
        }
        if let Some(refusal) = self.refusal.clone().or_else(|| self.word_game.refusal(words)) {
            ui.colored_label(palette.error, refusal);
        }
    }

    /// Those that are the window's and not the package's.
    fn own_controls(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>, program: &Program) {
        let words = window.words;
        let has_switches = !program.manifest().board.switches.0.is_empty() && !pages::are_in_use(ui.ctx());
        let can_pause = self.view.is_steered() || (self.view.tick.is_some() && self.view.offers.is_empty());
        let can_pause = can_pause || (self.view.tick.is_some() && self.ticker.is_paused());
        if !can_pause && self.view.outcome.is_none() && !has_switches {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            let is_paused = self.ticker.is_paused();
            if can_pause && ui.button(words.get(if is_paused { "game-resume" } else { "game-pause" })).clicked() {
                self.ticker.set_paused(!is_paused);
            }
            if self.view.outcome.is_some()
                && ui.button(words.get("game-again")).clicked()
                && self.guard.admits_click(ui)
            {
                self.new_game.start_afresh(window);
            }
            if has_switches {
                self.show_switches(ui, words, program);
            }
        });
    }

    pub(super) fn show_switches(&mut self, ui: &mut Ui, words: &Translations, program: &Program) {
        for (name, title) in &program.manifest().board.switches.0 {
            let mut is_on = self.switches.contains(name);
            if ui.checkbox(&mut is_on, words.text(&title.0)).changed() {
                self.switches.retain(|other| other != name);
                self.switches.extend(is_on.then(|| name.clone()));
            }
        }
    }
}

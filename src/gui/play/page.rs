//! Draws the Game panel: its heading, and the board with the prompt and the controls below it or beside it.

use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Ui, vec2};

use super::board::{self, Gesture, Scene};
<<<<<<< HEAD
use super::game::{GamePanel, can_move};
use super::layout::{self, card, icon_button, icon_side, is_touch};
use super::{Preferences, manual, plot, records};
use crate::game::{FilledGauge, Move, View};
use crate::gui::theme::bold;
=======
use super::console::Console;
use super::controls::pad_width;
use super::game::{GamePanel, can_move, grid_of};
use super::layout::{self, card, icon_button, is_touch};
use super::{Preferences, manual, plot, rack, records};
use crate::game::{BLANK, Move, View};
use crate::gui::theme::{Palette, bold};
>>>>>>> e6b1330 (Give Python a console, and edit its modules and packages in place)
use crate::gui::{Panel, Request, Stroke, WindowContext, dock, markdown};
use crate::package::board::Grid;
use crate::program::Program;

/// Enough of what follows the controls to show that there is more.
const PEEK: f32 = 18.0;
const KEY_LOG_HEIGHT: f32 = 160.0;
/// Room for the console's field, and for a refusal under that.
const BELOW_CONSOLE: f32 = 84.0;
const CONSOLE_BESIDE_BOARD: f32 = 90.0;

impl GamePanel {
    pub fn show(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>, preferences: &mut Preferences) {
        let Some(loaded) = window.session.loaded() else {
            ui.label(window.words.get("game-none"));
            if ui.button(window.words.get("game-open-library")).clicked() {
                window.requests.push(Request::Show(Panel::Library));
            }
            return;
        };
        self.was_drawn = ui.is_enabled();
        let program = &loaded.program;
        ui.push_id((program.file(), window.words.language()), |ui| {
            self.heading(ui, window, program);
            if self.shows_manual || !program.is_guided() {
                if !self.shows_manual {
                    records::key_log(ui, window.words, &self.view.key_log, ui.available_height() * 0.4);
                }
                return scrolled(ui, "manual", |ui| {
                    manual::scroll_by_arrows(ui);
                    manual::show(ui, window, program);
                });
            }
            if self.new_game.is_open {
                scrolled(ui, "new game", |ui| card(ui, None, |ui| self.new_game.form(ui, window, program)));
            } else if !loaded.intact {
                card(ui, None, |ui| ui.label(window.words.get("game-changed")));
            } else if let Some(grid) = &program.manifest().board.grid {
                self.with_board(ui, window, preferences, program, grid);
            } else {
                let height = ui.available_height();
                let is_alone = program.package().is_none() && program.manual(window.words.language()).is_none();
                let console_height = if is_alone { (height - BELOW_CONSOLE).max(height * 0.3) } else { height * 0.55 };
                scrolled(ui, "game", |ui| {
                    records::gauges(ui, &self.gauges(window, preferences));
                    if let Some(chart) = &program.manifest().board.plot {
                        plot::show(ui, window.words, chart, &self.view.lines, height * 0.5);
                    }
                    self.turn(ui, window, program, console_height);
                    self.after_turn(ui, window, preferences, program);
                    if program.manual(window.words.language()).is_some() {
                        ui.separator();
                        manual::show(ui, window, program);
                    }
                });
            }
        });
    }

    fn heading(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>, program: &Program) {
        let (words, session) = (window.words, window.session);
        let row = vec2(ui.available_width(), icon_side(ui));
        ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            self.shows_manual &= !self.new_game.button(ui, window, program);
            if program.is_guided() && program.manual(words.language()).is_some() {
                let button = Button::new("?").selected(self.shows_manual);
                self.shows_manual ^= icon_button(ui, true, button, &words.get("game-manual"));
            }
            if program.manifest().board.grid.is_some() && !dock::pages::are_in_use(ui.ctx()) {
                let button = Button::new("⇱").selected(self.fills_window);
                self.fills_window ^= icon_button(ui, true, button, &words.get("game-large"));
            }
            if program.manifest().board.grid.is_some() && !self.view.takes_swipes() && self.board.lens.is_of_use() {
                let button = Button::new("⊕").selected(self.board.lens.is_on());
                if icon_button(ui, true, button, &words.get("game-magnify")) {
                    self.board.lens.toggle();
                }
            }
            if program.allows_take_back() {
                if icon_button(ui, session.can_make_again(), Button::new("↷"), &words.get("game-redo")) {
                    window.requests.push(Request::Redo);
                }
                if icon_button(ui, session.can_take_back(), Button::new("↶"), &words.get("game-take-back")) {
                    window.change(|session| session.take_back());
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(words.text(&program.title())).font(bold(15.0))).truncate());
            });
        });
    }

    /// That of the running calculator, where the package shows one.
    fn latest_view(&self) -> &View {
        self.progress.as_ref().map_or(&self.view, |(view, _)| view)
    }

    fn gauges(&self, window: &WindowContext<'_>, preferences: &Preferences) -> Vec<FilledGauge> {
        let mut gauges = self.latest_view().gauges.clone();
        if let Some(game) = window.session.game()
            && game.program.manifest().companion.best.is_some()
        {
            let best = preferences.best_scores.get(&game.program.name()).copied().unwrap_or(0.0);
            let name = window.words.get("game-best");
            gauges.push(FilledGauge { label: name.clone(), name, value: crate::expression::show(Some(best)) });
        }
        gauges
    }

    fn with_board(
        &mut self,
        ui: &mut Ui,
        window: &mut WindowContext<'_>,
        preferences: &mut Preferences,
        program: &Program,
        grid: &Grid,
    ) {
        let gauges = self.gauges(window, preferences);
        let gauges_height = |width| records::gauges_height(gauges.len(), width);
        let room = ui.available_rect_before_wrap();
        let places = layout::share(room, board::largest(grid), gauges_height, self.controls_height.height + PEEK);
        records::gauges(&mut layout::part(ui, "gauges", places.gauges), &gauges);
        self.show_board(ui, window, program, grid, places.board);
        scrolled(&mut layout::part(ui, "rest", places.rest), "game", |ui| {
            let height = ui.scope(|ui| self.turn(ui, window, program, CONSOLE_BESIDE_BOARD)).response.rect.height();
            if !places.is_side_by_side
                && self.refusal.is_none()
                && self.word_game.question().is_none()
                && !window.session.has_left_stop()
            {
                self.controls_height.note(ui, vec2(room.width(), height));
            }
            if !grid.plain {
                self.board.show_key(ui, &program.manifest().board, grid, &self.view.marks);
            }
            if let Some(chart) = &program.manifest().board.plot {
                plot::show(ui, window.words, chart, &self.view.lines, 0.0);
            }
            self.after_turn(ui, window, preferences, program);
        });
    }

    fn show_board(
        &mut self,
        ui: &mut Ui,
        window: &mut WindowContext<'_>,
        program: &Program,
        grid: &Grid,
        room: egui::Rect,
    ) {
        let is_ready = can_move(window.session);
        let is_spelling = self.word_game.spelling(&self.view).is_some() && !self.looks_busy(window);
        let scene = Scene {
            board: &program.manifest().board,
            grid,
            view: self.progress.as_ref().map_or(&self.view, |(view, _)| view),
            draft: &if is_spelling { self.word_game.draft(grid) } else { Vec::new() },
            cursor: self.word_game.cursor(grid).filter(|_| is_spelling),
            can_click: &|square| is_ready && (is_spelling || self.view.clickable.contains(&square)),
            is_animated: !self.ticker.is_paused() && self.view.outcome.is_none(),
            is_spelled_by_touch: is_spelling && is_touch(ui),
            is_covered: self.word_game.is_covered(),
            now: window.now,
        };
        match self.board.show(ui, window.words, room, &scene) {
            Some(Gesture::Swipe(place)) => {
                self.press_hotkey(window, &Stroke { place, typed: None, pressed: true, repeat: false, shift: false });
                self.ticker.release(place);
            }
            Some(Gesture::Click(_)) if !self.guard.admits_click(ui) => {}
            Some(Gesture::Click(square)) if self.view.clickable.contains(&square) => {
                self.make(window, &Move::Click(square))
            }
            Some(Gesture::Click(square)) if is_spelling => {
                self.uses_calculator = false;
                self.word_game.click(grid, square);
            }
            Some(Gesture::Click(_)) if self.view.is_steered() => self.ticker.set_paused(!self.ticker.is_paused()),
            _ => {}
        }
    }

<<<<<<< HEAD
=======
    /// The rack, the prompt and the controls, or else Python's console.
    fn turn(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>, program: &Program, console_height: f32) {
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
        let looks_ready = can_move(session) || (session.is_working() && !self.looks_busy(window));
        let fits_beside = |offer| (1.0..=ui.available_width() - NARROWEST_PROMPT).contains(&pad_width(offer));
        let side_pad = self.view.offers.iter().position(|offer| offer.questions.is_empty() && fits_beside(offer));
        let mut pressed = None;
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 0.0), Layout::right_to_left(Align::Min), |ui| {
            if let Some(index) = side_pad {
                ui.allocate_ui_with_layout(
                    vec2(pad_width(&self.view.offers[index]), 0.0),
                    Layout::top_down(Align::Min),
                    |ui| {
                        ui.add_enabled_ui(looks_ready, |ui| {
                            pressed = self.controls.show(ui, window.words, &self.view.offers, |other| other == index);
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
                        pressed = self.controls.show(ui, window.words, &self.view.offers, others).or(pressed);
                    });
                }
                self.own_controls(ui, window, program);
            });
        });
        if let Some(pressed) = pressed {
            self.press(window, pressed, None);
        }
    }

    fn rack(&mut self, ui: &mut Ui, window: &WindowContext<'_>, program: &Program) {
        let Some(layout) = &program.manifest().board.rack else { return };
        if let Some((view, _)) = self.progress.as_ref().filter(|(view, _)| !view.rack.is_empty()) {
            let mut onlooker = super::speller::Speller::default();
            onlooker.follow(&view.rack, None);
            rack::show(ui, window.words, &mut onlooker, layout.colour);
            return;
        }
        if self.view.rack.is_empty() || self.progress.is_some() {
            return;
        }
        let clicked = rack::show(ui, window.words, &mut self.speller, layout.colour);
        let alphabet = self.spelling_offer().and_then(|(_, offer)| Some(offer.spelling.as_ref()?.alphabet.clone()));
        let grid = grid_of(window.session).filter(|_| alphabet.is_some());
        if let Some(tile) = clicked {
            let letter = self.speller.rack[tile].letter;
            self.blank = None;
            // With no cursor on the board, tiles are being picked for a field, such as those to exchange.
            let went_to_field = !self.speller.has_cursor() && self.controls.add_letter(&self.view.offers, letter);
            match grid.filter(|_| !went_to_field) {
                Some(_) if self.speller.is_laid(tile) => self.speller.take_back(tile),
                Some(_) if letter == BLANK => self.blank = Some(tile),
                Some(grid) => {
                    let laid = self.speller.lay(grid, letter, Some(tile));
                    self.note_refusal(window, laid);
                }
                None => {}
            }
        }
        if let (Some(_), Some(grid), Some(alphabet)) = (self.blank, grid, alphabet)
            && let Some(letter) = rack::choose_letter(ui, window.words, &alphabet)
        {
            self.blank = None;
            let laid = self.speller.type_letter(grid, letter, true);
            self.note_refusal(window, laid);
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
        match self.view.prompt.as_deref() {
            _ if self.view.is_steered() && self.ticker.is_paused() => _ = markdown::line(ui, &words.get("game-paused")),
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
        if let Some(refusal) = &self.refusal {
            ui.colored_label(palette.error, refusal);
        }
    }

    /// Those that are the window's and not the package's.
    fn own_controls(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>, program: &Program) {
        let (words, switches) = (window.words, &program.manifest().board.switches.0);
        let can_pause = self.view.is_steered() || (self.view.tick.is_some() && self.view.offers.is_empty());
        let can_pause = can_pause || (self.view.tick.is_some() && self.ticker.is_paused());
        if !can_pause && self.view.outcome.is_none() && switches.is_empty() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            let is_paused = self.ticker.is_paused();
            if can_pause && ui.button(words.get(if is_paused { "game-resume" } else { "game-pause" })).clicked() {
                self.ticker.set_paused(!is_paused);
            }
            if self.view.outcome.is_some() && ui.button(words.get("game-again")).clicked() {
                self.new_game.start_afresh(window);
            }
            for (name, title) in switches {
                let mut is_on = self.switches.contains(name);
                if ui.checkbox(&mut is_on, words.text(&title.0)).changed() {
                    self.switches.retain(|other| other != name);
                    self.switches.extend(is_on.then(|| name.clone()));
                }
            }
        });
    }

>>>>>>> e6b1330 (Give Python a console, and edit its modules and packages in place)
    fn after_turn(
        &mut self,
        ui: &mut Ui,
        window: &mut WindowContext<'_>,
        preferences: &mut Preferences,
        program: &Program,
    ) {
        let (words, companion) = (window.words, &program.manifest().companion);
        if companion.all_controls().any(|control| control.real_time)
            && ui.checkbox(&mut preferences.automatic_real_time, words.get("game-real-time-automatic")).changed()
        {
            self.keep_pace(window, preferences.automatic_real_time);
        }
        let mut cheating = window.session.is_cheating();
        if !companion.secret.is_empty() && ui.checkbox(&mut cheating, words.get("game-cheat")).changed() {
            window.change(move |session| session.set_cheating(cheating));
        }
        for (index, table) in self.latest_view().tables.iter().enumerate() {
            records::table(ui, index, table);
        }
        if !program.has_transcript() {
            records::log(ui, words, &self.view.log);
        }
        records::key_log(ui, words, &self.view.key_log, KEY_LOG_HEIGHT);
    }
}

fn scrolled(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(name).auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        markdown::scroll_by_keys(ui);
        contents(ui);
    });
}

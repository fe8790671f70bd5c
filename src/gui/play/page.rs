//! Draws the Game panel: its heading, and the board with the prompt and the controls below it or beside it.

use egui::{Align, Button, Color32, FontId, Label, Layout, RichText, ScrollArea, Ui, Vec2, vec2};

use super::board::{self, Gesture, Scene};
use super::game::{GamePanel, can_move};
use super::layout::{self, card, icon_button, icon_side, is_enlarged, is_touch};
use super::{Preferences, manual, plot, records};
use crate::game::{FilledGauge, Move, View};
use crate::gui::theme::bold;
use crate::gui::{Panel, Request, Stroke, WindowContext, dock, markdown};
use crate::package::board::Grid;
use crate::package::manifest::Manifest;
use crate::program::Program;

/// Enough of what follows the controls to show that there is more.
const PEEK: f32 = 18.0;
/// Below this width the heading's buttons may need a second row.
const NARROWEST_HEADING: f32 = 275.0;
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
            let shows_game = program.is_guided() && loaded.intact && !self.shows_manual && !self.new_game.is_open;
            if !shows_game || !dock::pages::is_cramped(ui.ctx()) {
                self.heading(ui, window, program);
            }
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
                self.without_board(ui, window, preferences, program);
            }
        });
    }

    fn without_board(
        &mut self,
        ui: &mut Ui,
        window: &mut WindowContext<'_>,
        preferences: &mut Preferences,
        program: &Program,
    ) {
        let (mut room, gauges) = (ui.available_rect_before_wrap(), self.gauges(window, preferences));
        let (height, mut chart) = (room.height(), program.manifest().board.plot.as_ref());
        let is_alone = program.package().is_none() && program.manual(window.words.language()).is_none();
        let console_height = if is_alone { (height - BELOW_CONSOLE).max(height * 0.3) } else { height * 0.55 };
        let mut has_head = false;
        let is_sideways = dock::pages::are_in_use(ui.ctx()) && dock::pages::is_sideways(ui.ctx());
        if let Some(chart) = chart.take_if(|_| is_sideways) {
            let beside;
            has_head = !is_enlarged(ui);
            (beside, room) = room.split_left_right_at_fraction(if has_head { 0.38 } else { 0.28 });
            scrolled(&mut layout::part(ui, "chart", beside), "chart", |ui| {
                if has_head {
                    self.head(ui, window, program, &gauges);
                }
                plot::show(ui, window.words, chart, &self.view.lines, ui.available_height());
            });
        }
        scrolled(&mut layout::part(ui, "rest", room), "game", |ui| {
            let is_enlarged = is_enlarged(ui);
            if !is_enlarged && !has_head {
                self.head(ui, window, program, &gauges);
            }
            // The chart gives way to the turn, and comes after it if there is no room for both.
            let spare = ui.available_height() - self.controls_height.at(room.width()) - ui.spacing().item_spacing.y;
            if let Some(chart) = chart.take_if(|chart| spare >= plot::least_height(chart)) {
                plot::show(ui, window.words, chart, &self.view.lines, spare.min(height * 0.5));
            }
            let turn = ui.scope(|ui| self.turn(ui, window, program, console_height));
            self.note_height_of_turn(ui, window, vec2(room.width(), turn.response.rect.height()));
            if is_enlarged {
                self.head(ui, window, program, &gauges);
            }
            if let Some(chart) = chart {
                plot::show(ui, window.words, chart, &self.view.lines, height * 0.5);
            }
            self.aids(ui, window, preferences, program);
            self.after_turn(ui, window, program);
            if program.manual(window.words.language()).is_some() {
                ui.separator();
                manual::show(ui, window, program);
            }
        });
    }

    /// What comes and goes, such as a refusal, does not count.
    fn note_height_of_turn(&mut self, ui: &Ui, window: &WindowContext<'_>, size: Vec2) {
        if self.refusal.is_none() && self.word_game.question().is_none() && !window.session.has_left_stop() {
            self.controls_height.note(ui, size);
        }
    }

    /// The gauges, under the heading if that has not been given the panel's whole width.
    fn head(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>, program: &Program, gauges: &[FilledGauge]) {
        if dock::pages::is_cramped(ui.ctx()) {
            self.heading(ui, window, program);
        }
        records::gauges(ui, gauges);
    }

    fn heading(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>, program: &Program) {
        let (words, session) = (window.words, window.session);
        let row = vec2(ui.available_width(), icon_side(ui));
        let layout = Layout::right_to_left(Align::Center).with_main_wrap(row.x < NARROWEST_HEADING);
        ui.allocate_ui_with_layout(row, layout, |ui| {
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
            show_title(ui, words.text(&program.title()));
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
        // With enlarged text the turn needs all the room, and the head comes after it.
        let is_enlarged = is_enlarged(ui);
        let heading = if dock::pages::is_cramped(ui.ctx()) { icon_side(ui) + ui.spacing().item_spacing.y } else { 0.0 };
        let head_height = |width| if is_enlarged { 0.0 } else { heading + records::gauges_height(ui, &gauges, width) };
        let room = ui.available_rect_before_wrap();
        let rest_height = self.controls_height.at(room.width()) + if is_enlarged { PEEK / 3.0 } else { PEEK };
        let places = layout::share(room, board::largest(grid), head_height, rest_height);
        if !is_enlarged {
            self.head(&mut layout::part(ui, "head", places.gauges), window, program, &gauges);
        }
        self.show_board(ui, window, program, grid, places.board);
        scrolled(&mut layout::part(ui, "rest", places.rest), "game", |ui| {
            let turn = ui.scope(|ui| {
                self.turn(ui, window, program, CONSOLE_BESIDE_BOARD);
                // On a phone the board needs their room more.
                if !dock::pages::are_in_use(ui.ctx()) {
                    self.aids(ui, window, preferences, program);
                }
            });
            if !places.is_side_by_side {
                self.note_height_of_turn(ui, window, vec2(room.width(), turn.response.rect.height()));
            }
            if is_enlarged {
                self.head(ui, window, program, &gauges);
            }
            if dock::pages::are_in_use(ui.ctx()) {
                self.aids(ui, window, preferences, program);
            }
            if let Some(chart) = &program.manifest().board.plot {
                plot::show(ui, window.words, chart, &self.view.lines, room.height() * 0.3);
            }
            self.after_turn(ui, window, program);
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

    /// The board's key, and the player's choices of how the game is shown.
    fn aids(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>, preferences: &mut Preferences, program: &Program) {
        let (words, Manifest { board, companion, .. }) = (window.words, program.manifest());
        if companion.all_controls().any(|control| control.real_time)
            && ui.checkbox(&mut preferences.automatic_real_time, words.get("game-real-time-automatic")).changed()
        {
            self.keep_pace(window, preferences.automatic_real_time);
        }
        if dock::pages::are_in_use(ui.ctx()) {
            self.show_switches(ui, words, program);
        }
        if let Some(grid) = board.grid.as_ref().filter(|grid| !grid.plain) {
            self.board.show_key(ui, board, grid, &self.view.marks);
        }
    }

    fn after_turn(&self, ui: &mut Ui, window: &mut WindowContext<'_>, program: &Program) {
        let (words, companion) = (window.words, &program.manifest().companion);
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

/// In what the buttons have left of the row. A phone leaves out one that does not fit.
fn show_title(ui: &mut Ui, title: &str) {
    let room = ui.available_size_before_wrap().x;
    let width = |font: &FontId| ui.painter().layout_no_wrap(title.to_owned(), font.clone(), Color32::WHITE).size().x;
    let font = [15.0, 13.0, 11.0].map(bold).into_iter().find(|font| width(font) <= room);
    if font.is_some() || !dock::pages::are_in_use(ui.ctx()) {
        ui.allocate_ui_with_layout(vec2(room, icon_side(ui)), Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(title).font(font.unwrap_or(bold(13.0)))).truncate());
        });
    }
}

fn scrolled(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(name).auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        markdown::scroll_by_keys(ui);
        contents(ui);
    });
}

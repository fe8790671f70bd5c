//! The Game panel: gauges, board, prompt, controls and manual.

use egui::{Align, Grid, RichText, ScrollArea, Ui};

use super::controls::{Controls, Move};
use super::layout::{card, never_shrinking};
use super::new_game::NewGame;
use super::view::{FilledTable, View};
use super::{Preferences, grid, plot};
use crate::formats::parse_keys;
use crate::gui::theme::{Palette, bold};
use crate::gui::{Panel, Request, WindowContext, markdown};
use crate::host::{Loaded, Pace};
use crate::machine::Language;
use crate::package::companion::Outcome;
use crate::package::{Options, Package};
use crate::program::Program;
use crate::program::stop::Stop;

/// The board's share of the panel's height, at the least and at the most.
const BOARD_SHARE: (f32, f32) = (0.3, 0.55);
/// The title, the gauges, the board's key and the prompt.
const AROUND_BOARD: f32 = 255.0;
const CONTROL_ROW: f32 = 26.0;

#[derive(Default)]
pub struct GamePanel {
    shown: Option<Shown>,
    view: View,
    controls: Controls,
    new_game: NewGame,
    /// We left turbo for the player, and go back to it when the tube has been read.
    turbo_is_owed: bool,
}

/// What [`GamePanel::view`] was made from.
struct Shown {
    program: Program,
    options: Options,
    stop: Option<Stop>,
    cheating: bool,
    language: Language,
}

impl GamePanel {
    pub fn show(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>, preferences: &mut Preferences) {
        let Some(program) = window.session.loaded().map(|loaded| loaded.program.clone()) else {
            ui.label(window.words.get("game-none"));
            if ui.button(window.words.get("game-open-library")).clicked() {
                window.requests.push(Request::Show(Panel::Library));
            }
            return;
        };
        // Another panel may have moved the calculator since the frame began.
        self.refresh(window, preferences);
        let board_height = board_height(ui.available_height(), program.package());
        let area = ScrollArea::vertical().id_salt(program.file()).auto_shrink(false);
        ui.push_id((program.file(), window.words.language()), |ui| {
            area.show(ui, |ui| {
                let mut wants_manual = false;
                match program.package() {
                    Some(package) => {
                        wants_manual = self.new_game.heading(ui, window, &program, package);
                        self.play(ui, window, package, board_height);
                        options(ui, window, package, preferences);
                    }
                    None => _ = ui.heading(window.words.text(&program.title())),
                }
                manual(ui, window, &program, wants_manual);
            })
        });
    }

    pub fn refresh(&mut self, window: &mut WindowContext<'_>, preferences: &Preferences) {
        let (cheating, language) = (window.session.is_cheating(), window.words.language());
        let Some(loaded) = window.session.loaded() else { return };
        let Some(package) = loaded.program.package() else { return };
        let same_game =
            self.shown.as_ref().filter(|shown| shown.program.is(&loaded.program) && shown.options == loaded.options);
        let same_stop = same_game.filter(|shown| shown.stop.as_ref() == loaded.stops.last());
        if same_stop.is_some_and(|shown| (shown.cheating, shown.language) == (cheating, language)) {
            return;
        }
        let moved_on = same_stop.is_none();
        if same_game.is_none() {
            self.new_game = NewGame::like(&loaded.options);
        }
        self.view = View::of(package, loaded, cheating, language);
        let Loaded { program, options, stops, .. } = loaded;
        self.shown = Some(Shown {
            program: program.clone(),
            options: options.clone(),
            stop: stops.last().cloned(),
            cheating,
            language,
        });
        if moved_on {
            self.controls.reset(&self.view.controls);
            self.keep_pace(window, preferences.automatic_real_time);
        }
    }

    fn keep_pace(&mut self, window: &mut WindowContext<'_>, automatic: bool) {
        let pace = window.session.pace();
        if !self.view.wants_real_time() {
            let turbo = std::mem::take(&mut self.turbo_is_owed) || pace.turbo;
            window.change(move |session| session.set_pace(Pace { turbo, ..pace }));
        } else if automatic && pace.turbo {
            self.turbo_is_owed = true;
            window.change(move |session| session.set_pace(Pace { turbo: false, ..pace }));
        }
    }

    fn play(&mut self, ui: &mut Ui, window: &mut WindowContext<'_>, package: &Package, board_height: f32) {
        let Some(&Loaded { intact, at_stop, .. }) = window.session.loaded() else { return };
        if !intact {
            card(ui, None, |ui| ui.label(window.words.get("game-changed")));
            return;
        }
        let (board, words) = (&package.manifest.board, window.words);
        let ready = at_stop && !window.session.is_working() && !window.session.calculator().is_programming();
        let mut chosen = None;
        gauges(ui, &self.view.gauges);
        if let Some(sheet) = &board.grid {
            let click = self.view.click.as_ref().filter(|_| ready);
            let square = grid::show(ui, words, sheet, &self.view.marks, board_height, click.is_some());
            chosen = click.zip(square).map(|(keys, square)| Move::to_square(keys, square));
        }
        if let Some(chart) = &board.plot {
            plot::show(ui, words, chart, &self.view.lines, board_height);
        }
        if !package.manifest.companion.stops.is_empty() {
            self.prompt(ui, window, at_stop);
        }
        if ready && self.view.wants_real_time() && window.session.pace().turbo {
            real_time_reminder(ui, window);
        }
        let lists = &package.manifest.lists;
        ui.add_enabled_ui(ready, |ui| {
            chosen = self.controls.show(ui, words, &self.view.controls, lists).or(chosen.take())
        });
        if ready && self.view.outcome.is_some() && ui.button(words.get("game-again")).clicked() {
            self.new_game.start_afresh(window);
        }
        self.view.tables.iter().enumerate().for_each(|(index, filled)| table(ui, index, filled));
        if let Some(chosen) = chosen {
            make(&chosen, window, package);
        }
    }

    fn prompt(&self, ui: &mut Ui, window: &WindowContext<'_>, at_stop: bool) {
        let (words, palette) = (window.words, Palette::of(ui));
        let working = window.session.is_working();
        let outcome = self.view.outcome.filter(|_| at_stop);
        let edge = outcome.map(|outcome| if outcome == Outcome::Won { palette.good } else { palette.error });
        card(ui, edge, |ui| {
            never_shrinking(ui, "prompt", |ui| match &self.view.prompt {
                Some(prompt) if at_stop => {
                    if let Some((outcome, colour)) = outcome.zip(edge) {
                        let id = if outcome == Outcome::Won { "game-won" } else { "game-lost" };
                        ui.label(RichText::new(words.get(id)).font(bold(15.0)).color(colour));
                    }
                    markdown::line(ui, prompt);
                }
                _ if working && self.view.wants_real_time() => _ = ui.strong(words.get("game-watch")),
                _ if working && window.session.pace().turbo => _ = ui.weak(words.get("game-working")),
                _ if working => _ = ui.weak(words.get("game-working-slowly")),
                _ => {
                    let step = window.session.calculator().memory().counter.to_string();
                    ui.label(words.with("game-stopped", &[("step", step.into())]));
                }
            });
        });
    }
}

/// As tall as leaves the prompt and the tallest pad in view.
fn board_height(available: f32, package: Option<&Package>) -> f32 {
    let controls = package.iter().flat_map(|package| &package.manifest.companion.stops).flat_map(|stop| &stop.controls);
    let rows = controls.filter_map(|control| Some(control.pad.as_ref()?.rows.count())).fold(4, usize::max);
    (available - AROUND_BOARD - CONTROL_ROW * rows as f32).max(available * BOARD_SHARE.0).min(available * BOARD_SHARE.1)
}

/// Types a control's keys.
fn make(chosen: &Move, window: &mut WindowContext<'_>, package: &Package) {
    let Some(loaded) = window.session.loaded() else { return };
    let Some(reading) = loaded.reading(window.session.is_cheating()) else { return };
    let values: Vec<_> = chosen.values.iter().map(|(name, value)| (name.as_str(), *value)).collect();
    let script = chosen.keys.fill(&reading.scope(&values), &package.manifest.lists, Language::English);
    match parse_keys(loaded.program.file(), &script) {
        Ok(actions) => window.change(move |session| session.make_move(actions)),
        Err(error) => window.requests.push(Request::Report(error)),
    }
}

fn gauges(ui: &mut Ui, gauges: &[(String, String)]) {
    if gauges.is_empty() {
        return;
    }
    // Rows of equal length look deliberate: five gauges go three and two.
    let widest_row = (ui.available_width() / 84.0).max(1.0) as usize;
    let columns = gauges.len().div_ceil(gauges.len().div_ceil(widest_row));
    for row in gauges.chunks(columns) {
        ui.columns(columns, |cells| {
            for (cell, (name, value)) in cells.iter_mut().zip(row) {
                cell.vertical_centered(|ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    let size = if value.chars().count() > 7 { 12.0 } else { 16.0 };
                    ui.add(
                        egui::Label::new(RichText::new(value).font(bold(size)).color(Palette::of(ui).accent))
                            .truncate(),
                    );
                    ui.add(egui::Label::new(RichText::new(name).small().weak()).truncate());
                });
            }
        });
    }
}

fn real_time_reminder(ui: &mut Ui, window: &mut WindowContext<'_>) {
    ui.horizontal_wrapped(|ui| {
        ui.colored_label(Palette::of(ui).warning, window.words.get("game-real-time-reminder"));
        if ui.button(window.words.get("game-real-time-now")).clicked() {
            window.change(|session| session.set_pace(Pace { turbo: false, ..session.pace() }));
        }
    });
}

fn table(ui: &mut Ui, index: usize, filled: &FilledTable) {
    ui.add_space(4.0);
    if let Some(title) = &filled.title {
        ui.label(RichText::new(title).font(bold(13.0)));
    }
    ScrollArea::horizontal().id_salt(("table", index)).show(ui, |ui| {
        Grid::new(("table", index)).striped(true).min_col_width(12.0).min_row_height(17.0).spacing([12.0, 2.0]).show(
            ui,
            |ui| {
                for row in &filled.rows {
                    row.iter().for_each(|cell| _ = ui.label(cell));
                    ui.end_row();
                }
            },
        );
    });
}

fn options(ui: &mut Ui, window: &mut WindowContext<'_>, package: &Package, preferences: &mut Preferences) {
    let companion = &package.manifest.companion;
    if companion.stops.iter().flat_map(|prompt| &prompt.controls).any(|control| control.real_time) {
        ui.checkbox(&mut preferences.automatic_real_time, window.words.get("game-real-time-automatic"));
    }
    let mut cheating = window.session.is_cheating();
    if !companion.secret.is_empty() && ui.checkbox(&mut cheating, window.words.get("game-cheat")).changed() {
        window.change(move |session| session.set_cheating(cheating));
    }
}

fn manual(ui: &mut Ui, window: &WindowContext<'_>, program: &Program, wanted: bool) {
    let Some(manual) = program.manual(window.words.language()) else {
        ui.weak(window.words.get("game-no-manual"));
        return;
    };
    let top = ui.separator();
    if wanted {
        top.scroll_to_me(Some(Align::TOP));
    }
    markdown::show(ui, manual);
}

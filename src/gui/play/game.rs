//! What the Game panel knows of the game in play, and how it makes moves. `page` draws it, and `keys` has its keyboard.

use std::collections::VecDeque;
use std::time::Duration;

use super::Preferences;
use super::board::BoardPainter;
use super::console::Console;
use super::controls::{Controls, Pressed};
use super::guard::Guard;
use super::layout::Tallest;
use super::new_game::NewGame;
use super::ticker::Ticker;
use super::word_game::WordGame;
use crate::game::{Game, Move, Offer, View};
use crate::gui::{Stroke, WindowContext};
use crate::host::{Pace, Session};
use crate::machine::{Activity, Cycles, Key, Language};
use crate::package::Options;
use crate::package::board::Grid;
use crate::platform::clock::Instant;
use crate::program::Program;
use crate::program::stop::Stop;

/// In turbo, work that is over sooner than this is not worth a flicker of the panel.
const UNNOTICED: Duration = Duration::from_millis(250);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
const MOST_BEST_SCORES: usize = 200;

#[derive(Default)]
pub struct GamePanel {
    shown: Option<Shown>,
    pub(super) view: View,
    /// What the package shows of the running calculator, and when that was read.
    pub(super) progress: Option<(View, Instant)>,
    working_since: Option<Instant>,
    pub(super) board: BoardPainter,
    pub(super) controls: Controls,
    pub(super) console: Console,
    pub(super) word_game: WordGame,
    pub(super) guard: Guard,
    /// The next stop is one that the player has played to, and has not jumped to.
    pub(super) has_moved: bool,
    pub(super) ticker: Ticker,
    pub(super) new_game: NewGame,
    pub(super) switches: Vec<String>,
    /// Why the last move was not made.
    pub(super) refusal: Option<String>,
    /// Keys that came while the last move was being made.
    pub(super) early_keys: VecDeque<Stroke>,
    pub(super) shows_manual: bool,
    pub(super) fills_window: bool,
    pub(super) controls_height: Tallest,
    pub(super) prompt_height: Tallest,
    pub(super) was_drawn: bool,
    /// The last frame showed it, with no dialog over it.
    pub(super) is_in_view: bool,
    window_had_focus: bool,
    /// The last move came from the calculator's keys, so the keyboard is left to them.
    pub(super) uses_calculator: bool,
    pub(super) last_tap: Option<Key>,
    /// We left turbo for the player, and go back to it when the tube has been read.
    turbo_is_owed: bool,
}

/// What [`GamePanel::view`] was made from.
struct Shown {
    program: Program,
    options: Options,
    stop: Option<(u32, Cycles)>,
    opening: Cycles,
    cheating: bool,
    switches: Vec<String>,
    language: Language,
}

pub(super) fn grid_of(session: &Session) -> Option<&Grid> {
    session.game()?.program.manifest().board.grid.as_ref()
}

/// Whether a move's keys would carry on from the game's stop.
pub(super) fn can_move(session: &Session) -> bool {
    session.is_ready() && !session.has_left_stop()
}

impl GamePanel {
    /// Runs once a frame, before anything is drawn.
    pub fn logic(&mut self, ctx: &egui::Context, window: &mut WindowContext<'_>, preferences: &mut Preferences) {
        let was_in_view = std::mem::replace(&mut self.is_in_view, std::mem::take(&mut self.was_drawn));
        self.refresh(window, preferences);
        self.follow_controls(window.now);
        self.guard.watch_taps(ctx, window.now);
        let has_focus = ctx.input(|input| input.focused);
        let lost_focus = std::mem::replace(&mut self.window_had_focus, has_focus) && !has_focus;
        let is_covered = self.shows_manual || self.new_game.is_open;
        let has_gone = lost_focus || is_covered || (was_in_view && !self.is_in_view);
        if self.view.tick.is_some() && (has_gone || window.session.debugger().is_paused()) {
            self.ticker.set_paused(true);
        }
        self.follow_work(window);
        if self.is_in_view && can_move(window.session) {
            match self.early_keys.pop_front() {
                Some(stroke) => _ = self.press_hotkey(window, &stroke),
                None => self.tick(ctx, window),
            }
        }
    }

    fn game<'a>(&'a self, session: &'a Session) -> Option<Game<'a>> {
        Some(Game { cheating: session.is_cheating(), switches: &self.switches, ..session.game()? })
    }

    /// Brings the view up to date.
    pub(super) fn refresh(&mut self, window: &mut WindowContext<'_>, preferences: &mut Preferences) {
        let session = window.session;
        let Some(loaded) = session.loaded() else {
            *self = Self::default();
            return;
        };
        let (cheating, language) = (session.is_cheating(), window.words.language());
        let stop = loaded.stops.last().map(|stop| (stop.number, stop.at));
        let same_game =
            self.shown.as_ref().filter(|shown| shown.program.is(&loaded.program) && shown.options == loaded.options);
        let same_stop = same_game.filter(|shown| shown.stop == stop && shown.opening == loaded.opening.at);
        let is_current = same_stop.is_some_and(|shown| {
            shown.cheating == cheating && shown.language == language && shown.switches == self.switches
        });
        // The stops that a move's keys pass through are not shown.
        if is_current || !loaded.intact || (same_game.is_some() && same_stop.is_none() && session.is_working()) {
            return;
        }
        let (is_new, has_moved_on) = (same_game.is_none(), same_stop.is_none());
        let has_gone_back = same_game.is_some_and(|shown| stop < shown.stop);
        if is_new {
            self.take_up(&loaded.program, &loaded.options);
        }
        if has_gone_back || (is_new && loaded.stops_made() > 1) {
            self.ticker.set_paused(true);
        }
        self.view = self.game(session).map(|game| game.view(language)).unwrap_or_default();
        self.shown = Some(Shown {
            program: loaded.program.clone(),
            options: loaded.options.clone(),
            stop,
            opening: loaded.opening.at,
            cheating,
            switches: self.switches.clone(),
            language,
        });
        self.board.follow(&self.view.marks, window.now);
        self.word_game.follow(&self.view);
        if has_moved_on {
            let has_jumped = !std::mem::take(&mut self.has_moved) || has_gone_back;
            self.word_game.begin_turn(&self.view, has_jumped && !(is_new && loaded.stops_made() <= 1));
            self.begin_turn(window, preferences, &loaded.program);
        }
        self.follow_controls(window.now);
        self.controls.keep_up_with(&self.view.offers);
    }

    /// Keys that were pressed ahead were meant for the controls that have gone.
    pub(super) fn follow_controls(&mut self, now: Instant) {
        let captions = match self.word_game.question() {
            _ if self.new_game.is_open => Vec::new(),
            Some(question) => vec![question.to_owned()],
            None => self.view.offers.iter().map(|offer| offer.caption.clone()).collect(),
        };
        if self.guard.follow(captions, now) {
            self.early_keys.clear();
        }
    }

    fn take_up(&mut self, program: &Program, options: &Options) {
        let old = std::mem::take(self);
        self.fills_window = program.manifest().board.large;
        if old.shown.is_some_and(|shown| shown.program.file() == program.file()) {
            self.switches = old.switches;
            self.fills_window = old.fills_window;
        }
        self.new_game = NewGame::like(options);
        self.guard = old.guard;
        self.console = old.console;
        self.is_in_view = old.is_in_view;
        self.window_had_focus = old.window_had_focus;
        self.turbo_is_owed = old.turbo_is_owed;
    }

    fn begin_turn(&mut self, window: &mut WindowContext<'_>, preferences: &mut Preferences, program: &Program) {
        let is_only_question = matches!(&self.view.offers[..], [offer] if !offer.questions.is_empty());
        self.controls.reset(&self.view.offers, is_only_question && !self.uses_calculator);
        self.refusal = None;
        // The same buttons may now be the next player's.
        if !self.view.rack.is_empty() {
            self.guard.disarm(window.now);
            self.early_keys.clear();
        }
        self.new_game.is_declined = false;
        self.working_since = None;
        if self.view.tick.is_none() {
            self.ticker.set_paused(false);
            self.ticker.metronome.stop();
        }
        if let Some(score) = self.view.score.filter(|&score| score > 0.0 && !window.session.is_cheating()) {
            let scores = &mut preferences.best_scores;
            if scores.len() < MOST_BEST_SCORES || scores.contains_key(&program.name()) {
                let best = scores.entry(program.name()).or_default();
                *best = best.max(score);
            }
        }
        self.keep_pace(window, preferences.automatic_real_time);
    }

    pub(super) fn keep_pace(&mut self, window: &mut WindowContext<'_>, is_automatic: bool) {
        let set_turbo = |turbo| move |session: &mut Session| session.set_pace(Pace { turbo, ..session.pace() });
        if !self.view.wants_real_time() {
            if std::mem::take(&mut self.turbo_is_owed) {
                window.change(set_turbo(true));
            }
        } else if is_automatic && window.session.pace().turbo {
            self.turbo_is_owed = true;
            window.change(set_turbo(false));
        }
    }

    fn follow_work(&mut self, window: &WindowContext<'_>) {
        let (session, now) = (window.session, window.now);
        if !session.is_working() {
            self.working_since = None;
            self.progress = None;
            return;
        }
        self.working_since.get_or_insert(now);
        let is_due = self.progress.as_ref().is_none_or(|(_, read_at)| now >= *read_at + PROGRESS_INTERVAL);
        if is_due && self.looks_busy(window) && session.calculator().activity() == Activity::Running {
            let moment = Stop::of(session.calculator());
            let view = self.game(session).and_then(|game| game.view_while_running(&moment, window.words.language()));
            self.progress = view.map(|view| (view, now));
        }
    }

    /// Whether the calculator has been at work for long enough to say so.
    pub(super) fn looks_busy(&self, window: &WindowContext<'_>) -> bool {
        let is_brief =
            window.session.pace().turbo && self.working_since.is_none_or(|since| window.now < since + UNNOTICED);
        window.session.is_working() && !is_brief
    }

    pub(super) fn is_behind(&self, now: Instant) -> bool {
        self.view.tick.is_some_and(|interval| self.ticker.metronome.is_behind(now, interval))
    }

    pub(super) fn make_overdue_tick(&mut self, ctx: &egui::Context, window: &mut WindowContext<'_>) -> bool {
        let (pace, has_focus) = (window.session.pace(), ctx.input(|input| input.focused));
        let is_playing = self.is_in_view && self.was_drawn && has_focus && !self.ticker.is_paused();
        let can = is_playing && pace.turbo && pace.limit.is_none() && can_move(window.session);
        let will = can && self.is_behind(window.now);
        if will {
            self.tick(ctx, window);
        }
        will
    }

    fn tick(&mut self, ctx: &egui::Context, window: &mut WindowContext<'_>) {
        let Some(interval) = self.view.tick.filter(|_| !self.ticker.is_paused()) else { return };
        let wait = self.ticker.metronome.wait(window.now, interval);
        if wait.is_zero() {
            let wanted = if self.view.is_steered() { self.ticker.next_move() } else { Move::Tick };
            // The way was chosen at an earlier stop, whose controls may have been others.
            let is_on_offer = |offer: &Offer| {
                offer.steers && matches!(wanted, Move::Control { control, .. } if control == offer.control)
            };
            let chosen = if self.view.offers.iter().any(is_on_offer) { wanted } else { Move::Tick };
            self.make(window, &chosen);
        } else {
            ctx.request_repaint_after(wait);
        }
    }

    pub(super) fn press(&mut self, window: &mut WindowContext<'_>, pressed: Pressed) {
        let Some(offer) = self.view.offers.get(pressed.offer) else { return };
        if !offer.steers && pressed.key.is_some_and(|key| !self.guard.admits_key(key, window.now)) {
            return;
        }
        let grid = grid_of(window.session).filter(|_| offer.spelling.is_some());
        let word = grid.and_then(|grid| self.word_game.word(&self.view, grid));
        if offer.spelling.is_some() && word.is_none() {
            self.refusal = Some(window.words.get("game-no-word"));
            return;
        }
        let entries = if self.view.picks_from_rack(offer) {
            self.refusal = None;
            let Some(tiles) = self.word_game.picked_for(pressed.offer) else { return };
            vec![tiles]
        } else {
            self.controls.entries(pressed.offer)
        };
        let chosen = Move::Control { control: offer.control, entries, square: pressed.square, word };
        if offer.steers {
            self.ticker.steer(chosen.clone(), pressed.key);
        }
        if !offer.steers || self.view.tick.is_none() {
            self.ticker.metronome.stop();
            self.make(window, &chosen);
        }
    }

    pub(super) fn make(&mut self, window: &mut WindowContext<'_>, chosen: &Move) {
        let Some(game) = self.game(window.session).filter(|_| can_move(window.session)) else { return };
        match game.keys(chosen, window.words.language()) {
            Ok(actions) => {
                self.refusal = None;
                self.uses_calculator = false;
                self.has_moved = true;
                window.change(move |session| {
                    session.make_move(actions);
                    session.pass_prints();
                });
            }
            Err(why) => self.refusal = Some(window.words.text(&why).to_owned()),
        }
    }
}

//! The keys that a game takes before the calculator can.

use egui::Key as Physical;

use super::controls::Pressed;
use super::game::{GamePanel, can_move, grid_of};
use super::word_game::{Taken, is_for_typing};
use crate::game::Answer;
use crate::gui::{Stroke, WindowContext};
use crate::machine::Key;
use crate::package::hotkey::Hotkey;
use crate::program::Program;

const MOST_EARLY_KEYS: usize = 4;

fn is_stroke(hotkey: &Hotkey, stroke: &Stroke) -> bool {
    Physical::from_name(&hotkey.name) == Some(stroke.place) && hotkey.shift == stroke.shift
}

fn is_arrow(key: Physical) -> bool {
    matches!(key, Physical::ArrowUp | Physical::ArrowLeft | Physical::ArrowDown | Physical::ArrowRight)
}

fn is_word_game(program: &Program) -> bool {
    program.manifest().companion.all_controls().any(|control| control.spell.is_some())
}

/// Whether the key would derail the game if the calculator got it. Digits, Enter and Space are the calculator's too.
fn is_reserved(program: &Program, stroke: &Stroke) -> bool {
    let controls = program.manifest().companion.all_controls();
    let mut hotkeys = controls.flat_map(|control| {
        let on_pad = control.pad.iter().flat_map(|pad| pad.hotkeys.iter().flatten());
        on_pad.chain([&control.hotkey]).flat_map(|keys| &keys.0)
    });
    let is_letter =
        |hotkey: &Hotkey| hotkey.name.len() == 1 && hotkey.name.chars().all(|key| key.is_ascii_alphabetic());
    hotkeys
        .any(|hotkey| (hotkey.is_arrow() && is_arrow(stroke.place)) || (is_letter(hotkey) && is_stroke(hotkey, stroke)))
}

impl GamePanel {
    /// Gives whether the game has taken the key.
    pub fn take_key(&mut self, window: &mut WindowContext<'_>, stroke: &Stroke) -> bool {
        if !stroke.pressed {
            self.ticker.release(stroke.place);
            return false;
        }
        let session = window.session;
        let Some(game) = session.guided_game().filter(|_| self.is_in_view && !session.calculator().is_programming())
        else {
            return false;
        };
        if self.shows_manual {
            self.shows_manual = stroke.place != Physical::Escape;
            return is_arrow(stroke.place) || !self.shows_manual;
        }
        if self.new_game.is_open && matches!(stroke.place, Physical::Enter | Physical::Escape) {
            match stroke.place {
                Physical::Escape => self.new_game.close(window),
                _ if stroke.repeat => {}
                _ => self.new_game.offer(window, game.program),
            }
            return true;
        }
        // Someone who has begun a move on the calculator means its keys until they have sent it.
        let is_keying = self.uses_calculator && session.last_key().is_some_and(|key| key != Key::RunStop);
        // A stray digit in a word must not begin such a move, nor may a stray click take the word's letters.
        let keeps_typing = is_word_game(game.program) && !self.asks_for_number() && is_for_typing(stroke);
        let is_letter = stroke.typed.is_some_and(char::is_alphabetic);
        if is_keying && !is_arrow(stroke.place) && !(keeps_typing && is_letter) {
            return false;
        }
        if self.view.is_steered() && matches!(stroke.place, Physical::Space | Physical::P | Physical::Escape) {
            if !stroke.repeat {
                self.ticker.set_paused(!self.ticker.is_paused() || stroke.place == Physical::Escape);
            }
            return true;
        }
        if can_move(session) && self.type_into_word(window, stroke) {
            return true;
        }
        let is_reserved = keeps_typing || is_reserved(game.program, stroke);
        if stroke.repeat {
            return is_reserved;
        }
        if session.is_working() && !self.view.is_steered() {
            if is_reserved && !self.looks_busy(window) && self.early_keys.len() < MOST_EARLY_KEYS {
                self.early_keys.push_back(*stroke);
            }
            return is_reserved;
        }
        self.press_hotkey(window, stroke) || is_reserved
    }

    /// Gives whether a control has this key.
    pub(super) fn press_hotkey(&mut self, window: &mut WindowContext<'_>, stroke: &Stroke) -> bool {
        let has_it = |hotkeys: &[Hotkey]| hotkeys.iter().any(|hotkey| is_stroke(hotkey, stroke));
        let pressed = self.view.offers.iter().enumerate().find_map(|(index, offer)| {
            let square = offer.pad.iter().flatten().find(|button| has_it(&button.hotkeys)).map(|button| button.square);
            (square.is_some() || (offer.pad.is_empty() && has_it(&offer.hotkeys))).then_some(Pressed {
                offer: index,
                square,
                key: Some(stroke.place),
            })
        });
        let Some(pressed) = pressed else { return false };
        self.press(window, pressed);
        true
    }

    fn asks_for_number(&self) -> bool {
        let mut questions = self.view.offers.iter().flat_map(|offer| &offer.questions);
        self.word_game.spelling(&self.view).is_none()
            && questions.any(|question| matches!(question.answer, Answer::Number { .. }))
    }

    fn type_into_word(&mut self, window: &mut WindowContext<'_>, stroke: &Stroke) -> bool {
        let Some(grid) = grid_of(window.session).filter(|_| !self.new_game.is_open) else { return false };
        let question = self.word_game.question();
        match self.word_game.take_key(stroke, &self.view, grid) {
            Taken::No => return false,
            Taken::Yes => {
                self.refusal = None;
                self.guard.admits_key(stroke.place, window.now);
                // One who types `?` and a letter is not waiting to see the question between them.
                if self.word_game.question() != question {
                    self.follow_controls(window.now);
                    self.guard.arm();
                }
            }
            Taken::Sends(offer) => self.press(window, Pressed { offer, square: None, key: Some(stroke.place) }),
        }
        self.uses_calculator = false;
        true
    }

    /// The game has been won or lost, and its package offers no way on.
    pub(super) fn is_over(&self) -> bool {
        self.view.outcome.is_some() && self.view.offers.is_empty()
    }

    /// Call for each key of the calculator. Gives whether the game has done what the key meant.
    pub fn take_tap(&mut self, window: &mut WindowContext<'_>, key: Key) -> bool {
        let session = window.session;
        let Some(game) = session.guided_game() else { return false };
        // The keys before it may still be waiting their turn.
        let is_shifted = matches!(self.last_tap.replace(key), Some(Key::F | Key::K));
        let is_at_stop = session.loaded().is_some_and(|loaded| loaded.at_stop);
        if key == Key::RunStop && is_at_stop && !is_shifted && !session.calculator().is_programming() {
            if self.is_over() && !self.new_game.is_declined {
                self.new_game.offer(window, game.program);
                return true;
            }
            if self.is_in_view && self.console.send_typed(session) {
                return true;
            }
            let has_word = grid_of(session).is_some_and(|grid| self.word_game.word(&self.view, grid).is_some());
            let spelled = self.word_game.spelling(&self.view).filter(|_| has_word);
            let typed = self.controls.edited().filter(|&offer| self.view.offers[offer].pad.is_empty());
            if let Some(offer) = typed.or(spelled).filter(|_| can_move(session)) {
                self.press(window, Pressed { offer, square: None, key: None });
                return true;
            }
        }
        // A number that is keyed after the field was filled in is the later word.
        if key.label().starts_with(|first: char| first.is_ascii_digit()) && !is_shifted {
            self.controls.forget_edit();
        }
        self.uses_calculator = true;
        self.has_moved = true;
        if self.view.tick.is_some() {
            self.ticker.set_paused(true);
        }
        false
    }
}

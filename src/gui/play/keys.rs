//! The keys that a game takes before the calculator can.

use egui::Key as Physical;

use super::controls::Pressed;
use super::game::{GamePanel, can_move, grid_of};
use super::speller::Refusal;
use crate::gui::{Stroke, WindowContext};
use crate::machine::Key;
use crate::package::hotkey::Hotkey;
use crate::program::Program;

const MOST_EARLY_KEYS: usize = 4;

fn is_stroke(hotkey: &Hotkey, stroke: &Stroke) -> bool {
    Physical::from_name(&hotkey.name) == Some(stroke.place) && hotkey.shift == stroke.shift
}

fn arrow(key: Physical) -> Option<[i32; 2]> {
    match key {
        Physical::ArrowUp => Some([0, -1]),
        Physical::ArrowLeft => Some([-1, 0]),
        Physical::ArrowDown => Some([0, 1]),
        Physical::ArrowRight => Some([1, 0]),
        _ => None,
    }
}

/// The keys that lay a word on the board.
fn is_for_spelling(key: Physical) -> bool {
    let is_letter = key.name().parse::<char>().is_ok_and(|letter| letter.is_ascii_alphabetic());
    is_letter || arrow(key).is_some() || matches!(key, Physical::Enter | Physical::Space | Physical::Backspace)
}

/// Whether the key would derail the game if the calculator got it. Digits are the calculator's too, and so are Enter
/// and Space unless the game is played by typing words.
fn is_reserved(program: &Program, stroke: &Stroke) -> bool {
    if is_for_spelling(stroke.place)
        && program.manifest().companion.all_controls().any(|control| control.spell.is_some())
    {
        return true;
    }
    let controls = program.manifest().companion.all_controls();
    let mut hotkeys = controls.flat_map(|control| {
        let on_pad = control.pad.iter().flat_map(|pad| pad.hotkeys.iter().flatten());
        on_pad.chain([&control.hotkey]).flat_map(|keys| &keys.0)
    });
    let is_letter =
        |hotkey: &Hotkey| hotkey.name.len() == 1 && hotkey.name.chars().all(|key| key.is_ascii_alphabetic());
    hotkeys.any(|hotkey| {
        (hotkey.is_arrow() && arrow(stroke.place).is_some()) || (is_letter(hotkey) && is_stroke(hotkey, stroke))
    })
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
            return arrow(stroke.place).is_some() || !self.shows_manual;
        }
        if self.new_game.is_open && matches!(stroke.place, Physical::Enter | Physical::Escape) {
            match stroke.place {
                Physical::Escape => self.new_game.close(window),
                _ if stroke.repeat => {}
                _ => self.new_game.offer(window),
            }
            return true;
        }
        // Someone who has begun a move on the calculator means its keys until they have sent it.
        let is_keying = self.uses_calculator && session.last_key().is_some_and(|key| key != Key::RunStop);
        if is_keying && arrow(stroke.place).is_none() {
            return false;
        }
        if self.view.is_steered() && matches!(stroke.place, Physical::Space | Physical::P | Physical::Escape) {
            if !stroke.repeat {
                self.ticker.set_paused(!self.ticker.is_paused() || stroke.place == Physical::Escape);
            }
            return true;
        }
        if can_move(session) && self.spell(window, stroke) {
            return true;
        }
        let is_reserved = is_reserved(game.program, stroke);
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
            (square.is_some() || (offer.pad.is_empty() && has_it(&offer.hotkeys)))
                .then_some(Pressed { offer: index, square })
        });
        let Some(pressed) = pressed else { return false };
        self.press(window, pressed, Some(stroke.place));
        true
    }

    fn spell(&mut self, window: &mut WindowContext<'_>, stroke: &Stroke) -> bool {
        let (Some((index, offer)), Some(grid)) = (self.spelling_offer(), grid_of(window.session)) else { return false };
        let alphabet = offer.spelling.as_ref().map_or("", |spelling| &spelling.alphabet);
        // A layout that lacks the alphabet's letters has them printed on its keys.
        let typed = stroke.typed.and_then(|typed| typed.to_uppercase().next()).into_iter();
        let letter = typed.chain(stroke.place.name().parse::<char>()).find(|&letter| alphabet.contains(letter));
        self.refusal = None;
        match (letter, arrow(stroke.place), stroke.place) {
            (Some(letter), ..) => {
                let as_blank = self.blank.take().is_some() || stroke.shift;
                let laid = self.speller.type_letter(grid, letter, as_blank);
                self.note_refusal(window, laid);
            }
            (_, Some(step), _) => self.speller.arrow(grid, step),
            (.., Physical::Space) => self.speller.turn(grid),
            (.., Physical::Backspace | Physical::Delete) => self.speller.take_last_back(),
            (.., Physical::Escape) => self.speller.clear(),
            (.., Physical::Enter) if stroke.repeat => {}
            (.., Physical::Enter) => self.press(window, Pressed { offer: index, square: None }, None),
            _ => return false,
        }
        true
    }

    pub(super) fn note_refusal(&mut self, window: &WindowContext<'_>, laid: Result<(), Refusal>) {
        self.refusal = laid.err().map(|refusal| match refusal {
            Refusal::NotInRack(letter) => window.words.with("game-no-tile", &[("letter", letter.to_string().into())]),
            Refusal::OffTheBoard => window.words.get("game-off-the-board"),
        });
    }

    /// The game has been won or lost, and its package offers no way on.
    pub(super) fn is_over(&self) -> bool {
        self.view.outcome.is_some() && self.view.offers.is_empty()
    }

    /// Call for each key of the calculator. Gives whether the game has done what the key meant.
    pub fn take_tap(&mut self, window: &mut WindowContext<'_>, key: Key) -> bool {
        let session = window.session;
        if session.guided_game().is_none() {
            return false;
        }
        // The keys before it may still be waiting their turn.
        let is_shifted = matches!(self.last_tap.replace(key), Some(Key::F | Key::K));
        let is_at_stop = session.loaded().is_some_and(|loaded| loaded.at_stop);
        if key == Key::RunStop && is_at_stop && !is_shifted && !session.calculator().is_programming() {
            if self.is_over() && !self.new_game.is_declined {
                self.new_game.offer(window);
                return true;
            }
            let has_word = grid_of(session).is_some_and(|grid| self.speller.word(grid).is_some());
            let spelled = self.spelling_offer().filter(|_| has_word).map(|(index, _)| index);
            let typed = self.controls.edited().filter(|&offer| self.view.offers[offer].pad.is_empty());
            if let Some(offer) = typed.or(spelled).filter(|_| can_move(session)) {
                self.press(window, Pressed { offer, square: None }, None);
                return true;
            }
        }
        // A number that is keyed after the field was filled in is the later word.
        if key.label().starts_with(|first: char| first.is_ascii_digit()) && !is_shifted {
            self.controls.forget_edit();
        }
        self.uses_calculator = true;
        if self.view.tick.is_some() {
            self.ticker.set_paused(true);
        }
        false
    }
}

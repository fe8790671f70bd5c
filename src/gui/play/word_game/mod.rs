//! All that the window knows of word games: a rack, a word laid out on the board, and tiles picked for an exchange.
//!
//! The rules are the calculator's.

mod letters;
mod rack;
mod speller;

use egui::{Button, Key, Ui};
pub use letters::is_for_typing;
use speller::{Refusal, Speller};

use super::guard::Guard;
use super::layout::button_size;
use crate::game::{BLANK, Offer, Placed, Spelling, View, Word};
use crate::gui::Stroke;
use crate::gui::translations::Translations;
use crate::package::board::{Colour, Grid};

#[derive(Default)]
pub struct WordGame {
    speller: Speller,
    /// The next letter is a blank's.
    awaits_blank: bool,
    picking: Option<Picking>,
    /// The game has jumped to this stop, so whoever is looking may not be the rack's player.
    is_covered: bool,
    refusal: Option<Refusal>,
}

/// Tiles that are being chosen for a control, such as an exchange.
struct Picking {
    offer: usize,
    /// Their places in the rack.
    tiles: Vec<usize>,
}

/// What a key was to the word game.
pub enum Taken {
    No,
    Yes,
    /// It presses this offer.
    Sends(usize),
}

fn spelling_offer(view: &View) -> Option<(usize, &Spelling)> {
    view.offers.iter().enumerate().find_map(|(index, offer)| Some((index, offer.spelling.as_ref()?)))
}

impl WordGame {
    /// Call when the view has changed.
    pub fn follow(&mut self, view: &View) {
        self.speller.follow(&view.rack, spelling_offer(view).map(|(_, spelling)| spelling));
        self.is_covered &= view.rack_cover.is_some();
        (self.awaits_blank, self.picking, self.refusal) = (false, None, None);
    }

    /// Call at each new stop. `has_jumped` is for one that no move has just led to.
    pub fn begin_turn(&mut self, view: &View, has_jumped: bool) {
        self.is_covered |= has_jumped && view.rack_cover.is_some();
    }

    pub fn is_covered(&self) -> bool {
        self.is_covered
    }

    /// Names the question of its own that has taken the place of the prompt and the controls.
    pub fn question(&self) -> Option<&'static str> {
        if self.is_covered {
            Some("game-rack-covered")
        } else if self.picking.is_some() {
            Some("game-pick-tiles")
        } else {
            self.awaits_blank.then_some("game-blank")
        }
    }

    /// The offer that takes a word, if one is being laid out.
    pub fn spelling(&self, view: &View) -> Option<usize> {
        spelling_offer(view).filter(|_| !self.is_covered && self.picking.is_none()).map(|(index, _)| index)
    }

    pub fn draft(&self, grid: &Grid) -> Vec<Placed> {
        self.speller.marks(grid)
    }

    pub fn cursor(&self, grid: &Grid) -> Option<([i32; 2], bool)> {
        self.speller.cursor(grid)
    }

    pub fn click(&mut self, grid: &Grid, square: [i32; 2]) {
        self.speller.click(grid, square);
    }

    pub fn word(&self, view: &View, grid: &Grid) -> Option<Word> {
        self.speller.word(grid, spelling_offer(view)?.1.places_blanks)
    }

    /// The tiles that have been picked for this offer. If there are none, the picking begins.
    pub fn picked_for(&mut self, offer: usize) -> Option<String> {
        let picking = self.picking.get_or_insert(Picking { offer, tiles: Vec::new() });
        self.speller.clear();
        let letters: String = picking.tiles.iter().map(|&tile| self.speller.rack[tile].letter).collect();
        Some(letters).filter(|letters| !letters.is_empty())
    }

    pub fn refusal(&self, words: &Translations) -> Option<String> {
        Some(match self.refusal.as_ref()? {
            Refusal::NotInRack(BLANK) => words.get("game-no-blank"),
            Refusal::NotInRack(letter) => words.with("game-no-tile", &[("letter", letter.to_string().into())]),
            Refusal::NotALetter(sign) => words.with("game-not-a-letter", &[("sign", sign.to_string().into())]),
            Refusal::OffTheBoard => words.get("game-off-the-board"),
        })
    }

    pub fn take_key(&mut self, stroke: &Stroke, view: &View, grid: &Grid) -> Taken {
        if self.is_covered {
            self.is_covered = !(stroke.place == Key::Enter && stroke.shift);
            return if is_for_typing(stroke) { Taken::Yes } else { Taken::No };
        }
        let alphabet = match spelling_offer(view) {
            Some((_, spelling)) => spelling.alphabet.clone(),
            None => view.rack.iter().map(|tile| tile.letter).collect(),
        };
        let Some(offer) = self.picking.as_ref().map(|picking| picking.offer).or(self.spelling(view)) else {
            return Taken::No;
        };
        if !is_for_typing(stroke) {
            return Taken::No;
        }
        let letter = stroke.typed.filter(|&typed| typed == BLANK).or_else(|| letters::letter_of(stroke, &alphabet));
        self.refusal = None;
        if stroke.place == Key::Enter {
            return if stroke.repeat { Taken::Yes } else { Taken::Sends(offer) };
        }
        if self.picking.is_some() {
            self.pick_by_key(stroke.place, letter);
            return Taken::Yes;
        }
        match (letter, stroke.place) {
            (Some(BLANK), _) => self.ask_for_blank(),
            (Some(letter), _) => self.type_letter(grid, letter),
            (_, Key::Backspace | Key::Delete | Key::Escape) if self.awaits_blank => self.awaits_blank = false,
            (_, Key::Backspace | Key::Delete) => self.speller.take_last_back(),
            (_, Key::Escape) => self.speller.clear(),
            (_, Key::Space) => self.speller.turn(grid),
            (_, Key::ArrowUp) => self.speller.arrow(grid, [0, -1]),
            (_, Key::ArrowLeft) => self.speller.arrow(grid, [-1, 0]),
            (_, Key::ArrowDown) => self.speller.arrow(grid, [0, 1]),
            (_, Key::ArrowRight) => self.speller.arrow(grid, [1, 0]),
            _ => self.refusal = stroke.typed.map(Refusal::NotALetter),
        }
        Taken::Yes
    }

    fn ask_for_blank(&mut self) {
        self.awaits_blank = self.speller.rack.is_empty() || self.speller.free(BLANK).is_some();
        self.refusal = (!self.awaits_blank).then_some(Refusal::NotInRack(BLANK));
    }

    fn type_letter(&mut self, grid: &Grid, letter: char) {
        self.refusal = self.speller.type_letter(grid, letter, std::mem::take(&mut self.awaits_blank)).err();
    }

    fn pick_by_key(&mut self, key: Key, letter: Option<char>) {
        let (Some(picking), rack) = (&mut self.picking, &self.speller.rack) else { return };
        match (letter, key) {
            (Some(letter), _) => {
                let tile = (0..rack.len()).find(|tile| rack[*tile].letter == letter && !picking.tiles.contains(tile));
                picking.tiles.extend(tile);
                self.refusal = tile.is_none().then_some(Refusal::NotInRack(letter));
            }
            (_, Key::Backspace | Key::Delete) => _ = picking.tiles.pop(),
            (_, Key::Escape) => self.picking = None,
            _ => {}
        }
    }

    /// Shows a rack that nobody can play from, such as the computer's while it thinks.
    pub fn show_onlookers_rack(ui: &mut Ui, words: &Translations, view: &View, colour: Option<Colour>) {
        let mut speller = Speller::default();
        speller.follow(&view.rack, None);
        rack::show(ui, words, &mut speller, None, colour);
    }

    pub fn show_rack(&mut self, ui: &mut Ui, words: &Translations, view: &View, grid: &Grid, colour: Option<Colour>) {
        if view.rack.is_empty() || self.is_covered {
            return;
        }
        let picked = self.picking.as_ref().map(|picking| &picking.tiles[..]);
        let Some(tile) = rack::show(ui, words, &mut self.speller, picked, colour) else { return };
        let letter = self.speller.rack[tile].letter;
        (self.awaits_blank, self.refusal) = (false, None);
        match &mut self.picking {
            Some(picking) if picking.tiles.contains(&tile) => picking.tiles.retain(|&other| other != tile),
            Some(picking) => picking.tiles.push(tile),
            None if spelling_offer(view).is_none() => {}
            None if self.speller.is_laid(tile) => self.speller.take_back(tile),
            None if letter == BLANK => self.ask_for_blank(),
            None => self.refusal = self.speller.lay(grid, letter, Some(tile)).err(),
        }
    }

    /// The controls of its [question](Self::question). Gives the offer that the answer presses.
    pub fn show_answers(
        &mut self,
        ui: &mut Ui,
        words: &Translations,
        view: &View,
        grid: &Grid,
        guard: &Guard,
    ) -> Option<usize> {
        let button = |ui: &mut Ui, is_enabled: bool, caption: &str| {
            let response = ui.add_enabled(is_enabled, Button::new(caption).wrap().min_size(button_size(ui)));
            response.clicked() && guard.admits_click(ui)
        };
        if let Some(cover) = view.rack_cover.as_ref().filter(|_| self.is_covered) {
            self.is_covered = !button(ui, true, cover);
        } else if let Some(&Picking { offer, ref tiles }) = self.picking.as_ref() {
            let Offer { caption, .. } = view.offers.get(offer)?;
            let caption = format!("{caption}: {}", tiles.len());
            let has_tiles = !tiles.is_empty();
            let row = |ui: &mut Ui| [button(ui, has_tiles, &caption), button(ui, true, &words.get("game-cancel"))];
            match ui.horizontal_wrapped(row).inner {
                [true, _] => return Some(offer),
                [_, true] => self.picking = None,
                _ => {}
            }
        } else if let Some((_, spelling)) = spelling_offer(view) {
            match rack::choose_letter(ui, words, &spelling.alphabet).filter(|_| guard.admits_click(ui)) {
                Some(Some(letter)) => self.type_letter(grid, letter),
                Some(None) => self.awaits_blank = false,
                None => {}
            }
        }
        None
    }
}

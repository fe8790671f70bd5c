//! A word being laid out on the board: its cursor, and the tiles that it has taken from the rack.

use std::collections::BTreeMap;

use crate::game::{BLANK, Placed, RackTile, Spelling, Word};
use crate::package::board::{Colour, Grid, Shape};

/// Lighter than most boards' own tiles, so that it is plain which have not been played yet.
const DRAFT_COLOUR: Colour = Colour([255, 250, 205, 255]);
const BLANK_INK: Colour = Colour([190, 40, 40, 255]);

#[derive(Default)]
pub struct Speller {
    /// In the order that the player has put them in.
    pub rack: Vec<RackTile>,
    /// The letters that were on the board when the word was begun.
    taken: BTreeMap<[i32; 2], char>,
    start: Option<[i32; 2]>,
    is_down: bool,
    laid: Vec<Laid>,
    /// How many of the board's letters have been typed over since the last tile.
    passed: usize,
}

#[derive(Clone, Copy)]
struct Laid {
    letter: char,
    /// Its place in the rack, if the game has one.
    tile: Option<usize>,
    /// The player chose a blank for it, where otherwise one only stands in for a missing letter.
    is_chosen_blank: bool,
}

/// Why a letter was not laid.
#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    NotInRack(char),
    NotALetter(char),
    OffTheBoard,
}

impl Speller {
    /// A word that the calculator has refused stays, to be corrected. One that has been played goes.
    pub fn follow(&mut self, rack: &[RackTile], spelling: Option<&Spelling>) {
        let sorted = |rack: &[RackTile]| {
            let mut letters: Vec<_> = rack.iter().map(|tile| tile.letter).collect();
            letters.sort_unstable();
            letters
        };
        if !rack.is_empty() && sorted(rack) != sorted(&self.rack) {
            self.rack = rack.to_vec();
            self.clear();
        }
        if let Some(spelling) = spelling.filter(|spelling| spelling.taken != self.taken) {
            self.taken.clone_from(&spelling.taken);
            self.clear();
        }
    }

    pub fn clear(&mut self) {
        self.start = None;
        self.laid.clear();
        self.passed = 0;
    }

    pub fn has_cursor(&self) -> bool {
        self.start.is_some()
    }

    pub fn is_laid(&self, tile: usize) -> bool {
        self.laid.iter().any(|laid| laid.tile == Some(tile))
    }

    /// A click on the word's first square turns it, and one elsewhere moves it there.
    pub fn click(&mut self, grid: &Grid, square: [i32; 2]) {
        if self.start == Some(square) {
            self.is_down ^= true;
        }
        self.put_at(grid, square);
    }

    pub fn turn(&mut self, grid: &Grid) {
        let start = self.start(grid);
        self.click(grid, start);
    }

    /// Right and down first turn the word that way. Otherwise an arrow moves it by a square.
    pub fn arrow(&mut self, grid: &Grid, step: [i32; 2]) {
        let had_cursor = self.has_cursor();
        let start = self.start(grid);
        if step == if self.is_down { [1, 0] } else { [0, 1] } {
            self.turn(grid);
        } else if had_cursor && let Some(square) = neighbour(grid, start, step) {
            self.put_at(grid, square);
        }
    }

    /// Typing a letter that the board has under the cursor steps over it. `as_blank` spares a tile of that letter.
    pub fn type_letter(&mut self, grid: &Grid, letter: char, as_blank: bool) -> Result<(), Refusal> {
        self.start(grid);
        if !as_blank && self.cursor(grid).and_then(|(square, _)| self.taken.get(&square)) == Some(&letter) {
            self.passed += 1;
            return Ok(());
        }
        let tile = if as_blank { self.free(BLANK) } else { self.free(letter).or(self.free(BLANK)) };
        if tile.is_none() && !self.rack.is_empty() {
            return Err(Refusal::NotInRack(letter));
        }
        self.lay(grid, letter, tile)?;
        self.laid.last_mut().into_iter().for_each(|laid| laid.is_chosen_blank = as_blank);
        Ok(())
    }

    /// A tile of this letter that is still on the rack.
    pub fn free(&self, letter: char) -> Option<usize> {
        (0..self.rack.len()).find(|&tile| self.rack[tile].letter == letter && !self.is_laid(tile))
    }

    pub fn lay(&mut self, grid: &Grid, letter: char, tile: Option<usize>) -> Result<(), Refusal> {
        self.start(grid);
        if self.free_squares(grid).len() <= self.laid.len() {
            return Err(Refusal::OffTheBoard);
        }
        self.laid.push(Laid { letter, tile, is_chosen_blank: false });
        self.passed = 0;
        Ok(())
    }

    pub fn take_last_back(&mut self) {
        self.laid.pop();
        self.passed = 0;
    }

    /// Takes this tile back, and those after it.
    pub fn take_back(&mut self, tile: usize) {
        while self.is_laid(tile) {
            self.take_last_back();
        }
    }

    /// Puts the rack's tiles in a new order, which lists their old places.
    pub fn rearrange(&mut self, order: &[usize]) {
        self.rack = order.iter().map(|&old| self.rack[old].clone()).collect();
        for laid in &mut self.laid {
            laid.tile = order.iter().position(|&old| Some(old) == laid.tile);
        }
    }

    /// Where the next letter goes, and whether the word runs down.
    pub fn cursor(&self, grid: &Grid) -> Option<([i32; 2], bool)> {
        let last = self.laid.len().checked_sub(1).and_then(|last| self.free_squares(grid).get(last).copied());
        let line = line(grid, self.start?, self.step());
        let after_last = line.iter().position(|&square| Some(square) == last).map_or(0, |at| at + 1);
        Some((*line.get(after_last + self.passed)?, self.is_down))
    }

    pub fn marks(&self, grid: &Grid) -> Vec<Placed> {
        let mark = |([column, row], laid): ([i32; 2], &Laid)| Placed {
            offset: [grid.columns.offset(column.into()), grid.rows.offset(row.into())],
            shape: Shape::Tile,
            colour: Some(DRAFT_COLOUR),
            ink: self.is_blank(laid).then_some(BLANK_INK),
            size: 1.0,
            text: laid.letter.into(),
            corner: laid.tile.map(|tile| self.rack[tile].corner.clone()).unwrap_or_default(),
            ..Placed::default()
        };
        self.free_squares(grid).into_iter().zip(&self.laid).map(mark).collect()
    }

    /// The whole word, with the board's letters at both ends. A lone tile makes whichever word it is part of.
    ///
    /// A program that `places_blanks` is told only of those that the player chose.
    pub fn word(&self, grid: &Grid, places_blanks: bool) -> Option<Word> {
        let new: BTreeMap<_, _> = self.free_squares(grid).into_iter().zip(&self.laid).collect();
        let first = *new.keys().next()?;
        let is_filled = |square: &[i32; 2]| new.contains_key(square) || self.taken.contains_key(square);
        let is_marked = |laid: &&&Laid| laid.is_chosen_blank || (self.is_blank(laid) && !places_blanks);
        let along = |down: bool| {
            let [across, downward] = if down { [0, 1] } else { [1, 0] };
            let start =
                line(grid, first, [-across, -downward]).into_iter().take_while(is_filled).last().unwrap_or(first);
            let mut letters = String::new();
            for square in line(grid, start, [across, downward]).into_iter().take_while(is_filled) {
                letters.extend(new.get(&square).filter(is_marked).map(|_| BLANK));
                letters.extend(new.get(&square).map(|laid| laid.letter).or(self.taken.get(&square).copied()));
            }
            Word { start, down, letters }
        };
        let word = along(self.is_down);
        let is_alone = word.letters.chars().filter(|&letter| letter != BLANK).count() == 1;
        Some(if is_alone { along(!self.is_down) } else { word })
    }

    fn is_blank(&self, laid: &Laid) -> bool {
        laid.tile.is_some_and(|tile| self.rack[tile].letter == BLANK)
    }

    /// Puts the cursor in the middle, if it is nowhere.
    fn start(&mut self, grid: &Grid) -> [i32; 2] {
        let middle = [grid.columns, grid.rows].map(|span| span.number((span.count() / 2) as f64) as i32);
        *self.start.get_or_insert(middle)
    }

    fn put_at(&mut self, grid: &Grid, square: [i32; 2]) {
        self.start = Some(square);
        self.passed = 0;
        self.laid.truncate(self.free_squares(grid).len());
    }

    fn step(&self) -> [i32; 2] {
        if self.is_down { [0, 1] } else { [1, 0] }
    }

    /// Those that the word's tiles go on, in order.
    fn free_squares(&self, grid: &Grid) -> Vec<[i32; 2]> {
        let squares = self.start.into_iter().flat_map(|start| line(grid, start, self.step()));
        squares.filter(|square| !self.taken.contains_key(square)).collect()
    }
}

/// The square so far to the right and down on the screen, if the grid has it.
fn neighbour(grid: &Grid, [column, row]: [i32; 2], [across, down]: [i32; 2]) -> Option<[i32; 2]> {
    let along = |span: crate::package::board::Span, number: i32, step: i32| {
        span.numbers().nth(usize::try_from(span.offset(number.into()) as i32 + step).ok()?)
    };
    Some([along(grid.columns, column, across)?, along(grid.rows, row, down)?])
}

/// The squares from this one to the edge.
fn line(grid: &Grid, start: [i32; 2], step: [i32; 2]) -> Vec<[i32; 2]> {
    std::iter::successors(Some(start), |&square| neighbour(grid, square, step)).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    /// HORN lies across the fourth row, from the second column.
    fn with_rack(letters: &str) -> (Speller, Grid) {
        let rack: Vec<_> = letters.chars().map(|letter| RackTile { letter, corner: String::new() }).collect();
        let taken = (1..).map(|column| [column, 3]).zip("HORN".chars()).collect();
        let mut speller = Speller::default();
        speller.follow(&rack, Some(&Spelling { alphabet: String::new(), taken, places_blanks: false }));
        (speller, from_value(json!({"columns": [0, 6], "rows": [0, 6]})).unwrap())
    }

    #[test]
    fn the_boards_letters_may_be_typed_or_left_out_and_a_blank_fills_a_gap() {
        for typed in ["FARM", "FAM"] {
            let (mut speller, grid) = with_rack("FRM?");
            speller.click(&grid, [3, 1]);
            speller.arrow(&grid, [0, 1]);
            typed.chars().for_each(|letter| speller.type_letter(&grid, letter, false).unwrap());
            assert_eq!(
                speller.word(&grid, false),
                Some(Word { start: [3, 1], down: true, letters: "F?ARM".to_owned() })
            );
            assert_eq!(speller.word(&grid, true).unwrap().letters, "FARM");
            assert_eq!(speller.type_letter(&grid, 'S', false), Err(Refusal::NotInRack('S')));
        }
    }

    #[test]
    fn a_lone_tile_joins_the_word_beside_it_and_no_word_leaves_the_board() {
        let (mut speller, grid) = with_rack("SYZ");
        speller.click(&grid, [5, 3]);
        speller.turn(&grid);
        speller.type_letter(&grid, 'S', false).unwrap();
        assert_eq!(speller.word(&grid, false), Some(Word { start: [1, 3], down: false, letters: "HORNS".to_owned() }));
        speller.rearrange(&[2, 1, 0]);
        assert!(speller.is_laid(2));
        speller.click(&grid, [6, 6]);
        assert_eq!(speller.type_letter(&grid, 'Y', false), Err(Refusal::OffTheBoard));
    }
}

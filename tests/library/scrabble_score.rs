use std::collections::BTreeMap;

use mk61::Engine;
use mk61::formats::Options;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::player::Player;
use crate::scrabble_set::{Square, TILES, premium, squares, value};

on_both_engines!(
    all_225_premiums_come_from_the_coordinates,
    well_known_moves_score_as_they_should,
    random_games_agree_with_the_rules,
    a_word_can_be_forgotten,
    a_square_can_be_changed_before_its_tile,
);

const TURN: usize = 9;
const ACROSS: Square = (0, 1);
const DOWN: Square = (1, 0);

/// A game on a board, scored both by the rules and by the calculator.
struct Game {
    scorer: Player,
    board: BTreeMap<Square, char>,
    totals: Vec<i32>,
    turn: usize,
}

impl Game {
    fn new(engine: &Engine, players: usize) -> Self {
        let options = Options::default().with_setting("players", &players.to_string());
        let mut scorer = Player::with("scrabble-score", engine, &options);
        scorer.keys("В/О С/П");
        Self { scorer, board: BTreeMap::new(), totals: vec![0; players], turn: 0 }
    }

    /// Lays tiles on the free squares from `start` on, and gives the move's score.
    fn play(&mut self, start: Square, direction: Square, tiles: &str) -> i32 {
        let new: Vec<Square> = self.free_squares(start, direction).take(tiles.len()).collect();
        self.board.extend(new.iter().copied().zip(tiles.chars()));
        let crossing = new.iter().map(|&square| self.word(square, (direction.1, direction.0)));
        let words: Vec<_> = crossing.chain([self.word(new[0], direction)]).filter(|word| word.len() > 1).collect();
        let bonus = if new.len() == 7 { 50 } else { 0 };
        let score = bonus + words.iter().map(|word| self.enter(word, &new)).sum::<i32>();
        self.totals[self.turn] += score;
        self.check();
        score
    }

    fn free_squares(&self, start: Square, direction: Square) -> impl Iterator<Item = Square> {
        let on_board = |&(row, column): &Square| row <= 15 && column <= 15;
        line(start, direction).take_while(on_board).filter(|square| !self.board.contains_key(square))
    }

    fn word(&self, through: Square, direction: Square) -> Vec<Square> {
        let is_covered = |square: &Square| self.board.contains_key(square);
        let first = line(through, (-direction.0, -direction.1)).take_while(is_covered).last().unwrap();
        line(first, direction).take_while(is_covered).collect()
    }

    /// Types a word in, and gives its score by the rules.
    fn enter(&mut self, word: &[Square], new: &[Square]) -> i32 {
        let (mut sum, mut multiplier) = (0, 1);
        for square @ (row, column) in word {
            let points = value(self.board[square]);
            let (for_letter, for_word) = if new.contains(square) { premium(*square) } else { (1, 1) };
            (sum, multiplier) = (sum + points * for_letter, multiplier * for_word);
            if new.contains(square) {
                self.scorer.keys(&format!("{row} В↑ {column} С/П {points}.27 С/П"));
            } else if points > 0 {
                self.scorer.keys(&format!("-{points} С/П"));
            }
        }
        self.scorer.keys("0 С/П");
        sum * multiplier
    }

    fn next_turn(&mut self) {
        self.turn = (self.turn + 1) % self.totals.len();
        assert_eq!(self.scorer.keys("В/О С/П"), f64::from(self.totals[self.turn]));
        assert_eq!(self.scorer.register(TURN), (self.turn + 1) as f64);
    }

    fn finish(&mut self, racks: &[i32], went_out: bool) {
        for (player, rack) in racks.iter().enumerate() {
            self.scorer.keys(&format!("{rack} В↑ {} БП 96 С/П", player + 1));
            self.totals[player] -= rack;
            self.totals[self.turn] += if went_out { *rack } else { 0 };
        }
        self.scorer.keys(if went_out { "0 С/П" } else { "БП 09 С/П" });
        self.check();
    }

    fn check(&self) {
        let totals: Vec<i32> = (1..=self.totals.len()).map(|player| self.scorer.register(player) as i32).collect();
        assert_eq!(totals, self.totals, "{:?}", self.board);
    }
}

fn line(start: Square, (down, across): Square) -> impl Iterator<Item = Square> {
    (0..).map(move |steps| (start.0 + steps * down, start.1 + steps * across))
}

fn all_225_premiums_come_from_the_coordinates(engine: &Engine) {
    let mut scorer = Game::new(engine, 1).scorer;
    for square @ (row, column) in squares() {
        let (letter, word) = premium(square);
        let code = if word > 1 { word + 1 } else { letter - 1 };
        assert_eq!(scorer.keys(&format!("БП 09 С/П -7 С/П {row} В↑ {column} С/П")), f64::from(code), "{square:?}");
        assert_eq!(scorer.keys("10 С/П"), f64::from((7 + 10 * letter) * word), "{square:?}");
    }
}

fn well_known_moves_score_as_they_should(engine: &Engine) {
    let mut game = Game::new(engine, 2);
    assert_eq!(game.play((8, 6), ACROSS, "HORN"), 14, "the centre doubles the word");
    assert_eq!(game.play((6, 8), DOWN, "FAM"), 9, "FARM, with the centre used up");
    assert_eq!(game.play((10, 6), ACROSS, "PASTE"), 25, "PASTE and FARMS");
    assert_eq!(game.play((9, 9), ACROSS, "OB"), 16, "MOB, NOT and BE");

    assert_eq!(Game::new(engine, 1).play((8, 2), ACROSS, "MUZJIKS"), 128, "all seven tiles");
    assert_eq!(Game::new(engine, 1).play((8, 4), ACROSS, "qUIRK"), 16, "a blank on a double letter");

    let mut game = Game::new(engine, 1);
    game.board.insert((1, 5), 'O');
    assert_eq!(game.play((1, 1), ACROSS, "QUIXTRY"), 365, "two triple words make nine");
}

fn random_games_agree_with_the_rules(engine: &Engine) {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (players, went_out) in [(1, true), (2, true), (2, false), (3, true), (4, true), (4, false)] {
        let mut bag: Vec<char> =
            ('@'..='Z').zip(TILES).flat_map(|(letter, count)| vec![letter; count as usize]).collect();
        bag.shuffle(&mut rng);
        let mut game = Game::new(engine, players);
        while bag.len() > 14 {
            game.next_turn();
            let start = (rng.random_range(1..=15), rng.random_range(1..=15));
            let direction = if rng.random() { ACROSS } else { DOWN };
            let room = game.free_squares(start, direction).count().min(rng.random_range(0..=7));
            if room > 0 {
                game.play(start, direction, &bag.drain(..room).collect::<String>());
            }
        }
        let mut racks: Vec<i32> =
            bag.chunks(2).take(players).map(|rack| rack.iter().copied().map(value).sum()).collect();
        if went_out {
            racks[game.turn] = 0;
        }
        game.finish(&racks, went_out);
    }
}

fn a_word_can_be_forgotten(engine: &Engine) {
    let mut game = Game::new(engine, 2);
    assert_eq!(game.scorer.keys("1 В↑ 1 С/П 10 С/П"), 30.0);
    assert_eq!(game.scorer.keys("БП 09 С/П"), 0.0);
    assert_eq!(game.play((8, 8), ACROSS, "AT"), 4);
}

/// These are the keys of a second click on the board.
fn a_square_can_be_changed_before_its_tile(engine: &Engine) {
    let mut scorer = Game::new(engine, 1).scorer;
    for column in 5..12 {
        scorer.keys(&format!("1 В↑ 1 С/П П→x 0 1 + x→П 0 8 В↑ {column} БП 29 С/П 1 С/П"));
    }
    assert_eq!(scorer.keys("0 С/П"), 64.0);
}

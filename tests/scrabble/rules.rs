//! The rules of a move, and a search that tries every word of the list on every square.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::game::Board;
use crate::scrabble_set::{Set, Square, premium, value};

pub const ACROSS: Square = (0, 1);
pub const DOWN: Square = (1, 0);

/// The words of both languages, in order and each once.
static WORDS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let lists =
        [include_str!("../../programs/scrabble/words.txt"), include_str!("../../programs/scrabble/words-ru.txt")];
    Vec::from_iter(lists.into_iter().flat_map(str::lines).map(str::to_uppercase).collect::<BTreeSet<_>>())
});

pub fn small(letter: char) -> char {
    letter.to_lowercase().next().unwrap()
}

/// What a legal placing of tiles makes.
pub struct Made {
    pub words: Vec<String>,
    pub score: i32,
}

impl Made {
    pub fn unknown_words(&self) -> Vec<&String> {
        self.words.iter().filter(|word| WORDS.binary_search(&word.to_uppercase()).is_err()).collect()
    }
}

pub fn line(start: Square, (down, across): Square) -> impl Iterator<Item = Square> + Clone {
    (0..).map(move |steps| (start.0 + steps * down, start.1 + steps * across))
}

/// `None` if the new tiles lie against the rules. The dictionary is not asked.
pub fn judge(board: &Board, new: &Board) -> Option<Made> {
    let tile = |square: &Square| new.get(square).or_else(|| board.get(square)).copied();
    let run = |through: Square, (down, across): Square| -> Vec<Square> {
        let first = line(through, (-down, -across)).take_while(|square| tile(square).is_some()).last().unwrap();
        line(first, (down, across)).take_while(|square| tile(square).is_some()).collect()
    };
    let runs: BTreeSet<_> = new.keys().flat_map(|&square| [run(square, ACROSS), run(square, DOWN)]).collect();
    let runs: Vec<_> = runs.into_iter().filter(|run| run.len() > 1).collect();
    let is_free =
        |square: &Square| square.0.min(square.1) >= 1 && square.0.max(square.1) <= 15 && !board.contains_key(square);
    let is_one_word = runs.iter().any(|run| new.keys().all(|square| run.contains(square)));
    let is_joined = runs.iter().flatten().any(|square| board.contains_key(square)) || new.contains_key(&(8, 8));
    if !(new.keys().all(is_free) && is_one_word && is_joined) {
        return None;
    }
    let premium_of = |square: &Square| if new.contains_key(square) { premium(*square) } else { (1, 1) };
    let score_of = |run: &Vec<Square>| {
        let letters: i32 = run.iter().map(|square| value(tile(square).unwrap()) * premium_of(square).0).sum();
        letters * run.iter().map(|square| premium_of(square).1).product::<i32>()
    };
    Some(Made {
        words: runs.iter().map(|run| run.iter().filter_map(tile).collect()).collect(),
        score: runs.iter().map(score_of).sum::<i32>() + if new.len() == 7 { 50 } else { 0 },
    })
}

/// A whole word in one place. One tile that makes a word each way is two of these.
pub struct Placing {
    pub start: Square,
    pub way: Square,
    pub word: String,
    pub new: Board,
    pub made: Made,
}

impl Placing {
    /// A blank is used only for a letter that has run out, and goes where it costs least.
    pub fn new(board: &Board, rack: &str, start: Square, way: Square, word: &str) -> Option<Self> {
        let mut rack = rack.to_owned();
        let mut take = |tile: char| rack.find(tile).map(|at| rack.remove(at)).is_some();
        let mut new = Board::new();
        for (square, letter) in line(start, way).zip(word.chars()) {
            match board.get(&square) {
                Some(tile) if small(*tile) == small(letter) => {}
                None if take(letter) => _ = new.insert(square, letter),
                None if take('?') => _ = new.insert(square, small(letter)),
                _ => return None,
            }
        }
        let ends = [(start.0 - way.0, start.1 - way.1), line(start, way).nth(word.chars().count())?];
        if ends.iter().any(|end| board.contains_key(end)) {
            return None;
        }
        judge(board, &new)?;
        let swaps = |new: Board| {
            let pairs = new.iter().flat_map(|one| new.iter().map(move |other| (one, other)));
            let alike = pairs.filter(|((_, blank), (_, tile))| tile.is_uppercase() && small(**tile) == **blank);
            let swapped = alike.map(|((&here, &blank), (&there, &tile))| {
                new.clone().into_iter().chain([(here, tile), (there, blank)]).collect::<Board>()
            });
            swapped.chain([new.clone()]).collect::<Vec<_>>()
        };
        let every = swaps(new).into_iter().flat_map(swaps).filter_map(|new| Some((judge(board, &new)?, new)));
        let (made, new) = every.max_by_key(|(made, _)| made.score)?;
        Some(Self { start, way, word: word.to_owned(), made, new })
    }

    pub fn command(&self) -> String {
        let column = char::from(b'A' - 1 + self.start.1 as u8);
        format!("play {column}{} {} {}", self.start.0, if self.way == DOWN { "down" } else { "across" }, self.word)
    }
}

/// The words for which these tiles are enough.
fn spelled_from(tiles: &str, set: Set) -> impl Iterator<Item = &'static String> + use<> {
    // The low six bits tell the letters of either alphabet apart, and from `?`.
    let index = |tile: char| tile as usize % 64;
    let mut supply = [0_u8; 64];
    tiles.to_uppercase().chars().for_each(|tile| supply[index(tile)] += 1);
    let (english, russian) = WORDS.split_at(WORDS.partition_point(|word| word.is_ascii()));
    if set == Set::English { english } else { russian }.iter().filter(move |word| {
        let mut left = supply;
        for letter in word.chars() {
            let tile = index(if left[index(letter)] > 0 { letter } else { '?' });
            if left[tile] == 0 {
                return false;
            }
            left[tile] -= 1;
        }
        true
    })
}

pub fn every_move(board: &Board, rack: &str) -> Vec<Placing> {
    let set = Set::of(board.values().copied().chain(rack.chars()));
    let mut moves = Vec::new();
    for (first, way) in (1..=15).flat_map(|number| [((number, 1), ACROSS), ((1, number), DOWN)]) {
        let squares = line(first, way).take(15);
        let tiles: String =
            squares.clone().filter_map(|square| board.get(&square).copied()).chain(rack.chars()).collect();
        for word in spelled_from(&tiles, set) {
            let starts = squares.clone().take(16 - word.chars().count());
            moves.extend(starts.filter_map(|start| Placing::new(board, rack, start, way, word)));
        }
    }
    moves.retain(|placing| placing.made.unknown_words().is_empty());
    moves
}

//! Follows a game with open racks, and works out from the board alone what each turn must have done.

use std::collections::{BTreeMap, BTreeSet};

use super::game::{Board, Scene, seat_in};
use super::rules::judge;
use crate::scrabble_set::{Set, value};

/// How often each thing has happened, so that a test can show that it did.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seen {
    pub words: usize,
    pub blanks: usize,
    pub bonuses: usize,
    pub exchanges: usize,
    pub passes: usize,
    pub confirmed: usize,
    pub withdrawn: usize,
    pub gone_out: usize,
    pub passed_out: usize,
}

pub struct Referee {
    pub scene: Scene,
    pub seen: Seen,
    passes: usize,
}

fn drawn_as(tile: char) -> char {
    if tile.is_lowercase() { '?' } else { tile }
}

/// What is left of a rack without these tiles, all of which it must have.
fn without(rack: &str, tiles: impl IntoIterator<Item = char>) -> String {
    let mut rest = rack.to_owned();
    for tile in tiles {
        rest.remove(rest.find(tile).unwrap_or_else(|| panic!("{rack} has no {tile} to spare")));
    }
    rest
}

fn check_tiles(scene: &Scene) {
    let on_racks: String = scene.racks().into_values().collect();
    let out = on_racks.chars().chain(scene.board.values().copied().map(drawn_as));
    let set: String = Set::of(out.clone()).tiles().into_iter().flat_map(|(tile, n)| vec![tile; n as usize]).collect();
    assert_eq!(without(&set, out).chars().count(), scene.bag);
}

impl Referee {
    pub fn new(scene: &Scene, seen: Seen) -> Self {
        assert!(scene.board.is_empty() && scene.scores.values().all(|&score| score == 0));
        assert!(
            scene.racks().keys().eq(scene.scores.keys())
                && scene.racks().values().all(|rack| rack.chars().count() == 7)
        );
        check_tiles(scene);
        Self { scene: scene.clone(), seen, passes: 0 }
    }

    /// Takes the scene after a turn. Only a word that the players have `confirmed` may be missing from the list.
    pub fn check(&mut self, after: &Scene, confirmed: bool) {
        let before = std::mem::replace(&mut self.scene, after.clone());
        let seat = before.turn();
        let mut new = after.board.clone();
        assert!(before.board.iter().all(|(square, tile)| new.remove(square) == Some(*tile)), "a tile has changed");
        check_tiles(after);
        let mut other_racks = after.racks();
        other_racks.insert(seat, before.racks()[&seat].clone());
        assert_eq!(other_racks, before.racks());

        let sheet = after.table("Moves");
        let line = sheet.iter().find(|line| !["tiles left", "went out"].contains(&line[1].as_str())).unwrap();
        let score = if new.is_empty() {
            self.check_wordless_turn(&before, &line[1])
        } else {
            self.check_word(&before, &new, &line[1], confirmed)
        };
        assert_eq!((seat_in(&line[0]), line[2].parse()), (seat, Ok(score)));

        let mut scores = before.scores.clone();
        *scores.get_mut(&seat).unwrap() += score;
        let has_gone_out = after.racks()[&seat].is_empty();
        let is_over = has_gone_out || self.passes == 2 * scores.len();
        assert_eq!(after.outcome.is_some(), is_over);
        if is_over {
            self.settle(&mut scores, has_gone_out.then_some(seat));
        } else {
            assert_eq!(Some(&after.turn()), scores.keys().find(|&&next| next > seat).or(scores.keys().next()));
        }
        assert_eq!(after.scores, scores);
    }

    fn check_word(&mut self, before: &Scene, new: &Board, listed: &str, confirmed: bool) -> i32 {
        let made = judge(&before.board, new).unwrap_or_else(|| panic!("{new:?} cannot join {:?}", before.board));
        assert_eq!(made.unknown_words().is_empty(), !confirmed, "{:?}", made.words);
        let mut listed: Vec<_> = listed.split(", ").collect();
        let mut words = made.words.clone();
        listed.sort_unstable();
        words.sort_unstable();
        assert_eq!(listed, words);

        let kept = without(&before.racks()[&before.turn()], new.values().copied().map(drawn_as));
        let drawn = without(&self.scene.racks()[&before.turn()], kept.chars());
        assert_eq!(drawn.chars().count(), new.len().min(before.bag));
        let lit = self.scene.marks.iter().filter(|mark| mark.name == "Last move").map(|mark| (mark.row, mark.column));
        assert_eq!(lit.collect::<BTreeSet<_>>(), new.keys().copied().collect());

        self.passes = 0;
        self.seen.words += 1;
        self.seen.blanks += new.values().filter(|tile| tile.is_lowercase()).count();
        self.seen.bonuses += usize::from(new.len() == 7);
        self.seen.confirmed += usize::from(confirmed);
        made.score
    }

    fn check_wordless_turn(&mut self, before: &Scene, listed: &str) -> i32 {
        assert_eq!(self.scene.bag, before.bag);
        if listed == "exchanged" {
            assert!(before.bag > 0);
            self.passes = 0;
            self.seen.exchanges += 1;
        } else {
            assert!(listed == "passed" || listed.starts_with("withdrew"), "{listed}");
            assert_eq!(self.scene.racks(), before.racks());
            self.passes += 1;
            self.seen.passes += usize::from(listed == "passed");
            self.seen.withdrawn += usize::from(listed != "passed");
        }
        0
    }

    fn settle(&mut self, scores: &mut BTreeMap<usize, i32>, gone_out: Option<usize>) {
        for (seat, rack) in self.scene.racks() {
            let left: i32 = rack.chars().map(value).sum();
            *scores.get_mut(&seat).unwrap() -= left;
            if let Some(gone_out) = gone_out {
                *scores.get_mut(&gone_out).unwrap() += left;
            }
        }
        let top = scores.values().max().unwrap();
        match scores.iter().filter(|(_, score)| *score == top).collect::<Vec<_>>()[..] {
            [(seat, _)] => assert_eq!(self.scene.prompt, format!("**Player {seat}** wins with {top}.")),
            _ => assert_eq!(self.scene.prompt, format!("The game is a tie, at {top}.")),
        }
        self.seen.gone_out += usize::from(gone_out.is_some());
        self.seen.passed_out += usize::from(gone_out.is_none());
    }
}

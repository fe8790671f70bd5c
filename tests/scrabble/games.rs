//! Whole games under the referee.

use mk61::Engine;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::game::{Game, Scene};
use super::referee::{Referee, Seen};
use super::rules::{ACROSS, DOWN, Placing, every_move};
use crate::common;

/// Plays a game with open racks to its end, and gives the scene after every turn.
pub fn play_out(game: &mut Game, seen: &mut Seen) -> Vec<Scene> {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let mut referee = Referee::new(&game.scene, *seen);
    let mut scenes = vec![game.scene.clone()];
    while game.scene.outcome.is_none() {
        let mut confirmed = false;
        if game.scene.says("the computer") {
            game.send("С/П");
        } else {
            confirmed = take_turn(game, random);
        }
        referee.check(&game.scene, confirmed);
        scenes.push(game.scene.clone());
        assert!(scenes.len() < 300, "the game goes on for ever");
    }
    *seen = referee.seen;
    scenes
}

/// Some of the rack's tiles in any order, somewhere that the rules allow.
fn any_placing(scene: &Scene, random: &mut ChaCha8Rng) -> Option<Placing> {
    (0..2_000).find_map(|_| {
        let mut tiles: Vec<char> = scene.rack.replace('?', "").chars().collect();
        tiles.shuffle(random);
        let word: String = tiles.iter().take(random.random_range(1..=4)).collect();
        let start = (random.random_range(1..=15), random.random_range(1..=15));
        Placing::new(&scene.board, &scene.rack, start, *[ACROSS, DOWN].choose(random)?, &word)
    })
}

/// A person who does a little of everything. Says whether they had a word confirmed.
fn take_turn(game: &mut Game, random: &mut ChaCha8Rng) -> bool {
    let scene = game.scene.clone();
    let placing = match random.random_range(0..12) {
        0 if scene.bag > 0 => {
            let tiles: String = scene.rack.chars().take(random.random_range(1..=scene.bag.min(7))).collect();
            game.send(&format!("exchange {tiles}"));
            return false;
        }
        1 => None,
        2..=4 => any_placing(&scene, random),
        _ => every_move(&scene.board, &scene.rack).into_iter().max_by_key(|placing| placing.new.len()),
    };
    let Some(placing) = placing else {
        game.send("pass");
        return false;
    };
    assert!(game.send(&placing.command()).says(&format!(" for {}.", placing.made.score)), "{}", game.scene.prompt);
    assert_eq!(game.scene.board, scene.board);
    let unknown = placing.made.unknown_words();
    assert_eq!(game.send("accept").says("Challenge"), !unknown.is_empty());
    if unknown.is_empty() {
        return false;
    }
    let challenged: Vec<_> = game.scene.prompt.split("**").nth(1).unwrap().split(", ").collect();
    let is_challenged = |word: &&String| challenged.iter().any(|other| other.to_lowercase() == word.to_lowercase());
    assert!(challenged.len() == unknown.len() && unknown.iter().all(is_challenged));
    let confirmed = random.random();
    game.send(if confirmed { "confirm" } else { "withdraw" });
    confirmed
}

#[test]
fn games_of_one_to_four_players_keep_the_rules() {
    play_four_games("en");
}

#[test]
fn and_so_they_do_in_russian() {
    play_four_games("ru");
}

fn play_four_games(language: &str) {
    let mut seen = Seen::default();
    for (seed, players) in (1..).zip([
        "player1=none player2=none player3=person",
        "player1=person player2=4",
        "player1=3 player2=none player3=person player4=1",
        "player1=person player2=person player3=2 player4=person",
    ]) {
        play_out(
            &mut Game::new(&Engine::Builtin, seed, &format!("language={language} open_racks=on {players}")),
            &mut seen,
        );
    }
    let Seen { words, blanks, bonuses, exchanges, passes, confirmed, withdrawn, gone_out, .. } = seen;
    assert!(words > 80 && blanks > 4 && bonuses > 0 && exchanges > 0 && passes > 0, "{seen:?}");
    assert!(confirmed > 0 && withdrawn > 0 && gone_out > 0, "{seen:?}");
}

#[test]
fn a_game_ends_when_everyone_has_passed_twice_running() {
    let mut game = Game::new(&Engine::Builtin, 1, "open_racks=on player2=person player4=person");
    let mut referee = Referee::new(&game.scene, Seen::default());
    for turn in 0..12 {
        let line = if turn == 5 { format!("exchange {}", game.scene.rack) } else { "pass".to_owned() };
        referee.check(game.send(&line), false);
    }
    assert_eq!(referee.seen.passed_out, 1);
    assert_eq!(game.send("С/П"), &referee.scene, "a stray С/П changes nothing");
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn both_engines_play_the_same_game() {
    let play = |engine| play_out(&mut Game::new(engine, 5, "open_racks=on player2=4"), &mut Seen::default());
    assert!(play(&Engine::Builtin) == play(&common::chips()));
}

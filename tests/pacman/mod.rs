//! The bundled Pac-Man, played through the command line under a referee.

mod game;
mod player;
mod referee;

use game::{Game, Scene, WAYS};
use mk61::Engine;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use referee::Referee;

on_both_engines!(thousands_of_random_ticks_keep_the_rules);

fn thousands_of_random_ticks_keep_the_rules(engine: &Engine) {
    let (mut game, rng) = (Game::new(engine, 1, 1), &mut ChaCha8Rng::seed_from_u64(1));
    let mut referee = Referee::new(game.start());
    let mut games = 0;
    for _ in 0..2_000 {
        // Keys that are all random would seldom get him as far as an energiser.
        let key =
            if rng.random_bool(0.6) { player::choose_key(&referee) } else { [2, 4, 5, 6, 8][rng.random_range(0..5)] };
        referee.check(key, game.tick(key));
        if referee.scene.is_lost {
            let seen = std::mem::take(&mut referee.seen);
            referee = Referee::new(game.start());
            referee.seen = seen;
            games += 1;
        }
    }
    let seen = referee.seen;
    assert!(games > 0 && seen.forks > 400 && seen.reversals > 40 && seen.shy_clydes > 50, "{seen:?}");
    assert!(seen.ghosts_eaten > 0 && seen.ghosts_home > 0 && seen.deaths > 3, "{seen:?}");
}

fn play_until(game: &mut Game, referee: &mut Referee, is_done: impl Fn(&Scene) -> bool) {
    for _ in 0..5_000 {
        if is_done(&referee.scene) {
            return;
        }
        assert!(!referee.scene.is_lost, "lost with {} left to eat", referee.scene.food());
        let key = player::choose_key(referee);
        referee.check(key, game.tick(key));
    }
    panic!("the player got nowhere");
}

#[test]
fn the_maze_is_whole() {
    let scene = Game::new(&Engine::Builtin, 1, 1).start();
    assert_eq!((scene.dots.len(), scene.energisers.len(), scene.walls.last()), (244, 4, Some(&(27, 30))));
    assert!(scene.symbols.is_empty());
    for &dot in &scene.dots {
        assert!(WAYS.iter().filter(|(way, _)| scene.is_open(game::next(dot, *way))).count() > 1, "{dot:?}");
    }
}

#[test]
fn a_scripted_player_clears_levels_and_earns_a_life() {
    let mut game = Game::new(&Engine::Builtin, 1, 1);
    let mut referee = Referee::new(game.start());
    play_until(&mut game, &mut referee, |scene| scene.level == 2);
    assert_eq!((referee.seen.fruit, referee.scene.food()), (2, 248));
    play_until(&mut game, &mut referee, |scene| scene.score >= 10_000);
    assert_eq!(referee.seen.extra_lives, 1);
}

#[test]
fn level_256_goes_on_after_its_last_dot() {
    let mut game = Game::new(&Engine::Builtin, 256, 1);
    let mut referee = Referee::new(game.start());
    let opening = referee.scene.clone();
    assert!(opening.symbols.len() > 250 && opening.symbols.iter().all(|&(column, _)| column >= 14));
    assert_eq!(opening.dots.iter().filter(|&&(column, _)| column >= 14).count(), 9);

    play_until(&mut game, &mut referee, |scene| scene.food() == 0);
    while !referee.scene.is_lost {
        referee.check(5, game.tick(5));
        assert_eq!((referee.scene.level, referee.scene.food()), (256, 0));
    }
}

//! Ghosts against a model of its rules, on both engines.

mod game;
mod rules;

use std::collections::BTreeMap;

use game::{End, Game};
use mk61::Engine;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rules::{CORNERS, DOTS, Mode, STEPS, Square, beyond, distance_squared};

on_both_engines!(
    ghosts_chase_their_own_targets_from_anywhere,
    clyde_turns_shy_at_nine_squares,
    ghosts_scatter_to_their_corners_and_keep_moving,
    each_ghost_catches,
    chase_and_scatter_take_turns,
    energisers_frighten_for_three_turns,
    frightened_ghosts_go_every_way,
    dots_out_of_turn_stay_uneaten,
    careful_players_win_and_reckless_ones_lose,
);

/// Each choice of the `wave` setting, with what it makes the clock lose each turn.
const WAVES: [(&str, i32); 3] = [("6", 416), ("8", 412), ("12", 408)];
/// Clocks that give each mode on the next turn.
const CHASE: i32 = -1;
const SCATTER: i32 = -101;
const FRIGHTENED: i32 = 1_601;
const RIGHT: Square = (1, 0);

fn usual(engine: &Engine) -> Game {
    Game::start(engine, WAVES[0].0, WAVES[0].1)
}

/// Every offset within reach whose two parts add up to an odd number, as a ghost's does after the player's step.
fn odd_offsets(reach: i32) -> impl Iterator<Item = Square> {
    (-reach..=reach).flat_map(move |x| (-reach..=reach).map(move |y| (x, y))).filter(|(x, y)| (x + y) % 2 != 0)
}

/// Heads for the next dot. A careful player keeps off the squares next to a ghost.
fn choose(game: &Game, careful: bool, rng: &mut ChaCha8Rng) -> Square {
    let (world, mut steps) = (game.world, STEPS);
    steps.shuffle(rng);
    let cost = |&step: &Square| {
        let (next, dot) = (beyond(world.player, step, 1), DOTS[world.eaten]);
        let risky = world.ghosts.iter().any(|&ghost| distance_squared(ghost, next) == 1);
        (careful && risky, (next.0 - dot.0).abs() + (next.1 - dot.1).abs())
    };
    steps.into_iter().min_by_key(cost).unwrap()
}

fn ghosts_chase_their_own_targets_from_anywhere(engine: &Engine) {
    let (started, mut rng) = (usual(engine), ChaCha8Rng::seed_from_u64(1));
    for reach in [3, 8, 25] {
        let offsets: Vec<Square> = odd_offsets(reach).collect();
        for step in STEPS.repeat(40) {
            let arrival = (rng.random_range(-5..14), rng.random_range(-5..20));
            let ghosts = [(); 4].map(|()| beyond(arrival, offsets[rng.random_range(0..offsets.len())], 1));
            let mut game = started
                .with(|world| (world.player, world.ghosts, world.clock) = (beyond(arrival, step, -1), ghosts, CHASE));
            game.turn(step);
            assert_eq!(game.world.mode(), Mode::Chase);
        }
    }
}

fn clyde_turns_shy_at_nine_squares(engine: &Engine) {
    let started = usual(engine);
    // A ghost's distance is odd along the squares, so these lie on both sides of nine as near as any can.
    for offset in odd_offsets(11).filter(|&offset| (61..=125).contains(&distance_squared(offset, (0, 0)))) {
        let mut game = started.with(|world| {
            (world.player, world.clock) = ((2, 3), CHASE);
            world.ghosts = [(20, 21), (20, 21), (20, 21), beyond((3, 3), offset, 1)];
        });
        assert_eq!(game.turn(RIGHT), None);
    }
}

fn ghosts_scatter_to_their_corners_and_keep_moving(engine: &Engine) {
    let mut game = usual(engine).with(|world| world.player = (40, 7));
    let mut at_home = [0; 4];
    for _ in 0..20 {
        game = game.with(|world| world.clock = SCATTER);
        assert_eq!(game.turn(RIGHT), None);
        for (index, visits) in at_home.iter_mut().enumerate() {
            *visits += usize::from(game.world.ghosts[index] == CORNERS[index]);
        }
    }
    assert!(at_home.iter().all(|&visits| visits >= 2), "{at_home:?}");
}

fn each_ghost_catches(engine: &Engine) {
    let (started, arrival) = (usual(engine), (7, 6));
    // From these sides the player's square is on each ghost's way to its corner.
    for (index, side) in [(6, 6), (7, 5), (7, 7), (6, 6)].into_iter().enumerate() {
        let mut game = started.with(|world| {
            (world.player, world.ghosts, world.clock) = (beyond(arrival, (-1, 0), -1), [(20, 20); 4], SCATTER);
            world.ghosts[index] = side;
        });
        assert_eq!(game.turn((-1, 0)), Some(End::Caught(index)));
    }
}

fn chase_and_scatter_take_turns(engine: &Engine) {
    for (wave, tick) in WAVES {
        let mut game = Game::start(engine, wave, tick).with(|world| world.player = (20, 7));
        let mut modes = vec![game.world.mode()];
        for _ in 0..50 {
            assert_eq!(game.turn(RIGHT), None);
            modes.push(game.world.mode());
        }
        assert_eq!(modes[0], Mode::Scatter);
        let spells: Vec<usize> = modes.chunk_by(|one, next| one == next).map(<[Mode]>::len).collect();
        let length: usize = wave.parse().unwrap();
        let whole = &spells[..spells.len() - 1];
        assert!(whole.len() >= 4 && whole.iter().all(|spell| (length..=length + 1).contains(spell)), "{spells:?}");
    }
}

fn energisers_frighten_for_three_turns(engine: &Engine) {
    for (wave, tick) in WAVES {
        let mut game = Game::start(engine, wave, tick);
        for (index, &dot) in DOTS[..9].iter().enumerate() {
            game = game.with(|world| {
                world.player = beyond(dot, RIGHT, -1);
                world.ghosts = [beyond(dot, (-20, 1), 1); 4];
            });
            let modes = [(); 4].map(|()| {
                assert_eq!(game.turn(RIGHT), None);
                game.world.mode()
            });
            let first = if index % 2 == 1 { Mode::Frightened } else { Mode::Chase };
            assert_eq!((game.world.eaten, modes), (index + 1, [first, first, first, Mode::Chase]), "wave {wave}");
        }
    }
}

fn frightened_ghosts_go_every_way(engine: &Engine) {
    let (mut game, mut rng) = (usual(engine), ChaCha8Rng::seed_from_u64(2));
    let mut counts = BTreeMap::<_, usize>::new();
    for _ in 0..250 {
        let ghosts = [(); 4].map(|()| (2 * rng.random_range(1..7), 2 * rng.random_range(3..7)));
        let clock = FRIGHTENED - game.world.tick * rng.random_range(0..3);
        game = game.with(|world| (world.player, world.ghosts, world.clock) = ((4, 2), ghosts, clock));
        assert_eq!((game.turn(RIGHT), game.world.mode()), (None, Mode::Frightened));
        for (index, (before, after)) in ghosts.into_iter().zip(game.world.ghosts).enumerate() {
            *counts.entry((index, beyond(after, before, -1))).or_default() += 1;
        }
    }
    assert!(counts.len() == 16 && counts.values().all(|count| (25..=100).contains(count)), "{counts:?}");
}

fn dots_out_of_turn_stay_uneaten(engine: &Engine) {
    let started = usual(engine);
    for &dot in &DOTS[1..] {
        let mut game = started
            .with(|world| (world.player, world.ghosts) = (beyond(dot, RIGHT, -1), [beyond(dot, (-20, 1), 1); 4]));
        assert_eq!((game.turn(RIGHT), game.world.eaten), (None, 0));
    }
}

fn careful_players_win_and_reckless_ones_lose(engine: &Engine) {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for ((wave, tick), fewest_wins) in WAVES.into_iter().zip([3, 2, 1]) {
        let started = Game::start(engine, wave, tick);
        let [careful, reckless] = [true, false].map(|careful| {
            let ends = [(); 4].map(|()| {
                let mut game = started.clone();
                (0..400).find_map(|_| game.turn(choose(&game, careful, &mut rng)))
            });
            ends.into_iter().filter(|&end| end == Some(End::Won)).count()
        });
        assert!(careful >= fewest_wins && reckless == 0, "wave {wave}: {careful} and {reckless} wins of 4");
    }
}

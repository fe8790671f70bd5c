//! The hunter against a model of its rules, on both engines.

mod eye;
mod game;
mod rules;

use std::collections::{BTreeMap, BTreeSet};

use game::Game;
use mk61::Engine;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rules::{Hunt, LOST, SEED_SCALE, Settings, Sight, USUAL, WON};

on_both_engines!(
    the_presets_are_those_of_the_rules,
    every_position_shows_its_picture,
    every_move_is_made,
    every_shot_ends_as_the_rules_say,
    any_negative_number_declines_and_any_other_shoots,
    the_attack_radius_can_be_set,
    the_top_speed_can_be_set,
    the_descriptions_patches_are_the_settings,
    the_number_grows_with_difficulty_and_tiredness,
    past_eight_digits_the_flashes_are_not_enough,
    whole_games_are_won_and_lost,
);

const ATTACK: (i64, i64) = (1, -1);
const IN_LINE: (i64, i64) = (0, 4);

fn square(reach: i64) -> impl Iterator<Item = (i64, i64)> {
    (-reach..=reach).flat_map(move |x| (-reach..=reach).map(move |y| (x, y)))
}

/// Seeds of the kind that a package draws, led by the extreme and the round ones.
fn seeds(count: usize) -> Vec<i64> {
    let mut rng = ChaCha8Rng::seed_from_u64(61);
    let awkward = [1, SEED_SCALE - 1, SEED_SCALE / 2, SEED_SCALE / 10, 8_584_074];
    awkward.into_iter().chain(std::iter::repeat_with(|| rng.random_range(1..SEED_SCALE))).take(count).collect()
}

fn the_presets_are_those_of_the_rules(engine: &Engine) {
    let game = Game::load(engine, USUAL);
    let presets =
        [(0xA, 43), (0xC, 55_555_555), (0xD, 60), (0xE, 98), (2, 10), (3, 3), (4, 0), (6, -5), (7, 1), (9, 5)];
    assert_eq!([0, 1, 5, 8].map(|register| game.register(register)), [0.0; 4]);
    for (register, value) in presets {
        assert_eq!(game.register(register), f64::from(value), "R{register:x}");
    }
    assert!((1..SEED_SCALE).contains(&game.hunt.seed));
    let unset = mk61::formats::Program::bundled("hunter").unwrap().load(engine, &Default::default()).unwrap();
    assert_eq!(unset.memory().program, game.calculator.memory().program);
}

fn every_position_shows_its_picture(engine: &Engine) {
    let game = Game::load(engine, USUAL);
    for position in square(10).chain([(18, 0), (0, -19), (-99, 0), (49, -50), (1, 98)]) {
        game.started_at(position);
    }
    assert_eq!(game.started_at((-5, 1)).1, Sight::Picture("8.-----Г-".to_owned()));
    assert_eq!(game.started_at((2, -1)).1, Sight::Picture("8.--C----".to_owned()));
}

fn every_move_is_made(engine: &Engine) {
    let (game, _) = Game::load(engine, USUAL).started_at((3, -2));
    let ends = square(2).map(|step| {
        let mut game = game.clone();
        game.walk(step);
        game.hunt.beast
    });
    assert_eq!(ends.collect::<BTreeSet<_>>().len(), 25);
}

fn every_shot_ends_as_the_rules_say(engine: &Engine) {
    let loaded = Game::load(engine, USUAL);
    let positions = (1..=7).map(|distance| (-distance, 0)).chain([ATTACK, IN_LINE]);
    for (position, hit) in positions.flat_map(|position| [(position, true), (position, false)]) {
        for (cartridges, lives) in [(10, 3), (2, 2), (2, 1), (1, 2), (1, 1)] {
            let (mut game, _) =
                loaded.with(|hunt| (hunt.cartridges, hunt.lives) = (cartridges, lives)).started_at(position);
            let number = game.fire("0");
            let end = game.answer(number + i64::from(!hit));
            assert_eq!(end == Some(WON), hit && lives == 1);
            if end.is_none() {
                game.walk((2, -1));
            }
        }
    }
}

fn any_negative_number_declines_and_any_other_shoots(engine: &Engine) {
    let loaded = Game::load(engine, USUAL);
    for (position, end) in [(ATTACK, Some(LOST)), (IN_LINE, None), ((7, 0), None)] {
        let (offer, _) = loaded.started_at(position);
        for number in [-1, -7, -12_345] {
            let mut game = offer.clone();
            assert_eq!(game.decline(number), end);
            if end.is_none() {
                game.walk((-1, 2));
            }
        }
        for keys in ["", "0", "4 2", "↔", "П→x 0", "Cx В↑ В↑ В↑"] {
            let mut game = offer.clone();
            let number = game.fire(keys);
            assert_eq!((game.answer(number), game.hunt.lives), (None, 2), "{keys}");
        }
    }
}

fn the_attack_radius_can_be_set(engine: &Engine) {
    for radius in 0..=7 {
        let loaded = Game::load(engine, Settings { radius, ..USUAL });
        for position in (1..=8).flat_map(|distance| [(0, -distance), (1 - distance, 1)]) {
            if let (mut game, Sight::Shot { .. }) = loaded.started_at(position) {
                assert_eq!(game.decline(-1).is_some(), game.hunt.distance() <= radius);
            }
        }
    }
}

fn the_top_speed_can_be_set(engine: &Engine) {
    for top_speed in 0..=4 {
        let loaded = Game::load(engine, Settings { top_speed, ..USUAL });
        let speeds = seeds(40).into_iter().flat_map(|seed| {
            let mut game = loaded.with(|hunt| (hunt.seed, hunt.beast) = (seed, (20, 20)));
            game.start();
            [6, 7].map(|register| game.register(register) as i64 - 20)
        });
        assert_eq!(speeds.collect::<BTreeSet<_>>(), (-top_speed..=top_speed).collect());
    }
}

/// The other tests play with the settings, so they hold for these patches too.
fn the_descriptions_patches_are_the_settings(engine: &Engine) {
    const NO_OPERATION: u8 = 0x54;
    let steps = |settings| Game::load(engine, settings).calculator.memory().program;
    let patched = |patch: &[(usize, u8)]| {
        let mut program = steps(USUAL);
        patch.iter().for_each(|&(step, code)| program[step] = code);
        program
    };
    for speed in 0..=4 {
        assert_eq!(
            patched(&[(103, speed), (100, 2 * speed + 1)]),
            steps(Settings { top_speed: speed.into(), ..USUAL })
        );
    }
    for moves in 1..=9 {
        assert_eq!(patched(&[(65, moves)]), steps(Settings { tiring: Some(moves.into()), ..USUAL }));
    }
    assert_eq!(
        patched(&[64, 65, 66, 67, 68].map(|step| (step, NO_OPERATION))),
        steps(Settings { tiring: None, ..USUAL })
    );
}

fn the_number_grows_with_difficulty_and_tiredness(engine: &Engine) {
    let levels = (1..=8).map(|level| (level, Some(9), 1, level));
    let tirings = (1..=9).flat_map(|every| [(2, Some(every), 2 * every - 1, 3), (2, Some(every), 2 * every, 4)]);
    for (level, tiring, moves, digits) in levels.chain(tirings).chain([(5, None, 500, 5)]) {
        let loaded = Game::load(engine, Settings { level, tiring, ..USUAL });
        let numbers = seeds(6).into_iter().map(|seed| {
            let (mut game, _) = loaded.with(|hunt| (hunt.seed, hunt.moves) = (seed, moves - 1)).started_at((7, 0));
            let number = game.fire("0");
            assert_eq!((game.answer(number), game.hunt.lives), (None, 2));
            number
        });
        let numbers: Vec<i64> = numbers.collect();
        assert_eq!(numbers.iter().max().unwrap().to_string().len() as i64, digits, "{numbers:?}");
        assert!(numbers.iter().any(|number| number % 10 != numbers[0] % 10), "{numbers:?}");
    }
}

fn past_eight_digits_the_flashes_are_not_enough(engine: &Engine) {
    let (mut game, _) = Game::load(engine, USUAL).with(|hunt| hunt.moves = 45).started_at(IN_LINE);
    let number = game.fire("0");
    assert_eq!((game.answer(number), game.hunt.lives, game.hunt.cartridges), (None, 3, 9));
}

/// Heads for a square four away from the beast, in line with it or, if that takes too long, nearly. One in three players never hits.
fn whole_games_are_won_and_lost(engine: &Engine) {
    let loaded = Game::load(engine, USUAL);
    let (mut ends, mut speeds) = (BTreeMap::<_, usize>::new(), BTreeMap::<_, usize>::new());
    let games = if engine.rom().is_some() { 250 } else { 1_000 };
    for (index, seed) in seeds(games).into_iter().enumerate() {
        let mut game = loaded.with(|hunt| hunt.seed = seed);
        let mut sight = game.start();
        let end = loop {
            let end = match sight {
                Sight::Caught => Some(LOST),
                Sight::Shot { .. } => {
                    let number = game.fire("0");
                    game.answer(if index % 3 == 2 { number ^ 1 } else { number })
                }
                Sight::TooFar | Sight::Picture(_) => None,
            };
            if let Some(end) = end {
                break end;
            }
            assert!(game.hunt.moves < 300, "the game stalls: {:?}", game.hunt);
            let (x, y) = game.hunt.beast;
            let (dx, dy) = ((x + 4).clamp(-2, 2), (y + game.hunt.moves / 100).clamp(-2, 2));
            sight = game.walk((dx, dy));
            for speed in [game.register(6) as i64 - x + dx, game.register(7) as i64 - y + dy] {
                *speeds.entry(speed).or_default() += 1;
            }
        };
        *ends.entry(end).or_default() += 1;
    }
    assert!(ends[WON] > games * 2 / 5 && ends[LOST] >= games / 3, "{ends:?}");
    let total: usize = speeds.values().sum();
    assert!(speeds.keys().copied().eq(-2..=2), "{speeds:?}");
    assert!(speeds.values().all(|count| (15..25).contains(&(count * 100 / total))), "{speeds:?}");
}

/// The games above hold the program's generator to the model's, so this goes for every seed.
#[test]
fn the_generator_seldom_repeats_within_a_long_game_and_spreads_pairs_of_speeds_evenly() {
    let (mut pairs, mut repeating) = (BTreeMap::<_, usize>::new(), 0);
    for seed in seeds(2_000) {
        let mut hunt = Hunt::new(USUAL, seed);
        let mut states = BTreeSet::new();
        for _ in 0..50 {
            *pairs.entry((hunt.speed(), hunt.speed())).or_default() += 1;
            states.insert(hunt.seed);
        }
        repeating += usize::from(states.len() < 50);
    }
    assert!(repeating < 20, "{repeating}");
    assert!(pairs.len() == 25 && pairs.values().all(|count| (3_600..4_400).contains(count)), "{pairs:?}");
}

use mk61::Engine;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::player::Player;
use super::shuffling;

on_both_engines!(
    whole_games_are_answered_truly,
    any_seed_hides_what_the_generator_says,
    the_tenth_guess_is_the_last,
    a_repeated_digit_costs_no_guess,
);

const GUESSES_LEFT: usize = 1;
const GENERATOR: usize = 9;

fn digits(number: u64) -> [u64; 4] {
    [1000, 100, 10, 1].map(|place| number / place % 10)
}

fn is_legal(number: &u64) -> bool {
    let digits = digits(*number);
    (1..4).all(|place| !digits[..place].contains(&digits[place]))
}

fn legal_numbers() -> Vec<u64> {
    (0..10_000).filter(is_legal).collect()
}

/// Bulls in the tens and cows in the units.
fn score(guess: u64, secret: u64) -> u64 {
    let secret = digits(secret);
    let worth = |(digit, hidden)| if digit == hidden { 10 } else { u64::from(secret.contains(&digit)) };
    digits(guess).into_iter().zip(secret).map(worth).sum()
}

/// The generator's state once a new game has been set up.
fn hidden_after(state: u64) -> u64 {
    let state = shuffling::next(state);
    if is_legal(&(state / 1000)) { state } else { hidden_after(state) }
}

/// Gives the secret.
fn new_game(player: &mut Player, keys: &str) -> u64 {
    let hidden = hidden_after(shuffling::state(player.register(GENERATOR)));
    assert_eq!(player.keys(keys), 10.0);
    assert_eq!(player.register(GENERATOR), hidden as f64 / 1e7);
    hidden / 1000
}

fn check_guess(player: &mut Player, guess: u64, secret: u64) {
    let answer = (100 * guess + score(guess, secret)) as f64 / 100.0;
    assert_eq!(player.keys(&format!("{guess} С/П")), answer, "the secret is {secret:04}");
}

fn whole_games_are_answered_truly(engine: &Engine) {
    let mut player = Player::new("bulls-and-cows", engine);
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..30 {
        let secret = new_game(&mut player, "С/П");
        let mut candidates = legal_numbers();
        while let Some(&guess) = candidates.choose(&mut rng) {
            check_guess(&mut player, guess, secret);
            candidates.retain(|&other| other != guess && score(guess, other) == score(guess, secret));
        }
    }
}

fn any_seed_hides_what_the_generator_says(engine: &Engine) {
    let mut player = Player::new("bulls-and-cows", engine);
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let edges = [0, 1, 10, 1_000_000, 5_000_000, 9_999_999];
    for seed in edges.into_iter().chain((0..100).map(|_| rng.random_range(1..10_000_000))) {
        player.set_register(GENERATOR, f64::from(seed) / 1e7);
        new_game(&mut player, "В/О С/П");
    }
}

fn the_tenth_guess_is_the_last(engine: &Engine) {
    let mut player = Player::new("bulls-and-cows", engine);
    let secret = new_game(&mut player, "В/О С/П");
    let wrong = if secret == 1234 { 5678 } else { 1234 };
    (0..9).for_each(|_| check_guess(&mut player, wrong, secret));
    check_guess(&mut player.clone(), secret, secret);
    assert_eq!(shuffling::state(-player.keys(&format!("{wrong} С/П"))) / 1000, secret);
    new_game(&mut player, "С/П");
}

fn a_repeated_digit_costs_no_guess(engine: &Engine) {
    let mut player = Player::new("bulls-and-cows", engine);
    let secret = new_game(&mut player, "В/О С/П");
    for guess in ["1123", "1213", "1231", "1223", "1232", "1233", "9999", "12", "0", "1e20"] {
        assert_eq!(player.keys(&format!("{guess} С/П")), 0.0, "{guess}");
    }
    assert_eq!(player.register(GUESSES_LEFT), 10.0);
    assert_eq!(player.keys("-1234.56 С/П"), (123_400 + score(1234, secret)) as f64 / 100.0);
}

/// The program holds a set of digits as one product, which must never seem to hold any other digit.
#[test]
fn every_set_of_digits_is_told_from_every_other_digit() {
    let mut player = Player::new("bulls-and-cows", &Engine::Builtin);
    for secret in legal_numbers().into_iter().filter(|&number| digits(number).is_sorted()) {
        let before = (0..).find(|&state| shuffling::next(state) / 1000 == secret).unwrap();
        player.set_register(GENERATOR, before as f64 / 1e7);
        assert_eq!(new_game(&mut player, "В/О С/П"), secret);
        [1032, 5476, 9810].into_iter().for_each(|guess| check_guess(&mut player, guess, secret));
    }
}

#[test]
fn secrets_are_equally_likely() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let mut counts = vec![0; 10_000];
    (0..100_000).for_each(|_| counts[hidden_after(rng.random_range(1..10_000_000)) as usize / 1000] += 1);
    let counts: Vec<u32> = legal_numbers().into_iter().map(|secret| counts[secret as usize]).collect();
    shuffling::assert_fair(&counts, &[1; 5040]);
}

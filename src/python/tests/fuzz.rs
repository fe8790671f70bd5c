//! No source may crash or hang the compiler. These are real programs, with their words shuffled.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{as_cartridge, compile, sources_in};
use crate::machine::Language;
use crate::python::options::{Optimisation, Options};

const ODDITIES: [&str; 30] = [
    "0",
    "-1",
    "0.5",
    "1e99",
    "1e-99",
    "-1e99",
    "99999999",
    "10**20",
    "[]",
    "()",
    "''",
    "'a'",
    "'ab'",
    "[0]",
    "[[1], [2]]",
    "(1, 2)",
    "True",
    "x",
    "r3",
    "ю",
    "len",
    "min",
    "range",
    "input()",
    "print",
    "\r",
    "\0",
    "\u{2028}",
    "\t",
    "random",
];

/// Words, and the single characters between them.
fn pieces(source: &str) -> Vec<&str> {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (mut pieces, mut rest) = (Vec::new(), source);
    while let Some(first) = rest.chars().next() {
        let length =
            if is_word(first) { rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()) } else { first.len_utf8() };
        pieces.push(&rest[..length]);
        rest = &rest[length..];
    }
    pieces
}

fn mutated(source: &str, chance: &mut ChaCha8Rng) -> String {
    let mut lines: Vec<String> = source.lines().map(str::to_owned).collect();
    let all = pieces(source);
    let words: Vec<&str> = all.iter().copied().filter(|piece| piece.starts_with(char::is_alphanumeric)).collect();
    for _ in 0..chance.random_range(1..=3) {
        let (at, other) = (chance.random_range(0..lines.len()), chance.random_range(0..lines.len()));
        let line = lines[at].clone();
        let mut parts = pieces(&line);
        let places: Vec<usize> =
            (0..parts.len()).filter(|&place| parts[place].starts_with(char::is_alphanumeric)).collect();
        match (chance.random_range(0..10), places.choose(chance)) {
            (0, _) | (_, None) => lines.swap(at, other),
            (1, _) => lines[at].clear(),
            (kind, Some(&place)) => {
                let choices: &[&str] = [&all[..], &ODDITIES, &words][usize::from(kind > 2) + usize::from(kind > 5)];
                parts[place] = choices.choose(chance).unwrap();
                lines[at] = parts.concat();
            }
        }
    }
    lines.join("\n")
}

/// Gives how many were accepted.
fn fuzz(count: u64) -> u64 {
    let sources: Vec<String> = ["tests/python/programs", "tests/python/tasks", "programs"]
        .into_iter()
        .flat_map(sources_in)
        .map(|(_, source)| source)
        .collect();
    let is_accepted = |&seed: &u64| {
        let mut chance = ChaCha8Rng::seed_from_u64(seed);
        let source = mutated(sources.choose(&mut chance).unwrap(), &mut chance);
        let switched_off = Optimisation::ALL.into_iter().filter(|_| chance.random_ratio(1, 8)).collect();
        let options = Options { switched_off, ..if seed % 2 == 0 { as_cartridge() } else { Options::default() } };
        let outcome = std::panic::catch_unwind(|| compile(&source, &options))
            .unwrap_or_else(|_| panic!("seed {seed}:\n{source}"));
        // Only the assembler's refusal of our own output names no line.
        outcome
            .inspect_err(|error| assert!(error.line().is_some(), "{}\n{source}", error.render(Language::English)))
            .is_ok()
    };
    (0..count).filter(is_accepted).count() as u64
}

#[test]
fn damaged_programs_compile_or_are_refused() {
    assert!(fuzz(300) > 100);
}

#[test]
#[ignore = "long"]
fn long_run() {
    let (_, count, _) = super::oracle::long_run(300_000);
    println!("{} of {count} were accepted", fuzz(count as u64));
}

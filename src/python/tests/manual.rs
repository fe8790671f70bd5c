//! The manual's examples and its table of sizes must be true, and the bundled examples must fit the calculator.

use super::{compile, run, sources_in};
use crate::calculator::Engine;
use crate::python::Options;

const MANUAL: &str = include_str!("../../../docs/python.md");
/// The best total of any other compiler.
const TO_BEAT: usize = 315;

fn steps(source: &str) -> usize {
    let listing = compile(source, &Options::default()).unwrap().listing;
    assert!(listing.cartridge.is_none(), "{source}");
    listing.code.len()
}

#[test]
fn the_table_of_sizes_is_true() {
    let sizes: Vec<(String, usize)> =
        sources_in("tests/python/tasks").into_iter().map(|(name, source)| (name, steps(&source))).collect();
    let total: usize = sizes.iter().map(|(_, size)| size).sum();
    assert!(sizes.len() == 11 && total <= TO_BEAT, "{sizes:?}");
    for (name, size) in &sizes {
        assert!(MANUAL.contains(&format!("/{name}) | {size} |")), "{sizes:?}");
    }
    assert!(MANUAL.contains(&format!("| **Total** | **{total}** |")), "{total}");
}

/// Each `python` block is followed by a `text` block with what it asks and prints. An answer starts with `> `.
#[test]
fn the_examples_do_what_the_manual_shows() {
    let blocks = |kind| MANUAL.split("```").filter_map(move |block| block.strip_prefix(kind));
    assert!(blocks("python\n").count() >= 3 && blocks("python\n").count() == blocks("text\n").count());
    for (source, dialogue) in blocks("python\n").zip(blocks("text\n")) {
        let answers: Vec<&str> = dialogue.lines().filter_map(|line| line.strip_prefix("> ")).collect();
        let shown: Vec<&str> = dialogue.lines().filter(|line| !line.starts_with("> ")).collect();
        let output = run(source, &Options::default(), &Engine::Builtin, &answers).output;
        assert_eq!(output.lines().collect::<Vec<_>>(), shown);
    }
}

#[test]
fn pig_fits_a_real_calculator_and_either_side_can_win() {
    let source = include_str!("../../../programs/pig.py");
    assert!(steps(source) <= 105);
    let answers = ["1", "1", "0"].repeat(200);
    let endings = (0..12).map(|seed| {
        let output = run(source, &Options { seed, ..Options::default() }, &Engine::Builtin, &answers).output;
        let ending = output.lines().last().unwrap().strip_prefix("The game is over. You have ").unwrap();
        let (yours, mine) = ending.split_once(" and I have ").unwrap();
        let has_won = yours.parse::<u32>().unwrap() >= 50;
        assert_ne!(has_won, mine.parse::<u32>().unwrap() >= 50, "{output}");
        has_won
    });
    assert_eq!(endings.collect::<std::collections::BTreeSet<_>>().len(), 2);
}

//! The whole machine at the checkpoints of tests/vectors/states.jsonl.

use serde::Deserialize;

use super::{ALWAYS_COMPILED, ALWAYS_TRACED, real_image};
use crate::chips::Word;
use crate::chips::board::{Board, Inputs};
use crate::chips::ik13::Ik13;
use crate::chips::rom::Rom;
use crate::machine::{Angle, Cycles, Model};
use crate::testing;

#[derive(Deserialize)]
struct Case {
    name: String,
    model: Model,
    steps: Vec<Checkpoint>,
}

#[derive(Deserialize)]
struct Checkpoint {
    cycles: Cycles,
    key: Option<String>,
    angle: String,
    chips: Vec<Chip>,
    ring: Vec<String>,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Chip {
    r: String,
    st: String,
    s: u8,
    s1: u8,
    l: u8,
    t: u8,
}

fn hex(word: &Word) -> String {
    word.iter().map(|nibble| format!("{nibble:X}")).collect()
}

fn describe(chip: &Ik13) -> Chip {
    Chip { r: hex(&chip.r), st: hex(&chip.st), s: chip.s, s1: chip.s1, l: chip.l.into(), t: chip.t.into() }
}

fn check(run_to_scan: impl Fn(&mut Board, Inputs, Cycles) -> Option<u8>) {
    let lines = include_str!("../../../tests/vectors/states.jsonl").lines();
    let cases: Vec<Case> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(cases.len(), 3);
    for Case { name, model, steps } in cases {
        let mut board = Board::power_on(model);
        for step in steps {
            let angle = Angle::ALL.into_iter().find(|angle| angle.name() == step.angle).unwrap();
            let inputs = Inputs { key: step.key.as_deref().map(testing::key), angle };
            let deadline = board.cycles + step.cycles;
            while run_to_scan(&mut board, inputs, deadline).is_some() {}

            let place = format!("{name}, {model}, cycle {}", deadline.0);
            assert_eq!(board.cycles, deadline, "{place}");
            assert_eq!(Vec::from_iter(board.chips[..board.processors()].iter().map(describe)), step.chips, "{place}");
            assert_eq!(Vec::from_iter(board.ring[..board.words()].iter().map(hex)), step.ring, "{place}");
        }
    }
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn the_reference_engine_matches_every_checkpoint() {
    let rom = testing::rom();
    check(|board, inputs, deadline| board.run_to_scan(rom.microcode(), inputs, deadline));
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn each_stage_of_the_tuned_path_matches_every_checkpoint() {
    let forced = [ALWAYS_TRACED, ALWAYS_COMPILED].map(|policy| Rom::with_policy(&real_image(), policy));
    for rom in forced.into_iter().chain([testing::rom()]) {
        let turbo = rom.turbo();
        check(|board, inputs, deadline| turbo.run_to_scan(board, inputs, deadline));
    }
}

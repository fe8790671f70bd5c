//! The built-in engine against the chips.

use mk61::{Engine, Model};

use super::operands::{Kind, Operands};
use super::trial::{Bench, Operation, Way};
use crate::common;

#[derive(Default)]
struct Tally {
    refused: usize,
    flagged: usize,
    /// Those that were not flagged.
    differences: Vec<String>,
    builtin_cycles: u64,
    chips_cycles: u64,
}

impl Tally {
    fn time_error_in_percent(&self) -> f64 {
        100.0 * (self.builtin_cycles as f64 / self.chips_cycles.max(1) as f64 - 1.0)
    }
}

/// Each case starts from where the last left off, so that any state which lingers in the chips would show.
fn compare(operation: Operation, model: Model, way: Way, kind: Kind, count: usize) -> Tally {
    let fresh = [Engine::Builtin, common::chips()].map(|engine| Bench::new(model, &engine));
    let [mut builtin, mut chips] = fresh.clone();
    let mut tally = Tally::default();
    let seed = operation.seed() + 1000 * model as u64 + 2000 * way as u64;
    for (y, x) in Operands::new(kind, operation.opcode, seed).take(count) {
        let ours = builtin.try_out(operation, way, y, x);
        if !builtin.calculator.is_exact() {
            tally.flagged += 1;
            [builtin, chips] = fresh.clone();
            continue;
        }
        let theirs = chips.try_out(operation, way, y, x);
        tally.refused += usize::from(theirs.error);
        tally.builtin_cycles += std::mem::take(&mut builtin.cycles);
        tally.chips_cycles += std::mem::take(&mut chips.cycles);
        if ours != theirs {
            tally.differences.push(format!("{model} {y:?} {x:?} {operation}\nbuiltin {ours:?}\n  chips {theirs:?}"));
        }
        if ours != theirs || ours.error && ours.next_random.is_none() {
            [builtin, chips] = fresh.clone();
        }
    }
    tally
}

/// What is wrong with a tally, if anything.
fn faults(operation: Operation, kind: Kind, tally: &Tally) -> Vec<String> {
    let mut faults: Vec<String> = tally.differences.iter().take(3).cloned().collect();
    if kind == Kind::Ordinary && tally.flagged > 0 {
        faults.push(format!("{operation} flagged {} ordinary operands", tally.flagged));
    }
    faults
}

fn assert_all_match(model: Model, way: Way, kind: Kind, count: usize) {
    let check = |operation| faults(operation, kind, &compare(operation, model, way, kind, count));
    let faults: Vec<String> = Operation::all().flat_map(check).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn ordinary_operands_give_the_chips_digits_in_the_chips_time() {
    for operation in Operation::all() {
        let tally = compare(operation, Model::Mk61, Way::Program, Kind::Ordinary, 100);
        assert_eq!(faults(operation, Kind::Ordinary, &tally), [""; 0]);
        assert!(tally.time_error_in_percent().abs() < 10.0, "{operation}: {:+.1}%", tally.time_error_in_percent());
    }
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn the_keys_give_the_chips_digits() {
    assert_all_match(Model::Mk61, Way::Keys, Kind::Ordinary, 30);
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn an_mk54_gives_the_chips_digits_and_refuses_the_blue_functions() {
    assert_all_match(Model::Mk54, Way::Program, Kind::Ordinary, 20);
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn odd_operands_match_or_are_flagged() {
    for kind in [Kind::Unnormalised, Kind::Letters, Kind::OutOfRange] {
        assert_all_match(Model::Mk61, Way::Program, kind, 40);
    }
}

/// Prints the table in `docs/arithmetic.md`.
#[test]
#[ignore = "takes minutes, and needs the ROM"]
fn long_run() {
    let count = std::env::var("MK61_OPERANDS").map_or(100_000, |count| count.parse().expect("MK61_OPERANDS"));
    let mut all_faults = Vec::new();
    println!("| Operation | Differences | ЕГГОГ | Time | Unnormalised | Letters | Out of range |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for operation in Operation::all() {
        let mut differences = 0;
        let mut run = |model, way, kind, count| {
            let tally = compare(operation, model, way, kind, count);
            all_faults.extend(faults(operation, kind, &tally));
            differences += tally.differences.len();
            tally
        };
        let [ordinary, odd @ ..] = Kind::ALL
            .map(|kind| run(Model::Mk61, Way::Program, kind, if kind == Kind::Ordinary { count } else { count / 10 }));
        run(Model::Mk61, Way::Keys, Kind::Ordinary, count / 20);
        run(Model::Mk54, Way::Program, Kind::Ordinary, count / 20);
        let share = |part: usize, whole: usize| match part {
            0 => "0".to_owned(),
            _ => format!("{:.1}%", (100.0 * part as f64 / whole as f64).max(0.1)),
        };
        let (refused, time) = (share(ordinary.refused, count), ordinary.time_error_in_percent());
        let flagged = odd.map(|tally| share(tally.flagged, count / 10)).join(" | ");
        println!("| `{operation}` | {differences} | {refused} | {time:+.1}% | {flagged} |");
    }
    assert!(all_faults.is_empty(), "{}", all_faults.join("\n"));
}

//! The chips' answers as committed, which test the arithmetic where there is no ROM.

use std::fmt::Write;

use mk61::{Engine, Model, Number};

use super::operands::{Kind, Operands};
use super::trial::{Bench, Findings, Operation, Way};
use crate::common;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/answers/arithmetic.txt");
const HEADING: &str = "# Operation, Y, X -> the chips' X or ЕГГОГ, then after a blue function the next К СЧ.\n\
                       # To write it anew: MK61_WRITE_ANSWERS=1 cargo test --test product answers_are\n";
const COUNTS: [(Kind, usize); 4] =
    [(Kind::Ordinary, 20), (Kind::Unnormalised, 4), (Kind::Letters, 6), (Kind::OutOfRange, 2)];

fn committed() -> String {
    std::fs::read_to_string(PATH).unwrap().replace("\r\n", "\n")
}

fn number(text: &str) -> Number {
    Number::try_from(text.to_owned()).unwrap()
}

fn answer(findings: &Findings) -> String {
    let result = if findings.error { "ЕГГОГ".to_owned() } else { format!("{:?}", findings.stack[0]) };
    findings.next_random.map_or(result.clone(), |random| format!("{result} {random:?}"))
}

#[test]
fn the_builtin_engine_gives_the_committed_answers() {
    let fresh = Bench::new(Model::Mk61, &Engine::Builtin);
    let text = committed();
    let mut untried: Vec<String> = Operation::all().map(|operation| operation.to_string()).collect();
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        let (question, expected) = line.split_once(" -> ").unwrap();
        let [name, y, x] = question.split(' ').collect::<Vec<_>>()[..] else { panic!("malformed: {line}") };
        let operation = Operation::all().find(|operation| operation.to_string() == name).unwrap();
        let mut bench = fresh.clone();
        assert_eq!(answer(&bench.try_out(operation, Way::Program, number(y), number(x))), expected, "{question}");
        assert!(bench.calculator.is_exact(), "{question}");
        untried.retain(|untried| untried != name);
    }
    assert_eq!(untried, [""; 0]);
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn the_committed_answers_are_the_chips() {
    let fresh = [Engine::Builtin, common::chips()].map(|engine| Bench::new(Model::Mk61, &engine));
    let mut text = HEADING.to_owned();
    for operation in Operation::all() {
        let operands = COUNTS
            .iter()
            .flat_map(|&(kind, count)| Operands::new(kind, operation.opcode, !operation.seed()).take(count));
        for (y, x) in operands {
            let [mut builtin, mut chips] = fresh.clone();
            // Only the flag is taken from the built-in engine: it promises nothing about a flagged case.
            builtin.try_out(operation, Way::Program, y, x);
            if builtin.calculator.is_exact() {
                let findings = chips.try_out(operation, Way::Program, y, x);
                writeln!(text, "{operation} {y:?} {x:?} -> {}", answer(&findings)).unwrap();
            }
        }
    }
    if std::env::var_os("MK61_WRITE_ANSWERS").is_some() {
        std::fs::write(PATH, &text).unwrap();
    }
    let committed = committed();
    assert_eq!(committed.lines().zip(text.lines()).find(|(old, new)| old != new), None);
    assert_eq!(committed.len(), text.len());
}

//! Programs must print what CPython prints.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

use super::{Run, on_object_tier, run};
use crate::calculator::Engine;
use crate::python::options::{Optimisation, Options};

#[derive(Deserialize)]
struct Case {
    name: String,
    source: String,
    inputs: Vec<String>,
    output: String,
    error: Option<String>,
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/python")
}

fn ask_cpython(arguments: impl IntoIterator<Item = String>) -> Vec<Case> {
    let output = Command::new("python3").arg("-B").arg(folder().join("oracle.py")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

fn written_cases() -> Vec<Case> {
    let files = ["programs", "tasks"].into_iter().flat_map(|name| std::fs::read_dir(folder().join(name)).unwrap());
    ask_cpython(["files".to_owned()].into_iter().chain(files.map(|file| file.unwrap().path().display().to_string())))
}

fn random_cases(first: usize, count: usize) -> Vec<Case> {
    let cases = ask_cpython(["random".to_owned(), first.to_string(), count.to_string()]);
    assert_eq!(cases.len(), count);
    cases
}

/// Everything on, each optimisation off by itself, and everything off.
fn switches() -> Vec<Vec<Optimisation>> {
    [vec![]].into_iter().chain(Optimisation::ALL.map(|one| vec![one])).chain([Optimisation::ALL.into()]).collect()
}

/// It must print the same, and fail on the same line with the same exception.
fn agree(case: &Case, options: &Options, engine: &Engine) -> Run {
    let run = run(&case.source, options, engine, &case.inputs);
    let failure = run.failure.as_ref().map(|failure| (failure.message().to_string(), failure.line()));
    let error = failure.as_ref().map(|(message, _)| message.split(':').next().unwrap_or_default());
    assert!(
        (&run.output, error, run.calculator.is_exact()) == (&case.output, case.error.as_deref(), true),
        "{} on {:?} with {options:?}\n{}\nCPython: {:?} {:?}\nours:    {:?} {failure:?}",
        case.name,
        case.inputs,
        case.source,
        case.output,
        case.error,
        run.output,
    );
    run
}

/// Compares the cartridge, and the plain listing if there is one. Says whether there was.
fn compare(case: &Case, switched_off: &[Optimisation], engine: &Engine) -> bool {
    let options = Options { switched_off: switched_off.iter().copied().collect(), ..Options::default() };
    let run = agree(case, &options, engine);
    let is_plain = run.calculator.cartridge().is_none();
    if is_plain {
        agree(case, &Options { always_cartridge: true, ..options }, engine);
    }
    is_plain
}

/// Each program has everything on, and then its turn of the switches. Gives how many fitted the calculator.
fn compare_random(first: usize, count: usize, engine: &Engine) -> usize {
    let switches = switches();
    let compare = |(number, case): &(usize, Case)| {
        compare(case, &switches[1 + number % (switches.len() - 1)], engine);
        compare(case, &[], engine)
    };
    (first..).zip(random_cases(first, count)).filter(compare).count()
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn written_programs_agree_with_each_optimisation_on_and_off() {
    let cases = written_cases();
    assert!(cases.len() > 30);
    for (case, switched_off) in cases.iter().flat_map(|case| switches().into_iter().map(move |off| (case, off))) {
        compare(case, &switched_off, &Engine::Builtin);
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn numeric_programs_agree_on_the_object_tier() {
    for case in written_cases().into_iter().chain(random_cases(0, 30)) {
        assert!(agree(&case, &on_object_tier(), &Engine::Builtin).has_objects);
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn random_programs_agree() {
    assert!(compare_random(0, 300, &Engine::Builtin) > 50);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
#[cfg_attr(all(has_python, not(has_rom)), ignore = "needs the ROM")]
fn programs_agree_on_the_chips() {
    let chips = crate::testing::chips();
    for case in written_cases() {
        compare(&case, &[], &chips);
    }
    assert!(compare_random(300, 45, &chips) > 5);
}

#[test]
#[ignore = "long"]
fn long_run() {
    let count = std::env::var("MK61_PROGRAMS").map_or(20_000, |count| count.parse().unwrap());
    let first = std::env::var("MK61_FIRST_SEED").map_or(1_000, |seed| seed.parse().unwrap());
    let engine = if std::env::var_os("MK61_CHIPS").is_some() { crate::testing::chips() } else { Engine::Builtin };
    let plain: usize =
        (0..count).step_by(500).map(|done| compare_random(first + done, 500.min(count - done), &engine)).sum();
    println!("{count} programs agree with CPython on {}; {plain} of them also as plain listings", engine.name());
}

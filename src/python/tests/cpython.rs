//! Numeric programs must print what CPython prints.

use super::on_object_tier;
use super::oracle::{Case, agree, ask_cpython, files_in, seeded_cases};
use crate::calculator::Engine;
use crate::python::options::{Optimisation, Options};

fn written_cases() -> Vec<Case> {
    ask_cpython("files", [files_in("programs"), files_in("tasks")].concat())
}

fn random_cases(first: usize, count: usize) -> Vec<Case> {
    seeded_cases("random", first, count)
}

/// Everything on, each optimisation off by itself, and everything off.
fn switches() -> Vec<Vec<Optimisation>> {
    [vec![]].into_iter().chain(Optimisation::ALL.map(|one| vec![one])).chain([Optimisation::ALL.into()]).collect()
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
    let (first, count, engine) = super::oracle::long_run(20_000);
    let plain: usize =
        (0..count).step_by(500).map(|done| compare_random(first + done, 500.min(count - done), &engine)).sum();
    println!("{count} programs agree with CPython on {}; {plain} of them also as plain listings", engine.name());
}

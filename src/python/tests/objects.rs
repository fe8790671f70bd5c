//! School exercises, and random programs of strings, lists, dicts and long integers, must do what CPython does.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::oracle::{self, Case, agree, ask_cpython, files_in, seeded_cases};
use super::{compile, on_object_tier, run};
use crate::calculator::Engine;
use crate::python::Options;

/// In words. Nearly every allocation then brings a collection.
const TINY_HEAP: usize = 10;
/// The quick tests take one exercise in so many.
const SAMPLE: usize = 8;

fn exercises(set: &str) -> Vec<Case> {
    let files = files_in("exercises").into_iter().filter(|path| path.contains(set)).collect();
    ask_cpython("exercises", files).into_iter().map(Case::rounded).collect()
}

fn always_collected() -> Options {
    Options { small_heap: Some(TINY_HEAP), ..on_object_tier() }
}

fn long_run_options() -> Options {
    if std::env::var_os("MK61_TINY_HEAP").is_some() { always_collected() } else { Options::default() }
}

fn check(case: &Case, options: &Options, engine: &Engine) -> Result<(), String> {
    let Some(lacks) = &case.lacks else {
        let outcome = catch_unwind(AssertUnwindSafe(|| oracle::compare(case, options, engine).map(|_| ())));
        return outcome.unwrap_or_else(|_| Err(format!("{} has failed as above", case.name)));
    };
    match compile(&case.source, options) {
        Err(refusal) if refusal.to_string().contains(&format!("`{lacks}`")) => Ok(()),
        Err(refusal) => Err(format!("{}: {refusal}", case.name)),
        Ok(_) => Err(format!("{} is no longer refused", case.name)),
    }
}

/// Reports every difference, and not just the first.
fn check_all<'a>(cases: impl IntoIterator<Item = &'a Case>, options: &Options, engine: &Engine) {
    let differences = cases.into_iter().filter_map(|case| check(case, options, engine).err());
    assert_eq!(differences.inspect(|difference| eprintln!("{difference}\n")).count(), 0);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn what_the_numeric_tier_cannot_get_right_is_right_all_the_same() {
    let cases =
        ask_cpython("exercises", files_in("exercises").into_iter().filter(|it| it.contains("faults")).collect());
    check_all(&cases, &Options::default(), &Engine::Builtin);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn the_librarys_short_ways_agree_at_their_edges() {
    check_all(&exercises("short_ways.txt"), &on_object_tier(), &Engine::Builtin);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_sample_of_the_exercises_agrees() {
    let cases = ["beginners.txt", "russian.txt"].into_iter().flat_map(exercises).step_by(SAMPLE).collect::<Vec<_>>();
    check_all(&cases, &Options::default(), &Engine::Builtin);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn random_objects_agree_however_often_the_heap_is_collected() {
    let cases = seeded_cases("objects", 0, 8);
    check_all(&cases[2..], &Options::default(), &Engine::Builtin);
    check_all(&cases[..2], &always_collected(), &Engine::Builtin);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
#[cfg_attr(all(has_python, not(has_rom)), ignore = "needs the ROM")]
fn objects_agree_on_the_chips() {
    assert!(agree(&exercises("beginners.txt")[0], &Options::default(), &crate::testing::chips()).has_objects);
}

#[test]
fn garbage_takes_no_more_room_however_much_is_made_and_a_full_heap_is_an_error() {
    let words_used = |rounds: usize| {
        let source = format!("for i in range({rounds}):\n    a = [i, str(i)]\n    a.append(a)\nprint(a[1])");
        let options = Options { small_heap: Some(500), ..Options::default() };
        let run = run(&source, &options, &Engine::Builtin, &[""; 0]);
        assert_eq!(run.output, format!("{}\n", rounds - 1));
        let cartridge = run.calculator.cartridge().unwrap();
        let is_used =
            |&address: &usize| cartridge.word(crate::python::debug::HEAP, address) != Some(Default::default());
        (0..20_000).rfind(is_used).unwrap()
    };
    assert!(words_used(100).max(words_used(1_000)) < 1_000);
    let greedy = run("a = 'ab'\nb = a * 1000000\n", &Options::default(), &Engine::Builtin, &[""; 0]).failure.unwrap();
    assert_eq!((greedy.line(), greedy.message().to_string().as_str()), (Some(2), "MemoryError: the heap is full"));
}

#[test]
#[ignore = "long"]
fn every_exercise() {
    let (_, count, engine) = oracle::long_run(usize::MAX);
    let wanted = std::env::var("MK61_EXERCISES").unwrap_or_default();
    let mut cases = exercises(".txt");
    cases.retain(|case| wanted.split(',').any(|wanted| case.name.contains(wanted)));
    cases.truncate(count);
    check_all(&cases, &long_run_options(), &engine);
    let set_of = |case: &Case| case.name.split(':').next().unwrap_or_default().to_owned();
    for set in cases.chunk_by(|one, next| set_of(one) == set_of(next)) {
        let run = set.iter().filter(|case| case.lacks.is_none()).count();
        println!("{}: {run} of {} run unchanged on {}", set_of(&set[0]), set.len(), engine.name());
    }
}

#[test]
#[ignore = "long"]
fn long_run() {
    let (first, count, engine) = oracle::long_run(1_000);
    check_all(&seeded_cases("objects", first, count), &long_run_options(), &engine);
    println!("{count} programs agree with CPython on {}", engine.name());
}

//! The three engines on the same programs. docs/performance.md explains each figure.
//!
//! `MK61_BENCH_PROGRAM` names one more program to time. It has to start with `В/О С/П` and stop by itself.

#[path = "../tests/common/mod.rs"]
pub mod common;

use std::time::{Duration, Instant};

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use mk61::formats::{Options, Program};
use mk61::{Calculator, Cycles, Engine, Flow, Halt, Key, Rom, Step, Unwatched, Watcher};

/// Two days on the real machine.
const WHOLE_RUN: Cycles = Cycles(100_000_000);
const LONGEST_MOVE: Cycles = Cycles(1 << 36);
/// The reference engine would take minutes over the whole run.
const REFERENCE_RUN: Cycles = Cycles(50_000);
/// What the window asks of the chips between two looks at its clock.
const SLICE: Cycles = Cycles(500);

struct StepCounter(u64);

impl Watcher for StepCounter {
    fn step(&mut self, _step: Step) -> Flow {
        self.0 += 1;
        Flow::Continue
    }
}

/// A calculator on which `С/П` has just gone down.
fn started(program: &Program, engine: &Engine) -> Calculator {
    let mut calculator = program.load(engine, &Options::default().with_seed(1)).unwrap();
    common::tap_all(&mut calculator, "В/О");
    calculator.press(Key::RunStop);
    calculator
}

/// The chips with nothing compiled yet.
fn cold_chips() -> Engine {
    Engine::Chips(Rom::new(&std::fs::read(common::rom_path()).unwrap()).unwrap())
}

/// The cycles and the program steps in a run.
fn measure_run(start: &Calculator, budget: Cycles) -> (u64, u64) {
    let (mut calculator, mut steps) = (start.clone(), StepCounter(0));
    let halt = calculator.run(budget, &mut steps);
    assert!(halt == Halt::Settled || budget < WHOLE_RUN, "the program does not stop");
    ((calculator.cycles() - start.cycles()).0, steps.0)
}

fn slowest_slice(mut calculator: Calculator) -> Duration {
    let mut slowest = Duration::ZERO;
    loop {
        let before = Instant::now();
        let halt = calculator.run(SLICE, &mut Unwatched);
        slowest = slowest.max(before.elapsed());
        if halt == Halt::Settled {
            return slowest;
        }
    }
}

/// Elements are cycles.
fn time_chips(group: &mut BenchmarkGroup<'_, WallTime>, program: &Program) {
    for (name, engine, budget) in [
        ("reference", Engine::Reference(common::rom()), REFERENCE_RUN),
        ("interpreter", Engine::Chips(common::rom().interpreted()), WHOLE_RUN),
        ("chips", common::chips(), WHOLE_RUN),
    ] {
        let start = started(program, &engine);
        group.throughput(Throughput::Elements(measure_run(&start, budget).0));
        group.bench_function(name, |bencher| bencher.iter(|| start.clone().run(budget, &mut Unwatched)));
    }
    group.bench_function("chips-cold", |bencher| {
        bencher.iter(|| started(program, &cold_chips()).run(WHOLE_RUN, &mut Unwatched));
    });
}

fn time_program(criterion: &mut Criterion, name: &str, program: &Program) {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    // Elements are program steps.
    let start = started(program, &Engine::Builtin);
    group.throughput(Throughput::Elements(measure_run(&start, WHOLE_RUN).1));
    group.bench_function("builtin", |bencher| bencher.iter(|| start.clone().run(WHOLE_RUN, &mut Unwatched)));
    if cfg!(has_rom) {
        time_chips(&mut group, program);
    }
    group.finish();
}

/// Eight moves of two level 4 players. Elements are cycles.
fn time_scrabble(criterion: &mut Criterion) {
    let options = Options::default().with_seed(13).with_setting("player1", "4").with_setting("player2", "4");
    let program = Program::bundled("scrabble").unwrap();
    let play = |mut calculator: Calculator, keys: &[Key]| {
        keys.iter().for_each(|&key| assert_eq!(calculator.tap(key, LONGEST_MOVE), Halt::Settled));
        calculator
    };
    let mut group = criterion.benchmark_group("scrabble");
    group.sampling_mode(SamplingMode::Flat);
    for (name, engine) in
        [("builtin", Engine::Builtin)].into_iter().chain(cfg!(has_rom).then(|| ("chips", common::chips())))
    {
        let start = play(program.load(&engine, &options).unwrap(), &[Key::Return, Key::RunStop]);
        let moves = || play(start.clone(), &[Key::RunStop; 8]);
        group.throughput(Throughput::Elements((moves().cycles() - start.cycles()).0));
        group.bench_function(name, |bencher| bencher.iter(moves));
    }
    group.finish();
}

fn engines(criterion: &mut Criterion) {
    let functions = Program::read("functions.mk61", include_bytes!("functions.mk61")).unwrap();
    time_program(criterion, "queens", &Program::bundled("queens").unwrap());
    time_program(criterion, "functions", &functions);
    time_scrabble(criterion);
    if let Some(path) = std::env::var_os("MK61_BENCH_PROGRAM") {
        time_program(criterion, "file", &Program::open(path).unwrap());
    }
    if cfg!(has_rom) {
        let mut group = criterion.benchmark_group("warm-up");
        group.sampling_mode(SamplingMode::Flat);
        group.bench_function("slowest-slice", |bencher| {
            bencher.iter_custom(|runs| (0..runs).map(|_| slowest_slice(started(&functions, &cold_chips()))).sum());
        });
        group.finish();
    } else {
        eprintln!("The chips are left out: set MK61_ROM to time them.");
    }
}

fn brief() -> Criterion {
    Criterion::default().sample_size(10).warm_up_time(Duration::from_secs(1)).measurement_time(Duration::from_secs(3))
}

criterion_group! { name = benches; config = brief(); targets = engines }
criterion_main!(benches);

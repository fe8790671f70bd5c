//! What requests cost: a loop of ten steps, plain and with one of them a request. Elements are program steps.

#[path = "../tests/common/mod.rs"]
pub mod common;

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use mk61::formats::{Options, Program};
use mk61::{Cycles, Engine, Flow, Key, Step, Unwatched, Watcher};

const RUN: Cycles = Cycles(2_000_000);
/// Eight of the ten steps.
const WORK: &str = "+  x→П 1  П→x 2  1  +  x→П 2  П→x 1  К НОП";

struct StepCounter(u64);

impl Watcher for StepCounter {
    fn step(&mut self, _step: Step) -> Flow {
        self.0 += 1;
        Flow::Continue
    }
}

fn programs() -> [(&'static str, String); 4] {
    let full_page = "К НОП ".repeat(90);
    let page = |from: &str, to: &str| format!(".page\n{from}: П→x 3  {WORK}\n.goto {to}\n{full_page}\n");
    [
        ("plain", format!("again: П→x 3  {WORK}  БП again")),
        ("fetch", format!(".words w 9\nagain:\n.fetch w[r3]\n{WORK}  БП again")),
        ("store", format!(".words w 9\nagain: П→x 2\n.store w[r3]\n{}  БП again", WORK.replace("К НОП", ""))),
        ("page", page("first", "second") + &page("second", "first")),
    ]
}

fn requests(criterion: &mut Criterion) {
    let mut engines = vec![Engine::Builtin];
    if cfg!(has_rom) {
        engines.push(common::chips());
    }
    for engine in engines {
        let mut group = criterion.benchmark_group(format!("cartridge/{}", engine.name()));
        group.sampling_mode(SamplingMode::Flat);
        for (name, source) in programs() {
            let mut start = Program::read(name, source.as_bytes()).unwrap().load(&engine, &Options::default()).unwrap();
            start.press(Key::RunStop);
            let mut steps = StepCounter(0);
            start.clone().run(RUN, &mut steps);
            group.throughput(Throughput::Elements(steps.0));
            group.bench_function(name, |bencher| bencher.iter(|| start.clone().run(RUN, &mut Unwatched)));
        }
        group.finish();
    }
}

fn brief() -> Criterion {
    Criterion::default().sample_size(10).warm_up_time(Duration::from_secs(1)).measurement_time(Duration::from_secs(2))
}

criterion_group! { name = benches; config = brief(); targets = requests }
criterion_main!(benches);

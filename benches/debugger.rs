//! What the debugger costs turbo when no breakpoint is set. Set `MK61_ROM` to measure the chips too.
//!
//! The two ways of running take turns, so that a busy machine slows both alike.

use std::hint::black_box;
use std::time::{Duration, Instant};

use mk61::formats::{Options, Program};
use mk61::{Calculator, Cycles, Debugger, Engine, Key, Rom, Unwatched};

const ROUNDS: usize = 301;
/// Each call runs for this long, as in the window.
const SLICES: [(&str, Cycles); 2] = [("builtin", Cycles(200_000)), ("chips", Cycles(500))];
const SLICES_A_ROUND: usize = 50;

const PROGRAMS: [(&str, &str); 2] = [
    ("cheapest steps", "loop: КНОП П1 ИП1 ↔ БП loop"),
    ("arithmetic", "loop: ИП1 1 + П1 F√ ИП2 + П2 ПП sub БП loop sub: ИП1 ИП2 ÷ П3 В/О"),
];

fn time(mut slice: impl FnMut()) -> Duration {
    let start = Instant::now();
    (0..SLICES_A_ROUND).for_each(|_| slice());
    start.elapsed()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn compare(name: &str, mut plain: Calculator, slice: Cycles) {
    let (mut debugger, mut watched) = (Debugger::default(), plain.clone());
    plain.press(Key::RunStop);
    debugger.press(&mut watched, Key::RunStop);
    let rounds = (0..ROUNDS).map(|_| {
        let without = time(|| _ = black_box(plain.run(slice, &mut Unwatched)));
        let with = time(|| _ = black_box(debugger.run(&mut watched, slice, &mut Unwatched)));
        (without.as_secs_f64(), with.as_secs_f64() / without.as_secs_f64())
    });
    let (seconds, ratios): (Vec<f64>, Vec<f64>) = rounds.unzip();
    assert_eq!((plain.cycles(), plain.memory()), (watched.cycles(), watched.memory()));
    let speed = slice.seconds() * SLICES_A_ROUND as f64 / median(seconds);
    println!(
        "{name:<24} {speed:>10.0} times real without the debugger, {:+.1}% time with it",
        100.0 * (median(ratios) - 1.0)
    );
}

fn main() {
    let image = std::env::var_os("MK61_ROM").map(|path| std::fs::read(path).expect("MK61_ROM should name a file"));
    let chips = image.map(|image| Engine::Chips(Rom::new(&image).expect("MK61_ROM should name the ROM")));
    for (engine, (engine_name, slice)) in [Some(Engine::Builtin), chips].into_iter().flatten().zip(SLICES) {
        for (name, source) in PROGRAMS {
            let program = Program::read(name, source.as_bytes()).expect("the listing is sound");
            let calculator = program.load(&engine, &Options::default()).expect("it fits");
            compare(&format!("{engine_name}, {name}"), calculator, slice);
        }
    }
}

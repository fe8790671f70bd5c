//! What Pac-Man costs: steps and time for a tick, time for a frame, and memory over an hour of play.
//!
//! Set `MK61_ROM` to measure the chips too.

use std::hint::black_box;
use std::time::{Duration, Instant};

use mk61::formats::{Options, Program};
use mk61::{Cycles, Engine, Flow, HeadlessWindow, Key, Rom, Step, Watcher};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const TICKS: usize = 5_000;
const FRAME: Duration = Duration::from_micros(16_667);
const TICK: Duration = Duration::from_millis(125);
const PATIENCE: Cycles = Cycles(1 << 32);
/// Enter starts the next game when one is over.
const KEYS: [&str; 5] = ["Up", "Left", "Down", "Right", "Enter"];

#[derive(Default)]
struct StepCount(usize);

impl Watcher for StepCount {
    fn step(&mut self, _step: Step) -> Flow {
        self.0 += 1;
        Flow::Continue
    }
}

/// Random steering, with every death and new game in the count.
fn ticks(engine: &Engine) {
    let program = Program::bundled("pacman").expect("it is bundled");
    let mut calculator = program.load(engine, &Options::default().with_seed(1)).expect("it loads");
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let (mut steps, start) = (StepCount::default(), Instant::now());
    for tick in 0..TICKS {
        // A game of random moves seldom lasts longer, and its end is no tick.
        let key =
            if tick % 250 == 0 { Key::Return } else { [Key::D8, Key::D4, Key::D2, Key::D6][rng.random_range(0..4)] };
        calculator.tap(key, PATIENCE);
        calculator.press(Key::RunStop);
        calculator.run(PATIENCE, &mut steps);
    }
    let each = start.elapsed() / TICKS as u32;
    println!("{:<8} {} steps and {each:.2?} a tick", engine.name(), steps.0 / TICKS);
}

fn frames(size: [f32; 2]) {
    let home = tempfile::tempdir().expect("there is a temporary folder");
    let mut window = HeadlessWindow::new(home.path(), Engine::Builtin, "pacman", size);
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut times = Vec::new();
    for frame in 0..3_600 {
        let key = (frame % 20 == 19).then(|| KEYS[rng.random_range(0..KEYS.len())]);
        window.calculate();
        let start = Instant::now();
        black_box(window.frame(FRAME, key));
        times.push(start.elapsed());
    }
    assert!(window.calculate() > 0);
    let mean = times.iter().sum::<Duration>() / times.len() as u32;
    times.sort();
    let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    println!("{} by {}: a frame takes {mean:.2?} on average, {median:.2?} median, {slow:.2?} at 99%", size[0], size[1]);
}

/// In megabytes, on Linux.
fn resident_memory() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.trim().trim_end_matches(" kB");
    Some(kilobytes.parse::<f64>().ok()? / 1_024.0)
}

/// A frame for each tick.
fn an_hour() {
    let home = tempfile::tempdir().expect("there is a temporary folder");
    let mut window = HeadlessWindow::new(home.path(), Engine::Builtin, "pacman", [1_280.0, 800.0]);
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let (mut ticks, mut stops) = (0, 0);
    for minute in 1..=60 {
        for _ in 0..60_000 / TICK.as_millis() {
            window.frame(TICK, Some(KEYS[rng.random_range(0..KEYS.len())]));
            ticks += usize::from(std::mem::replace(&mut stops, window.calculate()) != stops);
        }
        if let Some(megabytes) = resident_memory().filter(|_| minute % 10 == 0) {
            println!("after {minute} minutes and {ticks} ticks: {megabytes:.1} MB");
        }
    }
}

fn main() {
    ticks(&Engine::Builtin);
    if let Some(path) = std::env::var_os("MK61_ROM") {
        let image = std::fs::read(path).expect("MK61_ROM should name a file");
        ticks(&Engine::Chips(Rom::new(&image).expect("MK61_ROM should name the ROM")));
    }
    frames([800.0, 600.0]);
    frames([1_920.0, 1_080.0]);
    an_hour();
}

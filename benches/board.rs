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
const ARROWS: [&str; 4] = ["Up", "Left", "Down", "Right"];
/// Longer than any pause within a game.
const GAME_OVER: Duration = Duration::from_secs(3);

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

/// Steers at random in a window, and starts another game when one is over.
struct Player {
    window: HeadlessWindow,
    rng: ChaCha8Rng,
    stops: u32,
    ticks: usize,
    stood_still: Duration,
    _home: tempfile::TempDir,
}

impl Player {
    fn new(size: [f32; 2]) -> Self {
        let home = tempfile::tempdir().expect("there is a temporary folder");
        let window = HeadlessWindow::new(home.path(), Engine::Builtin, "pacman", size);
        Self { window, rng: ChaCha8Rng::seed_from_u64(1), stops: 0, ticks: 0, stood_still: Duration::ZERO, _home: home }
    }

    /// Gives the time that the frame took, without the calculator's.
    fn frame(&mut self, after: Duration) -> Duration {
        let stops = self.window.calculate();
        self.stood_still += after;
        if std::mem::replace(&mut self.stops, stops) != stops {
            self.ticks += 1;
            self.stood_still = Duration::ZERO;
        }
        let arrow = self.rng.random_bool(after.as_secs_f64() * 4.0).then(|| ARROWS[self.rng.random_range(0..4)]);
        let start = Instant::now();
        black_box(self.window.frame(after, if self.stood_still > GAME_OVER { Some("Space") } else { arrow }));
        start.elapsed()
    }
}

fn frames(size: [f32; 2]) {
    let mut player = Player::new(size);
    let mut times: Vec<_> = (0..3_600).map(|_| player.frame(FRAME)).collect();
    assert!(player.ticks > 200, "a minute had only {} ticks", player.ticks);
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
    let mut player = Player::new([1_280.0, 800.0]);
    for minutes in (10..=60).step_by(10) {
        for _ in 0..600_000 / TICK.as_millis() {
            player.frame(TICK);
        }
        if let Some(megabytes) = resident_memory() {
            println!("after {minutes} minutes and {} ticks: {megabytes:.1} MB", player.ticks);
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

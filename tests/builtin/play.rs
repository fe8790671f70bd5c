//! Plays keys on an engine, notes all that can be seen, and compares two such notes.

use std::fmt;

use mk61::{
    Activity, Address, Angle, Calculator, Cycles, Display, Engine, Flow, Halt, Key, Memory, Model, Number, Opcode,
    Step, Watcher,
};
use serde::{Deserialize, Serialize};

/// More than any instruction takes.
const LONGEST_STEP: u64 = 3_000;
/// Any key stops a program.
const STOP_KEY: Key = Key::D5;
/// A tenth of a second, by which a run of a step or two may be out.
const SLACK: Cycles = Cycles(60);

/// A calculator's contents and the keys to press on it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Script {
    pub model: Model,
    pub angle: Angle,
    pub registers: Vec<Number>,
    /// Hex codes with spaces between.
    pub program: String,
    /// Labels or ASCII names with spaces between.
    pub keys: String,
}

impl Script {
    /// A program is stopped with a key after this many steps.
    pub const STEPS: usize = 40;

    pub fn load(&self, engine: &Engine) -> Calculator {
        let mut calculator = Calculator::new(self.model, engine);
        calculator.set_angle(self.angle);
        calculator.edit(|memory| {
            memory.registers.clone_from(&self.registers);
            memory.program =
                self.program.split_whitespace().map(|code| u8::from_str_radix(code, 16).unwrap()).collect();
        });
        calculator
    }

    pub fn keys(&self) -> Vec<Key> {
        self.keys.split_whitespace().map(crate::common::key).collect()
    }

    pub fn duel(&self) -> Verdict {
        let [mut builtin, mut chips] = [Engine::Builtin, crate::common::chips()].map(|engine| self.load(&engine));
        duel(&mut builtin, &mut chips, &self.keys(), Self::STEPS, &mut Tally::default())
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).unwrap())
    }
}

/// Everything that one key brought about.
#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    pub steps: Vec<(Address, Opcode)>,
    pub flashes: Vec<Display>,
    /// The display, whether it is in ПРГ mode, and memory, unless the calculator has hung.
    pub end: Option<(Display, bool, Memory)>,
    pub time: Cycles,
}

/// On the chips a result comes late, so memory lags and a key can cut the work short.
pub fn calculates(opcode: Opcode) -> bool {
    matches!(opcode.0, 0x10..=0x3F)
}

#[derive(Default)]
struct Notes {
    steps: Vec<(Address, Opcode)>,
    flashes: Vec<Display>,
    most_steps: usize,
    stopping: bool,
}

impl Watcher for Notes {
    fn wants_light(&self) -> bool {
        // Only programs flash alike, and a key that is down lights points of its own.
        !self.stopping
    }

    fn lit(&mut self, display: &Display, _until: Cycles, _span: Cycles) {
        if display.points[0] {
            self.flashes.push(*display);
        }
    }

    fn step(&mut self, step: Step) -> Flow {
        self.steps.push((step.address, step.opcode));
        let enough = self.steps.len() >= self.most_steps && !calculates(step.opcode) && !self.stopping;
        if enough { Flow::Pause } else { Flow::Continue }
    }
}

/// Presses a key. A program that it starts is stopped with another key after about `most_steps`.
pub fn take_turn(calculator: &mut Calculator, key: Key, most_steps: usize) -> Turn {
    assert!(calculator.press(key));
    watch(calculator, most_steps)
}

/// Waits for the work in hand to end, as [`take_turn`] does.
pub fn watch(calculator: &mut Calculator, most_steps: usize) -> Turn {
    let start = calculator.cycles();
    let budget = Cycles(LONGEST_STEP * (most_steps + Model::Mk61.steps()) as u64);
    let mut notes = Notes { most_steps, ..Notes::default() };
    let mut halt = calculator.run(budget, &mut notes);
    if halt == Halt::Paused {
        notes.stopping = true;
        assert_eq!(calculator.activity(), Activity::Running);
        calculator.press(STOP_KEY);
        halt = calculator.run(budget, &mut notes);
    }
    if notes.steps.is_empty() {
        notes.flashes.clear();
    }
    Turn {
        steps: notes.steps,
        flashes: notes.flashes,
        end: (halt == Halt::Settled).then(|| (calculator.display(), calculator.is_programming(), calculator.memory())),
        time: calculator.cycles() - start,
    }
}

/// Whether a time is within a tenth of the chips'.
pub fn is_in_time(time: Cycles, chips: Cycles) -> bool {
    time.0.abs_diff(chips.0) <= (chips.0 / 10).max(SLACK.0)
}

/// The first thing in which the built-in engine's turn is not the chips'.
fn difference(ours: &Turn, theirs: &Turn) -> Option<String> {
    fn first<T: PartialEq + fmt::Debug>(what: &str, ours: &[T], theirs: &[T]) -> Option<String> {
        let place = (0..ours.len().max(theirs.len())).find(|&place| ours.get(place) != theirs.get(place))?;
        Some(format!("{what} {place} is {:X?}, and on the chips {:X?}", ours.get(place), theirs.get(place)))
    }
    let flashes = |turn: &Turn| turn.flashes.iter().map(Display::to_string).collect::<Vec<_>>();
    let late = !ours.steps.is_empty() && !is_in_time(ours.time, theirs.time);
    first("step", &ours.steps, &theirs.steps)
        .or_else(|| (ours.flashes != theirs.flashes).then(|| first("flash", &flashes(ours), &flashes(theirs)))?)
        .or_else(|| (ours.end != theirs.end).then(|| format!("{:X?}, and on the chips {:X?}", ours.end, theirs.end)))
        .or_else(|| late.then(|| format!("it took {:?}, and on the chips {:?}", ours.time, theirs.time)))
}

/// From best to worst.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Same,
    /// The built-in engine said that it had stopped being exact, and was the same until then.
    Flagged,
    Different(String),
}

/// What has been compared.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub keys: usize,
    pub steps: usize,
    /// The largest error in the time of a run of at least [`Self::TIMED_STEPS`], as a fraction.
    pub worst_time: f64,
}

impl Tally {
    pub const TIMED_STEPS: usize = 10;
}

/// Plays the same keys on both, up to the first difference or flag.
pub fn duel(
    builtin: &mut Calculator,
    chips: &mut Calculator,
    keys: &[Key],
    most_steps: usize,
    tally: &mut Tally,
) -> Verdict {
    for (number, &key) in keys.iter().enumerate() {
        let ours = take_turn(builtin, key, most_steps);
        if !builtin.is_exact() {
            return Verdict::Flagged;
        }
        let theirs = take_turn(chips, key, most_steps);
        if let Some(difference) = difference(&ours, &theirs) {
            return Verdict::Different(format!("after key {number}, {}: {difference}", key.label()));
        }
        tally.keys += 1;
        tally.steps += ours.steps.len();
        if ours.end.is_none() {
            break;
        }
        if ours.steps.len() >= Tally::TIMED_STEPS {
            tally.worst_time = tally.worst_time.max((ours.time.0 as f64 / theirs.time.0 as f64 - 1.0).abs());
        }
    }
    Verdict::Same
}

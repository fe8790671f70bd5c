//! Seeded play: the same keys go to a listing and to its rewrite, and every stop must look the same.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::site::Site;
use crate::analysis::flow::Flow;
use crate::analysis::instruction::Instruction;
use crate::analysis::liveness::Live;
use crate::analysis::step_set::StepSet;
use crate::analysis::subject::{Subject, address};
use crate::builtin::Builtin;
use crate::expression::Slot;
use crate::machine::{
    self, Activity, Angle, Cycles, Display, Halt, Key, Number, Opcode, Register, StackRegister, Step, Watcher,
};

const GAMES: u64 = 24;
const TURNS: usize = 12;
/// A game ends once the listing has taken this many steps. A rewrite may take a few times more, in its calls.
const STEPS_PER_GAME: usize = 1_500;
const SLACK: usize = 4;
/// More than any number of steps can take, so that only a hang uses it up.
const PATIENCE: Cycles = Cycles(1 << 40);

/// What the original did.
pub struct Record {
    games: Vec<Game>,
    /// The places of the stack that are compared.
    seen: Live,
    /// The steps that play has reached.
    pub covered: StepSet,
}

struct Game {
    /// For the places that have no preset.
    numbers: Vec<(Slot, Number)>,
    angle: Angle,
    turns: Vec<(Move, Outcome)>,
}

struct Move {
    /// 0 for step 00, and then each of the other starts. `None` carries on.
    start: Option<usize>,
    keys: Vec<Key>,
}

struct Outcome {
    /// `None` if it did not stop in time.
    stop: Option<Builtin>,
    flashes: Vec<[u8; 9]>,
}

impl Record {
    pub fn of(site: &Site, seen: Live) -> Self {
        let mut record = Self { games: Vec::new(), seen, covered: StepSet::EMPTY };
        for seed in 0..GAMES {
            record.play(site, ChaCha8Rng::seed_from_u64(seed));
        }
        record
    }

    pub fn stops(&self) -> usize {
        self.games.iter().flat_map(|game| &game.turns).filter(|(_, outcome)| outcome.stop.is_some()).count()
    }

    fn play(&mut self, site: &Site, mut random: ChaCha8Rng) {
        let (flow, subject) = (&site.flow, &site.flow.subject);
        let slots = Register::all(subject.model).map(Slot::Register).chain(StackRegister::ALL.map(Slot::Stack));
        let is_blank = random.random_ratio(1, 6);
        let numbers =
            slots.filter(|_| !is_blank).filter_map(|slot| Some((slot, drawn(&mut random).parse().ok()?))).collect();
        let angle = subject.angle.unwrap_or(Angle::ALL[random.random_range(0..3)]);
        let mut game = Game { numbers, angle, turns: Vec::new() };
        let mut player = Player::new(subject, &game, site.flashing, STEPS_PER_GAME);
        let mut may_carry_on = false;
        while game.turns.len() < TURNS {
            let restarts = !may_carry_on || random.random_ratio(1, 10);
            let start = if random.random() { 0 } else { random.random_range(0..=subject.starts.len()) };
            let next = Move { start: restarts.then_some(start), keys: answer(&mut random) };
            let outcome = player.make(&next);
            if !player.machine.is_exact() {
                break;
            }
            may_carry_on = carries_on(flow, player.eye.last_steps, player.machine.shows_error());
            let has_stopped = outcome.stop.is_some();
            game.turns.push((next, outcome));
            if !has_stopped {
                break;
            }
        }
        self.covered = self.covered.union(player.eye.covered);
        self.games.push(game);
    }

    /// Whether a rewrite of `original` plays the same. `flashing` are its steps that stand for the watched ones.
    pub fn is_matched_by(&self, original: &Subject, rewritten: &Subject, flashing: StepSet) -> bool {
        let is_kept = |&register: &Register| original.preset(register) == rewritten.preset(register);
        let registers: Vec<Register> = Register::all(original.model).filter(is_kept).collect();
        self.games.iter().all(|game| {
            let mut player = Player::new(rewritten, game, flashing, SLACK * STEPS_PER_GAME);
            game.turns.iter().all(|(next, expected)| {
                if expected.stop.is_none() {
                    player.eye.steps_left = player.eye.steps_left.min(STEPS_PER_GAME);
                }
                let outcome = player.make(next);
                match (&expected.stop, &outcome.stop) {
                    (Some(old), Some(new)) => {
                        self.look_alike(old, new, &registers, original) && expected.flashes == outcome.flashes
                    }
                    (Some(_), None) => false,
                    (None, _) => expected.flashes.iter().zip(&outcome.flashes).all(|(old, new)| old == new),
                }
            })
        })
    }

    fn look_alike(&self, old: &Builtin, new: &Builtin, registers: &[Register], original: &Subject) -> bool {
        let has_same = |&register: &Register| {
            let [old, new] = [old, new].map(|machine| machine.register(register.index()));
            // A jump pads its register with zeros, and so may the rewrite's, a little sooner or later.
            let address = original.preset(register).and_then(Number::to_whole);
            old == new || address.is_some() && [old, new].iter().all(|number| number.to_whole() == address)
        };
        new.is_exact()
            && old.display() == new.display()
            && (old.x2() == new.x2() || old.shows_error())
            && self
                .seen
                .places()
                .all(|place| old.stack(StackRegister::ALL[place]) == new.stack(StackRegister::ALL[place]))
            && registers.iter().all(has_same)
    }
}

/// Whether `С/П` is a sensible key after the last two steps. An error that loses a jump would run its address.
fn carries_on(flow: &Flow, [before, last]: [usize; 2], is_error: bool) -> bool {
    match flow.instruction(before) {
        Instruction::Refused if is_error => flow.next(before).is_some(),
        instruction if is_error => instruction.may_fail() && flow.instruction(last).runs_on() && flow.runs(last + 1),
        _ => flow.next(last).is_some(),
    }
}

/// Mostly the small numbers that games ask for.
fn drawn(random: &mut ChaCha8Rng) -> String {
    match random.random_range(0..10) {
        0..6 => random.random_range(0..10).to_string(),
        6 => random.random_range(10..200).to_string(),
        7 => format!("-{}", random.random_range(1..10)),
        8 => format!("0.{}", random.random_range(1..10_000_000)),
        _ => format!("{}.{}", random.random_range(1..100), random.random_range(1..100)),
    }
}

/// Up to three numbers.
fn answer(random: &mut ChaCha8Rng) -> Vec<Key> {
    let count = [0, 0, 1, 1, 1, 1, 2, 2, 3].choose(random).copied().unwrap_or(0);
    let mut keys = Vec::new();
    for index in 0..count {
        let number = drawn(random);
        keys.extend((index > 0).then_some(Key::Enter));
        let key = |character: char| Key::for_nibble(character.to_digit(10).unwrap_or(0xA) as u8);
        keys.extend(number.trim_start_matches('-').chars().filter_map(key));
        keys.extend(number.starts_with('-').then_some(Key::Negate));
    }
    keys
}

struct Player<'a> {
    subject: &'a Subject,
    machine: Builtin,
    eye: Eye,
}

/// Counts the steps, and keeps what the watched ones leave on the tube.
struct Eye {
    flashing: StepSet,
    flashes: Vec<[u8; 9]>,
    covered: StepSet,
    last_steps: [usize; 2],
    steps_left: usize,
    pauses_always: bool,
    /// A watched step has been fetched, and the next flash is its.
    awaits_flash: bool,
}

impl Watcher for Eye {
    fn wants_light(&self) -> bool {
        self.awaits_flash
    }

    fn lit(&mut self, display: &Display, _: Cycles, _: Cycles) {
        // The last three places show the code of the coming cell.
        self.flashes.push(std::array::from_fn(|place| display.codes[place]));
        self.awaits_flash = false;
    }

    fn step(&mut self, step: Step) -> machine::Flow {
        let step = step.address.step();
        self.covered.insert(step);
        self.last_steps = [self.last_steps[1], step];
        self.awaits_flash = self.flashing.contains(step);
        self.steps_left = self.steps_left.saturating_sub(1);
        if self.pauses_always || self.steps_left == 0 { machine::Flow::Pause } else { machine::Flow::Continue }
    }
}

impl<'a> Player<'a> {
    fn new(subject: &'a Subject, game: &Game, flashing: StepSet, steps_left: usize) -> Self {
        let mut machine = Builtin::power_on(subject.model);
        machine.angle = game.angle;
        machine.set_program(&subject.code[..subject.code.len().min(subject.model.steps())]);
        for (slot, number) in
            game.numbers.iter().copied().chain(subject.presets.iter().map(|(&slot, &number)| (slot, number)))
        {
            match slot {
                Slot::Register(register) => machine.set_register(register.index(), number),
                Slot::Stack(place) => machine.set_stack(place, number),
            }
        }
        let eye = Eye {
            flashing,
            flashes: Vec::new(),
            covered: StepSet::EMPTY,
            last_steps: [0; 2],
            steps_left,
            pauses_always: subject.is_too_long(),
            awaits_flash: false,
        };
        let mut player = Self { subject, machine, eye };
        // `К НОП` brings X to the tube.
        [Key::K, Key::D0].into_iter().for_each(|key| player.tap(key));
        player
    }

    fn tap(&mut self, key: Key) {
        self.machine.press(key);
        while self.machine.run(PATIENCE, &mut self.eye) == Halt::Paused && self.eye.steps_left > 0 {
            let step = self.eye.last_steps[1];
            self.machine.substitute(Opcode(self.subject.byte(step)), self.subject.byte(step + 1));
        }
    }

    fn make(&mut self, next: &Move) -> Outcome {
        if self.machine.shows_error() {
            self.tap(Key::Clear);
        }
        if let Some(start) = next.start {
            let step = start.checked_sub(1).map_or(0, |other| self.subject.starts[other]);
            self.machine.set_counter(address(step));
        }
        next.keys.iter().chain([&Key::RunStop]).for_each(|&key| self.tap(key));
        self.eye.awaits_flash = false;
        let stop = (self.machine.activity() == Activity::Idle).then(|| self.machine.clone());
        Outcome { stop, flashes: std::mem::take(&mut self.eye.flashes) }
    }
}

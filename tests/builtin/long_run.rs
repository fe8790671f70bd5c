//! The long comparison behind the table in docs/engines.md.

use std::path::{Path, PathBuf};

use mk61::formats::{Options, Program};
use mk61::{Calculator, Engine, Key, Number};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::play::{Script, Tally, Verdict, duel, watch};
use super::random::{Kind, pick};
use crate::common::{chips, key, samples};

const SCRIPTS: u64 = 50_000;
/// Each sample is played so many times, with so many answers, each followed by at most so many steps.
const GAMES: u64 = 10;
const ANSWERS: usize = 20;
const STEPS: usize = 1_000;

#[derive(Default)]
struct Row {
    same: usize,
    flagged: usize,
    different: usize,
    tally: Tally,
}

impl Row {
    fn count(&mut self, verdict: Verdict, case: impl std::fmt::Display) {
        match verdict {
            Verdict::Same => self.same += 1,
            Verdict::Flagged => self.flagged += 1,
            Verdict::Different(how) => {
                self.different += 1;
                println!("DIFFERENT {how}\nin {case}");
            }
        }
    }

    fn assert_nearly_all_same(&self) {
        assert_eq!(self.different, 0);
        assert!(self.same > 0 && self.same * 100 >= (self.same + self.flagged) * 95, "{} flagged", self.flagged);
    }

    fn print(&self, name: &str) {
        let Self { same, flagged, different, tally: Tally { keys, steps, worst_time } } = self;
        let (cases, worst) = (same + flagged + different, worst_time * 100.0);
        println!("| {name} | {cases} | {keys} | {steps} | {same} | {flagged} | {different} | {worst:.1}% |");
    }
}

#[test]
#[ignore = "takes minutes, and needs the ROM"]
fn long_run_of_random_scripts() {
    let rows = Kind::ALL.map(|kind| {
        let mut row = Row::default();
        for script in (0..SCRIPTS).map(|seed| kind.script(seed)) {
            let [mut ours, mut theirs] = [Engine::Builtin, chips()].map(|engine| script.load(&engine));
            let verdict = duel(&mut ours, &mut theirs, &script.keys(), Script::STEPS, &mut row.tally);
            row.count(verdict, script);
        }
        row.print(&format!("{kind:?}"));
        row
    });
    assert!(rows.iter().all(|row| row.different == 0));
}

#[test]
#[ignore = "takes minutes, and needs the ROM and the samples"]
fn long_run_of_samples() {
    let keyed = play_samples(GAMES, STEPS, Registers::AsLoaded);
    keyed.print("Samples");
    let filled = play_samples(GAMES, STEPS, Registers::Filled);
    filled.print("Samples, registers filled");
    keyed.assert_nearly_all_same();
    assert_eq!(filled.different, 0);
}

#[test]
#[cfg_attr(not(all(has_rom, has_samples)), ignore = "needs the ROM and the samples")]
fn the_samples_play_as_on_the_chips() {
    play_samples(1, Script::STEPS, Registers::AsLoaded).assert_nearly_all_same();
}

#[derive(Clone, Copy, PartialEq)]
enum Registers {
    AsLoaded,
    /// Most listings leave it to their user to fill them. Random values reach more of the program, and overflow more.
    Filled,
}

/// A sample counts by the worst of its games.
fn play_samples(games: u64, most_steps: usize, registers: Registers) -> Row {
    let mut row = Row::default();
    for path in files(samples()) {
        let name = path.strip_prefix(samples()).unwrap().display();
        let Ok(program) = Program::open(&path) else { continue };
        let Ok(theirs) = program.load(&chips(), &Options::default()) else { continue };
        let ours = program.load(&Engine::Builtin, &Options::default()).unwrap_or_else(|why| panic!("{why}"));
        let play = |game| play([ours.clone(), theirs.clone()], game, most_steps, registers, &mut row.tally);
        let verdicts: Vec<Verdict> = (0..games).map(play).collect();
        let flagged = verdicts.iter().filter(|&verdict| *verdict == Verdict::Flagged).count();
        if flagged > 0 {
            println!("flagged in {flagged} of {games} games: {name}");
        }
        row.count(verdicts.into_iter().max().unwrap(), name);
    }
    row
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// The first game goes on from where the file was saved. The others start with `В/О`.
fn play(mut both: [Calculator; 2], game: u64, most_steps: usize, registers: Registers, tally: &mut Tally) -> Verdict {
    // A script may leave its program running.
    let [loaded, loaded_on_chips] = both.each_mut().map(|calculator| watch(calculator, 1).end);
    if both[0].is_exact() && loaded != loaded_on_chips {
        return Verdict::Different(format!("it loads as {loaded:X?}, and on the chips as {loaded_on_chips:X?}"));
    }
    let rng = &mut ChaCha8Rng::seed_from_u64(game);
    if registers == Registers::Filled {
        let mut fill = |number| if number == Number::ZERO { input(rng).parse().unwrap() } else { number };
        let filled: Vec<Number> = both[0].memory().registers.into_iter().map(&mut fill).collect();
        both.iter_mut().for_each(|calculator| assert!(calculator.edit(|memory| memory.registers.clone_from(&filled))));
    }
    let mut keys = Vec::new();
    for answer in 0..ANSWERS {
        for number in 0..pick(rng, &[0, 1, 1, 1, 2]) {
            keys.extend((number > 0).then_some(Key::Enter));
            keys.extend(input(rng).chars().map(|character| key(&character.to_string())));
            keys.extend(rng.random_ratio(1, 8).then_some(Key::Negate));
        }
        keys.extend((game > 0 && (answer == 0 || rng.random_ratio(1, 8))).then_some(Key::Return));
        keys.push(Key::RunStop);
    }
    let [ours, theirs] = &mut both;
    duel(ours, theirs, &keys, most_steps, tally)
}

/// What players key: mostly a digit or two, and sometimes a longer number or a fraction.
fn input(rng: &mut ChaCha8Rng) -> String {
    match rng.random_range(0..10) {
        0..5 => rng.random_range(0..10).to_string(),
        5..8 => rng.random_range(10..100).to_string(),
        8 => rng.random_range(100..10_000).to_string(),
        _ => format!("0.{}", rng.random_range(1..1_000_000)),
    }
}

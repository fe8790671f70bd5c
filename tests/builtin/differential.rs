//! Random scripts on both engines.

use mk61::{Cycles, Engine, Flow, Halt, Key, Step, Watcher};

use super::play::{Script, Verdict, calculates, is_in_time, take_turn};
use super::random::Kind;
use crate::common::{PATIENCE, chips};

const SCRIPTS: u64 = 300;

/// An engine that flagged everything would never differ, so most scripts must also stay exact.
fn compare(kind: Kind, least_same_percent: u64) {
    let mut same = 0;
    for script in (0..SCRIPTS).map(|seed| kind.script(seed)) {
        match script.duel() {
            Verdict::Same => same += 1,
            Verdict::Flagged => {}
            Verdict::Different(how) => panic!("{how}\nin {script}"),
        }
    }
    assert!(same * 100 >= SCRIPTS * least_same_percent, "only {same} of {SCRIPTS} stayed exact");
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn number_entry_is_the_chips() {
    compare(Kind::Entry, 90);
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn any_keys_do_what_they_do_on_the_chips() {
    compare(Kind::Keys, 90);
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn programs_step_flash_and_take_their_time_as_on_the_chips() {
    compare(Kind::Programs, 85);
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn odd_numbers_are_shown_and_used_as_on_the_chips() {
    compare(Kind::OddNumbers, 80);
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn the_clock_starts_where_the_chips_start_it() {
    for model in [mk61::Model::Mk61, mk61::Model::Mk54] {
        let [ours, theirs] = [Engine::Builtin, chips()].map(|engine| mk61::Calculator::new(model, &engine));
        assert_eq!((ours.cycles(), ours.display()), (theirs.cycles(), theirs.display()));
    }
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn a_calculation_from_the_keys_takes_the_chips_time() {
    let keys = "1 2 . 5 В↑ 3 + F 7 x→П 1 П→x 1 × K 0 ШГ→ БП 1 2 F ВП 1 ШГ← F /-/ 0 ÷";
    let script = Script { keys: keys.into(), ..Script::default() };
    let [ours, theirs] = [Engine::Builtin, chips()].map(|engine| {
        let mut calculator = script.load(&engine);
        script.keys().into_iter().fold(Cycles(0), |time, key| time + take_turn(&mut calculator, key, 1).time)
    });
    assert!(is_in_time(ours, theirs), "{ours:?}, and on the chips {theirs:?}");
}

/// Pauses at every step.
#[derive(Default)]
pub struct Stepper(pub Option<Step>);

impl Watcher for Stepper {
    fn step(&mut self, step: Step) -> Flow {
        self.0 = Some(step);
        Flow::Pause
    }
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn memory_at_each_step_is_the_chips() {
    let mut compared = 0;
    for script in (0..100).map(|seed| Kind::Programs.script(seed)) {
        let [mut ours, mut theirs] = [Engine::Builtin, chips()].map(|engine| script.load(&engine));
        assert!(ours.press(Key::RunStop) && theirs.press(Key::RunStop));
        let mut last = Stepper::default();
        for _ in 0..Script::STEPS {
            let lagging = last.0.is_some_and(|step| calculates(step.opcode));
            if ours.run(PATIENCE, &mut last) != Halt::Paused || !ours.is_exact() {
                break;
            }
            assert_eq!(theirs.run(PATIENCE, &mut Stepper::default()), Halt::Paused, "{script}");
            assert_eq!((ours.display(), ours.activity()), (theirs.display(), theirs.activity()), "{script}");
            if !lagging {
                assert_eq!(ours.memory(), theirs.memory(), "at {:?} of {script}", last.0);
                compared += 1;
            }
        }
    }
    assert!(compared > 500, "{compared}");
}

//! Moving a calculator between the built-in engine and the chips.

use mk61::{Activity, Calculator, Cycles, Engine, Halt, Key, Unwatched};

use super::differential::Stepper;
use super::play::{Script, Tally, Verdict, duel, take_turn};
use super::random::Kind;
use crate::common::{PATIENCE, chips, tap_all};

/// Plays some of each script on one engine, moves it to the other, and plays the rest on both.
fn move_part_way(from: &Engine, to: &Engine) {
    let mut same = 0;
    for (seed, kind) in (0..75).flat_map(|seed| Kind::ALL.map(|kind| (seed, kind))) {
        let script = kind.script(seed);
        let keys = script.keys();
        let (before, after) = keys.split_at(seed as usize % keys.len());
        let mut calculators = [script.load(&Engine::Builtin), script.load(&chips())];
        let [ours, theirs] = &mut calculators;
        if duel(ours, theirs, before, Script::STEPS, &mut Tally::default()) != Verdict::Same
            || ours.activity() != Activity::Idle
        {
            continue;
        }
        let (original, moved) = if from.rom().is_none() { (&*ours, &mut *theirs) } else { (&*theirs, &mut *ours) };
        *moved = original.moved_to(to).unwrap();
        let seen = |calculator: &Calculator| (calculator.display(), calculator.is_programming(), calculator.memory());
        assert_eq!(seen(moved), seen(original), "after {} keys of {script}", before.len());
        assert!(moved.cycles() >= original.cycles());
        match duel(ours, theirs, after, Script::STEPS, &mut Tally::default()) {
            Verdict::Same => same += 1,
            Verdict::Flagged => {}
            Verdict::Different(how) => panic!("{how}\nmoved after {} keys of {script}", before.len()),
        }
    }
    assert!(same > 250, "{same}");
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn the_chips_carry_on_after_any_key() {
    move_part_way(&Engine::Builtin, &chips());
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn the_built_in_engine_carries_on_after_any_key() {
    move_part_way(&chips(), &Engine::Builtin);
}

/// Types a number, calls, loops, uses X2 and `К СЧ`, and stops.
fn busy_program() -> Calculator {
    let program = "03 40 53 08 5D 02 0A 50 01 02 0A 05 21 3B 10 41 0C 61 10 52";
    let mut calculator = Script { program: program.into(), ..Script::default() }.load(&Engine::Builtin);
    calculator.press(Key::RunStop);
    calculator
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn the_chips_finish_a_program_from_any_moment() {
    let finish = |mut calculator: Calculator| {
        assert_eq!(calculator.run(PATIENCE, &mut Unwatched), Halt::Settled);
        (calculator.display(), calculator.memory())
    };
    let mut calculator = busy_program();
    let expected = finish(calculator.clone());
    while calculator.run(Cycles(50), &mut Unwatched) == Halt::OutOfTime {
        assert_eq!(finish(calculator.moved_to(&chips()).unwrap()), expected, "at {:?}", calculator.cycles());
    }
    assert!(calculator.is_exact());
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn a_paused_program_is_paused_at_the_same_step_on_the_chips() {
    let mut calculator = busy_program();
    while calculator.run(PATIENCE, &mut Stepper::default()) == Halt::Paused {
        let moved = calculator.moved_to(&chips()).unwrap();
        assert_eq!(moved.activity(), Activity::Running);
        assert_eq!((moved.display(), moved.memory()), (calculator.display(), calculator.memory()));
    }
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn a_key_stops_a_program_that_has_just_been_moved() {
    let mut calculator = Script { program: "54 51 00".into(), ..Script::default() }.load(&Engine::Builtin);
    tap_all(&mut calculator, "7");
    assert_eq!(calculator.tap(Key::RunStop, Cycles(1_000)), Halt::OutOfTime);
    assert_eq!(tap_all(&mut calculator.moved_to(&chips()).unwrap(), "1").trim(), "7.");
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn chips_that_were_stopped_in_the_middle_of_a_function_are_flagged() {
    let mut calculator = Script { program: "01 1C".into(), ..Script::default() }.load(&chips());
    calculator.press(Key::RunStop);
    for _ in 0..2 {
        assert_eq!(calculator.run(PATIENCE, &mut Stepper::default()), Halt::Paused);
    }
    assert_eq!(tap_all(&mut calculator, "С/П").trim(), "1.");
    assert!(!calculator.moved_to(&Engine::Builtin).unwrap().is_exact());
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn a_hung_calculator_is_not_moved() {
    let mut calculator = Script { program: "5F".into(), ..Script::default() }.load(&Engine::Builtin);
    assert_eq!(take_turn(&mut calculator, Key::RunStop, Script::STEPS).end, None);
    assert!(calculator.moved_to(&chips()).unwrap_err().to_string().contains("hung"));
}

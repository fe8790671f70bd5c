//! How the built-in engine spends a budget of cycles.

use mk61::{Activity, Calculator, Cycles, Display, Engine, Flow, Halt, Key, Step, Unwatched, Watcher};

use super::play::Script;
use super::random::Kind;
use crate::common::{PATIENCE, tap_all};

#[derive(Debug, Default, PartialEq)]
struct Log {
    light: Vec<(Display, Cycles, Cycles)>,
    steps: Vec<Step>,
}

struct Logger<'a>(&'a mut Log, Flow);

impl Watcher for Logger<'_> {
    fn wants_light(&self) -> bool {
        true
    }

    fn lit(&mut self, display: &Display, until: Cycles, span: Cycles) {
        self.0.light.push((*display, until, span));
    }

    fn step(&mut self, step: Step) -> Flow {
        self.0.steps.push(step);
        self.1
    }
}

/// Gives each key the same time, in slices.
fn play_in_slices(script: &Script, slice: Cycles, flow: Flow) -> (Log, Calculator) {
    let (mut log, mut calculator) = (Log::default(), script.load(&Engine::Builtin));
    for key in script.keys() {
        calculator.press(key);
        let end = calculator.cycles() + Cycles(4_000);
        loop {
            let (before, budget) = (calculator.cycles(), slice.min(end - calculator.cycles()));
            let halt = calculator.run(budget, &mut Logger(&mut log, flow));
            let spent = calculator.cycles() - before;
            assert!(spent <= budget && (spent == budget || halt != Halt::OutOfTime), "{script}");
            if halt == Halt::Settled || (halt == Halt::OutOfTime && calculator.cycles() == end) {
                break;
            }
        }
    }
    (log, calculator)
}

#[test]
fn neither_slices_nor_pauses_change_anything() {
    for script in (0..10).flat_map(|seed| Kind::ALL.map(|kind| kind.script(seed))) {
        let (log, whole) = play_in_slices(&script, PATIENCE, Flow::Continue);
        for (slice, flow) in [(1, Flow::Continue), (37, Flow::Pause), (4_000, Flow::Pause)] {
            let (sliced_log, sliced) = play_in_slices(&script, Cycles(slice), flow);
            assert_eq!(sliced_log, log, "{script}");
            assert_eq!((sliced.memory(), sliced.cycles()), (whole.memory(), whole.cycles()), "{script}");
        }
        assert_eq!(log.light.last().unwrap().0, whole.display());
        assert!(log.light.is_sorted_by(|earlier, later| earlier.1 <= later.1 - later.2), "{script}");
    }
}

#[test]
fn a_key_stops_a_program_at_any_moment_with_x_on_the_tube() {
    // 1 F sin F ln БП 00: most of its time goes on calculating.
    let script = Script { program: "01 1C 18 51 00".into(), ..Script::default() };
    for moment in (200..5_000).step_by(50) {
        let mut calculator = script.load(&Engine::Builtin);
        assert_eq!(calculator.tap(Key::RunStop, Cycles(moment)), Halt::OutOfTime);
        assert!(calculator.press(Key::D7));
        assert_eq!(calculator.activity(), Activity::Busy);
        assert_eq!(calculator.run(Cycles(3_000), &mut Unwatched), Halt::Settled);
        assert!(calculator.is_exact());
        assert_eq!(calculator.display().to_string(), tap_all(&mut calculator, "K 0"), "at {moment}");
    }
}

#[test]
fn a_key_stops_a_program_that_does_nothing_but_calculate() {
    let mut calculator = Script { program: "10 ".repeat(105), ..Script::default() }.load(&Engine::Builtin);
    assert_eq!(calculator.tap(Key::RunStop, Cycles(1_000)), Halt::OutOfTime);
    assert_eq!(calculator.tap(Key::RunStop, PATIENCE), Halt::Settled);
}

#[test]
fn a_hung_calculator_spends_any_budget_at_once() {
    let mut calculator = Script { program: "5F".into(), ..Script::default() }.load(&Engine::Builtin);
    assert_eq!(calculator.tap(Key::RunStop, Cycles(u64::MAX)), Halt::OutOfTime);
    assert_eq!(calculator.tap(Key::D1, Cycles(u64::MAX)), Halt::OutOfTime);
}

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::history::DEPTH;
use super::*;
use crate::calculator::{Engine, Snapshot};
use crate::formats::read_listing;
use crate::machine::{Angle, Model, Number, Place, Unwatched};
use crate::testing::{self, PATIENCE};

/// Runs each test on the built-in engine and on the chips.
macro_rules! on_both_engines {
    ($($test:ident,)*) => {
        mod builtin {
            $(#[test]
            fn $test() {
                super::$test(&super::Engine::Builtin);
            })*
        }

        mod chips {
            $(#[test]
            #[cfg_attr(not(has_rom), ignore = "needs the ROM")]
            fn $test() {
                super::$test(&crate::testing::chips());
            })*
        }
    };
}

on_both_engines! {
    stepping_from_idle_runs_one_instruction_at_a_time,
    over_and_out_follow_nested_calls,
    a_pause_shows_the_result_of_a_slow_function,
    each_kind_of_breakpoint_fires_where_it_should,
    a_breakpoint_fires_in_a_side_branch,
    the_error_breakpoint_pauses_before_the_step_to_blame,
    registers_can_be_changed_in_a_pause,
    the_stopwatch_times_programs_and_not_keys,
    looking_changes_nothing,
    rewinding_is_exact_across_stops_keys_and_edits,
    a_new_course_replaces_what_was_rewound,
    fifteen_thousand_steps_can_be_rewound_in_bounded_memory,
    the_trace_has_each_steps_results,
    a_blind_debugger_neither_pauses_nor_rewinds,
    indirect_jumps_go_where_they_are_said_to,
    a_cartridge_is_stepped_counted_traced_and_rewound_across_pages,
    a_cartridges_breakpoints_know_pages_words_and_faults,
}

/// Adds the squares of 3, 2 and 1 into R1.
const SQUARES: &str = "3 П0 loop: ИП0 ПП add FL0 loop ИП1 С/П add: ПП square ИП1 + П1 В/О square: Fx^2 В/О";

struct Bench {
    debugger: Debugger,
    calculator: Calculator,
}

impl Bench {
    fn new(engine: &Engine, source: &str) -> Self {
        let listing = read_listing("test", source, Model::Mk61).unwrap();
        let calculator = listing.load(engine, Model::Mk61).unwrap();
        let mut debugger = Debugger::default();
        debugger.set_source(&Arc::new(SourceMap::of_listing(&listing, "test", source)));
        Self { debugger, calculator }
    }

    fn breaking(engine: &Engine, source: &str, trigger: &str) -> Self {
        let mut bench = Self::new(engine, source);
        let trigger = Trigger::parse(trigger, bench.debugger.source(), &bench.calculator).unwrap();
        bench.debugger.breakpoints_mut().add(trigger);
        bench
    }

    fn run(&mut self) -> Halt {
        self.debugger.run(&mut self.calculator, PATIENCE, &mut Unwatched)
    }

    fn tap(&mut self, keys: &str) {
        for key in keys.split_whitespace() {
            assert!(self.debugger.press(&mut self.calculator, testing::key(key)));
            self.run();
        }
    }

    /// The step that it then pauses before, if any.
    fn go(&mut self, goal: Goal) -> Option<usize> {
        self.debugger.go(&mut self.calculator, goal);
        self.run();
        self.at()
    }

    fn at(&self) -> Option<usize> {
        self.debugger.paused().map(|pause| pause.step.address.step())
    }

    fn seek(&mut self, position: u64) {
        self.debugger.seek(&mut self.calculator, position);
    }

    fn x(&self) -> String {
        self.calculator.memory().stack[0].to_plain_string()
    }

    /// Where it pauses, and with what in X, on the way to the stop.
    fn pauses(mut self) -> String {
        let pauses = std::iter::from_fn(|| self.go(Goal::End).map(|step| format!("{step}:{}", self.x())));
        pauses.take(20).collect::<Vec<_>>().join(" ")
    }

    fn state(&self) -> (Snapshot, Vec<u64>, Cycles) {
        let (debugger, calculator) = (&self.debugger, &self.calculator);
        (Snapshot::of(calculator), debugger.run_counts(0, Model::Mk61), debugger.stopwatch(calculator))
    }
}

fn to_step(step: usize) -> Goal {
    Goal::Step(Place { page: 0, step })
}

fn number(text: &str) -> Number {
    text.parse().unwrap()
}

fn stepping_from_idle_runs_one_instruction_at_a_time(engine: &Engine) {
    let mut bench = Bench::new(engine, SQUARES);
    let path: Vec<_> = (0..12).map_while(|_| bench.go(Goal::Into)).collect();
    assert_eq!(path, [1, 2, 3, 9, 15, 16, 11, 12, 13, 14, 5, 2]);
    assert_eq!(bench.go(to_step(8)), Some(8));
    assert_eq!(bench.go(Goal::Into), None);
    assert_eq!(bench.calculator.display().to_string().trim(), "14.");
    assert_eq!(bench.debugger.run_counts(0, Model::Mk61)[..10], [1, 1, 3, 3, 0, 3, 0, 1, 1, 3]);

    bench.tap("F ВП");
    assert!(!bench.debugger.can_go(&bench.calculator), "С/П would be written into the program");
}

fn over_and_out_follow_nested_calls(engine: &Engine) {
    let mut bench = Bench::new(engine, SQUARES);
    assert_eq!([Goal::Over; 5].map(|goal| bench.go(goal)), [1, 2, 3, 5, 2].map(Some));
    assert_eq!([to_step(15), Goal::Out, Goal::Out].map(|goal| bench.go(goal)), [15, 11, 5].map(Some));
    assert_eq!([to_step(9), Goal::Out].map(|goal| bench.go(goal)), [9, 5].map(Some));
    assert_eq!(bench.go(Goal::Out), None);
}

fn a_pause_shows_the_result_of_a_slow_function(engine: &Engine) {
    let mut bench = Bench::breaking(engine, "1 Fsin П1 С/П", "2");
    assert_eq!((bench.go(Goal::End), bench.x()), (Some(2), "0.84147103".to_owned()));
    assert_eq!(bench.debugger.trace(1..2)[0].stack[0], number("0.84147103"));
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn the_chips_pause_with_the_same_memory_as_the_builtin_engine_and_take_edits_alike() {
    let mut rng = ChaCha8Rng::seed_from_u64(1303);
    let slow = ["÷", "÷", "×", "+", "F√", "F1/x", "Fx^2", "Fln", "Fsin", "К[x]", "Кmax"];
    let next =
        ["3", "Cx", "В↑", "FВx", "П3", "ИП2", "КИП4", "К{x}", "↔", "БП end", "ПП end", "Fx<0 end", "FL2 end", "КБП7"];
    for round in 0..400 {
        let source =
            format!("ИП1 ИП2 {} {} end: КНОП С/П", slow[rng.random_range(0..slow.len())], next[round % next.len()]);
        let values = [(); 3].map(|()| number(&format!("{:.1$}", rng.random_range(2.0..9.0), rng.random_range(1..8))));
        let [builtin, chips] = [Engine::Builtin, testing::chips()].map(|engine| {
            let mut bench = Bench::new(&engine, &source);
            bench.calculator.edit(|memory| {
                (memory.registers[1], memory.registers[2], memory.registers[7]) = (values[0], values[1], number("4"));
            });
            bench.go(to_step(3));
            let paused = bench.calculator.memory();
            bench.debugger.edit_paused(&mut bench.calculator, |memory| memory.stack[1] = values[2]);
            bench.go(Goal::End);
            let trace: Vec<_> = bench.debugger.trace(0..9).into_iter().map(|row| (row.stack, row.stored)).collect();
            (paused, trace, bench.calculator.memory())
        });
        assert_eq!(chips, builtin, "{source} with {values:?}");
    }
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn the_program_reads_the_same_at_every_cycle_of_a_run() {
    let mut bench = Bench::new(&testing::chips(), "1 + Fsin БП 00");
    let program = bench.calculator.memory().program;
    bench.calculator.press(Key::RunStop);
    for cycle in 0..3_000 {
        bench.calculator.run(Cycles(1), &mut Unwatched);
        assert_eq!(bench.calculator.memory().program, program, "at {cycle}");
    }
}

fn each_kind_of_breakpoint_fires_where_it_should(engine: &Engine) {
    for (trigger, pauses) in [
        ("00", "0:0"),
        ("square", "15:3 15:2 15:1"),
        ("15 if x < 3", "15:2 15:1"),
        ("r1", "14:9 14:13 14:14"),
        ("r1 > 10", "14:13"),
        ("pc == 13 && r0 != 2", "13:9 13:14"),
        ("add+2 if hits == 2", "11:4"),
        ("square if hits % 2", "15:3 15:1"),
        ("x2 == 9", "11:9 5:9 12:9"),
        ("error", ""),
    ] {
        assert_eq!(Bench::breaking(engine, SQUARES, trigger).pauses(), pauses, "{trigger}");
    }
    let mut bench = Bench::breaking(engine, SQUARES, "square");
    bench.debugger.breakpoints_mut().disable(&Trigger::Step(Place { page: 0, step: 15 }, None));
    assert_eq!(bench.pauses(), "");
}

fn a_breakpoint_fires_in_a_side_branch(engine: &Engine) {
    assert_eq!(Bench::breaking(engine, "БП B4 7 С/П", "03").pauses(), "115:7");
}

fn the_error_breakpoint_pauses_before_the_step_to_blame(engine: &Engine) {
    for (source, pause) in [("1 В↑ 0 ÷ П1 С/П", "3:0"), ("1 ВП 6 0 Fx^2 П1 КНОП С/П", "4:1e60"), ("К- С/П", "0:0")]
    {
        assert_eq!(Bench::breaking(engine, source, "ЕГГОГ").pauses(), pause, "{source}");
    }
    let mut bench = Bench::breaking(engine, "8 В↑ 0 ÷ С/П", "error");
    bench.go(Goal::End);
    assert!(bench.debugger.edit_paused(&mut bench.calculator, |memory| memory.stack[0] = number("2")));
    assert_eq!((bench.go(Goal::End), bench.x()), (None, "4".to_owned()));
}

fn registers_can_be_changed_in_a_pause(engine: &Engine) {
    let mut bench = Bench::new(engine, "1 Fsin ИП1 + С/П");
    assert!(!bench.debugger.edit_paused(&mut bench.calculator, |_| {}));
    bench.go(to_step(2));
    bench.debugger.edit_paused(&mut bench.calculator, |memory| {
        (memory.stack[0], memory.registers[1]) = (number("40"), number("2"));
    });
    bench.go(Goal::End);
    assert_eq!(bench.calculator.display().to_string().trim(), "42.");
}

fn the_stopwatch_times_programs_and_not_keys(engine: &Engine) {
    let mut bench = Bench::new(engine, SQUARES);
    bench.tap("1 F 7");
    let start = bench.calculator.cycles();
    bench.tap("С/П");
    let run = bench.calculator.cycles() - start;
    bench.tap("В/О");
    let readings =
        |bench: &Bench| (bench.debugger.stopwatch(&bench.calculator), bench.debugger.run_time(&bench.calculator));
    assert_eq!(readings(&bench), (run, run));
    bench.tap("С/П");
    assert_eq!(readings(&bench).0, run + readings(&bench).1);
    bench.debugger.reset_stopwatch(&bench.calculator);
    assert_eq!(readings(&bench).0, Cycles(0));
}

fn looking_changes_nothing(engine: &Engine) {
    const SOURCE: &str = "9 П0 loop: КСЧ ИП0 Fsin + ПП keep FL0 loop 0 ÷ С/П keep: КП4 В/О";
    let mut plain = Bench::new(engine, SOURCE).calculator;
    plain.tap(Key::RunStop, PATIENCE);
    let mut rng = ChaCha8Rng::seed_from_u64(6);
    for trigger in ["error", "x", "keep if r0 > 2", "r0 < 5"] {
        let mut bench = Bench::breaking(engine, SOURCE, trigger);
        bench.debugger.press(&mut bench.calculator, Key::RunStop);
        while bench.debugger.run(&mut bench.calculator, Cycles(rng.random_range(1..400)), &mut Unwatched)
            != Halt::Settled
        {
            let position = bench.debugger.position();
            match rng.random_range(0..12) {
                0 => bench.debugger.pause(),
                1 => bench.seek(position.saturating_sub(2)),
                2 => _ = bench.debugger.trace(position.saturating_sub(2)..position),
                goal => {
                    bench.debugger.go(&mut bench.calculator, [Goal::Into, Goal::Over, Goal::Out, Goal::End][goal % 4])
                }
            }
        }
        assert_eq!(Snapshot::of(&bench.calculator), Snapshot::of(&plain), "{trigger}");
    }
}

fn rewinding_is_exact_across_stops_keys_and_edits(engine: &Engine) {
    let mut bench = Bench::new(engine, "again: ИП1 + П1 Fcos П2 КИП4 С/П БП again");
    let mut rng = ChaCha8Rng::seed_from_u64(61);
    let mut seen = BTreeMap::new();
    while bench.debugger.position() < 150 {
        let (value, angle) = (number(&rng.random_range(1..9).to_string()), Angle::ALL[rng.random_range(0..3)]);
        if !bench.debugger.is_paused() {
            bench.tap(["7", "1 В↑ 2", "/-/"][rng.random_range(0..3)]);
            bench.calculator.edit(|memory| memory.registers[1] = value);
            bench.debugger.changed(&bench.calculator);
        } else if rng.random_bool(0.2) {
            bench.debugger.edit_paused(&mut bench.calculator, |memory| memory.stack[1] = value);
        }
        if bench.debugger.is_paused() {
            seen.insert(bench.debugger.position(), bench.state());
        }
        bench.debugger.go(&mut bench.calculator, Goal::Into);
        bench.debugger.run(&mut bench.calculator, Cycles(20), &mut Unwatched);
        match rng.random_range(0..12) {
            0..3 => {
                bench.calculator.set_angle(angle);
                bench.debugger.changed(&bench.calculator);
            }
            3 => _ = bench.debugger.press(&mut bench.calculator, Key::RunStop),
            _ => {}
        }
        bench.run();
    }
    bench.go(Goal::End);
    let (end, present) = (bench.debugger.position(), bench.state());
    assert!(seen.len() > 100);
    for (&position, state) in seen.iter().rev().chain(&seen) {
        bench.seek(position);
        assert_eq!(bench.state(), *state, "at {position}");
    }
    bench.seek(end);
    assert_eq!((bench.state(), bench.at()), (present, None));
}

fn a_new_course_replaces_what_was_rewound(engine: &Engine) {
    let mut bench = Bench::new(engine, SQUARES);
    bench.tap("С/П");
    let end = bench.debugger.position();
    bench.seek(2);
    assert_eq!(bench.debugger.timeline(), 0..=end);
    bench.debugger.edit_paused(&mut bench.calculator, |memory| memory.registers[0] = number("1"));
    assert_eq!(bench.debugger.timeline(), 0..=2);
    bench.go(Goal::End);
    assert_eq!((bench.x(), bench.debugger.run_counts(0, Model::Mk61)[2]), ("1".to_owned(), 1));

    bench.debugger.reset_run_counts();
    bench.seek(1);
    bench.go(Goal::Into);
    assert_eq!(bench.debugger.run_counts(0, Model::Mk61).iter().filter(|&&count| count > 1).count(), 0);
}

fn fifteen_thousand_steps_can_be_rewound_in_bounded_memory(engine: &Engine) {
    let mut bench = Bench::breaking(engine, "loop: КИП4 БП loop", "00 if r4 == 4000");
    bench.go(Goal::End);
    let (position, state) = (bench.debugger.position(), bench.state());
    bench.debugger.resume();
    while bench.debugger.position() < position + 15_000 {
        bench.debugger.run(&mut bench.calculator, Cycles(10_000), &mut Unwatched);
    }
    let (oldest, end) = bench.debugger.timeline().into_inner();
    assert!(oldest > 0 && end - oldest >= DEPTH && bench.debugger.history.snapshots() < 300);
    bench.seek(position);
    assert_eq!(bench.state(), state);
}

#[test]
fn keys_without_steps_take_no_room() {
    let mut bench = Bench::new(&Engine::Builtin, SQUARES);
    bench.tap(&"1 + ".repeat(500));
    assert_eq!(bench.debugger.history.snapshots(), 1);
}

fn the_trace_has_each_steps_results(engine: &Engine) {
    let mut bench = Bench::new(engine, "П4 КП4 БП 05 КНОП С/П + С/П");
    bench.tap("6 С/П 2 С/П");
    let describe = |row: &Traced| {
        let stored: Vec<_> =
            row.stored.iter().map(|(name, value)| format!("{name}={}", value.to_f64().unwrap())).collect();
        let (x, stop) = (row.stack[0].to_plain_string(), row.stop.is_some());
        format!("{} {:?} {x} [{}] {stop}", row.step.address, row.operand, stored.join(" "))
    };
    assert_eq!(
        bench.debugger.trace(0..99).iter().map(describe).collect::<Vec<_>>(),
        [
            "00 None 6 [4=6] false",
            "01 None 6 [4=7 7=6] false",
            "02 Some(5) 6 [] false",
            "05 None 6 [] true",
            "06 None 8 [] false",
            "07 None 8 [] true",
        ]
    );
}

fn a_blind_debugger_neither_pauses_nor_rewinds(engine: &Engine) {
    let mut bench = Bench::breaking(engine, SQUARES, "square");
    bench.go(Goal::End);
    bench.debugger.set_blind(true);
    bench.debugger.pause();
    assert_eq!(bench.run(), Halt::Settled);
    let state = bench.state();
    bench.seek(0);
    bench.go(Goal::Into);
    assert_eq!(bench.state(), state);
}

fn indirect_jumps_go_where_they_are_said_to(engine: &Engine) {
    for (register, value) in
        [(0, "20"), (3, "1.5"), (4, "19"), (6, "99"), (7, "1234.5"), (9, "0"), (14, "0.0000042e+07")]
    {
        let mut bench = Bench::new(engine, &format!("КБП{register:X}"));
        bench.calculator.edit(|memory| memory.registers[register] = number(value));
        let said = Jump::at(0, &bench.calculator.memory()).map(|jump| jump.target.step());
        assert_eq!(said, bench.go(Goal::Into), "R{register:X} = {value}");
    }
}

/// Adds 3, 2 and 1 to a word, on another page.
const PAGED: &str = ".words total 1\n3 П0\nloop: .call add\nFL0 loop\n.fetch total\nС/П\n\
    .page\nadd: .fetch total\nИП0 +\n.store total\n.return";

fn a_cartridge_is_stepped_counted_traced_and_rewound_across_pages(engine: &Engine) {
    let mut bench = Bench::new(engine, PAGED);
    let mut go = |goal| {
        bench.go(goal);
        crate::program::source_map::spell_place(bench.debugger.current_place(Model::Mk61).unwrap())
    };
    let goals = [to_step(2), Goal::Into, Goal::Into, Goal::Out, Goal::Over, Goal::Over];
    assert_eq!(goals.map(&mut go), ["02", "1:00", "1:01", "03", "02", "03"]);
    bench.go(Goal::End);
    assert_eq!(bench.x(), "6");
    assert_eq!(bench.debugger.run_counts(0, Model::Mk61)[..4], [1, 1, 3, 3]);
    assert_eq!(bench.debugger.run_counts(1, Model::Mk61)[..6], [3, 3, 3, 3, 3, 0]);

    let rows = bench.debugger.trace(2..9);
    assert_eq!(rows.iter().map(|row| row.step.page).collect::<Vec<_>>(), [0, 1, 1, 1, 1, 1, 0]);
    assert!(rows.iter().all(|row| row.stop.is_none()));
    for (position, total) in [(6, "0"), (7, "3")] {
        bench.seek(position);
        let cartridge = bench.calculator.cartridge().unwrap();
        assert_eq!((cartridge.page(), cartridge.word(0, 0)), (1, Some(number(total))));
    }
}

fn a_cartridges_breakpoints_know_pages_words_and_faults(engine: &Engine) {
    for (trigger, pauses) in
        [("1:02", "2:3 2:2 2:1"), ("01", "1:3"), ("add+3 if total > 0", "3:5 3:6"), ("total == 5", "4:5")]
    {
        let shown = Bench::breaking(engine, PAGED, trigger)
            .pauses()
            .replace("0.0000002e+07", "2")
            .replace("0.0000001e+07", "1");
        assert_eq!(shown, pauses, "{trigger}");
    }
    assert_eq!(Bench::breaking(engine, ".words a 2\n1 7\n.fetch a[x]\nС/П", "error").pauses(), "2:17");
}

#[test]
fn breakpoints_are_read_as_people_write_them() {
    let Bench { debugger, calculator } = Bench::new(&Engine::Builtin, "1 2 3 4 5 6 7\nцикл: + БП цикл");
    let parse = |text| Trigger::parse(text, debugger.source(), &calculator).map(|trigger| trigger.to_string());
    for (text, clean) in [
        ("7", "07"),
        (" А4 ", "A4"),
        ("100", "A0"),
        ("цикл: если x<0", "07 if x<0"),
        ("цикл + 1", "08"),
        ("0:7", "07"),
        ("строка 2 if hits > 3", "07 if hits > 3"),
        ("Х2", "x2"),
        ("R3", "r3"),
        ("РВ", "rb"),
        ("X1", "x1"),
        ("Еггог", "error"),
        ("r0 = 5", "r0 = 5"),
    ] {
        assert_eq!(parse(text).as_deref(), Ok(clean), "{text}");
        assert_eq!(parse(clean).as_deref(), Ok(clean));
    }
    for (text, cause) in [
        ("", "give an address"),
        ("1:05", "no page 1"),
        ("line 9", "has no steps"),
        ("105", "no step 105"),
        ("99999999999999999999999", "no step"),
        ("nowhere", "`nowhere`"),
        ("12 if", "ends too soon"),
        ("error && x", "of its own"),
    ] {
        assert!(parse(text).unwrap_err().to_string().contains(cause), "{text}");
    }
    assert!(Trigger::parse("re", debugger.source(), &Calculator::new(Model::Mk54, &Engine::Builtin)).is_err());
}

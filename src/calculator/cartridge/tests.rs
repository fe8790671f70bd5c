use std::sync::Arc;

use super::Cartridge;
use crate::formats::{Options, Program};
use crate::machine::{Language, Place};
use crate::program::state::SavedState;
use crate::testing::{PATIENCE, chips, rom, tap_all};
use crate::{Activity, Calculator, Cycles, Display, Engine, Flow, Halt, Key, Number, Step, Unwatched, Watcher};

/// Every kind of request, and a recursive call across pages. It stops with 5! + 7 + 3 in X.
const TOUR: &str = "
.table primes = 2 3 5 7
.words results 3
.words level 1
.page main
        5  x→П 1
        .call factorial
        .store results[1]
        3
        .fetch primes[x]
        /-/
        2
        .store results[x]
        =results  x→П 2
        .length (r2)
        ↔  2
        .fetch (y)[x]
        -
        .fetch results[1]
        +
        .reset results
        .goto end
.page recursion
factorial:
        П→x 1
        .store level
        F x=0 deeper
        1
        .return
deeper: 1  -  x→П 1
        .call factorial keeping r1 level
        .fetch level
        ×
        .return
.page last
end:    С/П
";

fn load(source: &str, engine: &Engine) -> Calculator {
    Program::read("cart.mk61", source.as_bytes()).unwrap().load(engine, &Options::default()).unwrap()
}

fn started(source: &str, engine: &Engine) -> Calculator {
    let mut calculator = load(source, engine);
    calculator.press(Key::RunStop);
    calculator
}

fn finished(mut calculator: Calculator) -> Calculator {
    assert_eq!(calculator.run(PATIENCE, &mut Unwatched), Halt::Settled);
    calculator
}

/// Everything but the time, which differs between engines.
fn outcome(calculator: &Calculator) -> impl PartialEq + std::fmt::Debug + use<> {
    (calculator.memory(), calculator.display(), calculator.x2(), calculator.cartridge().unwrap().progress())
}

fn saved(calculator: &Calculator) -> String {
    SavedState::of(calculator).to_json()
}

fn each_moment(engine: &Engine, gap: u64, mut look: impl FnMut(&Calculator)) {
    let mut calculator = started(TOUR, engine);
    while calculator.run(Cycles(gap), &mut Unwatched) != Halt::Settled {
        look(&calculator);
    }
}

fn every_request_does_its_job(engine: &Engine) {
    let calculator = finished(started(TOUR, engine));
    assert_eq!(calculator.display().to_string().trim(), "130.");
    assert_eq!((calculator.last_place(), calculator.is_exact()), (Place { page: 2, step: 0 }, true));
    assert_eq!(calculator.cartridge().unwrap().word(1, 1), Some(Number::ZERO));
    assert_eq!(outcome(&calculator), outcome(&finished(started(TOUR, &Engine::Builtin))));
}

fn a_served_stop_is_invisible(engine: &Engine) {
    struct Eye(Vec<Display>);
    impl Watcher for Eye {
        fn wants_light(&self) -> bool {
            true
        }
        fn lit(&mut self, display: &Display, _: Cycles, _: Cycles) {
            self.0.push(*display);
        }
    }
    let mut calculator = started(TOUR, engine);
    calculator.run(Cycles(200), &mut Unwatched);
    let mut eye = Eye(Vec::new());
    while calculator.page() != 2 {
        assert_eq!(calculator.activity(), Activity::Running);
        calculator.run(Cycles(7), &mut eye);
    }
    // Only a fetch lights the point after the sign.
    assert!(eye.0.len() > 40 && eye.0.iter().all(|display| display.points[0]));
}

fn a_state_from_any_moment_evolves_as_the_original(engine: &Engine) {
    let whole = saved(&finished(started(TOUR, engine)));
    each_moment(engine, 251, |calculator| assert_eq!(saved(&finished(load(&saved(calculator), engine))), whole));
}

fn a_key_at_any_moment_stops_the_program(engine: &Engine) {
    let endless = ".words w 1\nagain:\n.fetch w\n.store w\nК НОП\n.goto again";
    let mut calculator = started(endless, engine);
    calculator.run(Cycles(200), &mut Unwatched);
    for _ in 0..150 {
        calculator.run(Cycles(11), &mut Unwatched);
        let mut stopped = calculator.clone();
        assert!(stopped.press(Key::RunStop));
        assert_eq!(stopped.run(Cycles(1_000), &mut Unwatched), Halt::Settled);
    }
}

fn single_steps_serve_requests_and_go_no_further(engine: &Engine) {
    let mut calculator = load(".table t = 4 9\n1\n.fetch t[x]\n.goto far\n.page\nfar: F √\nС/П", engine);
    assert_eq!(tap_all(&mut calculator, "ПП ПП").trim(), "9.");
    assert_eq!((tap_all(&mut calculator, "ПП").trim(), calculator.page()), ("9.", 1));
    assert_eq!(tap_all(&mut calculator, "ПП").trim(), "3.");
}

fn the_return_key_brings_in_the_first_page(engine: &Engine) {
    let mut calculator = load(".words n 1\n.fetch n\n1 +\n.store n\n.call far\n.page\nfar: С/П", engine);
    assert_eq!(tap_all(&mut calculator, "С/П K В/О").trim(), "1.");
    assert_eq!((calculator.page(), calculator.cartridge().unwrap().calls().len()), (1, 1));
    assert_eq!(tap_all(&mut calculator, "F Cx В/О С/П").trim(), "2.");
    assert_eq!(calculator.cartridge().unwrap().calls().len(), 1);
}

fn an_error_before_a_request_is_the_users_stop(engine: &Engine) {
    let calculator = finished(started(".words w = 5\n1 В↑ 0 ÷\n.store w\nС/П", engine));
    assert!(calculator.display().is_error() && calculator.fault().is_none());
    assert_eq!(calculator.cartridge().unwrap().word(0, 0), Number::from_whole(5));
}

fn a_bad_request_names_its_block_and_line(engine: &Engine) {
    for (steps, cause) in [
        ("3\n.fetch w[x]", "index 3 is out of range for `w`, whose length is 3"),
        ("1 /-/\n.store w[x]", "index -1 is out of range for `w`"),
        ("1 . 5\n.fetch w[x]", "index 1.5 is out of range for `w`"),
        ("2\n.length (x)", "no block number 2"),
        ("1\n.store (x)[0]", "`t` is constant"),
        ("1\n.return", "no call to return from"),
    ] {
        let mut calculator = finished(started(&format!(".words w 3\n.table t = 1\n{steps}\nС/П"), engine));
        let fault = calculator.fault().unwrap().render(Language::English);
        assert!(fault.starts_with("cart.mk61:4: error") && fault.contains(cause), "{fault}");
        assert!(calculator.display().is_error() && calculator.is_exact());
        tap_all(&mut calculator, "Cx");
        assert_eq!(calculator.fault(), None);
    }
}

macro_rules! on_both_engines {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            #[test]
            fn builtin() {
                super::$test(&crate::Engine::Builtin);
            }

            #[test]
            #[cfg_attr(not(has_rom), ignore = "needs the ROM")]
            fn chips() {
                super::$test(&super::chips());
            }
        }
    )+};
}

on_both_engines!(
    every_request_does_its_job,
    a_served_stop_is_invisible,
    a_state_from_any_moment_evolves_as_the_original,
    a_key_at_any_moment_stops_the_program,
    single_steps_serve_requests_and_go_no_further,
    the_return_key_brings_in_the_first_page,
    an_error_before_a_request_is_the_users_stop,
    a_bad_request_names_its_block_and_line,
);

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn the_reference_and_the_interpreter_give_the_tuned_chips_whole_state() {
    let tuned = saved(&finished(started(TOUR, &chips())));
    for engine in [Engine::Reference(rom()), Engine::Chips(rom().interpreted())] {
        assert_eq!(saved(&finished(started(TOUR, &engine))), tuned);
    }
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn it_moves_to_the_chips_at_any_moment_and_back_when_idle() {
    let whole = finished(started(TOUR, &Engine::Builtin));
    each_moment(&Engine::Builtin, 53, |calculator| {
        let moved = finished(calculator.moved_to(&chips()).unwrap());
        assert_eq!(outcome(&moved.moved_to(&Engine::Builtin).unwrap()), outcome(&whole), "{:?}", calculator.cycles());
    });
}

#[test]
fn steps_are_known_by_their_page_and_pausing_changes_nothing() {
    struct Pauser(Vec<usize>);
    impl Watcher for Pauser {
        fn step(&mut self, step: Step) -> Flow {
            self.0.push(step.page);
            Flow::Pause
        }
    }
    let (mut calculator, mut pages) = (started(TOUR, &Engine::Builtin), Pauser(Vec::new()));
    while calculator.run(PATIENCE, &mut pages) == Halt::Paused {}
    pages.0.dedup();
    assert_eq!(pages.0, [0, 1, 0, 2]);
    assert_eq!(saved(&calculator), saved(&finished(started(TOUR, &Engine::Builtin))));
}

#[test]
fn negative_indexes_count_from_the_end_only_when_asked() {
    let calculator = finished(started(".index-from-end\n.table t = 1 2 3\n1 /-/\n.fetch t[x]\nС/П", &Engine::Builtin));
    assert_eq!(calculator.display().to_string().trim(), "3.");
}

#[test]
fn endless_recursion_fills_the_call_stack() {
    let mut calculator = started("К НОП\nagain:\n.call again", &Engine::Builtin);
    assert_eq!(calculator.run(Cycles(100_000_000), &mut Unwatched), Halt::Settled);
    let fault = calculator.fault().unwrap();
    assert_eq!((fault.line(), calculator.cartridge().unwrap().calls().len()), (Some(3), Cartridge::MOST_CALLS));
    assert!(fault.to_string().contains("call stack is full"));
}

#[test]
fn a_thousand_pages_and_half_a_million_words_run_and_are_shared_by_clones() {
    let pages: String = (0..1_000).map(|page| format!(".page\np{page}: 1 +\n.goto p{}\n", page + 1)).collect();
    let before = started(&format!(".words w 500000\n{pages}.page\np1000:\n.store w[499999]\nС/П"), &Engine::Builtin);
    let after = finished(before.clone());
    let [old, new] = [&before, &after].map(|calculator| calculator.cartridge().unwrap());
    assert_eq!([old, new].map(|cartridge| cartridge.word(0, 499_999)), [0, 1_000].map(Number::from_whole));
    assert!(Arc::ptr_eq(old.contents(), new.contents()));
    assert_eq!(new.words.chunks_not_shared_with(&old.words).count(), 1);
}

#[test]
fn whole_numbers_convert_both_ways() {
    for whole in [0, 1, -1, 10, 105, -9_999, 12_345_678, 99_999_999, -10_000_000] {
        let number = Number::from_f64(whole.into());
        assert_eq!((Number::from_whole(whole), number.and_then(Number::to_whole)), (number, Some(whole)));
    }
    assert_eq!(Number::from_whole(100_000_000), None);
    let whole = |text: &str| text.parse::<Number>().unwrap().to_whole();
    assert_eq!(["0.0000003e+07", "1.5", "0.1", "1e8", "8.AAAAADAe+07"].map(whole), [Some(3), None, None, None, None]);
}

use std::time::{Duration, Instant};

use super::*;
use crate::expression::{Masks, Slot};
use crate::formats::{Action, parse_keys};
use crate::machine::Key;
use crate::package::Options;
use crate::program::Program;
use crate::testing::{PATIENCE, chips, key};

const ENDLESS: &str = "П→x 0\n1\n+\nx→П 0\nБП 00";
const GAME: &str = r#"{"version": 1, "steps": "П→x 0\n1\n+\nx→П 0\nturn: С/П\nБП 00", "start": "В/О С/П",
    "registers": {"b": "random"}, "companion": {"secret": ["b"], "stops": [{"at": "turn", "prompt": "Go"}]}}"#;

pub fn with(source: &str, engine: &Engine) -> Session {
    let mut session = Session::new(Model::Mk61, engine);
    session.open(Program::read("test", source.as_bytes()).unwrap(), Options::default()).unwrap();
    session
}

pub fn play(session: &mut Session, script: &str) -> String {
    session.type_actions(parse_keys("test", script).unwrap());
    assert!(session.finish(PATIENCE));
    session.calculator().display().to_string().trim().to_owned()
}

fn run_for(session: &mut Session, start: Instant, seconds: u32, calls_a_second: u32) {
    for call in 0..=seconds * calls_a_second {
        session.advance(start + Duration::from_secs(call.into()) / calls_a_second);
    }
}

fn seconds_run(pace: Pace, calls_a_second: u32) -> f64 {
    let mut session = with(ENDLESS, &Engine::Builtin);
    session.set_pace(pace);
    session.tap(Key::RunStop);
    let before = session.calculator().cycles();
    run_for(&mut session, Instant::now(), 20, calls_a_second);
    (session.calculator().cycles() - before).seconds()
}

#[test]
fn real_time_keeps_to_the_clock_however_often_it_is_called() {
    for calls in [1, 7, 30, 60, 144, 1_000] {
        assert!((seconds_run(Pace::default(), calls) - 20.0).abs() < 0.01, "{calls}");
    }
}

#[test]
fn the_oscillator_and_the_turbo_limit_scale_time() {
    assert!((seconds_run(Pace { kilohertz: 120.0, ..Pace::default() }, 60) - 24.0).abs() < 0.01);
    assert!((seconds_run(Pace { turbo: true, limit: Some(50.0), ..Pace::default() }, 60) - 1_000.0).abs() < 0.01);
}

#[test]
fn it_does_not_race_after_a_sleep() {
    let mut session = with(ENDLESS, &Engine::Builtin);
    session.tap(Key::RunStop);
    let (start, before) = (Instant::now(), session.calculator().cycles());
    run_for(&mut session, start, 1, 60);
    run_for(&mut session, start + Duration::from_secs(3_600), 1, 60);
    assert!(((session.calculator().cycles() - before).seconds() - 2.0).abs() < 0.01);
}

#[test]
fn a_game_is_ready_at_once_and_then_keeps_real_time() {
    let (mut session, now) = (with(GAME, &Engine::Builtin), Instant::now());
    while session.advance(now) == Next::Now {}
    assert_eq!(session.steady_display().unwrap().to_string().trim(), "1.");
    session.tap(Key::RunStop);
    run_for(&mut session, now, 1, 60);
    assert_eq!(session.calculator().activity(), Activity::Running);
}

#[test]
fn no_key_is_lost_however_fast_it_comes() {
    let mut session = Session::new(Model::Mk61, &Engine::Builtin);
    "1 2 3 В↑ 4 5 6 × F - F ×".split(' ').for_each(|name| session.tap(key(name)));
    run_for(&mut session, Instant::now(), 10, 60);
    assert_eq!(session.calculator().memory().stack[0].to_f64().map(f64::round), Some(56_088.0));
}

fn stops_an_endless_loop(engine: &Engine) {
    for turbo in [false, true] {
        let mut session = with(ENDLESS, engine);
        session.set_pace(Pace { turbo, ..Pace::default() });
        session.tap(Key::RunStop);
        let start = Instant::now();
        run_for(&mut session, start, 2, 5);
        assert_eq!(session.steady_display(), None);
        assert_eq!(session.take_flashes().is_empty(), turbo);
        session.type_actions([Action::Key(Key::Clear), Action::Angle(Angle::Degrees)]);
        session.tap(Key::RunStop);
        run_for(&mut session, start + Duration::from_secs(2), 2, 5);
        assert_ne!(session.steady_display().unwrap().to_string().trim(), "0.");
        assert_eq!((session.waiting_keys(), session.calculator().angle()), (0, Angle::Degrees));
    }
}

#[test]
fn run_stop_stops_an_endless_loop_and_drops_the_waiting_keys() {
    stops_an_endless_loop(&Engine::Builtin);
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn run_stop_stops_an_endless_loop_on_the_chips() {
    stops_an_endless_loop(&chips());
}

#[test]
fn the_same_flashes_come_at_any_frame_rate() {
    let start = Instant::now();
    let flashes = |frames_a_second| {
        let mut session = with(ENDLESS, &Engine::Builtin);
        session.tap(Key::RunStop);
        run_for(&mut session, start, 5, frames_a_second);
        let mut flashes = session.take_flashes();
        flashes.dedup_by_key(|flash| flash.display);
        flashes.iter().map(|flash| flash.display).collect::<Vec<_>>()
    };
    assert!(flashes(30).len() > 15);
    assert_eq!(flashes(30), flashes(144));
}

#[test]
fn loading_and_switching_off_can_be_undone_and_a_failure_changes_nothing() {
    let mut session = Session::new(Model::Mk61, &Engine::Builtin);
    play(&mut session, "F ПРГ 2 × С/П F АВТ 21");
    let typed = session.calculator().memory();
    let game = Program::read("game", GAME.as_bytes()).unwrap();
    assert!(session.open(game.clone(), Options::default().with_setting("nothing", "1")).is_err());
    assert_eq!((session.calculator().memory(), session.can_undo_load()), (typed.clone(), false));

    session.open(game, Options::default()).unwrap();
    assert_eq!(play(&mut session, ""), "1.");
    session.set_power(false);
    session.tap(Key::D5);
    assert_eq!(session.steady_display(), None);
    session.set_power(true);
    assert_eq!((play(&mut session, "").as_str(), session.loaded().is_none()), ("0.", true));
    session.undo_load();
    assert_eq!(play(&mut session, "С/П"), "2.");
    session.undo_load();
    assert_eq!(session.calculator().memory(), typed);
}

#[test]
fn a_game_records_its_stops_and_masks_its_secrets() {
    let [b, x]: [Slot; 2] = ["b", "x"].map(|name| name.parse().unwrap());
    let mut session = with(GAME, &Engine::Builtin);
    play(&mut session, "С/П 7 ПП");
    assert_eq!(session.masks(), Masks::ALL);
    play(&mut session, "С/П 9");
    let stops: Vec<_> =
        session.loaded().unwrap().stops.iter().map(|stop| stop.memory.stack[0].to_plain_string()).collect();
    assert_eq!(stops, ["1", "2", "3"]);
    assert!(session.masks().hides(b) && !session.masks().hides(x));

    session.tap(Key::RunStop);
    session.advance(Instant::now());
    assert_eq!(session.masks(), Masks::ALL);
    session.set_cheating(true);
    assert_eq!(session.masks(), Masks::NONE);
    session.set_cheating(false);
    session.finish(PATIENCE);
    let edited = |session: &Session, text| session.loaded().unwrap().program.with_source(text).unwrap();
    session.load_edited(&edited(&session, "turn: С/П"), false).unwrap();
    assert!(session.masks().hides(b));
    session.set_cheating(true);
    session.load_edited(&edited(&session, "К НОП turn: С/П"), false).unwrap();
    assert_eq!(session.masks(), Masks::NONE);
}

#[test]
fn a_games_stops_follow_a_rewind_back_and_forward() {
    let mut session = with(GAME, &Engine::Builtin);
    session.set_cheating(true);
    play(&mut session, "С/П С/П С/П");
    let (all, end) = (session.loaded().unwrap().stops.clone(), session.debugger().position());
    for (position, stops) in [(8, 1), (end - 2, 3), (8, 1), (end, 4)] {
        session.seek(position);
        assert_eq!(session.loaded().unwrap().stops, all[..stops], "at {position}");
    }
}

#[test]
fn a_saved_game_resumes_with_its_package_its_stops_and_its_waiting_keys() {
    let mut session = with(GAME, &Engine::Builtin);
    play(&mut session, "");
    session.type_actions(parse_keys("test", "С/П deg С/П 9 0 F sin").unwrap());
    run_for(&mut session, Instant::now(), 1, 10);
    let mut resumed = with(&session.saved_state().to_json(), &Engine::Builtin);
    for session in [&mut session, &mut resumed] {
        assert_eq!(play(session, ""), "1.");
        assert_eq!(session.loaded().unwrap().stops.len(), 3);
        assert!(session.masks().hides_workings());
    }
    assert_eq!(resumed.saved_state().to_json(), session.saved_state().to_json());
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn the_chips_take_over_a_game_with_no_restart() {
    let mut session = with(GAME, &Engine::Builtin);
    play(&mut session, "");
    session.tap(Key::RunStop);
    run_for(&mut session, Instant::now(), 1, 10);
    session.set_engine(chips());
    assert_eq!(play(&mut session, "С/П"), "3.");
    assert_eq!((session.calculator().engine().name(), session.loaded().unwrap().stops.len()), ("chips", 3));
    session.undo_load();
    assert_eq!(session.calculator().engine().name(), "chips");
}

//! Moves, take-backs and the pace of a game.

use super::tests::{play, with};
use super::*;
use crate::formats::parse_keys;
use crate::testing::chips;

/// Adds each number that it is given to R0. `more` is further fields of the package.
fn adder(more: &str) -> String {
    format!(
        r#"{{"version": 1, "steps": "П→x 0\nturn: С/П\nП→x 0\n+\nx→П 0\nБП turn", "start": "В/О С/П", {more}
        "companion": {{"stops": [{{"at": "turn", "prompt": "Go"}}]}}}}"#
    )
}

const TAKE_BACK: &str = "";

fn started(more: &str, engine: &Engine) -> Session {
    let mut session = with(&adder(more), engine);
    play(&mut session, "");
    session
}

fn totals(session: &Session) -> Vec<String> {
    session.loaded().unwrap().stops.iter().map(|stop| stop.memory.registers[0].to_plain_string()).collect()
}

fn takes_back_and_redoes(engine: &Engine) {
    let mut session = started(TAKE_BACK, engine);
    assert!(session.is_ready() && !session.can_take_back());
    play(&mut session, "1 С/П");
    // One move may pass through several stops.
    play(&mut session, "20 С/П 300 С/П");
    assert_eq!(totals(&session), ["0", "1", "21", "321"]);

    session.take_back();
    assert_eq!(play(&mut session, ""), "1.");
    session.take_back();
    assert_eq!(totals(&session), ["0"]);
    assert!(!session.can_take_back());
    session.redo();
    session.redo();
    assert_eq!((totals(&session).len(), session.can_make_again()), (4, false));

    session.take_back();
    assert_eq!(play(&mut session, "5 С/П"), "6.");
    assert_eq!((totals(&session), session.can_make_again()), (["0", "1", "6"].map(String::from).into(), false));
}

#[test]
fn moves_are_taken_back_and_made_again() {
    takes_back_and_redoes(&Engine::Builtin);
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn moves_are_taken_back_on_the_chips() {
    takes_back_and_redoes(&chips());
}

#[test]
fn a_move_that_is_under_way_is_taken_back_to_its_start() {
    let mut session = started(TAKE_BACK, &Engine::Builtin);
    play(&mut session, "1 С/П");
    session.make_move(parse_keys("test", "7 С/П").unwrap());
    for _ in 0..2 {
        session.press_next();
        session.run(Cycles(300));
    }
    assert_eq!(session.calculator().activity(), Activity::Running);
    session.take_back();
    assert!(session.is_ready());
    assert_eq!(totals(&session), ["0", "1"]);
}

#[test]
fn a_move_does_not_run_into_what_the_player_left_half_typed() {
    let mut session = started("", &Engine::Builtin);
    play(&mut session, "9");
    session.make_move(parse_keys("test", "1 С/П").unwrap());
    assert_eq!(play(&mut session, ""), "1.");
}

#[test]
fn there_is_a_way_back_to_the_stop_even_after_a_restart() {
    let mut session = started("", &Engine::Builtin);
    play(&mut session, "4 С/П");
    assert!(!session.has_left_stop());
    play(&mut session, "ШГ→ ШГ→ 9 x→П 0");
    let restored = with(&session.saved_state().to_json(), &Engine::Builtin);
    for mut session in [session, restored] {
        assert!(session.has_left_stop());
        session.return_to_stop();
        assert!(!session.has_left_stop());
        assert_eq!(play(&mut session, "3 С/П"), "7.");
    }
}

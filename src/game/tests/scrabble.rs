//! What the bundled word games show only in the window.

use super::*;
use crate::machine::Cycles;
use crate::program::stop::Stop;

fn make(session: &mut Session, chosen: &Move) -> View {
    let keys = session.game().unwrap().keys(chosen, Language::English).unwrap();
    session.type_actions(keys);
    play(session, "")
}

fn tiles(view: &View) -> Vec<([f64; 2], &str)> {
    let tiles = view.marks.iter().filter(|mark| mark.shape == crate::package::board::Shape::Tile);
    tiles.map(|mark| (mark.offset, mark.text.as_str())).collect()
}

#[test]
fn the_scorer_lets_no_tile_overwrite_another() {
    for players in ["1", "2"] {
        let options = Options::default().with_setting("players", players);
        let session = &mut start(&Program::bundled("scrabble-score").unwrap(), options);
        let view = play(session, "8 В↑ 8 С/П 1.01 С/П 8 В↑ 9 С/П 1.20 С/П");
        assert_eq!(view.clickable.len(), 223, "a word cannot use its own tile again");
        assert_eq!(play(session, "0 С/П В/О С/П").clickable.len(), 223);
        assert_eq!(play(session, "9 В↑ 9 С/П").clickable.len(), 223);
        assert_eq!(play(session, "1.15 С/П 9 В↑ 10 С/П 8.24 С/П 0 С/П").clickable.len(), 223);

        // The cross word shares the O, which is entered again as it lies.
        let view = make(session, &Move::Click([9, 9]));
        assert_eq!(view.gauges.last().unwrap().value, "2 × 1");
        assert_eq!(play(session, "-1 С/П 0 С/П В/О С/П").clickable.len(), 221);

        let view = play(session, "8 В↑ 8 С/П 10.26 С/П");
        assert_eq!(tiles(&view), [([7.0, 7.0], "A"), ([8.0, 7.0], "T"), ([8.0, 8.0], "O"), ([9.0, 8.0], "X")]);
        assert_eq!(play(session, "Cx x→П 1 x→П 2 x→П 5 x→П 9 В/О С/П").clickable.len(), 225);
    }
}

#[test]
fn scrabble_shows_progress_and_is_saved_while_it_thinks() {
    let options = Options::default().with_seed(1).with_setting("player1", "4").with_setting("player2", "4");
    let mut session = start(&Program::bundled("scrabble").unwrap(), options);
    session.type_actions(parse_keys("test", "С/П").unwrap());
    let mut progress = Vec::new();
    while progress.last().is_none_or(|&done| done < 0.6) {
        assert!(!session.finish(Cycles(500_000)));
        let view = session.game().unwrap().view_while_running(&Stop::of(session.calculator()), Language::English);
        let view = view.unwrap();
        assert!(view.prompt.unwrap().contains("is thinking") && view.gauges.len() == 3);
        progress.extend(view.progress);
    }
    assert!(progress.len() > 5 && progress.is_sorted(), "{progress:?}");

    let saved = Program::read("saved.json", session.saved_state().to_json().as_bytes()).unwrap();
    let mut reopened = Session::with_program(&saved, Options::default(), &Engine::Builtin).unwrap();
    let [first, second] = [&mut session, &mut reopened].map(|session| {
        assert!(session.finish(Cycles(10_000_000_000)));
        serde_json::json!(session.game().unwrap().report())
    });
    assert_eq!(first, second);
    assert_ne!(first["gauges"]["Bag"], "86");
}

#[test]
fn the_table_of_values_is_worked_out_for_either_set() {
    for (language, cheapest, dearest) in
        [("en", "A 9, E 12, I 9", "Q 1, Z 1"), ("ru", "А 8, В 4, Е 9", "Ф 1, Щ 1, Ъ 1")]
    {
        let options = Options::default().with_seed(1).with_setting("language", language);
        let session = start(&Program::bundled("scrabble").unwrap(), options);
        let switches = &["values".to_owned()];
        let view = crate::game::Game { switches, ..session.game().unwrap() }.view(Language::English);
        let rows: Vec<_> = view.tables[0].rows.iter().map(|row| row.join(": ").replace('\u{A0}', " ")).collect();
        assert!(rows[0] == "0: ? 2" && rows[1].starts_with(&format!("1: {cheapest}")), "{rows:?}");
        assert_eq!(rows[7..], [format!("10: {dearest}")]);
    }
}

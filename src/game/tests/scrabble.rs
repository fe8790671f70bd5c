//! What the bundled word games show only in the window.

use super::*;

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
        assert_eq!(view.gauges.last().unwrap().1, "2 × 1");
        assert_eq!(play(session, "-1 С/П 0 С/П В/О С/П").clickable.len(), 221);

        let view = play(session, "8 В↑ 8 С/П 10.26 С/П");
        assert_eq!(tiles(&view), [([7.0, 7.0], "A"), ([8.0, 7.0], "T"), ([8.0, 8.0], "O"), ([9.0, 8.0], "X")]);
        assert_eq!(play(session, "Cx x→П 1 x→П 2 x→П 5 x→П 9 В/О С/П").clickable.len(), 225);
    }
}

//! A person's turn, piece by piece.

use std::collections::BTreeSet;

use mk61::Engine;

use super::game::{Game, Scene, command};
use super::rules::every_move;
use crate::scrabble_set::{TILES, premium, squares, value};

fn alone() -> Game {
    Game::new(&Engine::Builtin, 1, "player2=none")
}

/// Gets the tiles, plays them and gives the score.
fn play(game: &mut Game, tiles: &str, word: &str) -> i32 {
    game.collect(tiles);
    let before = game.scene.scores[&1];
    game.send(&format!("play {word}"));
    game.send("accept").scores[&1] - before
}

fn sorted(rack: &str) -> Vec<char> {
    let mut tiles: Vec<char> = rack.chars().collect();
    tiles.sort_unstable();
    tiles
}

#[test]
fn the_rule_book_s_game_scores_as_it_says() {
    let game = &mut alone();
    assert_eq!(play(game, "HORN", "F8 across horn"), 14);
    assert_eq!(play(game, "FAM", "H6 down farm"), 9);
    assert_eq!(play(game, "PASTE", "F10 across paste"), 25);
    assert_eq!(play(game, "OB", "H9 across mob"), 16);
    assert_eq!(play(game, "BIT", "E11 across bit"), 16);
    assert_eq!(game.scene.table("Moves")[0], ["Player 1", "BIT, PI, AT", "16"]);
}

#[test]
fn a_blank_scores_nothing_but_its_square_counts() {
    let game = &mut alone();
    assert_eq!(play(game, "?AX", "H8 across ?ax"), 16);
    assert_eq!((game.scene.board[&(8, 8)], game.scene.rack.contains('A')), ('a', true));
    assert_eq!(play(game, "T", "H8 down at"), 1);
}

#[test]
fn tiles_at_either_end_join_the_word_and_one_tile_needs_no_direction() {
    let game = &mut alone();
    play(game, "AT", "H8 across at");
    assert_eq!(play(game, "C", "G8 across c"), 5);
    assert_eq!(play(game, "S", "J8 down s"), 6);
    assert_eq!(game.scene.table("Moves")[0][1], "CATS");
}

fn assert_refused(game: &mut Game, line: &str, reason: &str) {
    let before = game.scene.clone();
    let after = game.send(line);
    assert!(after.says(reason), "{line}: {}", after.prompt);
    assert_eq!(Scene { prompt: before.prompt.clone(), ..after.clone() }, before, "{line}");
}

#[test]
fn an_illegal_move_is_refused_with_its_reason_and_costs_nothing() {
    let game = &mut alone();
    game.collect("HORNETS");
    assert_refused(game, "play A1 across horn", "must cover the centre");
    assert_refused(game, "play H8 across o", "two letters or more");
    assert_refused(game, "play H8 across horse?s", "no tile for ?");
    assert_refused(game, "play H8 across hoot", "no tile for O");
    assert_refused(game, "exchange ss", "no tile for S");
    assert_refused(game, "arrange q", "no tile for Q");
    assert_refused(game, "-1 С/П 8 С/П 8 С/П 72 С/П 1e20 С/П 0 С/П", "only the letters A to Z");
    assert_refused(game, "-1 С/П 8 С/П 8 С/П 72 С/П 63 С/П 0 С/П", "only the letters A to Z");
    assert_refused(game, "-2 С/П 1e20 С/П -8.5 С/П 72 С/П 0 С/П", "does not fit");
    assert_refused(game, "-1 С/П 8 С/П 8 С/П 0 С/П", "must add a tile");
    assert_refused(game, "С/П", "type your word");
    play(game, "HORN", "F8 across horn");
    assert_refused(game, "play N8 across set", "does not fit");
    assert_refused(game, "play H14 down set", "does not fit");
    assert_refused(game, "play A1 down set", "must join");
    assert_refused(game, "play H7 down set", "another letter: R");
    assert_refused(game, "play F8 across horn", "must add a tile");
    game.send("play F8 across horns");
    assert!(game.send("back").says("type your word") && game.scene.board.len() == 4 && game.scene.rack.len() == 7);
}

#[test]
fn an_exchange_draws_first_and_needs_enough_in_the_bag() {
    let game = &mut alone();
    game.collect("QZ");
    assert!(!game.send("exchange qz").rack.contains(['Q', 'Z']));
    while game.scene.bag >= 7 {
        let longest =
            every_move(&game.scene.board, &game.scene.rack).into_iter().max_by_key(|placing| placing.new.len());
        game.send(&longest.unwrap().command());
        game.send("accept");
    }
    let rack = game.scene.rack.clone();
    let codes: String = rack.bytes().map(|code| format!("{code} С/П ")).collect();
    assert_refused(game, &format!("-3 С/П {codes} 0 С/П"), "too few tiles");
}

#[test]
fn a_rack_can_be_arranged_and_shuffled_within_the_turn() {
    let game = &mut alone();
    game.collect("HORNETS");
    let turns = game.scene.table("Moves").len();
    let rest = game.scene.rack.replace(['S', 'H', 'O'], "");
    assert_eq!(game.send("arrange sho").rack, format!("SHO{rest}"));
    let orders: BTreeSet<String> = (0..5).map(|_| game.send("shuffle").rack.clone()).collect();
    assert!(orders.len() > 3 && orders.iter().all(|order| sorted(order) == sorted("HORNETS")));
    assert_eq!(game.scene.table("Moves").len(), turns);
}

#[test]
fn with_several_people_racks_stay_hidden_until_asked_for() {
    let game = &mut Game::new(&Engine::Builtin, 1, "player2=person");
    for _ in 0..2 {
        assert!(game.scene.rack.is_empty() && game.scene.racks().is_empty());
        let own = game.send("show").rack.clone();
        let racks = game.send("racks").racks();
        assert_eq!((racks.len(), &racks[&game.scene.turn()]), (2, &own));
        assert!(game.send("racks").racks().is_empty());
        game.send("pass");
    }
}

#[test]
fn players_have_names_and_the_first_is_drawn_by_lot() {
    let first = |seed| Game::new(&Engine::Builtin, seed, "player2=person name1=Ann name2=Борис").scene.prompt.clone();
    let firsts: BTreeSet<String> = (1..=6).map(|seed| first(seed).split("**").nth(1).unwrap().to_owned()).collect();
    assert!(firsts.iter().eq(["Ann", "Борис"]));
    assert!(Game::new(&Engine::Builtin, 1, "player1=none player2=none").scene.says("seats are empty"));
}

#[test]
fn the_board_and_the_reference_show_the_standard_set() {
    let scene = alone().scene.clone();
    for (row, column) in squares() {
        let name = scene.marks.iter().find(|mark| (mark.row, mark.column) == (row, column)).map(|mark| &*mark.name);
        let expected = match premium((row, column)) {
            (2, _) => Some("Double letter"),
            (3, _) => Some("Triple letter"),
            (_, 2) => Some("Double word"),
            (_, 3) => Some("Triple word"),
            _ => None,
        };
        assert_eq!(name, expected, "row {row}, column {column}");
    }
    let package: serde_json::Value = serde_json::from_str(include_str!("../../programs/scrabble.json")).unwrap();
    let rows: Vec<[String; 2]> = serde_json::from_value(package["board"]["tables"][0]["rows"].clone()).unwrap();
    for (tile, count) in ['?'].into_iter().chain('A'..='Z').zip(TILES) {
        let row = rows.iter().find(|row| row[1].split(", ").any(|entry| entry == format!("{tile} {count}")));
        assert_eq!(row.unwrap()[0], value(tile).to_string());
    }
}

fn with_own_list(contents: &str) -> (tempfile::TempDir, std::process::Command) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my words.txt");
    std::fs::write(&path, contents).unwrap();
    let mut command = command(&Engine::Builtin, 1, "player2=none");
    command.arg("--setting").arg(format!("words={}", path.display()));
    (folder, command)
}

#[test]
fn a_list_of_one_s_own_takes_the_place_of_the_dictionary() {
    let (_folder, mut command) = with_own_list("\u{feff}Zyx\r\n\r\nTNE\r\ntne\r\n");
    let game = &mut Game::start(&mut command);
    game.collect("TEN");
    game.send("play H8 across ten");
    assert!(game.send("accept").says("does not have **TEN**"));
    game.send("withdraw");
    assert_eq!(play(game, "TEN", "H8 across tne"), 6);

    let (_folder, mut command) = with_own_list("ten\nten's\n");
    let refusal = command.output().unwrap();
    assert_eq!(refusal.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("my words.txt:2:1"), "{refusal:?}");
}

#[test]
fn computers_that_can_play_nothing_still_finish() {
    let (_folder, mut command) = with_own_list("zzzzzzzz\n");
    let game = Game::start(command.args(["--setting", "player1=4", "--setting", "wait=off"]));
    let deeds: Vec<&str> = game.scene.table("Moves").iter().map(|line| &*line[1]).collect();
    assert_eq!(deeds, ["tiles left", "passed", "passed", "exchanged", "exchanged", "exchanged"]);
}

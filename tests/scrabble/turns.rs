//! A person's turn, piece by piece.

use std::collections::BTreeSet;

use std::fs;
use std::path::Path;

use mk61::Engine;

use super::game::{Game, Scene, command};
use super::rules::every_move;
use crate::scrabble_set::{premium, squares};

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
fn a_blank_that_nobody_placed_goes_where_it_costs_least() {
    // From H8, the fifth letter lies on a double letter.
    for (word, blank, score) in [("cubic", 8, 22), ("cubi?c", 12, 16)] {
        let game = &mut alone();
        game.collect("?CUBIEO");
        assert_eq!(play(game, "", &format!("H8 across {word}")), score);
        assert!(game.scene.board[&(8, blank)].is_lowercase(), "{word}");
    }
}

#[test]
fn russian_tiles_count_yo_as_ye() {
    let game = &mut Game::new(&Engine::Builtin, 1, "player2=none language=ru");
    assert_eq!(game.scene.bag, 97);
    assert_eq!(play(game, "ЕЛКА", "H8 across ёлка"), 12);
    game.collect("ИТ");
    game.send("play J8 down кит");
    // The Т lies on a triple letter.
    assert_eq!(game.send("accept").table("Moves")[0], ["Player 1", "КИТ", "6"]);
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
    assert_refused(game, "-1 С/П 8 С/П 8 С/П 72 С/П 1e20 С/П 0 С/П", "only the letters of the tiles");
    assert_refused(game, "-1 С/П 8 С/П 8 С/П 72 С/П 63 С/П 0 С/П", "only the letters of the tiles");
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
fn no_challenge_and_no_stray_key_shows_a_rack_to_the_other_person() {
    let game = &mut Game::new(&Engine::Builtin, 1, "player2=person");
    let word = game.send("show").rack.replace('?', "Q");
    game.send(&format!("play H8 across {word}"));
    assert!(game.send("accept").says("Challenge") && game.scene.rack.is_empty());
    game.send("withdraw");
    for stray in ["С/П", "1 С/П", "-1 С/П"] {
        assert!(game.send(stray).says("look away") && game.scene.rack.is_empty(), "{stray}");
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
fn the_board_shows_the_standard_premiums() {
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
}

fn with_own_list(contents: &str) -> (tempfile::TempDir, std::process::Command) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my words.txt");
    fs::write(&path, contents).unwrap();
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
fn level_4_makes_the_earlier_of_two_like_letters_the_blank_if_that_scores_more() {
    // A copy of the game, which deals this rack and knows one word.
    let (programs, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("programs"), tempfile::tempdir().unwrap());
    let copy = |name: &Path| fs::copy(programs.join(name), folder.path().join(name)).unwrap();
    fs::create_dir(folder.path().join("scrabble")).unwrap();
    for file in fs::read_dir(programs.join("scrabble")).unwrap().map(Result::unwrap) {
        _ = file.path().is_file().then(|| copy(&Path::new("scrabble").join(file.file_name())));
    }
    ["scrabble.json", "scrabble.en.md", "scrabble.ru.md"].map(Path::new).into_iter().for_each(|name| _ = copy(name));
    let deal = "    for place in range(7):\n        racks.of[0][place] = ord('?EPSRAB'[place])\n";
    let main =
        include_str!("../../programs/scrabble/main.py").replace("    set_up()\n", &format!("    set_up()\n{deal}"));
    fs::write(folder.path().join("scrabble/main.py"), main).unwrap();
    fs::write(folder.path().join("scrabble/words.txt"), "rebab\n").unwrap();

    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_mk61"));
    command.arg("run").arg(folder.path().join("scrabble.json")).args(["--json", "--engine", "builtin"]);
    let game = &mut Game::start(command.args(["--setting", "player1=4", "--setting", "player2=none"]));
    assert_eq!(game.send("go").table("Moves")[0][1..], ["REbAB", "18"]);
}

#[test]
fn computers_that_can_play_nothing_still_finish() {
    let (_folder, mut command) = with_own_list("zzzzzzzz\n");
    let game = Game::start(command.args(["--setting", "player1=4", "--setting", "wait=off"]));
    let deeds: Vec<&str> = game.scene.table("Moves").iter().map(|line| &*line[1]).collect();
    assert_eq!(deeds, ["tiles left", "passed", "passed", "exchanged", "exchanged", "exchanged"]);
}

//! The computer's search, strength and speed. `docs/scrabble.md` has the command for the long runs.

use mk61::formats::{Options, Program};
use mk61::{Cycles, Engine, Flow, Halt, Step, Watcher};

use super::game::{Game, Scene};
use super::games::play_out;
use super::referee::Seen;
use super::rules::every_move;
use crate::common;

/// Gives how many positions with no blank were compared.
fn compare_with_brute_force(seed: u64, language: &str) -> usize {
    let settings = format!("language={language} player1=4 player2=4 open_racks=on thinking=on");
    let mut game = Game::new(&Engine::Builtin, seed, &settings);
    let mut compared = 0;
    while game.scene.outcome.is_none() {
        let before = game.scene.clone();
        while game.send("go").says("is trying") {}
        let rack = &before.racks()[&before.turn()];
        let scores: Vec<i32> = every_move(&before.board, rack).iter().map(|placing| placing.made.score).collect();
        let found: Vec<f64> =
            game.scene.table("The computer's last search").iter().map(|row| row[1].parse().unwrap()).collect();
        let Some(&top) = scores.iter().max() else {
            assert_eq!((found.len(), &game.scene.board), (0, &before.board));
            continue;
        };
        if rack.contains('?') {
            assert!(found[0] <= scores.len() as f64);
            // A search that has weighed every move has also put every blank where it costs least.
            assert!(found[0] < scores.len() as f64 || found[1] == f64::from(top), "{rack} on {:?}", before.board);
            continue;
        }
        let mean = f64::from(scores.iter().sum::<i32>()) / scores.len() as f64;
        assert_eq!(found[..2], [scores.len() as f64, top.into()], "{rack} on {:?}", before.board);
        assert!((found[2] - mean).abs() < 0.0051, "{rack} on {:?}", before.board);
        compared += 1;
    }
    compared
}

#[test]
fn level_4_weighs_every_legal_move() {
    assert!(compare_with_brute_force(1, "en") >= 10);
}

#[test]
fn and_every_russian_one() {
    assert!(compare_with_brute_force(1, "ru") >= 10);
}

#[test]
#[ignore = "takes minutes"]
fn level_4_weighs_every_legal_move_of_twenty_games() {
    let compared: usize = (1..=20).map(|seed| compare_with_brute_force(seed, "en")).sum();
    println!("{compared} positions agree");
    assert!(compared >= 300);
}

#[test]
fn the_computer_can_show_what_it_tries_and_need_not_wait() {
    let mut watched = Game::new(&Engine::Builtin, 1, "player1=1 player2=1 thinking=on open_racks=on");
    let before = watched.scene.clone();
    assert_eq!(before.rack, "");
    let trying = watched.send("go");
    assert!(trying.says("is trying") && trying.board.is_empty());
    assert_eq!(trying.rack, before.racks()[&before.turn()]);
    let tried: String = trying.marks.iter().filter(|mark| mark.name == "New tile").map(|mark| &*mark.text).collect();
    assert!(tried.len() > 1 && trying.prompt.to_uppercase().contains(&format!(" {tried} ")), "{}", trying.prompt);

    let mut unwatched = Game::new(&Engine::Builtin, 1, "player2=1 wait=off");
    let words = unwatched.scene.table("Moves").len();
    assert!(unwatched.send("pass").says("type your word") && unwatched.scene.table("Moves").len() == words + 2);
}

/// The last scenes of 100 refereed games. The lot decides who starts.
fn hundred_games(first: u32, second: u32) -> Vec<Scene> {
    let settings = format!("player1={first} player2={second} open_racks=on");
    let play = |seed| play_out(&mut Game::new(&Engine::Builtin, seed, &settings), &mut Seen::default()).pop().unwrap();
    (1..=100).map(play).collect()
}

#[test]
#[ignore = "takes minutes"]
fn two_level_4_players_average_600() {
    let total: i32 = hundred_games(4, 4).iter().flat_map(|scene| scene.scores.values()).sum();
    println!("two level 4 players average {}", f64::from(total) / 100.0);
    assert!(total >= 60_000);
}

#[test]
#[ignore = "takes minutes"]
fn each_level_beats_the_one_below() {
    for level in 2..=4 {
        let games = hundred_games(level, level - 1);
        let wins = games.iter().filter(|scene| scene.scores[&1] > scene.scores[&2]).count();
        let [own, other] = [1, 2].map(|seat| games.iter().map(|scene| scene.scores[&seat]).sum::<i32>() / 100);
        println!("level {level} wins {wins} of 100, with {own} points to {other}");
        assert!(wins >= 60);
    }
}

struct StepCount(u64);

impl Watcher for StepCount {
    fn step(&mut self, _: Step) -> Flow {
        self.0 += 1;
        Flow::Continue
    }
}

/// The program steps of each move of a game between two level 4 players.
fn steps_of_moves(seed: u64) -> Vec<u64> {
    let options = Options::default().with_seed(seed).with_setting("player1", "4").with_setting("player2", "4");
    let mut calculator = Program::bundled("scrabble").unwrap().load(&Engine::Builtin, &options).unwrap();
    calculator.tap(common::key("В/О"), common::PATIENCE);
    let run_to_stop = || {
        let mut count = StepCount(0);
        assert!(calculator.press(common::key("С/П")));
        assert_eq!(calculator.run(Cycles(100_000_000_000), &mut count), Halt::Settled);
        assert!(!calculator.display().is_error());
        count.0
    };
    // The first run deals, and one after the end does next to nothing.
    std::iter::repeat_with(run_to_stop).skip(1).take_while(|&steps| steps > 1_000).collect()
}

fn check_steps(games: u64) {
    let mut steps: Vec<u64> = (1..=games).flat_map(steps_of_moves).collect();
    steps.sort_unstable();
    let (median, most) = (steps[steps.len() / 2], steps[steps.len() - 1]);
    println!("of {} moves the median takes {median} steps, and the longest {most}", steps.len());
    assert!(steps.len() as u64 > 15 * games && median <= 3_000_000 && most <= 20_000_000);
}

#[test]
fn the_moves_of_a_game_take_few_enough_steps() {
    check_steps(1);
}

#[test]
#[ignore = "takes minutes"]
fn the_moves_of_100_games_take_few_enough_steps() {
    check_steps(100);
}

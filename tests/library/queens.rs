use mk61::Engine;
use mk61::formats::Options;

use super::player::Player;

on_both_engines!(smaller_boards_give_every_solution_and_start_over, the_search_can_stop_at_each_queen);

/// Every safe placing of the first few queens, in the order that the search meets them.
fn placings(size: usize, placed: &[usize]) -> Vec<Vec<usize>> {
    let is_safe = |file: &usize| {
        (1..).zip(placed.iter().rev()).all(|(ranks, other)| ![0, ranks].contains(&other.abs_diff(*file)))
    };
    let extended = (1..=size).rev().filter(is_safe).map(|file| [placed, &[file]].concat());
    extended.flat_map(|placing| [vec![placing.clone()], placings(size, &placing)].concat()).collect()
}

fn solutions(size: usize) -> Vec<f64> {
    let full = placings(size, &[]).into_iter().filter(|placing| placing.len() == size);
    full.map(|placing| placing.iter().fold(0.0, |number, &file| 10.0 * number + file as f64)).collect()
}

fn search(player: &mut Player, count: usize) -> Vec<f64> {
    (0..count).map(|found| player.keys(if found == 0 { "В/О С/П" } else { "С/П" })).collect()
}

#[test]
fn all_92_solutions_are_found() {
    let mut player = Player::new("queens", &Engine::Builtin);
    assert_eq!(search(&mut player, 92), solutions(8));
    assert_eq!(player.keys("С/П"), -92.0);
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn the_chips_find_the_first_solutions() {
    assert_eq!(search(&mut Player::new("queens", &crate::common::chips()), 3), solutions(8)[..3]);
}

fn smaller_boards_give_every_solution_and_start_over(engine: &Engine) {
    for (size, count) in [(4, 2), (5, 10), (6, 4)] {
        let mut player = Player::with("queens", engine, &Options::default().with_setting("size", &size.to_string()));
        assert_eq!(search(&mut player, count), solutions(size));
        assert_eq!(player.keys("С/П"), -(count as f64));
        assert_eq!(player.keys("С/П"), solutions(size)[0]);
    }
}

fn the_search_can_stop_at_each_queen(engine: &Engine) {
    let mut player = Player::with("queens", engine, &Options::default().with_setting("stop", "queen"));
    player.keys("В/О");
    for placing in placings(8, &[]).iter().take(40) {
        assert_eq!(player.keys("С/П"), placing.len() as f64);
        let files: Vec<usize> = (0..placing.len()).map(|rank| player.register(7 + rank) as usize).collect();
        assert_eq!(&files, placing);
    }
}

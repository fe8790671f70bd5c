//! A careful player: he heads for the nearest food that he can reach, and leave, before any ghost can.

use std::collections::{HashMap, VecDeque};

use super::game::{Square, WAYS, next};
use super::referee::Referee;

/// How many squares he wants to be able to run on after eating.
const ESCAPE: i32 = 14;

/// How soon a dangerous ghost can be on each square.
fn danger(referee: &Referee) -> HashMap<Square, i32> {
    let scene = &referee.scene;
    let mut soonest = HashMap::new();
    for (ghost, &at) in referee.ghosts.iter().zip(&scene.ghosts) {
        if ghost.is_eaten || (ghost.is_frightened && referee.fright_left > 5) {
            continue;
        }
        let behind = next(at, (-ghost.facing.0, -ghost.facing.1));
        let mut times = HashMap::from([(at, 0)]);
        let mut queue = VecDeque::from([at]);
        while let Some(square) = queue.pop_front() {
            let time = times[&square] + 1;
            for onward in WAYS.map(|(way, _)| next(square, way)) {
                let turns_back = square == at && onward == behind;
                if !turns_back && !scene.walls.contains(&onward) && !times.contains_key(&onward) {
                    times.insert(onward, time);
                    queue.push_back(onward);
                }
            }
        }
        // The mode may change at any moment.
        times.insert(behind, 1);
        for (square, time) in times {
            soonest.entry(square).and_modify(|best: &mut i32| *best = time.min(*best)).or_insert(time);
        }
    }
    soonest
}

pub fn choose_key(referee: &Referee) -> u8 {
    let (scene, danger) = (&referee.scene, danger(referee));
    let rate = |&(way, _): &(Square, u8)| {
        let mut times = HashMap::from([(scene.pacman, 0)]);
        let mut queue = VecDeque::from([(next(scene.pacman, way), 1)]);
        let (mut furthest, mut nearest_food) = (0, i32::MAX);
        while let Some((square, time)) = queue.pop_front() {
            let is_safe = danger.get(&square).is_none_or(|&ghost| ghost > time.min(ESCAPE));
            if !scene.is_open(square) || !is_safe || times.insert(square, time).is_some() {
                continue;
            }
            furthest = time;
            if scene.dots.contains(&square) || scene.energisers.contains(&square) {
                nearest_food = nearest_food.min(time);
            }
            queue.extend(WAYS.map(|(way, _)| (next(square, way), time + 1)));
        }
        (furthest.min(ESCAPE), -nearest_food)
    };
    WAYS.into_iter().max_by_key(rate).unwrap().1
}

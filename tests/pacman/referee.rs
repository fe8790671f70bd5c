//! The rules, written again from the manual. Each tick is checked against the scene before it.

use super::game::{Scene, Square, WAYS, WIDTH, next};

const LEFT: Square = (-1, 0);
const UP: Square = (0, -1);
const WAVE_SECONDS: [i32; 7] = [7, 20, 7, 20, 5, 20, 5];

#[derive(Clone, Copy, Debug, Default)]
pub struct Ghost {
    pub facing: Square,
    pub is_frightened: bool,
    pub is_eaten: bool,
    is_out: bool,
    must_rest: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pause {
    None,
    Caught,
    Cleared,
}

/// How often each rule has been seen at work.
#[derive(Debug, Default)]
pub struct Seen {
    pub forks: usize,
    pub reversals: usize,
    pub shy_clydes: usize,
    pub ghosts_eaten: usize,
    pub ghosts_home: usize,
    pub deaths: usize,
    pub fruit: usize,
    pub extra_lives: usize,
}

pub struct Referee {
    pub scene: Scene,
    pub ghosts: [Ghost; 4],
    pub fright_left: i32,
    pub seen: Seen,
    opening: Scene,
    facing: Square,
    wanted: Square,
    /// Ticks of this life, fright aside.
    clock: i32,
    bounty: i32,
    pause: Pause,
}

fn squared_distance(a: Square, b: Square) -> i32 {
    (a.0 - b.0).pow(2) + (a.1 - b.1).pow(2)
}

fn is_in_house((column, row): Square) -> bool {
    (11..=16).contains(&column) && (12..=15).contains(&row)
}

impl Referee {
    pub fn new(scene: Scene) -> Self {
        assert_eq!((scene.score, scene.lives), (0, 3));
        let mut referee = Self {
            opening: scene.clone(),
            scene,
            ghosts: Default::default(),
            fright_left: 0,
            seen: Seen::default(),
            facing: LEFT,
            wanted: LEFT,
            clock: 0,
            bounty: 0,
            pause: Pause::None,
        };
        referee.start_life();
        referee
    }

    fn start_life(&mut self) {
        assert_eq!((self.scene.pacman, self.scene.ghosts), (self.opening.pacman, self.opening.ghosts));
        assert_eq!((self.scene.mode.as_str(), self.scene.fruit), ("scatter", None));
        self.ghosts = self.scene.ghosts.map(|at| Ghost { facing: LEFT, is_out: !is_in_house(at), ..Ghost::default() });
        (self.facing, self.wanted, self.clock, self.fright_left, self.pause) = (LEFT, LEFT, 0, 0, Pause::None);
        self.check_targets();
    }

    fn pace(&self) -> i32 {
        match self.scene.level {
            1 => 8,
            2..=4 => 9,
            _ => 10,
        }
    }

    fn is_chasing(&self) -> bool {
        let ends = WAVE_SECONDS.iter().scan(0, |total, seconds| {
            *total += seconds * self.pace();
            Some(*total)
        });
        ends.filter(|&end| end <= self.clock).count() % 2 == 1
    }

    pub fn check(&mut self, key: u8, scene: Scene) {
        let before = std::mem::replace(&mut self.scene, scene);
        assert_eq!(self.scene.walls, before.walls);
        match self.pause {
            Pause::None => return self.check_tick(key, &before),
            Pause::Caught => assert_eq!((self.scene.level, &self.scene.dots), (before.level, &before.dots)),
            Pause::Cleared => assert!(self.scene.level == before.level + 1 && self.scene.food() > 100),
        }
        assert_eq!((self.scene.score, self.scene.lives), (before.score, before.lives));
        self.start_life();
    }

    fn check_tick(&mut self, key: u8, before: &Scene) {
        if self.fright_left > 0 {
            self.fright_left -= 1;
        } else {
            self.clock += 1;
        }
        self.check_pacman(key, before);
        let mut points = self.check_food(before);
        let mode = match (self.fright_left, self.is_chasing()) {
            (1.., _) => "frightened",
            (_, true) => "chase",
            (_, false) => "scatter",
        };
        assert_eq!(self.scene.mode, mode, "at tick {}", self.clock);

        if self.scene.food() == 0 && self.scene.level != 256 {
            self.pause = Pause::Cleared;
        } else {
            points += (0..4).map(|ghost| self.check_ghost(ghost, before)).sum::<i32>();
        }
        assert_eq!((self.scene.score, self.scene.level), (before.score + points, before.level));
        let (extra, caught) = (before.score < 10_000 && self.scene.score >= 10_000, self.pause == Pause::Caught);
        assert_eq!(self.scene.lives, before.lives + i32::from(extra) - i32::from(caught));
        assert_eq!(self.scene.is_lost, self.scene.lives == 0);
        self.seen.extra_lives += usize::from(extra);
        self.seen.deaths += usize::from(caught);
        self.check_targets();
    }

    fn check_pacman(&mut self, key: u8, before: &Scene) {
        if let Some(&(way, _)) = WAYS.iter().find(|(_, its_key)| *its_key == key) {
            self.wanted = way;
        }
        if before.is_open(next(before.pacman, self.wanted)) {
            self.facing = self.wanted;
        }
        let ahead = next(before.pacman, self.facing);
        assert_eq!(self.scene.pacman, if before.is_open(ahead) { ahead } else { before.pacman });
    }

    /// Gives the points that it earns.
    fn check_food(&mut self, before: &Scene) -> i32 {
        let (at, level) = (self.scene.pacman, self.scene.level as usize);
        let (mut dots, mut energisers) = (before.dots.clone(), before.energisers.clone());
        let mut points = 10 * i32::from(dots.remove(&at));
        if energisers.remove(&at) {
            points += 50;
            self.fright_left = self.pace() * [6, 5, 4, 3, 2, 2, 2, 2].get(level - 1).unwrap_or(&1);
            self.bounty = 200;
            self.ghosts.iter_mut().for_each(|ghost| ghost.is_frightened = !ghost.is_eaten);
        }
        assert_eq!((&self.scene.dots, &self.scene.energisers), (&dots, &energisers));
        if before.fruit == Some(at) {
            points +=
                [100, 300, 500, 500, 700, 700, 1000, 1000, 2000, 2000, 3000, 3000].get(level - 1).unwrap_or(&5000);
            assert_eq!(self.scene.fruit, None);
        }
        self.seen.fruit += usize::from(before.fruit.is_none() && self.scene.fruit.is_some());
        points
    }

    /// Gives the points for eating it.
    fn check_ghost(&mut self, number: usize, before: &Scene) -> i32 {
        let mut ghost = self.ghosts[number];
        ghost.is_frightened &= self.fright_left > 0;
        let (from, to, pacman) = (before.ghosts[number], self.scene.ghosts[number], self.scene.pacman);
        let way = WAYS.iter().map(|&(way, _)| way).find(|&way| next(from, way) == to);
        assert!(from == to || (way.is_some() && !before.walls.contains(&to)), "{from:?} to {to:?}");

        let is_roaming = ghost.is_out && !ghost.is_eaten;
        if is_roaming && from == pacman {
            assert_eq!(to, from, "they passed through each other");
        } else if is_roaming {
            self.check_turn(&ghost, number, way, before);
        } else if ghost.is_eaten {
            assert!(
                way.is_some_and(|way| way != (-ghost.facing.0, -ghost.facing.1)),
                "eyes neither rest nor turn back"
            );
        }

        if let Some(way) = way {
            ghost.facing = way;
            let is_in_tunnel = to.1 == 14 && !(6..WIDTH - 6).contains(&to.0);
            ghost.must_rest = is_roaming && (ghost.is_frightened || is_in_tunnel);
        } else {
            ghost.must_rest = false;
        }
        ghost.is_out = !is_in_house(to);
        if ghost.is_eaten && to.1 == 14 && !ghost.is_out {
            ghost.is_eaten = false;
            self.seen.ghosts_home += 1;
        }
        let mut points = 0;
        if to == pacman && !ghost.is_eaten {
            if ghost.is_frightened {
                (ghost.is_frightened, ghost.is_eaten, points) = (false, true, self.bounty);
                self.bounty *= 2;
                self.seen.ghosts_eaten += 1;
            } else {
                self.pause = Pause::Caught;
            }
        }
        self.ghosts[number] = ghost;
        points
    }

    fn check_turn(&mut self, ghost: &Ghost, number: usize, way: Option<Square>, before: &Scene) {
        let (from, back) = (before.ghosts[number], (-ghost.facing.0, -ghost.facing.1));
        if self.scene.mode != before.mode && before.is_open(next(from, back)) {
            self.seen.reversals += 1;
            return assert_eq!(way, Some(back));
        }
        assert!(before.is_open(next(from, back)) || ghost.facing == UP);
        if ghost.must_rest {
            return assert_eq!(way, None);
        }
        let ways = WAYS.map(|(way, _)| way).into_iter().filter(|&way| way != back && before.is_open(next(from, way)));
        let ways: Vec<Square> = ways.collect();
        if ghost.is_frightened {
            return assert!(ways.contains(&way.unwrap()));
        }
        // The first of equals is the one that `min_by_key` gives.
        let nearest = ways.iter().min_by_key(|&&way| squared_distance(next(from, way), before.targets[number]));
        assert_eq!(way.as_ref(), nearest, "ghost {number} at {from:?}");
        self.seen.forks += usize::from(ways.len() > 1);
    }

    fn check_targets(&mut self) {
        let Scene { pacman, ghosts: [blinky, .., clyde], targets, .. } = self.scene;
        let corners = self.opening.targets;
        let [top_right, top_left, bottom_left, bottom_right] = corners;
        assert!(top_right.1 < 0 && top_left.1 < 0 && bottom_left.1 > 30 && bottom_right.1 > 30);
        assert!(top_right.0 > 20 && top_left.0 < 7 && bottom_left.0 < 7 && bottom_right.0 > 20);
        if !self.is_chasing() {
            return assert_eq!(targets, corners);
        }
        let ahead = |squares: i32| (pacman.0 + squares * self.facing.0, pacman.1 + squares * self.facing.1);
        let inky = (2 * ahead(2).0 - blinky.0, 2 * ahead(2).1 - blinky.1);
        let is_shy = squared_distance(clyde, pacman) <= 81;
        assert_eq!(targets, [pacman, ahead(4), inky, if is_shy { bottom_right } else { pacman }]);
        self.seen.shy_clydes += usize::from(is_shy);
    }
}

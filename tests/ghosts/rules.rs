//! The rules of ghosts, in plain columns and rows.

pub type Square = (i32, i32);

/// In the order that a ghost prefers them when two are equally good.
pub const STEPS: [Square; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
/// Blinky's, Pinky's, Inky's and Clyde's.
pub const CORNERS: [Square; 4] = [(14, 13), (1, 13), (1, 0), (14, 0)];
/// In the order of eating. Every second one is an energiser.
pub const DOTS: [Square; 10] = [(14, 4), (9, 1), (12, 6), (7, 3), (10, 8), (5, 5), (8, 10), (3, 7), (6, 12), (1, 9)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    Chase,
    Scatter,
    Frightened,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct World {
    pub player: Square,
    pub ghosts: [Square; 4],
    pub eaten: usize,
    pub clock: i32,
    /// What the clock loses each turn.
    pub tick: i32,
}

/// The number that the calculator knows a square by.
pub const fn number((column, row): Square) -> i32 {
    401 * column + 399 * row - 5601
}

pub const fn beyond((column, row): Square, (right, up): Square, times: i32) -> Square {
    (column + times * right, row + times * up)
}

pub const fn distance_squared(one: Square, other: Square) -> i32 {
    (one.0 - other.0).pow(2) + (one.1 - other.1).pow(2)
}

pub fn step_toward(ghost: Square, target: Square) -> Square {
    STEPS.map(|step| beyond(ghost, step, 1)).into_iter().min_by_key(|&next| distance_squared(next, target)).unwrap()
}

impl World {
    /// Before the ghosts' opening step.
    pub const fn new(tick: i32) -> Self {
        Self { player: (12, 7), ghosts: [(8, 8), (7, 7), (6, 6), (9, 7)], eaten: 0, clock: -101, tick }
    }

    /// The player's half of a turn. Gives whether it wins.
    pub fn walk(&mut self, step: Square) -> bool {
        self.player = beyond(self.player, step, 1);
        if self.player == DOTS[self.eaten] {
            self.eaten += 1;
            let Some(&next) = DOTS.get(self.eaten) else { return true };
            self.clock = number(next);
        }
        self.clock -= self.tick;
        false
    }

    pub const fn mode(&self) -> Mode {
        match self.clock.rem_euclid(200) {
            _ if self.clock > 0 => Mode::Frightened,
            ..100 => Mode::Scatter,
            _ => Mode::Chase,
        }
    }

    /// Where the ghosts aim after this step of the player's, unless they are frightened.
    pub fn targets(&self, step: Square) -> Option<[Square; 4]> {
        let (player, [blinky, _, _, clyde]) = (self.player, self.ghosts);
        let middle = beyond(player, step, 2);
        match self.mode() {
            Mode::Frightened => None,
            Mode::Scatter => Some(CORNERS),
            Mode::Chase => Some([
                player,
                beyond(player, step, 4),
                (2 * middle.0 - blinky.0, 2 * middle.1 - blinky.1),
                if distance_squared(clyde, player) > 9 * 9 { player } else { CORNERS[3] },
            ]),
        }
    }
}

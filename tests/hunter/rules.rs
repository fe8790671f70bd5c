//! The hunter's rules, with no calculator in them.

pub const LOST: &str = "EГГ0Г";
pub const WON: &str = "3.1415926";
pub const SHOT: &str = "55555555.";

/// Rb counts in these.
pub const SEED_SCALE: i64 = 10_000_000;
const PI: i64 = 31_415_926;

const fn in_eight_digits(number: i64) -> i64 {
    if number < 10 * SEED_SCALE { number } else { (number + 5) / 10 * 10 }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub level: i64,
    pub radius: i64,
    pub top_speed: i64,
    pub tiring: Option<i64>,
}

pub const USUAL: Settings = Settings { level: 5, radius: 2, top_speed: 2, tiring: Some(9) };

/// What a turn ends in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sight {
    Caught,
    Shot { time: i64, attack: bool },
    TooFar,
    Picture(String),
}

#[derive(Clone, Copy, Debug)]
pub struct Hunt {
    pub settings: Settings,
    pub seed: i64,
    pub beast: (i64, i64),
    pub cartridges: i64,
    pub lives: i64,
    pub moves: i64,
}

impl Hunt {
    pub const fn new(settings: Settings, seed: i64) -> Self {
        Self { settings, seed, beast: (-5, 1), cartridges: 10, lives: 3, moves: 0 }
    }

    pub const fn draw(&mut self) -> i64 {
        self.seed = in_eight_digits(in_eight_digits(self.seed * 43) + PI) % SEED_SCALE;
        self.seed
    }

    pub const fn speed(&mut self) -> i64 {
        let top = self.settings.top_speed;
        self.draw() * (2 * top + 1) / SEED_SCALE - top
    }

    pub fn walk(&mut self, (dx, dy): (i64, i64)) -> Sight {
        self.moves += 1;
        self.beast.0 += self.speed() - dx;
        self.beast.1 += self.speed() - dy;
        self.look()
    }

    pub const fn distance(&self) -> i64 {
        self.beast.0.abs() + self.beast.1.abs()
    }

    pub fn look(&self) -> Sight {
        let ((x, y), distance) = (self.beast, self.distance());
        let letter = match (x > 0, y > 0) {
            (false, true) => 'Г',
            (true, true) => 'E',
            (false, false) => 'L',
            (true, false) => 'C',
        };
        match distance {
            0 => Sight::Caught,
            _ if distance <= self.settings.radius => Sight::Shot { time: 1, attack: true },
            ..=7 if x * y == 0 => Sight::Shot { time: 8 - distance, attack: false },
            _ if x * y == 0 => Sight::TooFar,
            _ => {
                let dashes: String = (1..=7).map(|place| if place == distance { letter } else { '-' }).collect();
                Sight::Picture(format!("8.{dashes}"))
            }
        }
    }

    pub fn most_digits(&self) -> i64 {
        self.settings.level + self.settings.tiring.map_or(0, |moves| self.moves / moves)
    }

    fn is_under_attack(&self) -> bool {
        matches!(self.look(), Sight::Shot { attack: true, .. })
    }

    /// The display that ends the game, if declining does.
    pub fn decline(&self) -> Option<&'static str> {
        self.is_under_attack().then_some(LOST)
    }

    /// The display that ends the game, if this shot does.
    pub fn shoot(&mut self, hit: bool) -> Option<&'static str> {
        if hit && self.lives == 1 {
            return Some(WON);
        }
        self.lives -= i64::from(hit);
        self.cartridges -= 1;
        (self.cartridges == 0 || (!hit && self.is_under_attack())).then_some(LOST)
    }
}

//! The program and the rules side by side. Every action checks one against the other.

use mk61::formats::{Options, Program};
use mk61::{Calculator, Engine, Halt, Key, Number, StackRegister};

use super::eye::Eye;
use super::rules::{Hunt, LOST, SEED_SCALE, SHOT, Settings, Sight};
use crate::common::{PATIENCE, tap_all};

#[derive(Clone)]
pub struct Game {
    pub calculator: Calculator,
    pub hunt: Hunt,
}

/// The keys that type a whole number.
fn typed(number: i64) -> String {
    let digits = number.abs().to_string().chars().flat_map(|digit| [digit, ' ']).collect::<String>();
    if number < 0 { digits + "/-/" } else { digits }
}

impl Game {
    /// Loads the package, but does not start it.
    pub fn load(engine: &Engine, settings: Settings) -> Self {
        let options = Options::default()
            .with_seed(1)
            .with_setting("level", &settings.level.to_string())
            .with_setting("n1", &settings.radius.to_string())
            .with_setting("n2", &settings.top_speed.to_string())
            .with_setting("n4", &settings.tiring.map_or("off".to_owned(), |moves| moves.to_string()));
        let calculator = Program::bundled("hunter").unwrap().load(engine, &options).unwrap();
        let mut game = Self { calculator, hunt: Hunt::new(settings, 0) };
        game.hunt.seed = game.seed();
        game
    }

    /// A copy with another state, on both sides.
    pub fn with(&self, change: impl FnOnce(&mut Hunt)) -> Self {
        let mut game = self.clone();
        change(&mut game.hunt);
        let (seed, counts) = (game.hunt.seed as f64 / SEED_SCALE as f64, game.counts());
        assert!(game.calculator.edit(|memory| {
            memory.registers[0xB] = Number::from_f64(seed).unwrap();
            for (register, count) in counts {
                memory.registers[register] = Number::from_f64(count as f64).unwrap();
            }
        }));
        game
    }

    /// Starts a copy so that its first turn ends with the beast here.
    pub fn started_at(&self, (x, y): (i64, i64)) -> (Self, Sight) {
        let mut foresight = self.hunt;
        let mut game = self.with(|hunt| hunt.beast = (x - foresight.speed(), y - foresight.speed()));
        let sight = game.start();
        assert_eq!(game.hunt.beast, (x, y));
        (game, sight)
    }

    pub fn start(&mut self) -> Sight {
        self.turn("В/О С/П", (0, 0))
    }

    pub fn walk(&mut self, (dx, dy): (i64, i64)) -> Sight {
        self.turn(&format!("{} В↑ {} С/П", typed(dy), typed(dx)), (dx, dy))
    }

    /// Gives the display that ends the game, if it is over.
    pub fn decline(&mut self, number: i64) -> Option<&'static str> {
        let end = self.hunt.decline();
        let shown = self.keys(&format!("{} С/П", typed(number)));
        self.expect(&shown, end, &format!("{number}."));
        end
    }

    /// Fires, and gives the number that a player would read.
    pub fn fire(&mut self, keys: &str) -> i64 {
        let Sight::Shot { time, .. } = self.hunt.look() else { panic!("no shot is on offer: {:?}", self.hunt) };
        self.keys(keys);
        let (mut eye, pressed_at) = (Eye::default(), self.calculator.cycles());
        let typed = self.calculator.display().to_string().replace('.', "");
        assert!(self.calculator.press(Key::RunStop));
        assert_eq!(self.calculator.run(PATIENCE, &mut eye), Halt::Settled);

        let impressions = eye.impressions();
        // Flashes in the middle of a sum light the sign's place too, so they look nothing like a number.
        let rival = impressions[1..].iter().find(|impression| impression.digits.starts_with(' ')).unwrap();
        let number = &impressions[0];
        assert!(number.flashes as i64 > 3 * time, "{impressions:?}");
        assert!(number.steady.seconds() > 0.9 && number.steady > rival.steady, "{impressions:?}");
        assert!(number.flashes >= 2 * rival.flashes, "{impressions:?}");
        assert!((number.first - pressed_at).seconds() < 2.0, "{impressions:?}");
        let mut earlier =
            impressions.iter().filter(|other| other.first < number.first && other.digits.starts_with(' '));
        assert!(earlier.all(|other| other.digits.trim() == typed.trim()), "a look-alike: {impressions:?}");
        assert_eq!(self.keys(""), format!("{}.", self.hunt.cartridges));
        assert_eq!(self.stack_y(), self.hunt.lives as f64);
        assert!(self.register(5) < 10f64.powi(self.hunt.most_digits() as i32), "{:?}", self.hunt);
        number.digits.trim().parse().unwrap()
    }

    /// Gives the display that ends the game, if it is over.
    pub fn answer(&mut self, answer: i64) -> Option<&'static str> {
        let number = self.register(5);
        let hit = answer as f64 == number;
        let end = self.hunt.shoot(hit);
        let shown = self.keys(&format!("{} С/П", typed(answer)));
        let missed = if number < 1e8 { format!("{number}.") } else { shown.clone() };
        self.expect(&shown, end, if hit { "0." } else { &missed });
        if end.is_none() && !hit {
            assert_eq!(self.calculator.memory().stack(StackRegister::X).to_f64(), Some(number));
        }
        end
    }

    pub fn register(&self, index: usize) -> f64 {
        self.calculator.memory().registers[index].to_f64().unwrap()
    }

    fn turn(&mut self, keys: &str, step: (i64, i64)) -> Sight {
        let sight = self.hunt.walk(step);
        let shown = self.keys(keys);
        match &sight {
            Sight::Caught => self.expect(&shown, Some(LOST), ""),
            Sight::Picture(picture) => self.expect(&shown, None, picture),
            Sight::TooFar if self.hunt.distance() <= 18 => self.expect(&shown, None, "8."),
            Sight::TooFar => self.expect(shown.trim_end_matches(|glyph| glyph != '.'), None, "8."),
            Sight::Shot { time, .. } => {
                self.expect(&shown, None, SHOT);
                assert_eq!([self.stack_y(), self.register(0)], [*time as f64; 2], "{:?}", self.hunt);
            }
        }
        sight
    }

    fn expect(&self, shown: &str, end: Option<&str>, otherwise: &str) {
        let hunt = self.hunt;
        assert_eq!(shown, end.unwrap_or(otherwise), "{hunt:?}");
        assert!(self.calculator.is_exact(), "{hunt:?}");
        if end.is_none() {
            for (register, count) in self.counts() {
                assert_eq!(self.register(register), count as f64, "R{register} of {hunt:?}");
            }
            assert_eq!(self.seed(), hunt.seed, "{hunt:?}");
        }
    }

    fn counts(&self) -> [(usize, i64); 5] {
        let Hunt { cartridges, lives, moves, beast: (x, y), .. } = self.hunt;
        [(2, cartridges), (3, lives), (4, moves), (6, x), (7, y)]
    }

    fn seed(&self) -> i64 {
        (self.register(0xB) * SEED_SCALE as f64).round() as i64
    }

    fn stack_y(&self) -> f64 {
        self.calculator.memory().stack(StackRegister::Y).to_f64().unwrap()
    }

    fn keys(&mut self, keys: &str) -> String {
        tap_all(&mut self.calculator, keys).trim().to_owned()
    }
}

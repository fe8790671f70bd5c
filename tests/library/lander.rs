use mk61::Engine;
use mk61::formats::Options;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::player::Player;

on_both_engines!(
    random_flights_follow_the_physics,
    every_load_of_fuel_is_enough_to_land,
    a_burn_cannot_dip_through_the_ground,
    odd_burns_gain_nothing,
    three_metres_a_second_is_the_limit,
);

const DRY_MASS: f64 = 5000.0;
const TIME: usize = 0;
const HEIGHT: usize = 1;
const SPEED: usize = 2;
const FUEL: usize = 3;
const MASS: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Ship {
    time: f64,
    height: f64,
    speed: f64,
    fuel: f64,
}

impl Ship {
    fn of(player: &Player) -> Self {
        let [time, height, speed, fuel] = [TIME, HEIGHT, SPEED, FUEL].map(|index| player.register(index));
        assert!((player.register(MASS) - DRY_MASS - fuel).abs() < 1e-6 && fuel >= 0.0, "{fuel} kg of fuel");
        Self { time, height, speed, fuel }
    }

    /// Looks for the ground by marching through the burn, where the program solves for it.
    fn after(self, rate: f64, seconds: f64) -> Self {
        let rate = rate.min(8.0).min(self.fuel / seconds);
        let acceleration = 1.62 - 3000.0 * rate / (DRY_MASS + self.fuel);
        let at = |time: f64| Self {
            time: self.time + time,
            height: (self.height - self.speed * time - acceleration * time * time / 2.0).max(0.0),
            speed: self.speed + acceleration * time,
            fuel: self.fuel - rate * time,
        };
        let mut path = (1..=20_000).map(|moment| at(seconds * f64::from(moment) / 20_000.0));
        path.find(|ship| ship.height == 0.0).unwrap_or(at(seconds))
    }
}

fn take_off(engine: &Engine, fuel: &str) -> Player {
    let mut player = Player::with("lander", engine, &Options::default().with_setting("fuel", fuel));
    player.keys("В/О С/П");
    player
}

fn approach(engine: &Engine, height: f64, speed: f64) -> Player {
    let mut player = take_off(engine, "300");
    player.set_register(HEIGHT, height);
    player.set_register(SPEED, speed);
    player
}

/// Checks one burn against the model, and gives the display.
fn burn(player: &mut Player, rate: f64, seconds: f64) -> Option<f64> {
    let expected = Ship::of(player).after(rate, seconds);
    let shown = player.attempt(&format!("{rate} В↑ {seconds} С/П"));
    let ship = Ship::of(player);
    let errors = [
        ship.time - expected.time,
        ship.height - expected.height,
        ship.speed - expected.speed,
        ship.fuel - expected.fuel,
    ];
    assert!(errors.iter().all(|error| error.abs() < 0.01), "{rate} × {seconds} gives {ship:?}, not {expected:?}");
    assert_eq!(shown, (ship.height > 0.0 || ship.speed <= 3.0).then_some(ship.height));
    shown
}

fn random_flights_follow_the_physics(engine: &Engine) {
    let mut player = take_off(engine, "300");
    let start = Ship { time: 0.0, height: 1500.0, speed: 40.0, fuel: 300.0 };
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let (mut climbed, mut ran_dry) = (false, false);
    for _ in 0..30 {
        assert_eq!(Ship::of(&player), start);
        while player.register(HEIGHT) > 0.0 {
            burn(&mut player, f64::from(rng.random_range(0..=24)) / 2.0, f64::from(rng.random_range(1..=24)) / 2.0);
            climbed |= player.register(SPEED) < 0.0;
            ran_dry |= player.register(FUEL) == 0.0;
        }
        player.keys("В/О С/П");
    }
    assert!(climbed && ran_dry);
}

fn every_load_of_fuel_is_enough_to_land(engine: &Engine) {
    for fuel in ["200", "300", "500"] {
        let mut player = take_off(engine, fuel);
        assert_eq!(player.register(FUEL).to_string(), fuel);
        while player.register(HEIGHT) > 0.0 {
            let ship = Ship::of(&player);
            let can_still_stop = |next: Ship| next.speed * next.speed <= 6.0 + 2.0 * 2.6 * next.height;
            let rate = (0..8).map(f64::from).find(|&rate| can_still_stop(ship.after(rate, 1.0))).unwrap_or(8.0);
            assert!(burn(&mut player, rate, 1.0).is_some(), "crashed with {fuel} kg");
        }
        assert_eq!(player.keys("С/П"), 1500.0);
    }
}

fn a_burn_cannot_dip_through_the_ground(engine: &Engine) {
    // Both burns would end 20 m up or more.
    assert_eq!(burn(&mut approach(engine, 10.0, 10.0), 8.0, 10.0), None);
    assert!(burn(&mut approach(engine, 18.0, 10.0), 8.0, 10.0).unwrap() > 20.0);
}

fn odd_burns_gain_nothing(engine: &Engine) {
    let after = |keys: &str| {
        let mut player = take_off(engine, "300");
        player.keys(keys);
        Ship::of(&player)
    };
    assert_eq!(after("5 В↑ 0 С/П"), after(""));
    assert_eq!(after("-5 В↑ -2 С/П"), after("5 В↑ 2 С/П"));
    assert_eq!(after("1e9 В↑ 2 С/П"), after("8 В↑ 2 С/П"));
}

fn three_metres_a_second_is_the_limit(engine: &Engine) {
    assert_eq!(burn(&mut approach(engine, 2.77, 0.0), 0.0, 5.0), Some(0.0));
    assert_eq!(burn(&mut approach(engine, 2.78, 0.0), 0.0, 5.0), None);
}

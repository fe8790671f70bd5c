//! The program and the rules side by side. Every turn checks one against the other.

use mk61::formats::{Action, Options, Program, parse_keys};
use mk61::{Calculator, Engine, Halt, Number};

use super::rules::{DOTS, STEPS, Square, World, beyond, number, step_toward};
use crate::common::PATIENCE;

/// Each ghost's register. Its target is in the one below.
const GHOSTS: [usize; 4] = [8, 6, 4, 2];
const PLAYER: usize = 9;
const CLOCK: usize = 0xB;
const NEXT_DOT: usize = 0xC;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Won,
    /// By the ghost with this index.
    Caught(usize),
}

#[derive(Clone)]
pub struct Game {
    calculator: Calculator,
    pub world: World,
}

impl Game {
    /// `wave` is the package's setting, and `tick` what it makes the clock lose each turn.
    pub fn start(engine: &Engine, wave: &str, tick: i32) -> Self {
        let options = Options::default().with_setting("wave", wave);
        let calculator = Program::bundled("ghosts").unwrap().load(engine, &options).unwrap();
        let mut game = Self { calculator, world: World::new(tick) };
        game.world.walk((0, 0));
        game.keys("В/О С/П");
        assert_eq!(game.follow_ghosts((0, 0)), None);
        game
    }

    /// A copy with the pieces or the clock changed, on both sides.
    pub fn with(&self, change: impl FnOnce(&mut World)) -> Self {
        let mut game = self.clone();
        change(&mut game.world);
        let World { player, ghosts, clock, .. } = game.world;
        let ghosts = GHOSTS.into_iter().zip(ghosts.map(|ghost| f64::from(number(ghost)) + 0.001));
        assert!(game.calculator.edit(|memory| {
            for (register, value) in ghosts.chain([(PLAYER, number(player).into()), (CLOCK, clock.into())]) {
                memory.registers[register] = Number::from_f64(value).unwrap();
            }
        }));
        game
    }

    pub fn turn(&mut self, step: Square) -> Option<End> {
        self.keys(&format!("{} С/П", number(step) - number((0, 0))));
        if self.world.walk(step) {
            assert_eq!(self.shown(), "3.1415926");
            return Some(End::Won);
        }
        self.follow_ghosts(step)
    }

    fn follow_ghosts(&mut self, step: Square) -> Option<End> {
        let before = self.world;
        let expected = [number(before.player), before.clock, number(DOTS[before.eaten])];
        assert_eq!([PLAYER, CLOCK, NEXT_DOT].map(|register| self.register(register)), expected, "{before:?}");
        let targets = before.targets(step);
        for (index, register) in GHOSTS.into_iter().enumerate() {
            let mut neighbours = STEPS.into_iter().map(|step| beyond(before.ghosts[index], step, 1));
            let now = neighbours.find(|&square| number(square) == self.register(register)).expect("one step");
            if let Some(target) = targets.map(|targets| targets[index]) {
                assert_eq!(self.register(register - 1), number(target), "target {index} of {before:?}");
                assert_eq!(now, step_toward(before.ghosts[index], target), "ghost {index} of {before:?}");
            }
            self.world.ghosts[index] = now;
            if now == before.player {
                assert_eq!(self.shown(), "EГГ0Г");
                return Some(End::Caught(index));
            }
        }
        assert_eq!(self.shown(), format!("{}.", number(before.player)));
        None
    }

    fn register(&self, index: usize) -> i32 {
        self.calculator.memory().registers[index].to_f64().unwrap().round() as i32
    }

    fn shown(&self) -> String {
        self.calculator.display().to_string().trim().to_owned()
    }

    fn keys(&mut self, script: &str) {
        for action in parse_keys("test", script).unwrap() {
            let Action::Key(key) = action else { panic!("`{script}` moves the angle switch") };
            assert_eq!(self.calculator.tap(key, PATIENCE), Halt::Settled);
        }
        assert!(self.calculator.is_exact(), "{:?}", self.world);
    }
}

//! Someone at the keys of a bundled program.

use mk61::formats::{Action, Options, Program, parse_keys};
use mk61::{Calculator, Cycles, Engine, Halt, Number, Register, StackRegister};

/// The slowest of the eight queens' solutions takes hours.
const PATIENCE: Cycles = Cycles(50_000_000);

#[derive(Clone)]
pub struct Player(Calculator);

impl Player {
    /// Loads a program with its default settings and seed 1. Its start keys are not typed.
    pub fn new(name: &str, engine: &Engine) -> Self {
        Self::with(name, engine, &Options::default().with_seed(1))
    }

    pub fn with(name: &str, engine: &Engine, options: &Options) -> Self {
        Self(Program::bundled(name).unwrap().load(engine, options).unwrap())
    }

    /// Types a key script, and gives X or, at ЕГГОГ, `None`.
    pub fn attempt(&mut self, script: &str) -> Option<f64> {
        for action in parse_keys("test", script).unwrap() {
            let Action::Key(key) = action else { panic!("`{script}` moves the angle switch") };
            assert_eq!(self.0.tap(key, PATIENCE), Halt::Settled, "`{script}` never stops");
        }
        assert!(self.0.is_exact(), "the built-in engine cannot reproduce `{script}`");
        (!self.0.display().is_error()).then(|| self.0.memory().stack(StackRegister::X).to_f64().unwrap())
    }

    /// Types a key script, and gives X.
    pub fn keys(&mut self, script: &str) -> f64 {
        self.attempt(script).unwrap_or_else(|| panic!("`{script}` gives ЕГГОГ"))
    }

    pub fn register(&self, index: usize) -> f64 {
        self.0.memory().register(Register::new(index).unwrap()).unwrap().to_f64().unwrap()
    }

    pub fn set_register(&mut self, index: usize, value: f64) {
        assert!(self.0.edit(|memory| memory.registers[index] = Number::from_f64(value).unwrap()));
    }

    /// Clears the registers and fills them by the keys that a manual gives for a real calculator.
    fn set_up_by(&mut self, manual: &str) {
        self.0.edit(|memory| memory.registers.fill(Number::ZERO));
        let last_paragraph = manual.rsplit("\n\n").next().unwrap();
        for script in last_paragraph.split('`').skip(1).step_by(2) {
            self.keys(script);
        }
    }
}

#[test]
fn the_manuals_give_the_same_presets_as_the_packages() {
    for (name, random) in
        [("lander", None), ("bulls-and-cows", Some(9)), ("scrabble-score", None), ("scrabble-bag", Some(2))]
    {
        for language in ["en", "ru"] {
            let loaded = Player::new(name, &Engine::Builtin);
            let mut typed = loaded.clone();
            let path = format!("{}/programs/{name}.{language}.md", env!("CARGO_MANIFEST_DIR"));
            typed.set_up_by(&std::fs::read_to_string(&path).unwrap().replace('\r', ""));
            for index in (0..15).filter(|&index| Some(index) != random) {
                assert_eq!(typed.register(index), loaded.register(index), "register {index} in {path}");
            }
        }
    }
}

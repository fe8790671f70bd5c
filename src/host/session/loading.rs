//! Replacing what is in the calculator, and taking that back.

use super::Session;
use crate::calculator::{Calculator, Engine};
use crate::diagnostic::Diagnostic;
use crate::expression::Masks;
use crate::formats::Action;
use crate::game::Reading;
use crate::machine::{Activity, Address, Cycles, Key, Model};
use crate::package::{Options, Package};
use crate::program::Program;
use crate::program::state::SavedState;
use crate::program::stop::Stop;

/// Enough for any game to set itself up. A long calculation goes on at the user's pace.
const HURRIED_SECONDS: f64 = 300.0;
const MOST_UNDOS: usize = 32;
/// Short enough to read out to a friend.
const SEEDS: std::ops::Range<u64> = 1..1_000_000;

/// The program that was loaded, and how its game stands.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub program: Program,
    /// For a package these always have the seed.
    pub options: Options,
    /// The listing that the steps came from, which the editor may have replaced.
    pub source: Option<String>,
    pub stops: Vec<Stop>,
    /// The program has not been started again since the last stop.
    pub at_stop: bool,
    /// The steps are still those that were loaded, so the package still describes them.
    pub intact: bool,
    opening: Stop,
    /// The stops that a rewind has gone back past, until the calculator takes another course.
    pub(super) rewound: Vec<Stop>,
    pub(super) code: Vec<u8>,
}

impl Loaded {
    fn new(program: Program, options: Options, calculator: &Calculator) -> Self {
        let (source, code) = (program.source().map(str::to_owned), calculator.memory().program);
        Self {
            program,
            options,
            source,
            stops: Vec::new(),
            at_stop: true,
            intact: true,
            opening: Stop::of(calculator),
            rewound: Vec::new(),
            code,
        }
    }

    fn resumed(program: &Program, state: &SavedState, calculator: &Calculator) -> Option<Self> {
        let played = state.program.as_ref()?;
        let mut loaded = Self::new(
            program.carried_package().as_ref().unwrap_or(program).clone(),
            played.options.clone(),
            calculator,
        );
        if let Some(fresh) =
            program.carried_package().as_ref().and_then(|game| game.load(&Engine::Builtin, &played.options).ok())
        {
            loaded.intact = loaded.code == fresh.memory().program;
            loaded.code = fresh.memory().program;
        }
        let stops = played.stops.iter().map(|stop| Stop { at: stop.at.min(calculator.cycles()), ..stop.clone() });
        Some(Self { source: played.source.clone(), stops: stops.collect(), at_stop: played.at_stop, ..loaded })
    }

    /// The last stop as the package reads it.
    pub fn reading(&self, cheating: bool) -> Option<Reading<'_>> {
        let package = self.program.package()?;
        Some(match self.stops.last() {
            Some(stop) => Reading::new(package, &self.options, stop, cheating),
            None => Reading::before_any_stop(package, &self.options, &self.opening, cheating),
        })
    }

    /// The package, while it still describes what is in the calculator.
    pub fn game(&self) -> Option<&Package> {
        self.program.package().filter(|_| self.intact)
    }
}

/// All that an undo brings back.
#[derive(Clone, Debug)]
pub struct Contents {
    calculator: Calculator,
    on: bool,
    queue: Vec<Action>,
    loaded: Option<Loaded>,
}

impl Contents {
    fn of(calculator: Calculator) -> Self {
        Self { calculator, on: true, queue: Vec::new(), loaded: None }
    }
}

impl Session {
    /// Loads a program and types its start keys. A failure changes nothing.
    pub fn open(&mut self, program: Program, mut options: Options) -> Result<(), Diagnostic> {
        if program.package().is_some() {
            options.seed.get_or_insert_with(|| rand::random_range(SEEDS));
        }
        let engine = self.engine();
        let mut calculator = program.load(&engine, &options);
        if calculator.is_err() && program.state().is_some() {
            // The built-in engine can finish what it began, and hand over afterwards.
            calculator = program.load(&Engine::Builtin, &options).or(calculator);
        }
        let calculator = calculator?;
        let hurry = if program.start_keys().is_empty() { 0.0 } else { HURRIED_SECONDS };
        self.replace(match program.state() {
            Some(state) => Contents {
                on: state.switched_on,
                queue: state.waiting.clone(),
                loaded: Loaded::resumed(&program, state, &calculator),
                calculator,
            },
            None => Contents {
                on: true,
                queue: program.start_keys().to_vec(),
                loaded: Some(Loaded::new(program, options, &calculator)),
                calculator,
            },
        });
        self.hurried_until = self.calculator.cycles() + Cycles::from_seconds(hurry);
        Ok(())
    }

    /// Loads the same program afresh.
    pub fn restart(&mut self, options: Options) -> Result<(), Diagnostic> {
        self.loaded.as_ref().map(|loaded| loaded.program.clone()).map_or(Ok(()), |program| self.open(program, options))
    }

    /// Loads the editor's steps and sets the counter to 00. The registers and the stack are kept.
    pub fn load_steps(&mut self, code: &[u8], source: &str) {
        let mut calculator = self.calculator.clone();
        if calculator.activity() != Activity::Idle {
            calculator = self.blank(calculator.model());
        }
        let kept = self.calculator.memory();
        calculator.edit(|memory| {
            (memory.stack, memory.registers) = (kept.stack, kept.registers);
            (memory.program, memory.counter) = (code.to_vec(), Address(0));
        });
        let program = self.loaded.as_ref().map(|loaded| loaded.program.clone());
        let loaded = program.or_else(|| Program::read("untitled", source.as_bytes()).ok()).map(|program| {
            let earlier = self.loaded.clone().unwrap_or_else(|| Loaded::new(program, Options::default(), &calculator));
            Loaded { source: Some(source.to_owned()), at_stop: false, ..earlier }
        });
        let cheating = self.cheating;
        self.replace(Contents { loaded, ..Contents::of(calculator) });
        self.cheating = cheating;
    }

    /// Switching off loses everything, as on the real machine, but can be undone.
    pub fn set_power(&mut self, on: bool) {
        if on {
            (self.on, self.revision) = (true, self.revision + 1);
        } else if self.on {
            self.replace(Contents { on, ..Contents::of(self.blank(self.calculator.model())) });
        }
    }

    /// Swaps the calculator for another model, keeping the steps and registers that it has room for.
    pub fn set_model(&mut self, model: Model) {
        if model != self.calculator.model() {
            let (mut calculator, kept) = (self.blank(model), self.calculator.memory());
            calculator.edit(|memory| {
                (memory.program, memory.registers, memory.stack) = (kept.program, kept.registers, kept.stack)
            });
            self.replace(Contents { on: self.on, loaded: self.loaded.clone(), ..Contents::of(calculator) });
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undos.is_empty()
    }

    /// Brings back what the last load, or the power switch, replaced.
    pub fn undo(&mut self) {
        if let Some(contents) = self.undos.pop() {
            self.install(contents);
        }
    }

    /// For a session that has only just been restored, and has nothing worth going back to.
    pub fn forget_undos(&mut self) {
        self.undos.clear();
    }

    pub fn loaded(&self) -> Option<&Loaded> {
        self.loaded.as_ref()
    }

    /// What the game in play keeps from the player just now.
    pub fn masks(&self) -> Masks {
        let Some((loaded, package)) = self.loaded().and_then(|loaded| Some((loaded, loaded.program.package()?))) else {
            return Masks::NONE;
        };
        if self.cheating || package.manifest.companion.secret.is_empty() {
            return Masks::NONE;
        }
        // A changed program, or one that ПП runs a step at a time, may leave its secrets anywhere.
        let at_stop = loaded.at_stop && loaded.intact && self.last_key != Some(Key::Call);
        loaded.reading(false).filter(|_| at_stop).map_or(Masks::ALL, |reading| reading.masks)
    }

    pub fn saved_state(&self) -> SavedState {
        let played = self.loaded().map(|loaded| {
            loaded.program.played(loaded.source.as_deref(), &loaded.options, &loaded.stops, loaded.at_stop)
        });
        SavedState::new(&self.calculator, self.on, self.queue.iter().copied().collect(), played)
    }

    fn blank(&self, model: Model) -> Calculator {
        let mut calculator = Calculator::new(model, &self.engine());
        calculator.set_angle(self.calculator.angle());
        calculator
    }

    fn replace(&mut self, contents: Contents) {
        if self.on {
            self.undos.drain(..(self.undos.len() + 1).saturating_sub(MOST_UNDOS));
            let (calculator, queue) = (self.calculator.clone(), self.queue.iter().copied().collect());
            self.undos.push(Contents { calculator, on: self.on, queue, loaded: self.loaded.clone() });
        }
        self.install(contents);
    }

    fn install(&mut self, Contents { calculator, on, queue, loaded }: Contents) {
        let engine = self.engine();
        (self.calculator, self.on, self.queue, self.loaded) = (calculator, on, queue.into(), loaded);
        (self.stop_wanted, self.interrupted, self.cheating, self.last_key) = (false, false, false, None);
        let unfinished = self.loaded.as_ref().is_some_and(|loaded| !loaded.at_stop);
        self.started = unfinished && self.calculator.activity() != Activity::Idle;
        self.hurried_until = Cycles(0);
        self.flashes.clear();
        self.clock.rest();
        self.revision += 1;
        self.debugger.reset(&self.calculator);
        self.set_engine(engine);
        self.notice();
    }
}

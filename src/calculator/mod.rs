//! The one facade over the engines. It is deterministic and does no I/O.

pub(crate) mod cartridge;
mod core;
pub(crate) mod mk52;
mod snapshot;
pub(crate) mod watch;

use std::sync::Arc;

pub use snapshot::Snapshot;

use self::cartridge::{Cartridge, Inserted};
use self::core::{Core, on_either};
use self::mk52::Controller;
use self::watch::{Lookout, Watch};
use crate::builtin::Builtin;
use crate::chips::board::Board;
use crate::chips::driver::{Driver, Execution, Tap};
use crate::chips::rom::Rom;
use crate::diagnostic::Diagnostic;
use crate::machine::{
    Activity, Address, Angle, Cycles, Display, Flow, Halt, Key, Memory, Model, Number, Place, Prefix, Text, Unwatched,
    Watcher, text,
};

/// Far longer than `К НОП` takes.
const REDISPLAY_LIMIT: Cycles = Cycles(10_000);

/// `К −`.
const ERROR_CODE: u8 = 0x27;

/// What does the calculating.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Engine {
    /// Our own instruction-level MK-61, which needs no ROM.
    Builtin,
    /// The chips running their microcode, specialised as it gets hot: to native code with the `jit` feature.
    Chips(Rom),
    /// The chips interpreted tick by tick, which the other engines are tested against.
    Reference(Rom),
}

impl Engine {
    /// `builtin`, `chips` or `reference`.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Builtin => "builtin",
            Self::Chips(_) => "chips",
            Self::Reference(_) => "reference",
        }
    }

    /// The ROM that it runs, if any.
    pub const fn rom(&self) -> Option<&Rom> {
        match self {
            Self::Builtin => None,
            Self::Chips(rom) | Self::Reference(rom) => Some(rom),
        }
    }
}

/// A calculator that is switched on. Its clock rests while it waits for a key.
///
/// ```
/// use mk61::{Calculator, Cycles, Engine, Key, Model};
///
/// let mut calculator = Calculator::new(Model::Mk61, &Engine::Builtin);
/// for key in [Key::D2, Key::Enter, Key::D2, Key::F, Key::Swap] {
///     calculator.tap(key, Cycles::from_seconds(10.0));
/// }
/// assert_eq!(calculator.display().to_string().trim(), "3.9999996");
/// ```
#[derive(Clone, Debug)]
pub struct Calculator {
    core: Core,
    cartridge: Option<Box<Inserted>>,
    watch: Option<Arc<Watch>>,
    /// The step that has run last, if its result has yet to be checked.
    unchecked: Option<Place>,
    /// Whether the last key was one that runs steps of the program.
    is_starting: bool,
    controller: Controller,
}

impl Calculator {
    /// Switches one on, with the angle switch at radians.
    pub fn new(model: Model, engine: &Engine) -> Self {
        Self::of(match engine {
            Engine::Builtin => Core::Builtin(Box::new(Builtin::power_on(model))),
            Engine::Chips(rom) => {
                Core::Chips(Box::new(Driver::power_on(model, rom.clone(), Some(rom.turbo().clone()))))
            }
            Engine::Reference(rom) => Core::Chips(Box::new(Driver::power_on(model, rom.clone(), None))),
        })
    }

    /// The engine that is running.
    pub fn engine(&self) -> Engine {
        match &self.core {
            Core::Builtin(_) => Engine::Builtin,
            Core::Chips(driver) if driver.turbo.is_some() => Engine::Chips(driver.rom.clone()),
            Core::Chips(driver) => Engine::Reference(driver.rom.clone()),
        }
    }

    /// The same calculator on another engine, or why it cannot be moved now.
    pub fn moved_to(&self, engine: &Engine) -> Result<Self, Text> {
        let mut moved = match &self.core {
            Core::Chips(chips) => Self::from_board(&chips.board, chips.tap, chips.angle, engine)?,
            Core::Builtin(builtin) if engine.rom().is_none() => Self::of(Core::Builtin(builtin.clone())),
            Core::Builtin(_) => return self.handed_to_chips(engine),
        };
        moved.cartridge.clone_from(&self.cartridge);
        moved.controller.clone_from(&self.controller);
        (moved.watch, moved.unchecked) = (self.watch.clone(), self.unchecked);
        Ok(moved)
    }

    /// Starts a tap, which [`Self::run`] carries out. It stops a running program.
    ///
    /// Gives `false`, and does nothing, while the calculator is [`Activity::Busy`] and would lose the key.
    pub fn press(&mut self, key: Key) -> bool {
        if self.activity() == Activity::Busy {
            return false;
        }
        if let Some(watch) = self.watch.as_ref().filter(|_| self.activity() == Activity::Idle) {
            self.is_starting = matches!(key, Key::RunStop | Key::Call);
            self.unchecked = Some(self.last_place()).filter(|&stop| self.is_starting && watch.awaits_answer(stop));
        }
        match &mut self.cartridge {
            Some(cartridge) => cartridge.press(&mut self.core, key),
            None => self.core.press(key),
        }
        true
    }

    /// Runs until the calculator is idle, the budget is spent, or the watcher asks for a pause.
    pub fn run(&mut self, budget: Cycles, watcher: &mut impl Watcher) -> Halt {
        if let Some(halt) = self.controller.run(&mut self.core, budget) {
            return halt;
        }
        let Some(watch) = self.watch.clone() else { return self.run_unwatched(budget, watcher) };
        let (deadline, switch, model) = (self.cycles() + budget, self.angle(), self.model());
        if watch.needs_radians && (self.activity() == Activity::Running || self.is_starting) {
            self.set_angle(Angle::Radians);
        }
        let mut lookout =
            Lookout { watcher, watch: &watch, model, running: self.unchecked, due: [None; 2], flow: Flow::Continue };
        let halt = loop {
            let halt = self.run_unwatched(deadline - self.cycles(), &mut lookout);
            let [ran, next] = std::mem::take(&mut lookout.due);
            if ran.or(next).is_none() {
                break halt;
            }
            self.let_results_arrive();
            let failed =
                |place: Option<Place>, is_before| place.filter(|&place| watch.has_failed(place, is_before, &self.core));
            if let Some(place) = failed(ran, false).or_else(|| failed(next, true)) {
                self.stop_with_error(place, lookout.watcher);
                lookout.running = None;
                break Halt::Settled;
            }
            if lookout.flow == Flow::Pause {
                break Halt::Paused;
            }
        };
        self.unchecked = lookout.running;
        self.set_angle(switch);
        halt
    }

    /// From a pause at a step, shows ЕГГОГ with memory as it is, and with the counter just after a place.
    fn stop_with_error(&mut self, place: Place, watcher: &mut impl Watcher) {
        let memory = Memory { counter: Address::of_step(place.step + 1), ..self.memory() };
        // The step that has been fetched will run, and whatever follows it is an error.
        self.overwrite(Memory { program: vec![ERROR_CODE; memory.program.len()], ..self.memory() });
        self.core.run(REDISPLAY_LIMIT, &mut Unwatched);
        self.overwrite(memory.clone());
        for key in [Key::K, Key::Subtract] {
            self.core.press(key);
            self.core.run(REDISPLAY_LIMIT, watcher);
        }
        self.overwrite(memory);
        if let Some(cartridge) = &mut self.cartridge {
            cartridge.abandon_request();
        }
    }

    /// Has a compiled program's results checked from now on. A snapshot does not hold this.
    pub(crate) fn set_watch(&mut self, watch: Option<Arc<Watch>>) {
        self.watch = watch;
    }

    fn run_unwatched(&mut self, budget: Cycles, watcher: &mut impl Watcher) -> Halt {
        match &mut self.cartridge {
            Some(cartridge) => cartridge.run(&mut self.core, budget, watcher),
            None => self.core.run(budget, watcher),
        }
    }

    /// Finishes any earlier key, presses this one, and waits. Each wait lasts at most `limit`.
    pub fn tap(&mut self, key: Key, limit: Cycles) -> Halt {
        if self.activity() == Activity::Busy {
            self.run(limit, &mut Unwatched);
        }
        if self.press(key) { self.run(limit, &mut Unwatched) } else { Halt::OutOfTime }
    }

    /// What it is doing.
    pub fn activity(&self) -> Activity {
        match &self.cartridge {
            _ if self.controller.key().is_some() => Activity::Busy,
            Some(cartridge) => cartridge.activity(&self.core),
            None => self.core.activity(),
        }
    }

    /// Whether it is waiting for a key in ПРГ mode.
    pub fn is_programming(&self) -> bool {
        self.core.is_programming()
    }

    /// What an idle calculator's keys have left unfinished.
    pub(crate) fn prefix(&self) -> Prefix {
        self.core.unfinished().map_or(Prefix::None, |(prefix, _)| prefix)
    }

    /// Whether it is idle, and a digit would go on the number that is being typed.
    pub(crate) fn is_entering(&self) -> bool {
        self.core.unfinished().is_some_and(|(_, is_entering)| is_entering) && !self.display().is_error()
    }

    /// Whether the results are sure to be the chips'. Only the built-in engine can lose that, and for good.
    pub fn is_exact(&self) -> bool {
        match &self.core {
            Core::Chips(_) => true,
            Core::Builtin(builtin) => builtin.is_exact(),
        }
    }

    /// Which calculator this is.
    pub fn model(&self) -> Model {
        self.core.model()
    }

    /// The time since power-on.
    pub fn cycles(&self) -> Cycles {
        self.core.cycles() + self.controller.elapsed()
    }

    /// What the tube showed when it was last lit. Unless the calculator is idle, it is dark now.
    pub fn display(&self) -> Display {
        on_either!(&self.core, engine => engine.display())
    }

    /// Where the angle switch stands.
    pub fn angle(&self) -> Angle {
        on_either!(&self.core, engine => engine.angle)
    }

    /// Moves the angle switch.
    pub fn set_angle(&mut self, angle: Angle) {
        on_either!(&mut self.core, engine => engine.angle = angle);
    }

    /// Reads memory without disturbing anything. It is settled only when the calculator is idle.
    ///
    /// At a [`crate::Step`] the counter has moved past the instruction, and the chips may still be working out
    /// the result of the one before.
    pub fn memory(&self) -> Memory {
        on_either!(&self.core, engine => engine.memory())
    }

    /// X2, the tube's own copy of X, which `.` and `ВП` bring back. It is settled when idle or at a step.
    pub fn x2(&self) -> Number {
        on_either!(&self.core, engine => engine.x2())
    }

    /// Changes memory. A new X is brought to the tube by keying `К НОП`.
    ///
    /// Gives `false`, and does nothing, unless the calculator is idle.
    pub fn edit(&mut self, change: impl FnOnce(&mut Memory)) -> bool {
        if self.activity() != Activity::Idle {
            return false;
        }
        let mut memory = self.memory();
        let x = memory.stack[0];
        change(&mut memory);
        self.overwrite(memory.clone());
        if memory.stack[0] != x && !self.is_programming() {
            self.tap(Key::K, REDISPLAY_LIMIT);
            self.tap(Key::D0, REDISPLAY_LIMIT);
        }
        true
    }

    /// Writes memory and nothing else. That is safe only when idle or paused at a step.
    pub(crate) fn overwrite(&mut self, mut memory: Memory) {
        memory.registers.resize(self.model().registers(), Default::default());
        memory.program.resize(self.model().steps(), 0);
        on_either!(&mut self.core, engine => engine.set_memory(&memory));
    }

    /// From a pause at a step, runs on until the results of the step before are in memory.
    ///
    /// The chips fetch a step while the last is still being worked out. The new one has had no effect afterwards.
    pub(crate) fn let_results_arrive(&mut self) {
        if let Core::Chips(chips) = &mut self.core {
            chips.let_results_arrive();
        }
    }

    /// Puts a cartridge into an idle calculator, and its first page into memory.
    pub(crate) fn insert(&mut self, contents: Arc<Cartridge>) -> Result<(), Text> {
        contents.check(self.model())?;
        self.core.set_program(&contents.pages[0].code);
        self.cartridge = Some(Box::new(Inserted::new(contents)));
        Ok(())
    }

    pub(crate) fn cartridge(&self) -> Option<&Inserted> {
        self.cartridge.as_deref()
    }

    pub(crate) fn cartridge_mut(&mut self) -> Option<&mut Inserted> {
        self.cartridge.as_deref_mut()
    }

    /// Which of the cartridge's pages is in, or 0 without one.
    pub(crate) fn page(&self) -> usize {
        self.cartridge().map_or(0, Inserted::page)
    }

    /// Sets an idle calculator's counter, and brings in the place's page. Gives `false` if it cannot.
    pub(crate) fn go_to(&mut self, place: Place) -> bool {
        let pages = self.cartridge().map_or(1, |cartridge| cartridge.contents().pages.len());
        if self.activity() != Activity::Idle || place.page >= pages {
            return false;
        }
        match &mut self.cartridge {
            Some(cartridge) => cartridge.go_to(&mut self.core, place),
            None => self.core.set_counter(Address::of_step(place.step)),
        }
        true
    }

    /// The step before the counter: at a stop its `С/П`, and in a pause the instruction just fetched.
    pub(crate) fn last_place(&self) -> Place {
        Place { page: self.page(), step: self.core.counter().previous().cell(self.model()) }
    }

    /// Why the cartridge stopped the program with ЕГГОГ, until the next key.
    pub fn fault(&self) -> Option<Diagnostic> {
        self.cartridge()?.fault()
    }

    /// The chips, when they are what is running.
    pub(crate) fn chips(&self) -> Option<&Driver> {
        match &self.core {
            Core::Chips(driver) => Some(driver),
            Core::Builtin(_) => None,
        }
    }

    /// Resumes chips that were saved while idle, on whichever engine is given.
    pub(crate) fn from_idle_board(board: &Board, angle: Angle, engine: &Engine) -> Result<Self, Text> {
        let tap =
            Tap { activity: Activity::Idle, shown: board.display(), addresses: board.addresses(), ..Tap::SETTLING };
        Self::from_board(board, tap, angle, engine)
    }

    /// Resumes chips that were saved in the middle of a program.
    pub(crate) fn from_running_board(board: &Board, angle: Angle, engine: &Engine) -> Result<Self, Text> {
        Self::from_board(
            board,
            Tap { activity: Activity::Running, execution: Execution::Run, ..Tap::SETTLING },
            angle,
            engine,
        )
    }

    fn of(core: Core) -> Self {
        Self {
            core,
            cartridge: None,
            watch: None,
            unchecked: None,
            is_starting: false,
            controller: Controller::default(),
        }
    }

    fn handed_to_chips(&self, engine: &Engine) -> Result<Self, Text> {
        let mut from = self.clone();
        if let Some(cartridge) = &mut from.cartridge {
            cartridge.finish_task(&mut from.core);
        }
        let mut moved = Self {
            cartridge: from.cartridge,
            watch: from.watch,
            controller: from.controller,
            ..Self::new(self.model(), engine)
        };
        if let (Core::Builtin(builtin), Core::Chips(chips)) = (&from.core, &mut moved.core) {
            builtin.hand_over(chips)?;
        }
        moved.set_angle(self.angle());
        Ok(moved)
    }

    fn from_board(board: &Board, tap: Tap, angle: Angle, engine: &Engine) -> Result<Self, Text> {
        let Some(rom) = engine.rom() else {
            if tap.activity == Activity::Idle {
                return Ok(Self::of(Core::Builtin(Box::new(Builtin::from_board(board, angle)?))));
            }
            return Err(text!(
                "the chips were in the middle of their work, which only the chips can carry on; it needs the ROM",
                "микросхемы были посреди работы, и продолжить её могут только они; нужно ПЗУ",
            ));
        };
        let turbo = matches!(engine, Engine::Chips(_)).then(|| rom.turbo().clone());
        Ok(Self::of(Core::Chips(Box::new(Driver::resume(board.clone(), tap, angle, rom.clone(), turbo)))))
    }
}

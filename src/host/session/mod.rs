//! One calculator as a person uses it. It has no thread and reads no clock, so tests can drive it.

mod loading;
mod pace;
mod running;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

pub use loading::Loaded;
pub use pace::Pace;
pub use running::{Flash, Next};

use crate::calculator::{Calculator, Engine};
use crate::chips::driver::HOLD;
use crate::debugger::Debugger;
use crate::formats::Action;
use crate::machine::{Activity, Angle, Cycles, Display, Key, Memory, Model};

pub struct Session {
    calculator: Calculator,
    on: bool,
    /// An engine that takes over as soon as the calculator is idle.
    wanted_engine: Option<Engine>,
    queue: VecDeque<Action>,
    stop_wanted: bool,
    last_key: Option<Key>,
    pressed_at: Cycles,
    /// The program has been started, so the next idle moment is one of its stops.
    started: bool,
    /// The player cut it short, so the next idle moment is not.
    interrupted: bool,
    pace: Pace,
    /// Until then, or until they are done, a package's start keys run flat out whatever the pace.
    hurried_until: Cycles,
    clock: pace::Clock,
    meter: pace::Meter,
    flashes: VecDeque<Flash>,
    debugger: Debugger,
    loaded: Option<Loaded>,
    cheating: bool,
    undos: Vec<loading::Contents>,
    revision: u64,
}

impl Session {
    pub fn new(model: Model, engine: &Engine) -> Self {
        let calculator = Calculator::new(model, engine);
        let mut debugger = Debugger::default();
        debugger.reset(&calculator);
        Self {
            calculator,
            on: true,
            wanted_engine: None,
            queue: VecDeque::new(),
            stop_wanted: false,
            last_key: None,
            pressed_at: Cycles(0),
            started: false,
            interrupted: false,
            pace: Pace::default(),
            hurried_until: Cycles(0),
            clock: pace::Clock::default(),
            meter: pace::Meter::default(),
            flashes: VecDeque::new(),
            debugger,
            loaded: None,
            cheating: false,
            undos: Vec::new(),
            revision: 0,
        }
    }

    pub fn calculator(&self) -> &Calculator {
        &self.calculator
    }

    /// Queues a key. While a program runs, `С/П` goes first and stops it, and the others wait for it to stop.
    ///
    /// In the debugger's pause, `С/П` carries on.
    pub fn tap(&mut self, key: Key) {
        if key == Key::RunStop && self.debugger.is_paused() && self.calculator.activity() != Activity::Idle {
            self.debugger.resume();
        } else if key == Key::RunStop && self.calculator.activity() == Activity::Running && !self.stop_wanted {
            self.stop_wanted = true;
        } else {
            self.type_actions([Action::Key(key)]);
        }
    }

    /// Queues keys, each of which waits for the calculator to be idle.
    pub fn type_actions(&mut self, actions: impl IntoIterator<Item = Action>) {
        if self.on {
            self.queue.extend(actions);
            if self.debugger.is_paused() && self.calculator.activity() == Activity::Idle {
                self.debugger.resume();
            }
        }
    }

    /// The key that is being held down.
    pub fn typed(&self) -> Option<Key> {
        let held = self.calculator.activity() == Activity::Busy && self.calculator.cycles() - self.pressed_at < HOLD;
        self.last_key.filter(|_| held)
    }

    pub fn last_key(&self) -> Option<Key> {
        self.last_key
    }

    /// How many keys are waiting their turn.
    pub fn waiting_keys(&self) -> usize {
        self.queue.len()
    }

    pub fn set_angle(&mut self, angle: Angle) {
        self.calculator.set_angle(angle);
        self.debugger.changed(&self.calculator);
        self.revision += 1;
    }

    /// Changes memory, if the calculator is on and idle.
    pub fn edit(&mut self, change: impl FnOnce(&mut Memory)) -> bool {
        let edited = self.on && self.calculator.edit(change);
        if edited {
            self.forget_rewound_stops();
            self.debugger.changed(&self.calculator);
            self.revision += 1;
            self.notice();
        }
        edited
    }

    pub fn is_on(&self) -> bool {
        self.on
    }

    /// Whether calculator time is passing, or is about to.
    pub fn is_working(&self) -> bool {
        let has_work = self.calculator.activity() != Activity::Idle || !self.queue.is_empty();
        self.on && has_work && !self.debugger.is_paused()
    }

    /// The engine that was last asked for. The calculator may still be finishing its work on another.
    pub fn engine(&self) -> Engine {
        self.wanted_engine.clone().unwrap_or_else(|| self.calculator.engine())
    }

    /// Moves everything to another engine: now if it can, or else when the calculator is next idle.
    pub fn set_engine(&mut self, engine: Engine) {
        self.wanted_engine = None;
        if engine.name() != self.calculator.engine().name() {
            self.move_or_wait(engine);
        }
    }

    pub fn pace(&self) -> Pace {
        self.pace
    }

    pub fn set_pace(&mut self, pace: Pace) {
        if pace.in_range() != self.pace {
            self.pace = pace.in_range();
            self.clock.rest();
            self.meter = pace::Meter::default();
        }
    }

    /// The speed last reached, in times the real machine's.
    pub fn speed(&self) -> Option<f64> {
        self.meter.rate.map(|rate| rate / self.pace.real_rate())
    }

    /// What the tube shows while it is steadily lit.
    pub fn steady_display(&self) -> Option<Display> {
        (self.on && self.calculator.activity() == Activity::Idle).then(|| self.calculator.display())
    }

    /// The lit moments since the last call, oldest first. Turbo has none.
    pub fn take_flashes(&mut self) -> Vec<Flash> {
        self.flashes.drain(..).collect()
    }

    pub fn is_cheating(&self) -> bool {
        self.cheating
    }

    /// Lifts the game's masks, until the next load.
    pub fn set_cheating(&mut self, cheating: bool) {
        self.cheating = cheating;
    }

    pub fn debugger(&self) -> &Debugger {
        &self.debugger
    }

    /// Lets the debugger move the calculator, forward or back.
    pub fn debug<T>(&mut self, act: impl FnOnce(&mut Debugger, &mut Calculator) -> T) -> T {
        self.debugger.set_blind(self.masks().hides_workings());
        let before = self.calculator.cycles();
        let result = act(&mut self.debugger, &mut self.calculator);
        let now = self.calculator.cycles();
        let is_rewound = self.loaded.as_ref().is_some_and(|loaded| !loaded.rewound.is_empty());
        if now < before || (now > before && is_rewound) {
            self.queue.clear();
            self.flashes.clear();
            (self.stop_wanted, self.started, self.interrupted, self.last_key) = (false, false, false, None);
            if let Some(loaded) = &mut self.loaded {
                loaded.stops.append(&mut loaded.rewound);
                loaded.rewound = loaded.stops.split_off(loaded.stops.partition_point(|stop| stop.at <= now));
                loaded.at_stop = self.calculator.activity() == Activity::Idle;
            }
        }
        if self.debugger.position() == *self.debugger.timeline().end() {
            self.forget_rewound_stops();
        }
        if now != before {
            self.interrupted = false;
            self.revision += 1;
        }
        self.notice();
        result
    }

    fn forget_rewound_stops(&mut self) {
        self.loaded.iter_mut().for_each(|loaded| loaded.rewound.clear());
    }

    /// Differs whenever there is something new to save or to show.
    pub fn stamp(&self) -> (u64, Cycles, usize) {
        (self.revision, self.calculator.cycles(), self.queue.len())
    }
}

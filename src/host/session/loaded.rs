//! The program that was loaded, and how its game stands.

use std::sync::Arc;

use crate::calculator::cartridge::Cartridge;
use crate::calculator::{Calculator, Engine};
use crate::debugger::SourceMap;
use crate::expression::Masks;
use crate::game::Reading;
use crate::machine::{Activity, Cycles, Model, Number};
use crate::package::{MOST_STOPS, Options, Package};
use crate::program::Program;
use crate::program::state::Played;
use crate::program::stop::Stop;

/// Those of a game that needs no past, for a rewind to go back to.
const FEWEST_STOPS: usize = 100;

#[derive(Clone, Debug)]
pub struct Loaded {
    pub program: Program,
    /// For a package these always have the seed.
    pub options: Options,
    /// The text that the steps came from.
    pub source: Option<String>,
    pub(super) source_map: Arc<SourceMap>,
    pub stops: Vec<Stop>,
    /// The program has not been started again since the last stop.
    pub at_stop: bool,
    /// The steps are still those that were loaded, so the package still describes them.
    pub intact: bool,
    /// The calculator as it was loaded, which is what a package reads until the first stop.
    pub opening: Stop,
    /// The stops that a rewind has gone back past, until the calculator takes another course.
    rewound: Vec<Stop>,
    steps: Steps,
    /// X and Y as they were when the program was last started.
    typed: Option<[Number; 2]>,
}

/// What a program puts into the calculator's program memory.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Steps {
    Plain(Vec<u8>),
    Cartridge(Arc<Cartridge>, Model),
}

impl Steps {
    fn of(calculator: &Calculator) -> Self {
        match calculator.cartridge() {
            Some(cartridge) => Self::Cartridge(Arc::clone(cartridge.contents()), calculator.model()),
            None => Self::Plain(calculator.memory().program),
        }
    }
}

impl Loaded {
    pub(super) fn new(program: Program, options: Options, calculator: &Calculator) -> Self {
        Self {
            source: program.source().map(str::to_owned),
            source_map: Arc::new(SourceMap::of(&program, &options, calculator.model())),
            program,
            options,
            stops: Vec::new(),
            at_stop: true,
            intact: true,
            opening: Stop::of(calculator),
            rewound: Vec::new(),
            steps: Steps::of(calculator),
            typed: None,
        }
    }

    /// What the saved state `save` was playing.
    pub(super) fn resumed(save: &Program, played: &Played, calculator: &Calculator) -> Self {
        let package = save.carried_package();
        let fresh = package.as_ref().and_then(|package| package.load(&Engine::Builtin, &played.options).ok());
        let mut loaded = Self::new(package.unwrap_or_else(|| save.clone()), played.options.clone(), calculator);
        // Equal steps stay the calculator's own, since a cartridge is quick to compare with itself.
        if let Some(steps) = fresh.as_ref().map(Steps::of)
            && steps != loaded.steps
        {
            loaded.steps = steps;
            loaded.intact = false;
        }
        // Before packages were read again with an edited listing, a state could hold a text that is not its package's.
        loaded.source.clone_from(&played.source);
        loaded.stops.clone_from(&played.stops);
        loaded.keep_stops_before(calculator.cycles());
        loaded.at_stop = played.at_stop;
        loaded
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
        if self.intact { self.program.package() } else { None }
    }

    /// How many times the program has stopped, forgotten stops included.
    pub fn stops_made(&self) -> u32 {
        self.stops.last().map_or(0, |stop| stop.number.saturating_add(1))
    }

    pub(super) fn masks(&self, is_stepping: bool) -> Masks {
        if self.program.package().is_none_or(|package| package.manifest.companion.secret.is_empty()) {
            return Masks::NONE;
        }
        // A changed program, or one that ПП runs a step at a time, may leave its secrets anywhere.
        if !self.at_stop || !self.intact || is_stepping {
            return Masks::ALL;
        }
        self.reading(false).map_or(Masks::ALL, |reading| reading.masks)
    }

    /// Whether an idle calculator has the steps that were loaded.
    pub(super) fn is_held_by(&self, calculator: &Calculator) -> bool {
        let cells = calculator.memory().program;
        match (&self.steps, calculator.cartridge()) {
            (Steps::Plain(code), None) => *code == cells,
            (Steps::Cartridge(contents, model), Some(inserted)) => {
                let is_same = contents == inserted.contents() && *model == calculator.model();
                is_same && cells.starts_with(&contents.pages[inserted.page()].code)
            }
            _ => false,
        }
    }

    pub(super) fn leave_stop(&mut self, calculator: &Calculator) {
        self.at_stop = false;
        if self.program.package().is_some_and(Package::needs_typed) {
            let [x, y, ..] = calculator.memory().stack;
            self.typed = Some([x, y]);
        }
    }

    pub(super) fn record_stop(&mut self, calculator: &Calculator) {
        self.at_stop = true;
        let Some(package) = self.program.package() else { return };
        // A move that is taken back needs the stops before it again.
        let most = if package.allows_take_back() { MOST_STOPS } else { package.stops_kept().max(FEWEST_STOPS) };
        let stop = Stop { number: self.stops_made(), typed: self.typed.take(), ..Stop::of(calculator) };
        self.stops.drain(..(self.stops.len() + 1).saturating_sub(most));
        self.stops.push(stop);
    }

    pub(super) fn played(&self) -> Played {
        let kept = self.program.package().map_or(0, Package::stops_kept);
        let stops = &self.stops[self.stops.len().saturating_sub(kept)..];
        self.program.played(self.source.as_deref(), &self.options, stops, self.at_stop)
    }

    /// The engines' clocks differ, and a rewind must not mistake old stops for future ones.
    pub(super) fn keep_stops_before(&mut self, now: Cycles) {
        for stop in &mut self.stops {
            stop.at = stop.at.min(now);
        }
    }

    pub(super) fn is_rewound(&self) -> bool {
        !self.rewound.is_empty()
    }

    pub(super) fn rewind_to(&mut self, calculator: &Calculator) {
        let now = calculator.cycles();
        self.stops.append(&mut self.rewound);
        self.rewound = self.stops.split_off(self.stops.partition_point(|stop| stop.at <= now));
        self.at_stop = calculator.activity() == Activity::Idle;
        // The stop before this moment may have been forgotten, and then the moment itself is the nearest thing to it.
        if self.stops.is_empty() && self.rewound.first().is_some_and(|stop| stop.number > 0) {
            self.opening = Stop::of(calculator);
        }
    }

    pub(super) fn forget_rewound_stops(&mut self) {
        self.rewound.clear();
    }
}

//! The program that was loaded, and how its game stands.

use std::sync::Arc;

use crate::calculator::Calculator;
use crate::calculator::cartridge::{Cartridge, Inserted};
use crate::expression::Masks;
use crate::formats::Action;
use crate::game::Reading;
use crate::machine::{Cycles, Model, Number};
use crate::package::Options;
use crate::program::Program;
use crate::program::state::{FirstRun, LoadedAs, LoadedSteps, Progress};
use crate::program::stop::Stop;
use crate::python::{Dialogue, Remark};

/// Those of a game that needs no past, for a rewind to go back to.
const FEWEST_STOPS: usize = 100;
/// Of one line of the log. The earliest are left out.
const MOST_KEYED: usize = 48;
/// In bytes, of what Python has printed at a stop that is not the last.
const LONGEST_REMARK: usize = 4_000;

#[derive(Clone, Debug)]
pub struct Loaded {
    pub program: Program,
    /// For a package or Python these always have the seed.
    pub options: Options,
    pub stops: Vec<Arc<Stop>>,
    /// The program has not been started again since the last stop.
    pub at_stop: bool,
    /// The steps are still those that were loaded, so the program's names and prompts still describe them.
    pub intact: bool,
    /// The calculator as it was loaded, which is what a package reads until the first stop.
    pub opening: Arc<Stop>,
    pub first_run: Option<FirstRun>,
    pub(super) dialogue: Dialogue,
    steps: Steps,
    /// X and Y as they were when the program was last started.
    typed: Option<[Number; 2]>,
    /// The keys since the last stop.
    keyed: Vec<Action>,
}

/// What a program puts into the calculator's program memory.
#[derive(Clone, Debug)]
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
            program,
            options,
            stops: Vec::new(),
            at_stop: true,
            intact: true,
            opening: Arc::new(Stop::of(calculator)),
            first_run: None,
            dialogue: Dialogue::default(),
            steps: Steps::of(calculator),
            typed: None,
            keyed: Vec::new(),
        }
    }

    /// As a saved state has it.
    pub(super) fn resumed(program: Program, loaded: &LoadedAs, progress: &Progress, calculator: &Calculator) -> Self {
        let Progress { stops, at_stop, typed, keyed, dialogue } = progress.clone();
        let mut resumed =
            Self { stops, at_stop, typed, keyed, dialogue, ..Self::new(program, loaded.options.clone(), calculator) };
        resumed.first_run.clone_from(&loaded.first_run);
        if let LoadedSteps::Cells(cells) = &loaded.steps {
            resumed.steps = Steps::Plain(cells.clone());
            resumed.intact = resumed.is_held_by(calculator);
        }
        resumed.keep_stops_before(calculator.cycles());
        resumed
    }

    /// For the same Python on the object tier, in a fresh calculator. Its stops stay for the sake of what they said.
    pub(super) fn repeated_by(&self, program: Program, calculator: &Calculator) -> Self {
        let spoken = |stop: &Arc<Stop>| Arc::new(Stop { at: Cycles(0), cartridge: None, ..Stop::clone(stop) });
        let (stops, mut dialogue) = (self.stops.iter().map(spoken).collect(), self.dialogue.clone());
        dialogue.repeat();
        Self { stops, dialogue, at_stop: false, ..Self::new(program, self.options.clone(), calculator) }
    }

    pub(super) fn loaded_as(&self, calculator: &Calculator) -> LoadedAs {
        let steps = match &self.steps {
            Steps::Plain(cells) => LoadedSteps::Cells(cells.clone()),
            Steps::Cartridge(..) if calculator.cartridge().is_some() => LoadedSteps::Cartridge,
            // A change of model has taken it out.
            Steps::Cartridge(..) => LoadedSteps::Cells(Vec::new()),
        };
        LoadedAs { options: self.options.clone(), steps, first_run: self.first_run.clone() }
    }

    pub(super) fn progress(&self) -> Progress {
        let stops = self.stops[self.stops.len().saturating_sub(self.program.stops_kept())..].to_vec();
        Progress {
            stops,
            at_stop: self.at_stop,
            typed: self.typed,
            keyed: self.keyed.clone(),
            dialogue: self.dialogue.clone(),
        }
    }

    /// The last stop as the program's package reads it.
    pub fn reading(&self, cheating: bool) -> Reading<'_> {
        match self.stops.last() {
            Some(stop) => Reading::new(&self.program, &self.options, stop, cheating),
            None => Reading::before_any_stop(&self.program, &self.options, &self.opening, cheating),
        }
    }

    /// How many times the program has stopped, forgotten stops included.
    pub fn stops_made(&self) -> u32 {
        self.stops.last().map_or(0, |stop| stop.number.saturating_add(1))
    }

    pub(super) fn masks(&self, is_stepping: bool) -> Masks {
        if self.program.manifest().companion.secret.is_empty() {
            return Masks::NONE;
        }
        // A changed program, or one that ПП runs a step at a time, may leave its secrets anywhere.
        if !self.at_stop || !self.intact || is_stepping {
            return Masks::ALL;
        }
        self.reading(false).masks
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

    pub(super) fn note_keyed(&mut self, action: Action) {
        self.keyed.drain(..(self.keyed.len() + 1).saturating_sub(MOST_KEYED));
        self.keyed.push(action);
    }

    pub(super) fn leave_stop(&mut self, calculator: &Calculator) {
        self.at_stop = false;
        if self.stops.is_empty() && !self.program.is_guided() {
            self.first_run = Some(FirstRun { registers: calculator.memory().registers, angle: calculator.angle() });
        }
        if self.program.needs_typed() {
            let [x, y, ..] = calculator.memory().stack;
            self.typed = Some([x, y]);
        }
    }

    pub(super) fn record_stop(&mut self, calculator: &Calculator, remark: Option<Remark>) {
        self.at_stop = true;
        let (typed, keyed) = (self.typed.take(), std::mem::take(&mut self.keyed));
        let mut stop = Stop { number: self.stops_made(), typed, keyed, remark, ..Stop::of(calculator) };
        if !self.program.needs_words() {
            stop.cartridge = calculator.cartridge().map(Inserted::page_alone);
        }
        let is_long = |stop: &&mut Arc<Stop>| stop.remark.as_ref().is_some_and(|said| said.text.len() > LONGEST_REMARK);
        if let Some(remark) = self.stops.last_mut().filter(is_long).and_then(|last| Arc::make_mut(last).remark.as_mut())
        {
            remark.text =
                format!("…{}", &remark.text[remark.text.ceil_char_boundary(remark.text.len() - LONGEST_REMARK)..]);
        }
        self.stops.drain(..(self.stops.len() + 1).saturating_sub(self.program.stops_kept().max(FEWEST_STOPS)));
        self.stops.push(Arc::new(stop));
    }

    /// The game starts from here, and what led here is no part of it.
    pub(super) fn open_at(&mut self, calculator: &Calculator) {
        self.opening = Arc::new(Stop::of(calculator));
        self.stops.clear();
        self.keyed.clear();
    }

    /// The engines' clocks differ, and a rewind must not mistake old stops for future ones.
    pub(super) fn keep_stops_before(&mut self, now: Cycles) {
        for stop in self.stops.iter_mut().filter(|stop| stop.at > now) {
            Arc::make_mut(stop).at = now;
        }
    }

    /// For a calculator that has gone back into the middle of an earlier run.
    pub(super) fn rewind_to(&mut self, calculator: &Calculator) {
        let later = self.stops.split_off(self.stops.partition_point(|stop| stop.at <= calculator.cycles()));
        self.at_stop = false;
        let Some(next) = later.first() else { return };
        (self.typed, self.keyed) = (next.typed, next.keyed.clone());
        if let Some(later) = &next.remark {
            self.dialogue.rewind(self.stops.last().and_then(|stop| stop.remark.as_ref()), later);
        }
        // The stop before this moment may have been forgotten, and then the moment itself is the nearest thing to it.
        if self.stops.is_empty() && next.number > 0 {
            self.opening = Arc::new(Stop::of(calculator));
        }
    }
}

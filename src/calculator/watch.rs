//! Watches a compiled program for results that its steps do not check, since checks would take steps that a real MK-61
//! cannot spare. A result that fails stops the program with ЕГГОГ, at its step and with the stack as it was.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::core::Core;
use crate::machine::{Cycles, Display, Flow, Model, Number, Opcode, Place, StackRegister, Step, Watcher};

/// Whole numbers are exact below this.
pub const EXACT: f64 = 1e8;
/// The error of `F eˣ` and `F ln`, as a share of the result, is below this.
const INEXACTNESS: f64 = 2e-5;

/// What must be true of the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Check {
    /// After the step, X is below 10⁸ in size.
    Exact,
    /// After the step, X is not so near a whole number that it may stand for one.
    Unrounded,
    /// The step does not run.
    Unreached,
    /// When the program goes on from this stop, X is a whole number below 10⁸ in size.
    WholeAnswer,
    /// Before the step, X is a position in a list of this length.
    Index(u8),
    /// Before the step, X is a position in the shortest of the lists that it may be for.
    LikelyIndex(u8),
    /// Before the step, this level of the stack has a fraction, and so cannot be an `int`.
    Fraction(u8),
    /// Before the step, this level of the stack is a character's code.
    Character(u8),
}

impl Check {
    pub const fn is_before(self) -> bool {
        matches!(self, Self::Index(_) | Self::LikelyIndex(_) | Self::Fraction(_) | Self::Character(_))
    }

    /// `level` gives the stack, from X.
    pub fn holds(self, level: impl Fn(usize) -> Number) -> bool {
        let value = |number: u8| level(usize::from(number) % 4).to_f64().unwrap_or(f64::NAN);
        match self {
            Self::Exact => level(0).exponent() < 8 || level(0).mantissa() == 0,
            Self::Unrounded => (value(0) - value(0).round()).abs() > INEXACTNESS * value(0).abs(),
            Self::Unreached => false,
            Self::WholeAnswer => value(0).fract() == 0.0 && value(0).abs() < EXACT,
            Self::Index(length) | Self::LikelyIndex(length) => (0.0..length.into()).contains(&value(0)),
            Self::Fraction(number) => value(number).fract() != 0.0,
            Self::Character(number) => value(number) >= 0.0 && char::from_u32(value(number) as u32).is_some(),
        }
    }
}

/// The checks of one program. Calculators share it.
#[derive(Debug, Default)]
pub struct Watch {
    /// For each step of each page, up to the last that is watched.
    pages: Vec<Vec<Option<Watched>>>,
    /// The program takes angles in radians, wherever the switch stands.
    pub(super) needs_radians: bool,
}

#[derive(Clone, Debug)]
struct Watched {
    /// A step that the user has keyed over is not watched.
    opcode: Opcode,
    checks: Vec<Check>,
    is_before: bool,
    is_after: bool,
}

impl Watch {
    pub fn new(checks: &BTreeMap<Place, (u8, Vec<Check>)>, needs_radians: bool) -> Self {
        let mut pages: Vec<Vec<Option<Watched>>> = Vec::new();
        for (place, (code, checks)) in checks {
            pages.resize(pages.len().max(place.page + 1), Vec::new());
            pages[place.page].resize(place.step + 1, None);
            pages[place.page][place.step] = Some(Watched {
                opcode: Opcode(*code),
                checks: checks.clone(),
                is_before: checks.iter().any(|check| check.is_before()),
                is_after: checks.iter().any(|check| !check.is_before() && *check != Check::WholeAnswer),
            });
        }
        Self { pages, needs_radians }
    }

    #[inline]
    fn at(&self, place: Place) -> Option<&Watched> {
        self.pages.get(place.page)?.get(place.step)?.as_ref()
    }

    pub(super) fn awaits_answer(&self, stop: Place) -> bool {
        self.at(stop).is_some_and(|watched| watched.checks.contains(&Check::WholeAnswer))
    }

    pub(super) fn has_failed(&self, place: Place, is_before: bool, core: &Core) -> bool {
        let level = |level: usize| core.stack(StackRegister::ALL[level]);
        let checks = self.at(place).map_or(&[][..], |watched| &watched.checks);
        checks.iter().any(|check| check.is_before() == is_before && !check.holds(level))
    }
}

/// Stands between the engine and the caller's watcher, and pauses wherever a check is due.
pub(super) struct Lookout<'a, W> {
    pub watcher: &'a mut W,
    pub watch: &'a Watch,
    pub model: Model,
    /// The step that is running, if its result is to be checked.
    pub running: Option<Place>,
    /// At a pause, the step whose result is due, and the one that is about to run.
    pub due: [Option<Place>; 2],
    /// The watcher's last answer.
    pub flow: Flow,
}

impl<W: Watcher> Watcher for Lookout<'_, W> {
    fn wants_light(&self) -> bool {
        self.watcher.wants_light()
    }

    fn lit(&mut self, display: &Display, until: Cycles, span: Cycles) {
        self.watcher.lit(display, until, span);
    }

    #[inline(always)]
    fn step(&mut self, step: Step) -> Flow {
        let place = Place { page: step.page, step: step.address.cell(self.model) };
        let watched = self.watch.at(place).filter(|watched| watched.opcode == step.opcode);
        if watched.is_none() && self.running.is_none() {
            return self.watcher.step(step);
        }
        self.due = [self.running, watched.filter(|watched| watched.is_before).map(|_| place)];
        self.running = watched.filter(|watched| watched.is_after).map(|_| place);
        self.flow = self.watcher.step(step);
        if self.due == [None; 2] { self.flow } else { Flow::Pause }
    }
}

//! Pauses, steps, breakpoints and rewinding, on any engine.
//!
//! The session passes every change of the calculator through here. A pause stops the clock between a step's fetch
//! and its effect, and no key is ever pressed to get one, so looking never changes what the machine does.

mod breakpoints;
mod flow;
mod goal;
mod history;
mod rewind;
mod stopwatch;
mod tally;
#[cfg(test)]
mod tests;
mod trace;

pub(crate) use breakpoints::{Breakpoints, Trigger};
pub(crate) use flow::Jump;
use goal::Aim;
pub(crate) use goal::Goal;
use history::{History, Mark, Place};
use rewind::Future;
use stopwatch::Stopwatch;
use tally::{Probe, Tally};
pub(crate) use trace::Traced;

use crate::calculator::Calculator;
use crate::machine::{Activity, Cycles, Halt, Key, Memory, Step, Watcher};

/// Watches one calculator, and remembers its recent past.
#[derive(Default)]
pub struct Debugger {
    pause: Option<Pause>,
    aim: Option<Aim>,
    breakpoints: Breakpoints,
    tally: Tally,
    stopwatch: Stopwatch,
    /// What the stopwatch read when it was last reset.
    stopwatch_zero: Cycles,
    history: History,
    /// What has been rewound, until the calculator takes a new course.
    future: Option<Future>,
    /// How many steps had been fetched at an ЕГГОГ that has been shown, and may now happen.
    reported_error: Option<u64>,
    /// The clock has not moved since a pause, so memory can be trusted.
    at_rest: bool,
    blind: bool,
    revision: u64,
}

/// The step that the clock has stopped before, and why.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pause {
    pub step: Step,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reason {
    Asked,
    /// A [`Goal`] was reached.
    Arrived,
    Rewound,
    Breakpoint(Trigger),
}

impl Debugger {
    /// [`Calculator::run`], watched. While paused it does nothing.
    pub fn run(&mut self, calculator: &mut Calculator, budget: Cycles, light: &mut impl Watcher) -> Halt {
        if self.is_paused() {
            return Halt::Paused;
        }
        if calculator.activity() == Activity::Idle {
            return Halt::Settled;
        }
        self.get_going(calculator);
        let deadline = calculator.cycles() + budget;
        let traps = self.traps(calculator);
        loop {
            let (before, every_step) = (self.tally.steps(), self.looks_at_every_step());
            let next_look = if every_step { 0 } else { self.history.next_mark_due() };
            let mut probe = Probe { tally: &mut self.tally, traps: &traps, next_look, caught: None, light };
            let halt = calculator.run(deadline - calculator.cycles(), &mut probe);
            let caught = probe.caught;
            if self.tally.steps() > before {
                self.stopwatch.count_this_run();
            }
            match (halt, caught) {
                (Halt::Paused, Some(step)) => {
                    if self.tally.steps() >= self.history.next_mark_due() {
                        self.mark(calculator, Place::Fetch(step));
                    }
                    if every_step || traps[usize::from(step.address.0)] {
                        self.look(calculator, step);
                    }
                }
                (Halt::Settled, _) => self.settle(calculator),
                _ => {}
            }
            if self.is_paused() {
                return Halt::Paused;
            }
            if halt != Halt::Paused {
                return halt;
            }
        }
    }

    /// [`Calculator::press`], remembered. A key ends a pause, and then stops the program as any key does.
    pub fn press(&mut self, calculator: &mut Calculator, key: Key) -> bool {
        let was_idle = calculator.activity() == Activity::Idle;
        if !calculator.press(key) {
            return false;
        }
        (self.pause, self.aim) = (None, None);
        if was_idle {
            self.started(calculator);
        } else {
            self.changed(calculator);
        }
        true
    }

    /// Call when a key has been pressed on an idle calculator, other than through [`Self::press`].
    pub(crate) fn started(&mut self, calculator: &Calculator) {
        self.reported_error = None;
        self.stopwatch.start(calculator.cycles());
        self.breakpoints.start_from(calculator);
        self.mark(calculator, Place::Start);
    }

    /// Call after an edit or a move of the angle switch.
    pub(crate) fn changed(&mut self, calculator: &Calculator) {
        self.forget_future();
        self.reported_error = None;
        match &self.pause {
            Some(pause) => self.mark(calculator, Place::Pause(pause.step)),
            // The next key takes a snapshot anyway.
            None if calculator.activity() == Activity::Idle => {}
            None => self.mark(calculator, self.history.place_between_steps(self.tally.steps())),
        }
    }

    /// Call for a different calculator. Only the breakpoints stay.
    pub(crate) fn reset(&mut self, _calculator: &Calculator) {
        let mut breakpoints = std::mem::take(&mut self.breakpoints);
        breakpoints.forget();
        *self = Self { breakpoints, blind: self.blind, revision: self.revision + 1, ..Self::default() };
    }

    /// While a game keeps a secret, nothing pauses or rewinds: even where a breakpoint fires would tell.
    pub(crate) fn set_blind(&mut self, blind: bool) {
        self.blind = blind;
        if blind {
            self.resume();
            self.breakpoints.forget();
        }
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.pause.is_some()
    }

    pub(crate) fn paused(&self) -> Option<&Pause> {
        self.pause.as_ref()
    }

    /// Pauses before the next step, unless the calculator comes to rest first.
    pub(crate) fn pause(&mut self) {
        if !self.blind && !self.is_paused() {
            self.aim = Some(Aim::Next(Reason::Asked));
        }
    }

    pub(crate) fn resume(&mut self) {
        (self.pause, self.aim) = (None, None);
    }

    /// Changes memory while paused. The step that has been fetched still runs.
    pub(crate) fn edit_paused(&mut self, calculator: &mut Calculator, change: impl FnOnce(&mut Memory)) -> bool {
        if !self.is_paused() {
            return false;
        }
        let mut memory = calculator.memory();
        change(&mut memory);
        calculator.overwrite(memory);
        self.changed(calculator);
        true
    }

    pub(crate) fn breakpoints(&self) -> &Breakpoints {
        &self.breakpoints
    }

    pub(crate) fn breakpoints_mut(&mut self) -> &mut Breakpoints {
        &mut self.breakpoints
    }

    /// Changes whenever the steps that [`Self::trace`] has already given may read differently.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    fn get_going(&mut self, calculator: &Calculator) {
        self.forget_future();
        if self.history.is_empty() {
            self.started(calculator);
        }
        if std::mem::take(&mut self.at_rest) {
            self.breakpoints.carry_on_from(calculator);
        }
    }

    /// The addresses at which to take a look.
    fn traps(&self, calculator: &Calculator) -> [bool; 256] {
        let target = self.aim.as_ref().and_then(Aim::cell);
        let cells = self.breakpoints.cells().filter(|_| !self.blind).chain(target);
        flow::addresses_of(cells, calculator.model())
    }

    fn looks_at_every_step(&self) -> bool {
        self.aim.as_ref().is_some_and(|aim| aim.cell().is_none())
            || (!self.blind && self.breakpoints.watch_every_step())
    }

    /// Decides, with the clock stopped before a step, whether it stays stopped.
    fn look(&mut self, calculator: &mut Calculator, step: Step) {
        calculator.let_results_arrive();
        let launching = matches!(self.aim, Some(Aim::Launch(_)));
        let hit = self.breakpoints.hit(calculator, step).filter(|_| !launching).map(Reason::Breakpoint);
        let arrived = self.aim.as_mut().and_then(|aim| aim.advance(step, calculator.model()));
        if let Some(reason) = hit.or(arrived) {
            self.stop_at(step, reason);
        }
    }

    fn stop_at(&mut self, step: Step, reason: Reason) {
        (self.pause, self.aim, self.at_rest) = (Some(Pause { step, reason }), None, true);
    }

    fn settle(&mut self, calculator: &mut Calculator) {
        self.aim = None;
        let ran_a_program = self.stopwatch.stop(calculator.cycles());
        let steps = self.tally.steps();
        let wanted = !self.blind && self.breakpoints.on_error() && self.reported_error != Some(steps);
        if ran_a_program && wanted && calculator.display().is_error() {
            let culprit = self.history.culprit(calculator, steps);
            self.travel(calculator, culprit, Reason::Breakpoint(Trigger::Error));
            self.reported_error = Some(steps);
        }
    }

    fn mark(&mut self, calculator: &Calculator, place: Place) {
        let (steps, stopwatch) = (self.tally.steps(), self.stopwatch);
        self.history.record(Mark { calculator: calculator.clone(), steps, place, stopwatch });
    }
}

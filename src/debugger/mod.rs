//! Pauses, steps, breakpoints and rewinding, on any engine.
//!
//! The session passes every change of the calculator through here. A pause stops the clock between a step's fetch
//! and its effect, and no key is ever pressed to get one, so looking never changes what the machine does.

mod breakpoints;
mod calls;
mod flow;
mod goal;
mod history;
mod instruction;
mod pause;
mod readings;
mod rewind;
mod stopwatch;
mod subject;
mod tally;
#[cfg(test)]
mod tests;
mod trace;
mod trigger;
#[cfg(test)]
mod variable_tests;

use std::sync::Arc;

pub(crate) use breakpoints::Breakpoints;
pub(crate) use calls::{Call, calls};
pub(crate) use flow::{Jump, Reach, address_cell_note, cells_of_page, place_of, reach};
use goal::ActiveGoal;
pub(crate) use goal::Goal;
use history::{Checkpoint, Future, History, Phase};
pub(crate) use instruction::spell_step;
pub(crate) use pause::{Pause, Reason};
use stopwatch::Stopwatch;
pub(crate) use subject::{subject_of, subject_of_page, varying_presets};
use tally::{Probe, Tally};
pub(crate) use trace::Traced;
pub(crate) use trigger::Trigger;

use crate::calculator::Calculator;
use crate::machine::{Activity, Cycles, Halt, Key, Memory, Step, Watcher};
pub(crate) use crate::program::source_map::{Line, SourceMap, step_number};

/// Watches one calculator, and remembers its recent past.
#[derive(Clone, Default)]
pub struct Debugger {
    source: Arc<SourceMap>,
    pause: Option<Pause>,
    goal: Option<ActiveGoal>,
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
            let next_look = if every_step { 0 } else { self.history.next_checkpoint_due() };
            let mut probe = Probe { tally: &mut self.tally, traps: &traps, next_look, caught: None, light };
            let halt = calculator.run(deadline - calculator.cycles(), &mut probe);
            let caught = probe.caught;
            if self.tally.steps() > before {
                self.stopwatch.count_this_run();
            }
            match (halt, caught) {
                (Halt::Paused, Some(step)) => {
                    if self.tally.steps() >= self.history.next_checkpoint_due() {
                        self.checkpoint(calculator, Phase::Fetch(step));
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
        self.resume();
        if was_idle {
            self.started(calculator);
        } else {
            self.changed(calculator);
        }
        true
    }

    /// A key has been pressed on an idle calculator.
    fn started(&mut self, calculator: &Calculator) {
        self.reported_error = None;
        self.tally.make_room_for(calculator);
        self.stopwatch.start(calculator.cycles());
        self.breakpoints.start_from(calculator);
        self.checkpoint(calculator, Phase::Start);
    }

    /// Call after an edit or a move of the angle switch.
    pub(crate) fn changed(&mut self, calculator: &Calculator) {
        self.forget_future();
        self.reported_error = None;
        match &self.pause {
            Some(pause) => self.checkpoint(calculator, Phase::Pause(pause.step)),
            // The next key takes a snapshot anyway.
            None if calculator.activity() == Activity::Idle => {}
            None => self.checkpoint(calculator, self.history.phase_between_steps(self.tally.steps())),
        }
    }

    pub(crate) fn source(&self) -> &Arc<SourceMap> {
        &self.source
    }

    /// Call for another program, or another text of this one.
    pub(crate) fn set_source(&mut self, source: &Arc<SourceMap>) {
        if !Arc::ptr_eq(&self.source, source) {
            self.breakpoints.move_to(&self.source, source);
            self.source = Arc::clone(source);
        }
    }

    /// Call for a different calculator. Only the source and the breakpoints stay.
    pub(crate) fn reset(&mut self) {
        let mut breakpoints = std::mem::take(&mut self.breakpoints);
        breakpoints.forget();
        let source = Arc::clone(&self.source);
        *self = Self { source, breakpoints, blind: self.blind, revision: self.revision + 1, ..Self::default() };
    }

    /// Takes up a calculator that was paused before this step, with no past. Call it after [`Self::reset`].
    pub(crate) fn adopt_pause(&mut self, calculator: &Calculator, Pause { step, reason }: Pause) {
        self.tally.make_room_for(calculator);
        self.tally.add(step);
        self.stopwatch.start(calculator.cycles());
        self.stopwatch.count_this_run();
        self.checkpoint(calculator, Phase::Pause(step));
        self.stop_at(step, reason);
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

    /// Whether [`Self::go`] would do anything. In ПРГ mode `С/П` would be written into the program.
    pub(crate) fn can_go(&self, calculator: &Calculator) -> bool {
        let idle = calculator.activity() == Activity::Idle && !calculator.is_programming();
        !self.blind && (self.is_paused() || idle)
    }

    /// Sets off from a pause, or from idle by pressing `С/П`. Running carries it out.
    pub(crate) fn go(&mut self, calculator: &mut Calculator, goal: Goal) {
        if !self.can_go(calculator) {
            return;
        }
        self.goal = match self.pause.take() {
            Some(pause) => ActiveGoal::new(goal, pause.step, calculator, &self.source),
            None => {
                self.press(calculator, Key::RunStop);
                match goal {
                    Goal::End => None,
                    Goal::Step(place) => Some(ActiveGoal::Step(place)),
                    Goal::LineInto | Goal::LineOver => Some(ActiveGoal::AnyStatement),
                    _ => Some(ActiveGoal::Launch(goal)),
                }
            }
        };
    }

    /// Pauses before the next step, unless the calculator comes to rest first.
    pub(crate) fn pause(&mut self) {
        if !self.blind && !self.is_paused() {
            self.goal = Some(ActiveGoal::Next(Reason::Asked));
        }
    }

    pub(crate) fn resume(&mut self) {
        self.pause = None;
        self.goal = None;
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
        self.tally.make_room_for(calculator);
        if self.history.is_empty() {
            self.started(calculator);
        }
        if std::mem::take(&mut self.at_rest) {
            self.breakpoints.carry_on_from(calculator, &self.source);
        }
    }

    /// The addresses at which to take a look.
    fn traps(&self, calculator: &Calculator) -> [bool; 256] {
        let target = self.goal.as_ref().and_then(ActiveGoal::place);
        let breakpoints = (!self.blind).then(|| self.breakpoints.places());
        let places = breakpoints.into_iter().flatten().chain(target);
        flow::addresses_of(places.map(|place| place.step), calculator.model())
    }

    fn looks_at_every_step(&self) -> bool {
        self.goal.as_ref().is_some_and(|goal| goal.place().is_none())
            || (!self.blind && self.breakpoints.watch_every_step())
    }

    /// Decides, with the clock stopped before a step, whether it stays stopped.
    fn look(&mut self, calculator: &mut Calculator, step: Step) {
        calculator.let_results_arrive();
        let launching = matches!(self.goal, Some(ActiveGoal::Launch(_)));
        let hit = self.breakpoints.hit(calculator, place_of(step, calculator.model()), &self.source);
        let hit = if launching { None } else { hit.map(Reason::Breakpoint) };
        let arrived = self.goal.as_mut().and_then(|goal| goal.advance(step, calculator, &self.source));
        if let Some(reason) = hit.or(arrived) {
            self.stop_at(step, reason);
        }
    }

    fn stop_at(&mut self, step: Step, reason: Reason) {
        self.pause = Some(Pause { step, reason });
        self.goal = None;
        self.at_rest = true;
    }

    fn settle(&mut self, calculator: &mut Calculator) {
        self.goal = None;
        let ran_a_program = self.stopwatch.stop(calculator.cycles());
        let steps = self.tally.steps();
        let wanted = !self.blind && self.breakpoints.on_error() && self.reported_error != Some(steps);
        if ran_a_program && wanted && calculator.display().is_error() {
            let culprit = self.history.culprit(calculator, steps);
            self.travel(calculator, culprit, Reason::Breakpoint(Trigger::Error));
            self.breakpoints.count_error();
            self.reported_error = Some(steps);
        }
    }

    fn checkpoint(&mut self, calculator: &Calculator, phase: Phase) {
        let (steps, stopwatch) = (self.tally.steps(), self.stopwatch);
        self.history.record(Checkpoint { calculator: calculator.clone(), steps, phase, stopwatch });
    }
}

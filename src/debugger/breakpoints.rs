//! The list of breakpoints, and deciding whether one fires.

use super::trigger::Trigger;
use crate::calculator::Calculator;
use crate::expression::{Expression, Scope};
use crate::machine::{Address, Memory, Number, Place};
use crate::program::source_map::SourceMap;
use crate::program::variables::Variables;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Breakpoint {
    pub trigger: Trigger,
    pub enabled: bool,
    /// How often its step has been reached since the last load, or for the other kinds how often it has fired.
    pub hits: u64,
    /// A condition held before the last step, so it has not just become true.
    has_held: bool,
    /// What a watched variable was when it could last be read.
    last_value: Option<f64>,
}

/// The registers, to tell what a step has changed.
#[derive(Clone)]
struct Registers {
    memory: Memory,
    x2: Number,
}

impl Registers {
    fn of(calculator: &Calculator) -> Self {
        let mut memory = calculator.memory();
        // The counter has moved past the step, and `pc` should name the step itself.
        memory.counter = Address::of_step(calculator.last_place().step);
        Self { memory, x2: calculator.x2() }
    }
}

/// The calculator as conditions see it.
struct Evaluator<'a> {
    calculator: &'a Calculator,
    source: &'a SourceMap,
    registers: Registers,
}

impl Evaluator<'_> {
    fn value(&self, expression: &Expression, hits: u64) -> Option<f64> {
        let (memory, cartridge) = (self.calculator.memory(), self.calculator.cartridge());
        let program = Variables::in_pause(self.source, &memory, cartridge);
        let mut own =
            vec![("hits", hits as f64), ("page", self.calculator.page() as f64), ("True", 1.0), ("False", 0.0)];
        own.extend(self.registers.x2.to_f64().map(|x2| ("x2", x2)));
        // Python's variables come before the debugger's own names.
        own.retain(|(name, _)| !self.source.is_python() || !self.source.has_variable(name, None));
        let display = self.calculator.display();
        Scope { variables: &own, program: Some(&program), ..Scope::of(&self.registers.memory, &display) }
            .value(expression)
    }

    /// `None` while that cannot be told, as when a local variable is out of scope.
    fn holds(&self, condition: &Expression, hits: u64) -> Option<bool> {
        self.value(condition, hits).map(|value| value != 0.0)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Breakpoints {
    list: Vec<Breakpoint>,
    before_last_step: Option<Registers>,
}

impl Breakpoints {
    pub fn list(&self) -> &[Breakpoint] {
        &self.list
    }

    /// Adds one, or enables it if it is there already.
    pub fn add(&mut self, trigger: Trigger) {
        self.forget();
        match self.list.iter_mut().find(|known| known.trigger == trigger) {
            Some(known) => known.enabled = true,
            None => self.list.push(Breakpoint { trigger, enabled: true, hits: 0, has_held: false, last_value: None }),
        }
    }

    pub fn disable(&mut self, trigger: &Trigger) {
        for known in self.list.iter_mut().filter(|known| known.trigger == *trigger) {
            known.enabled = false;
        }
    }

    pub fn remove(&mut self, unwanted: impl Fn(&Trigger) -> bool) {
        self.list.retain(|known| !unwanted(&known.trigger));
    }

    /// Those that are enabled.
    pub fn triggers(&self) -> impl Iterator<Item = &Trigger> {
        self.list.iter().filter(|known| known.enabled).map(|known| &known.trigger)
    }

    /// For another text. Those on steps follow their steps if it is the same program's, and are dropped if not.
    pub(super) fn move_to(&mut self, old: &SourceMap, new: &SourceMap) {
        let is_same_program = old.is_of_same_program(new);
        for mut breakpoint in std::mem::take(&mut self.list) {
            if (is_same_program || breakpoint.trigger.places().is_empty())
                && let Some(trigger) = breakpoint.trigger.followed(old, new)
                && self.list.iter().all(|known| known.trigger != trigger)
            {
                breakpoint.trigger = trigger;
                breakpoint.hits = 0;
                self.list.push(breakpoint);
            }
        }
    }

    pub(super) fn places(&self) -> impl Iterator<Item = Place> {
        self.triggers().flat_map(Trigger::places).copied()
    }

    pub(super) fn on_error(&self) -> bool {
        self.triggers().any(|trigger| *trigger == Trigger::Error)
    }

    pub(super) fn count_error(&mut self) {
        for known in self.list.iter_mut().filter(|known| known.trigger == Trigger::Error) {
            known.hits += 1;
        }
    }

    pub(super) fn watch_every_step(&self) -> bool {
        self.triggers().any(|trigger| {
            matches!(trigger, Trigger::Change(_) | Trigger::ChangeOfX2 | Trigger::Variable(_) | Trigger::Condition(_))
        })
    }

    pub(super) fn forget(&mut self) {
        self.before_last_step = None;
        for known in &mut self.list {
            known.has_held = false;
            known.last_value = None;
        }
    }

    /// At the start of a run, a condition that holds already counts as having become true.
    pub(super) fn start_from(&mut self, idle: &Calculator) {
        self.forget();
        self.before_last_step = self.watch_every_step().then(|| Registers::of(idle));
    }

    pub(super) fn carry_on_from(&mut self, paused: &Calculator, source: &SourceMap) {
        let now = Evaluator { calculator: paused, source, registers: Registers::of(paused) };
        for known in &mut self.list {
            match &known.trigger {
                Trigger::Condition(condition) => {
                    known.has_held = now.holds(condition, known.hits).unwrap_or(known.has_held);
                }
                Trigger::Variable(variable) => known.last_value = now.value(variable, 0).or(known.last_value),
                _ => {}
            }
        }
        self.before_last_step = Some(now.registers);
    }

    /// The first that fires before the step at `place`.
    pub(super) fn hit(&mut self, calculator: &Calculator, place: Place, source: &SourceMap) -> Option<Trigger> {
        if !self.watch_every_step() && self.places().all(|wanted| wanted != place) {
            return None;
        }
        let now = Evaluator { calculator, source, registers: Registers::of(calculator) };
        let mut first = None;
        for known in self.list.iter_mut().filter(|known| known.enabled) {
            if known.fires(place, &now, self.before_last_step.as_ref()) && first.is_none() {
                first = Some(known.trigger.clone());
            }
        }
        self.before_last_step = Some(now.registers);
        first
    }
}

impl Breakpoint {
    fn fires(&mut self, place: Place, now: &Evaluator, before: Option<&Registers>) -> bool {
        let is_hit = match &self.trigger {
            Trigger::Step(..) | Trigger::Line(..) => self.trigger.places().contains(&place),
            Trigger::Change(slot) => {
                before.is_some_and(|before| slot.read(&before.memory) != slot.read(&now.registers.memory))
            }
            Trigger::ChangeOfX2 => before.is_some_and(|before| before.x2 != now.registers.x2),
            Trigger::Condition(condition) => {
                let has_held = self.has_held;
                self.has_held = now.holds(condition, self.hits).unwrap_or(has_held);
                self.has_held && !has_held
            }
            Trigger::Variable(variable) => now
                .value(variable, 0)
                .is_some_and(|value| self.last_value.replace(value).is_some_and(|last| last != value)),
            Trigger::Error => false,
        };
        self.hits += u64::from(is_hit);
        is_hit && self.trigger.guard().is_none_or(|guard| now.holds(guard, self.hits) == Some(true))
    }
}

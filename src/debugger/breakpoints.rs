//! What a program can be paused on, and how people write it.

use std::collections::BTreeMap;
use std::fmt;

use crate::calculator::Calculator;
use crate::expression::{Expression, Scope, Slot};
use crate::machine::{Address, Display, Memory, Model, Step, Text, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Trigger {
    /// A cell is about to run, and the condition, if any, holds.
    Cell(usize, Option<Expression>),
    /// The last step changed a register.
    Change(Slot),
    /// A condition has become true.
    Condition(Expression),
    /// A step is about to cause ЕГГОГ.
    Error,
}

impl Trigger {
    /// Reads `12`, `A0`, a label, `12 if r0 == 3`, `r3`, `x`, `error`, or a condition.
    pub fn parse(text: &str, labels: &BTreeMap<String, usize>, model: Model) -> Result<Self, Text> {
        let text = text.trim();
        if text.is_empty() {
            return Err(text!(
                "give an address, a label, a register, a condition or `error`",
                "укажите адрес, метку, регистр, условие или `ЕГГОГ`",
            ));
        }
        if ["error", "еггог", "eггoг", "eгг0г", "егг0г"].contains(&text.to_lowercase().as_str()) {
            return Ok(Self::Error);
        }
        let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let rest = rest.trim_start();
        let guard = ["if", "IF", "если"].into_iter().find_map(|word| rest.strip_prefix(word));
        if rest.is_empty() || guard.is_some() {
            let label = labels.get(first.trim_end_matches(':')).copied();
            if let Some(cell) = address(first).or(label) {
                return Ok(Self::Cell(known_cell(cell, first, model)?, guard.map(condition).transpose()?));
            }
        }
        match text.parse() {
            Ok(slot) => Slot::write(slot, &mut Memory::blank(model), Default::default()).map(|()| Self::Change(slot)),
            Err(_) => condition(text).map(Self::Condition),
        }
    }
}

/// `7`, `07`, `100` or `A0`, as a step's number.
fn address(word: &str) -> Option<usize> {
    let digits = match word.strip_prefix(['A', 'a', 'А', 'а']) {
        Some(unit) if unit.len() == 1 => format!("10{unit}"),
        _ => word.to_owned(),
    };
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(usize::MAX))
}

fn known_cell(cell: usize, word: &str, model: Model) -> Result<usize, Text> {
    let last = Address::of_step(model.steps() - 1);
    if cell < model.steps() {
        return Ok(cell);
    }
    Err(text!("there is no step {word}; the last is {last}", "шага {word} нет; последний — {last}"))
}

fn condition(source: &str) -> Result<Expression, Text> {
    let expression: Expression = source.trim().parse()?;
    match expression.names().into_iter().find(|&name| name != "pc") {
        None => Ok(expression),
        Some("error") => Err(text!(
            "`error` is a breakpoint of its own, and cannot be part of a condition",
            "`error` — отдельная точка останова, в условие она входить не может",
        )),
        Some(name) => Err(text!(
            "`{name}` is not a label here, or a register such as r0, ra or x",
            "`{name}` — здесь не метка и не регистр вроде r0, ra или x",
        )),
    }
}

/// Prints what [`Trigger::parse`] reads.
impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell, None) => Address::of_step(*cell).fmt(f),
            Self::Cell(cell, Some(guard)) => write!(f, "{} if {}", Address::of_step(*cell), guard.source()),
            Self::Change(Slot::Register(register)) => write!(f, "r{register}"),
            Self::Change(slot) => slot.fmt(f),
            Self::Condition(condition) => f.write_str(condition.source()),
            Self::Error => f.write_str("error"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Breakpoint {
    pub trigger: Trigger,
    pub enabled: bool,
}

/// The calculator as conditions see it.
struct Sight {
    memory: Memory,
    display: Display,
    /// False at the start of a run, where a condition that holds already counts as having become true.
    at_step: bool,
}

impl Sight {
    fn of(calculator: &Calculator, at_step: bool) -> Self {
        let mut memory = calculator.memory();
        // The counter has moved past the step, and `pc` should name the step itself.
        let address = memory.counter.previous();
        memory.counter = Address::of_step(address.cell(calculator.model()));
        Self { memory, display: calculator.display(), at_step }
    }

    fn allows(&self, condition: Option<&Expression>) -> bool {
        Scope::of(&self.memory, &self.display).allows(condition)
    }
}

#[derive(Default)]
pub(crate) struct Breakpoints {
    list: Vec<Breakpoint>,
    /// The step before, to tell what has changed.
    last: Option<Sight>,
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
            None => self.list.push(Breakpoint { trigger, enabled: true }),
        }
    }

    pub fn disable(&mut self, trigger: &Trigger) {
        self.list.iter_mut().filter(|known| known.trigger == *trigger).for_each(|known| known.enabled = false);
    }

    pub fn remove(&mut self, unwanted: impl Fn(&Trigger) -> bool) {
        self.list.retain(|known| !unwanted(&known.trigger));
    }

    /// Those that are enabled.
    pub fn triggers(&self) -> impl Iterator<Item = &Trigger> {
        self.list.iter().filter(|known| known.enabled).map(|known| &known.trigger)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = usize> {
        self.triggers().filter_map(|trigger| if let Trigger::Cell(cell, _) = trigger { Some(*cell) } else { None })
    }

    pub(super) fn on_error(&self) -> bool {
        self.triggers().any(|trigger| *trigger == Trigger::Error)
    }

    pub(super) fn watch_every_step(&self) -> bool {
        self.triggers().any(|trigger| matches!(trigger, Trigger::Change(_) | Trigger::Condition(_)))
    }

    pub(super) fn forget(&mut self) {
        self.last = None;
    }

    pub(super) fn start_from(&mut self, idle: &Calculator) {
        self.last = self.watch_every_step().then(|| Sight::of(idle, false));
    }

    pub(super) fn carry_on_from(&mut self, paused: &Calculator) {
        self.last = self.watch_every_step().then(|| Sight::of(paused, true));
    }

    /// The first that fires before this step.
    pub(super) fn hit(&mut self, calculator: &Calculator, step: Step) -> Option<Trigger> {
        let cell = step.address.cell(calculator.model());
        if !self.watch_every_step() && self.cells().all(|wanted| wanted != cell) {
            return None;
        }
        let (now, last) = (Sight::of(calculator, true), self.last.take());
        let fires = |trigger: &&Trigger| match trigger {
            Trigger::Cell(wanted, guard) => *wanted == cell && now.allows(guard.as_ref()),
            Trigger::Change(slot) => {
                last.as_ref().is_some_and(|last| slot.read(&last.memory) != slot.read(&now.memory))
            }
            Trigger::Condition(condition) => {
                let held = last.as_ref().is_some_and(|last| last.at_step && last.allows(Some(condition)));
                !held && now.allows(Some(condition))
            }
            Trigger::Error => false,
        };
        let hit = self.triggers().find(fires).cloned();
        self.last = Some(now);
        hit
    }
}

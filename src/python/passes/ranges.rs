//! Works out the bounds and the types of every value, by running the program on [`Fact`]s until they stop changing.
//!
//! ```text
//! n = int(input())          n: whole, −99999999 to 99999999
//! assert n > 0              n: whole, 1 to 99999999
//! d = n % 10                d: whole, 0 to 9
//! ```

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::aliases::Aliases;
use crate::python::debug::StopKind;
use crate::python::fact::Fact;
use crate::python::flow::Liveness;
use crate::python::ir::{Action, Constant, Exit, Expr, Kind, LIMIT, Program, Relation, Unary, Var};
use crate::python::live::Live;

const LARGEST_WHOLE: f64 = 99_999_999.0;
/// How often a summary, or a block's entry, may change before its bounds are made to jump.
const PATIENCE: usize = 8;
/// A callee is looked at as soon as its arguments change, down to this depth.
const DEEPEST_CALL: usize = 40;
/// After these, a chain of globals has taken too long, and what still changes is taken to be anything.
const MOST_ROUNDS: usize = 20;

/// What is known of a function's own variables at some point.
pub type State = BTreeMap<Var, Fact>;

/// What has one fact for the whole run.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Summary {
    /// A parameter as it arrives, or a shared variable.
    Variable(Var),
    Result {
        function: usize,
        position: usize,
    },
    /// Of a class of lists.
    Items(usize),
    Length(usize),
}

pub struct Ranges<'a> {
    program: &'a Program,
    aliases: Aliases,
    live: Vec<Vec<Live>>,
    first_items: Vec<Fact>,
    /// With how often each has changed.
    summaries: HashMap<Summary, (Fact, usize)>,
    /// For each block of each function. `None` if it cannot be reached.
    pub entries: Vec<Vec<Option<State>>>,
    is_called: Vec<bool>,
    in_progress: Vec<usize>,
    changes: usize,
    pub has_given_up: bool,
}

impl<'a> Ranges<'a> {
    pub fn of(program: &'a Program) -> Self {
        let functions = || program.functions.iter();
        let join = |items: &[Constant]| items.iter().fold(Fact::NOTHING, |fact, &item| fact.join(Fact::of(item)));
        let mut ranges = Self {
            program,
            aliases: Aliases::of(program),
            live: functions().map(|function| Liveness::of(function, &program.variables).entries).collect(),
            first_items: program.lists.iter().map(|list| join(&list.items)).collect(),
            summaries: HashMap::new(),
            entries: functions().map(|function| vec![None; function.blocks.len()]).collect(),
            is_called: (0..program.functions.len()).map(|function| function == 0).collect(),
            in_progress: Vec::new(),
            changes: 0,
            has_given_up: false,
        };
        ranges.note_what_is_given();
        for round in 1.. {
            let changes = ranges.changes;
            for function in 0..program.functions.len() {
                if ranges.is_called[function] {
                    ranges.follow(function);
                }
            }
            if ranges.changes == changes {
                break;
            }
            ranges.has_given_up = round >= MOST_ROUNDS;
        }
        ranges
    }

    fn note_what_is_given(&mut self) {
        let mut give = |summary, fact: Fact| {
            let (known, _) = self.summaries.entry(summary).or_insert((Fact::NOTHING, 0));
            *known = known.join(fact);
        };
        for (index, list) in self.program.lists.iter().enumerate() {
            let class = self.aliases.class_of_list(index);
            give(Summary::Length(class), Fact::of(Constant::int(list.items.len() as i64)));
            // Other writable lists get their items from statements.
            let is_preset = self.program.random_state.as_ref().is_some_and(|(_, lags)| *lags == index);
            let is_given = is_preset || !list.is_writable;
            give(Summary::Items(class), if is_given { self.first_items[index] } else { Fact::NOTHING });
        }
        for (index, variable) in self.program.variables.iter().enumerate() {
            if let Some(value) = variable.preset {
                give(Summary::Variable(Var(index)), Fact::between(value, value, Kind::Int));
            }
        }
    }

    fn summary(&self, summary: Summary) -> Fact {
        if self.has_given_up {
            return Fact::ANYTHING;
        }
        self.summaries.get(&summary).map_or(Fact::NOTHING, |&(fact, _)| fact)
    }

    fn add(&mut self, summary: Summary, fact: Fact) {
        let (known, changes) = self.summaries.entry(summary).or_insert((Fact::NOTHING, 0));
        let joined = if *changes < PATIENCE { known.join(fact.stored()) } else { known.widen(fact.stored()) };
        if joined != *known {
            (*known, *changes) = (joined, *changes + 1);
            self.changes += 1;
        }
    }

    fn follow(&mut self, index: usize) {
        let function = &self.program.functions[index];
        self.in_progress.push(index);
        let mut entries = vec![None; function.blocks.len()];
        entries[0] = Some(function.parameters.iter().map(|&var| (var, self.summary(Summary::Variable(var)))).collect());
        let mut changes = vec![0; function.blocks.len()];
        let mut waiting = BTreeSet::from([0]);
        while let Some(from) = waiting.pop_first() {
            let (block, mut state): (_, State) = (&function.blocks[from], entries[from].clone().unwrap_or_default());
            for statement in &block.statements {
                self.summarise(&statement.action, &state);
                self.pass(&statement.action, &mut state);
            }
            for (position, value) in block.exit.operands().into_iter().enumerate() {
                if let Exit::Return(_) = block.exit {
                    self.add(Summary::Result { function: index, position }, self.fact(value, &state));
                }
            }
            for (edge, to) in block.exit.successors().into_iter().enumerate() {
                let Some(mut new) = self.along(&block.exit, edge, state.clone()) else { continue };
                new.retain(|var, _| self.live[index][to].contains(var));
                if let Some(old) = &entries[to] {
                    if to <= from {
                        // Widening before the loop's test keeps the bound that the test gives.
                        let wide = merged(old, &state, Fact::widen);
                        let tested = self.along(&block.exit, edge, wide).unwrap_or_default();
                        new.iter_mut().for_each(|(var, fact)| *fact = fact.join(*tested.get(var).unwrap_or(fact)));
                    }
                    let is_late = to <= from && changes[to] >= PATIENCE;
                    new = merged(old, &new, if is_late { Fact::widen } else { Fact::join });
                }
                if entries[to].as_ref() != Some(&new) {
                    entries[to] = Some(new);
                    changes[to] += usize::from(to <= from);
                    waiting.insert(to);
                }
            }
        }
        self.entries[index] = entries;
        self.in_progress.pop();
    }

    /// Notes what an action tells the rest of the program.
    fn summarise(&mut self, action: &Action, state: &State) {
        match action {
            Action::Assign(var, value) if self.program.variables[var.0].is_shared => {
                self.add(Summary::Variable(*var), self.fact(value, state));
            }
            Action::Store { value, list, .. } => {
                if let Some(class) = self.aliases.class(list) {
                    self.add(Summary::Items(class), self.fact(value, state));
                }
            }
            Action::Reset(list) => self.add(Summary::Items(self.aliases.class_of_list(*list)), self.first_items[*list]),
            Action::Call { function, arguments, .. } => {
                let changes = self.changes;
                self.changes += usize::from(!std::mem::replace(&mut self.is_called[*function], true));
                for (&parameter, argument) in self.program.functions[*function].parameters.iter().zip(arguments) {
                    self.add(Summary::Variable(parameter), self.fact(argument, state));
                }
                if self.changes > changes
                    && !self.in_progress.contains(function)
                    && self.in_progress.len() < DEEPEST_CALL
                {
                    self.follow(*function);
                }
            }
            _ => {}
        }
    }

    /// Moves a state past an action.
    pub fn pass(&self, action: &Action, state: &mut State) {
        for (position, &var) in action.results().iter().enumerate() {
            let fact = match action {
                Action::Assign(_, value) => self.fact(value, state).stored(),
                Action::Call { function, .. } => self.summary(Summary::Result { function: *function, position }),
                Action::Stop { kind: StopKind::WholeInput, .. } => {
                    Fact::between(-LARGEST_WHOLE, LARGEST_WHOLE, Kind::Int)
                }
                _ => Fact::between(-LIMIT, LIMIT, Kind::Float),
            };
            state.insert(var, fact);
        }
    }

    pub fn fact(&self, expr: &Expr, state: &State) -> Fact {
        let of_class = |list, summary: fn(usize) -> Summary| {
            self.aliases.class(list).map_or(Fact::NOTHING, |class| self.summary(summary(class)))
        };
        match expr {
            Expr::Constant(constant) => Fact::of(*constant),
            Expr::Var(var) if self.program.variables[var.0].is_shared => self.summary(Summary::Variable(*var)),
            Expr::Var(var) => state.get(var).copied().unwrap_or(Fact::NOTHING),
            Expr::Unary(Unary::Length, list) => of_class(list, Summary::Length),
            Expr::Unary(operation, operand) => self.fact(operand, state).unary(*operation),
            Expr::Binary(operation, a, b) => self.fact(a, state).binary(*operation, self.fact(b, state)),
            Expr::Item(list, _) => of_class(list, Summary::Items),
        }
    }

    /// The state on the way to the first or second of an exit's successors. `None` if that way is never taken.
    pub fn along(&self, exit: &Exit, edge: usize, mut state: State) -> Option<State> {
        match exit {
            Exit::Branch { left, relation, right, .. } => {
                let (a, b) = (self.fact(left, &state), self.fact(right, &state));
                let (a, b) = match (relation, edge == 0) {
                    (Relation::Equal, true) => (a.within(b.low, b.high)?, b.within(a.low, a.high)?),
                    (Relation::Equal, false) => (a.other_than(b)?, b.other_than(a)?),
                    (Relation::Less, true) => (a.below(b.high)?, b.above(a.low)?),
                    (Relation::Less, false) => (a.within(b.low, f64::MAX)?, b.within(f64::MIN, a.high)?),
                };
                narrow(left, a, &mut state)?;
                narrow(right, b, &mut state)?;
            }
            Exit::Countdown { counter, .. } if edge == 0 => {
                let count = state.get_mut(counter)?;
                *count = Fact::between(1.0, count.above(1.0)?.high - 1.0, Kind::Int);
            }
            _ => {}
        }
        Some(state)
    }
}

fn narrow(expr: &Expr, fact: Fact, state: &mut State) -> Option<()> {
    match expr {
        Expr::Var(var) if let Some(known) = state.get_mut(var) => *known = known.within(fact.low, fact.high)?,
        Expr::Unary(Unary::As(_) | Unary::Ord, inner) => narrow(inner, fact, state)?,
        Expr::Unary(Unary::Abs, inner) => narrow(inner, Fact::between(-fact.high, fact.high, Kind::Float), state)?,
        _ => {}
    }
    Some(())
}

fn merged(old: &State, new: &State, merge: fn(Fact, Fact) -> Fact) -> State {
    let mut state = old.clone();
    for (&var, &fact) in new {
        state.entry(var).and_modify(|known| *known = merge(*known, fact)).or_insert(fact);
    }
    state
}

//! A straight run of steps as statements.
//!
//! A number is written out where it is used, under the name of a register that holds it if there is one. It gets a
//! name of its own only if it would be worked out twice, or if what it is made of has changed by then.

use std::collections::{BTreeMap, BTreeSet};

use super::formula::{Formula, Variable};
use super::tracing::{Event, Made, Trace};
use crate::analysis::flow::Flow;
use crate::analysis::instruction::{Instruction, Pointer, When, X, Y};
use crate::analysis::liveness::{Live, Liveness, Sight};
use crate::analysis::step_set::StepSet;
use crate::machine::StackRegister;

#[derive(Clone, Debug)]
pub struct Block {
    /// Its instructions. Only the last may be a jump or a stop.
    pub steps: Vec<usize>,
    /// Each with the step that completes it.
    pub statements: Vec<(usize, Statement)>,
    /// What it leaves in the stack for later steps or for the user, all at once.
    pub leaves: Vec<(StackRegister, Formula)>,
    /// X at its end, after all of that, if it ends by testing X.
    pub tested: Option<Formula>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    Set(Variable, Formula),
    /// What use as an index does to a register.
    Count(Pointer),
}

impl Block {
    /// In the order of their addresses.
    pub fn all(flow: &Flow) -> Vec<Self> {
        let (leaders, liveness) = (flow.leaders(), Liveness::of(flow, Sight::Usual));
        leaders
            .iter()
            .filter(|&first| flow.runs(first))
            .map(|first| Self::at(flow, first, leaders, &liveness))
            .collect()
    }

    fn at(flow: &Flow, first: usize, leaders: StepSet, liveness: &Liveness) -> Self {
        let next =
            |&step: &usize| flow.next(step).filter(|&next| flow.instruction(step).runs_on() && !leaders.contains(next));
        let steps: Vec<usize> = std::iter::successors(Some(first), next).collect();
        let (trace, last) = (Trace::of(flow, &steps), steps[steps.len() - 1]);
        let mut live = liveness.after(flow, last, Sight::Usual);
        let stops = matches!(flow.instruction(last), Instruction::Stop | Instruction::Refused);
        if flow.subject.requests.contains_key(&last) {
            live = live.or(Live::place(X));
        } else if stops {
            live = liveness.at_stop(flow, live, Sight::Usual);
        }
        // A number that is put there before a stop and never used is for the user to see.
        let is_stop =
            |step: usize| flow.instruction(step) == Instruction::Stop && !flow.subject.requests.contains_key(&step);
        let is_shown =
            if stops { !flow.subject.requests.contains_key(&last) } else { flow.successors(last).iter().any(is_stop) };
        let y = trace.stack[Y];
        if is_shown && y >= StackRegister::ALL.len() && y != trace.stack[X] && !trace.is_used(y) {
            live = live.or(Live::place(Y));
        }
        let mut left: Vec<usize> = live.places().filter(|&place| trace.stack[place] != place).collect();
        let is_test = matches!(flow.instruction(last), Instruction::Jump(When::Unless(_), _));
        // The test comes after the stack has changed, so it must be of X itself.
        if is_test && !left.is_empty() && left[0] != X && trace.stack[X] != X {
            left.insert(0, X);
        }
        let is_wanted = |made: Made| trace.is_used(made) || left.iter().any(|&place| trace.stack[place] == made);
        let is_tested = |made: Made| is_test && trace.stack[X] == made;
        let mut named: BTreeSet<Made> =
            trace.risky.iter().copied().filter(|&made| !is_wanted(made) && !is_tested(made)).collect();
        loop {
            match Writer::new(&trace, &named).block(&steps, &left, is_test) {
                Ok(block) => return block,
                Err(needs_name) => _ = named.insert(needs_name),
            }
        }
    }

    pub fn first(&self) -> usize {
        self.steps[0]
    }

    pub fn last(&self) -> usize {
        self.steps[self.steps.len() - 1]
    }
}

/// One attempt at the statements. It fails with a number that needs a name.
struct Writer<'a> {
    trace: &'a Trace,
    named: &'a BTreeSet<Made>,
    /// The variables that hold a number just now, the latest last.
    holders: Vec<(Variable, Made)>,
    written_out: BTreeSet<Made>,
    temporaries: BTreeMap<Made, usize>,
}

impl<'a> Writer<'a> {
    fn new(trace: &'a Trace, named: &'a BTreeSet<Made>) -> Self {
        Self { trace, named, holders: Vec::new(), written_out: BTreeSet::new(), temporaries: BTreeMap::new() }
    }

    fn block(mut self, steps: &[usize], left: &[usize], is_test: bool) -> Result<Block, Made> {
        let mut statements = Vec::new();
        for (made, (step, event)) in self.trace.events.iter().enumerate() {
            statements.extend(self.statement(made, event)?.map(|statement| (*step, statement)));
        }
        let leave = |&place: &usize| Ok((StackRegister::ALL[place], self.formula(self.trace.stack[place])?));
        let leaves = left.iter().map(leave).collect::<Result<Vec<_>, Made>>()?;
        let tested = match is_test {
            true if leaves.is_empty() => Some(self.formula(self.trace.stack[X])?),
            true => Some(Formula::Variable(Variable::Stack(StackRegister::X))),
            false => None,
        };
        Ok(Block { steps: steps.to_vec(), statements, leaves, tested })
    }

    fn statement(&mut self, made: Made, event: &Event) -> Result<Option<Statement>, Made> {
        let is_stack = |variable: &Variable| matches!(variable, Variable::Stack(_));
        let is_indirect = |variable: &Variable| matches!(variable, Variable::Through(_));
        Ok(Some(match *event {
            Event::Store(register, x) => {
                let (variable, formula) = (Variable::Register(register), self.formula(x)?);
                self.holders.retain(|(holder, _)| *holder != variable && !is_indirect(holder));
                self.holders.push((variable, x));
                Statement::Set(variable, formula)
            }
            Event::StoreThrough(pointer, x) => {
                let formula = self.formula(x)?;
                self.holders.retain(|(holder, _)| is_stack(holder));
                Statement::Set(Variable::Through(pointer), formula)
            }
            Event::Count(pointer) => {
                let variable = Variable::Register(pointer.register);
                self.holders.retain(|(holder, _)| *holder != variable && !is_indirect(holder));
                Statement::Count(pointer)
            }
            _ => {
                if let Event::Read(variable) = *event {
                    self.holders.push((variable, made));
                }
                if !self.named.contains(&made) {
                    return Ok(None);
                }
                let (formula, number) = (self.formula(made)?, self.temporaries.len() + 1);
                self.temporaries.insert(made, number);
                Statement::Set(Variable::Temporary(number), formula)
            }
        }))
    }

    fn formula(&mut self, made: Made) -> Result<Formula, Made> {
        let event = &self.trace.events[made].1;
        let mut holders = self.holders.iter().filter(|(_, held)| *held == made).map(|&(holder, _)| holder);
        // A register says more than `x` does.
        let holder = holders.clone().find(|holder| !matches!(holder, Variable::Stack(_))).or_else(|| holders.next());
        let name = holder.or(self.temporaries.get(&made).map(|&number| Variable::Temporary(number)));
        match (event, name) {
            (Event::Plain(plain @ (Formula::Number(_) | Formula::Pi)), _) => Ok(plain.clone()),
            (_, Some(name)) => Ok(Formula::Variable(name)),
            (Event::Plain(plain @ Formula::Unknown(..)), _) => Ok(plain.clone()),
            _ if !self.written_out.insert(made) => Err(made),
            (Event::Plain(plain), _) => Ok(plain.clone()),
            (&Event::Function(code, x), _) => Ok(Formula::Function(code, self.part(made, x)?)),
            (&Event::Operation(code, y, x), _) => {
                Ok(Formula::Operation(code, self.part(made, y)?, self.part(made, x)?))
            }
            _ => Err(made),
        }
    }

    /// If a part is gone by now, it is plainer to have named the whole.
    fn part(&mut self, whole: Made, part: Made) -> Result<Box<Formula>, Made> {
        self.formula(part).map(Box::new).map_err(|missing| {
            let is_gone = matches!(self.trace.events[missing].1, Event::Read(_));
            if is_gone && !self.named.contains(&whole) { whole } else { missing }
        })
    }
}

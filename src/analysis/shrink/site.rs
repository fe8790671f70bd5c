//! What every kind of rewrite needs to know of the listing before it may touch a step.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::analysis::edit::plan::Plan;
use crate::analysis::facts::Entry;
use crate::analysis::flashes::{flashing_steps, reach};
use crate::analysis::flow::Flow;
use crate::analysis::instruction::{Instruction, When, X};
use crate::analysis::liveness::{Live, Liveness, Sight};
use crate::analysis::step_set::StepSet;
use crate::formats::{Notation, mnemonic, operands};
use crate::machine::{Address, Opcode, Register, Text};

/// A way to save steps, which has yet to be checked.
pub struct Rewrite {
    pub plan: Plan,
    /// The first steps that it changes.
    pub at: Range<usize>,
    pub words: Text,
}

pub struct Site {
    pub flow: Flow,
    pub leaders: StepSet,
    /// The steps that are there to be watched.
    pub flashing: StepSet,
    /// The registers that the user says no indirect step reaches.
    pub out_of_reach: BTreeSet<Register>,
    sight: Sight,
    liveness: Liveness,
    /// The cells that must stay as they are.
    frozen: StepSet,
    /// The cells that are lost if the step before them fails.
    after_risks: StepSet,
}

impl Site {
    /// `seen` is what the user may look at when it stops.
    pub fn of(flow: Flow, seen: Live, out_of_reach: &BTreeSet<Register>) -> Self {
        let sight = Sight::Anything(seen);
        let mut flashing = flashing_steps(&flow);
        if flow.subject.is_watched {
            let runs_on = |step: usize| flow.instruction(step) != Instruction::Stop;
            flashing =
                flashing.union(flow.steps().filter(|&step| reach(&flow, step, &runs_on).contains(step)).collect());
        }
        let second_cells = flow.second_cells();
        // A cell that is both an address and an instruction holds its jump fast too.
        let shared =
            flow.steps().filter(|&step| second_cells.contains(step)).flat_map(|step| [step.saturating_sub(1), step]);
        let frozen = flashing.union(shared.collect());
        let after_risks =
            flow.steps().filter(|&step| flow.may_fail(step)).map(|step| (step + 1) % Address::STEPS).collect();
        Self {
            leaders: flow.leaders(),
            liveness: Liveness::of(&flow, sight),
            flashing,
            out_of_reach: out_of_reach.clone(),
            sight,
            frozen,
            after_risks,
            flow,
        }
    }

    pub fn plan(&self) -> Plan {
        Plan::of(&self.flow)
    }

    /// The instructions of the listing itself, in order.
    pub fn steps(&self) -> impl Iterator<Item = usize> {
        self.flow.steps().filter(|&step| self.end(step) <= self.flow.subject.code.len())
    }

    pub fn instruction(&self, step: usize) -> Instruction {
        self.flow.instruction(step)
    }

    /// The cell after an instruction.
    pub fn end(&self, step: usize) -> usize {
        step + self.instruction(step).size()
    }

    /// The instruction that stands just before a step and can run into it.
    pub fn previous(&self, step: usize) -> Option<usize> {
        (step.saturating_sub(2)..step).find(|&before| self.flow.runs(before) && self.flow.next(before) == Some(step))
    }

    /// Whether the step is reached from the one before it, and in no other way.
    pub fn is_only_run_into(&self, step: usize) -> bool {
        let is_target = self.flow.steps().any(|other| self.flow.targets(other).contains(step));
        let is_bare_return = step == 1 && self.has_bare_return();
        self.flow.runs(step) && !is_target && !is_bare_return && !self.flow.roots().contains(step)
    }

    pub fn has_bare_return(&self) -> bool {
        self.flow
            .steps()
            .any(|step| self.instruction(step) == Instruction::Return && self.flow.facts(step).is_outermost)
    }

    /// Whether these cells may be replaced, taken away or moved.
    pub fn is_free(&self, cells: Range<usize>) -> bool {
        let is_inside = cells.end <= self.flow.subject.code.len();
        is_inside
            && !self.after_risks.contains(cells.start)
            && !cells.into_iter().any(|cell| self.frozen.contains(cell))
    }

    pub fn is_after_risk(&self, step: usize) -> bool {
        self.after_risks.contains(step)
    }

    pub fn live_before(&self, step: usize) -> Live {
        self.liveness.before(step)
    }

    pub fn live_after(&self, step: usize) -> Live {
        self.liveness.after(&self.flow, step, self.sight)
    }

    /// Whether a plain jump or a call may be put in or taken out just before a step.
    pub fn takes_jump(&self, step: usize) -> bool {
        self.passes_unnoticed(step, self.live_before(step))
    }

    /// Whether something that ends a number, done with the machine as it is before `step`, is lost on what is `live`.
    pub fn passes_unnoticed(&self, step: usize, live: Live) -> bool {
        !live.has(Live::X2) && (!live.has(Live::LIFT) || self.flow.facts(step).entry == Entry::LIFTS)
    }

    /// The same for something that also shows X, as `В/О` does, and a direct conditional that does not jump.
    pub fn shows_unnoticed(&self, step: usize, live: Live) -> bool {
        let facts = self.flow.facts(step);
        self.passes_unnoticed(step, live) && !facts.stack[X].is_raw && !(facts.in_exponent && live.has(Live::EXPONENT))
    }

    /// When a step jumps and where to, if that is sure and it changes no register on the way.
    pub fn plain_jump(&self, step: usize) -> Option<(When, usize)> {
        let (Instruction::Jump(when, pointer), true) = (self.instruction(step), self.flow.runs(step)) else {
            return None;
        };
        let subject = &self.flow.subject;
        // Use cuts the fraction off a number, and later steps may count on that.
        let is_steady = pointer.is_none_or(|pointer| {
            let mut sources = self.flow.facts(step).registers[pointer.register.index()].sources();
            pointer.change() == 0
                && sources.all(|source| self.flow.number(source).to_whole().is_some_and(|whole| whole >= 0))
        });
        let is_sure = is_steady && !self.flow.computed.contains(step);
        let target = self.flow.targets(step).only().filter(|&target| is_sure && target < subject.code.len())?;
        Some((when, target))
    }

    /// `ИП3 ИП3 ×`.
    pub fn spelled(&self, cells: Range<usize>) -> String {
        spelled(&self.flow.subject.code[cells])
    }
}

pub fn spelled(code: &[u8]) -> String {
    let word = |(&byte, is_address): (&u8, bool)| match is_address {
        true => Address(byte).to_string(),
        false => mnemonic(Opcode(byte), Notation::B334).replace(' ', ""),
    };
    code.iter().zip(operands(code)).map(word).collect::<Vec<_>>().join(" ")
}

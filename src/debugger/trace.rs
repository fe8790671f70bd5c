//! What recent steps did. Nothing is stored: it is found again by replay.

use std::ops::Range;

use super::Debugger;
use super::history::Moment;
use crate::calculator::Calculator;
use crate::machine::{Display, Halt, Memory, Number, Register, Step};

/// One step that has run, and its results.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Traced {
    /// How many steps came before it.
    pub position: u64,
    pub step: Step,
    /// The address cell of a jump.
    pub operand: Option<u8>,
    /// X, Y, Z, T and X1 afterwards.
    pub stack: [Number; 5],
    pub x2: Number,
    pub changed_x2: bool,
    /// The registers that it changed. An indirect store changes two.
    pub stored: Vec<(Register, Number)>,
    /// What the tube showed, if the program stopped here.
    pub stop: Option<Display>,
}

impl Traced {
    /// From the memory before a step, and the calculator at the next step or at rest.
    fn new(
        position: u64,
        step: Step,
        (before, x2_before): (&Memory, Number),
        after: &Calculator,
        stopped: bool,
    ) -> Self {
        let (model, memory) = (after.model(), after.memory());
        let changed = |register: Register| {
            let number = memory.register(register)?;
            (before.register(register) != Some(number)).then_some((register, number))
        };
        Self {
            position,
            step,
            operand: step.opcode.takes_address().then(|| before.program[before.counter.cell(model)]),
            stack: memory.stack,
            x2: after.x2(),
            changed_x2: after.x2() != x2_before,
            stored: Register::all(model).filter_map(changed).collect(),
            stop: stopped.then(|| after.display()),
        }
    }
}

impl Debugger {
    /// The positions of the steps that have results: those of the timeline, but for one that is still under way.
    pub(crate) fn traceable(&self) -> Range<u64> {
        let (oldest, end) = self.timeline().into_inner();
        let under_way = self.future.is_none() && !self.is_paused() && self.stopwatch.is_counting();
        oldest..end - u64::from(under_way)
    }

    /// The steps at these positions, as far as they are traceable.
    pub(crate) fn trace(&self, positions: Range<u64>) -> Vec<Traced> {
        let known = self.traceable();
        let mut rows = Vec::new();
        let mut next: Option<Moment> = None;
        for position in positions.start.max(known.start)..positions.end.min(known.end) {
            let carried = if self.history.has_checkpoint_at(position) { None } else { next.take() };
            let Some(mut moment) = carried.or_else(|| self.history.moment(position)) else { break };
            let (before, x2) = (moment.calculator.memory(), moment.calculator.x2());
            let outcome = self.history.finish(position, &mut moment.calculator);
            rows.push(Traced::new(
                position,
                moment.step,
                (&before, x2),
                &moment.calculator,
                outcome == Err(Halt::Settled),
            ));
            next = outcome.ok().map(|step| Moment { step, ..moment });
        }
        rows
    }
}

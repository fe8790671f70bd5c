//! Stepping: how far to run before pausing again.

use super::flow;
use super::pause::Reason;
use crate::calculator::Calculator;
use crate::machine::{Place, Step};
use crate::program::source_map::SourceMap;

/// Where to run to. A breakpoint or a stop on the way comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// One step.
    Into,
    /// One step, or a whole subroutine.
    Over,
    /// Until this subroutine has returned.
    Out,
    /// To Python's next statement, in a function too.
    LineInto,
    /// To its next statement, past any call.
    LineOver,
    /// To its next statement after this function has returned.
    LineOut,
    /// Until this step is about to run.
    Step(Place),
    /// As far as the program goes.
    End,
}

/// A goal that is being pursued.
#[derive(Clone, Debug)]
pub(super) enum ActiveGoal {
    /// `С/П` has been pressed, and the goal counts from the first step.
    Launch(Goal),
    Next(Reason),
    /// This many returns are still to come. The machine's own stack is no guide: it has no pointer.
    Returns(i64),
    /// A statement outside the calls made since, and in at most `most_inlined` functions that have no call.
    Statement {
        calls: i64,
        most_inlined: usize,
    },
    AnyStatement,
    Step(Place),
}

impl ActiveGoal {
    pub fn new(goal: Goal, from: Step, calculator: &Calculator, source: &SourceMap) -> Option<Self> {
        let nesting = flow::nesting(from, calculator);
        let inlined = source.inlined_depth(flow::place_of(from, calculator.model()));
        Some(match goal {
            Goal::Into => Self::Next(Reason::Arrived),
            Goal::Over => Self::Returns(nesting),
            Goal::LineInto => Self::AnyStatement,
            Goal::LineOver => Self::Statement { calls: nesting, most_inlined: inlined },
            Goal::LineOut => Self::Statement { calls: nesting, most_inlined: inlined.saturating_sub(1) },
            Goal::Out => Self::Returns(1 + nesting),
            Goal::Step(place) => Self::Step(place),
            Goal::End => return None,
        })
    }

    pub fn place(&self) -> Option<Place> {
        if let Self::Step(place) = self { Some(*place) } else { None }
    }

    /// Takes in a step that is about to run, and says whether to pause before it.
    pub fn advance(&mut self, step: Step, calculator: &Calculator, source: &SourceMap) -> Option<Reason> {
        let place = flow::place_of(step, calculator.model());
        match self {
            Self::Launch(goal) => *self = Self::new(*goal, step, calculator, source)?,
            Self::Next(reason) => return Some(reason.clone()),
            Self::Returns(..=0) => return Some(Reason::Arrived),
            Self::Returns(left) => *left += flow::nesting(step, calculator),
            Self::AnyStatement => return source.starts_statement(place).then_some(Reason::Arrived),
            Self::Statement { calls, most_inlined } => {
                let is_outside = *calls < 0 || (*calls == 0 && source.inlined_depth(place) <= *most_inlined);
                if is_outside && source.starts_statement(place) {
                    return Some(Reason::Arrived);
                }
                *calls += flow::nesting(step, calculator);
            }
            Self::Step(wanted) => return (place == *wanted).then_some(Reason::Arrived),
        }
        None
    }
}

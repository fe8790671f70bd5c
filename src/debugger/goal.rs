//! Stepping: how far to run before pausing again.

use super::source_map::SourceMap;
use super::{Debugger, Reason, flow};
use crate::calculator::Calculator;
use crate::machine::{Activity, Key, Place, Step};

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
    fn new(goal: Goal, from: Step, calculator: &Calculator, source: &SourceMap) -> Option<Self> {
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

impl Debugger {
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
}

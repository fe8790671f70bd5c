//! Stepping: how far to run before pausing again.

use super::{Debugger, Reason, flow};
use crate::calculator::Calculator;
use crate::machine::{Activity, Key, Model, Step};

/// Where to run to. A breakpoint or a stop on the way comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// One step.
    Into,
    /// One step, or a whole subroutine.
    Over,
    /// Until this subroutine has returned.
    Out,
    /// Until this cell is about to run.
    Cell(usize),
    /// As far as the program goes.
    End,
}

/// A goal that is being pursued.
#[derive(Clone, Debug)]
pub(super) enum Aim {
    /// `С/П` has been pressed, and the goal counts from the first step.
    Launch(Goal),
    Next(Reason),
    /// This many returns are still to come. The machine's own stack is no guide: it has no pointer.
    Returns(i64),
    Cell(usize),
}

impl Aim {
    fn new(goal: Goal, from: Step) -> Option<Self> {
        Some(match goal {
            Goal::Into => Self::Next(Reason::Arrived),
            Goal::Over => Self::Returns(flow::nesting(from.opcode)),
            Goal::Out => Self::Returns(1 + flow::nesting(from.opcode)),
            Goal::Cell(cell) => Self::Cell(cell),
            Goal::End => return None,
        })
    }

    pub fn cell(&self) -> Option<usize> {
        if let Self::Cell(cell) = self { Some(*cell) } else { None }
    }

    /// Takes in a step that is about to run, and says whether to pause before it.
    pub fn advance(&mut self, step: Step, model: Model) -> Option<Reason> {
        match self {
            Self::Launch(goal) => *self = Self::new(*goal, step)?,
            Self::Next(reason) => return Some(reason.clone()),
            Self::Returns(..=0) => return Some(Reason::Arrived),
            Self::Returns(left) => *left += flow::nesting(step.opcode),
            Self::Cell(cell) => return (step.address.cell(model) == *cell).then_some(Reason::Arrived),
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
        self.aim = match self.pause.take() {
            Some(pause) => Aim::new(goal, pause.step),
            None => {
                self.press(calculator, Key::RunStop);
                match goal {
                    Goal::End => None,
                    Goal::Cell(cell) => Some(Aim::Cell(cell)),
                    _ => Some(Aim::Launch(goal)),
                }
            }
        };
    }
}

//! Where the clock has been stopped, and why.

use super::trigger::Trigger;
use crate::machine::Step;

/// The step that the clock has stopped before, and why.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pause {
    pub step: Step,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reason {
    Asked,
    /// A [`Goal`](super::Goal) was reached.
    Arrived,
    Rewound,
    Breakpoint(Trigger),
}

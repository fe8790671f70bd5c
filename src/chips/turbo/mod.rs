//! The tuned paths: the same cycles as [`Board::run_to_scan`], sooner. docs/performance.md has the design.
//!
//! A command that gets warm is run once on unknown values (`effect`, `graph`, `waiting`), and what is left of it is
//! interpreted (`bytecode`, `interpreter`). When it gets hot, `jit` compiles it. `scheduler` says which chip works when.

mod bytecode;
mod effect;
mod graph;
mod interpreter;
#[cfg(feature = "jit")]
mod jit;
mod policy;
mod scheduler;
#[cfg(test)]
mod tests;
mod waiting;

use std::fmt;
use std::sync::Arc;

use interpreter::{Interpreter, Traces};
pub(super) use policy::Policy;
use scheduler::Scheduler;

use super::board::{Board, Inputs};
use super::microcode::Microcode;
use crate::machine::Cycles;

/// Runs one ROM's commands. Clones share what has been traced and compiled.
#[derive(Clone)]
pub struct Turbo(Arc<Specialised>);

struct Specialised {
    microcode: [Microcode; 3],
    traces: Traces,
    #[cfg(feature = "jit")]
    jit: jit::Jit,
}

impl Turbo {
    pub(super) fn new(microcode: [Microcode; 3], policy: Policy) -> Self {
        Self(Arc::new(Specialised {
            microcode,
            traces: Traces::new(policy.warm),
            #[cfg(feature = "jit")]
            jit: jit::Jit::new(policy),
        }))
    }

    pub(super) fn microcode(&self) -> &[Microcode; 3] {
        &self.0.microcode
    }

    /// Why a build that can make native code is interpreting instead, if it is.
    pub fn fallback_reason(&self) -> Option<String> {
        #[cfg(feature = "jit")]
        if let Err(reason) = self.0.jit.executor(&self.0.microcode, &self.0.traces) {
            return Some(reason.to_owned());
        }
        None
    }

    /// Runs until a scan has been done, and gives its address, or until `deadline`.
    pub fn run_to_scan(&self, board: &mut Board, inputs: Inputs, deadline: Cycles) -> Option<u8> {
        let (microcode, traces) = (&self.0.microcode, &self.0.traces);
        let budget = deadline - board.cycles;
        if budget == Cycles(0) {
            return None;
        }
        #[cfg(feature = "jit")]
        if let Ok(compiled) = self.0.jit.executor(microcode, traces) {
            return Scheduler::new(board, &microcode[0], compiled, inputs, budget).run_to_scan();
        }
        Scheduler::new(board, &microcode[0], Interpreter::new(microcode, traces), inputs, budget).run_to_scan()
    }
}

impl fmt::Debug for Turbo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Turbo")
    }
}

//! The tuned paths: the same cycles as [`Board::run_to_scan`], sooner. docs/performance.md has the design.
//!
//! A command that gets warm is run once on unknown values (`effect`, `graph`, `waiting`), and what is left of it is
//! interpreted (`bytecode`, `interpreter`). It can also become a `routine`, which `jit` compiles to native code and
//! `wasm` to WebAssembly. `scheduler` says which chip works when.

mod bytecode;
mod effect;
mod graph;
mod interpreter;
#[cfg(feature = "jit")]
mod jit;
mod keys;
mod policy;
#[cfg(any(test, feature = "jit", target_family = "wasm"))]
mod routine;
mod scheduler;
#[cfg(test)]
mod tests;
mod traffic;
mod waiting;
#[cfg(any(test, target_family = "wasm"))]
mod wasm;

use std::fmt;
use std::sync::Arc;

use interpreter::{Interpreter, Traces};
#[cfg(feature = "jit")]
use jit::Jit;
pub(super) use policy::Policy;
pub(super) use scheduler::Scans;
use scheduler::Scheduler;
#[cfg(target_family = "wasm")]
use wasm::Jit;

use super::board::{Board, Inputs};
use super::microcode::Microcode;
use crate::machine::{Cycles, Flow};

/// Runs one ROM's commands. Clones share what has been traced and compiled.
#[derive(Clone)]
pub struct Turbo(Arc<Specialised>);

struct Specialised {
    microcode: [Microcode; 3],
    traces: Traces,
    #[cfg(any(feature = "jit", target_family = "wasm"))]
    jit: Jit,
}

impl Turbo {
    pub(super) fn new(microcode: [Microcode; 3], policy: Policy) -> Self {
        Self(Arc::new(Specialised {
            microcode,
            traces: Traces::new(policy.warm),
            #[cfg(any(feature = "jit", target_family = "wasm"))]
            jit: Jit::new(policy),
        }))
    }

    pub(super) fn microcode(&self) -> &[Microcode; 3] {
        &self.0.microcode
    }

    /// Why a build that can make native code is interpreting instead, if it is.
    pub fn fallback_reason(&self) -> Option<String> {
        #[cfg(any(feature = "jit", target_family = "wasm"))]
        if let Err(reason) = self.0.jit.executor(&self.0.microcode, &self.0.traces) {
            return Some(reason.to_owned());
        }
        None
    }

    /// Runs until a scan has been done, and gives its address, or until `deadline`.
    pub fn run_to_scan(&self, board: &mut Board, inputs: Inputs, deadline: Cycles) -> Option<u8> {
        let mut scan = None;
        let mut stop = |_: &Board, address| {
            scan = Some(address);
            Flow::Pause
        };
        self.run(board, inputs, deadline, Scans::Each(&mut stop));
        scan
    }

    /// Runs until `deadline`, or until the reader of the scans asks for a pause.
    pub(super) fn run(&self, board: &mut Board, inputs: Inputs, deadline: Cycles, scans: Scans<'_>) {
        let (microcode, traces) = (&self.0.microcode, &self.0.traces);
        let budget = deadline - board.cycles;
        if budget == Cycles(0) {
            return;
        }
        #[cfg(any(feature = "jit", target_family = "wasm"))]
        if let Ok(compiled) = self.0.jit.executor(microcode, traces) {
            return Scheduler::new(board, &microcode[0], compiled, inputs, budget).run(scans);
        }
        Scheduler::new(board, &microcode[0], Interpreter::new(microcode, traces), inputs, budget).run(scans);
    }
}

impl fmt::Debug for Turbo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Turbo")
    }
}

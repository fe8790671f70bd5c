//! Native code for the commands that get hot.
//!
//! A command's routine becomes a function (`translate`), which Cranelift compiles (`compiler`) and `native` calls.

mod compiler;
mod native;
#[cfg(test)]
mod tests;
mod translate;

use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32};

use compiler::MemorySource;
use cranelift_jit::SystemMemoryProvider;
use native::Native;

use super::interpreter::{Interpreter, Traces, count};
use super::keys::KeyCode;
use super::policy::Policy;
use super::scheduler::Executor;
use super::traffic::Traffic;
use crate::chips::Word;
use crate::chips::ik13::Ik13;
use crate::chips::microcode::{COMMANDS, Microcode};

/// The environment variable that forbids native code. It is read here because no result depends on it.
const NO_JIT: &str = "MK61_NO_JIT";

/// One ROM's native code, and the counts that decide what to compile next.
pub struct Jit {
    policy: Policy,
    first_try: OnceLock<Result<Native, String>>,
    later_failure: OnceLock<String>,
    runs: [[AtomicU32; COMMANDS]; 3],
    runs_since_compiling: AtomicU32,
    compiling: AtomicBool,
}

impl Jit {
    pub const fn new(policy: Policy) -> Self {
        Self {
            policy,
            first_try: OnceLock::new(),
            later_failure: OnceLock::new(),
            runs: [const { [const { AtomicU32::new(0) }; COMMANDS] }; 3],
            runs_since_compiling: AtomicU32::new(0),
            compiling: AtomicBool::new(false),
        }
    }

    /// What runs the code, or why there is to be none.
    pub fn executor<'a>(&'a self, microcode: &'a [Microcode; 3], traces: &'a Traces) -> Result<Compiled<'a>, &'a str> {
        Ok(Compiled { jit: self, native: self.native()?, microcode, traces })
    }

    /// The first call finds out.
    fn native(&self) -> Result<&Native, &str> {
        self.native_in(|| match std::env::var_os(NO_JIT) {
            Some(value) if !value.is_empty() && value != "0" => Err(format!("{NO_JIT} is set")),
            _ if self.policy.hot.is_none() => Err("native code is switched off".to_owned()),
            _ => Ok(Box::new(SystemMemoryProvider::new())),
        })
    }

    fn native_in(&self, memory: impl FnOnce() -> Result<MemorySource, String>) -> Result<&Native, &str> {
        match (self.first_try.get_or_init(|| memory().and_then(Native::new)), self.later_failure.get()) {
            (Err(reason), _) | (_, Some(reason)) => Err(reason),
            (Ok(native), None) => Ok(native),
        }
    }

    /// Counts a run of a command that has no native code, and compiles it if that is due.
    fn note_run(&self, native: &Native, microcode: &Microcode, chip: usize, address: u8) {
        let runs = count(&self.runs[chip][usize::from(address)]);
        let since = count(&self.runs_since_compiling);
        let is_due = self.policy.hot.is_some_and(|hot| runs >= hot) && since >= self.policy.spacing;
        // Another thread's compiling is no reason to wait.
        if is_due && !self.compiling.swap(true, Acquire) {
            self.compile(native, microcode, chip, address);
            self.runs_since_compiling.store(0, Relaxed);
            self.compiling.store(false, Release);
        }
    }

    fn compile(&self, native: &Native, microcode: &Microcode, chip: usize, address: u8) {
        if !native.has(chip, address)
            && let Err(reason) = native.add(microcode, chip, address)
        {
            self.later_failure.get_or_init(|| reason);
        }
    }

    #[cfg(test)]
    pub fn compiled_commands(&self) -> usize {
        let native = self.native().expect("this test needs native code");
        (0..3 * COMMANDS).filter(|n| native.has(n / COMMANDS, (n % COMMANDS) as u8)).count()
    }
}

/// Runs native code where there is some, and interprets the rest.
pub struct Compiled<'a> {
    jit: &'a Jit,
    native: &'a Native,
    microcode: &'a [Microcode; 3],
    traces: &'a Traces,
}

impl Compiled<'_> {
    /// One word at a time, so that every run is counted.
    #[cold]
    #[inline(never)]
    fn interpret(&self, number: usize, chip: &mut Ik13, words: &mut [Word], key: KeyCode) -> (usize, Traffic) {
        self.jit.note_run(self.native, &self.microcode[number], number, chip.command_address());
        Interpreter::new(self.microcode, self.traces).run(number, chip, &mut words[..1], key)
    }
}

impl Executor for Compiled<'_> {
    #[inline(always)]
    fn run(&mut self, number: usize, chip: &mut Ik13, words: &mut [Word], key: KeyCode) -> (usize, Traffic) {
        match self.native.run(number, chip, words, key) {
            (0, _) => self.interpret(number, chip, words, key),
            done => done,
        }
    }
}

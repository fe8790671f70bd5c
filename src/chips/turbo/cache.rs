//! Decides when a command is worth compiling, and remembers why none can be.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32};

use cranelift_jit::SystemMemoryProvider;

use super::effect::Effect;
use super::native::Native;
use super::workshop::MemorySource;
use crate::chips::microcode::{COMMANDS, Microcode};

/// The environment variable that forbids native code.
const NO_JIT: &str = "MK61_NO_JIT";

/// When to compile, counted in commands that the reference engine has had to run.
#[derive(Clone, Copy, Debug)]
pub struct Policy {
    /// Runs of this command.
    pub hot: u32,
    /// Runs of any command since the last compilation. A loop's commands all get hot at once, and this spreads
    /// them out so that no short slice of a run compiles many.
    pub spacing: u32,
}

impl Policy {
    /// Compiling a command costs about as much as running it this many times.
    pub const USUAL: Self = Self { hot: 200, spacing: 100 };
}

/// One ROM's native code. Only speed depends on what is in it.
pub struct Cache {
    policy: Policy,
    first_try: OnceLock<Result<Native, String>>,
    later_failure: OnceLock<String>,
    runs: [[AtomicU32; COMMANDS]; 3],
    runs_since_compiling: AtomicU32,
    compiling: AtomicBool,
}

impl Cache {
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

    /// The code, or why there is to be none. The first call finds out.
    pub fn native(&self) -> Result<&Native, &str> {
        self.native_in(|| match std::env::var_os(NO_JIT) {
            Some(value) if !value.is_empty() && value != "0" => Err(format!("{NO_JIT} is set")),
            _ => Ok(Box::new(SystemMemoryProvider::new())),
        })
    }

    pub fn native_in(&self, memory: impl FnOnce() -> Result<MemorySource, String>) -> Result<&Native, &str> {
        match (self.first_try.get_or_init(|| memory().and_then(Native::new)), self.later_failure.get()) {
            (Err(reason), _) | (_, Some(reason)) => Err(reason),
            (Ok(native), None) => Ok(native),
        }
    }

    /// Counts a command that the reference engine has had to run, and compiles it if its time has come.
    pub fn warm(&self, native: &Native, microcode: &Microcode, chip: usize, address: u8) {
        let runs = &self.runs[chip][usize::from(address)];
        let hot = runs.fetch_add(1, Relaxed) >= self.policy.hot;
        let due = self.runs_since_compiling.fetch_add(1, Relaxed) >= self.policy.spacing;
        // Another thread's compiling is no reason to wait.
        if !hot || !due || self.compiling.swap(true, Acquire) {
            return;
        }
        if !native.has(chip, address) {
            // ИК1302's scans end a run, so Rust has to see them coming.
            let linked = chip != 0 || !microcode.commands[usize::from(address)].is_scan();
            if let Err(reason) = native.add(&Effect::of(microcode, chip, address), linked) {
                self.later_failure.get_or_init(|| reason);
            }
        }
        self.runs_since_compiling.store(0, Relaxed);
        self.compiling.store(false, Release);
    }
}

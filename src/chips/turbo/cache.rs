//! Decides when a command is worth tracing and when compiling, and keeps the results.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32};

use cranelift_jit::SystemMemoryProvider;

use super::effect::Effect;
use super::native::Native;
use super::recipe::Recipe;
use super::workshop::MemorySource;
use crate::chips::microcode::{COMMANDS, Microcode};

/// The environment variable that forbids native code.
const NO_JIT: &str = "MK61_NO_JIT";

/// When to spend time on a command, counted in runs that were not native.
#[derive(Clone, Copy, Debug)]
pub struct Policy {
    /// Runs of this command before it is traced.
    pub warm: u32,
    /// Runs of this command before it is compiled.
    pub hot: u32,
    /// Runs of any command between two compilations. A loop's commands all get hot at once, and this spreads
    /// them out so that no short slice of a run compiles many.
    pub spacing: u32,
}

impl Policy {
    /// Each stage is paid for once the one before has cost about half as much.
    pub const USUAL: Self = Self { warm: 10, hot: 800, spacing: 400 };
}

/// What is known of a command that has no native code yet.
struct Record {
    runs: AtomicU32,
    recipe: OnceLock<Box<Recipe>>,
}

/// One ROM's native code. Only speed depends on what is in it.
pub struct Cache {
    policy: Policy,
    first_try: OnceLock<Result<Native, String>>,
    later_failure: OnceLock<String>,
    records: [[Record; COMMANDS]; 3],
    runs_since_compiling: AtomicU32,
    compiling: AtomicBool,
}

impl Cache {
    pub const fn new(policy: Policy) -> Self {
        Self {
            policy,
            first_try: OnceLock::new(),
            later_failure: OnceLock::new(),
            records: [const { [const { Record { runs: AtomicU32::new(0), recipe: OnceLock::new() } }; COMMANDS] }; 3],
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

    /// Counts a run of a command that has no native code, and gives its recipe if it has earned one.
    pub fn note_run(&self, native: &Native, microcode: &Microcode, chip: usize, address: u8) -> Option<&Recipe> {
        let record = &self.records[chip][usize::from(address)];
        let (runs, since) = (count(&record.runs), count(&self.runs_since_compiling));
        // Another thread's compiling is no reason to wait.
        if runs >= self.policy.hot && since >= self.policy.spacing && !self.compiling.swap(true, Acquire) {
            self.compile(native, microcode, chip, address);
            self.runs_since_compiling.store(0, Relaxed);
            self.compiling.store(false, Release);
        }
        let trace = || Box::new(Recipe::new(Effect::of(microcode, chip, address)));
        (runs >= self.policy.warm).then(|| &**record.recipe.get_or_init(trace))
    }

    pub fn compile(&self, native: &Native, microcode: &Microcode, chip: usize, address: u8) {
        // ИК1302's scans end a run, so Rust has to see them coming.
        let linked = chip != 0 || !microcode.commands[usize::from(address)].is_scan();
        if !native.has(chip, address)
            && let Err(reason) = native.add(&Effect::of(microcode, chip, address), linked)
        {
            self.later_failure.get_or_init(|| reason);
        }
    }
}

/// Gives the count so far. Threads may lose each other's counts, which only delays compiling.
fn count(counter: &AtomicU32) -> u32 {
    let so_far = counter.load(Relaxed);
    counter.store(so_far.saturating_add(1), Relaxed);
    so_far
}

use super::{Address, Cycles, Display, Opcode};

/// What the calculator is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// Waiting for a key, with the tube lit.
    Idle,
    /// Working on a key. Another would be lost.
    Busy,
    /// Running a program. Any key stops it.
    Running,
}

/// Why a run came back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The calculator has just become idle.
    Settled,
    /// The budget of cycles is used up.
    OutOfTime,
    /// The watcher asked for a pause. Running again carries on as if there had been none.
    Paused,
}

/// A program instruction that has been fetched and is about to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Where it was fetched from.
    pub address: Address,
    /// Which page of a cartridge was in, or 0 without one.
    pub page: usize,
    /// What was fetched.
    pub opcode: Opcode,
    /// The time since power-on.
    pub at: Cycles,
}

/// A watcher's answer to a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// Run it.
    Continue,
    /// Stop the clock before it has any effect.
    Pause,
}

/// Sees a run from outside. Watching never changes what the machine does.
pub trait Watcher {
    /// Whether to call [`Self::lit`]. Engines skip building displays that nobody wants.
    fn wants_light(&self) -> bool {
        false
    }

    /// The tube showed `display` for `span` cycles, of which the last ended at `until`.
    fn lit(&mut self, _display: &Display, _until: Cycles, _span: Cycles) {}

    /// Called once before each program instruction, and not for a jump's address cell.
    fn step(&mut self, _step: Step) -> Flow {
        Flow::Continue
    }
}

/// The watcher that looks at nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unwatched;

impl Watcher for Unwatched {}

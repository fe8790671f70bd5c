//! What a long run shows on a terminal, and how Ctrl-C ends it.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::outcome::Status;
use crate::calculator::Calculator;
use crate::machine::Cycles;
use crate::platform::clock::{self, Instant};
use crate::platform::interrupt::on_ctrl_c;

const QUIET_START: Duration = Duration::from_millis(500);
const BETWEEN_LINES: Duration = Duration::from_millis(200);

static WORKING: AtomicBool = AtomicBool::new(false);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl-C end a run cleanly. Between runs, or the second time, it ends the process at once.
pub fn catch_interrupts(before_exit: impl Fn() + Send + 'static) {
    on_ctrl_c(move || {
        if INTERRUPTED.swap(true, Ordering::SeqCst) || !WORKING.load(Ordering::SeqCst) {
            before_exit();
            std::process::exit(Status::Interrupted as i32);
        }
    });
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::SeqCst)
}

/// One script's run. Dropping it wipes its line.
pub struct Progress {
    started: Instant,
    from: Cycles,
    /// `None` unless standard error is a terminal.
    next_line: Option<Instant>,
    width: usize,
}

impl Progress {
    pub fn start(calculator: &Calculator) -> Self {
        WORKING.store(true, Ordering::SeqCst);
        let started = clock::now();
        let next_line = io::stderr().is_terminal().then_some(started + QUIET_START);
        Self { started, from: calculator.cycles(), next_line, width: 0 }
    }

    pub fn show(&mut self, calculator: &Calculator) {
        if self.next_line.is_none_or(|due| clock::now() < due) {
            return;
        }
        self.next_line = Some(clock::now() + BETWEEN_LINES);
        let speed = (calculator.cycles() - self.from).seconds() / self.started.elapsed().as_secs_f64();
        let line = format!("running {}, {speed:.0} times real; Ctrl-C stops", place(calculator));
        self.width = self.width.max(line.len());
        let _ = write!(io::stderr(), "\r{line:0$}", self.width);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.width > 0 {
            let _ = write!(io::stderr(), "\r{}\r", " ".repeat(self.width));
        }
        WORKING.store(false, Ordering::SeqCst);
    }
}

/// Where a calculator has got to.
pub fn place(calculator: &Calculator) -> String {
    let seconds = calculator.cycles().seconds() as u64;
    let (step, hours, minutes) = (calculator.memory().counter, seconds / 3600, seconds / 60 % 60);
    format!("at step {step} after {hours}:{minutes:02}:{:02} of calculator time", seconds % 60)
}

//! Drives a session from the command line: flat out, within `--limit`, and until Ctrl-C.

use std::io::{self, Read, Write};
use std::mem;

use parking_lot::Mutex;

use super::debug::{self, Observer};
use super::outcome::{Failure, Status, tell};
use super::progress::{self, Progress};
use super::{report, set_up};
use crate::chips::driver::HOLD;
use crate::diagnostic::Diagnostic;
use crate::formats::{Action, decode_text};
use crate::host::Session;
use crate::machine::{Activity, Cycles, Halt, Text};

/// Short enough that Ctrl-C is prompt on the reference engine.
const SLICE: Cycles = Cycles(50_000);
const LONGEST_LINE: usize = 1 << 20;

pub(super) struct Terminal<'a> {
    /// Free while standard input is being waited for, so that Ctrl-C can save it.
    pub session: &'a Mutex<Session>,
    pub status: Status,
    pub is_json: bool,
    pub set_up: Option<set_up::Report>,
    observer: Observer,
    limit: Cycles,
    /// A saved state or a breakpoint may have left work that goes before any new key.
    is_unfinished: bool,
}

impl<'a> Terminal<'a> {
    pub fn new(session: &'a Mutex<Session>, observer: Observer, limit: Cycles, is_json: bool) -> Self {
        Self { session, status: Status::Done, is_json, set_up: None, observer, limit, is_unfinished: true }
    }

    /// Types a script and prints its result.
    pub fn script(&mut self, actions: Vec<Action>) -> Result<(), Failure> {
        self.session.lock().type_actions(actions);
        let halt = self.work()?;
        self.print_result(halt == Halt::Paused)?;
        self.explain(halt);
        Ok(())
    }

    /// Presses the waiting keys. Those that a limit, a breakpoint or Ctrl-C leaves over are dropped.
    pub fn work(&mut self) -> Result<Halt, Failure> {
        let session = &mut *self.session.lock();
        let mut progress = Progress::start(session.calculator());
        let mut halt = if self.is_unfinished { self.wait(session, &mut progress)? } else { Halt::Settled };
        while halt == Halt::Settled && session.waiting_keys() > 0 {
            if session.calculator().activity() == Activity::Busy || session.press_next() {
                halt = self.wait(session, &mut progress)?;
            }
        }
        drop(progress);
        session.drop_waiting_keys();
        debug::announce(session);
        self.is_unfinished = halt == Halt::Paused;
        Ok(halt)
    }

    /// The limit counts from when the key comes up.
    fn wait(&mut self, session: &mut Session, progress: &mut Progress) -> Result<Halt, Failure> {
        if session.debugger().is_paused() {
            session.debug(|debugger, _| debugger.resume());
        }
        let deadline = session.calculator().cycles() + HOLD + self.limit;
        while session.calculator().cycles() < deadline && !progress::is_interrupted() {
            let halt = session.run(SLICE.min(deadline - session.calculator().cycles()));
            self.observer.print_trace(session)?;
            match halt {
                // A line that is rewritten in place would garble a trace.
                Halt::OutOfTime if self.observer.is_tracing() => {}
                Halt::OutOfTime => progress.show(session.calculator()),
                halt => return Ok(halt),
            }
        }
        Ok(Halt::OutOfTime)
    }

    /// Says on standard error what cut the work short, if anything did, and sets the exit status.
    pub fn explain(&mut self, halt: Halt) {
        let session = self.session.lock();
        if progress::is_interrupted() {
            tell(format!("interrupted {}", progress::place(session.calculator())));
            self.status = Status::Interrupted;
        } else if halt == Halt::OutOfTime {
            tell(format!("the limit passed {}", progress::place(session.calculator())));
            if self.status == Status::Done {
                self.status = Status::LimitPassed;
            }
        } else if let Some(fault) = session.calculator().fault() {
            tell(fault);
        }
    }

    pub fn refuse(&mut self, error: &Diagnostic) {
        tell(error);
        self.status = Status::BadInput;
    }

    pub fn print_result(&self, is_at_break: bool) -> io::Result<()> {
        let session = self.session.lock();
        let mut output = io::stdout().lock();
        if self.is_json {
            let reason = if is_at_break { debug::reason(&session) } else { None };
            writeln!(output, "{}", report::json(&session, reason, self.set_up.as_ref())?)?;
        } else {
            writeln!(output, "{}", session.calculator().display())?;
        }
        output.flush()
    }
}

/// Standard input, a line at a time.
#[derive(Default)]
pub(super) struct Lines {
    number: u64,
    last_byte: u8,
}

impl Lines {
    /// What messages call the last line read.
    pub fn name(&self) -> String {
        format!("standard input, line {}", self.number)
    }

    /// `None` at the end. The inner error is for a line that is not text, after which the next can still be read.
    pub fn read(&mut self) -> Result<Option<Result<String, Diagnostic>>, Failure> {
        let line = self.read_bytes()?;
        if line.is_empty() {
            return Ok(None);
        }
        self.number += 1;
        if line.len() > LONGEST_LINE {
            let message = Text::same(format!("it is longer than {LONGEST_LINE} bytes"));
            return Err(Diagnostic::new(&self.name(), message).into());
        }
        Ok(Some(decode_text(&self.name(), &line)))
    }

    /// A line ends at LF, CR LF or CR. It is answered at the CR, since an LF may never come.
    fn read_bytes(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        for byte in io::stdin().lock().bytes() {
            let byte = byte?;
            if mem::replace(&mut self.last_byte, byte) == b'\r' && byte == b'\n' {
                continue;
            }
            line.push(byte);
            if byte == b'\r' || byte == b'\n' || line.len() > LONGEST_LINE {
                break;
            }
        }
        Ok(line)
    }
}

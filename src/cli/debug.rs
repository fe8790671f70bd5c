//! `mk61 run --trace` and `--break`.

use std::io::{self, BufWriter, Write};

use super::{Failure, tell};
use crate::calculator::Calculator;
use crate::debugger::{Debugger, Reason, Traced, Trigger};
use crate::diagnostic::printable;
use crate::formats::{Notation, mnemonic, read_listing};
use crate::machine::{Address, Cycles, Halt, Text, Unwatched};
use crate::program::Program;

#[derive(clap::Args)]
#[group(id = "debug")]
pub struct Args {
    /// Print each program step and its results on standard error
    #[arg(long)]
    trace: bool,
    /// Pause at an address or label (`12`, `loop if r0 < 3`), a register's change (`r3`), a condition, or `error`
    #[arg(long = "break", value_name = "WHERE", allow_hyphen_values = true)]
    breakpoints: Vec<String>,
}

/// Runs the calculator for `mk61 run`.
pub struct Observer {
    /// `None` when there is nothing to look for.
    debugger: Option<Debugger>,
    /// How many steps have been traced, if they are wanted.
    traced: Option<u64>,
    last_halt: Halt,
}

impl Observer {
    pub(super) fn new(arguments: &Args, program: Option<&Program>, calculator: &Calculator) -> Result<Self, Failure> {
        let mut debugger = (arguments.trace || !arguments.breakpoints.is_empty()).then(Debugger::default);
        if let Some(debugger) = &mut debugger {
            let source = program.and_then(Program::source).unwrap_or_default();
            let labels = read_listing("", source, calculator.model()).unwrap_or_default().labels;
            for text in &arguments.breakpoints {
                let trigger = Trigger::parse(text, &labels, calculator.model());
                debugger
                    .breakpoints_mut()
                    .add(trigger.map_err(|cause| Text::same(format!("--break {text}: {cause}")))?);
            }
        }
        Ok(Self { debugger, traced: arguments.trace.then_some(0), last_halt: Halt::Settled })
    }

    /// [`Halt::Paused`] drops the rest of the script. The next line of `--keys -` first carries on from there.
    pub(super) fn run(&mut self, calculator: &mut Calculator, budget: Cycles) -> Result<Halt, Failure> {
        let Some(debugger) = &mut self.debugger else {
            return Ok(calculator.run(budget, &mut Unwatched));
        };
        // The script presses keys and moves the switch between calls.
        match self.last_halt {
            Halt::Settled => debugger.started(calculator),
            Halt::OutOfTime => debugger.changed(calculator),
            Halt::Paused => debugger.resume(),
        }
        self.last_halt = debugger.run(calculator, budget, &mut Unwatched);
        if let Some(traced) = &mut self.traced {
            let mut output = BufWriter::new(io::stderr().lock());
            for step in debugger.trace(*traced..debugger.position()) {
                writeln!(output, "{}", line(&step))?;
                *traced = step.position + 1;
            }
            output.flush()?;
        }
        Ok(self.last_halt)
    }

    /// A trace shows progress by itself, and a line that is rewritten in place would garble it.
    pub(super) fn is_tracing(&self) -> bool {
        self.traced.is_some()
    }

    /// Says where the last run paused, if it did.
    pub(super) fn announce(&self, calculator: &Calculator) {
        if let Some((pause, reason)) = self.debugger.as_ref().and_then(Debugger::paused).zip(self.reason()) {
            let (name, x) =
                (mnemonic(pause.step.opcode, Notation::Mk61), calculator.memory().stack[0].to_plain_string());
            tell(format!("break `{}`: before {} {name}, x={x}", printable(&reason), pause.step.address));
        }
    }

    /// Why the last run paused. It becomes the `break` field of the JSON.
    pub(super) fn reason(&self) -> Option<String> {
        match &self.debugger.as_ref()?.paused()?.reason {
            Reason::Breakpoint(trigger) => Some(trigger.to_string()),
            _ => None,
        }
    }
}

/// The step's number, its address, the instruction, X, and whatever else it did.
fn line(traced: &Traced) -> String {
    let operand = traced.operand.map(|address| format!(" {}", Address(address))).unwrap_or_default();
    let instruction = mnemonic(traced.step.opcode, Notation::Mk61) + &operand;
    let stored = traced.stored.iter().map(|(register, number)| format!("r{register}={}", number.to_plain_string()));
    let stop = traced.stop.map(|display| if display.is_error() { "error" } else { "stop" }.to_owned());
    let results = [format!("x={}", traced.stack[0].to_plain_string())].into_iter().chain(stored).chain(stop);
    let results = results.collect::<Vec<_>>().join(" ");
    format!("{:>6}  {}  {instruction:<10}  {results}", traced.position + 1, traced.step.address)
}

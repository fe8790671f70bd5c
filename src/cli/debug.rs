//! `mk61 run --trace` and `--break`.

use std::io::{self, BufWriter, Write};

use super::outcome::{Failure, tell};
use crate::debugger::{Reach, Reason, Traced, Trigger, address_cell_note, place_of, reach, spell_step};
use crate::diagnostic::printable;
use crate::formats::Notation;
use crate::host::Session;
use crate::machine::{Step, Text};

#[derive(clap::Args)]
#[group(id = "debug")]
pub struct Args {
    /// Print each program step and its results on standard error
    #[arg(long)]
    trace: bool,
    /// Pause at a step (`12`, `loop if r0 < 3`, `line 7`), a register's change (`r3`), a condition, or `error`
    #[arg(long = "break", value_name = "WHERE", allow_hyphen_values = true)]
    breakpoints: Vec<String>,
}

/// Watches the session for `mk61 run`.
pub struct Observer {
    has_breakpoints: bool,
    /// How many steps have been traced, if they are wanted.
    traced: Option<u64>,
}

impl Observer {
    pub(super) fn new(arguments: &Args, session: &mut Session) -> Result<Self, Failure> {
        for text in &arguments.breakpoints {
            let trigger =
                read_breakpoint(text, session).map_err(|cause| Text::same(format!("--break {text}: {cause}")))?;
            session.debug(|debugger, _| debugger.breakpoints_mut().add(trigger));
        }
        Ok(Self { has_breakpoints: !arguments.breakpoints.is_empty(), traced: arguments.trace.then_some(0) })
    }

    /// Whether it needs the debugger at all.
    pub(super) fn is_watching(&self) -> bool {
        self.has_breakpoints || self.is_tracing()
    }

    pub(super) fn is_tracing(&self) -> bool {
        self.traced.is_some()
    }

    /// Prints the steps that have run since the last call.
    pub(super) fn print_trace(&mut self, session: &Session) -> io::Result<()> {
        let Some(traced) = &mut self.traced else { return Ok(()) };
        let mut output = BufWriter::new(io::stderr().lock());
        for step in session.debugger().trace(*traced..session.debugger().position()) {
            writeln!(output, "{}", line(session, &step))?;
            *traced = step.position + 1;
        }
        output.flush()
    }
}

fn read_breakpoint(text: &str, session: &Session) -> Result<Trigger, Text> {
    let trigger = Trigger::parse(text, session.debugger().source(), session.calculator())?;
    if let Trigger::Step(place, _) = trigger {
        match reach(session.calculator(), place) {
            Reach::Instruction => {}
            Reach::OnlyIndirectly => {
                tell(format!("warning: unless an indirect jump leads there, {}", address_cell_note(place)));
            }
            Reach::Never => return Err(address_cell_note(place)),
        }
    }
    Ok(trigger)
}

/// Why the session is paused. It becomes the `break` field of the JSON.
pub(super) fn reason(session: &Session) -> Option<String> {
    match &session.debugger().paused()?.reason {
        Reason::Breakpoint(trigger) => Some(trigger.to_string()),
        _ => None,
    }
}

/// Says where the session is paused, if it is.
pub(super) fn announce(session: &Session) {
    if let Some((pause, reason)) = session.debugger().paused().zip(reason(session)) {
        let x = session.calculator().memory().stack[0].to_plain_string();
        let (address, name) = (address(session, pause.step), instruction(session, pause.step, None));
        tell(format!("break `{reason}`: before {address} {name}, x={x}"));
        let source = session.source_map();
        if source.is_python()
            && let Some(line) = source.line_at(place_of(pause.step, session.calculator().model()))
        {
            tell(format!("  {}: {}", source.spell_line(line), source.text_of(line).trim()));
        }
    }
}

/// With its page, if there is a cartridge.
fn address(session: &Session, step: Step) -> String {
    match session.calculator().cartridge() {
        Some(_) => format!("{}:{}", step.page, step.address),
        None => step.address.to_string(),
    }
}

fn instruction(session: &Session, step: Step, operand: Option<u8>) -> String {
    let (calculator, source) = (session.calculator(), session.debugger().source());
    let place = place_of(step, calculator.model());
    printable(&spell_step(calculator, source, place, (step.opcode, operand), Notation::Mk61))
}

/// The step's number, its address, the instruction, X, and whatever else it did.
fn line(session: &Session, traced: &Traced) -> String {
    let mut results = vec![format!("x={}", traced.stack[0].to_plain_string())];
    results.extend(traced.stored.iter().map(|(register, number)| format!("r{register}={}", number.to_plain_string())));
    if traced.changed_x2 {
        results.push(format!("x2={}", traced.x2.to_plain_string()));
    }
    results.extend(traced.stop.map(|display| if display.is_error() { "error" } else { "stop" }.to_owned()));
    let (address, instruction) = (address(session, traced.step), instruction(session, traced.step, traced.operand));
    format!("{:>6}  {address}  {instruction:<10}  {}", traced.position + 1, results.join(" "))
}

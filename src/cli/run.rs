//! `mk61 run`.

use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;

use super::progress::{self, Progress};
use super::{Failure, Outcome, Status, debug, machine, report, tell};
use crate::calculator::Calculator;
use crate::chips::driver::HOLD;
use crate::diagnostic::Diagnostic;
use crate::expression::Slot;
use crate::formats::{Action, decode_text, parse_keys};
use crate::machine::{Activity, Cycles, Halt, Number, Text};
use crate::platform::files::write_atomically;
use crate::program::Program;
use crate::program::state::SavedState;

/// Short enough that Ctrl-C is prompt on the reference engine.
const SLICE: Cycles = Cycles(50_000);
const LONGEST_LINE: usize = 1 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// A file, or a bundled name such as `hunter`
    program: Option<PathBuf>,
    /// Keys, instructions and numbers to type; `-` reads a script a line from standard input
    #[arg(long, value_name = "SCRIPT", allow_hyphen_values = true)]
    keys: Option<String>,
    /// Put a number in a register after loading
    #[arg(long, value_name = "REG=VALUE")]
    set: Vec<String>,
    /// Print each result as one line of JSON
    #[arg(long)]
    json: bool,
    /// The most calculator time that one key may take
    #[arg(long, value_name = "SECONDS", default_value = "86400", value_parser = seconds, allow_negative_numbers = true)]
    limit: Cycles,
    /// Change one of a package's settings
    #[arg(long, value_name = "NAME=VALUE", requires = "program")]
    setting: Vec<String>,
    /// Draw a package's random presets from this seed
    #[arg(long)]
    seed: Option<u64>,
    /// Write the whole machine to this file at the end, as a saved state
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    machine: machine::Args,
    #[command(flatten)]
    debug: debug::Args,
}

fn seconds(text: &str) -> Result<Cycles, &'static str> {
    let seconds = text.replace(',', ".").parse::<f64>().ok().filter(|seconds| *seconds >= 0.0);
    seconds.map(Cycles::from_seconds).ok_or("expected a number of seconds that is not negative")
}

fn assignment<'a>(flag: &str, text: &'a str) -> Result<(&'a str, &'a str), Text> {
    let parts = text.split_once('=').map(|(name, value)| (name.trim(), value.trim()));
    parts.ok_or_else(|| Text::same(format!("{flag} {text}: expected a name, `=` and a value")))
}

impl Args {
    fn switch_on(&self, program: Option<&Program>) -> Result<Calculator, Failure> {
        let engine = self.machine.engine()?;
        let mut options = self.machine.options();
        options.seed = self.seed;
        for setting in &self.setting {
            let (name, value) = assignment("--setting", setting)?;
            options = options.with_setting(name, value);
        }
        let mut calculator = match program {
            Some(program) => program.load(&engine, &options)?,
            None => Calculator::new(self.machine.model().unwrap_or_default(), &engine),
        };
        let mut memory = calculator.memory();
        for set in &self.set {
            let (name, value) = assignment("--set", set)?;
            let number = Number::try_from(value.to_owned()).map_err(|error| Text::same(error.to_string()));
            let written = name.parse::<Slot>().and_then(|slot| slot.write(&mut memory, number?));
            written.map_err(|cause| Text::same(format!("--set {set}: {cause}")))?;
        }
        if !self.set.is_empty() && !calculator.edit(|old| *old = memory) {
            return Err(Text::same("--set: registers cannot be changed, since the program is already running").into());
        }
        if let Some(reason) = calculator.chips().and_then(|chips| chips.turbo.as_ref()?.fallback_reason()) {
            tell(format!("note: running at the reference engine's speed: {reason}"));
        }
        Ok(calculator)
    }
}

pub(super) fn run(arguments: &Args) -> Outcome {
    let program = arguments.program.as_deref().map(|name| arguments.machine.open(name)).transpose()?;
    let script = arguments.keys.as_deref().unwrap_or_default();
    let actions = (script != "-").then(|| parse_keys("--keys", script)).transpose()?;
    let calculator = arguments.switch_on(program.as_ref())?;
    let state = program.as_ref().and_then(Program::state);
    let mut terminal = Terminal {
        observer: debug::Observer::new(&arguments.debug, program.as_ref(), &calculator)?,
        unfinished: state.is_some(),
        waiting: state.map(|state| state.waiting.clone()).unwrap_or_default(),
        calculator,
        arguments,
        status: Status::Done,
    };
    progress::catch_interrupts();
    match actions {
        Some(actions) => terminal.script(&actions)?,
        None => terminal.lines(io::stdin().lock())?,
    }
    if !terminal.calculator.is_exact() && !arguments.json {
        tell("warning: the built-in engine met something that it cannot reproduce; this needs the chips (`mk61 rom`)");
    }
    if let Some(path) = &arguments.save {
        write_atomically(path, SavedState::new(&terminal.calculator, true, Vec::new(), None).to_json().as_bytes())?;
    }
    Ok(terminal.status)
}

struct Terminal<'a> {
    arguments: &'a Args,
    calculator: Calculator,
    observer: debug::Observer,
    /// A saved state or a breakpoint left work that goes before any new key.
    unfinished: bool,
    waiting: Vec<Action>,
    status: Status,
}

impl Terminal<'_> {
    /// A line that cannot be read types nothing, but still gets its result, so that no caller waits for ever.
    fn lines(&mut self, mut input: impl BufRead) -> Result<(), Failure> {
        for number in 1.. {
            let mut line = Vec::new();
            if input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)? == 0 {
                break;
            }
            let name = format!("standard input, line {number}");
            if line.len() > LONGEST_LINE {
                return Err(
                    Diagnostic::new(&name, Text::same(format!("it is longer than {LONGEST_LINE} bytes"))).into()
                );
            }
            match decode_text(&name, &line).and_then(|script| parse_keys(&name, &script)) {
                Ok(actions) => self.script(&actions)?,
                Err(error) => {
                    tell(error);
                    self.status = Status::BadInput;
                    self.print(None)?;
                }
            }
            if self.status == Status::Interrupted {
                break;
            }
        }
        Ok(())
    }

    fn script(&mut self, actions: &[Action]) -> Result<(), Failure> {
        let mut progress = Progress::start(&self.calculator);
        let halt = self.type_all(actions, &mut progress)?;
        drop(progress);
        self.observer.announce(&self.calculator);
        self.unfinished = halt == Halt::Paused;
        self.print(self.observer.reason().filter(|_| self.unfinished))?;
        if progress::is_interrupted() {
            tell(format!("interrupted {}", progress::place(&self.calculator)));
            self.status = Status::Interrupted;
        } else if halt == Halt::OutOfTime {
            tell(format!("the limit passed {}", progress::place(&self.calculator)));
            self.status = if self.status == Status::Done { Status::LimitPassed } else { self.status };
        }
        Ok(())
    }

    fn type_all(&mut self, actions: &[Action], progress: &mut Progress) -> Result<Halt, Failure> {
        let mut halt = if self.unfinished { self.wait(progress)? } else { Halt::Settled };
        for action in std::mem::take(&mut self.waiting).iter().chain(actions) {
            if halt == Halt::Settled && self.calculator.activity() == Activity::Busy {
                halt = self.wait(progress)?;
            }
            match *action {
                _ if halt != Halt::Settled => break,
                Action::Angle(angle) => self.calculator.set_angle(angle),
                Action::Key(key) => {
                    self.calculator.press(key);
                    halt = self.wait(progress)?;
                }
            }
        }
        Ok(halt)
    }

    /// The limit counts from when the key comes up.
    fn wait(&mut self, progress: &mut Progress) -> Result<Halt, Failure> {
        let deadline = self.calculator.cycles() + HOLD + self.arguments.limit;
        while self.calculator.cycles() < deadline && !progress::is_interrupted() {
            let budget = SLICE.min(deadline - self.calculator.cycles());
            match self.observer.run(&mut self.calculator, budget)? {
                Halt::OutOfTime if self.observer.is_tracing() => {}
                Halt::OutOfTime => progress.show(&self.calculator),
                halt => return Ok(halt),
            }
        }
        Ok(Halt::OutOfTime)
    }

    fn print(&self, pause: Option<String>) -> io::Result<()> {
        let mut output = io::stdout().lock();
        if self.arguments.json {
            writeln!(output, "{}", report::json(&self.calculator, pause))?;
        } else {
            writeln!(output, "{}", self.calculator.display())?;
        }
        output.flush()
    }
}

//! `mk61 run`.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::outcome::{Failure, Outcome, Status, tell};
use super::terminal::{Lines, Terminal};
use super::{console, debug, machine, mk52, progress, set_up, tube_number};
use crate::diagnostic::Diagnostic;
use crate::expression::Slot;
use crate::formats::Action;
use crate::host::mk52_files::{EepromFile, Mk52Files};
use crate::host::{Home, Session};
use crate::machine::{Cycles, Model, Number, Text};
use crate::package::Options;
use crate::program::Program;
use crate::program::state::SavedState;
use crate::set_up::read_typed;

/// Ctrl-C waits this long for a result that is being printed, before it gives up on `--save`.
const LAST_WAIT: Duration = Duration::from_secs(2);
const USUAL_LIMIT_SECONDS: usize = 86_400;

#[derive(clap::Args)]
pub struct Args {
    /// A file, or a name such as `hunter` or `mkpro:action/cowboy`
    program: Option<PathBuf>,
    /// Keys, instructions and numbers to type; `-` reads a script a line from standard input
    #[arg(long, value_name = "SCRIPT", allow_hyphen_values = true)]
    keys: Option<String>,
    /// Play a game: start it, and make a move for each line of standard input
    #[arg(long, requires = "program", conflicts_with = "keys")]
    play: bool,
    /// Put a number in a register after loading
    #[arg(long, value_name = "REG=VALUE")]
    set: Vec<String>,
    /// Print each result as one line of JSON
    #[arg(long)]
    json: bool,
    /// Run a Python program as `python3` would: `input` reads a line, and `print` writes one
    #[arg(long, requires = "program", conflicts_with_all = ["keys", "json", "play"])]
    console: bool,
    /// The most calculator time that one key may take [default: 86400, a package's own, or no limit with --console]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    limit: Option<Cycles>,
    /// Change one of a package's settings
    #[arg(long, value_name = "NAME=VALUE", requires = "program")]
    setting: Vec<String>,
    /// Draw the random numbers of a package, of a set-up or of Python from this seed
    #[arg(long)]
    seed: Option<u64>,
    /// Write the whole machine to this file at the end, as a saved state
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    set_up: set_up::Args,
    #[command(flatten)]
    machine: machine::Args,
    #[command(flatten)]
    mk52: Mk52Files,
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

/// A day, unless the package asks for another time.
pub(super) fn usual_limit(program: Option<&Program>) -> Cycles {
    let own = program.and_then(|program| program.manifest().limit);
    Cycles::from_seconds(own.unwrap_or(USUAL_LIMIT_SECONDS) as f64)
}

impl Args {
    fn limit(&self, session: &Session) -> Cycles {
        let program = session.loaded().map(|loaded| &loaded.program);
        let usual = if self.console { Cycles(u64::MAX) } else { usual_limit(program) };
        self.limit.unwrap_or(usual)
    }

    fn options(&self) -> Result<Options, Text> {
        let mut options = self.machine.options();
        options.seed = self.seed;
        options.model = options.model.or(self.mk52.are_named().then_some(Model::Mk61));
        for setting in &self.setting {
            let (name, value) = assignment("--setting", setting)?;
            options = options.with_setting(name, value);
        }
        Ok(options)
    }

    /// The seed is drawn before a package is read, so that its Python is compiled only once.
    fn open(&self) -> Result<(Option<Program>, Options), Failure> {
        let options = self.options()?;
        let seeded = options.clone().seeded();
        let program = self.program.as_deref().map(|name| self.machine.open(name, &seeded)).transpose()?;
        let is_guided = program.as_ref().is_some_and(Program::is_guided);
        Ok((program, if is_guided { seeded } else { options }))
    }

    fn switch_on(
        &self,
        program: Option<&Program>,
        options: Options,
    ) -> Result<(Session, Option<set_up::Report>, Outputs), Failure> {
        let engine = self.machine.engine()?;
        let mut session = match program {
            Some(program) => Session::with_program(program, options, &engine)?,
            None => Session::new(self.machine.model().unwrap_or_default(), &engine),
        };
        self.machine.device().into_iter().for_each(|device| session.set_device(device));
        let eeprom = self.mk52.fit(&mut session, self.machine.device(), &Home::of_user())?;
        session.set_power(true);
        // Masks would blind the debugger. What `game` shows is masked all the same.
        session.set_cheating(true);
        if !self.play && program.is_some_and(|program| program.state().is_none()) {
            session.drop_waiting_keys();
        }
        let set_up = program.map(|program| self.set_up.key(&mut session, program, self.seed, self.play)).transpose()?;
        self.set_registers(&mut session)?;
        if let Some(reason) = session.calculator().chips().and_then(|chips| chips.turbo.as_ref()?.fallback_reason()) {
            tell(format!("note: the chips are interpreted, which is slower than native code: {reason}"));
        }
        Ok((session, set_up.flatten(), Outputs { state: self.save.clone(), eeprom }))
    }

    fn set_registers(&self, session: &mut Session) -> Result<(), Text> {
        let mut memory = session.calculator().memory();
        for set in &self.set {
            let (name, value) = assignment("--set", set)?;
            let number = Number::try_from(value.to_owned())
                .or_else(|error| tube_number::read(value).ok_or_else(|| Text::same(error.to_string())));
            let written = name.parse::<Slot>().and_then(|slot| slot.write(&mut memory, number?));
            written.map_err(|cause| Text::same(format!("--set {set}: {cause}")))?;
        }
        if !self.set.is_empty() && !session.edit(|old| *old = memory) {
            return Err(Text::same("--set: registers cannot be changed, since the program is already running"));
        }
        Ok(())
    }
}

pub(super) fn run(arguments: &Args) -> Outcome {
    let (program, options) = arguments.open()?;
    arguments.save.as_deref().map_or(Ok(()), SavedState::check_target)?;
    let script = arguments.keys.as_deref().unwrap_or_default();
    let actions = (script != "-").then(|| typed_keys("--keys", script, arguments.seed)).transpose()?;
    let (mut session, set_up, outputs) = arguments.switch_on(program.as_ref(), options)?;
    let actions = actions.map(|actions| mk52::check_script("--keys", actions, &session)).transpose()?;
    let observer = debug::Observer::new(&arguments.debug, &mut session)?;
    session.set_watched(observer.is_watching());

    let limit = arguments.limit(&session);
    let session = Arc::new(Mutex::new(session));
    save_on_ctrl_c(Arc::clone(&session), outputs.clone());
    let mut terminal = Terminal::new(&session, observer, limit, arguments.json);
    terminal.set_up = set_up;
    let outcome = match actions {
        _ if arguments.play => super::play::play(&mut terminal),
        _ if arguments.console => console::run(&mut terminal),
        Some(actions) => terminal.script(actions),
        None => type_lines(&mut terminal, arguments.seed),
    };

    let session = session.lock();
    if !session.calculator().is_exact() && !arguments.json {
        tell("warning: the built-in engine met something that it cannot reproduce; this needs the chips (`mk61 rom`)");
    }
    // Even a run that has failed has work in it.
    outputs.write(&session)?;
    outcome.map(|()| terminal.status)
}

/// A line that cannot be read types nothing, but still gets its result, so that no caller waits for ever.
fn type_lines(terminal: &mut Terminal, seed: Option<u64>) -> Result<(), Failure> {
    let mut lines = Lines::default();
    while terminal.status != Status::Interrupted
        && let Some(line) = lines.read()?
    {
        let actions = line.and_then(|script| typed_keys(&lines.name(), &script, seed));
        match actions.and_then(|actions| mk52::check_script(&lines.name(), actions, &terminal.session.lock())) {
            Ok(actions) => terminal.script(actions)?,
            Err(error) => {
                terminal.refuse(&error);
                terminal.print_result(false)?;
            }
        }
    }
    Ok(())
}

/// The first word that is not understood is the error, and the others follow it.
fn typed_keys(name: &str, script: &str, seed: Option<u64>) -> Result<Vec<Action>, Diagnostic> {
    read_typed(name, script, seed.unwrap_or_else(rand::random))
        .map_err(|mut faults| faults.remove(0).with_others(faults))
}

/// The files that are written at the end.
#[derive(Clone)]
struct Outputs {
    state: Option<PathBuf>,
    eeprom: Option<EepromFile>,
}

impl Outputs {
    /// One that fails does not keep the other from being written.
    fn write(&self, session: &Session) -> Result<(), Diagnostic> {
        let eeprom = self.eeprom.as_ref().map_or(Ok(()), |file| file.save(session));
        self.state.as_ref().map_or(Ok(()), |path| session.saved_state().save(path)).and(eeprom)
    }
}

/// While standard input is being waited for, Ctrl-C, SIGTERM or SIGHUP ends the process from another thread.
fn save_on_ctrl_c(session: Arc<Mutex<Session>>, outputs: Outputs) {
    progress::catch_interrupts(move || {
        if (outputs.state.is_some() || outputs.eeprom.is_some())
            && let Some(session) = session.try_lock_for(LAST_WAIT)
            && let Err(error) = outputs.write(&session)
        {
            tell(error);
        }
    });
}

//! `mk61 check`: runs the examples that packages carry.

use std::io::{self, Write};
use std::path::PathBuf;

use super::machine;
use super::outcome::{Failure, Outcome, Status, tell};
use crate::calculator::Engine;
use crate::diagnostic::{Diagnostic, printable};
use crate::expression::{show, unpadded};
use crate::formats::parse_keys;
use crate::game::View;
use crate::host::Session;
use crate::machine::{Cycles, Language, Number, Text};
use crate::package::manifest::{Example, ExampleStep};
use crate::program::Program;
use crate::python;

/// Half an hour of the calculator's time.
const FIRST_STOP: Cycles = Cycles(1_000_000);

#[derive(clap::Args)]
pub struct Args {
    /// Packages or bundled names [default: every bundled program]
    programs: Vec<PathBuf>,
    /// Print each step's keys, display and prompt
    #[arg(long, short)]
    verbose: bool,
    /// Print a Python program's intermediate form as it is after this pass of the compiler
    #[arg(long, value_name = "PASS", requires = "programs", value_parser = python::PASSES)]
    after: Option<String>,
    #[command(flatten)]
    machine: machine::Args,
}

pub(super) fn run(arguments: &Args) -> Outcome {
    let engine = arguments.machine.engine()?;
    let bundled: Vec<PathBuf> = Program::bundled_names().into_iter().map(PathBuf::from).collect();
    let mut status = Status::Done;
    for name in if arguments.programs.is_empty() { &bundled } else { &arguments.programs } {
        let checked = arguments
            .machine
            .open(name, &arguments.machine.options())
            .and_then(|program| check(&program, &engine, arguments));
        match checked {
            Ok(Status::Done) => {}
            Ok(failed) => status = failed,
            Err(Failure::Stream(error)) => return Err(error.into()),
            Err(failure) => {
                tell(failure);
                status = Status::BadInput;
            }
        }
    }
    Ok(status)
}

/// With no examples, all there is to check is that it builds and loads, and that its first stop can be shown.
fn describe(program: &Program, engine: &Engine, arguments: &Args) -> Outcome {
    let mut session = Session::with_program(program, arguments.machine.options().with_seed(0), engine)?;
    let steps = session.source_map().cells().count();
    let place = if session.calculator().cartridge().is_some() { "needs a cartridge" } else { "runs on a real MK-61" };
    let verdict = if program.package().is_some() {
        session.finish(FIRST_STOP);
        if let Some(mistake) = view(&session).mistake {
            return Err(Diagnostic::new(program.file(), Text::same(mistake)).into());
        }
        "the package is sound, and has no examples to run".to_owned()
    } else {
        let verb = if program.is_python() { "compiles" } else { "assembles" };
        let reason = session.source_map().python.as_ref().and_then(|python| python.reason());
        let tier = reason.map(|reason| format!(", on the object tier ({reason})")).unwrap_or_default();
        let noun = if steps == 1 { "step" } else { "steps" };
        format!("{verb} to {steps} {noun}, and {place}{}", printable(&tier))
    };
    writeln!(io::stdout(), "ok {}: {verdict}", printable(&program.name()))?;
    Ok(Status::Done)
}

fn check(program: &Program, engine: &Engine, arguments: &Args) -> Outcome {
    if let Some(pass) = &arguments.after {
        write!(io::stdout(), "{}", program.intermediate_form(pass)?)?;
        return Ok(Status::Done);
    }
    if let Some(error) = program.stop_that_cannot_come() {
        return Err(error.into());
    }
    let examples = &program.manifest().examples;
    if examples.is_empty() && program.listing().is_some() {
        return describe(program, engine, arguments);
    }
    let expects = |example: &Example| example.steps.iter().any(ExampleStep::expects_something);
    if examples.is_empty() || !examples.iter().all(expects) {
        let message = Text::same("there is nothing to check: give it `examples`, each with a `display` to expect");
        return Err(Diagnostic::new(program.file(), message).into());
    }
    let mut status = Status::Done;
    for (number, example) in (1..).zip(examples) {
        let name = example.name.as_ref().map_or_else(|| format!("example {number}"), |name| name.0.to_string());
        let heading = format!("{}: {name}", program.name());
        let (verdict, detail) = match play(program, example, engine, arguments)? {
            None => ("ok", String::new()),
            Some((failed, detail)) => {
                status = failed;
                ("FAILED", format!(": {detail}"))
            }
        };
        writeln!(io::stdout(), "{verdict} {}", printable(&(heading + &detail)))?;
    }
    Ok(status)
}

/// Gives the first thing that went wrong.
fn play(
    program: &Program,
    example: &Example,
    engine: &Engine,
    arguments: &Args,
) -> Result<Option<(Status, String)>, Failure> {
    let seeded = arguments.machine.options().with_seed(example.seed.map_or(1, |seed| seed.0));
    let options = example.settings.0.iter().fold(seeded, |options, (name, value)| options.with_setting(name, &value.0));
    let mut session = Session::new(Default::default(), engine);
    arguments.machine.device().into_iter().for_each(|device| session.set_device(device));
    session.open(program.clone(), options)?;
    for (number, step) in (1..).zip(&example.steps) {
        let keys = &step.keys;
        session.type_actions(super::mk52::check_script(program.file(), parse_keys(program.file(), keys)?, &session)?);
        if !session.finish(super::run::usual_limit(Some(program))) {
            return Ok(Some((Status::LimitPassed, format!("step {number}, `{keys}`, never stops"))));
        }
        let shown = squeezed(&session.calculator().display().to_string());
        let view = view(&session);
        if arguments.verbose {
            let prompt = view.prompt.as_deref().unwrap_or("(no prompt)");
            writeln!(io::stdout(), "  {}", printable(&format!("{keys:<24} {shown:<14} {prompt}")))?;
        }
        if let Some(mismatch) = mismatch(step, &shown, &view, &session)? {
            return Ok(Some((Status::BadInput, format!("step {number}, `{keys}`, {mismatch}"))));
        }
    }
    if !session.calculator().is_exact() {
        tell(format!("warning: {} needs the chips; the built-in engine could not reproduce it", program.name()));
    }
    Ok(None)
}

fn view(session: &Session) -> View {
    session.game().map(|game| game.view(Language::English)).unwrap_or_default()
}

/// The first of a step's expectations that is not met.
fn mismatch(step: &ExampleStep, shown: &str, view: &View, session: &Session) -> Result<Option<String>, Failure> {
    if let Some(mistake) = &view.mistake {
        return Ok(Some(format!("cannot be shown: {mistake}")));
    }
    if let Some(expected) = &step.display
        && !same_display(expected, shown)
    {
        return Ok(Some(format!("shows `{shown}`, not `{expected}`")));
    }
    let memory = session.calculator().memory();
    for (slot, written) in &step.registers.0 {
        let expected =
            Number::try_from(written.0.clone()).map_err(|error| Text::same(format!("`{written}`: {error}")))?;
        let found = slot.read(&memory);
        let value = found.and_then(unpadded);
        if found != Some(expected) && (value.is_none() || value != expected.to_f64()) {
            return Ok(Some(format!("leaves {} in register {slot}, not {written}", show(value))));
        }
    }
    let prompt = view.prompt.as_deref().unwrap_or_default();
    if let Some(expected) = &step.prompt
        && !prompt.contains(expected)
    {
        return Ok(Some(format!("prompts `{prompt}`, which lacks `{expected}`")));
    }
    if let Some(expected) = step.outcome
        && view.outcome != Some(expected)
    {
        return Ok(Some(format!("leaves the game not {}", expected.name())));
    }
    Ok(None)
}

fn squeezed(display: &str) -> String {
    display.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// People write the tube's letters in either alphabet, and leave out a whole number's point.
fn same_display(expected: &str, shown: &str) -> bool {
    let glyph = |character| match character {
        'Е' => 'E',
        'С' => 'C',
        'О' | 'O' => '0',
        ',' => '.',
        '−' | '–' => '-',
        other => other,
    };
    let expected: String = squeezed(expected).chars().map(glyph).collect();
    expected == shown || Some(expected.as_str()) == shown.strip_suffix('.')
}

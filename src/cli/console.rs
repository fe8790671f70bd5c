//! `mk61 run FILE.py --console`: a Python program's stops, answered from standard input as CPython would.

use std::io::{self, IsTerminal, Write};

use super::outcome::Failure;
use super::terminal::{Lines, Terminal};
use crate::diagnostic::{Diagnostic, printable};
use crate::formats::Action;
use crate::host::Session;
use crate::machine::{Halt, Key, Text};

pub(super) fn run(terminal: &mut Terminal) -> Result<(), Failure> {
    if !terminal.session.lock().source_map().is_python() {
        return Err(Text::same("--console needs a program in Python").into());
    }
    let mut lines = Lines::default();
    terminal.session.lock().type_actions([Key::Return, Key::RunStop].map(Action::Key));
    loop {
        let halt = terminal.work()?;
        if halt != Halt::Settled {
            terminal.explain(halt);
            return Ok(());
        }
        let mut session = terminal.session.lock();
        let stop =
            session.python_stop().cloned().ok_or_else(|| failure(&session, "the program stopped unexpectedly"))?;
        let remark = session.loaded().and_then(|loaded| loaded.stops.last()?.remark.as_ref());
        write(remark.map_or("", |remark| &remark.text))?;
        if stop.is_last {
            return Ok(());
        }
        if !stop.kind.is_question() {
            session.type_actions([Action::Key(Key::RunStop)]);
            continue;
        }
        // Ctrl-C must be able to reach the session while a line is waited for.
        drop(session);
        let line = lines.read()?.transpose()?;
        let mut session = terminal.session.lock();
        match line {
            Some(line) => session.answer(line.trim_end_matches('\n')).map_err(|why| failure(&session, why))?,
            None if session.end_input() => {}
            None => return Err(failure(&session, "EOFError: standard input ended before this `input`").into()),
        }
    }
}

/// The program's own failure, or else this one at the line that it has come to.
fn failure(session: &Session, otherwise: impl ToString) -> Diagnostic {
    let (calculator, message) = (session.calculator(), Text::same(otherwise.to_string()));
    let Some(python) = &session.source_map().python else { return Diagnostic::new("--console", message) };
    let memory = calculator.memory();
    let reader = python.reader(&memory, calculator.cartridge());
    reader.failure().filter(|_| calculator.display().is_error()).unwrap_or_else(|| reader.error(message))
}

/// A pipe gets the very bytes, and a terminal no control characters but tabs and line breaks.
fn write(text: &str) -> io::Result<()> {
    let mut output = io::stdout().lock();
    if output.is_terminal() {
        let harmless = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
        output.write_all(text.split('\n').map(harmless).collect::<Vec<_>>().join("\n").as_bytes())?;
    } else {
        output.write_all(text.as_bytes())?;
    }
    output.flush()
}

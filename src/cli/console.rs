//! `mk61 run FILE.py --console`: a Python program's stops, answered from standard input as CPython would.

use std::io::{self, IsTerminal, Write};

use super::outcome::Failure;
use super::terminal::{Lines, Terminal};
use crate::calculator::Calculator;
use crate::diagnostic::{Diagnostic, printable, quoted};
use crate::formats::{Action, parse_keys};
use crate::machine::{Halt, Key, Number, Text};
use crate::python::{DebugInfo, StopKind};

pub(super) fn run(terminal: &mut Terminal) -> Result<(), Failure> {
    let python = terminal.session.lock().source_map().python.clone();
    let python = python.ok_or_else(|| Text::same("--console needs a program in Python"))?;
    let mut lines = Lines::default();
    let mut keys = vec![Action::Key(Key::Return)];
    loop {
        keys.push(Action::Key(Key::RunStop));
        terminal.session.lock().type_actions(keys);
        let halt = terminal.work()?;
        if halt != Halt::Settled {
            terminal.explain(halt);
            return Ok(());
        }
        // A copy, so that Ctrl-C can reach the session while a line is waited for.
        let calculator = terminal.session.lock().calculator().clone();
        match serve_stop(&python, &calculator, &mut lines)? {
            Some(answer) => keys = answer,
            None => return Ok(()),
        }
    }
}

/// Prints what the stop says, and gives the keys that answer it, or `None` at the program's end.
fn serve_stop(python: &DebugInfo, calculator: &Calculator, lines: &mut Lines) -> Result<Option<Vec<Action>>, Failure> {
    let memory = calculator.memory();
    let reader = python.reader(&memory, calculator.cartridge());
    let at_its_line = |message: String| match python.origin(reader.place()) {
        Some(origin) => {
            let file = &python.files[origin.file];
            Diagnostic::new(&file.name, Text::same(message)).at(&file.text, origin.span.clone())
        }
        None => Diagnostic::new(&python.files[0].name, Text::same(message)),
    };
    if calculator.display().is_error() {
        return Err(reader.failure().unwrap_or_else(|| at_its_line("ЕГГОГ".to_owned())).into());
    }
    let (stop, text) = reader.stop().ok_or_else(|| at_its_line("the program stopped unexpectedly".to_owned()))?;
    write(&text)?;
    let mut keys = Vec::new();
    if matches!(stop.kind, StopKind::Pause | StopKind::WholeInput | StopKind::Input) {
        let line =
            lines.read()?.ok_or_else(|| at_its_line("standard input ended before this `input`".to_owned()))??;
        if stop.kind != StopKind::Pause {
            let number = read_number(line.trim(), stop.kind == StopKind::WholeInput).map_err(at_its_line)?;
            keys = parse_keys(&lines.name(), &number.to_plain_string())?;
        }
    }
    Ok((!stop.is_last).then_some(keys))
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

/// Reads a line as `int` or `float` would, and rounds it to the calculator's eight digits.
fn read_number(line: &str, is_whole: bool) -> Result<Number, String> {
    let parts: Vec<&str> = line.split('_').collect();
    let is_digit = |letter: char| letter.is_ascii_digit();
    let is_grouped_well = parts.windows(2).all(|pair| pair[0].ends_with(is_digit) && pair[1].starts_with(is_digit));
    let plain = parts.concat();
    let is_allowed = |letter: char| is_digit(letter) || "+-".contains(letter) || (!is_whole && ".eE".contains(letter));
    let value = match plain.parse::<f64>() {
        Ok(value) if is_grouped_well && plain.chars().all(is_allowed) => value,
        _ if is_whole => return Err(format!("expected a whole number, not {}", quoted(line))),
        _ => return Err(format!("expected a number such as 12.5, not {}", quoted(line))),
    };
    Number::from_f64(value).ok_or_else(|| format!("{} is outside the calculator's range", quoted(line)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_int_and_float_read_them() {
        let read = |line, is_whole| read_number(line, is_whole).ok().and_then(Number::to_f64);
        for (line, value) in [("12", 12.0), ("+007", 7.0), ("-1_000", -1000.0)] {
            assert_eq!([read(line, true), read(line, false)], [Some(value); 2], "{line}");
        }
        for (line, value) in [("5.", 5.0), ("-.5", -0.5), ("1E3", 1000.0), ("0.123456789", 0.12345679)] {
            assert_eq!([read(line, true), read(line, false)], [None, Some(value)], "{line}");
        }
        for line in ["", "1,5", "1 2", "_1", "1__0", "inf", "nan", "1e100", "--1"] {
            assert_eq!([read(line, true), read(line, false)], [None; 2], "{line}");
        }
    }
}

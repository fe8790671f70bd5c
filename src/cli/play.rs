//! `mk61 run --play`: a game, a move a line.

use std::io::{self, Write};

use super::outcome::{Failure, Status};
use super::terminal::{Lines, Terminal};
use crate::diagnostic::Diagnostic;
use crate::formats::{Action, parse_keys};
use crate::host::Session;
use crate::machine::{Key, Language, Text};
use crate::python::StopKind;

const GO: Action = Action::Key(Key::RunStop);

pub(super) fn play(terminal: &mut Terminal) -> Result<(), Failure> {
    let (mut lines, mut has_answered) = (Lines::default(), false);
    loop {
        let halt = terminal.work()?;
        if !terminal.is_json
            && let Some(game) = terminal.session.lock().guided_game()
        {
            writeln!(io::stdout(), "{}", game.describe())?;
        }
        terminal.print_result(false)?;
        terminal.explain(halt);
        if terminal.status == Status::Interrupted {
            return Ok(());
        }
        let Some(line) = lines.read()? else { return Ok(()) };
        let follows_answer = std::mem::take(&mut has_answered);
        let made = line.and_then(|line| {
            let (session, line) = (&mut *terminal.session.lock(), line.trim_end_matches('\n'));
            if follows_answer && parse_keys("", line).is_ok_and(|keys| keys == [GO]) {
                // It belongs to the answer, which has been sent already.
                return Ok(());
            }
            if !is_answer(session, line) {
                return make_move(session, &lines.name(), line.trim());
            }
            has_answered = true;
            session.answer(line).map_err(|why| Diagnostic::new(&lines.name(), why))
        });
        if let Err(error) = made {
            terminal.refuse(&error);
        }
    }
}

/// Python's `input` takes a number by itself, or where it wants text, any line but a command or keys that end in `С/П`.
fn is_answer(session: &Session, line: &str) -> bool {
    let is_command = matches!(line.trim().to_lowercase().as_str(), "undo" | "redo")
        || session.game().is_some_and(|game| game.command(line).is_some());
    match session.python_stop().map(|stop| stop.kind) {
        _ if is_command => false,
        Some(StopKind::Line) => !parse_keys("", line).is_ok_and(|keys| keys.last() == Some(&GO)),
        Some(StopKind::Input | StopKind::WholeInput) => line.trim().parse::<f64>().is_ok(),
        _ => false,
    }
}

fn make_move(session: &mut Session, name: &str, line: &str) -> Result<(), Diagnostic> {
    let refuse = |why| Err(Diagnostic::new(name, Text::same(why)));
    match line.to_lowercase().as_str() {
        "undo" if session.can_take_back() => session.take_back(),
        "undo" => return refuse("there is no move that can be taken back"),
        "redo" if session.can_make_again() => session.redo(),
        "redo" => return refuse("no move has been taken back"),
        "" => {
            let tick = session.game().and_then(|game| game.keys(&crate::game::Move::Tick, Language::English).ok());
            session.type_actions(tick.unwrap_or_default());
        }
        _ => {
            let actions = super::mk52::check_script(name, keys_of(session, name, line)?, session)?;
            session.type_actions(actions);
        }
    }
    Ok(())
}

/// One of the game's commands, or else a key script.
fn keys_of(session: &Session, name: &str, line: &str) -> Result<Vec<Action>, Diagnostic> {
    match session.game().and_then(|game| game.command(line)) {
        Some(keys) => keys.map_err(|why| Diagnostic::new(name, why)),
        None => parse_keys(name, line),
    }
}

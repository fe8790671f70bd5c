//! Judges the learner by what they have keyed and what it did. Any keys that get there will do.

use crate::calculator::{Calculator, Engine};
use crate::formats::{Action, parse_keys};
use crate::host::Session;
use crate::machine::{Cycles, Display, Halt, Key, Number, StackRegister};

pub const ERROR: &str = "ЕГГОГ";
/// Many times what any task's program needs.
pub const PATIENCE: Cycles = Cycles(100_000);

pub struct Goal {
    /// Runs of keys that must have been pressed, so that typing the answer is not enough.
    pub uses: &'static [&'static str],
    pub x: Option<&'static str>,
    pub registers: &'static [(usize, &'static str)],
    /// Instructions that the program must have, with their names.
    pub codes: &'static [(u8, &'static str)],
    /// What the program is given, and what it must then give.
    pub runs: &'static [(&'static str, &'static str)],
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Verdict {
    #[default]
    NotYet,
    /// With the count of keys at the last that was needed. Any after it are the next task's.
    Done(u64),
    Lacks(&'static str),
    /// `found` is `None` if the program does not stop.
    WrongRun {
        given: &'static str,
        wanted: &'static str,
        found: Option<String>,
    },
}

/// How the learner's keys compare with a task's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub right: usize,
    /// How many have followed those.
    pub astray: usize,
}

pub fn keys_in(script: &str) -> Vec<Action> {
    parse_keys("lesson", script).expect("a test plays every lesson")
}

impl Goal {
    /// `mark` is the tape's count of keys when the task came up. A quick learner may be past its result by now.
    pub fn judge(&self, session: &Session, mark: u64) -> Verdict {
        let (calculator, memory, tape) = (session.calculator(), session.calculator().memory(), session.tape());
        let keyed = tape.keyed_since(mark);
        let mark = tape.pressed() - keyed.len() as u64;
        // Where the last of the runs ends, if all are among the keys up to `end`.
        let used_by = |end: u64| {
            let keyed = &keyed[..keyed.len().min((end - mark) as usize)];
            let end_of = |run: Vec<Action>| Some(keyed.windows(run.len()).rposition(|keys| keys == run)? + run.len());
            self.uses.iter().try_fold(mark, |last, script| Some(last.max(mark + end_of(keys_in(script))? as u64)))
        };
        let end = match self.x {
            Some(x) => {
                let lines = tape.lines().iter().filter(|line| line.pressed > mark);
                lines
                    .filter(|line| result(line.shown, line.number) == x)
                    .find_map(|line| used_by(line.pressed).and(Some(line.pressed)))
            }
            None => used_by(tape.pressed()).filter(|_| !calculator.is_programming()),
        };
        let has_registers =
            self.registers.iter().all(|&(index, number)| memory.registers[index].to_plain_string() == number);
        let Some(end) = end.filter(|_| has_registers) else { return Verdict::NotYet };
        let wrong_run = |&(given, wanted): &(&'static str, &'static str)| {
            let found = run(calculator, given);
            (found.as_deref() != Some(wanted)).then_some(Verdict::WrongRun { given, wanted, found })
        };
        let lacking = || self.codes.iter().find(|(code, _)| !memory.program.contains(code));
        let fault = self.runs.iter().find_map(wrong_run).or_else(|| lacking().map(|(_, name)| Verdict::Lacks(name)));
        fault.unwrap_or(Verdict::Done(end))
    }
}

fn result(shown: Display, x: Option<Number>) -> String {
    if shown.is_error() { ERROR.to_owned() } else { x.map(Number::to_plain_string).unwrap_or_default() }
}

/// Tries the learner's steps and registers on another calculator, whose engine is quick enough for an endless loop.
fn run(own: &Calculator, given: &str) -> Option<String> {
    let (mut copy, kept) = (Calculator::new(own.model(), &Engine::Builtin), own.memory());
    copy.edit(|memory| (memory.program, memory.registers) = (kept.program, kept.registers));
    let stops = keys_in(&format!("В/О {given} С/П")).into_iter().all(|action| match action {
        Action::Key(key) => copy.tap(key, PATIENCE) == Halt::Settled,
        _ => true,
    });
    stops.then(|| result(copy.display(), Some(copy.memory().stack(StackRegister::X))))
}

impl Progress {
    /// `Сx` starts another try, unless it is the key that was wanted.
    pub fn of(keyed: &[Action], wanted: &[Action]) -> Self {
        let mut progress = Self { right: 0, astray: 0 };
        for action in keyed.iter().filter(|action| matches!(action, Action::Key(_))) {
            if progress.astray == 0 && wanted.get(progress.right) == Some(action) {
                progress.right += 1;
            } else if *action == Action::Key(Key::Clear) {
                progress = Self { right: usize::from(wanted.first() == Some(action)), astray: 0 };
            } else {
                progress.astray += 1;
            }
        }
        progress
    }
}

//! Judges the learner by what they have keyed and what it did. Any keys that get there will do.

use crate::calculator::{Calculator, Engine};
use crate::formats::{Action, parse_keys};
use crate::host::Session;
use crate::machine::{Cycles, Halt, Key, Prefix, StackRegister};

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
    Done,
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
    pub fn judge(&self, session: &Session, keyed: &[Action]) -> Verdict {
        let (calculator, memory) = (session.calculator(), session.calculator().memory());
        let is_at_rest = session.is_on() && !session.is_working() && !calculator.is_programming();
        let has_used = |run: Vec<Action>| keyed.windows(run.len()).any(|keys| keys == run);
        let is_reached = is_at_rest
            && calculator.prefix() == Prefix::None
            && self.uses.iter().map(|script| keys_in(script)).all(has_used)
            && self.x.is_none_or(|x| !calculator.is_entering() && result(calculator) == x)
            && self.registers.iter().all(|&(index, number)| memory.registers[index].to_plain_string() == number);
        if !is_reached {
            return Verdict::NotYet;
        }
        let wrong_run = |&(given, wanted): &(&'static str, &'static str)| {
            let found = run(calculator, given);
            (found.as_deref() != Some(wanted)).then_some(Verdict::WrongRun { given, wanted, found })
        };
        let lacking = || self.codes.iter().find(|(code, _)| !memory.program.contains(code));
        let fault = self.runs.iter().find_map(wrong_run).or_else(|| lacking().map(|(_, name)| Verdict::Lacks(name)));
        fault.unwrap_or(Verdict::Done)
    }
}

fn result(calculator: &Calculator) -> String {
    if calculator.display().is_error() {
        ERROR.to_owned()
    } else {
        calculator.memory().stack(StackRegister::X).to_plain_string()
    }
}

/// Tries the learner's steps and registers on another calculator, whose engine is quick enough for an endless loop.
fn run(own: &Calculator, given: &str) -> Option<String> {
    let (mut copy, kept) = (Calculator::new(own.model(), &Engine::Builtin), own.memory());
    copy.edit(|memory| (memory.program, memory.registers) = (kept.program, kept.registers));
    let stops = keys_in(&format!("В/О {given} С/П")).into_iter().all(|action| match action {
        Action::Key(key) => copy.tap(key, PATIENCE) == Halt::Settled,
        _ => true,
    });
    stops.then(|| result(&copy))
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

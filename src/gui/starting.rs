//! Starting a program by its manual: fetching it, asking for its blanks, and keying its set-up.

use super::app::App;
use super::bars::Notice;
use super::request::Carried;
use super::{Decision, Panel, Request, Starting};
use crate::calculator::Engine;
use crate::diagnostic::Diagnostic;
use crate::host::collections::Name;
use crate::host::library::{Target, target_of};
use crate::machine::{Angle, Number, Register};
use crate::package::Options;
use crate::platform::clock::Instant;
use crate::program::Program;
use crate::program::state::FirstRun;
use crate::set_up::{Blank, SetUp};

/// What a start follows.
enum Before {
    Nothing,
    /// Another part of the same program, whose numbers are in the calculator.
    Part,
    Game(FirstRun),
}

impl App {
    pub(super) fn start_named(&mut self, now: Instant, name: Name) -> Result<(), Diagnostic> {
        if let Ok(program) = self.collections.open(&name) {
            return self.start(now, program);
        }
        self.requests.push(Request::Decide(Decision::Fetch(name.clone(), Box::new(Request::StartNamed(name)))));
        Ok(())
    }

    /// New game. A manual's set-up is keyed again, and so is what the player had keyed by hand before the first run.
    pub(super) fn start_again(&mut self, now: Instant, options: Options) -> Result<(), Diagnostic> {
        let Some(program) = self.loaded_program().filter(|program| !program.is_guided()) else {
            return self.new_game(options);
        };
        let first_run = self.runner.lock().loaded().and_then(|loaded| loaded.first_run.clone());
        let was_started = self.last_start.as_ref().is_some_and(|last| last.program.key() == program.key());
        if program.manual_to_follow().is_some_and(|manual| was_started || !SetUp::read(manual).is_empty()) {
            return self.begin(now, program.reopened(&options)?, first_run.map_or(Before::Nothing, Before::Game));
        }
        self.new_game(options)?;
        if let Some(first_run) = first_run {
            self.give_again(now, &keyed_by_hand(&program, &SetUp::default(), &first_run), first_run.angle);
        }
        Ok(())
    }

    pub(super) fn start(&mut self, now: Instant, program: Program) -> Result<(), Diagnostic> {
        self.begin(now, program, Before::Nothing)
    }

    pub(super) fn follow_link(&mut self, now: Instant, link: String) -> Result<(), Diagnostic> {
        let Some(loaded) = self.loaded_program() else { return Ok(()) };
        let part = match target_of(&link, &loaded, &self.collections)? {
            Target::Itself => {
                self.requests.push(Request::Show(Panel::Program));
                return Ok(());
            }
            Target::Missing(name) => {
                self.requests.push(Request::Decide(Decision::Fetch(name, Box::new(Request::FollowLink(link)))));
                return Ok(());
            }
            Target::Program(part) => part,
        };
        let has_numbers =
            self.runner.lock().calculator().memory().registers.iter().any(|&number| number != Number::ZERO);
        self.begin(now, part, if has_numbers && !loaded.is_guided() { Before::Part } else { Before::Nothing })
    }

    /// Asks only if something is left to the player. A package sets itself up.
    fn begin(&mut self, now: Instant, program: Program, before: Before) -> Result<(), Diagnostic> {
        let Some(manual) = program.manual_to_follow() else {
            self.open(now, program, Options::default())?;
            self.requests.push(Request::Show(Panel::Game));
            return Ok(());
        };
        let set_up = SetUp::read(manual);
        let last = self.last_start.as_ref().filter(|last| last.program.key() == program.key() && last.set_up == set_up);
        let first_run = if let Before::Game(first_run) = &before { Some(first_run) } else { None };
        let answer = |(index, blank): (usize, &Blank)| {
            let typed = last.map(|last| last.answers[index].clone()).filter(|typed| !typed.trim().is_empty());
            let held =
                first_run.zip(blank.register).and_then(|(first, register)| first.registers.get(register.index()));
            let held = held.filter(|number| number.mantissa() != 0 && number.is_decimal());
            typed.or(held.map(|number| number.to_plain_string())).or(blank.suggestion.clone()).unwrap_or_default()
        };
        let answers: Vec<String> = set_up.blanks().enumerate().map(answer).collect();
        let (carried, keeps) = match &before {
            Before::Nothing => (Carried::Nothing, false),
            // A part that fills no registers itself goes on from those of the part before.
            Before::Part => (Carried::Calculator, !set_up.has_keys_or_values()),
            Before::Game(first_run) => {
                (Carried::ByHand(keyed_by_hand(&program, &set_up, first_run), first_run.angle), true)
            }
        };
        // A program whose manual gives no set-up may want numbers in the stack first.
        let is_known = !set_up.is_empty() || last.is_some();
        let is_plain = answers.is_empty() && set_up.unread().next().is_none() && is_known && carried.is_empty();
        let starting = Starting { program, set_up, answers, presses_start: true, carried, keeps };
        if is_plain {
            return self.set_up(now, starting);
        }
        self.requests.push(Request::Decide(Decision::Start(Box::new(starting))));
        Ok(())
    }

    pub(super) fn set_up(&mut self, now: Instant, starting: Starting) -> Result<(), Diagnostic> {
        let Starting { program, set_up, answers, presses_start, carried, keeps } = &starting;
        let keys = set_up.keys(answers, rand::random()).map_err(|why| Diagnostic::new(program.file(), why))?;
        match carried {
            Carried::Calculator if *keeps => self.open_steps(now, program)?,
            _ => self.open(now, program.clone(), Options::default())?,
        }
        if let (Carried::ByHand(numbers, angle), true) = (carried, keeps) {
            self.give_again(now, numbers, *angle);
        }
        let mut session = self.runner.lock();
        session.key_set_up(keys, if *presses_start { set_up.start_keys() } else { Vec::new() });
        if session.users_pace().turbo && !session.pace().turbo {
            self.notice = Some(Notice::new(self.words.get("said-real-time"), now));
        }
        drop(session);
        if *presses_start || !set_up.is_empty() {
            self.last_start = Some(starting);
        }
        Ok(())
    }

    fn give_again(&mut self, now: Instant, numbers: &[(Register, Number)], angle: Angle) {
        self.runner.lock().give_again(numbers, angle);
        if !numbers.is_empty() {
            let said = self.words.with("said-given-again", &[("registers", Carried::names(numbers).into())]);
            self.notice = Some(Notice::new(said, now));
        }
    }

    fn loaded_program(&self) -> Option<Program> {
        self.runner.lock().loaded().map(|loaded| loaded.program.without_state())
    }
}

/// The numbers of a first run that neither the program's file nor its set-up gives.
fn keyed_by_hand(program: &Program, set_up: &SetUp, first_run: &FirstRun) -> Vec<(Register, Number)> {
    let loaded = program.load(&Engine::Builtin, &Options::default()).map(|fresh| fresh.memory().registers);
    let loaded = loaded.unwrap_or_default();
    let held = (0..).map_while(Register::new).zip(first_run.registers.iter().copied());
    held.filter(|&(register, number)| {
        !set_up.sets(register) && loaded.get(register.index()).copied().unwrap_or(Number::ZERO) != number
    })
    .collect()
}

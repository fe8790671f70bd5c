//! Starting a program by its manual: fetching it, asking for its blanks, and keying its set-up.

use super::app::App;
use super::bars::Notice;
use super::{Decision, Panel, Request, Starting};
use crate::diagnostic::Diagnostic;
use crate::host::collections::Name;
use crate::host::library::{Target, target_of};
use crate::machine::Number;
use crate::package::Options;
use crate::platform::clock::Instant;
use crate::program::Program;
use crate::set_up::SetUp;

impl App {
    pub(super) fn start_named(&mut self, now: Instant, name: Name) -> Result<(), Diagnostic> {
        if !self.collections.has(&name) {
            self.requests.push(Request::Decide(Decision::Fetch(name.clone(), Box::new(Request::StartNamed(name)))));
            return Ok(());
        }
        self.start(now, self.collections.open(&name)?)
    }

    /// New game, which for a program with a manual keys its set-up again.
    pub(super) fn start_again(&mut self, now: Instant, options: Options) -> Result<(), Diagnostic> {
        match self.loaded_program().filter(|program| program.manual_to_follow().is_some()) {
            Some(program) => self.start(now, program.reopened(&options)?),
            None => self.new_game(options),
        }
    }

    pub(super) fn start(&mut self, now: Instant, program: Program) -> Result<(), Diagnostic> {
        self.begin(now, program, false)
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
        self.begin(now, part, has_numbers && !loaded.is_guided())
    }

    /// Asks only if something is left to the player. A package sets itself up.
    fn begin(&mut self, now: Instant, program: Program, may_keep_numbers: bool) -> Result<(), Diagnostic> {
        let Some(manual) = program.manual_to_follow() else {
            self.open(now, program, Options::default())?;
            self.requests.push(Request::Show(Panel::Game));
            return Ok(());
        };
        let set_up = SetUp::read(manual);
        let suggested = || set_up.blanks().map(|blank| blank.suggestion.clone().unwrap_or_default()).collect();
        let last = self.last_start.as_ref().filter(|last| last.program.key() == program.key() && last.set_up == set_up);
        let answers: Vec<String> = last.map_or_else(suggested, |last| last.answers.clone());
        // A program whose manual gives no set-up may want numbers in the stack first.
        let is_plain = answers.is_empty() && set_up.unread().next().is_none() && (!set_up.is_empty() || last.is_some());
        // A part that fills no registers itself goes on from those of the part before.
        let keeps_numbers = may_keep_numbers.then(|| !set_up.has_keys_or_values());
        let starting = Starting { program, set_up, answers, presses_start: true, keeps_numbers };
        if is_plain && keeps_numbers.is_none() {
            return self.set_up(now, starting);
        }
        self.requests.push(Request::Decide(Decision::Start(Box::new(starting))));
        Ok(())
    }

    pub(super) fn set_up(&mut self, now: Instant, starting: Starting) -> Result<(), Diagnostic> {
        let Starting { program, set_up, answers, presses_start, keeps_numbers } = &starting;
        let keys = set_up.keys(answers, rand::random()).map_err(|why| Diagnostic::new(program.file(), why))?;
        if *keeps_numbers == Some(true) {
            self.open_steps(now, program)?;
        } else {
            self.open(now, program.clone(), Options::default())?;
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

    fn loaded_program(&self) -> Option<Program> {
        self.runner.lock().loaded().map(|loaded| loaded.program.without_state())
    }
}

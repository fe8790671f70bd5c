//! The analysis of what is in the calculator, which the steps, the registers and the Explain view share.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::analysis::explain::Explanation;
use crate::analysis::{Flow, Subject, Uses};
use crate::builtin::indirect;
use crate::calculator::Engine;
use crate::debugger::{subject_of, subject_of_page, varying_presets};
use crate::expression::Slot;

use crate::host::Session;
use crate::machine::Register;
use crate::package::Options;
use crate::program::Program;

/// A jump through a lower register counts it up or down.
const FIRST_STEADY: u8 = 7;
const MOST_PROGRAMS_NAMED: usize = 200;

/// What the user calls each program's registers, the program named last at the end.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Names(Vec<(String, BTreeMap<usize, String>)>);

impl Names {
    pub fn of(&self, session: &Session) -> impl Iterator<Item = (Register, &String)> {
        let own = self.0.iter().find(|(program, _)| *program == session.source_map().program);
        own.into_iter().flat_map(|(_, names)| names).filter_map(|(&index, name)| Some((Register::new(index)?, name)))
    }

    pub fn get(&self, session: &Session, register: Register) -> &str {
        self.of(session).find(|&(named, _)| named == register).map_or("", |(_, name)| name)
    }

    /// An empty name takes the old one away.
    pub fn set(&mut self, session: &Session, register: Register, name: &str) {
        let program = session.source_map().program.clone();
        let known = self.0.iter().position(|(other, _)| *other == program);
        let mut names = known.map(|index| self.0.remove(index).1).unwrap_or_default();
        names.insert(register.index(), name.to_owned());
        names.retain(|_, name| !name.is_empty());
        self.0.extend((!names.is_empty()).then_some((program, names)));
        self.0.drain(..self.0.len().saturating_sub(MOST_PROGRAMS_NAMED));
    }
}

#[derive(Default)]
pub struct Study {
    /// The loaded program, and what its files say of it.
    opened: Option<(Program, Subject)>,
    /// One for each page that is in view.
    explained: Vec<(usize, Rc<Explanation>)>,
    /// The steps of the debugger's history that have been looked through for indirect jumps.
    steps_seen: u64,
    /// The register whose uses are marked.
    pub chosen: Option<Register>,
}

impl Study {
    /// Worked out again only when the steps, their addresses or their names have changed.
    pub fn of(&mut self, session: &Session, names: &Names, page: usize) -> Rc<Explanation> {
        let last = self.explained.iter().find(|(known, _)| *known == page).map(|(_, last)| Rc::clone(last));
        let subject = self.subject(session, names, page, last.as_ref().map(|last| &last.flow));
        if let Some(last) = last.filter(|last| last.flow.subject == subject) {
            return last;
        }
        let explanation = Rc::new(Explanation::of(Flow::of(subject)));
        self.explained.retain(|(known, _)| *known != page);
        self.explained.insert(0, (page, Rc::clone(&explanation)));
        self.explained.truncate(3);
        explanation
    }

    /// What the loaded program's files say, with the user's names.
    fn opened(&mut self, session: &Session, names: &Names) -> Subject {
        let loaded = session.loaded();
        self.opened.take_if(|(known, _)| loaded.is_none_or(|loaded| !loaded.program.is(known)));
        if let (None, Some(loaded)) = (&self.opened, loaded) {
            self.opened = Some((loaded.program.clone(), as_opened(&loaded.program, &loaded.options)));
        }
        let mut subject = self.opened.as_ref().map(|(_, subject)| subject.clone()).unwrap_or_default();
        subject.names.extend(names.of(session).map(|(register, name)| (register, name.clone())));
        subject
    }

    fn subject(&mut self, session: &Session, names: &Names, page: usize, last: Option<&Flow>) -> Subject {
        let (calculator, opened) = (session.calculator(), self.opened(session, names));
        if let Some(page) = subject_of_page(calculator, session.source_map(), page) {
            return Subject { names: opened.names, ..page };
        }
        let now = Subject::in_calculator(calculator);
        // The chips' memory is in motion while they work.
        let last = last
            .filter(|last| last.subject.code == now.code || session.is_working() && last.subject.code == opened.code);
        let code = last.map_or(now.code.clone(), |last| last.subject.code.clone());
        let mut subject = Subject { code, model: now.model, ..opened };
        subject.forget_steps_past_the_end();
        if let Some(last) = last {
            let is_secret = session.masks().hides_workings();
            take_keyed_addresses(&mut subject, last, (!session.is_working() && !is_secret).then_some(&now));
            subject.seen.clone_from(&last.subject.seen);
            if !is_secret && !last.computed.is_empty() {
                self.take_sightings(&mut subject, session, last);
            }
        } else {
            self.steps_seen = 0;
        }
        subject
    }

    fn take_sightings(&mut self, subject: &mut Subject, session: &Session, last: &Flow) {
        let (steps, end) = session.debugger().recent_steps(self.steps_seen.saturating_sub(1));
        self.steps_seen = end;
        let steps: Vec<usize> = steps.map(|address| address.step()).collect();
        for pair in steps.windows(2).filter(|pair| last.computed.contains(pair[0])) {
            subject.take_sighting(pair[0], pair[1]);
        }
    }
}

/// Without the presets that differ from game to game, which may be its secrets.
fn as_opened(program: &Program, options: &Options) -> Subject {
    let program = program.without_state();
    // Python from a saved state would have to be compiled again, and its steps might then differ.
    let loaded = (!program.is_python() || program.listing().is_some()).then(|| program.load(&Engine::Builtin, options));
    let Some(Ok(calculator)) = loaded else { return Subject::default() };
    let mut subject = subject_of(&program, &calculator);
    varying_presets(&program).iter().for_each(|slot| _ = subject.presets.remove(slot));
    subject
}

/// A register that jumps go through and no step writes has been keyed by the user, if it is not as it was loaded.
fn take_keyed_addresses(subject: &mut Subject, last: &Flow, now: Option<&Subject>) {
    for register in Register::all(subject.model) {
        let uses = Uses::of(last, register);
        if !uses.jumps.is_empty() && uses.writes.is_empty() && register.index() >= FIRST_STEADY.into() {
            let held = now.unwrap_or(&last.subject).preset(register);
            // A jump pads the number with zeros, and it is still the same address.
            let known = [subject.preset(register), last.subject.preset(register)].into_iter().flatten();
            let number = held.map(|held| {
                known
                    .into_iter()
                    .find(|&known| indirect::modified(known, FIRST_STEADY) == indirect::modified(held, FIRST_STEADY))
                    .unwrap_or(held)
            });
            if let Some(number) = number.filter(|&number| subject.preset(register) != Some(number)) {
                subject.presets.insert(Slot::Register(register), number);
                subject.keyed.insert(register);
            }
        }
    }
}

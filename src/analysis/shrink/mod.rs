//! Finds shorter steps that do the same.
//!
//! Each rewrite is argued from the flow and from what is live. It is then played against the original, and dropped
//! if any stop differs.

mod calls;
mod jumps;
mod local;
mod play;
mod sharing;
mod site;
mod spare;
mod symbolic;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::ops::Range;

use play::Record;
use site::{Rewrite, Site};

use super::edit::Rearranged;
use super::edit::pointers::Care;
use super::flow::Flow;
use super::liveness::Live;
use super::step_set::StepSet;
use super::subject::{Subject, address, addresses};
use crate::expression::Slot;
use crate::machine::{Register, StackRegister, Text, text};

type Finder = fn(&Site) -> Vec<Rewrite>;

/// Those that cost nothing come first, and then those that cost time or a register. Rewrites of one stage compete.
const STAGES: [&[Finder]; 6] = [
    &[jumps::dead_steps],
    &[jumps::shorter_jumps, sharing::shared_tails],
    &[local::shorter_runs, calls::shared_lead_ins, calls::shared_lead_outs],
    &[sharing::repeats],
    &[spare::held_numbers, spare::held_addresses, sharing::repeats_through_register],
    &[jumps::bare_returns],
];

/// What a rewrite must leave as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    /// What the user may look at when the program stops.
    pub seen: Vec<StackRegister>,
    pub may_take_registers: bool,
    /// The user knows that no indirect step reaches these.
    pub spare: BTreeSet<Register>,
    /// The addresses that a manual gives, to start at or to key into registers, may change.
    pub may_move_set_up: bool,
    /// Steps that nothing leads to go even if they look made to be started by hand.
    pub drops_unreached: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            seen: StackRegister::ALL.to_vec(),
            may_take_registers: true,
            spare: BTreeSet::new(),
            may_move_set_up: false,
            drops_unreached: false,
        }
    }
}

/// A rewrite that has passed its checks.
#[derive(Clone, Debug)]
pub struct Suggestion {
    pub at: Range<usize>,
    pub saved: usize,
    pub words: Text,
    pub result: Rearranged,
}

pub struct Shrunk {
    pub subject: Subject,
    /// In order. Each has the addresses of the listing that the one before left.
    pub applied: Vec<Suggestion>,
    /// The steps that can be reached only by hand, and where they are now.
    pub entrances: Vec<(usize, usize)>,
    pub checks: Checks,
}

/// What stood in the way, and how well the rest was tried.
#[derive(Clone, Debug, Default)]
pub struct Checks {
    pub obstacles: Vec<Text>,
    /// Rewrites that seeded play told from the original.
    pub dropped: usize,
    pub stops: usize,
    /// How many of the original's instructions play has run, and how many it has.
    pub coverage: (usize, usize),
}

impl Suggestion {
    /// `03–07`.
    pub fn addresses(&self) -> String {
        let (first, last) = (address(self.at.start), address(self.at.end - 1));
        if first == last { first.to_string() } else { format!("{first}–{last}") }
    }
}

/// Each rewrite that can be made to the listing as it stands, the largest saving first.
pub fn suggestions(subject: &Subject, rules: &Rules) -> (Vec<Suggestion>, Checks) {
    let mut shrinker = Shrinker::new(subject.clone(), rules, subject.starts.len());
    let mut found: Vec<Suggestion> = Vec::new();
    for candidate in shrinker.candidates(&STAGES.concat()) {
        let is_known = |known: &Suggestion| {
            let overlaps = known.at.start < candidate.at.end && candidate.at.start < known.at.end;
            let takes_register = |each: &Suggestion| each.result.subject.presets.len() > subject.presets.len();
            known.result.subject.code == candidate.result.subject.code
                || overlaps && takes_register(known) == takes_register(&candidate)
        };
        if !found.iter().any(is_known) && shrinker.plays_alike(&candidate) {
            found.push(candidate);
        }
    }
    (found, shrinker.checks)
}

pub fn shrink(subject: &Subject, rules: &Rules) -> Shrunk {
    let (mut start, own_starts) = (subject.clone(), subject.starts.len());
    let site = Site::of(Flow::of(subject.clone()), Live::STACK, &rules.spare);
    if !rules.drops_unreached && site.flow.computed.is_empty() {
        let entrances = jumps::unreached_runs(&site).into_iter().filter(|&(_, is_entrance)| is_entrance);
        start
            .starts
            .extend(entrances.flat_map(|(cells, _)| site.flow.strays.iter().filter(move |step| cells.contains(step))));
    }
    let mut shrinker = Shrinker::new(start, rules, own_starts);
    let mut applied = Vec::new();
    while let Some(next) = STAGES.iter().find_map(|stage| shrinker.best(stage)) {
        shrinker.accept(&next);
        applied.push(next);
    }
    let subject = shrinker.site.flow.subject;
    let entrances = shrinker.original.starts.iter().copied().zip(subject.starts.iter().copied()).collect();
    Shrunk { subject, applied, entrances, checks: shrinker.checks }
}

/// What rules out every rewrite, or a whole kind of them.
fn lasting_obstacles(site: &Site, rules: &Rules) -> Vec<Text> {
    let flow = &site.flow;
    if flow.subject.has_varying_steps {
        return vec![text!(
            "its settings or its set-up put other steps in, so no rewrite can be checked for them all",
            "настройки или подготовка меняют шаги, и проверить замену для всех случаев нельзя",
        )];
    }
    if flow.computed.is_empty() {
        return spare::doubt(site).filter(|_| rules.may_take_registers).into_iter().collect();
    }
    let through = flow.computed.iter().filter_map(|jump| flow.instruction(jump).pointer());
    let registers: BTreeSet<Register> = through.map(|pointer| pointer.register).collect();
    let names = registers.into_iter().map(|register| flow.subject.name_of(register)).collect::<Vec<_>>().join(", ");
    let jumps = addresses(flow.computed.iter());
    vec![text!(
        "the address in {names} (jump at {jumps}) is computed or has no preset, so no step can move",
        "адрес в {names} (переход на шаге {jumps}) вычисляется или не задан, поэтому сдвигать шаги нельзя",
    )]
}

struct Shrinker<'a> {
    rules: &'a Rules,
    seen: Live,
    original: Subject,
    /// How many of the starts are the manual's.
    own_starts: usize,
    site: Site,
    /// The steps that stand for the original's watched ones.
    flashing: StepSet,
    /// Made when it is first needed, of the original.
    record: Option<Record>,
    /// What play has refused, so that it is not played again.
    refused: Vec<Text>,
    checks: Checks,
}

impl<'a> Shrinker<'a> {
    fn new(mut original: Subject, rules: &'a Rules, own_starts: usize) -> Self {
        if rules.may_move_set_up {
            original.keyed.retain(|&register| !original.presets.contains_key(&Slot::Register(register)));
        }
        let seen = rules.seen.iter().map(|&place| Live::place(place as usize)).fold(Live::place(0), Live::or);
        let site = Site::of(Flow::of(original.clone()), seen, &rules.spare);
        let (flashing, checks) =
            (site.flashing, Checks { obstacles: lasting_obstacles(&site, rules), ..Checks::default() });
        Self { rules, seen, original, own_starts, site, flashing, record: None, refused: Vec::new(), checks }
    }

    fn best(&mut self, finders: &[Finder]) -> Option<Suggestion> {
        self.candidates(finders).into_iter().find(|candidate| self.plays_alike(candidate))
    }

    /// The rewrites whose addresses can all follow, the largest saving first.
    fn candidates(&mut self, finders: &[Finder]) -> Vec<Suggestion> {
        let flow = &self.site.flow;
        let mut found = Vec::new();
        if !flow.computed.is_empty() || flow.subject.has_varying_steps {
            return found;
        }
        for Rewrite { plan, at, words } in finders.iter().flat_map(|finder| finder(&self.site)) {
            let saved = flow.subject.code.len().saturating_sub(plan.cells().len());
            if saved == 0 || !(self.rules.may_take_registers || plan.holdings.is_empty()) {
                continue;
            }
            let result = Rearranged::of(flow, &plan, Care::Stack);
            let obstacle = result.obstacles.first().cloned().or_else(|| self.moved_start(&result.subject));
            match obstacle {
                None => found.push(Suggestion { at, saved, words, result }),
                Some(obstacle) if flow.subject == self.original && !self.checks.obstacles.contains(&obstacle) => {
                    self.checks.obstacles.push(obstacle);
                }
                Some(_) => {}
            }
        }
        found.sort_by_key(|suggestion| (std::cmp::Reverse(suggestion.saved), suggestion.at.len()));
        found
    }

    fn moved_start(&self, rewritten: &Subject) -> Option<Text> {
        let mut starts = self.original.starts.iter().zip(&rewritten.starts).take(self.own_starts);
        let start = address(*starts.find(|(old, new)| old != new && !self.rules.may_move_set_up)?.0);
        Some(text!("the manual says to start at {start}", "в инструкции указан пуск с адреса {start}"))
    }

    fn flashing_in(&self, result: &Rearranged) -> StepSet {
        let is_flashing = |&step: &usize| result.origins[step].is_some_and(|old| self.flashing.contains(old));
        (0..result.origins.len()).filter(is_flashing).collect()
    }

    fn plays_alike(&mut self, candidate: &Suggestion) -> bool {
        if self.refused.contains(&candidate.words) {
            return false;
        }
        let flashing = self.flashing_in(&candidate.result);
        let record = self.record.get_or_insert_with(|| {
            let record = Record::of(&self.site, self.seen);
            let covered = self.site.steps().filter(|&step| record.covered.contains(step)).count();
            (self.checks.stops, self.checks.coverage) = (record.stops(), (covered, self.site.steps().count()));
            record
        });
        let is_alike = record.is_matched_by(&self.original, &candidate.result.subject, flashing);
        if !is_alike {
            self.checks.dropped += 1;
            self.refused.push(candidate.words.clone());
        }
        is_alike
    }

    fn accept(&mut self, suggestion: &Suggestion) {
        self.flashing = self.flashing_in(&suggestion.result);
        self.site = Site::of(Flow::of(suggestion.result.subject.clone()), self.seen, &self.rules.spare);
    }
}

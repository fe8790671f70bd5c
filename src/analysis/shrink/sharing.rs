//! Steps that stand twice: a tail that two ways share, or a repeat that can be a subroutine.

use std::collections::BTreeMap;
use std::ops::Range;

use super::site::{Rewrite, Site};
use super::spare::spare_for_address;
use crate::analysis::edit::plan::{Cell, Holding, NEW_MARK};
use crate::analysis::flashes::reach;
use crate::analysis::instruction::{Instruction, When, code};
use crate::analysis::step_set::STEPS;
use crate::analysis::subject::{address, addresses};
use crate::machine::{Register, text};

/// The return stack has five levels, and using the last leaves residue in it.
const DEEPEST_CALL: usize = 4;

pub fn shared_tails(site: &Site) -> Vec<Rewrite> {
    let is_exit =
        |&step: &usize| matches!(site.instruction(step), Instruction::Return | Instruction::Jump(When::Always, _));
    let exits: Vec<usize> = site.steps().filter(is_exit).collect();
    let mut rewrites = Vec::new();
    for &exit in &exits {
        let twins = exits.iter().copied().filter(|&other| other != exit && is_same(site, exit, other));
        // The steps that run into a jump's target end as it does.
        let target = site.plain_jump(exit).map(|(_, target)| target).filter(|&target| site.takes_jump(target));
        rewrites.extend(twins.chain(target).filter_map(|other| shared_tail(site, exit, other)));
    }
    rewrites
}

/// A package tells its stops apart by their labels.
fn is_same(site: &Site, one: usize, other: usize) -> bool {
    let subject = &site.flow.subject;
    let is_named = |step: usize| {
        site.instruction(step) == Instruction::Stop && subject.label_at(step).is_some_and(|name| !name.starts_with('L'))
    };
    subject.code.get(one..site.end(one)) == subject.code.get(other..site.end(other))
        && !is_named(one)
        && !is_named(other)
}

/// Replaces the steps up to `exit` with a jump to those up to `other`.
fn shared_tail(site: &Site, exit: usize, other: usize) -> Option<Rewrite> {
    let mut pairs = vec![(exit, other)];
    while let Some(&(own, kept)) = pairs.last()
        && let (Some(own), Some(kept)) = (site.previous(own), site.previous(kept))
        && is_same(site, own, kept)
        && !(own..=exit).contains(&other)
        && !(kept..=other).contains(&exit)
    {
        pairs.push((own, kept));
    }
    let end = site.end(exit);
    let fits = |&(own, kept): &(usize, usize)| {
        site.is_free(own..end) && site.takes_jump(own) && !(kept..=other).any(|step| site.flashing.contains(step))
    };
    pairs.truncate(pairs.iter().rposition(fits)? + 1);
    let (first, kept) = pairs[pairs.len() - 1];
    if end - first <= 2 || (first..end).contains(&other) {
        return None;
    }
    let mut plan = site.plan();
    // Jumps into the middle go to the same place in the other copy.
    pairs[..pairs.len() - 1].iter().for_each(|&(own, kept)| plan.redirect(own, kept));
    plan.replace(first..end, Cell::jump(When::Always, kept));
    let (steps, kept) = (site.spelled(first..end), address(kept));
    let words = text!(
        "`{steps}` is done at {kept} too, and a jump there is shorter",
        "`{steps}` выполняется и с шага {kept}, а переход туда короче"
    );
    Some(Rewrite { plan, at: first..end, words })
}

pub fn repeats(site: &Site) -> Vec<Rewrite> {
    subroutines(site, None)
}

/// The same with calls through a spare register, which pays for shorter repeats.
pub fn repeats_through_register(site: &Site) -> Vec<Rewrite> {
    spare_for_address(site).map_or_else(Vec::new, |register| subroutines(site, Some(register)))
}

fn subroutines(site: &Site, through: Option<Register>) -> Vec<Rewrite> {
    let code = &site.flow.subject.code;
    let (depths, has_bare_return) = (depths(site), site.has_bare_return());
    let is_inner: Vec<bool> = (0..code.len()).map(|step| site.is_only_run_into(step)).collect();
    // Leaving a subroutine at a stop would leave its address where a bare `В/О` finds it.
    let may_share = |step: usize| match site.instruction(step) {
        Instruction::Stop => !has_bare_return && is_same(site, step, step) && site.flow.next(step).is_some(),
        instruction => instruction.runs_on(),
    };
    let mut found: BTreeMap<&[u8], Vec<Range<usize>>> = BTreeMap::new();
    for first in site.steps().filter(|&first| site.takes_jump(first) && depths[first] < DEEPEST_CALL) {
        let is_part =
            |&last: &usize| may_share(last) && (last == first || is_inner[last]) && site.is_free(first..last + 1);
        for end in (first..code.len() - 1).take_while(is_part).map(|last| last + 1) {
            let places = found.entry(&code[first..end]).or_default();
            let is_apart = places.last().is_none_or(|before| before.end <= first);
            if is_apart && !site.is_after_risk(end) && site.shows_unnoticed(end, site.live_before(end)) {
                places.push(first..end);
            }
        }
    }
    found.values().filter(|places| places.len() > 1).filter_map(|places| subroutine(site, places, through)).collect()
}

fn subroutine(site: &Site, places: &[Range<usize>], through: Option<Register>) -> Option<Rewrite> {
    let (length, call_length) = (places[0].len(), if through.is_some() { 1 } else { 2 });
    // One that ends a subroutine can be called where it stands.
    let home = places.iter().find(|place| site.instruction(place.end) == Instruction::Return);
    let calls: Vec<&Range<usize>> = places.iter().filter(|&place| Some(place) != home).collect();
    if calls.len() * length <= calls.len() * call_length + if home.is_some() { 0 } else { length + 1 } {
        return None;
    }
    let mut plan = site.plan();
    let mut body = plan.copy(places[0].clone());
    let mark = home.map_or(NEW_MARK, |home| home.start);
    let call = match through {
        Some(register) => vec![Cell::new(When::Call.through(register)?)],
        None => Cell::jump(When::Call, mark),
    };
    plan.holdings.extend(through.map(|register| (register, Holding::Address(mark))));
    calls.iter().rev().for_each(|&place| plan.replace(place.clone(), call.clone()));
    if home.is_none() {
        body[0].marks.push(NEW_MARK);
        body.push(Cell::new(code::RETURN));
        let is_exit =
            |&step: &usize| matches!(site.instruction(step), Instruction::Return | Instruction::Jump(When::Always, _));
        let last = site.steps().last()?;
        let at = match site.steps().filter(is_exit).last() {
            Some(exit) => plan.position(site.end(exit) - 1) + 1,
            None if site.flow.next(last).is_none() => plan.cells().len(),
            None => return None,
        };
        plan.insert(at, body);
    }
    let (steps, starts) = (site.spelled(places[0].clone()), addresses(places.iter().map(|place| place.start)));
    let words = match through {
        Some(register) => text!(
            "`{steps}` stands at {starts}, and can be a subroutine whose address is in spare register {register}",
            "`{steps}` стоит на {starts} и может стать подпрограммой с адресом в свободном регистре {register}",
        ),
        None => text!(
            "`{steps}` stands at {starts}, and can be a subroutine",
            "`{steps}` стоит на {starts} и может стать подпрограммой"
        ),
    };
    Some(Rewrite { plan, at: calls[0].clone(), words })
}

/// For each step, how many calls may be waiting for their return. One that can never return waits for nothing.
fn depths(site: &Site) -> Vec<usize> {
    let flow = &site.flow;
    let is_return = |step: usize| site.instruction(step) == Instruction::Return;
    let awaits = |step: usize| {
        let (later, callers) = (reach(flow, step, &|_| true), flow.facts(step).callers);
        let is_returned_to = |&call: &usize| {
            later.iter().chain([step]).any(|back| is_return(back) && flow.facts(back).callers.contains(call))
        };
        (step, callers.iter().filter(is_returned_to).collect::<Vec<_>>())
    };
    let waiting: Vec<(usize, Vec<usize>)> =
        flow.steps().filter(|&step| !flow.facts(step).callers.is_empty()).map(awaits).collect();
    let mut depths = vec![0; STEPS];
    for _ in 0..DEEPEST_CALL {
        for (step, calls) in &waiting {
            depths[*step] = calls.iter().map(|&call| depths[call] + 1).max().unwrap_or(0).min(DEEPEST_CALL);
        }
    }
    depths
}

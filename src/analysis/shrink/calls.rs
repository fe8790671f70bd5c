//! A step that all the calls of a subroutine have before them, or after them, can stand once in the subroutine.

use std::collections::BTreeMap;

use super::jumps::is_tidy;
use super::site::{Rewrite, Site};
use crate::analysis::edit::plan::NEW_MARK;
use crate::analysis::instruction::{Instruction, When};
use crate::analysis::step_set::StepSet;
use crate::analysis::subject::{address, addresses};
use crate::machine::text;

/// `ИП1 ПП a … ИП1 ПП a` calls a new entrance, `ИП1` just before `a`. Plain jumps can share a step in the same way.
pub fn shared_lead_ins(site: &Site) -> Vec<Rewrite> {
    let mut found: BTreeMap<(usize, u8), Vec<usize>> = BTreeMap::new();
    for jump in site.steps() {
        if let Some((When::Call | When::Always, target)) = site.plain_jump(jump)
            && let Some(before) = site.previous(jump).filter(|&before| site.instruction(before).runs_on())
            && site.is_only_run_into(jump)
            && site.is_free(before..site.end(jump))
            && !site.is_after_risk(jump)
            && site.takes_jump(before)
            && site.passes_unnoticed(jump, site.live_before(target))
        {
            found.entry((target, site.flow.subject.code[before])).or_default().push(jump);
        }
    }
    found.into_iter().filter_map(|((target, _), jumps)| lead_in(site, target, &jumps)).collect()
}

fn lead_in(site: &Site, target: usize, jumps: &[usize]) -> Option<Rewrite> {
    let flow = &site.flow;
    let ways_in: Vec<usize> = flow.steps().filter(|&step| flow.targets(step).contains(target)).collect();
    // A register's address follows the old entrance, so that must move for all the jumps or for none.
    let is_for_all = ways_in == jumps && !flow.roots().contains(target);
    let jumps: Vec<usize> =
        jumps.iter().copied().filter(|&jump| is_for_all || site.instruction(jump).pointer().is_none()).collect();
    if jumps.len() < 2 || target <= 1 || site.previous(target).is_some() || !site.is_free(target..target + 1) {
        return None;
    }
    let mut plan = site.plan();
    let mut step = plan.copy(jumps[0] - 1..jumps[0]);
    step[0].marks.push(NEW_MARK);
    if !is_for_all {
        jumps.iter().for_each(|&jump| plan.aim(jump + 1, NEW_MARK));
    }
    plan.insert(target, step);
    if is_for_all {
        plan.redirect(target + 1, target);
    }
    for &jump in &jumps {
        let at = plan.position(jump - 1);
        plan.replace(at..at + 1, Vec::new());
    }
    let at = jumps[0] - 1..jumps[0];
    let (step, places, target) =
        (site.spelled(at.clone()), addresses(jumps.iter().map(|jump| jump - 1)), address(target));
    let words = text!(
        "`{step}` at {places} always leads to {target}, and can stand once before it",
        "за `{step}` на {places} всегда идёт переход на {target}, и команда может стоять один раз перед ним",
    );
    Some(Rewrite { plan, at, words })
}

/// `ПП a П1 … ПП a П1` stores before the `В/О`.
pub fn shared_lead_outs(site: &Site) -> Vec<Rewrite> {
    let returns: Vec<usize> = site.steps().filter(|&step| site.instruction(step) == Instruction::Return).collect();
    returns.iter().filter_map(|&back| lead_out(site, back, &returns)).collect()
}

fn lead_out(site: &Site, back: usize, returns: &[usize]) -> Option<Rewrite> {
    let (flow, facts) = (&site.flow, site.flow.facts(back));
    let calls: StepSet = facts.callers;
    let places: Vec<usize> = calls.iter().map(|call| site.end(call)).collect();
    let has_one_end =
        |call: usize| returns.iter().all(|&other| other == back || !flow.facts(other).callers.contains(call));
    let is_shared = |&place: &usize| {
        site.is_free(place..place + 1)
            && flow.subject.code[place] == flow.subject.code[places[0]]
            && site.instruction(place).runs_on()
            && flow.predecessors(place).only() == Some(back)
            && site.is_only_run_into(place)
            && !site.is_after_risk(place + 1)
            && site.shows_unnoticed(back, site.live_before(place))
            && site.shows_unnoticed(place + 1, site.live_before(place + 1))
    };
    let is_own = !facts.is_outermost && calls.iter().all(|call| has_one_end(call) && is_tidy(site, call));
    if places.len() < 2 || !is_own || !site.is_free(back..back + 1) || !places.iter().all(is_shared) {
        return None;
    }
    let at = places[0]..places[0] + 1;
    let mut plan = site.plan();
    plan.insert(back, plan.copy(at.clone()));
    plan.redirect(back + 1, back);
    for &place in &places {
        let at = plan.position(place);
        plan.replace(at..at + 1, Vec::new());
    }
    let (step, places, back) = (site.spelled(at.clone()), addresses(places), address(back));
    let words = text!(
        "`{step}` at {places} follows every call, and can stand once before the `В/О` at {back}",
        "`{step}` на {places} стоит после каждого вызова и может стоять один раз перед `В/О` на шаге {back}",
    );
    Some(Rewrite { plan, at, words })
}

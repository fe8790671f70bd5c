//! Numbers and addresses that a register which nothing uses can hold.

use std::collections::BTreeMap;
use std::ops::Range;

use super::jumps::may_go_through;
use super::local::word_at;
use super::site::{Rewrite, Site};
use crate::analysis::edit::plan::{Cell, Holding};
use crate::analysis::facts::Entry;
use crate::analysis::instruction::{Instruction, X, code};
use crate::analysis::liveness::Live;
use crate::analysis::subject::{address, addresses};
use crate::analysis::uses::Uses;
use crate::machine::{Number, Register, Text, text};

/// A jump through a lower register changes it.
const FIRST_STEADY_REGISTER: usize = 7;

/// The registers that no step names, each with the indirect steps that may reach it all the same.
fn unnamed_registers(site: &Site) -> impl Iterator<Item = (Register, Vec<usize>)> {
    let subject = &site.flow.subject;
    // `К П→x 4` is often there only to count, and what it recalls is never seen.
    let matters = |&cell: &usize| {
        let is_unseen = |step: usize| {
            matches!(site.instruction(step), Instruction::RecallThrough(_))
                && !site.live_after(step).has(Live::place(X).or(Live::X2))
                && !site.flashing.contains(step)
        };
        !site.flow.steps().filter(|&step| subject.cell(step) == cell).all(is_unseen)
    };
    Register::all(subject.model).filter_map(move |register| {
        let uses = Uses::of(&site.flow, register);
        let is_claimed = subject.preset(register).is_some() || subject.names.contains_key(&register);
        let doubts = uses.unsure.iter().filter(matters).filter(|_| !site.out_of_reach.contains(&register));
        (uses.all().is_empty() && !is_claimed && !subject.keyed.contains(&register))
            .then(|| (register, doubts.collect()))
    })
}

/// From the lowest.
fn spare_registers(site: &Site) -> impl Iterator<Item = Register> {
    unnamed_registers(site).filter(|(_, doubts)| doubts.is_empty()).map(|(register, _)| register)
}

/// Why registers that look spare are left alone.
pub fn doubt(site: &Site) -> Option<Text> {
    let doubted: Vec<_> = unnamed_registers(site).filter(|(_, doubts)| !doubts.is_empty()).collect();
    let steps = addresses(doubted.first()?.1.iter().copied());
    let names = doubted.iter().map(|(register, _)| format!("r{register}")).collect::<Vec<_>>().join(", ");
    Some(text!(
        "{names} may be reached indirectly at {steps}, and cannot be taken as spare",
        "косвенное обращение на {steps} может затронуть {names}, поэтому занять их нельзя",
    ))
}

pub fn spare_for_address(site: &Site) -> Option<Register> {
    spare_registers(site).find(|register| register.index() >= FIRST_STEADY_REGISTER)
}

pub fn held_numbers(site: &Site) -> Vec<Rewrite> {
    let Some(register) = spare_registers(site).next() else { return Vec::new() };
    let mut found: BTreeMap<String, (Number, Vec<Range<usize>>)> = BTreeMap::new();
    for (number, cells) in site.steps().filter_map(|step| recallable(site, step)).filter(|(_, cells)| cells.len() > 1) {
        found.entry(number.to_picture()).or_insert((number, Vec::new())).1.push(cells);
    }
    let rewrite = |(shown, (number, places)): (String, (Number, Vec<Range<usize>>))| {
        let mut plan = site.plan();
        plan.holdings.push((register, Holding::Number(number)));
        let recall = Cell::new(code::RECALL | register.index() as u8);
        places.iter().rev().for_each(|cells| plan.replace(cells.clone(), vec![recall.clone()]));
        let starts = addresses(places.iter().map(|cells| cells.start));
        let words = text!(
            "spare register {register} can hold the number {shown}, typed at {starts}",
            "число {shown}, которое набирается на {starts}, можно хранить в свободном регистре {register}",
        );
        Rewrite { plan, at: places[0].clone(), words }
    };
    found.into_iter().map(rewrite).collect()
}

/// The number typed from this step, and the cells that a recall would stand for, with any `В↑` before it.
fn recallable(site: &Site, step: usize) -> Option<(Number, Range<usize>)> {
    let word = word_at(site, step)?;
    let (number, end) = (word.number?, step + word.codes.len());
    let first = match site.previous(step) {
        _ if site.flow.facts(step).entry == Entry::LIFTS => step,
        Some(before) if site.instruction(before) == Instruction::Enter && site.is_only_run_into(step) => before,
        _ => return None,
    };
    let is_noticed = site.live_after(end - 1).has(Live::X2.or(Live::LIFT));
    (site.is_free(first..end) && !is_noticed).then_some((number, first..end))
}

pub fn held_addresses(site: &Site) -> Vec<Rewrite> {
    let Some(register) = spare_for_address(site) else { return Vec::new() };
    let mut found: BTreeMap<usize, Vec<(usize, u8)>> = BTreeMap::new();
    for step in site.steps().filter(|&step| may_go_through(site, step) && site.is_free(step..step + 2)) {
        if let Some((when, target)) = site.plain_jump(step) {
            found.entry(target).or_default().extend(when.through(register).map(|byte| (step, byte)));
        }
    }
    let rewrite = |(target, jumps): (usize, Vec<(usize, u8)>)| {
        let mut plan = site.plan();
        plan.holdings.push((register, Holding::Address(target)));
        jumps.iter().rev().for_each(|&(step, byte)| plan.replace(step..step + 2, vec![Cell::new(byte)]));
        let (target, steps) = (address(target), addresses(jumps.iter().map(|&(step, _)| step)));
        let words = text!(
            "spare register {register} can hold the address {target}, for the jump at {steps}",
            "адрес {target} для перехода на шаге {steps} можно хранить в свободном регистре {register}",
        );
        Rewrite { plan, at: jumps[0].0..jumps[0].0 + 2, words }
    };
    found.into_iter().map(rewrite).collect()
}

//! Turns a plan back into steps. Addresses follow their steps, and those that cannot are named.

use std::collections::BTreeMap;

use super::plan::{Holding, Mark, Plan};
use super::pointers::{Care, HeldAddress, held_addresses};
use crate::analysis::facts::Source;
use crate::analysis::flow::{BARE_RETURN, Flow};
use crate::analysis::instruction::Instruction;
use crate::analysis::subject::{Subject, address};
use crate::builtin::indirect::pointer_to;
use crate::expression::Slot;
use crate::machine::{Address, Language, Text, text};

#[derive(Clone, Debug)]
pub struct Rearranged {
    pub subject: Subject,
    /// For each new cell, the step that it was.
    pub origins: Vec<Option<usize>>,
    /// What could not follow, and so may now lead elsewhere.
    pub obstacles: Vec<Text>,
}

impl Rearranged {
    pub fn of(flow: &Flow, plan: &Plan, care: Care) -> Self {
        let (old, places) = (&flow.subject, plan.places());
        let byte = |cell: &super::plan::Cell| cell.target.map_or(cell.byte, |mark| Address::of_step(places[&mark]).0);
        let moved = |step: &usize| places.get(step).copied().unwrap_or(*step);
        let mut subject = Subject {
            code: plan.cells().iter().map(byte).collect(),
            starts: old.starts.iter().map(moved).collect(),
            labels: old.labels.iter().map(|(name, step)| (name.clone(), moved(step))).collect(),
            comments: BTreeMap::new(),
            seen: BTreeMap::new(),
            ..old.clone()
        };
        for (step, comments) in &old.comments {
            let kept = subject.comments.entry(moved(step)).or_default();
            kept.above.extend_from_slice(&comments.above);
            kept.beside.extend_from_slice(&comments.beside);
        }
        let origins = plan.cells().iter().map(|cell| cell.origin).collect();
        let mut new = Self { subject, origins, obstacles: Vec::new() };
        for &(register, holding) in &plan.holdings {
            let number = match holding {
                Holding::Number(number) => Some(number),
                Holding::Address(mark) => pointer_to(places[&mark], 0),
            };
            new.subject.presets.extend(number.map(|number| (Slot::Register(register), number)));
        }
        for held in held_addresses(flow, care) {
            new.follow(flow, &held, moved(&held.target));
        }
        new.check_computed_jumps(flow, &places);
        new.check_tricks(flow, &places);
        for &step in old.named_by_package.iter().filter(|&step| moved(step) != *step) {
            let (step, now) = (address(step), address(moved(&step)));
            new.obstacles.push(text!(
                "the package names step {step} by its address, which becomes {now}",
                "пакет называет шаг {step} по адресу, а он станет {now}",
            ));
        }
        new
    }

    fn position(&self, origin: usize) -> Option<usize> {
        self.origins.iter().position(|&known| known == Some(origin))
    }

    fn follow(&mut self, flow: &Flow, held: &HeldAddress, now: usize) {
        if now == held.target || flow.subject.is_dark(held.target) {
            return;
        }
        let Some(why) = held.fixed_by.clone().or_else(|| self.rewrite(flow, held, now).err()) else { return };
        let (english, russian) = (why.get(Language::English), why.get(Language::Russian));
        let (jump, target, number) = (address(held.jump), address(held.target), flow.number(held.source).to_picture());
        let place = match held.source {
            Source::Preset(register) => flow.subject.name_of(register),
            Source::Typed(last) => address(flow.first_digit(last)).to_string(),
        };
        self.obstacles.push(text!(
            "the jump at {jump} leads to {target} by the number {number} ({place}), which cannot follow: {english}",
            "переход на шаге {jump} ведёт на {target} по числу {number} ({place}), а его не изменить: {russian}",
        ));
    }

    fn rewrite(&mut self, flow: &Flow, held: &HeldAddress, now: usize) -> Result<(), Text> {
        let unfit = || text!("the new address does not fit there", "новый адрес там не помещается");
        let number = pointer_to(now, held.change).ok_or_else(unfit)?;
        match held.source {
            Source::Preset(register) => _ = self.subject.presets.insert(Slot::Register(register), number),
            Source::Typed(last) => {
                let mut rest = number.to_whole().ok_or_else(unfit)?;
                let digits = flow.first_digit(last)..=last;
                let cells: Vec<usize> = digits.filter_map(|step| self.position(step)).collect();
                if cells.len() < rest.to_string().len() {
                    return Err(unfit());
                }
                for cell in cells.into_iter().rev() {
                    self.subject.code[cell] = (rest % 10) as u8;
                    rest /= 10;
                }
            }
        }
        Ok(())
    }

    fn check_computed_jumps(&mut self, flow: &Flow, places: &BTreeMap<Mark, usize>) {
        let Some(first) = (0..flow.subject.code.len()).find(|step| places[step] != *step).map(address) else { return };
        let mut by_register: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for jump in flow.computed.iter().filter(|&jump| self.position(flow.subject.cell(jump)).is_some()) {
            let name = flow.instruction(jump).pointer().map(|pointer| flow.subject.name_of(pointer.register));
            by_register.entry(name.unwrap_or_default()).or_default().push(jump);
        }
        self.obstacles.extend(by_register.into_iter().map(|(name, jumps)| {
            let jumps = crate::analysis::subject::addresses(jumps);
            text!(
                "the address in {name} (jump at {jumps}) is computed or has no preset, and cannot follow a step from {first} on",
                "адрес в {name} (переход на шаге {jumps}) вычисляется или не задан, и за шагами начиная с {first} не последует",
            )
        }));
    }

    /// Tricks that depend on where a cell is.
    fn check_tricks(&mut self, flow: &Flow, places: &BTreeMap<Mark, usize>) {
        let old = &flow.subject;
        let has_moved = |cell: usize| cell < old.code.len() && self.origins.get(cell) != Some(&Some(cell));
        let wraps = |step: usize| !old.is_dark(step) && flow.next(step).is_some_and(|next| old.is_dark(next));
        let is_displaced = |&step: &usize| {
            let size = flow.instruction(step).size();
            (old.is_dark(step) || wraps(step)) && (0..size).any(|offset| has_moved(old.cell(step + offset)))
        };
        let mut found = Vec::new();
        if let Some(step) = flow.steps().find(is_displaced) {
            let (dark, cell) = (address(if wraps(step) { old.after(step) } else { step }), address(old.cell(step)));
            found.push(text!(
                "the program runs through the dark address {dark}, which needs step {cell} to stay where it is",
                "программа проходит через тёмный адрес {dark}, а для этого шаг {cell} должен остаться на месте",
            ));
        }
        let second_cells = flow.second_cells();
        for cell in flow.steps().map(|step| old.cell(step)).filter(|&cell| second_cells.contains(cell)) {
            if self.position(cell).is_some_and(|now| self.subject.code[now] != old.code[cell]) {
                let cell = address(cell);
                found.push(text!(
                    "the address in {cell} also runs as an instruction, and would become another",
                    "адрес в ячейке {cell} выполняется ещё и как команда, а она станет другой",
                ));
            }
        }
        let is_bare = |&step: &usize| flow.instruction(step) == Instruction::Return && flow.facts(step).is_outermost;
        if let Some(step) = flow.steps().find(is_bare).map(address)
            && places.get(&BARE_RETURN).is_some_and(|&now| now != BARE_RETURN)
        {
            found.push(text!(
                "`В/О` at {step} goes to 01 when there has been no call, and cannot follow that step",
                "`В/О` на шаге {step} без вызова ведёт на 01 и за этим шагом не последует",
            ));
        }
        self.obstacles.extend(found);
    }
}

//! The blocks as indented lines, in the order of their addresses, with the conditions and loops that nest.

use std::ops::{Range, RangeInclusive};

use super::block::Block;
use super::wording;
use crate::analysis::flashes::flashing_steps;
use crate::analysis::flow::Flow;
use crate::analysis::instruction::{Instruction, When};
use crate::analysis::step_set::StepSet;
use crate::analysis::subject::{address, addresses};
use crate::analysis::tricks::tricks;
use crate::machine::{Text, text};

#[derive(Clone, Debug)]
pub struct Line {
    pub role: Role,
    /// The steps that it stands for.
    pub steps: Option<RangeInclusive<usize>>,
    pub depth: usize,
    pub words: Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Heading,
    Formula,
    Control,
    Stop,
    /// A warning about a trick.
    Note,
}

impl Line {
    /// `03–07`.
    pub fn addresses(&self) -> String {
        match self.steps.clone().map(RangeInclusive::into_inner) {
            Some((first, last)) if first < last => format!("{}–{}", address(first), address(last)),
            Some((first, _)) => address(first).to_string(),
            None => String::new(),
        }
    }
}

pub fn outline(flow: &Flow, blocks: &[Block]) -> Vec<Line> {
    let headings = blocks.iter().map(|block| wording::heading(flow, block)).collect();
    let mut writer = Writer { flow, blocks, headings, flashing: flashing_steps(flow), lines: Vec::new(), from: 0 };
    writer.write(0..blocks.len(), 0, Last::Own);
    writer.lines
}

/// Who writes the jump that ends a range of blocks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    Own,
    /// The loop or the `else` round them.
    Outer,
}

struct Writer<'a> {
    flow: &'a Flow,
    blocks: &'a [Block],
    /// Each is taken when it is written.
    headings: Vec<Option<Text>>,
    flashing: StepSet,
    lines: Vec<Line>,
    /// The first step of the block in hand that no line stands for yet.
    from: usize,
}

impl Writer<'_> {
    fn write(&mut self, range: Range<usize>, depth: usize, last: Last) {
        // Nothing inside may reach past a jump that belongs to what is outside.
        let limit = range.end - usize::from(last == Last::Outer);
        let mut index = range.start;
        while index < range.end {
            if let Some(heading) = self.headings[index].take() {
                self.write_heading(index, heading);
            }
            index = if let Some(end) = (index..limit).rfind(|&end| self.closes_loop(index, end)) {
                self.write_loop(index, end, depth)
            } else {
                self.write_statements(index, depth);
                if index < limit { self.write_end(index, limit, depth) } else { index + 1 }
            };
        }
    }

    fn write_heading(&mut self, index: usize, heading: Text) {
        let first = self.blocks[index].first();
        let is_call = |&step: &usize| matches!(self.flow.instruction(step), Instruction::Jump(When::Call, _));
        let callers =
            addresses(self.flow.steps().filter(is_call).filter(|&call| self.flow.targets(call).contains(first)));
        let called = text!("called at {callers}", "вызовы на {callers}");
        let words = if callers.is_empty() { heading } else { Text::joined([&heading, &called], ", ") };
        self.lines.push(Line { role: Role::Heading, steps: None, depth: 0, words });
    }

    /// When the block's last step jumps, and to which block, if that is sure and the jump does nothing else.
    fn jump_of(&self, index: usize) -> Option<(When, usize)> {
        let step = self.blocks[index].last();
        let Instruction::Jump(when, pointer) = self.flow.instruction(step) else { return None };
        let is_plain = !self.flow.computed.contains(step) && pointer.is_none_or(|pointer| pointer.change() == 0);
        let target = self.flow.targets(step).only().filter(|_| is_plain && when != When::Call)?;
        Some((when, self.blocks.iter().position(|block| block.first() == target)?))
    }

    fn is_one_piece(&self, range: Range<usize>) -> bool {
        self.headings[range].iter().all(Option::is_none)
    }

    fn closes_loop(&self, start: usize, end: usize) -> bool {
        self.jump_of(end).is_some_and(|(_, target)| target == start) && self.is_one_piece(start..end + 1)
    }

    fn write_loop(&mut self, start: usize, end: usize, depth: usize) -> usize {
        self.lines
            .push(Line { role: Role::Control, steps: None, depth, words: text!("repeat:", "повторять:") });
        self.write(start..end + 1, depth + 1, Last::Outer);
        let words = match self.jump_of(end) {
            Some((When::Unless(test), _)) => {
                let condition = wording::condition(self.flow, &self.blocks[end], test);
                text!("until {condition}", "до тех пор, пока не станет {condition}")
            }
            Some((When::Counting(register), _)) => {
                let name = self.flow.subject.name_of(register);
                text!("until {name} is counted down", "пока не кончится счётчик {name}")
            }
            _ => text!("and again", "и снова"),
        };
        self.finish(end, Role::Control, depth, words);
        self.write_detour(end, depth);
        end + 1
    }

    fn write_statements(&mut self, index: usize, depth: usize) {
        let (flow, block) = (self.flow, &self.blocks[index]);
        self.from = block.first();
        for (steps, words) in wording::statements(flow, block) {
            self.push(steps, Role::Formula, depth, Text::same(words));
        }
        let left = wording::leaves(flow, block);
        let last = block.last() - usize::from(!flow.instruction(block.last()).runs_on() && block.steps.len() > 1);
        if !left.is_empty() && !wording::ends_with_stop(flow, block) {
            self.push(self.from.min(last)..=last, Role::Formula, depth, Text::same(left));
        }
    }

    /// Writes how a block ends, with any blocks that its condition governs. Gives the block after those.
    fn write_end(&mut self, index: usize, limit: usize, depth: usize) -> usize {
        let (flow, block) = (self.flow, &self.blocks[index]);
        let step = block.last();
        if let Some((When::Unless(test), target)) = self.jump_of(index)
            && (index + 2..=limit).contains(&target)
            && self.is_one_piece(index + 1..target)
            && self.runs_into_next(index)
        {
            let condition = wording::condition(flow, block, test);
            self.finish(index, Role::Control, depth, text!("if {condition}:", "если {condition}:"));
            return self.write_branches(index + 1..target, limit, depth);
        }
        let (role, words) = match flow.instruction(step) {
            _ if wording::ends_with_stop(flow, block) => (Role::Stop, wording::stop(flow, block)),
            Instruction::Stop => (Role::Control, Text::same(&flow.subject.requests[&step].spelled)),
            Instruction::Return => (Role::Control, text!("return", "возврат")),
            Instruction::Hang => (Role::Stop, text!("hang", "зависание")),
            Instruction::Jump(When::Always, _) => (Role::Control, wording::go_to(flow, step)),
            Instruction::Jump(When::Call, _) => (Role::Control, wording::call(flow, step)),
            Instruction::Jump(When::Unless(test), _) => {
                let condition = wording::condition(flow, block, test.opposite());
                let lead = text!("if {condition}:", "если {condition}:");
                (Role::Control, Text::joined([&lead, &wording::go_to(flow, step)], " "))
            }
            Instruction::Jump(When::Counting(register), _) => {
                let name = flow.subject.name_of(register);
                let lead = text!("until {name} is counted down:", "пока не кончится счётчик {name}:");
                (Role::Control, Text::joined([&lead, &wording::go_to(flow, step)], " "))
            }
            _ if self.from > block.first() => {
                self.write_notes(self.from..=step, depth);
                self.write_detour(index, depth);
                return index + 1;
            }
            _ => (Role::Formula, text!("nothing that later steps use", "ничего, что нужно дальше")),
        };
        self.finish(index, role, depth, words);
        self.write_detour(index, depth);
        index + 1
    }

    fn write_branches(&mut self, first: Range<usize>, limit: usize, depth: usize) -> usize {
        let (last, other) = (first.end - 1, first.end);
        match self.jump_of(last) {
            Some((When::Always, end)) if (other + 1..=limit).contains(&end) && self.is_one_piece(other..end) => {
                self.write(first, depth + 1, Last::Outer);
                self.finish(last, Role::Control, depth, text!("else:", "иначе:"));
                self.write(other..end, depth + 1, Last::Own);
                end
            }
            _ => {
                self.write(first, depth + 1, Last::Own);
                other
            }
        }
    }

    fn runs_into_next(&self, index: usize) -> bool {
        self.flow.next(self.blocks[index].last()) == self.blocks.get(index + 1).map(Block::first)
    }

    /// Says where the block carries on, if that is not the block below.
    fn write_detour(&mut self, index: usize, depth: usize) {
        if let Some(next) = self.flow.next(self.blocks[index].last()).filter(|&next| self.flow.runs(next))
            && !self.runs_into_next(index)
        {
            let next = wording::step_name(self.flow, next);
            let words = text!("carry on at {next}", "продолжить с {next}");
            self.lines.push(Line { role: Role::Control, steps: None, depth, words });
        }
    }

    /// The line for the rest of a block's steps.
    fn finish(&mut self, index: usize, role: Role, depth: usize, words: Text) {
        let step = self.blocks[index].last();
        let address_cells = usize::from(matches!(self.flow.instruction(step), Instruction::Jump(_, None)));
        self.push(self.from.min(step)..=step + address_cells, role, depth, words);
    }

    fn push(&mut self, steps: RangeInclusive<usize>, role: Role, depth: usize, words: Text) {
        self.lines.push(Line { role, steps: Some(steps.clone()), depth, words });
        self.write_notes(self.from.max(*steps.start())..=*steps.end(), depth);
        self.from = steps.end() + 1;
    }

    fn write_notes(&mut self, steps: RangeInclusive<usize>, depth: usize) {
        let flow = self.flow;
        let own = self.blocks.iter().find(|block| block.steps.contains(steps.start()));
        for &step in own.iter().flat_map(|block| &block.steps).filter(|step| steps.contains(step)) {
            let starts_flashing =
                self.flashing.contains(step) && !(1..=2).any(|back| self.flashing.contains(step.wrapping_sub(back)));
            let flash =
                text!("the steps from here flash X on the running tube", "шаги отсюда мигают числом X на индикаторе");
            for trick in tricks(flow, step).into_iter().chain(starts_flashing.then_some(flash)) {
                let words = Text::joined([&Text::same(address(step).to_string()), &trick], ": ");
                self.lines.push(Line { role: Role::Note, steps: None, depth, words });
            }
        }
    }
}

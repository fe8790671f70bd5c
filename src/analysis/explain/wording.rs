//! The words for a block's statements and for its end, which the outline and the flowchart share.

use std::ops::RangeInclusive;

use super::block::{Block, Statement};
use crate::analysis::flow::Flow;
use crate::analysis::instruction::{Instruction, Pointer, Test};
use crate::analysis::subject::{address, addresses};
use crate::machine::{Language, StackRegister, Text, text};

/// The statements that change registers, each with the steps that it stands for.
pub fn statements(flow: &Flow, block: &Block) -> Vec<(RangeInclusive<usize>, String)> {
    let subject = &flow.subject;
    let mut lines = Vec::new();
    let mut from = block.first();
    for (index, (step, statement)) in block.statements.iter().enumerate() {
        let words = match statement {
            Statement::Set(variable, formula) => {
                format!("{} = {}", variable.written(subject), formula.written(subject))
            }
            Statement::Count(pointer) if changes_nothing(flow, block, index, *pointer) => continue,
            Statement::Count(pointer) => {
                let name = subject.name_of(pointer.register);
                match pointer.change() {
                    0 => format!("{name} = index({name})"),
                    1 => format!("{name} += 1"),
                    _ => format!("{name} -= 1"),
                }
            }
        };
        lines.push((from.min(*step)..=*step, words));
        from = step + 1;
    }
    lines
}

/// Whether the register is an index already, so that using it leaves it as it is.
fn changes_nothing(flow: &Flow, block: &Block, index: usize, pointer: Pointer) -> bool {
    let value = flow.facts(block.statements[index].0).registers[pointer.register.index()];
    let is_whole = |source| flow.number(source).to_whole().is_some_and(|whole| whole >= 0);
    pointer.change() == 0 && !value.is_computed && value.sources().all(is_whole)
}

/// `x = r1 + 2, y = x`, or with a stop `show r1 + 2, y = x`. Empty if the stack is left as it was.
pub fn leaves(flow: &Flow, block: &Block) -> String {
    let each = |(place, formula): &(StackRegister, super::formula::Formula)| {
        format!("{} = {}", place.name(), formula.written(&flow.subject))
    };
    block.leaves.iter().map(each).collect::<Vec<_>>().join(", ")
}

/// For a block that ends with `С/П` or a sure error.
pub fn stop(flow: &Flow, block: &Block) -> Text {
    let left = leaves(flow, block);
    match (flow.instruction(block.last()), left.strip_prefix("x = ")) {
        (Instruction::Refused, _) if left.is_empty() => text!("stop with ЕГГОГ", "стоп с ЕГГОГ"),
        (Instruction::Refused, _) => text!("stop with ЕГГОГ, {left}", "стоп с ЕГГОГ, {left}"),
        (_, Some(shown)) => text!("stop, showing {shown}", "стоп, на индикаторе {shown}"),
        _ if left.is_empty() => text!("stop, showing x", "стоп, на индикаторе x"),
        _ => text!("stop, showing x, {left}", "стоп, на индикаторе x, {left}"),
    }
}

/// Whether the block's last step is a stop that shows what it leaves in the stack.
pub fn ends_with_stop(flow: &Flow, block: &Block) -> bool {
    let last = block.last();
    matches!(flow.instruction(last), Instruction::Stop | Instruction::Refused)
        && !flow.subject.requests.contains_key(&last)
}

pub fn condition(flow: &Flow, block: &Block, test: Test) -> String {
    let tested = block.tested.as_ref().map(|formula| formula.written(&flow.subject)).unwrap_or_default();
    format!("{tested} {} 0", test.sign())
}

/// A step by its address and its label.
pub fn step_name(flow: &Flow, step: usize) -> String {
    match flow.subject.label_at(step) {
        Some(label) if !label.ends_with(&address(step).to_string()) => format!("{} “{label}”", address(step)),
        _ => address(step).to_string(),
    }
}

/// Where the jump at this step leads.
pub fn destination(flow: &Flow, step: usize) -> Text {
    let targets = flow.targets(step);
    let Some(pointer) = flow.instruction(step).pointer() else {
        return Text::same(step_name(flow, flow.subject.direct_target(step)));
    };
    let name = flow.subject.name_of(pointer.register);
    let name = match pointer.change() {
        0 => name,
        1 => format!("{name} += 1"),
        _ => format!("{name} -= 1"),
    };
    let known = targets.only().map_or_else(|| addresses(targets.iter()), |target| step_name(flow, target));
    match (flow.computed.contains(step), targets.is_empty()) {
        (true, true) => text!("the address in {name}", "адрес из {name}"),
        (true, false) => text!("the address in {name} ({known}, …)", "адрес из {name} ({known}, …)"),
        (false, _) => text!("{known} (by {name})", "{known} (через {name})"),
    }
}

pub fn go_to(flow: &Flow, step: usize) -> Text {
    let place = destination(flow, step);
    let (english, russian) = (place.get(Language::English), place.get(Language::Russian));
    text!("go to {english}", "перейти на {russian}")
}

pub fn call(flow: &Flow, step: usize) -> Text {
    let place = destination(flow, step);
    let (english, russian) = (place.get(Language::English), place.get(Language::Russian));
    text!("call {english}", "вызвать {russian}")
}

/// What the block is the start of, if anything.
pub fn heading(flow: &Flow, block: &Block) -> Option<Text> {
    let (first, name) = (block.first(), step_name(flow, block.first()));
    if flow.subroutines().contains(first) {
        Some(text!("Subroutine {name}", "Подпрограмма {name}"))
    } else if first == 0 || flow.subject.starts.contains(&first) {
        Some(text!("Start at {name}", "Пуск с {name}"))
    } else if !flow.strays.contains(first) {
        None
    } else if flow.computed.is_empty() {
        Some(text!("Only by hand: {name}", "Только вручную: {name}"))
    } else {
        Some(text!("By a computed jump or by hand: {name}", "Косвенным переходом или вручную: {name}"))
    }
}

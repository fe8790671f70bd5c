//! Says where a step leans on something that a formula cannot show.

use super::facts::Source;
use super::flow::Flow;
use super::instruction::{Instruction, When};
use super::subject::{address, addresses};
use crate::machine::{Address, Opcode, Text, text};

/// What is odd about a step that runs.
pub fn tricks(flow: &Flow, step: usize) -> Vec<Text> {
    let found = [entry(flow, step), odd_cell(flow, step), odd_jump(flow, step), dark(flow, step), pointer(flow, step)];
    found.into_iter().flatten().collect()
}

fn entry(flow: &Flow, step: usize) -> Option<Text> {
    let (instruction, facts) = (flow.instruction(step), flow.facts(step));
    let follows_entry = step > 0 && flow.runs(step - 1) && flow.instruction(step - 1).is_entry();
    let is_only_way = flow.predecessors(step).only() == step.checked_sub(1) && !flow.roots().contains(step);
    Some(match instruction {
        Instruction::Digit(_) | Instruction::Negate if follows_entry && is_only_way => return None,
        Instruction::Point if facts.leans_on_x2(instruction) => text!(
            "`.` brings back X2, the number that was last brought to the tube",
            "`.` возвращает X2 — число, которое последним выводилось на индикатор",
        ),
        Instruction::Exponent if facts.leans_on_x2(instruction) => text!(
            "`ВП` works on X2, with a first digit that the step before left on the tube, and makes 0 into 1",
            "`ВП` работает с X2: первую цифру берёт из того, что оставил на индикаторе прошлый шаг, а 0 превращает в 1",
        ),
        Instruction::Negate if facts.leans_on_x2(instruction) => text!(
            "`/-/` may change the exponent of X2, since X has not been shown after `ВП`",
            "`/-/` может изменить порядок X2: после `ВП` число X ещё не выводилось",
        ),
        Instruction::Digit(_) if facts.leans_on_x2(instruction) || facts.entry.may_lift() && facts.entry.may_stay() => {
            text!(
                "whether this digit starts a number and lifts the stack depends on the way here",
                "начнёт ли эта цифра новое число и поднимет ли стек, зависит от того, откуда сюда пришли",
            )
        }
        Instruction::Digit(_) if facts.entry.follows_keys && flow.reached.contains(step) => text!(
            "if a number has just been keyed, this digit carries it on",
            "если перед пуском набрано число, эта цифра допишется к нему",
        ),
        _ => return None,
    })
}

fn odd_cell(flow: &Flow, step: usize) -> Option<Text> {
    let subject = &flow.subject;
    let (cell, opcode) = (subject.cell(step), Opcode(subject.byte(step)));
    let is_owner = |&jump: &usize| {
        matches!(flow.instruction(jump), Instruction::Jump(_, None))
            && subject.cell((jump + 1) % Address::STEPS) == cell
    };
    if let Some(jump) = flow.steps().find(is_owner).map(address) {
        return Some(text!(
            "this cell is also the address of the jump at {jump}",
            "эта ячейка служит ещё и адресом перехода на шаге {jump}",
        ));
    }
    if cell == subject.code.len() {
        return Some(text!(
            "the program runs on past its end, where empty steps type zeros",
            "программа идёт дальше своего конца, где пустые шаги набирают нули",
        ));
    }
    opcode.keys().is_none().then(|| text!("no keys give the code {opcode}", "код {opcode} с клавиш не набрать"))
}

fn odd_jump(flow: &Flow, step: usize) -> Option<Text> {
    let facts = flow.facts(step);
    match flow.instruction(step) {
        Instruction::Return if facts.is_outermost && facts.callers.is_empty() => Some(text!(
            "with no call before it, `В/О` goes to 01, as long as the return stack holds zeros",
            "без вызова `В/О` ведёт на 01, пока в стеке возвратов нули",
        )),
        Instruction::Jump(_, Some(pointer)) if flow.computed.contains(step) => {
            let name = flow.subject.name_of(pointer.register);
            let seen = addresses(flow.subject.seen.get(&step).copied().unwrap_or_default().iter());
            let is_set = flow.subject.preset(pointer.register).is_some()
                || flow.steps().any(|other| flow.instruction(other) == Instruction::Store(pointer.register));
            Some(match (seen.is_empty(), is_set) {
                (false, _) => text!(
                    "the address in {name} is not in the listing; a run has gone to {seen}",
                    "адреса из {name} в листинге нет; при запуске переход вёл на {seen}",
                ),
                (true, true) => text!(
                    "the address in {name} is worked out as the program runs",
                    "адрес в {name} вычисляется по ходу программы",
                ),
                (true, false) => text!(
                    "{name} has no preset, so where this leads is not known",
                    "начальное значение {name} не задано, поэтому неизвестно, куда ведёт переход",
                ),
            })
        }
        _ => None,
    }
}

/// For the step that leads into a side branch.
fn dark(flow: &Flow, step: usize) -> Option<Text> {
    let subject = &flow.subject;
    let is_return = flow.instruction(step) == Instruction::Return;
    let target =
        flow.successors(step).iter().find(|&next| subject.is_dark(next) && !subject.is_dark(step) && !is_return)?;
    let (dark, cell) = (address(target), address(subject.cell(target)));
    Some(text!(
        "{dark} is a dark address: it runs the cells from {cell}, and the counter later wraps round to 00",
        "{dark} — тёмный адрес: выполняются ячейки с {cell}, а потом счётчик возвращается на 00",
    ))
}

/// For a jump whose address is in the last digits of some other number.
fn pointer(flow: &Flow, step: usize) -> Option<Text> {
    let Instruction::Jump(When::Always | When::Call | When::Unless(_), Some(pointer)) = flow.instruction(step) else {
        return None;
    };
    let mut sources = flow.facts(step).registers[pointer.register.index()].sources();
    let is_odd = |&source: &Source| flow.number(source).to_whole().is_none_or(|whole| !(0..100).contains(&whole));
    let number = flow.number(sources.find(is_odd)?);
    let (name, target) = (flow.subject.name_of(pointer.register), address(pointer.step_for(number)));
    let number = number.to_picture();
    Some(text!(
        "{name} holds {number}, whose digits also serve as the address {target}",
        "в {name} лежит {number}, и его цифры служат ещё и адресом {target}",
    ))
}

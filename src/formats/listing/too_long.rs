//! Says by how much a page is too long, and where a spare register would shorten it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::assembled::PageSource;
use crate::diagnostic::{Diagnostic, Source};
use crate::machine::{Address, Language, Model, Opcode, Register, Text, text};

const MOST_LINES_NAMED: usize = 4;
const MOST_SAVINGS_NAMED: usize = 3;
/// A jump through a lower register changes it.
const FIRST_STEADY_REGISTER: usize = 7;

/// What a register could hold in place of steps.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Held {
    Address(Address),
    /// The steps that type it.
    Number(Vec<u8>),
}

/// `taken` are the registers that the listing uses outside these steps.
pub fn error(source: Source, model: Model, code: &[u8], page: &PageSource, taken: &[Register]) -> Diagnostic {
    let (steps, excess) = (model.steps(), code.len() - model.steps());
    let unit = if excess == 1 { "step" } else { "steps" };
    let message = text!(
        "the program is too long by {excess} {unit}: an {model} holds {steps} steps, and this is past the last",
        "программа слишком длинная, лишних шагов: {excess}; в памяти {model} их всего {steps}, а этот — за последним",
    );
    let mut advice = savings(model, code, &page.lines, taken);
    advice.push(text!("`mk61 shrink` looks for shorter steps", "`mk61 shrink` ищет, что можно сократить"));
    advice.push(text!(
        "`.page` starts another page, which needs a cartridge",
        "`.page` начинает новую страницу, но для неё нужен картридж",
    ));
    let joined = |language| advice.iter().map(|part| part.get(language)).collect::<Vec<_>>().join("; ");
    source
        .error(page.spans[steps].clone(), message)
        .with_help(Text::new(joined(Language::English), joined(Language::Russian)))
}

/// Each instruction with its step. Address cells are left out.
fn instructions(code: &[u8]) -> Vec<(usize, u8)> {
    let mut found = Vec::new();
    let mut step = 0;
    while let Some(&byte) = code.get(step) {
        found.push((step, byte));
        step += 1 + usize::from(Opcode(byte).takes_address());
    }
    found
}

/// The registers that no instruction names.
fn spare_registers(model: Model, code: &[u8], taken: &[Register]) -> Vec<Register> {
    let named = |(_, byte): (usize, u8)| match byte {
        0x40..=0x4F | 0x60..=0xEF => Some(usize::from(byte & 0xF)),
        _ => [0x5D, 0x5B, 0x58, 0x5A].iter().position(|&counting| counting == byte),
    };
    let used: Vec<usize> = instructions(code).into_iter().filter_map(named).collect();
    Register::all(model).filter(|register| !used.contains(&register.index()) && !taken.contains(register)).collect()
}

/// The steps at which each address is jumped to, or each number of several steps is typed.
fn uses(code: &[u8]) -> BTreeMap<Held, Vec<usize>> {
    let mut uses: BTreeMap<Held, Vec<usize>> = BTreeMap::new();
    for run in instructions(code).chunk_by(|one, next| one.1 <= 0x0C && next.1 <= 0x0C) {
        let (step, first) = run[0];
        let held = match code.get(step + 1) {
            Some(&target) if matches!(first, 0x51 | 0x53 | 0x57 | 0x59 | 0x5C | 0x5E) => Held::Address(Address(target)),
            _ if first <= 9 && run.len() > 1 => Held::Number(run.iter().map(|&(_, byte)| byte).collect()),
            _ => continue,
        };
        uses.entry(held).or_default().push(step);
    }
    uses
}

fn savings(model: Model, code: &[u8], lines: &[usize], taken: &[Register]) -> Vec<Text> {
    let saved = |held: &Held, steps: &[usize]| match held {
        Held::Address(_) => steps.len(),
        Held::Number(typed) => steps.len() * (typed.len() - 1),
    };
    let mut ranked: Vec<_> = uses(code).into_iter().collect();
    ranked.sort_by_key(|(held, steps)| Reverse(saved(held, steps)));
    let mut spare = spare_registers(model, code, taken);
    let describe = |(held, steps): (Held, Vec<usize>)| {
        let suits = |register: &Register| matches!(held, Held::Number(_)) || register.index() >= FIRST_STEADY_REGISTER;
        let register = spare.remove(spare.iter().position(suits)?);
        let count = saved(&held, &steps);
        let mut named: Vec<String> = steps.iter().map(|&step| lines[step].to_string()).collect();
        named.dedup();
        if named.len() > MOST_LINES_NAMED {
            named.splice(MOST_LINES_NAMED.., ["…".to_owned()]);
        }
        let lines = named.join(", ");
        Some(match held {
            Held::Address(_) => text!(
                "spare register {register} would save {count} by holding the address of the jump (line {lines})",
                "свободный регистр {register} сбережёт {count}, если хранить в нём адрес перехода (строка {lines})",
            ),
            Held::Number(_) => text!(
                "spare register {register} would save {count} by holding the number (line {lines})",
                "свободный регистр {register} сбережёт {count}, если хранить в нём число (строка {lines})",
            ),
        })
    };
    ranked.into_iter().filter_map(describe).take(MOST_SAVINGS_NAMED).collect()
}

//! Jumps that can go or be made shorter, and steps that nothing reaches.

use std::ops::Range;

use super::site::{Rewrite, Site};
use crate::analysis::edit::plan::{Cell, Plan};
use crate::analysis::facts::{Source, Value};
use crate::analysis::flow::BARE_RETURN;
use crate::analysis::instruction::{Instruction, When, code};
use crate::analysis::liveness::Live;
use crate::analysis::step_set::StepSet;
use crate::analysis::subject::address;
use crate::machine::{Text, text};

/// Each run of cells that no path from a start reaches, and whether it looks made to be started by hand.
pub fn unreached_runs(site: &Site) -> Vec<(Range<usize>, bool)> {
    let flow = &site.flow;
    let cells = |step: usize| (step..site.end(step)).map(|step| flow.subject.cell(step));
    let used: StepSet = flow.reached.iter().flat_map(cells).collect();
    let unused: Vec<usize> = (0..flow.subject.code.len()).filter(|&cell| !used.contains(cell)).collect();
    let has_own_end = |&step: &usize| {
        flow.runs(step) && matches!(site.instruction(step), Instruction::Stop | Instruction::Jump(When::Always, _))
    };
    // A lone jump or stop is only what an edit has left behind.
    let is_entrance = |run: &[usize]| run.iter().any(has_own_end) && site.end(run[0]) <= run[run.len() - 1];
    unused.chunk_by(|one, next| one + 1 == *next).map(|run| (run[0]..run[0] + run.len(), is_entrance(run))).collect()
}

pub fn dead_steps(site: &Site) -> Vec<Rewrite> {
    let rewrite = |(at, is_entrance): (Range<usize>, bool)| {
        let words = match is_entrance {
            true => text!(
                "nothing leads to these steps, unless they are started by hand",
                "сюда ничто не ведёт, если не запускать вручную"
            ),
            false => text!("nothing leads to these steps", "к этим шагам ничто не ведёт"),
        };
        replacing(site, at, Vec::new(), words)
    };
    if site.flow.computed.is_empty() { unreached_runs(site).into_iter().map(rewrite).collect() } else { Vec::new() }
}

pub fn shorter_jumps(site: &Site) -> Vec<Rewrite> {
    let kinds =
        [to_next, over_jump, to_short_jump, passed_on, call_then_return, inlined, brought_near, through_register];
    let jumps = site.steps().filter(|&step| site.is_free(step..site.end(step)));
    let jumps: Vec<Jump> = jumps.filter_map(|step| Jump::at(site, step)).collect();
    kinds.into_iter().flat_map(|kind| jumps.iter().filter_map(move |jump| kind(site, jump))).collect()
}

/// `БП 01` as `В/О`, in a program that makes no calls.
pub fn bare_returns(site: &Site) -> Vec<Rewrite> {
    let fits = |jump: &Jump| {
        let is_quiet = site.shows_unnoticed(jump.cells.start, site.live_before(jump.target).without(Live::LIFT));
        (jump.when, jump.target, jump.cells.len()) == (When::Always, BARE_RETURN, 2)
            && is_quiet
            && site.is_free(jump.cells.clone())
    };
    let words = text!("with no call before it, `В/О` goes to 01", "без вызова `В/О` ведёт на 01");
    let jumps = site.steps().filter(|_| site.flow.subroutines().is_empty()).filter_map(|step| Jump::at(site, step));
    jumps.filter(fits).map(|jump| replacing(site, jump.cells, vec![Cell::new(code::RETURN)], words.clone())).collect()
}

struct Jump {
    cells: Range<usize>,
    when: When,
    target: usize,
}

impl Jump {
    fn at(site: &Site, step: usize) -> Option<Self> {
        site.plain_jump(step).map(|(when, target)| Self { cells: step..site.end(step), when, target })
    }

    fn is_direct(&self) -> bool {
        self.cells.len() == 2
    }
}

fn replacing(site: &Site, at: Range<usize>, cells: Vec<Cell>, words: Text) -> Rewrite {
    let mut plan = site.plan();
    plan.replace(at.clone(), cells);
    Rewrite { plan, at, words }
}

/// Whether it makes no difference that X is shown, or is not, when a jump is not taken.
pub fn may_fall_unshown(site: &Site, step: usize) -> bool {
    site.shows_unnoticed(step, site.live_after(step).without(Live::LIFT))
}

fn to_next(site: &Site, jump: &Jump) -> Option<Rewrite> {
    let (step, live) = (jump.cells.start, site.live_before(jump.target));
    let is_idle = match jump.when {
        When::Always => site.passes_unnoticed(step, live),
        When::Unless(_) => site.shows_unnoticed(step, live),
        When::Call | When::Counting(_) => false,
    };
    let words = text!("this jump leads to the next step", "этот переход ведёт на следующий шаг");
    (is_idle && jump.target == jump.cells.end).then(|| replacing(site, jump.cells.clone(), Vec::new(), words))
}

/// `F x=0 a  БП b  a:` is `F x≠0 b`.
fn over_jump(site: &Site, jump: &Jump) -> Option<Rewrite> {
    let (When::Unless(test), next) = (jump.when, Jump::at(site, jump.cells.end)?) else { return None };
    let at = jump.cells.start..next.cells.end;
    let is_over = next.when == When::Always && jump.target == at.end && site.is_only_run_into(next.cells.start);
    if !is_over || !site.is_free(at.clone()) || !may_fall_unshown(site, at.start) {
        return None;
    }
    let opposite = When::Unless(test.opposite());
    let cells = match site.instruction(next.cells.start).pointer() {
        Some(pointer) => vec![Cell::new(opposite.through(pointer.register)?)],
        None => Cell::jump(opposite, next.target),
    };
    Some(replacing(
        site,
        at,
        cells,
        text!("the opposite test needs no second jump", "с обратным условием второй переход не нужен"),
    ))
}

/// A jump to `В/О`, or to a jump through a register, can be that one step.
fn to_short_jump(site: &Site, jump: &Jump) -> Option<Rewrite> {
    let byte = match (jump.when, site.instruction(jump.target)) {
        (When::Always, Instruction::Return | Instruction::Jump(When::Always, Some(_))) => {
            site.flow.subject.code[jump.target]
        }
        (When::Unless(_), Instruction::Jump(When::Always, Some(pointer)))
            if may_fall_unshown(site, jump.cells.start) =>
        {
            site.plain_jump(jump.target)?;
            jump.when.through(pointer.register)?
        }
        _ => return None,
    };
    let (old, new) = (site.spelled(jump.cells.clone()), super::site::spelled(&[byte]));
    let words = text!(
        "`{old}` leads to a jump, and `{new}` goes straight there",
        "`{old}` ведёт на переход, а `{new}` идёт туда сразу"
    );
    (jump.is_direct() && site.takes_jump(jump.target))
        .then(|| replacing(site, jump.cells.clone(), vec![Cell::new(byte)], words))
}

/// A jump that only other jumps lead to.
fn passed_on(site: &Site, jump: &Jump) -> Option<Rewrite> {
    let step = jump.cells.start;
    let is_relay = jump.when == When::Always && site.previous(step).is_none() && !site.flow.roots().contains(step);
    if !is_relay || jump.cells.contains(&jump.target) || !site.takes_jump(step) {
        return None;
    }
    let mut plan = site.plan();
    plan.redirect(step, jump.target);
    plan.replace(jump.cells.clone(), Vec::new());
    let target = address(jump.target);
    let words = text!(
        "the jumps to this jump can go straight to {target}",
        "переходы на этот переход могут сразу вести на {target}"
    );
    Some(Rewrite { plan, at: jump.cells.clone(), words })
}

/// Whether every way on from this call is a return to it, or a stop. Some programs leave a subroutine by a jump.
pub fn is_tidy(site: &Site, call: usize) -> bool {
    let outer = site.flow.facts(call).callers;
    let mut inside = site.flow.steps().map(|step| site.flow.facts(step)).filter(|facts| facts.callers.contains(call));
    !outer.contains(call) && inside.all(|facts| !facts.is_outermost)
}

fn call_then_return(site: &Site, jump: &Jump) -> Option<Rewrite> {
    let (call, back) = (jump.cells.start, jump.cells.end);
    let is_tail =
        jump.when == When::Call && site.instruction(back) == Instruction::Return && site.is_only_run_into(back);
    if !is_tail || !site.is_free(call..back + 1) || !is_tidy(site, call) || site.live_after(back).has(Live::X2) {
        return None;
    }
    let cells = match site.instruction(call).pointer() {
        Some(pointer) => vec![Cell::new(When::Always.through(pointer.register)?)],
        None => Cell::jump(When::Always, jump.target),
    };
    let words = text!("a call just before `В/О` can be a jump", "вызов прямо перед `В/О` можно заменить переходом");
    Some(replacing(site, call..back + 1, cells, words))
}

/// The steps from one that nothing runs into, up to the first that runs into nothing. Gives that last one too.
fn chain_from(site: &Site, first: usize, jump: &Jump) -> Option<(Range<usize>, usize)> {
    let last = std::iter::successors(Some(first), |&step| {
        site.flow.next(step).filter(|&next| next > step && site.flow.runs(next))
    })
    .last()?;
    let cells = first..site.end(last);
    let is_closed = matches!(site.instruction(last), Instruction::Return | Instruction::Jump(When::Always, _));
    let is_apart = first > 0 && site.previous(first).is_none() && !cells.contains(&jump.cells.start);
    (is_closed && is_apart && site.is_free(cells.clone())).then_some((cells, last))
}

/// Moves a chain to just after a jump, and takes the jump away.
fn moved_to(plan: &mut Plan, chain: Range<usize>, jump: &Jump) {
    let cells = plan.take(chain);
    let at = plan.position(jump.cells.start);
    plan.replace(at..at + jump.cells.len(), cells);
}

fn inlined(site: &Site, jump: &Jump) -> Option<Rewrite> {
    let (flow, call) = (&site.flow, jump.cells.start);
    let (chain, last) = chain_from(site, jump.target, jump).filter(|_| jump.when == When::Call)?;
    let returns: StepSet = flow
        .steps()
        .filter(|&step| site.instruction(step) == Instruction::Return && flow.facts(step).callers.contains(call))
        .collect();
    let is_its_own =
        returns.only() == Some(last) && flow.facts(last).callers.only() == Some(call) && is_tidy(site, call);
    let is_quiet = || {
        site.passes_unnoticed(call, site.live_before(jump.target)) && site.shows_unnoticed(last, site.live_after(last))
    };
    if !is_its_own || flow.roots().contains(jump.target) || !is_quiet() || !site.is_free(last..last + 1) {
        return None;
    }
    let mut plan = site.plan();
    moved_to(&mut plan, chain, jump);
    let back = plan.position(last);
    plan.replace(back..back + 1, Vec::new());
    let target = address(jump.target);
    let words = text!(
        "the subroutine at {target} is called only here, and can stand here",
        "подпрограмма {target} вызывается только отсюда и может стоять здесь"
    );
    Some(Rewrite { plan, at: jump.cells.clone(), words })
}

fn brought_near(site: &Site, jump: &Jump) -> Option<Rewrite> {
    let (chain, _) =
        chain_from(site, jump.target, jump).filter(|_| jump.when == When::Always && jump.target != jump.cells.end)?;
    if !site.passes_unnoticed(jump.cells.start, site.live_before(jump.target)) {
        return None;
    }
    let (first, last) = (address(chain.start), address(chain.end - 1));
    let mut plan = site.plan();
    moved_to(&mut plan, chain, jump);
    let words = text!(
        "steps {first}–{last} can stand here, in place of the jump to them",
        "шаги {first}–{last} могут стоять здесь вместо перехода к ним"
    );
    Some(Rewrite { plan, at: jump.cells.clone(), words })
}

/// A register that other jumps go through may hold this one's address already.
fn through_register(site: &Site, jump: &Jump) -> Option<Rewrite> {
    let (flow, step) = (&site.flow, jump.cells.start);
    let holder = |(source, other, target): (Source, usize, usize)| {
        let register = site.instruction(other).pointer()?.register;
        let is_held =
            source == Source::Preset(register) && flow.facts(step).registers[register.index()] == Value::of(source);
        (is_held && target == jump.target && site.plain_jump(other).is_some()).then_some(register)
    };
    let register =
        flow.pointers().into_iter().find_map(holder).filter(|_| jump.is_direct() && may_go_through(site, step))?;
    let (name, target) = (flow.subject.name_of(register), address(jump.target));
    let words = text!("{name} holds the address {target} already", "адрес {target} уже лежит в {name}");
    Some(replacing(site, jump.cells.clone(), vec![Cell::new(jump.when.through(register)?)], words))
}

/// Whether a direct jump would do the same through a register.
pub fn may_go_through(site: &Site, step: usize) -> bool {
    match site.instruction(step) {
        Instruction::Jump(When::Always | When::Call, None) => !site.live_after(step).has(Live::X2),
        Instruction::Jump(When::Unless(_), None) => may_fall_unshown(site, step),
        _ => false,
    }
}

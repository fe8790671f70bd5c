//! Finds the steps that are there to be watched: a running program lights the tube once for each cell.

use super::flow::Flow;
use super::instruction::{Instruction, When};
use super::step_set::StepSet;

/// So many steps in a row that work nothing out are no accident.
const IDLE_RUN: usize = 3;

/// The steps of loops that only show a number, and of runs that only hold one on the tube.
pub fn flashing_steps(flow: &Flow) -> StepSet {
    let idle = |step: usize| is_idle(flow.instruction(step));
    let in_showing_loops = flow.steps().filter(|&step| idle(step) && reach(flow, step, &idle).contains(step));
    let mut flashing = in_showing_loops.collect::<StepSet>().union(in_endless_loops(flow));
    let least = if flow.subject.is_watched { IDLE_RUN - 1 } else { IDLE_RUN };
    let steps: Vec<usize> = flow.steps().collect();
    let repeats = |&one: &usize, &next: &usize| next == one + 1 && holds(flow, one, next);
    for run in steps.chunk_by(repeats).filter(|run| run.len() >= least) {
        // `ИП1 В↑ В↑` before arithmetic only fills the stack.
        let after = flow.instruction(run[run.len() - 1] + 1);
        if flow.subject.is_watched || run.len() > IDLE_RUN + 1 || !matches!(after, Instruction::Arithmetic(_)) {
            flashing = flashing.union(run.iter().copied().collect());
        }
    }
    flashing
}

/// Whether the second step shows again what the first has left in X.
fn holds(flow: &Flow, one: usize, next: usize) -> bool {
    match (flow.instruction(one), flow.instruction(next)) {
        (Instruction::Recall(first), Instruction::Recall(second)) => first == second,
        (first, Instruction::Nothing | Instruction::Enter | Instruction::ShowX) => first.runs_on(),
        _ => false,
    }
}

/// Whether it neither calculates, stores nor stops.
fn is_idle(instruction: Instruction) -> bool {
    use Instruction::*;
    let moves = matches!(instruction, Recall(_) | RecallThrough(_) | Enter | LastX | Swap | Roll | Clear);
    moves
        || instruction.is_entry()
        || matches!(instruction, Nothing | ShowX | Jump(When::Always | When::Counting(_), _))
}

/// The steps of loops from which no stop can be reached, so that the flashes are all that there is to see.
fn in_endless_loops(flow: &Flow) -> StepSet {
    let is_way_out = |step: usize| {
        let stops = matches!(flow.instruction(step), Instruction::Stop | Instruction::Refused);
        stops || flow.computed.contains(step) || flow.successors(step).is_empty()
    };
    let mut can_stop: StepSet = flow.steps().filter(|&step| is_way_out(step)).collect();
    loop {
        let leads_out = |&step: &usize| flow.successors(step).iter().any(|next| can_stop.contains(next));
        let more = can_stop.union(flow.steps().filter(leads_out).collect());
        if more == can_stop {
            let endless = flow.reached.iter().filter(|&step| !can_stop.contains(step));
            // A listing that just lacks its last stop runs round the side branches.
            let is_listed = |step: usize| step < flow.subject.code.len();
            return endless.filter(|&step| reach(flow, step, &is_listed).contains(step)).collect();
        }
        can_stop = more;
    }
}

/// The steps that can follow `from` by way of those that pass.
pub fn reach(flow: &Flow, from: usize, passes: &dyn Fn(usize) -> bool) -> StepSet {
    let (mut found, mut waiting) = (StepSet::EMPTY, vec![from]);
    while let Some(step) = waiting.pop() {
        for next in flow.successors(step).iter() {
            if !found.contains(next) && passes(next) {
                found.insert(next);
                waiting.push(next);
            }
        }
    }
    found
}

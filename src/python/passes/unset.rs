//! Refuses a program in which a function may read a global before anything has set it.
//!
//! ```text
//! def show(): print(total)
//! if a > 5: total = 3
//! show()                        refused: `total` may have no value yet
//! ```

use std::collections::{BTreeMap, BTreeSet};

use crate::diagnostic::Diagnostic;
use crate::machine::text;
use crate::python::flow::Calls;
use crate::python::ir::{Action, Exit, Expr, Function, MAIN, Program};

/// A bit for each shared global.
type Globals = Vec<u64>;

#[derive(Clone, Default, PartialEq)]
struct Summary {
    /// The globals that it may read before setting them, each with the origin of such a read.
    needs: BTreeMap<usize, usize>,
    /// Those that are sure to be set when it returns.
    sets: Globals,
}

pub fn check_globals(program: &Program) -> Result<(), Diagnostic> {
    let is_followed = |var: &usize| program.variables[*var].is_shared && !program.variables[*var].name.is_empty();
    let globals: Vec<usize> = (0..program.variables.len()).filter(is_followed).collect();
    let (calls, mut summaries) = (Calls::of(program), vec![Summary::default(); program.functions.len()]);
    // Only a recursion takes a second round, and needs only grow.
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for &index in &calls.callees_first {
            let function = &program.functions[index];
            let mut summary = summarise(function, &globals, &summaries);
            summary.needs.extend(&summaries[index].needs);
            let is_recursive = function.calls().any(|(callee, _)| calls.is_recursive(index, callee));
            has_grown |= is_recursive && summary.needs.len() > summaries[index].needs.len();
            summaries[index] = summary;
        }
    }
    let Some((&global, &origin)) = summaries[MAIN].needs.first_key_value() else { return Ok(()) };
    let name = &program.variables[globals[global]].name;
    Err(program.error(origin, text!("`{name}` may have no value yet", "у `{name}` может ещё не быть значения")))
}

fn summarise(function: &Function, globals: &[usize], summaries: &[Summary]) -> Summary {
    let (words, mut needs) = (globals.len().div_ceil(64), BTreeMap::new());
    let meet = |all: &mut Globals, more: &Globals| all.iter_mut().zip(more).for_each(|(all, more)| *all &= more);
    let (mut entries, mut sets) = (vec![None::<Globals>; function.blocks.len()], vec![u64::MAX; words]);
    entries[0] = Some(vec![0; words]);
    let mut waiting = BTreeSet::from([0]);
    while let Some(index) = waiting.pop_first() {
        let (block, mut set) = (&function.blocks[index], entries[index].clone().unwrap_or_default());
        let mut need = |set: &Globals, global: usize, origin: usize| {
            if set[global / 64] >> (global % 64) & 1 == 0 {
                needs.entry(global).or_insert(origin);
            }
        };
        let read_in = |operands: Vec<&Expr>| {
            let mut read = Vec::new();
            operands.iter().for_each(|operand| operand.each_var(|var| read.extend(globals.binary_search(&var.0).ok())));
            read
        };
        for statement in &block.statements {
            read_in(statement.action.operands()).into_iter().for_each(|global| need(&set, global, statement.origin));
            if let Action::Call { function, .. } = statement.action {
                summaries[function].needs.iter().for_each(|(&global, &origin)| need(&set, global, origin));
                set.iter_mut().zip(&summaries[function].sets).for_each(|(set, more)| *set |= more);
            }
            for global in statement.action.results().iter().filter_map(|var| globals.binary_search(&var.0).ok()) {
                set[global / 64] |= 1 << (global % 64);
            }
        }
        read_in(block.exit.operands()).into_iter().for_each(|global| need(&set, global, block.origin));
        if let Exit::Return(_) = block.exit {
            meet(&mut sets, &set);
        }
        for next in block.exit.successors() {
            let old = entries[next].clone();
            meet(entries[next].get_or_insert_with(|| set.clone()), &set);
            if entries[next] != old {
                waiting.insert(next);
            }
        }
    }
    Summary { needs, sets }
}

/// Markers have done their work once the checks have passed.
pub fn drop_markers(program: &mut Program) {
    let is_marker = |action: &Action| action.results().iter().any(|var| program.variables[var.0].is_marker);
    for block in program.functions.iter_mut().flat_map(|function| &mut function.blocks) {
        block.statements.retain(|statement| !is_marker(&statement.action));
    }
}

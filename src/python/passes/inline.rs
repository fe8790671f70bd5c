//! Copies a function into its caller, if it is small or is called from one place.
//!
//! ```text
//! def double(x): return x + x        x' = a + 1
//! b = double(a + 1)                  b = x' + x'
//! ```

use std::collections::HashMap;

use super::tidy;
use crate::python::debug::Origin;
use crate::python::flow::Calls;
use crate::python::ir::{Action, Block, Exit, Expr, Function, Program, Statement, Target, Var};
use crate::python::options::Edition;

/// Above this, a chain of single calls would be copied over and over.
const LARGEST_SINGLE: usize = 300;

pub fn inline(program: &mut Program, target: Target, edition: Edition) {
    // A plain listing is short of steps, and a cartridge of time.
    let largest_repeated = match (target, edition) {
        (Target::Plain, _) => 2,
        (Target::Cartridge, Edition::Current) => 48,
        (Target::Cartridge, Edition::First) => 24,
    };
    let calls = Calls::of(program);
    let mut uses = vec![0; program.functions.len()];
    program.functions.iter().flat_map(Function::calls).for_each(|(callee, _)| uses[callee] += 1);

    let mut is_copied = vec![false; program.functions.len()];
    for &index in &calls.callees_first {
        let mut function = std::mem::take(&mut program.functions[index]);
        let mut order = Vec::new();
        for block in 0..function.blocks.len() {
            inline_in_block(&mut function, block, &is_copied, program, &mut order);
        }
        function.reorder(&order);
        tidy::tidy(&mut function);
        let is_recursive = function.calls().any(|(callee, _)| calls.is_recursive(index, callee));
        let is_small = function.size() <= largest_repeated && function.calls().next().is_none();
        is_copied[index] = !is_recursive && (is_small || (uses[index] == 1 && function.size() <= LARGEST_SINGLE));
        program.functions[index] = function;
    }
    tidy::drop_uncalled(program);
}

fn inline_in_block(
    caller: &mut Function,
    first: usize,
    is_copied: &[bool],
    program: &mut Program,
    order: &mut Vec<usize>,
) {
    let Block { statements, exit, origin: exit_origin, depth, .. } = std::mem::take(&mut caller.blocks[first]);
    let mut current = first;
    order.push(current);
    for statement in statements {
        let origin = statement.origin;
        let (callee, arguments, results) = match statement.action {
            Action::Call { function, arguments, results } if is_copied[function] => (function, arguments, results),
            action => {
                caller.blocks[current].statements.push(Statement { action, origin });
                continue;
            }
        };
        let copy = fresh_copy(program, callee, origin);
        let (start, after) = (caller.blocks.len(), caller.blocks.len() + copy.blocks.len());
        let block = &mut caller.blocks[current];
        block.statements.extend(assignments(&copy.parameters, arguments, origin));
        (block.exit, block.origin, block.depth) = (Exit::Jump(start), origin, depth);
        for mut block in copy.blocks {
            block.depth += depth;
            block.exit.redirect(|to| start + to);
            if let Exit::Return(values) = &mut block.exit {
                block.statements.extend(assignments(&results, std::mem::take(values), block.origin));
                block.exit = Exit::Jump(after);
            }
            caller.blocks.push(block);
        }
        caller.blocks.push(Block::default());
        order.extend(start..=after);
        current = after;
    }
    let block = &mut caller.blocks[current];
    (block.exit, block.origin, block.depth) = (exit, exit_origin, depth);
}

fn assignments(vars: &[Var], values: Vec<Expr>, origin: usize) -> impl Iterator<Item = Statement> {
    vars.iter().zip(values).map(move |(&var, value)| Statement { action: Action::Assign(var, value), origin })
}

/// With locals of its own, and origins that remember the call.
fn fresh_copy(program: &mut Program, function: usize, call: usize) -> Function {
    let mut copy = program.functions[function].clone();
    let (mut vars, variables) = (HashMap::new(), &mut program.variables);
    copy.rename(|var| {
        if variables[var.0].is_global {
            return var;
        }
        *vars.entry(var).or_insert_with(|| variables[var.0].clone().add_to(variables))
    });
    let mut origins = HashMap::new();
    for block in &mut copy.blocks {
        for origin in block.statements.iter_mut().map(|statement| &mut statement.origin).chain([&mut block.origin]) {
            *origin = origin_under(*origin, call, &mut origins, &mut program.origins);
        }
    }
    copy
}

fn origin_under(origin: usize, call: usize, known: &mut HashMap<usize, usize>, origins: &mut Vec<Origin>) -> usize {
    // The prelude's lines count as those of a caller.
    if origins[origin].function == origins[call].function && origins[origin].inlined_at.is_none() {
        return call;
    }
    if let Some(&copy) = known.get(&origin) {
        return copy;
    }
    let outer = origins[origin].inlined_at.map_or(call, |inner| origin_under(inner, call, known, origins));
    origins.push(Origin { inlined_at: Some(outer), ..origins[origin].clone() });
    known.insert(origin, origins.len() - 1);
    origins.len() - 1
}

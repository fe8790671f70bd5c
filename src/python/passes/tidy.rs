//! Straightens the flow of control.
//!
//! ```text
//! 0: a = 1;  if 1 < 2 then 1 else 3        0: a = 1;  b = 2;  end
//! 1: jump 2
//! 2: b = 2;  jump 4
//! 3: b = 3;  jump 4
//! 4: end
//! ```

use crate::python::ir::{Action, Block, Exit, Expr, Function, MAIN, Program, Statement};

pub fn tidy(function: &mut Function) {
    function.blocks.iter_mut().for_each(|block| decide(&mut block.exit));
    pull_copies_back(function);
    skip_empty_blocks(function);
    drop_unreachable(function);
    join_blocks(function);
    drop_unreachable(function);
}

fn decide(exit: &mut Exit) {
    let Exit::Branch { left, relation, right, yes, no } = exit else { return };
    if let Some((a, b)) = left.constant().zip(right.constant()) {
        *exit = Exit::Jump(if relation.holds(a, b) { *yes } else { *no });
    } else if yes == no && !left.can_fail() && !right.can_fail() {
        *exit = Exit::Jump(*yes);
    }
}

/// Where two ways set a variable and meet only to copy it, each makes the copy itself, and goes on with its own value.
fn pull_copies_back(function: &mut Function) {
    for index in (0..function.blocks.len()).rev() {
        let block = &function.blocks[index];
        let (Exit::Jump(to), Some(last)) = (&block.exit, block.statements.last()) else { continue };
        let next = function.blocks[*to].statements.as_slice();
        if let ([copy @ Statement { action: Action::Assign(_, Expr::Var(source)), .. }], &Exit::Jump(after)) =
            (next, &function.blocks[*to].exit)
            && matches!(last.action, Action::Assign(var, Expr::Constant(_)) if var == *source)
        {
            let copy = copy.clone();
            function.blocks[index].statements.push(copy);
            function.blocks[index].exit = Exit::Jump(after);
        }
    }
}

fn skip_empty_blocks(function: &mut Function) {
    let blocks = &mut function.blocks;
    // Most jumps go forwards, so going backwards finds the ends of their chains in one sweep.
    let mut ends: Vec<usize> = (0..blocks.len()).collect();
    for (index, block) in blocks.iter().enumerate().rev() {
        if let (Exit::Jump(to), true) = (&block.exit, block.statements.is_empty()) {
            ends[index] = ends[*to];
        }
    }
    for index in 0..blocks.len() {
        blocks[index].exit.redirect(|to| ends[to]);
        decide(&mut blocks[index].exit);
        let Exit::Jump(to) = blocks[index].exit else { continue };
        // To end here is shorter than to jump to the end.
        let is_an_end = match &blocks[to].exit {
            Exit::Return(values) => values.len() <= 1 && values.iter().all(|value| value.is_leaf()),
            exit => matches!(exit, Exit::End),
        };
        if is_an_end && blocks[to].statements.is_empty() {
            (blocks[index].exit, blocks[index].origin) = (blocks[to].exit.clone(), blocks[to].origin);
        }
    }
}

fn drop_unreachable(function: &mut Function) {
    let order = reached(function.blocks.len(), 0, |block| function.blocks[block].exit.successors());
    function.reorder(&order);
}

/// Appends each block to the one that alone leads to it.
fn join_blocks(function: &mut Function) {
    let predecessors = function.predecessors();
    for index in 0..function.blocks.len() {
        while let Exit::Jump(to) = function.blocks[index].exit
            && to != index
            && predecessors[to].len() == 1
        {
            let Block { statements, exit, origin, .. } = std::mem::take(&mut function.blocks[to]);
            let block = &mut function.blocks[index];
            block.statements.extend(statements);
            (block.exit, block.origin) = (exit, origin);
        }
    }
}

/// Leaves no blocks in the functions that nothing calls any more.
pub fn drop_uncalled(program: &mut Program) {
    let callees = |function: usize| program.functions[function].calls().map(|(callee, _)| callee).collect();
    let called = reached(program.functions.len(), MAIN, callees);
    for (index, function) in program.functions.iter_mut().enumerate() {
        if called.binary_search(&index).is_err() {
            *function = Function::default();
        }
    }
}

/// In ascending order.
fn reached(count: usize, start: usize, next: impl Fn(usize) -> Vec<usize>) -> Vec<usize> {
    let mut is_reached = vec![false; count];
    let mut waiting = if start < count { vec![start] } else { Vec::new() };
    while let Some(node) = waiting.pop() {
        if !std::mem::replace(&mut is_reached[node], true) {
            waiting.extend(next(node));
        }
    }
    (0..count).filter(|&node| is_reached[node]).collect()
}

//! Drops the values that nothing reads, and moves one that is read once, at once, to where it is read.
//!
//! ```text
//! unused = 5
//! t = a + b                 c = (a + b) * 2
//! c = t * 2
//! ```

use crate::python::flow::Liveness;
use crate::python::ir::{Action, Expr, Function, Statement, Variable};
use crate::python::live::Live;

/// Keeps a long run of statements from becoming one deep expression.
const LARGEST_EXPRESSION: usize = 40;

pub fn forward(function: &mut Function, variables: &[Variable]) {
    let liveness = Liveness::of(function, variables);
    for block in &mut function.blocks {
        let mut earlier = std::mem::take(&mut block.statements);
        let after = liveness.after_exit(&block.exit);
        absorb(&mut earlier, block.exit.operands_mut(), block.origin, &after, variables);
        let mut live = liveness.before_exit(&block.exit);
        while let Some(mut statement) = earlier.pop() {
            if let Action::Assign(var, value) = &statement.action {
                let is_unread = !live.contains(var) && !variables[var.0].is_shared;
                if (is_unread && !value.can_fail()) || *value == Expr::Var(*var) {
                    continue;
                }
            }
            for result in statement.action.results() {
                live.remove(result);
            }
            absorb(&mut earlier, statement.action.operands_mut(), statement.origin, &live, variables);
            liveness.step_back(&statement.action, &mut live);
            block.statements.push(statement);
        }
        block.statements.reverse();
    }
}

/// Moves the last of the earlier statements into these operands, for as long as it can.
fn absorb(
    earlier: &mut Vec<Statement>,
    mut operands: Vec<&mut Expr>,
    origin: usize,
    needed_later: &Live,
    variables: &[Variable],
) {
    while let Some(Statement { action: Action::Assign(var, value), origin: own }) = earlier.last() {
        let variable = &variables[var.0];
        // The user's own variables stay, and so does each line's work, for the debugger to show.
        let is_ours = variable.name.is_empty() && !variable.is_shared && (*own == origin || value.is_leaf());
        let reads: usize = operands.iter().map(|operand| operand.mentions(*var)).sum();
        let size = value.size() + operands.iter().map(|operand| operand.size()).sum::<usize>();
        if !is_ours || needed_later.contains(var) || reads != 1 || size > LARGEST_EXPRESSION {
            return;
        }
        operands.iter_mut().for_each(|operand| operand.replace(&Expr::Var(*var), value));
        earlier.pop();
    }
}

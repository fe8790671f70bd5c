//! Breaks up what would not fit in the stack's four levels.
//!
//! ```text
//! print(a, b, c, d + e)        t = d + e
//!                              print(a, b, c, t)
//! ```

use crate::python::ir::{Action, Expr, Function, STACK_LEVELS, Statement, Unary, Variable};

/// How many levels an expression needs, if the deeper of two operands goes first. This is Sethi and Ullman's number.
pub fn levels(expr: &Expr) -> usize {
    match expr {
        Expr::Constant(_) | Expr::Var(_) => 1,
        // These may take a `В↑`.
        Expr::Unary(Unary::Checked | Unary::Negate, operand) => levels(operand).max(2),
        Expr::Unary(Unary::Following | Unary::Preceding, operand) => levels(operand).max(2),
        Expr::Unary(_, operand) => levels(operand),
        Expr::Item(list, index) if list.constant().is_some() => levels(index),
        Expr::Binary(_, a, b) | Expr::Item(a, b) => {
            let (a, b) = (levels(a), levels(b));
            if a == b { a + 1 } else { a.max(b) }
        }
    }
}

pub fn fit_the_stack(function: &mut Function, variables: &mut Vec<Variable>) {
    for block in &mut function.blocks {
        for mut statement in std::mem::take(&mut block.statements) {
            fit(statement.action.operands_mut(), statement.origin, &mut block.statements, variables);
            block.statements.push(statement);
        }
        fit(block.exit.operands_mut(), block.origin, &mut block.statements, variables);
    }
}

fn fit(operands: Vec<&mut Expr>, origin: usize, before: &mut Vec<Statement>, variables: &mut Vec<Variable>) {
    let mut hoist = |expr: &mut Expr| {
        let var = Variable::default().add_to(variables);
        before.push(Statement { action: Action::Assign(var, std::mem::replace(expr, Expr::Var(var))), origin });
    };
    for (taken, operand) in operands.into_iter().enumerate() {
        operand.change(&mut |expr| {
            if let Expr::Binary(_, a, b) | Expr::Item(a, b) = expr
                && levels(a).min(levels(b)) == STACK_LEVELS
            {
                hoist(b);
            }
        });
        if taken + levels(operand) > STACK_LEVELS {
            hoist(operand);
        }
    }
}

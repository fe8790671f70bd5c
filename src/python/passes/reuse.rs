//! Reads a value from the variable that has just been given it, in place of working it out again.
//!
//! ```text
//! q = [a / b]                 q = [a / b]
//! r = a - [a / b] * b         r = a - q * b
//! ```

use crate::python::ir::{Action, Expr, Function, Var};

const MOST_REMEMBERED: usize = 8;

pub fn reuse(function: &mut Function) {
    for block in &mut function.blocks {
        let mut known: Vec<(Var, Expr)> = Vec::new();
        for statement in &mut block.statements {
            substitute(statement.action.operands_mut(), &known);
            let Action::Assign(var, value) = &statement.action else {
                // Anything else may change a list or a global.
                known.clear();
                continue;
            };
            known.retain(|(holder, value)| holder != var && value.mentions(*var) == 0);
            if !value.is_leaf() && value.mentions(*var) == 0 {
                known.insert(0, (*var, value.clone()));
                known.truncate(MOST_REMEMBERED);
            }
        }
        substitute(block.exit.operands_mut(), &known);
    }
}

fn substitute(operands: Vec<&mut Expr>, known: &[(Var, Expr)]) {
    for operand in operands {
        known.iter().rev().for_each(|(var, value)| operand.replace(value, &Expr::Var(*var)));
    }
}

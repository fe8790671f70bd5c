//! Refuses what shows only once the flow of control is known.
//!
//! ```text
//! if a > 0:
//!     b = 1
//! print(b)        error: `b` may have no value yet
//! ```

use super::{globals, tidy};
use crate::diagnostic::Diagnostic;
use crate::machine::text;
use crate::python::flow::{Calls, Liveness};
use crate::python::ir::{Exit, Expr, Function, MAIN, Program, Var};
use crate::python::lower::ListPassed;

/// The passes take time in proportion to this.
const MOST_LIVE: usize = 250;

/// For the object tier, which needs no other check.
pub fn check_crowding(program: &Program) -> Result<(), Diagnostic> {
    program.functions.iter().try_for_each(|function| uncrowded(program, function).map(drop))
}

fn uncrowded<'a>(program: &'a Program, function: &Function) -> Result<Liveness<'a>, Diagnostic> {
    Liveness::within(function, &program.variables, MOST_LIVE).map_err(|origin| {
        let message = text!(
            "more than {MOST_LIVE} values are needed at once here",
            "здесь одновременно нужно больше {MOST_LIVE} значений",
        );
        program.error(origin, message).with_help(text!("keep them in a list", "храните их в списке"))
    })
}

pub fn check(program: &mut Program, lists_passed: &[ListPassed]) -> Result<(), Diagnostic> {
    program.functions.iter_mut().for_each(tidy::tidy);
    globals::mark_shared_by_use(program);
    for (index, function) in program.functions.iter().enumerate() {
        let liveness = uncrowded(program, function)?;
        let is_unset = |var: &&Var| !function.parameters.contains(var) && !program.variables[var.0].name.is_empty();
        if let Some(&var) = liveness.entries[0].vars().iter().find(is_unset) {
            let name = &program.variables[var.0].name;
            let message = text!("`{name}` may have no value yet", "у `{name}` может ещё не быть значения");
            return Err(program.error(first_unset_read(function, var), message));
        }
        if let Some(block) = function.blocks.iter().find(|block| index != MAIN && matches!(block.exit, Exit::End)) {
            let message = text!("a function that may give `None`", "функция, которая может вернуть `None`",);
            return Err(program.error(block.origin, message));
        }
    }
    let calls = Calls::of(program);
    match lists_passed.iter().find(|call| calls.is_recursive(call.caller, call.callee)) {
        Some(call) => {
            let message = text!("a list that is passed down a recursion", "список, передаваемый по рекурсии",);
            Err(program.error(call.origin, message))
        }
        None => Ok(()),
    }
}

/// The origin of a read that can be reached with no assignment on the way.
fn first_unset_read(function: &Function, var: Var) -> usize {
    let reads = |operands: Vec<&Expr>| operands.iter().any(|operand| operand.mentions(var) > 0);
    let mut seen = vec![false; function.blocks.len()];
    let mut waiting = vec![0];
    'blocks: while let Some(index) = waiting.pop() {
        let block = &function.blocks[index];
        for statement in &block.statements {
            if reads(statement.action.operands()) {
                return statement.origin;
            }
            if statement.action.results().contains(&var) {
                continue 'blocks;
            }
        }
        if reads(block.exit.operands()) {
            return block.origin;
        }
        waiting.extend(block.exit.successors().into_iter().filter(|&next| !std::mem::replace(&mut seen[next], true)));
    }
    function.blocks[0].origin
}

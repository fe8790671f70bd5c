//! What is done to the intermediate form between lowering and the back end, in order.

mod aliases;
mod checks;
mod depth;
mod division;
mod forward;
mod globals;
mod inline;
mod packing;
mod ranges;
mod reuse;
mod simplify;
mod tidy;

pub use checks::check;
pub use depth::levels;

use super::ir::{Program, Target};
use super::options::{Optimisation, Options};
use crate::diagnostic::Diagnostic;

/// `None` if the program's lists cannot live in registers.
pub fn prepare(mut program: Program, target: Target, options: &Options) -> Result<Option<Program>, Diagnostic> {
    if options.allows(Optimisation::Inlining) {
        inline::inline(&mut program, target);
    }
    globals::mark_shared(&mut program);
    clean(&mut program, options);
    simplify::simplify(&mut program, target, options)?;
    clean(&mut program, options);
    if target == Target::Plain && packing::pack_lists(&mut program).is_none() {
        return Ok(None);
    }
    for function in &mut program.functions {
        depth::fit_the_stack(function, &mut program.variables);
    }
    Ok(Some(program))
}

fn clean(program: &mut Program, options: &Options) {
    for function in &mut program.functions {
        tidy::tidy(function);
        if options.allows(Optimisation::Forwarding) {
            forward::forward(function, &program.variables);
            reuse::reuse(function);
            tidy::tidy(function);
        }
    }
    tidy::drop_uncalled(program);
}

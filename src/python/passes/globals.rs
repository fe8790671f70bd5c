//! Decides which globals need a home for the whole run. The rest are treated as the main program's locals.
//!
//! ```text
//! total = 0                      shared: a function uses it
//! n = int(input())               local to the main program
//! def add(x): global total; …
//! ```

use std::cmp::Reverse;

use crate::python::flow::Liveness;
use crate::python::ir::{MAIN, Program};

/// Following more than these at once would make a long program's compile time quadratic.
const MOST_FOLLOWED: usize = 64;

pub fn mark_shared_by_use(program: &mut Program) {
    let variables = &mut program.variables;
    variables.iter_mut().for_each(|variable| variable.is_shared = variable.is_observed);
    let mut weights = vec![0_u64; variables.len()];
    for (index, function) in program.functions.iter().enumerate() {
        for block in &function.blocks {
            block.each_var(|var| {
                let variable = &mut variables[var.0];
                variable.is_shared |= variable.is_global && (index != MAIN || variable.preset.is_some());
                weights[var.0] += block.frequency() as u64;
            });
        }
    }
    let is_followed = |&var: &usize| variables[var].is_global && !variables[var].is_shared && weights[var] > 0;
    let mut followed: Vec<usize> = (0..variables.len()).filter(is_followed).collect();
    followed.sort_by_key(|&var| Reverse(weights[var]));
    followed.into_iter().skip(MOST_FOLLOWED).for_each(|var| variables[var].is_shared = true);
}

pub fn mark_shared(program: &mut Program) {
    mark_shared_by_use(program);
    // These were shared until their functions were inlined, so nothing has checked that they are set first.
    for var in Liveness::of(&program.functions[MAIN], &program.variables).entries.swap_remove(0).vars() {
        program.variables[var.0].is_shared = true;
    }
}

//! What is done to the intermediate form between lowering and the back end, in order.

mod addresses;
mod aliases;
mod checks;
mod constants;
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
mod types;
mod unset;

pub use checks::check_crowding;
pub use depth::levels;

use super::ir::{Program, Target};
use super::lower::ListPassed;
use super::options::{Optimisation, Options};
use crate::diagnostic::Diagnostic;

/// What [`Options::show_after`] can name. The object tier has no `types`, `inline` or `simplify`.
pub const NAMES: [&str; 7] = ["lower", "types", "inline", "simplify", "clean", "pack", "depth"];

/// A program on its way through the passes.
#[derive(Clone)]
pub struct Pipeline<'a> {
    pub program: Program,
    pub options: &'a Options,
    /// As it was after the pass that the options name.
    pub shown: Option<String>,
}

impl<'a> Pipeline<'a> {
    pub fn new(program: Program, options: &'a Options) -> Self {
        let mut pipeline = Self { program, options, shown: None };
        pipeline.pass("lower", |_| ());
        pipeline
    }

    fn pass<T>(&mut self, name: &str, work: impl FnOnce(&mut Program) -> T) -> T {
        let result = work(&mut self.program);
        if self.options.show_after.as_deref() == Some(name) {
            self.shown = Some(self.program.to_string());
        }
        result
    }

    /// Refuses what the numeric tier cannot get right.
    pub fn check(&mut self, lists_passed: &[ListPassed]) -> Result<(), Diagnostic> {
        let options = self.options;
        checks::check(&mut self.program, lists_passed)?;
        if !options.is_current() {
            return Ok(());
        }
        unset::check_globals(&self.program)?;
        unset::drop_markers(&mut self.program);
        self.pass("types", |program| types::check_types(program, options))
    }

    /// `None` if the program's lists cannot live in registers.
    pub fn prepare_numeric(&mut self, target: Target) -> Option<()> {
        let options = self.options;
        self.pass("inline", |program| {
            if options.allows(Optimisation::Inlining) {
                inline::inline(program, target, options.edition);
            }
            globals::mark_shared(program);
            clean(program, options);
        });
        self.pass("simplify", |program| simplify::simplify(program, target, options))?;
        self.pass("clean", |program| clean(program, options));
        self.pass("pack", |program| if target == Target::Plain { packing::pack_lists(program) } else { Some(()) })?;
        self.pass("depth", fit_the_stack);
        Some(())
    }

    /// Its values are words, of which no range can be known, and its library says what to inline.
    pub fn prepare_objects(&mut self) {
        let options = self.options;
        self.pass("clean", |program| clean(program, options));
        self.pass("pack", |program| {
            for function in &mut program.functions {
                if addresses::share_addresses(function, &mut program.variables) {
                    forward::forward(function, &program.variables);
                }
            }
            constants::keep_constants(program);
        });
        self.pass("depth", fit_the_stack);
    }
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

fn fit_the_stack(program: &mut Program) {
    for function in &mut program.functions {
        depth::fit_the_stack(function, &mut program.variables);
    }
}

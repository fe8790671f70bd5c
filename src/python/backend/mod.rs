//! From the intermediate form to steps: homes for the variables, instructions, pages, and the assembler's text.

mod allocate;
mod code;
mod context;
mod dead_stores;
mod emit;
mod layout;
mod names;
mod pages;
mod select;
mod spare;
mod stack;
mod tails;
mod terms;
mod weaving;
mod write;

use code::Step;

use super::debug::DebugInfo;
use super::flow::Calls;
use super::ir::{Program, Target};
use super::options::{Optimisation, Options};
use crate::machine::Model;

/// Gives the assembler's text. `None` if the program was to be plain, and does not fit the calculator.
pub fn generate(program: &Program, target: Target, options: &Options) -> Option<(String, DebugInfo)> {
    let calls = Calls::of(program);
    let homes = allocate::allocate(program, &calls, target, options)?;
    let names = names::Names::of(program, &homes);
    let mut chunks =
        select::select(&context::Context { program, calls: &calls, homes: &homes, names: &names, target, options });
    if options.allows(Optimisation::StackReuse) {
        dead_stores::remove_dead_stores(&mut chunks, homes.reserved);
    }
    if options.allows(Optimisation::SharedCode) {
        tails::share_tails(&mut chunks, program, target);
    }
    let mut steps = layout::lay_out(chunks);
    let spares = if options.allows(Optimisation::SpareRegisters) && program.objects.is_none() {
        spare::use_spare_registers(&mut steps, homes.reserved, target)
    } else {
        Vec::new()
    };
    let page_starts = match target {
        Target::Plain if steps.iter().map(Step::cells).sum::<usize>() > Model::Mk61.steps() => return None,
        Target::Plain => vec![0],
        Target::Cartridge => pages::cut(&steps),
    };
    let (homes, names, spares, steps, page_starts) = (&homes, &names, &spares, &steps, &page_starts);
    Some(write::write(&write::Finished { program, target, homes, names, spares, steps, page_starts }))
}

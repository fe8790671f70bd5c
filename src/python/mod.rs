//! The compiler from Python to our assembler.
//!
//! [`syntax`] reads the text, [`lower`] turns it into the form in [`ir`], [`passes`] improve that, and [`backend`] makes
//! steps of it. What a running program means in Python's terms is read through [`debug`].

mod backend;
mod debug;
mod fact;
mod flow;
mod highlight;
mod ir;
mod live;
mod lower;
mod options;
mod passes;
mod printing;
mod syntax;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use debug::{DebugInfo, Origin, Reader, SourceFile, StopKind, Value};
pub use highlight::{Token, highlight};
use ir::{Function, Program, Target};
#[allow(unused_imports)]
pub use options::{Edition, Options, Override};

use crate::diagnostic::Diagnostic;
use crate::formats::{Listing, Neighbour, read_listing};
use crate::machine::{Language, Model, Place, text};

/// A program that is larger than this before it is improved is not tried as a plain listing.
const LARGEST_PLAIN: usize = 1_500;

#[derive(Clone, Debug)]
pub struct Compiled {
    /// With each source line as a comment.
    pub assembler: String,
    pub listing: Listing,
    pub debug: DebugInfo,
    /// Whether a seed makes any difference to it.
    pub is_random: bool,
}

pub fn compile(file: &str, source: &str, neighbour: Neighbour<'_>, options: &Options) -> Result<Compiled, Diagnostic> {
    let (mut program, lists_passed) = lower::lower(file, source, neighbour, options)?;
    passes::check(&mut program, &lists_passed)?;
    let may_fit =
        !options.always_cartridge && program.functions.iter().map(Function::size).sum::<usize>() <= LARGEST_PLAIN;
    if may_fit && let Some(plain) = compile_for(Target::Plain, program.clone(), options)? {
        return Ok(plain);
    }
    Ok(compile_for(Target::Cartridge, program, options)?.expect("only a plain listing can fail to fit"))
}

fn compile_for(target: Target, program: Program, options: &Options) -> Result<Option<Compiled>, Diagnostic> {
    let Some(program) = passes::prepare(program, target, options)? else { return Ok(None) };
    let Some((assembler, debug)) = backend::generate(&program, target, options) else { return Ok(None) };
    let file = &program.files[0].name;
    let mut listing = read_listing(file, &assembler, Model::Mk61).map_err(|error| {
        let [english, russian] = [Language::English, Language::Russian].map(|language| error.message().get(language));
        Diagnostic::new(file, text!("the program is too large: {english}", "программа слишком велика: {russian}"))
    })?;
    point_requests_at_the_source(&mut listing, &debug);
    let is_random = program.variables.iter().any(|variable| variable.preset.is_some() && variable.is_shared);
    Ok(Some(Compiled { assembler, listing, debug, is_random }))
}

/// A saved cartridge outlives the compiler, and its faults should still name Python's lines.
fn point_requests_at_the_source(listing: &mut Listing, debug: &DebugInfo) {
    let Some(cartridge) = listing.cartridge.as_mut().map(Arc::make_mut) else { return };
    cartridge.files = debug.files.iter().map(|file| file.name.clone()).collect();
    for (page, contents) in cartridge.pages.iter_mut().enumerate() {
        for (&step, request) in &mut contents.requests {
            if let Some(origin) = debug.origin(Place { page, step }) {
                (request.file, request.line) = (origin.file, origin.line);
            }
        }
    }
}

//! The compiler from Python to our assembler.
//!
//! [`syntax`] reads the text. The numeric tier, in [`lower`], is tried first, and takes only what it can get right. The
//! object tier, in [`objects`], takes the rest. Both give the form in [`ir`], which [`passes`] improve and [`backend`]
//! makes steps of. What a running program means in Python's terms is read through [`debug`].

mod backend;
mod chance;
mod debug;
mod fact;
mod flow;
mod highlight;
mod ir;
mod likeness;
mod live;
mod lower;
mod objects;
mod options;
mod passes;
mod printing;
mod syntax;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use chance::Generator;
pub use debug::{DebugInfo, Delivery, Dialogue, Origin, Reader, Remark, SourceFile, StopInfo, StopKind, Turn, Value};
pub use highlight::{Token, highlight};
use ir::{Function, Target};
pub use likeness::is_python;
use options::Reason;
pub use options::{Edition, Options, Override, Restart};
pub use passes::NAMES as PASSES;
use passes::Pipeline;
pub use syntax::{decode, encode, is_its_name};

use crate::diagnostic::{Diagnostic, Source};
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
    /// After the pass that [`Options::show_after`] names, if the program went through it.
    pub intermediate: Option<String>,
}

pub fn compile(file: &str, source: &str, neighbour: Neighbour<'_>, options: &Options) -> Result<Compiled, Diagnostic> {
    let source = Source { file, text: source };
    if let Some(restart) = &options.restart {
        let mut compiled = compile_objects(source, neighbour, options, restart.generator)?;
        compiled.debug.reason = Some(restart.reason.clone()).filter(|reason| reason.file < compiled.debug.files.len());
        return Ok(compiled);
    }
    let refusal = match compile_numeric(source, neighbour, options) {
        Err(refusal) if options.is_current() => refusal,
        outcome => return outcome,
    };
    let mut compiled = compile_objects(source, neighbour, options, Generator::Lagged)?;
    let file = compiled
        .debug
        .files
        .iter()
        .position(|file| refusal.to_string().starts_with(&format!("{}:", file.name)))
        .unwrap_or(0);
    compiled.debug.reason = Some(Reason { file, line: refusal.line(), why: refusal.message().clone() });
    Ok(compiled)
}

/// A plain listing gets the best generator that it has room for.
fn compile_numeric(source: Source<'_>, neighbour: Neighbour<'_>, options: &Options) -> Result<Compiled, Diagnostic> {
    let checked = |generator| {
        let (program, lists_passed) = lower::lower(source, neighbour, options, generator)?;
        let mut pipeline = Pipeline::new(program, options);
        pipeline.check(&lists_passed).map(|()| pipeline)
    };
    let mut as_cartridge = checked(Generator::Lagged)?;
    let size: usize = as_cartridge.program.functions.iter().map(Function::size).sum();
    if !options.always_cartridge && size <= LARGEST_PLAIN {
        let has_prelude = as_cartridge.program.random_state.is_some();
        for generator in [Generator::TwoWords, Generator::OneWord].into_iter().take(1 + usize::from(has_prelude)) {
            let mut plain = if has_prelude { checked(generator)? } else { as_cartridge.clone() };
            if plain.prepare_numeric(Target::Plain).is_some()
                && let Some(compiled) = assemble(plain, Target::Plain, generator)?
            {
                return Ok(compiled);
            }
        }
    }
    as_cartridge.prepare_numeric(Target::Cartridge);
    Ok(assemble(as_cartridge, Target::Cartridge, Generator::Lagged)?.expect("only a plain listing can fail to fit"))
}

fn compile_objects(
    source: Source<'_>,
    neighbour: Neighbour<'_>,
    options: &Options,
    generator: Generator,
) -> Result<Compiled, Diagnostic> {
    let mut pipeline = Pipeline::new(objects::lower(source, neighbour, options, generator)?, options);
    passes::check_crowding(&pipeline.program)?;
    pipeline.prepare_objects();
    Ok(assemble(pipeline, Target::Cartridge, generator)?.expect("only a plain listing can fail to fit"))
}

/// `None` if a plain listing does not fit the calculator.
fn assemble(pipeline: Pipeline, target: Target, generator: Generator) -> Result<Option<Compiled>, Diagnostic> {
    let Pipeline { program, options, shown: intermediate } = pipeline;
    let Some((assembler, mut debug)) = backend::generate(&program, target, options) else { return Ok(None) };
    debug.generator = generator;
    debug.can_restart = options.is_current() && !options.is_packaged && program.objects.is_none();
    let file = &program.files[0].name;
    let mut listing = read_listing(file, &assembler, Model::Mk61).map_err(|error| {
        let [english, russian] = [Language::English, Language::Russian].map(|language| error.message().get(language));
        Diagnostic::new(file, text!("the program is too large: {english}", "программа слишком велика: {russian}"))
    })?;
    point_requests_at_the_source(&mut listing, &debug);
    let is_random =
        program.variables.iter().any(|variable| variable.preset.is_some() && variable.is_shared && !variable.is_busy);
    Ok(Some(Compiled { assembler, listing, debug, is_random, intermediate }))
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

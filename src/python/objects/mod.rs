//! The object tier: from ruff's tree to the intermediate form, for the Python of a school course.
//!
//! Every value is one calculator number:
//!
//! | Number | Value |
//! |---|---|
//! | Whole, and below 10⁸ in size | That `int` |
//! | An address × 10⁸ | The object at that address of the heap |
//!
//! An object is a header of −10⁸ × its kind, a count, and that many words. Each operation is a call to the run-time
//! library in `../runtime`, which `calculator.py` there introduces. The library is lowered by this same code, except that
//! its arithmetic and its tests are the calculator's own. Only the functions that are called are lowered, and of the
//! methods only those of classes that the program makes.

mod builder;
mod calls;
mod collections;
mod conditions;
mod dispatch;
mod exceptions;
mod expressions;
mod functions;
mod generators;
mod library;
mod link;
mod loops;
mod machine;
mod modules;
mod names;
mod state;
mod statements;
mod statics;

use super::chance::Generator;
use super::ir::Program;
use super::options::Options;
use crate::diagnostic::{Diagnostic, Source};
use crate::formats::Neighbour;

/// A refusal names everything in the program that the calculator's Python lacks.
pub fn lower(
    source: Source<'_>,
    neighbour: Neighbour<'_>,
    options: &Options,
    generator: Generator,
) -> Result<Program, Diagnostic> {
    let files = modules::read_all(source, neighbour)?;
    state::Lowering::new(&files, options, generator).link()
}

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

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::library::LIBRARY;
    use super::*;

    /// A routine is lowered only when a program needs it, so a mistake in one could lie hidden.
    #[test]
    fn all_of_the_library_can_be_lowered() {
        let mut text = String::from("a = input().split()\n");
        for name in LIBRARY.public.keys() {
            let module = name.split_once('.').map(|(module, _)| module).filter(|it| !LIBRARY.public.contains_key(it));
            text.extend(module.map(|module| format!("import {module}\n")));
            text += &format!("if a: a = {name}(*a)\n");
        }
        let methods: BTreeSet<_> = LIBRARY.classes.iter().flat_map(|class| class.methods.keys()).collect();
        for name in methods.into_iter().filter(|name| LIBRARY.public_method(name).is_some()) {
            text += &format!("if a: a = a.{name}(*a)\n");
        }
        for operator in "+ - * / // % ** << >> & | ^".split(' ') {
            text += &format!("a {operator}= a {operator} a\n");
        }
        text += "a[a], a[a:], *a = -a, ~a, +a, a < a, a in a, a[a], a[a:], f'{a:9}{a!r}', a(**a)\ndel a[a], a[a:]\n";
        let no_module = |name: &str| Err(Diagnostic::new(name, crate::machine::Text::default()));
        let program = lower(Source { file: "all.py", text: &text }, &no_module, &Options::default(), Generator::Lagged);
        assert!(program.unwrap_or_else(|error| panic!("{error}")).functions.len() > 500);
    }
}

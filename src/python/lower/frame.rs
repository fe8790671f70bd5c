//! The function that is being lowered, and those that have been.

use std::rc::Rc;

use super::scope::{Binding, Scope, Shape};
use crate::python::ir::{Block, Var};
use crate::python::syntax::Definition;

/// The function that is being lowered.
pub(super) struct Frame {
    pub function: usize,
    pub module: usize,
    /// `None` at a module's top level.
    pub definition: Option<Rc<Definition>>,
    pub locals: Scope,
    /// The variables of the comprehensions that are open.
    pub hidden: Vec<(String, Binding)>,
    /// Where results past the stack's four go, and how many results there are.
    pub extra_results: Vec<Var>,
    pub results: usize,
    pub blocks: Vec<Block>,
    /// The blocks as they were entered. The last is the current one.
    pub order: Vec<usize>,
    /// For each open loop, where `continue` and `break` go.
    pub loops: Vec<[usize; 2]>,
    pub origin: usize,
}

impl Frame {
    pub fn new(function: usize, module: usize, definition: Option<Rc<Definition>>) -> Self {
        Self {
            function,
            module,
            definition,
            locals: Scope::default(),
            hidden: Vec::new(),
            extra_results: Vec::new(),
            results: 0,
            blocks: vec![Block::default()],
            order: vec![0],
            loops: Vec::new(),
            origin: 0,
        }
    }
}

/// What tells one lowering of a function from another.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Signature {
    pub definition: *const Definition,
    pub shapes: Vec<Option<Shape>>,
    pub results: usize,
}

#[derive(Clone)]
pub(super) struct Callee {
    pub function: usize,
    pub extra_arguments: Vec<Var>,
    pub extra_results: Vec<Var>,
}

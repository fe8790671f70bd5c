//! From the tree to the intermediate form. Names are resolved, constants folded, and control flow becomes blocks.
//!
//! ```text
//! while b:                  0: jump 2
//!     a, b = b, a % b       1: t = a % b;  a = b;  b = t;  jump 2
//!                           2: if b == 0 then 3 else 1
//! ```
//!
//! A function is lowered when it is first called, and again for each other mix of numbers and lists that it is given.

mod assignments;
mod builtins;
mod calls;
mod conditions;
mod expressions;
mod frame;
mod lists;
mod loops;
mod modules;
mod names;
mod scope;
mod statements;
mod stops;

use std::collections::HashMap;

use frame::{Callee, Frame, Signature};
use scope::{Module, Operand};

use super::chance::Generator;
use super::debug::Origin;
use super::ir::{Action, Block, Exit, Expr, Function, MAIN, MOST_STATEMENTS, Program, Statement, Var, Variable};
use super::options::Options;
use super::syntax::Span;
use crate::diagnostic::{Diagnostic, Source};
use crate::formats::Neighbour;
use crate::machine::{Text, text};

type Lowered<T> = Result<T, Diagnostic>;

/// Statements and expressions inside each other, counted through the functions that they call.
const MOST_DEPTH: usize = 250;
/// Statements and expressions lowered, with every copy of a function and every item of a comprehension.
const MOST_WORK: usize = 3_000_000;

/// A call that is given one of its caller's own lists, which is wrong if the call is recursive.
pub struct ListPassed {
    pub caller: usize,
    pub callee: usize,
    pub origin: usize,
}

pub fn lower(
    Source { file, text: source }: Source<'_>,
    neighbour: Neighbour<'_>,
    options: &Options,
    generator: Generator,
) -> Lowered<(Program, Vec<ListPassed>)> {
    let mut lowering = Lowering {
        program: Program { functions: vec![Function::default()], ..Program::default() },
        options,
        generator,
        neighbour,
        modules: Vec::new(),
        lowered: HashMap::new(),
        texts: HashMap::new(),
        lists_passed: Vec::new(),
        frame: Frame::new(MAIN, 0, None),
        depth: 0,
        work: 0,
        statements: 0,
        words: 0,
    };
    lowering.run_main_module(file, source)?;
    lowering.finish_function(Exit::End);
    lowering.export_globals();
    Ok((lowering.program, lowering.lists_passed))
}

struct Lowering<'a> {
    program: Program,
    options: &'a Options,
    generator: Generator,
    neighbour: Neighbour<'a>,
    modules: Vec<Module>,
    lowered: HashMap<Signature, Callee>,
    /// The list of each string that has been used as one.
    texts: HashMap<String, usize>,
    lists_passed: Vec<ListPassed>,
    frame: Frame,
    depth: usize,
    work: usize,
    statements: usize,
    words: usize,
}

impl Lowering<'_> {
    fn block(&mut self) -> usize {
        self.frame.blocks.push(Block::default());
        self.frame.blocks.len() - 1
    }

    fn current(&mut self) -> &mut Block {
        &mut self.frame.blocks[self.frame.order[self.frame.order.len() - 1]]
    }

    fn emit(&mut self, action: Action) {
        let origin = self.frame.origin;
        self.statements += 1;
        self.current().statements.push(Statement { action, origin });
    }

    /// Ends the current block and goes on in another.
    fn leave(&mut self, exit: Exit, next: usize) {
        let (origin, depth) = (self.frame.origin, self.frame.loops.len() as u32);
        let block = self.current();
        block.exit = exit;
        block.origin = origin;
        self.frame.blocks[next].depth = depth;
        self.frame.order.push(next);
    }

    /// Ends the current block where what follows cannot be reached.
    fn leave_for_good(&mut self, exit: Exit) {
        let unreachable = self.block();
        self.leave(exit, unreachable);
    }

    fn enter(&mut self, next: usize) {
        self.leave(Exit::Jump(next), next);
    }

    fn finish_function(&mut self, exit: Exit) {
        self.leave_for_good(exit);
        let function = &mut self.program.functions[self.frame.function];
        function.blocks = std::mem::take(&mut self.frame.blocks);
        function.reorder(&self.frame.order);
    }

    fn temporary(&mut self) -> Var {
        Variable::default().add_to(&mut self.program.variables)
    }

    fn copy(&mut self, value: Expr) -> Expr {
        if value.constant().is_some() {
            return value;
        }
        let copy = self.temporary();
        self.emit(Action::Assign(copy, value));
        Expr::Var(copy)
    }

    /// The value as something that is cheap to use twice.
    fn leaf(&mut self, value: Expr) -> Expr {
        if value.is_leaf() { value } else { self.copy(value) }
    }

    /// The value as something that no call can change.
    fn hold(&mut self, value: Expr) -> Expr {
        match value {
            Expr::Var(var) if !self.program.variables[var.0].is_global => value,
            _ => self.copy(value),
        }
    }

    /// Says that what is emitted from now on comes from here. The prelude's lines count as those of their caller.
    fn locate(&mut self, span: &Span) {
        let module = &self.modules[self.frame.module];
        let Some(file) = module.file else { return };
        let line = module.line_starts.partition_point(|&start| start <= span.start);
        let function = self.frame.definition.as_ref().map(|definition| definition.name.clone()).unwrap_or_default();
        self.program.origins.push(Origin { file, line, span: span.clone(), function, inlined_at: None });
        self.frame.origin = self.program.origins.len() - 1;
    }

    fn error(&self, span: &Span, message: Text) -> Diagnostic {
        match self.modules[self.frame.module].file.map(|file| &self.program.files[file]) {
            Some(file) => Diagnostic::new(&file.name, message).at(&file.text, span.clone()),
            None => self.program.error(self.frame.origin, message),
        }
    }

    /// The message names what the numeric tier lacks, and is shown as the reason for the object tier.
    fn refuse<T>(&self, span: &Span, what: Text) -> Lowered<T> {
        Err(self.error(span, what))
    }

    /// Does one level of work, within the limits.
    fn nested<T>(&mut self, span: &Span, work: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        if self.depth == MOST_DEPTH {
            let message = text!(
                "calls and what is around them nest more than {MOST_DEPTH} levels deep here",
                "вызовы и всё вокруг них вложены здесь глубже {MOST_DEPTH} уровней",
            );
            return Err(self.error(span, message));
        }
        if self.work > MOST_WORK || self.statements > MOST_STATEMENTS {
            let message = text!(
                "the program is too large: it comes to more than {MOST_STATEMENTS} statements or {MOST_WORK} operations",
                "программа слишком велика: в ней выходит больше {MOST_STATEMENTS} операторов или {MOST_WORK} действий",
            );
            return Err(self.error(span, message));
        }
        self.depth += 1;
        self.work += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }
}

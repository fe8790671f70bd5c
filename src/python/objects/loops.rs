//! `while` and `for`. A `for` over a `range` with a constant step counts, and any other asks an iterator.

use ruff_python_ast::{self as ast, CmpOp, Operator, Stmt};

use super::library::{LIBRARY, name_of};
use super::machine::arithmetic;
use super::state::{Arguments, Caller, Enclosure, Lowering, Meaning};
use crate::python::debug::HANDLE_SCALE;
use crate::python::ir::{Action, Expr, Relation};

/// Lowers one round, given its item and the block that starts the next.
type Round<'r, 'a> = &'r mut dyn FnMut(&mut Lowering<'a>, Expr, usize);

fn is_small(value: &Expr) -> bool {
    value.constant().is_some_and(|word| word.abs() < HANDLE_SCALE / 2.0)
}

impl<'a> Lowering<'a> {
    pub fn while_loop(&mut self, statement: &'a ast::StmtWhile) {
        let (again, first, done, after) = (self.block(), self.block(), self.block(), self.block());
        self.out.depth += 1;
        self.enter(again);
        self.branch(&statement.test, [first, done]);
        self.enter(first);
        self.loop_body(&statement.body, again, after);
        self.jump(again);
        self.out.depth -= 1;
        self.enter(done);
        self.body(&statement.orelse);
        self.enter(after);
    }

    pub fn for_loop(&mut self, statement: &'a ast::StmtFor) {
        let (done, after) = (self.block(), self.block());
        self.each(&statement.iter, done, &mut |this, item, again| {
            this.assign(&statement.target, item);
            this.loop_body(&statement.body, again, after);
        });
        self.enter(done);
        self.body(&statement.orelse);
        self.enter(after);
    }

    fn loop_body(&mut self, body: &'a [Stmt], again: usize, after: usize) {
        self.scope.enclosures.push(Enclosure::Loop { again, after });
        self.body(body);
        self.scope.enclosures.pop();
    }

    pub fn iterator(&mut self, iterable: &'a ast::Expr) -> Expr {
        let iterable = self.value(iterable);
        self.send("_iterator", Arguments::of([iterable]), Caller::Library)
    }

    pub fn each(&mut self, iterable: &'a ast::Expr, done: usize, round: Round<'_, 'a>) {
        if let Some((bounds, step)) = self.counted(iterable) {
            return self.count(bounds, step, done, round);
        }
        let iterator = self.iterator(iterable);
        self.each_of_iterator(iterator, done, round);
    }

    pub fn each_of_iterator(&mut self, iterator: Expr, done: usize, round: Round<'_, 'a>) {
        let (again, first, missing) = (self.block(), self.block(), self.missing());
        self.out.depth += 1;
        self.enter(again);
        let item = self.send("_next", Arguments::of([iterator]), Caller::Library);
        self.fork(item.clone(), Relation::Equal, missing, [done, first]);
        self.enter(first);
        round(self, item, again);
        self.jump(again);
        self.out.depth -= 1;
    }

    /// The bounds and the step, if this is a call of `range` whose step is a small constant.
    fn counted(&mut self, iterable: &'a ast::Expr) -> Option<(&'a [ast::Expr], Expr)> {
        let call = iterable.as_call_expr().filter(|call| name_of(&call.func) == Some("range"))?;
        let is_builtin = self.is_in_library() || self.meaning("range") == Meaning::Class(LIBRARY.class("Range"));
        let operands = &call.arguments.args[..];
        if !is_builtin || !call.arguments.keywords.is_empty() || operands.iter().any(ast::Expr::is_starred_expr) {
            return None;
        }
        match operands {
            [_] | [_, _] => Some((operands, Expr::int(1))),
            [_, _, step] => {
                let step = Expr::number(self.constant(step).filter(|&step| step != 0.0)?);
                is_small(&step).then_some((&operands[..2], step))
            }
            _ => None,
        }
    }

    fn count(&mut self, bounds: &'a [ast::Expr], step: Expr, done: usize, round: Round<'_, 'a>) {
        let mut bounds = self.values(bounds);
        if bounds.len() == 1 {
            bounds.insert(0, Expr::int(0));
        }
        let is_raw = self.is_in_library() || bounds.iter().all(is_small);
        for bound in bounds.iter_mut().filter(|bound| !is_small(bound)) {
            let whole = if is_raw { bound.clone() } else { self.library("as_whole", [bound.clone()]) };
            *bound = self.copy(whole);
        }
        let (counter, stop, origin) = (self.temporary(), bounds.remove(1), self.out.origin);
        let (test, first, again) = (self.block(), self.block(), self.block());
        self.emit(Action::Assign(counter, bounds.remove(0)));
        self.out.depth += 1;
        self.enter(test);
        match (is_raw, step.constant() > Some(0.0)) {
            (true, true) => self.fork(Expr::Var(counter), Relation::Less, stop, [first, done]),
            (true, false) => self.fork(stop, Relation::Less, Expr::Var(counter), [first, done]),
            (false, true) => self.compare(Expr::Var(counter), CmpOp::Lt, stop, [first, done]),
            (false, false) => self.compare(Expr::Var(counter), CmpOp::Gt, stop, [first, done]),
        }
        self.enter(first);
        round(self, Expr::Var(counter), again);
        self.enter(again);
        self.out.origin = origin;
        let next = if is_raw {
            arithmetic(Operator::Add, Expr::Var(counter), step)
        } else {
            self.library("add", [Expr::Var(counter), step])
        };
        self.emit(Action::Assign(counter, next));
        self.jump(test);
        self.out.depth -= 1;
    }
}

//! `raise` and `try`. While an exception is on its way out, the library's variable `raised` holds it.

use ruff_python_ast::{self as ast, Stmt};

use super::library::LIBRARY;
use super::state::{Arguments, Assigned, Enclosure, IN_LIBRARY, Lowering, Meaning};
use crate::python::ir::{Action, Expr, Relation, Var};

impl<'a> Lowering<'a> {
    fn raised(&mut self) -> Var {
        self.shared_variable("raised", None)
    }

    /// Where an exception goes from here.
    fn landing(&mut self) -> usize {
        let key @ (origin, handler) = (self.out.origin, self.out.handler);
        if origin == IN_LIBRARY {
            return handler;
        }
        if !self.out.landings.contains_key(&key) {
            let block = self.block();
            self.out.landings.insert(key, block);
        }
        self.out.landings[&key]
    }

    pub fn write_landings(&mut self) {
        for ((origin, handler), block) in std::mem::take(&mut self.out.landings) {
            self.enter_rare(block);
            self.out.origin = origin;
            self.library("note_origin", [Expr::int(origin as i64)]);
            self.jump(handler);
        }
    }

    pub fn after_call(&mut self) {
        if self.has_try && self.is_reached() {
            let (raised, landing, rest) = (self.raised(), self.landing(), self.block());
            self.fork(Expr::Var(raised), Relation::Equal, Expr::int(0), [rest, landing]);
            self.enter(rest);
        }
    }

    fn raise(&mut self, exception: Expr) {
        if !self.has_try {
            self.library("report", [exception]);
            return;
        }
        let (raised, landing) = (self.raised(), self.landing());
        self.emit(Action::Assign(raised, exception));
        self.jump(landing);
    }

    /// Gives the exception that has come to a handler, which is then no longer on its way.
    pub fn catch(&mut self) -> Expr {
        let raised = self.raised();
        let exception = self.copy(Expr::Var(raised));
        self.emit(Action::Assign(raised, Expr::int(0)));
        exception
    }

    pub fn raise_statement(&mut self, statement: &'a ast::StmtRaise) {
        let exception = match (statement.exc.as_deref(), self.scope.caught.last().cloned()) {
            (Some(written), _) if self.is_in_library() => self.value(written),
            (Some(written), _) => {
                let value = match self.resolve(written) {
                    Some(Meaning::Class(kind)) => self.call_class(kind, Arguments::default()),
                    _ => self.value(written),
                };
                self.library("as_exception", [value])
            }
            (None, Some(caught)) => caught,
            (None, None) => self.library("nothing_to_raise", []),
        };
        self.raise(exception);
    }

    pub fn assertion(&mut self, assertion: &'a ast::StmtAssert) {
        let (fails, holds) = (self.block(), self.block());
        self.branch(&assertion.test, [holds, fails]);
        self.enter(fails);
        let why = if let Some(why) = &assertion.msg { self.value(why) } else { self.missing() };
        let exception = self.construct(LIBRARY.class("AssertionError"), vec![why]);
        self.raise(exception);
        self.enter(holds);
    }

    pub fn try_statement(&mut self, statement: &'a ast::StmtTry) {
        if statement.finalbody.is_empty() {
            return self.try_except(statement);
        }
        let (handler, after) = (self.block(), self.block());
        self.scope.enclosures.push(Enclosure::Finally { body: &statement.finalbody, handler: self.out.handler });
        let assigned = self.under(handler, |this| this.try_except(statement));
        self.scope.enclosures.pop();
        self.body(&statement.finalbody);
        self.jump(after);

        let exception = self.enter_handler(handler, assigned);
        self.body(&statement.finalbody);
        self.raise(exception);
        self.enter(after);
    }

    fn try_except(&mut self, statement: &'a ast::StmtTry) {
        let (handler, after) = (self.block(), self.block());
        let assigned = self.under(handler, |this| this.body(&statement.body));
        self.body(&statement.orelse);
        self.jump(after);

        let exception = self.enter_handler(handler, assigned);
        self.scope.caught.push(exception.clone());
        for ast::ExceptHandler::ExceptHandler(clause) in &statement.handlers {
            let (matches, next) = (self.block(), self.block());
            self.locate(clause.range);
            if let Some(class) = &clause.type_ {
                let class = self.value(class);
                self.library_test("is_instance", [exception.clone(), class], [matches, next]);
            }
            self.enter(matches);
            clause.name.iter().for_each(|name| self.set_name(name, exception.clone()));
            self.body(&clause.body);
            let missing = self.missing();
            clause.name.iter().for_each(|name| self.set_name(name, missing.clone()));
            self.jump(after);
            self.enter(next);
        }
        self.scope.caught.pop();
        self.raise(exception);
        self.enter(after);
    }

    /// Gives what is sure to be set wherever the work fails.
    fn under(&mut self, handler: usize, work: impl FnOnce(&mut Self)) -> Option<Assigned> {
        let (outer, assigned) = (std::mem::replace(&mut self.out.handler, handler), self.out.assigned);
        work(self);
        self.out.handler = outer;
        assigned
    }

    fn enter_handler(&mut self, handler: usize, assigned: Option<Assigned>) -> Expr {
        self.out.entries[handler] = assigned;
        self.enter(handler);
        self.catch()
    }

    /// For a jump out of every enclosure from this position on. Each way out has its own copy of each clause.
    pub fn run_finally_clauses(&mut self, outermost: usize) {
        let (all, inner_handler) = (self.scope.enclosures.clone(), self.out.handler);
        for (position, enclosure) in all.iter().enumerate().skip(outermost).rev() {
            if let Enclosure::Finally { body, handler } = *enclosure {
                let body: &'a [Stmt] = body;
                self.scope.enclosures.truncate(position);
                self.out.handler = handler;
                self.body(body);
            }
        }
        (self.scope.enclosures, self.out.handler) = (all, inner_handler);
    }
}

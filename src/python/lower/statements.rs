//! Sends each statement to what lowers it, and lowers the simple ones.

use std::rc::Rc;

use super::scope::Binding;
use super::{Lowered, Lowering};
use crate::machine::{Text, text};
use crate::python::ir::Exit;
use crate::python::syntax::{Comparison, Expr, Form, Stmt, StmtForm};

impl Lowering<'_> {
    /// A statement that is in no function, loop or `if`, and so runs exactly once.
    pub(super) fn top_level_statement(&mut self, statement: &Stmt) -> Lowered<()> {
        let span = &statement.span;
        self.locate(span);
        match &statement.form {
            StmtForm::Define(definition) => {
                self.define(&definition.name, Binding::Function(Rc::clone(definition), self.frame.module), span)
            }
            StmtForm::Import { module, member, name } => {
                self.nested(span, |this| this.import(module, member.as_deref(), name, span))
            }
            StmtForm::Assign(targets, value) => self.top_level_assignment(targets, value),
            _ => self.statement(statement),
        }
    }

    pub(super) fn body(&mut self, statements: &[Stmt]) -> Lowered<()> {
        statements.iter().try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &Stmt) -> Lowered<()> {
        let span = &statement.span;
        self.locate(span);
        self.nested(span, |this| match &statement.form {
            StmtForm::Expression(value) => this.results(value, 0).map(drop),
            StmtForm::Assign(targets, value) => this.assignment(targets, value),
            StmtForm::Update(target, operator, value) => this.update(target, *operator, value),
            StmtForm::If(branches, otherwise) => this.if_statement(branches, otherwise),
            StmtForm::While { test, body, otherwise } => this.while_loop(test, body, otherwise),
            StmtForm::For { target, source, body, otherwise } => this.for_loop(target, source, body, otherwise),
            StmtForm::Break | StmtForm::Continue => {
                let outside = || this.error(span, text!("this is not inside a loop", "это не внутри цикла"));
                let &[again, out] = this.frame.loops.last().ok_or_else(outside)?;
                this.leave_for_good(Exit::Jump(if matches!(statement.form, StmtForm::Break) { out } else { again }));
                Ok(())
            }
            StmtForm::Return(value) => this.return_statement(value.as_ref(), span),
            StmtForm::Assert(test, why) => {
                let why = Text::same(
                    why.as_ref().map_or("AssertionError".to_owned(), |why| format!("AssertionError: {why}")),
                );
                let (fails, holds) = (this.block(), this.block());
                this.branch(test, holds, fails, fails)?;
                this.leave(Exit::Fail(why), holds);
                Ok(())
            }
            StmtForm::Global(_) => Ok(()),
            StmtForm::Define(_) | StmtForm::Import { .. } => {
                this.refuse(span, text!("a nested `def` or `import`", "вложенный `def` или `import`"))
            }
        })
    }

    fn if_statement(&mut self, branches: &[(Expr, Vec<Stmt>)], otherwise: &[Stmt]) -> Lowered<()> {
        let after = self.block();
        for (test, body) in branches {
            self.locate(&test.span);
            if self.is_main_guard_of_a_module(test) {
                continue;
            }
            let (yes, no) = (self.block(), self.block());
            self.branch(test, yes, no, yes)?;
            self.body(body)?;
            self.leave(Exit::Jump(after), no);
        }
        self.body(otherwise)?;
        self.enter(after);
        Ok(())
    }

    /// What stands under it in an imported module never runs, and may be anything.
    fn is_main_guard_of_a_module(&self, test: &Expr) -> bool {
        let Form::Compare(left, rest) = &test.form else { return false };
        let is_main =
            matches!(&rest[..], [(Comparison::Equal, Expr { form: Form::Text(name), .. })] if name == "__main__");
        self.frame.module != 0 && left.name() == Some("__name__") && is_main
    }
}

//! Sends each statement to what lowers it, and lowers the simple ones.

use ruff_python_ast::{self as ast, Expr as E, Stmt};
use ruff_text_size::Ranged;

use super::expressions::routine_for;
use super::library::{LIBRARY, name_of};
use super::modules::imports;
use super::state::{Enclosure, Lowering, Meaning, Returns};
use crate::machine::text;
use crate::python::debug::HANDLE_SCALE;
use crate::python::ir::{Action, Exit, Expr, MOST_STATEMENTS};
use crate::python::options::Override;

impl<'a> Lowering<'a> {
    pub fn body(&mut self, statements: &'a [Stmt]) {
        for statement in statements {
            self.statements += 1;
            if self.is_reached() && self.statements <= MOST_STATEMENTS {
                self.locate(statement.range());
                self.statement(statement);
            }
        }
    }

    fn statement(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Pass(_) | Stmt::Global(_) | Stmt::Nonlocal(_) => {}
            Stmt::Expr(only) if only.value.is_string_literal_expr() || only.value.is_ellipsis_literal_expr() => {}
            Stmt::Expr(only) => _ = self.value(&only.value),
            Stmt::Assign(assignment) => self.assignment(&assignment.targets, &assignment.value),
            Stmt::AnnAssign(assignment) => {
                if let Some(value) = &assignment.value {
                    self.assignment(std::slice::from_ref(&assignment.target), value);
                }
            }
            Stmt::AugAssign(update) => self.update(update),
            Stmt::Delete(deletion) => deletion.targets.iter().for_each(|target| self.unset(target)),
            Stmt::If(choice) => self.if_statement(choice),
            Stmt::While(repetition) => self.while_loop(repetition),
            Stmt::For(repetition) if !repetition.is_async => self.for_loop(repetition),
            Stmt::Break(_) | Stmt::Continue(_) => self.leave_round(statement.is_break_stmt()),
            Stmt::Return(exit) => self.return_statement(exit.value.as_deref()),
            Stmt::FunctionDef(definition) if !definition.is_async => self.define(definition),
            Stmt::Import(_) | Stmt::ImportFrom(_) => imports(statement).iter().for_each(|import| self.import(import)),
            Stmt::Assert(assertion) => self.assertion(assertion),
            Stmt::Raise(raise) => self.raise_statement(raise),
            Stmt::Try(attempt) if !attempt.is_star => self.try_statement(attempt),
            _ => self.lacking_statement(statement),
        }
    }

    fn lacking_statement(&mut self, statement: &'a Stmt) {
        let (keyword, help) = match statement {
            Stmt::ClassDef(_) => (
                "class",
                Some(text!(
                    "keep the data in dicts, and write functions",
                    "храните данные в словарях и пишите функции"
                )),
            ),
            Stmt::With(with) => {
                self.body(&with.body);
                ("with", Some(text!("there are no files; ask with `input`", "файлов нет; спрашивайте через `input`")))
            }
            Stmt::Match(_) => ("match", Some(text!("write `if` and `elif`", "напишите `if` и `elif`"))),
            Stmt::Try(_) => ("except*", None),
            Stmt::TypeAlias(_) => ("type", None),
            _ => ("async", None),
        };
        self.lacks(statement.range(), keyword, help);
    }

    fn if_statement(&mut self, statement: &'a ast::StmtIf) {
        let after = self.block();
        let others = statement.elif_else_clauses.iter().map(|clause| (clause.test.as_ref(), &clause.body));
        for (position, (test, body)) in
            [(Some(&*statement.test), &statement.body)].into_iter().chain(others).enumerate()
        {
            let (yes, no) = (self.block(), self.block());
            if let Some(test) = test {
                if position > 0 {
                    self.locate(test.range());
                }
                self.branch(test, [yes, no]);
            }
            self.enter(yes);
            self.body(body);
            self.jump(after);
            self.enter(no);
        }
        self.enter(after);
    }

    fn assignment(&mut self, targets: &'a [ast::Expr], value: &'a ast::Expr) {
        let is_flat = |items: &[ast::Expr]| !items.iter().any(E::is_starred_expr);
        match (targets, value) {
            ([E::Name(name)], _) if let Some(given) = self.overridden(name) => self.set_name(&name.id, given),
            ([E::Tuple(targets)], E::Tuple(items))
                if targets.elts.len() == items.elts.len() && is_flat(&targets.elts) && is_flat(&items.elts) =>
            {
                let mut copies = Vec::new();
                for item in &items.elts {
                    let value = self.value(item);
                    copies.push(self.copy(value));
                }
                targets.elts.iter().zip(copies).for_each(|(target, value)| self.assign(target, value));
            }
            ([target], _) => {
                let value = self.value(value);
                self.assign(target, value);
            }
            _ => {
                let value = self.value(value);
                let value = self.copy(value);
                targets.iter().for_each(|target| self.assign(target, value.clone()));
            }
        }
    }

    /// What a package gives a global in place of the first value that its module's top level writes.
    fn overridden(&mut self, name: &ast::ExprName) -> Option<Expr> {
        let Meaning::Global(global) = self.meaning(&name.id) else { return None };
        let given = self.options.overrides.get(&self.globals[global])?;
        let sets_it = |statement: &&Stmt| match statement {
            Stmt::Assign(assignment) => assignment.targets.iter().any(|target| name_of(target) == Some(&name.id)),
            Stmt::AnnAssign(assignment) => name_of(&assignment.target) == Some(&name.id),
            _ => false,
        };
        self.files[self.scope.module?]
            .body
            .iter()
            .find(sets_it)
            .filter(|first| first.range().contains_range(name.range))?;
        let mut word = |&number: &f64| match number {
            _ if number.fract() != 0.0 => self.statics.float(number),
            _ if number.abs() < HANDLE_SCALE => number,
            _ => self.statics.whole(&format!("{:.0}", number.abs()), number.signum()),
        };
        Some(Expr::number(match given {
            Override::Number(number) => word(number),
            Override::Tuple(numbers) => {
                let words = numbers.iter().map(word).collect();
                self.statics.object("Tuple", words)
            }
        }))
    }

    pub fn assign(&mut self, target: &'a ast::Expr, value: Expr) {
        match target {
            E::Name(name) => self.set_name(&name.id, value),
            E::Subscript(subscript) => {
                let value = self.hold(value);
                let place = self.place(subscript);
                self.store(place, value);
            }
            E::Tuple(ast::ExprTuple { elts: targets, .. }) | E::List(ast::ExprList { elts: targets, .. }) => {
                let count = Expr::int(targets.len() as i64);
                let items = match targets.iter().position(E::is_starred_expr) {
                    Some(star) => self.library("unpack_around", [value, count, Expr::int(star as i64)]),
                    None => self.library("unpack", [value, count]),
                };
                for (position, target) in targets.iter().enumerate() {
                    let target = target.as_starred_expr().map_or(target, |all| &all.value);
                    self.assign(target, Self::word(items.clone(), position));
                }
            }
            E::Attribute(field) if self.is_in_library() => {
                let owner = self.value(&field.value);
                self.set_field(owner, &field.attr, value);
            }
            _ => match self.resolve(target) {
                Some(global @ Meaning::Global(_)) => self.set_unchecked(&global, value),
                _ => self.refuse_target(target),
            },
        }
    }

    fn refuse_target(&mut self, target: &ast::Expr) {
        let message = text!(
            "only a variable, an item or a slice can be changed",
            "изменить можно только переменную, элемент или срез",
        );
        self.refuse(target.range(), message, None);
    }

    fn update(&mut self, update: &'a ast::StmtAugAssign) {
        let in_place = format!("{}_in_place", routine_for(update.op));
        let routine = if LIBRARY.names.contains_key(in_place.as_str()) { &in_place } else { routine_for(update.op) };
        let E::Subscript(subscript) = &*update.target else {
            let operands = self.values([&*update.target, &update.value]);
            let new = self.operate(update.op, routine, operands);
            return self.assign(&update.target, new);
        };
        let place = self.held_place(subscript);
        let old = self.fetch(place.clone());
        let operands = vec![self.hold(old), self.value(&update.value)];
        let new = self.operate(update.op, routine, operands);
        self.store(place, new);
    }

    fn unset(&mut self, target: &'a ast::Expr) {
        match target {
            E::Name(name) => {
                self.value(target);
                let missing = self.missing();
                self.set_name(&name.id, missing);
            }
            E::Subscript(subscript) => {
                let place = self.place(subscript);
                self.delete(place);
            }
            E::Tuple(ast::ExprTuple { elts: targets, .. }) | E::List(ast::ExprList { elts: targets, .. }) => {
                targets.iter().for_each(|target| self.unset(target));
            }
            _ => self.refuse_target(target),
        }
    }

    fn leave_round(&mut self, is_break: bool) {
        let innermost = self.scope.enclosures.iter().rposition(|around| matches!(around, Enclosure::Loop { .. }));
        let position = innermost.expect("the syntax has been checked");
        self.run_finally_clauses(position);
        if let Enclosure::Loop { again, after } = self.scope.enclosures[position] {
            self.jump(if is_break { after } else { again });
        }
    }

    pub fn return_statement(&mut self, value: Option<&'a ast::Expr>) {
        if let (Returns::Branch { yes, no }, Some(test)) = (self.scope.returns, value) {
            return self.branch(test, [yes, no]);
        }
        let mut value = if let Some(value) = value { self.value(value) } else { self.none() };
        if self.scope.enclosures.iter().any(|around| matches!(around, Enclosure::Finally { .. })) {
            value = self.copy(value);
            self.run_finally_clauses(0);
        }
        match self.scope.returns {
            Returns::Value => self.leave(Exit::Return(vec![value])),
            Returns::Nothing => self.leave(Exit::Return(Vec::new())),
            Returns::Missing => {
                let missing = self.missing();
                self.leave(Exit::Return(vec![missing]));
            }
            Returns::Into { result, after } => {
                self.emit(Action::Assign(result, value));
                self.jump(after);
            }
            Returns::Branch { no, .. } => self.jump(no),
        }
    }
}

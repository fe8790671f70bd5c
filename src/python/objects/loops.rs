//! `while` and `for`. A `for` over a `range` counts, and any other asks the library for each item.

use ruff_python_ast::{self as ast, Operator, Stmt};

use super::library::{LIBRARY, name_of};
use super::machine::arithmetic;
use super::state::{Enclosure, Lowering, Meaning};
use crate::python::debug::HANDLE_SCALE;
use crate::python::ir::{Action, Exit, Expr, Relation, Unary};

/// Lowers one round, given its item and the block that starts the next.
type Round<'r, 'a> = &'r mut dyn FnMut(&mut Lowering<'a>, Expr, usize);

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

    /// What [`Self::each_of_iterator`] takes, which for a sequence is the sequence itself.
    pub fn iterator(&mut self, iterable: &'a ast::Expr) -> Expr {
        let iterable = self.value(iterable);
        self.library("walked", [iterable])
    }

    pub fn each(&mut self, iterable: &'a ast::Expr, done: usize, round: Round<'_, 'a>) {
        if let Some(operands) = self.counted(iterable) {
            let range = self.range(operands);
            return self.count(range, "rounds_in", done, round);
        }
        if let Some(call) = iterable.as_call_expr().filter(|call| name_of(&call.func) == Some("addresses"))
            && self.is_in_library()
        {
            let span = self.range(&call.arguments.args);
            return self.count(span, "rounds_in_span", done, round);
        }
        let iterator = self.iterator(iterable);
        self.each_of_iterator(iterator, done, round);
    }

    pub fn each_of_iterator(&mut self, iterator: Expr, done: usize, round: Round<'_, 'a>) {
        let (again, first, missing) = (self.block(), self.block(), self.missing());
        let number = self.temporary();
        self.emit(Action::Assign(number, Expr::int(0)));
        self.out.depth += 1;
        self.enter(again);
        self.emit(Action::Assign(number, arithmetic(Operator::Add, Expr::Var(number), Expr::int(1))));
        let item = self.library("nth_walked", [iterator, Expr::Var(number)]);
        self.fork(item.clone(), Relation::Equal, missing, [done, first]);
        self.enter(first);
        round(self, item, again);
        self.jump(again);
        self.out.depth -= 1;
    }

    /// The operands, if this is a call of `range`.
    fn counted(&mut self, iterable: &'a ast::Expr) -> Option<&'a [ast::Expr]> {
        let call = iterable.as_call_expr().filter(|call| name_of(&call.func) == Some("range"))?;
        let is_builtin = self.is_in_library() || self.meaning("range") == Meaning::Class(LIBRARY.class("Range"));
        let operands = &call.arguments.args[..];
        let is_plain = call.arguments.keywords.is_empty() && !operands.iter().any(ast::Expr::is_starred_expr);
        (is_builtin && is_plain && (1..=3).contains(&operands.len())).then_some(operands)
    }

    /// The start, the stop and the step.
    fn range(&mut self, operands: &'a [ast::Expr]) -> Vec<Expr> {
        let mut range = self.values(operands);
        if range.len() == 1 {
            range.insert(0, Expr::int(0));
        }
        range.resize(3, Expr::int(1));
        range.into_iter().map(|operand| self.copy(operand)).collect()
    }

    /// Counts small ints with the calculator's own arithmetic. Any others are fetched one round at a time.
    fn count(&mut self, range: Vec<Expr>, rounds_in: &str, done: usize, round: Round<'_, 'a>) {
        let (counter, rounds, long_range) = (self.temporary(), self.temporary(), self.temporary());
        let [small, long, next_long, first, again, run_out] = [(); 6].map(|()| self.block());
        let origin = self.out.origin;
        if !self.is_in_library() {
            self.library_test("is_small_range", range.clone(), [small, long]);
        }
        self.enter(small);
        let count = self.library(rounds_in, range.clone());
        self.emit(Action::Assign(long_range, Expr::int(0)));
        self.emit(Action::Assign(counter, range[0].clone()));
        self.emit(Action::Assign(rounds, count.clone()));
        self.fork(Expr::int(0), Relation::Less, if count.is_leaf() { count } else { Expr::Var(rounds) }, [first, done]);

        self.enter(long);
        let may_be_long = self.is_reached();
        let state = self.library("long_range", range.clone());
        self.emit(Action::Assign(long_range, state));
        self.enter(next_long);
        let (number, missing) = (self.library("next_in_long_range", [Expr::Var(long_range)]), self.missing());
        self.emit(Action::Assign(rounds, Expr::int(1)));
        self.emit(Action::Assign(counter, number));
        self.fork(Expr::Var(counter), Relation::Equal, missing, [done, first]);

        self.out.depth += 1;
        self.enter(first);
        round(self, Expr::Var(counter), again);
        self.enter(again);
        self.out.origin = origin;
        self.emit(Action::Assign(counter, self.stepped(Expr::Var(counter), &range)));
        self.leave(Exit::Countdown { counter: rounds, again: first, done: run_out });
        self.out.depth -= 1;
        self.enter(run_out);
        if may_be_long {
            self.fork(Expr::Var(long_range), Relation::Equal, Expr::int(0), [done, next_long]);
        }
        self.jump(done);
    }

    fn stepped(&self, counter: Expr, range: &[Expr]) -> Expr {
        let [first, stop, step] = [0, 1, 2].map(|position| range[position].constant());
        // The library's ranges go below zero only from a constant.
        let is_at_least = |bound: Option<f64>, least| {
            bound.map_or(self.is_in_library(), |bound| (least..HANDLE_SCALE).contains(&bound))
        };
        match step {
            Some(1.0) if is_at_least(first, 0.0) => counter.unary(Unary::Following),
            Some(-1.0) if is_at_least(stop, -1.0) => counter.unary(Unary::Preceding),
            _ => arithmetic(Operator::Add, counter, range[2].clone()),
        }
    }
}

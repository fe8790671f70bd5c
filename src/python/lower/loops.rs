//! Loops. The test goes after the body, so that each round takes one jump and not two.

use super::scope::Binding;
use super::{Lowered, Lowering, Operand};
use crate::machine::text;
use crate::python::fact::fold;
use crate::python::ir::{self, Action, Binary, Exit, Kind, Unary};
use crate::python::options::Optimisation;
use crate::python::syntax::{Comparison, Expr, Form, Stmt};

/// The three arguments of `range`.
pub(super) struct Range {
    pub start: ir::Expr,
    pub stop: ir::Expr,
    pub step: ir::Expr,
}

impl Range {
    pub fn below(stop: ir::Expr) -> Self {
        Self { start: ir::Expr::int(0), stop, step: ir::Expr::int(1) }
    }

    /// Its first number, its step and its length, if they are known.
    pub fn known(&self) -> Option<(f64, f64, usize)> {
        let (start, stop, step) = (self.start.constant()?, self.stop.constant()?, self.step.constant()?);
        (step != 0.0).then(|| (start, step, ((stop - start) / step).ceil() as usize))
    }
}

/// Lowers one round, given the number that it is for.
type Round<'r, 'a> = &'r mut dyn FnMut(&mut Lowering<'a>, ir::Expr) -> Lowered<()>;

impl<'a> Lowering<'a> {
    pub(super) fn while_loop(&mut self, test: &Expr, body: &[Stmt], otherwise: &[Stmt]) -> Lowered<()> {
        let (first, again, done, after) = (self.block(), self.block(), self.block(), self.block());
        self.frame.loops.push([again, after]);
        self.leave(Exit::Jump(again), first);
        self.body(body)?;
        self.enter(again);
        self.locate(&test.span);
        self.branch(test, first, done, done)?;
        self.end_loop(otherwise, after)
    }

    fn end_loop(&mut self, otherwise: &[Stmt], after: usize) -> Lowered<()> {
        self.frame.loops.pop();
        self.current().depth -= 1;
        self.body(otherwise)?;
        self.enter(after);
        Ok(())
    }

    pub(super) fn for_loop(&mut self, target: &Expr, source: &Expr, body: &[Stmt], otherwise: &[Stmt]) -> Lowered<()> {
        let Some(range) = self.range(source)? else {
            let value = self.value(source)?;
            let (list, shape) = self.as_list(value, &source.span)?;
            let list = self.copy(list);
            let range = Range::below(Self::length(list.clone(), &shape));
            return self.count(range, otherwise, &mut |this, index| {
                let item = this.item(Operand::List(list.clone(), shape.clone()), index, &source.span)?;
                this.assign(target, item)?;
                this.body(body)
            });
        };
        let mut round = |this: &mut Self, number| {
            this.assign(target, Operand::Number(number))?;
            this.body(body)
        };
        let Some(rounds) = self.countdown_for(target, &range) else { return self.count(range, otherwise, &mut round) };

        let (counter, origin) = (self.temporary(), self.frame.origin);
        let (first, again, done, after) = (self.block(), self.block(), self.block(), self.block());
        self.emit(Action::Assign(counter, rounds.clone()));
        self.frame.loops.push([again, after]);
        let tested = if rounds.constant().is_some() { rounds } else { ir::Expr::Var(counter) };
        self.compare(tested, Comparison::Greater, ir::Expr::int(0), [first, done, first]);
        round(self, ir::Expr::Var(counter))?;
        self.enter(again);
        self.frame.origin = origin;
        self.leave(Exit::Countdown { counter, again: first, done }, done);
        self.end_loop(otherwise, after)
    }

    /// How many rounds there are, if `F L0` can count them: the range runs down to 1, or nothing reads its numbers.
    fn countdown_for(&mut self, target: &Expr, Range { start, stop, step }: &Range) -> Option<ir::Expr> {
        let name = target.name().filter(|_| self.options.allows(Optimisation::Countdowns))?;
        // Another module or a package could read a global.
        let is_private =
            self.is_local(name) || name == "_" || (self.frame.module == 0 && !self.options.observed.contains(name));
        match (stop.constant(), step.constant()?) {
            (Some(0.0), -1.0) => Some(start.clone()),
            (_, 1.0) if is_private && !self.scope_of(name).reads.contains(name) => {
                Some(fold(stop.clone().binary(Binary::Subtract, start.clone())))
            }
            _ => None,
        }
    }

    pub(super) fn count(&mut self, range: Range, otherwise: &[Stmt], round: Round<'_, 'a>) -> Lowered<()> {
        let has_a_round = range.known().is_some_and(|(_, _, length)| length > 0);
        let (counter, origin) = (self.temporary(), self.frame.origin);
        let (stop, step) = (self.copy(range.stop), self.copy(range.step));
        if step.constant().is_none_or(|step| step == 0.0) {
            let (zero, other) = (self.block(), self.block());
            self.compare(step.clone(), Comparison::Equal, ir::Expr::int(0), [zero, other, zero]);
            self.leave(
                Exit::Fail(text!("ValueError: the step of a `range` is zero", "ValueError: шаг `range` равен нулю")),
                other,
            );
        }
        self.emit(Action::Assign(counter, range.start));
        let (first, again, test, done, after) = (self.block(), self.block(), self.block(), self.block(), self.block());
        self.frame.loops.push([again, after]);
        self.leave(Exit::Jump(if has_a_round { first } else { test }), first);
        round(self, ir::Expr::Var(counter))?;
        self.enter(again);
        self.frame.origin = origin;
        self.emit(Action::Assign(counter, ir::Expr::Var(counter).binary(Binary::Add, step.clone())));
        self.enter(test);
        match step.constant() {
            Some(..0.0) => self.compare(ir::Expr::Var(counter), Comparison::Greater, stop, [first, done, done]),
            Some(_) => self.compare(ir::Expr::Var(counter), Comparison::Less, stop, [first, done, done]),
            None => {
                let [at, stop] = [ir::Expr::Var(counter), stop]
                    .map(|end| end.binary(Binary::Multiply, step.clone().unary(Unary::Sign)));
                self.compare(at, Comparison::Less, stop, [first, done, done]);
            }
        }
        self.end_loop(otherwise, after)
    }

    /// `None` if this is not a call of `range`.
    pub(super) fn range(&mut self, source: &Expr) -> Lowered<Option<Range>> {
        let Form::Call { callee, arguments, keywords } = &source.form else { return Ok(None) };
        if !matches!(self.resolve(callee)?, Binding::Builtin(name) if name == "range") || !keywords.is_empty() {
            return Ok(None);
        }
        let numbers = self.all_numbers(arguments)?.into_iter().map(|number| fold(number.unary(Unary::As(Kind::Int))));
        Ok(Some(match &numbers.collect::<Vec<_>>()[..] {
            [stop] => Range::below(stop.clone()),
            [start, stop] => Range { start: start.clone(), ..Range::below(stop.clone()) },
            [start, stop, step] => Range { start: start.clone(), stop: stop.clone(), step: step.clone() },
            _ => return Err(self.wrong_arguments("range", &source.span)),
        }))
    }
}

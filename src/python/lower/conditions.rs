//! Tests, which become branches. Each `next` is the block in which lowering goes on afterwards.

use super::{Lowered, Lowering, Operand};
use crate::machine::text;
use crate::python::ir::{self, Action, Constant, Exit, Relation};
use crate::python::syntax::{Comparison, Expr, Form};

/// A longer constant table is searched by a loop.
const MOST_UNROLLED_TESTS: usize = 8;

impl Lowering<'_> {
    pub(super) fn branch(&mut self, test: &Expr, yes: usize, no: usize, next: usize) -> Lowered<()> {
        self.nested(&test.span, |this| match &test.form {
            Form::Not(inner) => this.branch(inner, no, yes, next),
            Form::And(operands) | Form::Or(operands) => {
                for operand in &operands[..operands.len() - 1] {
                    let rest = this.block();
                    let [yes, no] = if matches!(test.form, Form::And(_)) { [rest, no] } else { [yes, rest] };
                    this.branch(operand, yes, no, rest)?;
                }
                this.branch(&operands[operands.len() - 1], yes, no, next)
            }
            Form::Compare(first, rest) => this.comparisons(first, rest, [yes, no, next]),
            _ => {
                let value = this.number(test)?;
                this.compare(value, Comparison::Unequal, ir::Expr::int(0), [yes, no, next]);
                Ok(())
            }
        })
    }

    fn comparisons(&mut self, first: &Expr, rest: &[(Comparison, Expr)], [yes, no, next]: [usize; 3]) -> Lowered<()> {
        let mut left = self.value(first)?;
        for (position, (sign, operand)) in rest.iter().enumerate() {
            if operand.has_effects() {
                left = self.map(left, Self::hold);
            }
            let is_last = position + 1 == rest.len();
            let onward = if is_last { yes } else { self.block() };
            let next = if is_last { next } else { onward };
            if let Comparison::In | Comparison::NotIn = sign {
                if !is_last {
                    return self.refuse(&operand.span, text!("`in` inside a chain", "`in` внутри цепочки"));
                }
                let wanted = self.as_number(left, &first.span)?;
                return self.membership(
                    wanted,
                    operand,
                    if *sign == Comparison::In { [yes, no, next] } else { [no, yes, next] },
                );
            }
            let mut right = self.value(operand)?;
            if !is_last {
                right = self.map(right, Self::leaf);
            }
            let [a, b] = match (left, right.clone()) {
                (Operand::Text(a), Operand::Text(b)) => [ir::Expr::int(a.cmp(&b) as i64), ir::Expr::int(0)],
                (a, b) => [self.as_number(a, &first.span)?, self.as_number(b, &operand.span)?],
            };
            self.compare(a, *sign, b, [onward, no, next]);
            left = right;
        }
        Ok(())
    }

    pub(super) fn compare(&mut self, a: ir::Expr, sign: Comparison, b: ir::Expr, [yes, no, next]: [usize; 3]) {
        let (left, relation, right, yes, no) = match sign {
            Comparison::Equal | Comparison::In => (a, Relation::Equal, b, yes, no),
            Comparison::Unequal | Comparison::NotIn => (a, Relation::Equal, b, no, yes),
            Comparison::Less => (a, Relation::Less, b, yes, no),
            Comparison::AtLeast => (a, Relation::Less, b, no, yes),
            Comparison::Greater => (b, Relation::Less, a, yes, no),
            Comparison::AtMost => (b, Relation::Less, a, no, yes),
        };
        self.leave(Exit::Branch { left, relation, right, yes, no }, next);
    }

    fn membership(&mut self, wanted: ir::Expr, collection: &Expr, [yes, no, next]: [usize; 3]) -> Lowered<()> {
        let wanted = self.leaf(wanted);
        let candidates = match &collection.form {
            Form::Tuple(items) | Form::List(items) => self.all_numbers(items)?,
            _ => {
                let value = self.value(collection)?;
                let (list, shape) = self.as_list(value, &collection.span)?;
                match list.constant().map(|list| &self.program.lists[list as usize]) {
                    Some(known)
                        if !known.is_writable && !known.holds_lists && known.items.len() <= MOST_UNROLLED_TESTS =>
                    {
                        known.items.iter().copied().map(ir::Expr::Constant).collect()
                    }
                    _ => {
                        let arguments = vec![Operand::List(list, shape), Operand::Number(wanted)];
                        let found = self.call_prelude("contains", arguments, &collection.span)?;
                        self.compare(found, Comparison::Unequal, ir::Expr::int(0), [yes, no, next]);
                        return Ok(());
                    }
                }
            }
        };
        // CPython works every item out, even after a match.
        let candidates: Vec<_> =
            candidates.into_iter().map(|item| if item.can_fail() { self.copy(item) } else { item }).collect();
        for candidate in candidates {
            let rest = self.block();
            self.compare(wanted.clone(), Comparison::Equal, candidate, [yes, rest, rest]);
        }
        self.leave(Exit::Jump(no), next);
        Ok(())
    }

    /// `True` or `False`.
    pub(super) fn truth(&mut self, test: &Expr) -> Lowered<ir::Expr> {
        let (result, yes, no, after) = (self.temporary(), self.block(), self.block(), self.block());
        self.branch(test, yes, no, yes)?;
        self.emit(Action::Assign(result, ir::Expr::Constant(Constant::bool(true))));
        self.leave(Exit::Jump(after), no);
        self.emit(Action::Assign(result, ir::Expr::Constant(Constant::bool(false))));
        self.enter(after);
        Ok(ir::Expr::Var(result))
    }

    /// The value of `and` or `or`: the first operand whose truth is `deciding`, or else the last.
    pub(super) fn first_deciding(&mut self, operands: &[Expr], deciding: bool) -> Lowered<ir::Expr> {
        let (result, after) = (self.temporary(), self.block());
        for operand in &operands[..operands.len() - 1] {
            let (rest, decided) = (self.block(), self.block());
            let [yes, no] = if deciding { [decided, rest] } else { [rest, decided] };
            if matches!(operand.form, Form::Compare(..) | Form::Not(_)) {
                self.branch(operand, yes, no, decided)?;
                self.emit(Action::Assign(result, ir::Expr::Constant(Constant::bool(deciding))));
            } else {
                let value = self.number(operand)?;
                self.emit(Action::Assign(result, value));
                self.compare(ir::Expr::Var(result), Comparison::Unequal, ir::Expr::int(0), [yes, no, decided]);
            }
            self.leave(Exit::Jump(after), rest);
        }
        let last = self.number(&operands[operands.len() - 1])?;
        self.emit(Action::Assign(result, last));
        self.enter(after);
        Ok(ir::Expr::Var(result))
    }

    pub(super) fn choice(&mut self, test: &Expr, yes: &Expr, no: &Expr) -> Lowered<Operand> {
        let (result, first, second, after) = (self.temporary(), self.block(), self.block(), self.block());
        let is_word = |side: &Expr| matches!(&side.form, Form::Text(text) if text.chars().count() != 1);
        let has_words = is_word(yes) || is_word(no);
        self.branch(test, first, second, first)?;
        let mut side = |expr: &Expr, next| {
            let (number, shape) = match self.value(expr)? {
                Operand::Text(text) if has_words => {
                    self.text_list(&text, &expr.span).map(|(list, shape)| (list, Some(shape)))?
                }
                value => self.as_runtime(value, &expr.span)?,
            };
            self.emit(Action::Assign(result, number));
            self.leave(Exit::Jump(after), next);
            Lowered::Ok(shape)
        };
        match (side(yes, second)?, side(no, after)?) {
            (None, None) => Ok(Operand::Number(ir::Expr::Var(result))),
            (Some(a), Some(b)) if a.is_like(&b) => {
                Ok(Operand::List(ir::Expr::Var(result), if a.lifetime < b.lifetime { a } else { b }.without_lengths()))
            }
            _ => self.refuse(&no.span, text!("a choice between different types", "выбор между разными типами")),
        }
    }
}

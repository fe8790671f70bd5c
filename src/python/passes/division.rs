//! `//`, `%`, `floor` and negative indexes. `К [x]` rounds towards zero, so each needs a correction unless the signs are
//! known.
//!
//! ```text
//! r = a % 7        r = a - [a / 7] * 7
//!                  if r < 0: r = r + 7        left out if a ≥ 0
//! ```

use super::simplify::{Simplifier, arithmetic, exact};
use crate::calculator::watch::Check;
use crate::python::ir::{Action, Binary, Block, Exit, Expr, LIMIT, Relation, Statement, Target, Unary, Var, Variable};

/// Below this, a quotient's eight digits always reach its fraction.
const SEVEN_DIGITS: f64 = 1e7;

impl Simplifier<'_> {
    pub(super) fn floor_quotient(&mut self, a: &Expr, b: &Expr) -> Expr {
        if self.have_one_sign(a, b) {
            let (dividend, divisor) = (self.expr(a), self.expr(b));
            return self.quotient([a, b], dividend, divisor).unary(Unary::Truncate);
        }
        let (dividend, divisor) = (self.leaf(a), self.leaf(b));
        let quotient = self.quotient([a, b], dividend.clone(), divisor.clone());
        let quotient = self.temporary(quotient.unary(Unary::Truncate));
        let rest = dividend.binary(Binary::Subtract, Expr::Var(quotient).binary(Binary::Multiply, divisor.clone()));
        let sign = self.relative_to(rest, b, &divisor);
        self.correct(quotient, sign, Binary::Subtract, Expr::int(1))
    }

    pub(super) fn modulo(&mut self, a: &Expr, b: &Expr) -> Expr {
        let (dividend, divisor) = (self.leaf(a), self.leaf(b));
        let rest = dividend.clone().binary(Binary::Subtract, self.multiple([a, b], dividend, divisor.clone()));
        if self.have_one_sign(a, b) {
            return rest;
        }
        let rest = self.temporary(rest);
        let sign = self.relative_to(Expr::Var(rest), b, &divisor);
        self.correct(rest, sign, Binary::Add, divisor)
    }

    /// Two values that are equal if `a % b` is zero. Signs make no difference to that.
    pub(super) fn divisibility(&mut self, a: &Expr, b: &Expr) -> (Expr, Expr) {
        if self.known(a).is_whole() && self.known(b).is_whole() && self.known(a).size() < SEVEN_DIGITS {
            return (arithmetic(Binary::Divide, self.expr(a), self.expr(b)).unary(Unary::FractionalPart), Expr::int(0));
        }
        let (dividend, divisor) = (self.leaf(a), self.leaf(b));
        (self.multiple([a, b], dividend.clone(), divisor), dividend)
    }

    pub(super) fn floor(&mut self, operand: &Expr) -> Expr {
        if self.known(operand).low >= 0.0 {
            return self.expr(operand).unary(Unary::Truncate);
        }
        let number = self.leaf(operand);
        let truncated = number.clone().unary(Unary::Truncate);
        let is_watched = self.may_outgrow(&operand.clone().unary(Unary::Floor));
        let whole = self.temporary(if is_watched { exact(truncated) } else { truncated });
        self.correct(whole, number.binary(Binary::Subtract, Expr::Var(whole)), Binary::Subtract, Expr::int(1))
    }

    /// A cartridge checks an index by itself. In a plain listing the emulator does, unless the ranges prove it.
    pub(super) fn index(&mut self, list: &Expr, index: &Expr) -> Expr {
        let position = self.position(list, index);
        let [lengths, indexes] =
            [&list.clone().unary(Unary::Length), index].map(|expr| self.ranges.fact(expr, &self.state));
        let is_proved = -lengths.low <= indexes.low && indexes.high < lengths.low;
        let is_known = list.constant().is_some() && position.constant().is_some();
        if self.target == Target::Cartridge || is_proved || is_known || !self.options.is_current() {
            return position;
        }
        let is_sure = lengths.low == lengths.high;
        self.needs_cartridge |= !is_sure && self.options.is_packaged;
        let check = if is_sure { Check::Index } else { Check::LikelyIndex };
        position.unary(Unary::Watched(check(lengths.low as u8)))
    }

    /// A cartridge counts a negative index from the end by itself.
    fn position(&mut self, list: &Expr, index: &Expr) -> Expr {
        let simpler = self.expr(index);
        if self.target == Target::Cartridge || self.known(index).low >= 0.0 {
            return simpler;
        }
        let length = self.expr(&list.clone().unary(Unary::Length));
        if let Some(from_end) = simpler.constant() {
            return length
                .constant()
                .map_or(length.binary(Binary::Add, simpler), |length| Expr::number(length + from_end));
        }
        let position = self.temporary(simpler);
        self.correct(position, Expr::Var(position), Binary::Add, length)
    }

    fn have_one_sign(&self, a: &Expr, b: &Expr) -> bool {
        let (a, b) = (self.known(a), self.known(b));
        (a.low >= 0.0 && b.low >= 0.0) || (a.high <= 0.0 && b.high <= 0.0)
    }

    /// Something that is negative if the rest and the divisor differ in sign.
    fn relative_to(&self, rest: Expr, b: &Expr, divisor: &Expr) -> Expr {
        if self.known(b).low >= 0.0 { rest } else { rest.unary(Unary::Sign).binary(Binary::Multiply, divisor.clone()) }
    }

    fn quotient(&self, [a, b]: [&Expr; 2], dividend: Expr, divisor: Expr) -> Expr {
        let may_overflow = self.known(a).stored().binary(Binary::Divide, self.known(b)).size() > LIMIT;
        let quotient = arithmetic(Binary::Divide, dividend, divisor);
        if may_overflow { quotient.unary(Unary::Checked) } else { quotient }
    }

    /// The divisor's multiple that is nearest the dividend, on the side of zero.
    fn multiple(&self, originals: [&Expr; 2], dividend: Expr, divisor: Expr) -> Expr {
        self.quotient(originals, dividend, divisor.clone()).unary(Unary::Truncate).binary(Binary::Multiply, divisor)
    }

    fn leaf(&mut self, expr: &Expr) -> Expr {
        let value = self.kept(expr);
        if value.is_leaf() { value } else { Expr::Var(self.temporary(value)) }
    }

    fn temporary(&mut self, value: Expr) -> Var {
        let var = Variable::default().add_to(self.variables);
        self.emit(Action::Assign(var, value));
        var
    }

    /// Emits `if sign < 0: var = var ± change`.
    fn correct(&mut self, var: Var, sign: Expr, operation: Binary, change: Expr) -> Expr {
        let (yes, no, origin, depth) = (self.blocks.len(), self.blocks.len() + 1, self.origin, self.current().depth);
        let exit = Exit::Branch { left: sign, relation: Relation::Less, right: Expr::int(0), yes, no };
        (self.current().exit, self.current().origin) = (exit, origin);
        let correction = Statement { action: Action::Assign(var, Expr::Var(var).binary(operation, change)), origin };
        self.blocks.push(Block { statements: vec![correction], exit: Exit::Jump(no), origin, depth, is_rare: false });
        self.blocks.push(Block { depth, ..Block::default() });
        self.order.extend([yes, no]);
        Expr::Var(var)
    }
}

//! Expressions. Whatever has an effect or needs a branch is emitted first, and leaves a variable in its place.

use super::scope::{Binding, Shape};
use super::{Lowered, Lowering, Operand};
use crate::calculator::watch::Check;
use crate::machine::text;
use crate::python::fact::fold;
use crate::python::ir::{self, Binary, Constant, Kind, Unary};
use crate::python::syntax::{Expr, Form, Operator, Span};

/// Up to this constant power, the multiplications are written out.
const MOST_UNROLLED_POWER: f64 = 64.0;
const EXACT_IN_A_DOUBLE: f64 = 4e15;

impl Lowering<'_> {
    pub(super) fn value(&mut self, expr: &Expr) -> Lowered<Operand> {
        self.nested(&expr.span, |this| this.value_within_limits(expr))
    }

    fn value_within_limits(&mut self, expr: &Expr) -> Lowered<Operand> {
        let span = &expr.span;
        Ok(match &expr.form {
            Form::Number(constant) => Operand::Number(ir::Expr::Constant(*constant)),
            Form::Text(text) => Operand::Text(text.clone()),
            Form::Name(_) | Form::Member(..) => self.named_value(expr)?,
            Form::Negate(operand) => Operand::Number(fold(self.number(operand)?.unary(Unary::Negate))),
            Form::List(_) | Form::Comprehension { .. } | Form::Tuple(_) => self.new_list(expr)?,
            Form::Binary(..) if Self::makes_list(expr) => self.new_list(expr)?,
            Form::Binary(operator, left, right) => {
                let [left, right] = self.numbers([left, right])?;
                Operand::Number(self.arithmetic(*operator, left, right, span)?)
            }
            Form::Not(_) | Form::Compare(..) => Operand::Number(self.truth(expr)?),
            Form::And(operands) => Operand::Number(self.first_deciding(operands, false)?),
            Form::Or(operands) => Operand::Number(self.first_deciding(operands, true)?),
            Form::Choice { test, yes, no } => self.choice(test, yes, no)?,
            Form::Call { .. } => self.results(expr, 1)?.remove(0),
            Form::Index(list, index) => {
                let [list_value, index_value] = self.values([list, index])?;
                let index = self.as_number(index_value, &index.span)?;
                self.item(list_value, index, &list.span)?
            }
            Form::Pieces(_) => {
                return self.refuse(
                    span,
                    text!("a string that is built as the program runs", "строка, собираемая во время работы"),
                );
            }
        })
    }

    fn named_value(&mut self, expr: &Expr) -> Lowered<Operand> {
        match self.resolve(expr)? {
            Binding::Variable(var, None) => Ok(Operand::Number(ir::Expr::Var(var))),
            Binding::Variable(var, Some(shape)) => Ok(Operand::List(ir::Expr::Var(var), shape)),
            Binding::Constant(value) => Ok(value),
            _ => self.refuse(&expr.span, text!("a function as a value", "функция как значение")),
        }
    }

    /// Works them out from left to right. Each keeps its value through any call in a later one.
    pub(super) fn all_values(&mut self, exprs: &[&Expr]) -> Lowered<Vec<Operand>> {
        let last_with_effects = exprs.iter().rposition(|expr| expr.has_effects()).unwrap_or(0);
        let mut values = Vec::new();
        for (position, expr) in exprs.iter().enumerate() {
            let value = self.value(expr)?;
            values.push(if position < last_with_effects { self.map(value, Self::hold) } else { value });
        }
        Ok(values)
    }

    pub(super) fn values(&mut self, exprs: [&Expr; 2]) -> Lowered<[Operand; 2]> {
        let mut values = self.all_values(&exprs)?;
        Ok([values.remove(0), values.remove(0)])
    }

    pub(super) fn all_numbers(&mut self, exprs: &[Expr]) -> Lowered<Vec<ir::Expr>> {
        let values = self.all_values(&exprs.iter().collect::<Vec<_>>())?;
        values.into_iter().zip(exprs).map(|(value, expr)| self.as_number(value, &expr.span)).collect()
    }

    pub(super) fn numbers(&mut self, exprs: [&Expr; 2]) -> Lowered<[ir::Expr; 2]> {
        let [left, right] = self.values(exprs)?;
        Ok([self.as_number(left, &exprs[0].span)?, self.as_number(right, &exprs[1].span)?])
    }

    pub(super) fn number(&mut self, expr: &Expr) -> Lowered<ir::Expr> {
        let value = self.value(expr)?;
        self.as_number(value, &expr.span)
    }

    pub(super) fn as_number(&self, value: Operand, span: &Span) -> Lowered<ir::Expr> {
        match value {
            Operand::Number(number) => Ok(number),
            Operand::Text(text) if text.chars().count() == 1 => {
                Ok(ir::Expr::Constant(Constant::character(text.chars().next().unwrap_or_default())))
            }
            _ => self.refuse(span, text!("an operation on a list or a string", "действие над списком или строкой")),
        }
    }

    /// The number that stands for a value while the program runs, with its shape if that is a list's number.
    pub(super) fn as_runtime(&mut self, value: Operand, span: &Span) -> Lowered<(ir::Expr, Option<Shape>)> {
        match value {
            Operand::List(list, shape) => Ok((list, Some(shape))),
            Operand::Text(text) if text.chars().count() != 1 => {
                self.text_list(&text, span).map(|(list, shape)| (list, Some(shape)))
            }
            value => Ok((self.as_number(value, span)?, None)),
        }
    }

    pub(super) fn map(&mut self, value: Operand, change: fn(&mut Self, ir::Expr) -> ir::Expr) -> Operand {
        match value {
            Operand::Number(number) => Operand::Number(change(self, number)),
            Operand::List(list, shape) => Operand::List(change(self, list), shape),
            Operand::Text(_) => value,
        }
    }

    pub(super) fn arithmetic(
        &mut self,
        operator: Operator,
        left: ir::Expr,
        right: ir::Expr,
        span: &Span,
    ) -> Lowered<ir::Expr> {
        let operation = match operator {
            Operator::Add => Binary::Add,
            Operator::Subtract => Binary::Subtract,
            Operator::Multiply => Binary::Multiply,
            Operator::Divide => Binary::Divide,
            Operator::FloorDivide => Binary::FloorDivide,
            Operator::Modulo => Binary::Modulo,
            Operator::Power => return self.power(left, right, span),
        };
        self.folded(left, operation, right, span)
    }

    pub(super) fn folded(&self, left: ir::Expr, operation: Binary, right: ir::Expr, span: &Span) -> Lowered<ir::Expr> {
        let whole = |operand: &ir::Expr| match *operand {
            ir::Expr::Constant(Constant { value, kind: Kind::Int | Kind::Bool }) => Some(value.abs()),
            _ => None,
        };
        let is_rounded = whole(&left).zip(whole(&right)).is_some_and(|(a, b)| a.max(b) > EXACT_IN_A_DOUBLE);
        if is_rounded && !matches!(operation, Binary::Multiply | Binary::Divide) && self.options.is_current() {
            return self.refuse(span, text!("a long number", "длинное число"));
        }
        Ok(fold(left.binary(operation, right)))
    }

    /// Has the emulator look at a value that may be wrong here, and right on the object tier.
    pub(super) fn watched(&self, value: ir::Expr, check: Check) -> ir::Expr {
        if self.options.is_current() { fold(value.unary(Unary::Watched(check))) } else { value }
    }

    fn power(&mut self, base: ir::Expr, exponent: ir::Expr, span: &Span) -> Lowered<ir::Expr> {
        let as_float = |number: ir::Expr| fold(number.unary(Unary::As(Kind::Float)));
        let ir::Expr::Constant(Constant { value, kind }) = exponent else {
            return self.call_prelude("power", vec![Operand::Number(base), Operand::Number(exponent)], span);
        };
        if value == 0.5 {
            return Ok(fold(base.unary(Unary::Root)));
        }
        if value.fract() != 0.0 || value.abs() > MOST_UNROLLED_POWER {
            return self
                .call_prelude("power", vec![Operand::Number(base), Operand::Number(exponent)], span)
                .map(|power| if kind == Kind::Float { as_float(power) } else { power });
        }
        let base = if (value.abs() as u32).is_power_of_two() { base } else { self.leaf(base) };
        let power = repeated_product(&base, value.abs() as u32);
        Ok(match kind {
            // In the prelude the sign of the exponent is found only at run time.
            _ if value < 0.0 && self.modules[self.frame.module].file.is_none() => {
                self.watched(power.unary(Unary::Reciprocal), Check::Unreached)
            }
            _ if value < 0.0 => as_float(fold(power.unary(Unary::Reciprocal))),
            Kind::Float => as_float(power),
            _ => power,
        })
    }
}

/// By repeated squaring.
fn repeated_product(base: &ir::Expr, times: u32) -> ir::Expr {
    fold(match times {
        // The sum keeps the base's type.
        0 => fold(base.clone().binary(Binary::Multiply, ir::Expr::int(0))).binary(Binary::Add, ir::Expr::int(1)),
        1 => base.clone().binary(Binary::Add, ir::Expr::int(0)),
        _ if times.is_multiple_of(2) => repeated_product(base, times / 2).unary(Unary::Square),
        _ => repeated_product(base, times - 1).binary(Binary::Multiply, base.clone()),
    })
}

//! The built-in functions, `math` and `random`.

use super::scope::Binding;
use super::{Lowered, Lowering, Operand};
use crate::calculator::watch::Check;
use crate::machine::text;
use crate::python::debug::StopKind;
use crate::python::fact::fold;
use crate::python::ir::{self, Action, Binary, Kind, Unary};
use crate::python::syntax::{Comparison, Expr, Form, Operator, Span};

/// The functions that are a row of the calculator's own.
fn operations(name: &str) -> Option<&'static [Unary]> {
    Some(match name {
        "abs" => &[Unary::Abs],
        "int" | "math.trunc" => &[Unary::Truncate],
        "float" => &[Unary::As(Kind::Float)],
        "bool" => &[Unary::Sign, Unary::Abs, Unary::As(Kind::Bool)],
        "ord" => &[Unary::Ord],
        "chr" => &[Unary::As(Kind::Int), Unary::As(Kind::Character)],
        "math.fabs" => &[Unary::Abs, Unary::As(Kind::Float)],
        "math.floor" => &[Unary::Floor],
        "math.ceil" => &[Unary::Negate, Unary::Floor, Unary::Negate],
        "math.sqrt" => &[Unary::Root],
        "math.exp" => &[Unary::Exp],
        "math.log" => &[Unary::Ln],
        "math.log10" => &[Unary::Lg],
        "math.sin" => &[Unary::Sin],
        "math.cos" => &[Unary::Cos],
        "math.tan" => &[Unary::Tan],
        "math.asin" => &[Unary::Asin],
        "math.acos" => &[Unary::Acos],
        "math.atan" => &[Unary::Atan],
        _ => return None,
    })
}

impl Lowering<'_> {
    pub(super) fn builtin(
        &mut self,
        name: &str,
        arguments: &[Expr],
        count: usize,
        span: &Span,
    ) -> Lowered<Vec<Operand>> {
        let number = match (name, arguments) {
            ("int" | "float", [Expr { form: Form::Call { callee, arguments, .. }, .. }])
                if self.is_input(callee)? =>
            {
                self.input(if name == "int" { StopKind::WholeInput } else { StopKind::Input }, arguments, span)?
            }
            ("input", _) if count == 0 => self.input(StopKind::Pause, arguments, span)?,
            ("input" | "print" | "range", _) => return self.misplaced(name, span),
            ("divmod", [a, b]) => {
                let [a, b] = self.numbers([a, b])?.map(|operand| self.leaf(operand));
                let quotient = self.folded(a.clone(), Binary::FloorDivide, b.clone(), span)?;
                return Ok([quotient, self.folded(a, Binary::Modulo, b, span)?].map(Operand::Number).into());
            }
            ("len", [list]) => {
                let value = self.value(list)?;
                let (list, shape) = self.as_list(value, &list.span)?;
                Self::length(list, &shape)
            }
            ("min" | "max" | "sum", [list]) => {
                let function = if name == "sum" {
                    "total"
                } else if name == "min" {
                    "least"
                } else {
                    "greatest"
                };
                let value = self.value(list)?;
                let (list, shape) = self.as_list(value, &list.span)?;
                self.call_prelude(function, vec![Operand::List(list, shape)], span)?
            }
            ("min", [_, ..]) => self.extreme(arguments, Comparison::Less)?,
            ("max", [_, ..]) => self.extreme(arguments, Comparison::Greater)?,
            ("math.log", [number, base]) => {
                let [number, base] = self.numbers([number, base])?.map(|operand| fold(operand.unary(Unary::Ln)));
                self.watched(fold(number.binary(Binary::Divide, base)), Check::Unrounded)
            }
            ("math.pow", [base, exponent]) => {
                let [base, exponent] = self.numbers([base, exponent])?;
                fold(self.arithmetic(Operator::Power, base, exponent, span)?.unary(Unary::As(Kind::Float)))
            }
            _ if name.starts_with("random.") => return self.random(&name["random.".len()..], arguments, count, span),
            (_, [operand]) if let Some(operations) = operations(name) => {
                let number = self.number(operand)?;
                let number = operations.iter().fold(number, |number, &operation| fold(number.unary(operation)));
                // The prelude's `exp` is for powers.
                let is_power = name == "math.exp" && self.modules[self.frame.module].file.is_none();
                if is_power || name == "math.log10" { self.watched(number, Check::Unrounded) } else { number }
            }
            _ => return Err(self.wrong_arguments(name, span)),
        };
        Ok(vec![Operand::Number(number)])
    }

    fn is_input(&mut self, callee: &Expr) -> Lowered<bool> {
        Ok(matches!(self.resolve(callee)?, Binding::Builtin(name) if name == "input"))
    }

    fn misplaced<T>(&self, name: &str, span: &Span) -> Lowered<T> {
        self.refuse(span, text!("`{name}` as a value", "`{name}` как значение"))
    }

    /// `К max` prefers zero to everything, so this compares.
    fn extreme(&mut self, arguments: &[Expr], better: Comparison) -> Lowered<ir::Expr> {
        let mut numbers = self.all_numbers(arguments)?.into_iter();
        let best = self.temporary();
        self.emit(Action::Assign(best, numbers.next().expect("there is an argument")));
        for number in numbers {
            let (number, take, keep) = (self.leaf(number), self.block(), self.block());
            self.compare(number.clone(), better, ir::Expr::Var(best), [take, keep, take]);
            self.emit(Action::Assign(best, number));
            self.enter(keep);
        }
        Ok(ir::Expr::Var(best))
    }

    fn random(&mut self, name: &str, arguments: &[Expr], count: usize, span: &Span) -> Lowered<Vec<Operand>> {
        let mut values = self.all_values(&arguments.iter().collect::<Vec<_>>())?;
        let function = match (name, values.len()) {
            ("choice", 1) => {
                let (list, shape) = self.as_list(values.remove(0), span)?;
                let list = self.leaf(list);
                let index =
                    self.call_prelude("below", vec![Operand::Number(Self::length(list.clone(), &shape))], span)?;
                return Ok(vec![self.item(Operand::List(list, shape), index, span)?]);
            }
            ("choice", _) => return Err(self.wrong_arguments(name, span)),
            ("randrange", 1) => self.prelude("below")?,
            _ => self.prelude(name)?,
        };
        self.call(function, values, count, span)
    }
}

//! `print` and `input`. Their numbers go into the stack, and their strings to whoever reads the stop.

use super::{Lowered, Lowering, Operand};
use crate::machine::text;
use crate::python::debug::StopKind;
use crate::python::ir::{self, Action, STACK_LEVELS};
use crate::python::printing::{Format, Part, Style};
use crate::python::syntax::{Expr, Form, Piece, Span};

impl Lowering<'_> {
    pub(super) fn print(&mut self, arguments: &[Expr], keywords: &[(String, Expr)]) -> Lowered<()> {
        let (mut between, mut end) = (" ".to_owned(), "\n".to_owned());
        for (name, expr) in keywords {
            match (name.as_str(), self.value(expr)?) {
                ("sep", Operand::Text(text)) => between = text,
                ("end", Operand::Text(text)) => end = text,
                _ => {
                    return self.refuse(&expr.span, text!("this argument of `print`", "этот аргумент `print`"));
                }
            }
        }
        let (mut parts, shown) = self.message(arguments, &between)?;
        parts.push(Part::Text(end));
        self.emit(Action::Stop { kind: StopKind::Print, parts, shown, result: None });
        Ok(())
    }

    pub(super) fn input(&mut self, kind: StopKind, arguments: &[Expr], span: &Span) -> Lowered<ir::Expr> {
        if arguments.len() > 1 {
            return Err(self.wrong_arguments("input", span));
        }
        let (parts, shown) = self.message(arguments, "")?;
        let result = self.temporary();
        self.emit(Action::Stop { kind, parts, shown, result: Some(result) });
        Ok(ir::Expr::Var(result))
    }

    /// Gives as much of the end as the stack holds, and prints what comes before it.
    fn message(&mut self, arguments: &[Expr], between: &str) -> Lowered<(Vec<Part>, Vec<ir::Expr>)> {
        let mut layout = Vec::new();
        let mut exprs = Vec::new();
        for (position, argument) in arguments.iter().enumerate() {
            if position > 0 {
                layout.push(Part::Text(between.to_owned()));
            }
            let Form::Pieces(pieces) = &argument.form else {
                layout.push(Part::Number(Format::default()));
                exprs.push(argument);
                continue;
            };
            for piece in pieces {
                match piece {
                    Piece::Text(text) => layout.push(Part::Text(text.clone())),
                    Piece::Value(value, format) => {
                        layout.push(Part::Number(*format));
                        exprs.push(value);
                    }
                }
            }
        }
        let mut values = self.all_values(&exprs)?;
        if values.len() > STACK_LEVELS {
            // Nothing is printed if a later value fails.
            values = values.into_iter().map(|value| self.map(value, Self::leaf)).collect();
        }

        let mut values = values.into_iter().zip(exprs);
        let (mut parts, mut shown) = (Vec::new(), Vec::new());
        for part in layout {
            let Part::Number(format) = part else {
                parts.push(part);
                continue;
            };
            let is_for_numbers = format.is_decimal || format.decimals.is_some();
            let (number, style) = match values.next().expect("each has a value") {
                (Operand::Text(_) | Operand::List(..), expr) if is_for_numbers && self.options.is_current() => {
                    return self.refuse(&expr.span, text!("this format", "этот формат"));
                }
                (Operand::Text(text), _) => {
                    parts.push(Part::Text(format!("{text:width$}", width = format.width)));
                    continue;
                }
                (Operand::Number(number), _) => (number, format.style),
                (Operand::List(list, shape), _) if shape.is_text && shape.lengths.len() == 1 => (list, Style::Text),
                (Operand::List(..), expr) => {
                    return self.refuse(&expr.span, text!("printing a list", "вывод списка"));
                }
            };
            if shown.len() == STACK_LEVELS {
                let (parts, shown) = (std::mem::take(&mut parts), std::mem::take(&mut shown));
                self.emit(Action::Stop { kind: StopKind::Print, parts, shown, result: None });
            }
            parts.push(Part::Number(Format { style, ..format }));
            shown.push(number);
        }
        Ok((parts, shown))
    }
}

//! Calls and returns. Four arguments or results travel in the stack, and any more in variables of their own.

use std::rc::Rc;

use super::frame::{Callee, Frame, Signature};
use super::scope::{Binding, Lifetime, Scope, Shape};
use super::{ListPassed, Lowered, Lowering, Operand};
use crate::diagnostic::Diagnostic;
use crate::machine::text;
use crate::python::ir::{self, Action, Exit, Function, STACK_LEVELS, Var, Variable};
use crate::python::syntax::{Definition, Expr, Form, Span};

impl Lowering<'_> {
    /// Works out an expression for `count` values, which are unaffected by later assignments if there are several.
    pub(super) fn results(&mut self, expr: &Expr, count: usize) -> Lowered<Vec<Operand>> {
        let span = &expr.span;
        let values = match &expr.form {
            Form::Call { callee, arguments, keywords } => match self.resolve(callee)? {
                Binding::Builtin(name) if name == "print" && count == 0 => {
                    return self.print(arguments, keywords).map(|()| Vec::new());
                }
                _ if !keywords.is_empty() => {
                    return self.refuse(
                        &keywords[0].1.span,
                        text!("an argument given by name", "аргумент, переданный по имени"),
                    );
                }
                Binding::Builtin(name) => self.builtin(&name, arguments, count, span)?,
                function @ Binding::Function(..) => {
                    let arguments = self.all_values(&arguments.iter().collect::<Vec<_>>())?;
                    return self.call(function, arguments, count, span);
                }
                _ => return self.no_methods(&callee.span),
            },
            Form::Tuple(items) if count != 1 => self.all_values(&items.iter().collect::<Vec<_>>())?,
            Form::Choice { test, yes, no } if count == 0 => {
                let (first, second, after) = (self.block(), self.block(), self.block());
                self.branch(test, first, second, first)?;
                self.results(yes, 0)?;
                self.leave(Exit::Jump(after), second);
                self.results(no, 0)?;
                self.enter(after);
                Vec::new()
            }
            _ if count > 1 => {
                let value = self.value(expr)?;
                self.unpack(value, count, span)?
            }
            _ => vec![self.value(expr)?],
        };
        if count != 0 && values.len() != count {
            return Err(self.wrong_count(span, count));
        }
        // An unused value is still worked out, since that may fail.
        Ok(if count == 1 { values } else { values.into_iter().map(|value| self.map(value, Self::copy)).collect() })
    }

    pub(super) fn wrong_count(&self, span: &Span, count: usize) -> Diagnostic {
        let message = text!(
            "this is not sure to give the {count} value(s) needed",
            "отсюда не выходит нужное число значений: {count}"
        );
        self.error(span, message)
    }

    pub(super) fn wrong_arguments(&self, name: &str, span: &Span) -> Diagnostic {
        self.error(span, text!("`{name}` does not take this many arguments", "у `{name}` другое число аргументов"))
    }

    pub(super) fn call_prelude(&mut self, name: &str, arguments: Vec<Operand>, span: &Span) -> Lowered<ir::Expr> {
        let function = self.prelude(name)?;
        let result = self.call(function, arguments, 1, span)?.remove(0);
        self.as_number(result, span)
    }

    pub(super) fn call(
        &mut self,
        function: Binding,
        arguments: Vec<Operand>,
        count: usize,
        span: &Span,
    ) -> Lowered<Vec<Operand>> {
        let Binding::Function(definition, module) = function else { return self.no_methods(span) };
        if arguments.len() != definition.parameters.len() {
            return Err(self.wrong_arguments(&definition.name, span));
        }
        let runtime: Lowered<Vec<_>> = arguments.into_iter().map(|argument| self.as_runtime(argument, span)).collect();
        let (mut arguments, shapes): (Vec<_>, Vec<_>) = runtime?.into_iter().unzip();
        let passes_own_list = shapes.iter().flatten().any(|shape| shape.lifetime < Lifetime::Caller);
        let as_parameter = |shape: &Shape| Shape {
            lifetime: if shape.is_writable { Lifetime::Caller } else { Lifetime::Program },
            ..shape.without_lengths()
        };
        let shapes = shapes.iter().map(|shape| shape.as_ref().map(as_parameter)).collect();
        let callee = self.callee(
            &definition,
            module,
            Signature { definition: Rc::as_ptr(&definition), shapes, results: count },
        )?;
        if passes_own_list {
            self.lists_passed.push(ListPassed {
                caller: self.frame.function,
                callee: callee.function,
                origin: self.frame.origin,
            });
        }

        let extras = arguments.split_off(arguments.len().min(STACK_LEVELS));
        for (&var, value) in callee.extra_arguments.iter().zip(extras) {
            self.emit(Action::Assign(var, value));
        }
        let results: Vec<Var> = (0..count.min(STACK_LEVELS)).map(|_| self.temporary()).collect();
        self.emit(Action::Call { function: callee.function, arguments, results: results.clone() });
        let mut values: Vec<_> = results.into_iter().map(ir::Expr::Var).collect();
        values.extend(callee.extra_results.iter().map(|&var| self.copy(ir::Expr::Var(var))));
        Ok(values.into_iter().map(Operand::Number).collect())
    }

    fn callee(&mut self, definition: &Rc<Definition>, module: usize, signature: Signature) -> Lowered<Callee> {
        if let Some(callee) = self.lowered.get(&signature) {
            return Ok(callee.clone());
        }
        let mut extras = |count: usize| -> Vec<Var> {
            let extra = |_| Variable { is_global: true, ..Variable::default() }.add_to(&mut self.program.variables);
            (STACK_LEVELS..count).map(extra).collect()
        };
        let (extra_arguments, extra_results) = (extras(signature.shapes.len()), extras(signature.results));
        let callee = Callee { function: self.program.functions.len(), extra_arguments, extra_results };
        self.program.functions.push(Function { name: definition.name.clone(), ..Function::default() });
        let frame = Frame {
            locals: Scope::of_function(definition),
            extra_results: callee.extra_results.clone(),
            results: signature.results,
            origin: self.frame.origin,
            ..Frame::new(callee.function, module, Some(Rc::clone(definition)))
        };
        let shapes = signature.shapes.clone();
        // Each use of a built-in gets its own copy, so that what is known of one use's numbers is not lost to another's.
        if self.modules[module].file.is_some() || shapes.is_empty() {
            self.lowered.insert(signature, callee.clone());
        }

        let caller = std::mem::replace(&mut self.frame, frame);
        self.locate(&definition.span);
        let mut extras = callee.extra_arguments.iter();
        for (position, (name, shape)) in definition.parameters.iter().zip(shapes).enumerate() {
            let var = self.variable(name, shape, &definition.span)?;
            if position < STACK_LEVELS {
                self.program.functions[callee.function].parameters.push(var);
            } else if let Some(&extra) = extras.next() {
                self.emit(Action::Assign(var, ir::Expr::Var(extra)));
            }
        }
        let origin = self.frame.origin;
        self.body(&definition.body)?;
        if self.frame.results > 0 {
            self.frame.origin = origin;
        }
        self.finish_function(if self.frame.results == 0 { Exit::Return(Vec::new()) } else { Exit::End });
        self.frame = caller;
        Ok(callee)
    }

    pub(super) fn return_statement(&mut self, value: Option<&Expr>, span: &Span) -> Lowered<()> {
        if self.frame.definition.is_none() {
            return Err(self.error(span, text!("this is not inside a function", "это не внутри функции")));
        }
        let count = self.frame.results;
        let values = match value {
            Some(value) => self.results(value, count)?,
            None if count == 0 => Vec::new(),
            None => return Err(self.wrong_count(span, count)),
        };
        let mut numbers = Vec::new();
        for value in values.into_iter().take(count) {
            let Ok(number) = self.as_number(value, span) else {
                return self.refuse(span, text!("a result that is not a number", "результат, не являющийся числом"));
            };
            numbers.push(number);
        }
        let extras = numbers.split_off(count.min(STACK_LEVELS));
        for (var, value) in self.frame.extra_results.clone().into_iter().zip(extras) {
            self.emit(Action::Assign(var, value));
        }
        self.leave_for_good(Exit::Return(numbers));
        Ok(())
    }
}

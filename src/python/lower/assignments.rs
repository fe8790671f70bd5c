//! Assignments, and the rules that keep a list from being used after its block has been given to another.

use super::scope::{Binding, Lifetime, Shape};
use super::{Lowered, Lowering, Operand};
use crate::machine::text;
use crate::python::ir::{self, Action, Constant, Kind, LIMIT, Var, Variable};
use crate::python::options::Override;
use crate::python::syntax::{Expr, Form, Operator, Span};

impl Lowering<'_> {
    /// Here a name can become a constant, and a package can put in a value of its own.
    pub(super) fn top_level_assignment(&mut self, targets: &[Expr], value: &Expr) -> Lowered<()> {
        let [Expr { form: Form::Name(name), span }] = targets else { return self.assignment(targets, value) };
        let module = &self.modules[self.frame.module];
        let given = self.options.overrides.get(&module.full_name(name));
        let constant = |&value: &f64| Constant {
            value: value.clamp(-LIMIT / 2.0, LIMIT / 2.0),
            kind: if value.fract() == 0.0 { Kind::Int } else { Kind::Float },
        };
        let first_list = self.program.lists.len();
        let value = match given.filter(|_| !module.scope.bindings.contains_key(name)) {
            Some(Override::Number(number)) => Operand::Number(ir::Expr::Constant(constant(number))),
            Some(Override::Tuple(numbers)) => self.table(numbers.iter().map(constant).collect(), span)?,
            None => self.value(value)?,
        };
        self.name_lists(first_list, name);
        self.define_or_assign(name, value, span)
    }

    pub(super) fn define_or_assign(&mut self, name: &str, value: Operand, span: &Span) -> Lowered<()> {
        let is_known = match &value {
            Operand::Number(number) | Operand::List(number, _) => number.constant().is_some(),
            Operand::Text(_) => true,
        };
        if !is_known || self.scope_of(name).assignments.get(name) != Some(&1) {
            return self.assign_name(name, value, span);
        }
        if let Operand::Text(text) = &value {
            // So that a package can read it.
            self.text_list(text, span)?;
        }
        self.define(name, Binding::Constant(value), span)
    }

    pub(super) fn define(&mut self, name: &str, binding: Binding, span: &Span) -> Lowered<()> {
        let scope = self.scope_of(name);
        if scope.assignments.get(name) != Some(&1) {
            return self.refuse(span, text!("`{name}` has two meanings", "у `{name}` два смысла"));
        }
        scope.bindings.insert(name.to_owned(), binding);
        Ok(())
    }

    pub(super) fn assignment(&mut self, targets: &[Expr], value: &Expr) -> Lowered<()> {
        match targets {
            [Expr { form: Form::Tuple(parts) | Form::List(parts), span }] => self.tuple_assignment(parts, value, span),
            [Expr { form: Form::Name(name), span }] if Self::makes_list(value) => {
                self.assign_new_list(name, value, span)
            }
            [target] => {
                let value = self.value(value)?;
                self.assign(target, value)
            }
            _ => {
                let value = self.value(value)?;
                let value = self.map(value, Self::copy);
                targets.iter().try_for_each(|target| self.assign(target, value.clone()))
            }
        }
    }

    fn assign_new_list(&mut self, name: &str, value: &Expr, span: &Span) -> Lowered<()> {
        let is_rebuilt = |inner: &Expr| {
            matches!(inner.form, Form::Comprehension { .. }) && inner.any(&mut |e| e.name() == Some(name))
        };
        let is_global_in_function = self.frame.definition.is_some() && !self.is_local(name);
        if is_global_in_function || value.any(&mut |inner| is_rebuilt(inner)) {
            return self.refuse(&value.span, text!("`{name}` is given a new list", "`{name}` получает новый список"));
        }
        let first_list = self.program.lists.len();
        let list = self.value(value)?;
        self.name_lists(first_list, name);
        match list {
            Operand::List(..) if self.scope_of(name).assignments.get(name) == Some(&1) => {
                if self.options.is_current() {
                    let is_global = !self.is_local(name);
                    let marker = Variable { name: name.to_owned(), is_global, is_marker: true, ..Variable::default() };
                    let marker = marker.add_to(&mut self.program.variables);
                    self.emit(Action::Assign(marker, ir::Expr::int(0)));
                    self.scope_of(name).markers.insert(name.to_owned(), marker);
                }
                self.define(name, Binding::Constant(list), span)
            }
            Operand::List(number, shape) => self.set_variable(name, number, Some(shape), span),
            other => self.assign_name(name, other, span),
        }
    }

    fn tuple_assignment(&mut self, targets: &[Expr], value: &Expr, span: &Span) -> Lowered<()> {
        let Form::Tuple(items) = &value.form else {
            let values = self.results(value, targets.len())?;
            return targets.iter().zip(values).try_for_each(|(target, value)| self.assign(target, value));
        };
        if items.len() != targets.len() {
            return Err(self.wrong_count(span, targets.len()));
        }
        let has_effects = items.iter().chain(targets).any(Expr::has_effects);
        let mut values = Vec::new();
        for (position, item) in items.iter().enumerate() {
            let is_overwritten =
                |name| targets[..position].iter().any(|target| target.any(&mut |e| e.name() == Some(name)));
            let can_wait = !has_effects && item.name().is_some_and(|name| !is_overwritten(name));
            let value = self.value(item)?;
            values.push(if can_wait { value } else { self.map(value, Self::copy) });
        }
        targets.iter().zip(values).try_for_each(|(target, value)| self.assign(target, value))
    }

    pub(super) fn assign(&mut self, target: &Expr, value: Operand) -> Lowered<()> {
        match &target.form {
            Form::Name(name) => self.assign_name(name, value, &target.span),
            Form::Index(list, index) => {
                let mut value = self.as_number(value, &target.span)?;
                if target.has_effects() {
                    value = self.hold(value);
                }
                let [list, index] = self.writable_item(list, index)?;
                self.emit(Action::Store { value, list, index });
                Ok(())
            }
            Form::Tuple(targets) | Form::List(targets) => {
                let values = self.unpack(value, targets.len(), &target.span)?;
                targets.iter().zip(values).try_for_each(|(target, value)| self.assign(target, value))
            }
            _ => self.refuse(&target.span, text!("this assignment", "это присваивание")),
        }
    }

    pub(super) fn assign_name(&mut self, name: &str, value: Operand, span: &Span) -> Lowered<()> {
        let holds_lists = matches!(self.scope_of(name).bindings.get(name), Some(Binding::Variable(_, Some(_))));
        let (number, shape) = match value {
            Operand::Text(text) if holds_lists => {
                self.text_list(&text, span).map(|(list, shape)| (list, Some(shape)))?
            }
            value => self.as_runtime(value, span)?,
        };
        let needed = if self.is_local(name) { Lifetime::Call } else { Lifetime::Program };
        if shape.as_ref().is_some_and(|shape| shape.lifetime < needed) {
            return self.refuse(
                span,
                text!("`{name}` keeps a list that is made anew", "`{name}` хранит список, создаваемый заново"),
            );
        }
        self.set_variable(name, number, shape, span)
    }

    fn set_variable(&mut self, name: &str, number: ir::Expr, shape: Option<Shape>, span: &Span) -> Lowered<()> {
        let var = self.variable(name, shape, span)?;
        self.emit(Action::Assign(var, number));
        Ok(())
    }

    /// The variable of a name that is about to be given a number, or a list of this shape.
    pub(super) fn variable(&mut self, name: &str, mut shape: Option<Shape>, span: &Span) -> Lowered<Var> {
        if self.scope_of(name).assignments.get(name) != Some(&1) {
            shape = shape.as_ref().map(Shape::without_lengths);
        }
        let var = match (self.scope_of(name).bindings.get(name).cloned(), &mut shape) {
            (Some(Binding::Variable(var, None)), None) => var,
            (Some(Binding::Variable(var, Some(old))), Some(new)) if old.is_like(new) => {
                new.lifetime = new.lifetime.min(old.lifetime);
                var
            }
            (Some(_), _) => {
                return self.refuse(
                    span,
                    text!("`{name}` holds values of different types", "`{name}` хранит значения разных типов"),
                );
            }
            (None, _) => {
                let is_global = !self.is_local(name);
                let module = &self.modules[self.frame.module];
                let name = match module.file {
                    Some(_) if is_global => module.full_name(name),
                    Some(_) => name.to_owned(),
                    None => String::new(),
                };
                let is_observed = is_global && self.options.observed.contains(&name);
                let variable =
                    Variable { name, is_global, is_observed, is_list: shape.is_some(), ..Variable::default() };
                variable.add_to(&mut self.program.variables)
            }
        };
        self.scope_of(name).bindings.insert(name.to_owned(), Binding::Variable(var, shape));
        Ok(var)
    }

    pub(super) fn update(&mut self, target: &Expr, operator: Operator, value: &Expr) -> Lowered<()> {
        let Form::Index(list, index) = &target.form else {
            let [old, change] = self.numbers([target, value])?;
            let new = self.arithmetic(operator, old, change, &value.span)?;
            return self.assign(target, Operand::Number(new));
        };
        let keep = if value.has_effects() { Self::hold } else { Self::leaf };
        let [list, index] = self.writable_item(list, index)?.map(|part| keep(self, part));
        let mut old = ir::Expr::Item(Box::new(list.clone()), Box::new(index.clone()));
        if value.has_effects() {
            old = self.hold(old);
        }
        let change = self.number(value)?;
        let value = self.arithmetic(operator, old, change, &value.span)?;
        self.emit(Action::Store { value, list, index });
        Ok(())
    }
}

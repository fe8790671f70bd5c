//! Finds what a name stands for.

use super::scope::{Binding, Scope};
use super::{Lowered, Lowering};
use crate::machine::text;
use crate::python::ir::{self, Action};
use crate::python::syntax::{Expr, Form, Span};

const BUILTINS: [&str; 14] =
    ["abs", "bool", "chr", "divmod", "float", "input", "int", "len", "max", "min", "ord", "print", "range", "sum"];

impl Lowering<'_> {
    pub(super) fn is_local(&self, name: &str) -> bool {
        self.frame.locals.assignments.contains_key(name)
    }

    /// The scope that a name belongs to.
    pub(super) fn scope_of(&mut self, name: &str) -> &mut Scope {
        if self.is_local(name) { &mut self.frame.locals } else { &mut self.modules[self.frame.module].scope }
    }

    /// What a name or a module's member stands for.
    pub(super) fn resolve(&mut self, expr: &Expr) -> Lowered<Binding> {
        match &expr.form {
            Form::Name(name) => self.resolve_name(name, &expr.span),
            Form::Member(owner, name) if matches!(owner.form, Form::Name(_) | Form::Member(..)) => {
                let owner = self.resolve(owner)?;
                self.member(&owner, name, &expr.span)
            }
            _ => self.no_methods(&expr.span),
        }
    }

    pub(super) fn no_methods<T>(&self, span: &Span) -> Lowered<T> {
        self.refuse(span, text!("a method, or a call of a value", "метод или вызов значения"))
    }

    fn resolve_name(&mut self, name: &str, span: &Span) -> Lowered<Binding> {
        if let Some((_, binding)) = self.frame.hidden.iter().rfind(|(hidden, _)| hidden == name) {
            return Ok(binding.clone());
        }
        let scope = self.scope_of(name);
        if let Some(binding) = scope.bindings.get(name).cloned() {
            if let Some(&marker) = scope.markers.get(name) {
                self.emit(Action::Assign(marker, ir::Expr::Var(marker)));
            }
            return Ok(binding);
        }
        if scope.assignments.contains_key(name) {
            return Err(self.error(span, text!("`{name}` has no value yet", "у `{name}` ещё нет значения")));
        }
        if BUILTINS.contains(&name) {
            return Ok(Binding::Builtin(name.to_owned()));
        }
        self.refuse(span, text!("`{name}`", "`{name}`"))
    }
}

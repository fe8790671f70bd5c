//! Finds what a name stands for.

use super::scope::{Binding, Scope};
use super::{Lowered, Lowering};
use crate::machine::{Text, text};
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
        self.refuse(
            span,
            text!(
                "there are no methods here, and only a function's name can be called",
                "методов здесь нет, вызвать можно только функцию по имени"
            ),
            text!(
                "make a list at its full length, as in `[0] * 10`, and set its items",
                "создайте список сразу нужной длины, например `[0] * 10`, и меняйте элементы"
            ),
        )
    }

    fn resolve_name(&mut self, name: &str, span: &Span) -> Lowered<Binding> {
        if let Some((_, binding)) = self.frame.hidden.iter().rfind(|(hidden, _)| hidden == name) {
            return Ok(binding.clone());
        }
        let scope = self.scope_of(name);
        if let Some(binding) = scope.bindings.get(name) {
            return Ok(binding.clone());
        }
        if scope.assignments.contains_key(name) {
            return Err(self.error(span, text!("`{name}` has no value yet", "у `{name}` ещё нет значения")).with_help(
                text!(
                    "assign it earlier; in a function, a name that is assigned is local unless it is declared `global`",
                    "присвойте его раньше; в функции имя, которому присваивают, локально, если не объявлено `global`",
                ),
            ));
        }
        if BUILTINS.contains(&name) {
            return Ok(Binding::Builtin(name.to_owned()));
        }
        self.refuse(span, text!("`{name}` is not defined", "имя `{name}` не определено"), instead_of_builtin(name))
    }
}

fn instead_of_builtin(name: &str) -> Text {
    let known = BUILTINS.join(", ");
    match name {
        "enumerate" | "zip" => text!("write `for i in range(len(items))`", "напишите `for i in range(len(список))`"),
        "reversed" => {
            text!("count down, as in `range(n - 1, -1, -1)`", "считайте вниз, например `range(n - 1, -1, -1)`")
        }
        "round" => text!(
            "write `math.floor(x + 0.5)`, or print it as `f\"{{x:.2f}}\"`",
            "напишите `math.floor(x + 0.5)` или выведите как `f\"{{x:.2f}}\"`",
        ),
        "str" => text!("print the number in an f-string", "выведите число в f-строке"),
        "map" => text!("ask for each number with an `input` of its own", "спрашивайте каждое число отдельным `input`"),
        "pow" => text!("write `x ** y`", "напишите `x ** y`"),
        "exit" | "quit" => text!("leave with `break` or `return`", "выйдите через `break` или `return`"),
        "all" | "any" | "sorted" => text!("write a loop", "напишите цикл"),
        _ => text!(
            "define it, or use a built-in function: {known}",
            "определите его или возьмите встроенную функцию: {known}"
        ),
    }
}

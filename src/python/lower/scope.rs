//! Which names a function or a module has, and what each stands for.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::{Lowered, Lowering, Value};
use crate::machine::{Text, text};
use crate::python::ir::Var;
use crate::python::syntax::{Definition, Expr, Form, Span, Stmt, StmtForm};

const BUILTINS: [&str; 14] =
    ["abs", "bool", "chr", "divmod", "float", "input", "int", "len", "max", "min", "ord", "print", "range", "sum"];

#[derive(Clone, Debug)]
pub(super) enum Binding {
    /// With a shape if it holds a list.
    Variable(Var, Option<Shape>),
    /// A name that is assigned only once, to something that is known now.
    Constant(Value),
    /// With its module.
    Function(Rc<Definition>, usize),
    Module(usize),
    /// `math` or `random`.
    Library(&'static str),
    /// Such as `abs` or `math.sqrt`.
    Builtin(String),
}

/// What is known of a list, a tuple or a string, whichever one it turns out to be.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    /// Its length if that is known, then that of its rows if it has rows, and so on.
    pub lengths: Vec<Option<usize>>,
    /// Of the innermost rows.
    pub is_text: bool,
    pub is_writable: bool,
    pub lifetime: Lifetime,
}

/// Each place that makes a list has one block for it. So a list must not be kept until that place makes the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Lifetime {
    Iteration,
    Call,
    /// A caller's list, which lasts longer than this call.
    Lent,
    Program,
}

impl Shape {
    pub fn without_lengths(&self) -> Self {
        Self { lengths: vec![None; self.lengths.len()], ..self.clone() }
    }

    pub fn is_like(&self, other: &Self) -> bool {
        (self.lengths.len(), self.is_text, self.is_writable) == (other.lengths.len(), other.is_text, other.is_writable)
    }
}

#[derive(Debug, Default)]
pub(super) struct Scope {
    pub bindings: HashMap<String, Binding>,
    /// In how many places each of its names is assigned.
    pub assignments: HashMap<String, usize>,
    /// The names that are read in it, or in a module's functions.
    pub reads: HashSet<String>,
}

impl Scope {
    pub fn of_function(definition: &Definition) -> Self {
        let mut survey = Survey::of(&definition.body);
        definition.parameters.iter().for_each(|name| survey.assign(name));
        survey.scope.assignments.retain(|name, _| !survey.globals.contains(name));
        survey.scope
    }

    pub fn of_module(body: &[Stmt]) -> Self {
        let mut scope = Survey::of(body).scope;
        for statement in body {
            let StmtForm::Define(definition) = &statement.form else { continue };
            let inner = Survey::of(&definition.body);
            for (name, &count) in &inner.scope.assignments {
                if inner.globals.contains(name) {
                    // Twice, since a function may run many times.
                    *scope.assignments.entry(name.clone()).or_default() += 2 * count;
                }
            }
            let is_global =
                |name: &&String| inner.globals.contains(*name) || !inner.scope.assignments.contains_key(*name);
            let is_parameter = |name: &&String| definition.parameters.contains(name);
            scope.reads.extend(inner.scope.reads.iter().filter(|name| is_global(name) && !is_parameter(name)).cloned());
        }
        scope
    }
}

#[derive(Default)]
struct Survey {
    scope: Scope,
    globals: HashSet<String>,
}

impl Survey {
    fn of(body: &[Stmt]) -> Self {
        let mut survey = Self::default();
        survey.block(body);
        survey
    }

    fn assign(&mut self, name: &str) {
        *self.scope.assignments.entry(name.to_owned()).or_default() += 1;
    }

    fn read(&mut self, expr: &Expr) {
        expr.any(&mut |inner| {
            self.scope.reads.extend(inner.name().map(str::to_owned));
            false
        });
    }

    fn target(&mut self, target: &Expr) {
        match &target.form {
            Form::Name(name) => self.assign(name),
            Form::Tuple(targets) | Form::List(targets) => targets.iter().for_each(|target| self.target(target)),
            _ => self.read(target),
        }
    }

    fn block(&mut self, body: &[Stmt]) {
        for statement in body {
            match &statement.form {
                StmtForm::Expression(value) | StmtForm::Return(Some(value)) | StmtForm::Assert(value, _) => {
                    self.read(value)
                }
                StmtForm::Assign(targets, value) => {
                    targets.iter().for_each(|target| self.target(target));
                    self.read(value);
                }
                StmtForm::Update(target, _, value) => {
                    self.target(target);
                    self.read(target);
                    self.read(value);
                }
                StmtForm::If(branches, otherwise) => {
                    for (test, body) in branches {
                        self.read(test);
                        self.block(body);
                    }
                    self.block(otherwise);
                }
                StmtForm::While { test: source, body, otherwise } | StmtForm::For { source, body, otherwise, .. } => {
                    if let StmtForm::For { target, .. } = &statement.form {
                        self.target(target);
                    }
                    self.read(source);
                    self.block(body);
                    self.block(otherwise);
                }
                StmtForm::Global(names) => self.globals.extend(names.iter().cloned()),
                StmtForm::Define(definition) => self.assign(&definition.name),
                StmtForm::Import { name, .. } => self.assign(name),
                StmtForm::Break | StmtForm::Continue | StmtForm::Return(None) => {}
            }
        }
    }
}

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

//! Which names a function or a module has, and what each stands for.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use crate::python::ir::{self, Var};
use crate::python::syntax::{Definition, Expr, Form, Stmt, StmtForm};

#[derive(Clone, Debug)]
pub(super) enum Binding {
    /// With a shape if it holds a list.
    Variable(Var, Option<Shape>),
    /// A name that is assigned only once, to something that is known now.
    Constant(Operand),
    /// With its module.
    Function(Rc<Definition>, usize),
    Module(usize),
    /// `math` or `random`.
    Library(&'static str),
    /// Such as `abs` or `math.sqrt`.
    Builtin(String),
}

/// What an expression stands for.
#[derive(Clone, Debug)]
pub(super) enum Operand {
    Number(ir::Expr),
    List(ir::Expr, Shape),
    /// Becomes a character or a list, as its use demands.
    Text(String),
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
    Caller,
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
    /// For each name whose list is made inside something else, a variable that is set when the list is.
    pub markers: HashMap<String, Var>,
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

pub(super) struct Module {
    /// Empty for the program itself.
    pub name: String,
    /// `None` for the prelude.
    pub file: Option<usize>,
    pub line_starts: Vec<usize>,
    pub scope: Scope,
}

impl Module {
    /// A global's name as packages spell it.
    pub fn full_name(&self, name: &str) -> String {
        if self.name.is_empty() { name.to_owned() } else { format!("{}.{name}", self.name) }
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

//! The names that a module or a function binds, declares and mentions, by Python's rules of scope.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, ExprContext, Stmt};
use ruff_text_size::{Ranged, TextRange};

#[derive(Default)]
pub struct Survey<'a> {
    /// In how many places each name is bound, imports aside. A comprehension's variables are its own.
    pub bound: BTreeMap<&'a str, usize>,
    /// Names that may lose their values again.
    pub deleted: BTreeSet<&'a str>,
    /// With the first declaration of each.
    pub globals: BTreeMap<&'a str, TextRange>,
    pub nonlocals: BTreeSet<&'a str>,
    /// Every name in it, at any depth.
    pub mentioned: BTreeSet<&'a str>,
    /// Every name in the functions, lambdas and generator expressions inside it.
    pub mentioned_inside: BTreeSet<&'a str>,
    /// Declared `global` in it, at any depth, and bound there.
    pub bound_as_global: BTreeSet<&'a str>,
    /// The `import` statements, at any depth.
    pub imports: Vec<&'a Stmt>,
    pub yields: bool,
    /// At any depth.
    pub has_try: bool,
    /// Whether `:=` can change a variable in the middle of an expression.
    pub has_walrus: bool,
}

impl<'a> Survey<'a> {
    pub fn of(body: &'a [Stmt]) -> Self {
        let mut survey = Self::default();
        survey.visit_body(body);
        survey.bound_as_global.extend(survey.globals.keys().filter(|name| survey.bound.contains_key(*name)));
        survey
    }

    pub fn of_expression(expression: &'a Expr) -> Self {
        let mut survey = Self::default();
        survey.visit_expr(expression);
        survey
    }

    /// Of what runs as the generator is read.
    pub fn of_generator(generator: &'a ast::ExprGenerator) -> Self {
        let mut survey = Self::of_expression(&generator.elt);
        generator.generators.iter().for_each(|clause| survey.visit_comprehension(clause));
        survey
    }

    pub fn is_local(&self, name: &str) -> bool {
        self.bound.contains_key(name) && !self.globals.contains_key(name) && !self.nonlocals.contains(name)
    }

    fn bind(&mut self, name: &'a str) {
        *self.bound.entry(name).or_default() += 1;
    }

    fn enclose(&mut self, inner: Self, parameters: Option<&'a ast::Parameters>) {
        for default in parameters.into_iter().flat_map(ast::Parameters::iter).filter_map(|one| one.default()) {
            self.visit_expr(default);
        }
        let is_parameter = |name: &str| parameters.is_some_and(|parameters| parameters.includes(name));
        let free = inner.mentioned.iter().filter(|name| !inner.is_local(name) && !is_parameter(name));
        self.mentioned_inside.extend(free.clone());
        self.mentioned.extend(free);
        self.deleted.extend(inner.deleted);
        self.bound_as_global.extend(inner.bound_as_global);
        self.imports.extend(inner.imports);
        self.has_try |= inner.has_try;
    }
}

impl<'a> Visitor<'a> for Survey<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => {
                self.bind(&function.name);
                function.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
                return self.enclose(Self::of(&function.body), Some(&function.parameters));
            }
            Stmt::ClassDef(class) => return self.bind(&class.name),
            Stmt::Global(global) => {
                for name in &global.names {
                    self.globals.entry(name).or_insert(global.range());
                }
            }
            Stmt::Nonlocal(nonlocal) => {
                self.nonlocals.extend(nonlocal.names.iter().map(ast::Identifier::as_str));
                self.mentioned.extend(nonlocal.names.iter().map(ast::Identifier::as_str));
            }
            Stmt::Import(_) | Stmt::ImportFrom(_) => self.imports.push(statement),
            Stmt::Try(_) => self.has_try = true,
            _ => {}
        }
        visitor::walk_stmt(self, statement);
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Name(name) => {
                self.mentioned.insert(&name.id);
                if name.ctx != ExprContext::Load {
                    self.bind(&name.id);
                }
                if name.ctx == ExprContext::Del {
                    self.deleted.insert(&name.id);
                }
            }
            Expr::Lambda(lambda) => {
                return self.enclose(Self::of_expression(&lambda.body), lambda.parameters.as_deref());
            }
            Expr::Generator(generator) => return self.enclose(Self::of_generator(generator), None),
            Expr::Yield(_) | Expr::YieldFrom(_) => self.yields = true,
            Expr::Named(_) => self.has_walrus = true,
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }

    fn visit_comprehension(&mut self, clause: &'a ast::Comprehension) {
        self.visit_expr(&clause.iter);
        clause.ifs.iter().for_each(|test| self.visit_expr(test));
    }

    fn visit_except_handler(&mut self, handler: &'a ast::ExceptHandler) {
        let ast::ExceptHandler::ExceptHandler(clause) = handler;
        if let Some(name) = &clause.name {
            self.bind(name);
            self.deleted.insert(name);
        }
        visitor::walk_except_handler(self, handler);
    }

    fn visit_annotation(&mut self, _annotation: &'a Expr) {}
}

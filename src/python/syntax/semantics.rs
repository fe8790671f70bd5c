//! The `SyntaxError`s that CPython finds after parsing, such as `break` outside a loop. Ruff knows them, if it is told
//! what encloses each node.

use std::cell::RefCell;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, PythonVersion, Stmt};
use ruff_python_parser::semantic_errors::{
    LazyImportContext, SemanticSyntaxChecker, SemanticSyntaxContext, SemanticSyntaxError,
};
use ruff_text_size::{Ranged, TextRange};

use super::refusals;
use super::survey::Survey;
use crate::diagnostic::{Diagnostic, Source};

/// Statements and expressions inside each other.
const MOST_DEPTH: usize = 100;

pub fn check(source: Source<'_>, body: &[Stmt]) -> Result<(), Diagnostic> {
    let mut depth = Depth::default();
    depth.visit_body(body);
    if let Some(range) = depth.too_deep {
        return Err(refusals::too_deep(source, range.into()));
    }
    let module = Scope { survey: Survey::of(body), parameters: None, is_in_loop: false };
    let context = Context { source, scopes: vec![module], comprehensions: 0, first: RefCell::new(None) };
    let mut walk = Walk { checker: SemanticSyntaxChecker::default(), context };
    walk.visit_body(body);
    walk.context.first.into_inner().map_or(Ok(()), Err)
}

#[derive(Default)]
struct Depth {
    now: usize,
    too_deep: Option<TextRange>,
}

impl Depth {
    fn inside(&mut self, range: TextRange, levels: usize, walk: impl FnOnce(&mut Self)) {
        self.now += levels;
        if self.now > MOST_DEPTH {
            self.too_deep.get_or_insert(range);
        } else {
            walk(self);
        }
        self.now -= levels;
    }
}

impl<'a> Visitor<'a> for Depth {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        self.inside(statement.range(), 1, |this| visitor::walk_stmt(this, statement));
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        // Each `for` of a comprehension is a loop inside the one before.
        let levels = match expression {
            Expr::ListComp(ast::ExprListComp { generators, .. })
            | Expr::SetComp(ast::ExprSetComp { generators, .. })
            | Expr::DictComp(ast::ExprDictComp { generators, .. })
            | Expr::Generator(ast::ExprGenerator { generators, .. }) => generators.len(),
            _ => 1,
        };
        self.inside(expression.range(), levels, |this| visitor::walk_expr(this, expression));
    }
}

struct Scope<'a> {
    survey: Survey<'a>,
    parameters: Option<&'a ast::Parameters>,
    is_in_loop: bool,
}

impl Scope<'_> {
    fn has_parameter(&self, name: &str) -> bool {
        self.parameters.is_some_and(|parameters| parameters.includes(name))
    }
}

struct Context<'a> {
    source: Source<'a>,
    /// The module's, and then those of the functions around the node.
    scopes: Vec<Scope<'a>>,
    comprehensions: usize,
    first: RefCell<Option<Diagnostic>>,
}

impl<'a> Context<'a> {
    fn scope(&self) -> &Scope<'a> {
        &self.scopes[self.scopes.len() - 1]
    }

    fn refuse(&self, range: TextRange, cause: impl std::fmt::Display) {
        self.first.borrow_mut().get_or_insert_with(|| refusals::invalid(self.source, range.into(), cause));
    }
}

struct Walk<'a> {
    checker: SemanticSyntaxChecker,
    context: Context<'a>,
}

impl<'a> Walk<'a> {
    fn function(&mut self, survey: Survey<'a>, parameters: Option<&'a ast::Parameters>, walk: impl FnOnce(&mut Self)) {
        self.context.scopes.push(Scope { survey, parameters, is_in_loop: false });
        let comprehensions = std::mem::take(&mut self.context.comprehensions);
        walk(self);
        self.context.comprehensions = comprehensions;
        self.context.scopes.pop();
    }

    fn loop_body(&mut self, body: &'a [Stmt]) {
        let last = self.context.scopes.len() - 1;
        let was_in_loop = std::mem::replace(&mut self.context.scopes[last].is_in_loop, true);
        self.visit_body(body);
        self.context.scopes[last].is_in_loop = was_in_loop;
    }
}

impl<'a> Visitor<'a> for Walk<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        self.checker.visit_stmt(statement, &self.context);
        match statement {
            Stmt::FunctionDef(function) => {
                self.visit_parameters(&function.parameters);
                let survey = Survey::of(&function.body);
                self.function(survey, Some(&function.parameters), |this| this.visit_body(&function.body));
            }
            Stmt::For(ast::StmtFor { iter: head, body, orelse, .. })
            | Stmt::While(ast::StmtWhile { test: head, body, orelse, .. }) => {
                if let Stmt::For(each) = statement {
                    self.visit_expr(&each.target);
                }
                self.visit_expr(head);
                self.loop_body(body);
                self.visit_body(orelse);
            }
            Stmt::Try(attempt) => {
                let is_bare = |ast::ExceptHandler::ExceptHandler(clause): &&ast::ExceptHandler| clause.type_.is_none();
                if let Some(bare) = attempt.handlers.iter().rev().skip(1).find(is_bare) {
                    self.context.refuse(bare.range(), "default 'except:' must be last");
                }
                visitor::walk_stmt(self, statement);
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        self.checker.visit_expr(expression, &self.context);
        match expression {
            Expr::Lambda(lambda) => {
                let survey = Survey::of_expression(&lambda.body);
                self.function(survey, lambda.parameters.as_deref(), |this| this.visit_expr(&lambda.body));
            }
            Expr::ListComp(_) | Expr::SetComp(_) | Expr::DictComp(_) | Expr::Generator(_) => {
                self.context.comprehensions += 1;
                visitor::walk_expr(self, expression);
                self.context.comprehensions -= 1;
            }
            _ => visitor::walk_expr(self, expression),
        }
    }
}

impl SemanticSyntaxContext for Context<'_> {
    fn report_semantic_error(&self, error: SemanticSyntaxError) {
        self.refuse(error.range, &error);
    }

    fn source(&self) -> &str {
        self.source.text
    }

    fn python_version(&self) -> PythonVersion {
        PythonVersion::PY312
    }

    fn global(&self, name: &str) -> Option<TextRange> {
        self.scope().survey.globals.get(name).copied().filter(|_| self.comprehensions == 0)
    }

    fn has_nonlocal_binding(&self, name: &str) -> bool {
        let mut around = self.scopes.iter().skip(1).rev().skip(1);
        around.any(|scope| scope.survey.is_local(name) || scope.has_parameter(name))
    }

    fn is_bound_parameter(&self, name: &str) -> bool {
        self.scope().has_parameter(name)
    }

    fn in_loop_context(&self) -> bool {
        self.scope().is_in_loop
    }

    fn in_module_scope(&self) -> bool {
        self.scopes.len() == 1
    }

    fn in_function_scope(&self) -> bool {
        !self.in_module_scope()
    }

    fn in_yield_allowed_context(&self) -> bool {
        self.in_function_scope() && self.comprehensions == 0
    }

    // What the rest ask about is refused anyway: classes, `async` and notebooks.

    fn in_await_allowed_context(&self) -> bool {
        true
    }

    fn in_async_context(&self) -> bool {
        false
    }

    fn in_sync_comprehension(&self) -> bool {
        false
    }

    fn in_class_body_comprehension(&self) -> bool {
        false
    }

    fn in_generator_context(&self) -> bool {
        false
    }

    fn in_notebook(&self) -> bool {
        false
    }

    fn future_annotations_or_stub(&self) -> bool {
        false
    }

    fn lazy_import_context(&self) -> Option<LazyImportContext> {
        None
    }
}

//! `def` and `lambda`: their function objects, and the lowering of their bodies.

use ruff_python_ast::{self as ast, Expr as E};

use super::library::LIBRARY;
use super::state::{Arguments, Body, Callable, Code, IN_LIBRARY, Local, Lowering, Meaning, Returns, Scope};
use crate::python::ir::{Action, Exit, Expr, Function, Var};
use crate::python::syntax::Survey;

/// A default that can be worked out at each call, and so need not be kept.
pub fn is_literal(default: &ast::Expr) -> bool {
    default.as_unary_op_expr().map_or(default, |signed| &signed.operand).is_literal_expr()
}

/// Those that its function object holds, in order.
pub fn kept_defaults(parameters: Option<&ast::Parameters>) -> impl Iterator<Item = &ast::Expr> {
    let defaults = parameters.into_iter().flat_map(ast::Parameters::iter).filter_map(|one| one.default());
    defaults.filter(|default| !is_literal(default))
}

fn survey_of(body: Body<'_>) -> Survey<'_> {
    match body {
        Body::Module(statements) | Body::Statements(statements) => Survey::of(statements),
        Body::Lambda(expression) => Survey::of_expression(expression),
        Body::Generator(generator) => Survey::of_generator(generator),
    }
}

impl<'a> Lowering<'a> {
    /// Whether a call of it needs nothing that is worked out where it is defined.
    pub fn is_plain(definition: &ast::StmtFunctionDef) -> bool {
        definition.decorator_list.is_empty() && kept_defaults(Some(&definition.parameters)).next().is_none()
    }

    pub fn define(&mut self, definition: &'a ast::StmtFunctionDef) {
        if let Meaning::Defined { code, .. } = self.meaning(&definition.name) {
            let object = self.static_object(&Callable::Code(code));
            self.set_name(&definition.name, Expr::number(object));
            self.codes[code].set_globals = self.out.assigned.map_or(0, |assigned| assigned.globals);
            // It is lowered even if nothing calls it, for the sake of its refusals.
            self.function_of(code);
            return;
        }
        let decorators: Vec<_> = definition.decorator_list.iter().map(|one| self.held_value(&one.expression)).collect();
        let mut function = self.closure(Code::of(definition));
        for decorator in decorators.into_iter().rev() {
            function = self.call_value(decorator, Arguments::of([function]));
        }
        self.set_name(&definition.name, function);
    }

    pub fn closure(&mut self, code: Code<'a>) -> Expr {
        let defaults: Vec<_> = kept_defaults(code.parameters).map(|default| self.held_value(default)).collect();
        let (name, (code, cells)) = (code.name, self.inner_code(code));
        self.function_object(Callable::Code(code), name, cells.into_iter().chain(defaults).collect())
    }

    /// Notes a function that is inside the present code. Gives its number, and the cells that it uses.
    pub fn inner_code(&mut self, mut code: Code<'a>) -> (usize, Vec<Expr>) {
        let (survey, mut cells) = (survey_of(code.body), Vec::new());
        for &name in &survey.mentioned {
            let is_own = survey.is_local(name) || code.parameters.is_some_and(|parameters| parameters.includes(name));
            if let Some(Meaning::Local(Local { var, is_cell: true, .. })) = self.scope.names.get(name)
                && !is_own
                && !survey.globals.contains_key(name)
            {
                code.cells.push(name);
                cells.push(Expr::Var(*var));
            }
        }
        let set_globals = self.out.assigned.map_or(0, |assigned| assigned.globals);
        self.codes.push(Code { module: self.scope.module, set_globals, ..code });
        self.function_of(self.codes.len() - 1);
        (self.codes.len() - 1, cells)
    }

    /// Its function in the intermediate form, which will be written in its turn.
    pub fn function_of(&mut self, code: usize) -> usize {
        if let Some(function) = self.codes[code].function {
            return function;
        }
        let function = self.new_function();
        self.codes[code].function = Some(function);
        self.waiting.push(code);
        function
    }

    fn callable_number(&mut self, callable: Callable) -> f64 {
        let known = self.callables.iter().position(|known| *known == callable);
        known.unwrap_or_else(|| {
            self.callables.push(callable);
            self.callables.len() - 1
        }) as f64
    }

    pub fn function_object(&mut self, callable: Callable, name: &str, held: Vec<Expr>) -> Expr {
        if held.is_empty() {
            return self.callable_object(callable);
        }
        let fields = [Expr::number(self.callable_number(callable)), self.text(name)];
        self.construct(LIBRARY.class("Function"), fields.into_iter().chain(held).collect())
    }

    /// The static object of something that the program may go on to call through it.
    pub fn callable_object(&mut self, callable: Callable) -> Expr {
        let object = self.static_object(&callable);
        *self.statics.field_mut(object, "code") = self.callable_number(callable);
        Expr::number(object)
    }

    /// It cannot be called until [`Self::callable_object`] has given it a number.
    pub fn static_object(&mut self, callable: &Callable) -> f64 {
        if let Some(&object) = self.objects.get(callable) {
            return object;
        }
        let (class, name, kinds) = match *callable {
            Callable::Code(code) => ("Function", self.codes[code].name, Vec::new()),
            Callable::Method(ref name) | Callable::BoundMethod(ref name) => ("Function", name.as_str(), Vec::new()),
            Callable::Class(kind) => {
                ("Type", LIBRARY.classes[kind].name, vec![kind as f64, LIBRARY.classes[kind].last as f64])
            }
        };
        let words = [-1.0, self.statics.text(name)].into_iter().chain(kinds).collect();
        let object = self.statics.distinct_object(class, words);
        self.objects.insert(callable.clone(), object);
        object
    }

    /// Its arguments are its parameters in order, and then its cells.
    pub fn lower_code(&mut self, code: usize) {
        let code = self.codes[code].clone();
        let survey = survey_of(code.body);
        let is_generator = survey.yields || matches!(code.body, Body::Generator(_));
        let returns = match () {
            () if is_generator => Returns::Missing,
            () if code.gives_value() => Returns::Value,
            () => Returns::Nothing,
        };
        self.scope = Scope { module: code.module, function: code.name, survey, returns, ..Scope::default() };
        self.begin_function(IN_LIBRARY, code.set_globals);
        self.locate(code.range);

        let names: Vec<&str> =
            code.parameters.iter().flat_map(|all| all.iter()).map(|one| one.name().as_str()).collect();
        let count = names.len() + usize::from(matches!(code.body, Body::Generator(_))) + code.cells.len();
        let arguments: Vec<Var> = (0..count).map(|_| self.temporary()).collect();
        let parameters = if is_generator { Vec::new() } else { self.receive(&arguments) };
        self.declare_locals(&code, &names, &arguments);
        match code.body {
            Body::Module(statements) if code.module == Some(0) => {
                self.body(statements);
                self.leave(Exit::End);
            }
            Body::Module(statements) | Body::Statements(statements) => {
                self.body(statements);
                self.return_statement(None);
            }
            Body::Lambda(expression) => self.return_statement(Some(expression)),
            Body::Generator(generator) => {
                self.each_of_clauses(&generator.generators, Some(Expr::Var(arguments[0])), &mut |this| {
                    let item = this.value(&generator.elt);
                    this.yield_value(item);
                });
                self.return_statement(None);
            }
        }
        let results = vec![Expr::int(0); code.gives_value().into()];
        let function = self.end_function(parameters, |this| this.leave(Exit::Return(results)));
        let function = Function { name: code.name.to_owned(), ..function };
        let index = code.function.expect("it has been called");
        if is_generator {
            self.keep_generator(index, function, &arguments);
        } else {
            self.keep_function(index, function);
        }
    }

    fn declare_locals(&mut self, code: &Code<'a>, parameters: &[&'a str], arguments: &[Var]) {
        for (&name, &cell) in code.cells.iter().rev().zip(arguments.iter().rev()) {
            let local = self.new_local(name, true);
            self.emit(Action::Assign(local.var, Expr::Var(cell)));
            self.scope.names.insert(name, Meaning::Local(local));
        }
        for (&name, &argument) in parameters.iter().zip(arguments) {
            self.declare(name);
            self.set_name(name, Expr::Var(argument));
        }
        if !matches!(code.body, Body::Module(_)) {
            self.declare_bound_names();
        }
    }

    pub fn declare_bound_names(&mut self) {
        let Scope { survey, names, .. } = &self.scope;
        let is_new = |name: &&str| survey.is_local(name) && !names.contains_key(name);
        for name in survey.bound.keys().copied().filter(is_new).collect::<Vec<_>>() {
            self.declare(name);
        }
    }

    pub fn yield_expression(&mut self, expression: &'a ast::Expr) -> Expr {
        match expression {
            E::Yield(ast::ExprYield { value: Some(value), .. }) => {
                let item = self.value(value);
                self.yield_value(item);
            }
            E::YieldFrom(all) => {
                let done = self.block();
                self.each(&all.value, done, &mut |this, item, _| this.yield_value(item));
                self.enter(done);
            }
            _ => {
                let none = self.none();
                self.yield_value(none);
            }
        }
        self.none()
    }
}

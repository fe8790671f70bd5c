//! Calls. Arguments are matched to parameters when the program is compiled, wherever the function is known.

use ruff_python_ast as ast;
use ruff_text_size::Ranged;

use super::functions::{is_literal, kept_defaults};
use super::library::{LIBRARY, Role, name_of};
use super::state::{Arguments, Body, Caller, Code, Lowering, Meaning, Returns, Scope};
use crate::machine::text;
use crate::python::ir::{Action, Exit, Expr, Relation, STACK_LEVELS};
use crate::python::syntax::Survey;

/// More positional arguments than these are passed as a tuple, so that few values are needed at once.
const MOST_SEPARATE: usize = 12;

impl<'a> Lowering<'a> {
    pub fn call(&mut self, call: &'a ast::ExprCall) -> Expr {
        let meaning = self.resolve(&call.func);
        if self.is_in_library()
            && let Some(result) = self.call_in_library(call, meaning.as_ref())
        {
            return result;
        }
        match (meaning, &*call.func) {
            (Some(Meaning::Routine(code)), _) if self.codes[code].role != Role::Getter => {
                self.refuse_unknown_keywords(code, call);
                let arguments = self.arguments(&call.arguments);
                self.call_code(code, None, arguments, self.caller())
            }
            (Some(Meaning::Defined { global, code }), callee) => {
                self.read_global(global, self.codes[code].name, callee.range());
                let arguments = self.arguments(&call.arguments);
                self.call_code(code, None, arguments, Caller::Program)
            }
            (Some(Meaning::Class(kind)), _) => {
                if let Some(&maker) = LIBRARY.classes[kind].methods.get("_new") {
                    self.refuse_unknown_keywords(maker, call);
                }
                let arguments = self.arguments(&call.arguments);
                self.call_class(kind, arguments)
            }
            (None, ast::Expr::Attribute(method)) if !matches!(self.resolve(&method.value), Some(Meaning::Class(_))) => {
                if !self.is_in_library() && LIBRARY.public_method(&method.attr).is_none() {
                    self.arguments(&call.arguments);
                    return self.lacking_attribute(method);
                }
                let receiver = self.held_value(&method.value);
                let arguments = self.arguments(&call.arguments).after(receiver);
                self.send(&method.attr, arguments, self.caller())
            }
            (_, callee) => {
                let function = self.held_value(callee);
                let arguments = self.arguments(&call.arguments);
                self.call_value(function, arguments)
            }
        }
    }

    /// In the library, a class is called with its fields.
    fn call_in_library(&mut self, call: &'a ast::ExprCall, meaning: Option<&Meaning>) -> Option<Expr> {
        let (name, operands) = (name_of(&call.func)?, &call.arguments.args);
        match *meaning? {
            Meaning::Class(kind) => {
                let words = self.values(operands);
                Some(self.construct(kind, words))
            }
            Meaning::Undefined if name == "len" => match self.resolve(&operands[0])? {
                Meaning::Block(block) => self.intrinsic(name, &[Expr::list(block)]),
                _ => None,
            },
            Meaning::Routine(code) if self.codes[code].role != Role::Intrinsic => {
                if name.starts_with("allocate")
                    && self.is_reached()
                    && let Some(Meaning::Class(kind)) = self.resolve(&operands[0])
                {
                    self.statics.kinds.insert(kind);
                }
                None
            }
            Meaning::Routine(_) | Meaning::Undefined => {
                let operands = self.values(operands);
                self.intrinsic(name, &operands)
            }
            _ => None,
        }
    }

    fn refuse_unknown_keywords(&mut self, code: usize, call: &ast::ExprCall) {
        for name in call.arguments.keywords.iter().filter_map(|keyword| keyword.arg.as_ref()) {
            if !self.codes[code]
                .parameters
                .is_some_and(|parameters| parameters.includes(name) || parameters.kwarg.is_some())
            {
                let message = text!(
                    "in the calculator's Python this function takes no `{name}=`",
                    "в Python для калькулятора эта функция не принимает `{name}=`",
                );
                self.refuse(name.range, message, None);
            }
        }
    }

    fn arguments(&mut self, written: &'a ast::Arguments) -> Arguments {
        let is_spread = written.args.len() > MOST_SEPARATE || written.args.iter().any(ast::Expr::is_starred_expr);
        let spread = is_spread.then(|| self.tuple(&written.args));
        let separate = if is_spread { &[] } else { &written.args[..] };
        let mut positional = self.values(separate.iter().chain(written.keywords.iter().map(|one| &one.value)));
        let has_names = written.keywords.iter().any(|keyword| keyword.arg.is_none());
        if has_names {
            positional = positional.into_iter().map(|value| self.hold(value)).collect();
        }
        let (mut keywords, names) = (Vec::new(), has_names.then(|| self.library("new_dict", [])));
        for (keyword, value) in written.keywords.iter().zip(positional.split_off(separate.len())) {
            match (&keyword.arg, &names) {
                (Some(name), None) => keywords.push((name.to_string(), value)),
                (Some(name), Some(names)) => self.add_name(names, name, value),
                (None, names) => _ = self.library("add_names", names.clone().into_iter().chain([value])),
            }
        }
        Arguments { positional, spread, keywords, names }
    }

    fn add_name(&mut self, names: &Expr, name: &str, value: Expr) {
        let name = self.text(name);
        self.library("add_name", [names.clone(), name, value]);
    }

    pub fn call_class(&mut self, kind: usize, arguments: Arguments) -> Expr {
        let Some(&maker) = LIBRARY.classes[kind].methods.get("_new") else {
            return self.wrong_call(&format!("cannot create '{}' instances", LIBRARY.classes[kind].name));
        };
        self.statics.kinds.insert(kind);
        self.call_code(maker, None, arguments.after(Expr::int(kind as i64)), Caller::Program)
    }

    /// Calls one of the library's routines, with arguments that need no checks.
    pub fn library(&mut self, name: &str, operands: impl IntoIterator<Item = Expr>) -> Expr {
        self.call_code(LIBRARY.routine(name), None, Arguments::of(operands), Caller::Library)
    }

    pub fn library_test(&mut self, name: &str, operands: impl IntoIterator<Item = Expr>, ways: [usize; 2]) {
        self.branch_on_routine(LIBRARY.routine(name), operands.into_iter().collect(), ways);
    }

    pub fn branch_on_routine(&mut self, routine: usize, operands: Vec<Expr>, [yes, no]: [usize; 2]) {
        if self.codes[routine].role == Role::Inline {
            self.copy_in(routine, operands, Some(Returns::Branch { yes, no }));
        } else {
            let truth = self.call_code(routine, None, Arguments::of(operands), Caller::Library);
            self.fork(truth, Relation::Equal, Expr::int(0), [no, yes]);
        }
    }

    /// `object` is its function object, which it needs if it has cells or keeps defaults.
    pub fn call_code(&mut self, number: usize, object: Option<Expr>, arguments: Arguments, caller: Caller) -> Expr {
        if !self.is_reached() {
            return Expr::int(0);
        }
        let code = self.codes[number].clone();
        let is_converted = caller == Caller::Program && code.module.is_none();
        let mut operands = match self.bind(&code, object.as_ref(), arguments, is_converted) {
            Ok(operands) => operands,
            Err(why) => return self.wrong_call(&format!("{}() {why}", code.name.trim_start_matches("_new"))),
        };
        let first_held = LIBRARY.classes[LIBRARY.class("Function")].fields;
        if let Some(object) = &object {
            operands.extend((0..code.cells.len()).map(|cell| Self::word(object.clone(), first_held + cell)));
        }
        let result = if code.role == Role::Inline {
            self.copy_in(number, operands, None)
        } else {
            let function = self.function_of(number);
            self.call_function(function, operands, code.gives_value())
        };
        match code.returns {
            "Never" => {
                self.leave(Exit::Fail(text!("the program has failed", "сбой программы")));
                result
            }
            "None" => self.none(),
            "bool" if is_converted => self.library("boolean", [result]),
            "float" if is_converted => self.library("box", [result]),
            _ => result,
        }
    }

    pub fn call_function(&mut self, function: usize, mut arguments: Vec<Expr>, gives_value: bool) -> Expr {
        let extras = arguments.split_off(arguments.len().min(STACK_LEVELS));
        for (position, value) in (STACK_LEVELS..).zip(extras) {
            let extra = self.shared_variable(&position.to_string(), None);
            self.emit(Action::Assign(extra, value));
        }
        let result = self.temporary();
        self.emit(Action::Call { function, arguments, results: if gives_value { vec![result] } else { Vec::new() } });
        self.after_call();
        if gives_value { Expr::Var(result) } else { Expr::int(0) }
    }

    /// Lowers an inline routine here. It never sets its parameters.
    fn copy_in(&mut self, routine: usize, operands: Vec<Expr>, returns: Option<Returns>) -> Expr {
        let Code { name, parameters, body: Body::Statements(body), .. } = self.codes[routine] else {
            unreachable!("a routine has statements")
        };
        let body = &body[usize::from(body[0].as_expr_stmt().is_some_and(|only| only.value.is_string_literal_expr()))..];
        let mut scope = Scope { function: name, survey: Survey::of(body), ..Scope::default() };
        for (parameter, operand) in parameters.iter().flat_map(|all| all.iter()).zip(operands) {
            scope.names.insert(parameter.name(), Meaning::Known(self.hold(operand)));
        }
        let outer = std::mem::replace(&mut self.scope, scope);
        self.declare_bound_names();
        let result = match (body, returns) {
            ([ast::Stmt::Return(ast::StmtReturn { value: Some(only), .. })], None) => self.value(only),
            (_, Some(returns)) => {
                self.scope.returns = returns;
                self.body(body);
                Expr::int(0)
            }
            (_, None) => {
                let (result, after) = (self.temporary(), self.block());
                self.scope.returns = Returns::Into { result, after };
                self.body(body);
                self.enter(after);
                Expr::Var(result)
            }
        };
        self.scope = outer;
        result
    }

    pub fn wrong_call(&mut self, why: &str) -> Expr {
        let why = self.text(why);
        self.library("wrong_type", [why])
    }

    /// A value for each parameter, in order, or the end of a `TypeError`'s message.
    fn bind(
        &mut self,
        code: &Code<'a>,
        object: Option<&Expr>,
        arguments: Arguments,
        is_converted: bool,
    ) -> Result<Vec<Expr>, String> {
        let Arguments { mut positional, spread, mut keywords, names } = arguments;
        let Some(parameters) = code.parameters else {
            let is_bare = positional.is_empty() && keywords.is_empty();
            spread.into_iter().for_each(|spread| _ = self.library("limit_arguments", [spread, Expr::int(0)]));
            names.into_iter().for_each(|names| _ = self.library("limit_names", [names]));
            return if is_bare { Ok(Vec::new()) } else { Err("takes no arguments".to_owned()) };
        };
        let (wanted, given) = (parameters.posonlyargs.len() + parameters.args.len(), positional.len());
        if given > wanted && parameters.vararg.is_none() {
            return Err(format!("takes {wanted} positional argument(s) but {given} were given"));
        }
        if is_converted || given != parameters.len() || names.is_some() {
            for value in positional.iter_mut().chain(keywords.iter_mut().map(|(_, value)| value)) {
                *value = self.hold(value.clone());
            }
        }
        let others = positional.split_off(given.min(wanted));
        let (mut positional, mut operands) = (positional.into_iter(), Vec::new());
        for (position, parameter) in parameters.iter().enumerate() {
            let name = parameter.name().as_str();
            let in_spread =
                |count: usize| spread.clone().map(|all| [all, Expr::int((count - given.min(count)) as i64)]);
            if parameter.is_variadic() {
                if position == wanted && parameters.vararg.is_some() {
                    operands.push(match in_spread(wanted) {
                        Some(rest) => self.library("remaining_arguments", rest),
                        None if others.is_empty() => Expr::number(self.statics.object("Tuple", Vec::new())),
                        None => self.construct(LIBRARY.class("Tuple"), others.clone()),
                    });
                }
                continue;
            }
            let by_name =
                keywords.iter().position(|(keyword, _)| keyword == name && position >= parameters.posonlyargs.len());
            let by_name = by_name.map(|found| keywords.remove(found).1);
            let slot = in_spread(position).filter(|_| position < wanted);
            let by_position = positional.next();
            let value = match (by_position.clone(), by_name, slot.clone(), parameter.default()) {
                (.., default)
                    if let Some(names) = names.clone().filter(|_| position >= parameters.posonlyargs.len()) =>
                {
                    let missing = self.missing();
                    let in_spread = |[all, position]: [Expr; 2]| [all, position, missing.clone()];
                    let by_position = by_position
                        .or_else(|| slot.map(|slot| self.library("optional_argument", in_spread(slot))))
                        .unwrap_or(missing.clone());
                    let is_required = Expr::int(default.is_none().into());
                    let default = default.map_or(missing, |default| self.default(code, object, default));
                    let name = self.text(name);
                    self.library("named_argument", [names, name, by_position, default, is_required])
                }
                (Some(_), Some(_), ..) => return Err(format!("got multiple values for argument '{name}'")),
                (Some(value), ..) | (_, Some(value), None, _) => value,
                (_, Some(value), Some(slot), _) => {
                    self.library("limit_arguments", slot);
                    value
                }
                (_, _, Some(slot), None) => self.library("required_argument", slot),
                (_, _, Some([all, position]), Some(default)) => {
                    let default = self.default(code, object, default);
                    self.library("optional_argument", [all, position, default])
                }
                (_, _, None, Some(default)) => {
                    operands.push(self.default(code, object, default));
                    continue;
                }
                (None, None, None, None) => return Err(format!("missing 1 required positional argument: '{name}'")),
            };
            operands.push(match parameter.annotation().and_then(name_of).filter(|_| is_converted) {
                Some("int") => self.library("as_index", [value]),
                Some("float") => self.library("as_float", [value]),
                Some("bool") => self.library("truth", [value]),
                Some("Text") => self.library("as_text", [value]),
                _ => value,
            });
        }
        if let (Some(all), None) = (spread, &parameters.vararg) {
            self.library("limit_arguments", [all, Expr::int((wanted - given) as i64)]);
        }
        if parameters.kwarg.is_some() {
            let is_wanted = code.module.is_some() || !keywords.is_empty();
            let names = names.or_else(|| is_wanted.then(|| self.library("new_dict", []))).unwrap_or(Expr::int(0));
            keywords.drain(..).for_each(|(name, value)| self.add_name(&names, &name, value));
            operands.push(names);
        } else if let Some(names) = names {
            self.library("limit_names", [names]);
        }
        match keywords.first() {
            Some((name, _)) => Err(format!("got an unexpected keyword argument '{name}'")),
            None => Ok(operands),
        }
    }

    fn default(&mut self, code: &Code<'a>, object: Option<&Expr>, default: &'a ast::Expr) -> Expr {
        if let (Some(object), Some(_), false) = (object, code.module, is_literal(default)) {
            let kept = kept_defaults(code.parameters).take_while(|other| !std::ptr::eq(*other, default)).count();
            let first_held = LIBRARY.classes[LIBRARY.class("Function")].fields;
            return Self::word(object.clone(), first_held + code.cells.len() + kept);
        }
        let outer = std::mem::replace(&mut self.scope, Scope { module: code.module, ..Scope::default() });
        let value = self.value(default);
        self.scope = outer;
        value
    }
}

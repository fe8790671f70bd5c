//! Calls whose function is found only as the program runs. Each shape of call has a function that searches the kinds
//! of object, or the functions, that this program can hold.

use super::library::LIBRARY;
use super::state::{Arguments, Callable, Caller, Dispatcher, IN_LIBRARY, Lowering, Scope, Shape};
use crate::python::ir::{Exit, Expr, Relation, Var};

impl Lowering<'_> {
    /// The first argument is the receiver.
    pub fn send(&mut self, method: &str, arguments: Arguments, caller: Caller) -> Expr {
        self.dispatch(Dispatcher::Method(method.to_owned(), arguments.shape(), caller), arguments)
    }

    pub fn call_value(&mut self, function: Expr, arguments: Arguments) -> Expr {
        let arguments = arguments.after(function);
        self.dispatch(Dispatcher::Call(arguments.shape()), arguments)
    }

    pub fn dispatch(&mut self, dispatcher: Dispatcher, arguments: Arguments) -> Expr {
        if !self.is_reached() {
            return Expr::int(0);
        }
        if !self.dispatchers.contains_key(&dispatcher) {
            let function = self.new_function();
            self.dispatchers.insert(dispatcher.clone(), (function, None));
        }
        self.call_function(self.dispatchers[&dispatcher].0, arguments.into_values(), true)
    }

    /// Writes again each one that has gained cases. Says whether there was any.
    pub fn write_dispatchers(&mut self) -> bool {
        let mut has_written = false;
        for (dispatcher, (function, written)) in self.dispatchers.clone() {
            let cases = match dispatcher {
                Dispatcher::Method(..) => self.statics.kinds.len(),
                Dispatcher::Call(_) => self.callables.len(),
                Dispatcher::Resume => self.resumers.len(),
            };
            if written != Some(cases) {
                self.dispatchers.insert(dispatcher.clone(), (function, Some(cases)));
                self.write_dispatcher(function, &dispatcher);
                has_written = true;
            }
        }
        has_written
    }

    /// For a function of the compiler's own, which gives a value.
    pub fn write_function(&mut self, index: usize, count: usize, write: impl FnOnce(&mut Self, Vec<Expr>)) {
        self.scope = Scope::default();
        self.begin_function(IN_LIBRARY, 0);
        let arguments: Vec<Var> = (0..count).map(|_| self.temporary()).collect();
        let parameters = self.receive(&arguments);
        write(self, arguments.into_iter().map(Expr::Var).collect());
        let function = self.end_function(parameters, |this| this.leave(Exit::Return(vec![Expr::int(0)])));
        self.keep_function(index, function);
    }

    fn write_dispatcher(&mut self, function: usize, dispatcher: &Dispatcher) {
        let only_receiver = Shape { positional: 1, ..Shape::default() };
        let shape = match dispatcher {
            Dispatcher::Method(_, shape, _) | Dispatcher::Call(shape) => shape,
            Dispatcher::Resume => &only_receiver,
        };
        let (count, statements) = (shape.positional + usize::from(shape.has_spread), self.statements);
        self.write_function(
            function,
            count + shape.keywords.len() + usize::from(shape.has_names),
            |this, mut values| {
                let names = values.pop_if(|_| shape.has_names);
                let keywords = shape.keywords.iter().cloned().zip(values.split_off(count)).collect();
                let spread = values.split_off(shape.positional).pop();
                let arguments = Arguments { positional: values, spread, keywords, names };
                match dispatcher {
                    Dispatcher::Method(name, _, caller) => this.find_method(name, &arguments, *caller),
                    Dispatcher::Call(_) => this.find_function(arguments),
                    Dispatcher::Resume => {
                        let cases: Vec<_> = (0..).zip(this.resumers.clone()).collect();
                        let code = this.copy(Self::field(arguments.positional[0].clone(), "code"));
                        this.search(&code, &cases, &|_| true, &mut |this, &resumer| {
                            this.call_function(resumer, arguments.positional.clone(), true)
                        });
                    }
                }
            },
        );
        self.program.functions[function].name = match dispatcher {
            Dispatcher::Method(name, ..) => format!("any.{name}"),
            Dispatcher::Call(_) => "any function".to_owned(),
            Dispatcher::Resume => "any generator".to_owned(),
        };
        // Only its last copy is kept.
        self.statements = statements;
    }

    fn find_method(&mut self, name: &str, arguments: &Arguments, caller: Caller) {
        let method_of = |&kind: &usize| (-(kind as i64), LIBRARY.classes[kind].method(name));
        // These are the kinds negated, as their headers have them. A small int's is not below zero.
        let small_int = (0, method_of(&LIBRARY.class("Int")).1);
        let mut cases: Vec<_> = self.statics.kinds.iter().rev().map(method_of).chain([small_int]).collect();
        cases.dedup_by_key(|(_, method)| *method);
        let receiver = &arguments.positional[0];
        let key = self.library("negated_kind", [receiver.clone()]);
        let key = self.copy(key);
        let is_likely = |method: &Option<usize>| method.is_some_and(|method| !LIBRARY.routines[method].only_fails());
        self.search(&key, &cases, &is_likely, &mut |this, method| match *method {
            Some(method) => this.call_code(method, None, arguments.clone(), caller),
            None => {
                let name = this.text(name);
                this.library("no_attribute", [receiver.clone(), name])
            }
        });
    }

    fn find_function(&mut self, all: Arguments) {
        let mut arguments = all.clone();
        let (object, is_function, is_other) = (arguments.positional.remove(0), self.block(), self.block());
        self.library_test("is_function", [object.clone()], [is_function, is_other]);
        self.enter(is_other);
        let result = self.send("_call", all, Caller::Program);
        self.leave(Exit::Return(vec![result]));

        self.enter(is_function);
        let cases: Vec<_> = (-1..).zip([None].into_iter().chain(self.callables.iter().cloned().map(Some))).collect();
        let code = self.copy(Self::field(object.clone(), "code"));
        self.search(&code, &cases, &Option::is_some, &mut |this, callable| {
            let mut arguments = arguments.clone();
            match callable {
                Some(Callable::Code(code)) => this.call_code(*code, Some(object.clone()), arguments, Caller::Program),
                Some(Callable::Class(kind)) => this.call_class(*kind, arguments),
                Some(Callable::BoundMethod(name)) => {
                    let first_held = LIBRARY.classes[LIBRARY.class("Function")].fields;
                    this.send(name, arguments.after(Self::word(object.clone(), first_held)), Caller::Program)
                }
                Some(Callable::Method(name)) => {
                    if arguments.positional.is_empty() {
                        let Some(all) = arguments.spread else {
                            return this.wrong_call(&format!("{name}() needs an argument"));
                        };
                        arguments.positional.push(this.library("required_argument", [all.clone(), Expr::int(0)]));
                        arguments.spread = Some(this.library("remaining_arguments", [all, Expr::int(1)]));
                    }
                    this.send(name, arguments, Caller::Program)
                }
                None => this.wrong_call("the calculator's Python can call a type only by its name"),
            }
        });
    }

    /// Returns what the last case gives whose number is no greater than the key. Likely cases take the fewest tests.
    fn search<T>(
        &mut self,
        key: &Expr,
        cases: &[(i64, T)],
        is_likely: &dyn Fn(&T) -> bool,
        call: &mut dyn FnMut(&mut Self, &T) -> Expr,
    ) {
        if cases.len() <= 1 {
            let result = cases.first().map_or(Expr::int(0), |(_, case)| call(self, case));
            return self.leave(Exit::Return(vec![result]));
        }
        let likely: Vec<usize> = (0..cases.len()).filter(|&case| is_likely(&cases[case].1)).collect();
        let middle = likely.get(likely.len() / 2).map_or(cases.len() / 2, |&case| case.max(1));
        let ((low, high), below, above) = (cases.split_at(middle), self.block(), self.block());
        self.fork(key.clone(), Relation::Less, Expr::int(high[0].0), [below, above]);
        for (block, half) in [(below, low), (above, high)] {
            if half.iter().any(|(_, case)| is_likely(case)) {
                self.enter(block)
            } else {
                self.enter_rare(block)
            }
            self.search(key, half, is_likely, call);
        }
    }
}

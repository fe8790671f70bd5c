//! Imports. A module's top level runs where it is first imported, as in CPython.

use super::scope::{Binding, Module, Scope};
use super::{Lowered, Lowering, Operand};
use crate::diagnostic::Source;
use crate::machine::{Text, text};
use crate::python::chance::Generator;
use crate::python::debug::{Origin, SourceFile};
use crate::python::ir::{Constant, Expr, Kind, Variable};
use crate::python::syntax::{self, ANNOTATION_MODULES, MATH, MOST_MODULES, Span};

const PRELUDE: &str = include_str!("../prelude.py");
const GENERATORS: &str = include_str!("../runtime/chance.py");
const FIRST_EDITION_GENERATOR: &str = include_str!("../first_edition.py");
const RANDOM: [&str; 7] = ["choice", "randint", "random", "randrange", "seed", "shuffle", "uniform"];

impl Lowering<'_> {
    pub(super) fn run_main_module(&mut self, file: &str, text: &str) -> Lowered<()> {
        self.program.origins.push(Origin { file: 0, line: 1, span: 0..0, function: String::new(), inlined_at: None });
        self.run_module("", Source { file, text }).map(drop)
    }

    fn run_module(&mut self, name: &str, source: Source<'_>) -> Lowered<usize> {
        let body = syntax::parse_numeric(source, self.options.edition)?;
        let mut scope = Scope::of_module(&body);
        let own_name = if name.is_empty() { "__main__" } else { name };
        scope.bindings.insert("__name__".to_owned(), Binding::Constant(Operand::Text(own_name.to_owned())));
        self.program.files.push(SourceFile { name: source.file.to_owned(), text: source.text.to_owned() });
        let line_starts = [0].into_iter().chain(source.text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        self.modules.push(Module {
            name: name.to_owned(),
            file: Some(self.program.files.len() - 1),
            line_starts,
            scope,
        });

        let module = self.modules.len() - 1;
        let importer = std::mem::replace(&mut self.frame.module, module);
        body.iter().try_for_each(|statement| self.top_level_statement(statement))?;
        self.frame.module = importer;
        Ok(module)
    }

    /// A function of the prelude, which is read when it is first needed.
    pub(super) fn prelude(&mut self, name: &str) -> Lowered<Binding> {
        if self.modules.iter().all(|module| module.file.is_some()) {
            let generator = if self.options.is_current() { GENERATORS } else { FIRST_EDITION_GENERATOR };
            // These files import each other only for the type checker's sake.
            let lines = PRELUDE.lines().chain(generator.lines()).filter(|line| !line.starts_with("from ."));
            let text = lines.collect::<Vec<_>>().join("\n");
            let body = syntax::parse_numeric(Source { file: "prelude.py", text: &text }, self.options.edition)?;
            let mut scope = Scope::of_module(&body);
            self.supply_generator(&mut scope)?;
            self.modules.push(Module { name: "prelude.py".to_owned(), file: None, line_starts: Vec::new(), scope });
            let locals = std::mem::take(&mut self.frame.locals);
            let user = std::mem::replace(&mut self.frame.module, self.modules.len() - 1);
            body.iter().try_for_each(|statement| self.top_level_statement(statement))?;
            self.frame.module = user;
            self.frame.locals = locals;
        }
        let prelude = self.modules.iter().find(|module| module.file.is_none());
        Ok(prelude.expect("it has just been read").scope.bindings[name].clone())
    }

    /// Binds what `chance.py` leaves to the compiler.
    fn supply_generator(&mut self, scope: &mut Scope) -> Lowered<()> {
        let mut variables = Vec::new();
        for name in &Generator::VARIABLES[..if self.options.is_current() { Generator::VARIABLES.len() } else { 1 }] {
            let preset = Generator::preset(name, self.options.start());
            let var = Variable { is_global: true, preset, ..Variable::default() }.add_to(&mut self.program.variables);
            scope.bindings.insert((*name).to_owned(), Binding::Variable(var, None));
            variables.push(var);
        }
        if self.options.is_current() {
            self.program.random_state = Some((variables, self.program.lists.len()));
            let lags = self.generator.lags(self.options.start()).into_iter().map(|lag| Constant::int(lag as i64));
            let lags = self.lasting_list("random.lags", lags.collect())?;
            let words = Operand::Number(Expr::int(self.generator.words() as i64));
            scope.bindings.insert("lags".to_owned(), Binding::Constant(lags));
            scope.bindings.insert("GENERATOR_WORDS".to_owned(), Binding::Constant(words));
            scope.bindings.insert("sqrt".to_owned(), Binding::Builtin("math.sqrt".to_owned()));
        }
        Ok(())
    }

    pub(super) fn import(&mut self, module: &str, member: Option<&str>, name: &str, span: &Span) -> Lowered<()> {
        let whole = match module {
            _ if ANNOTATION_MODULES.contains(&module) => return Ok(()),
            "math" => Binding::Library("math"),
            "random" => Binding::Library("random"),
            _ => Binding::Module(self.find_module(module, span)?),
        };
        self.locate(span);
        match member.map_or(Ok(whole.clone()), |member| self.member(&whole, member, span))? {
            Binding::Variable(var, None) => self.assign_name(name, Operand::Number(Expr::Var(var)), span),
            Binding::Variable(var, Some(shape)) => self.assign_name(name, Operand::List(Expr::Var(var), shape), span),
            Binding::Constant(value) => self.define_or_assign(name, value, span),
            binding => self.define(name, binding, span),
        }
    }

    fn find_module(&mut self, name: &str, span: &Span) -> Lowered<usize> {
        if let Some(module) = self.modules.iter().position(|module| module.name == name && module.file.is_some()) {
            return Ok(module);
        }
        if self.modules.len() >= MOST_MODULES {
            let message =
                text!("a program may have {MOST_MODULES} modules", "в программе может быть {MOST_MODULES} модулей");
            return Err(self.error(span, message));
        }
        let bare = format!("{name}.py");
        let text =
            (self.neighbour)(&bare).map_err(|_| self.error(span, text!("the module `{name}`", "модуль `{name}`")))?;
        let file = std::path::Path::new(&self.program.files[0].name).with_file_name(&bare).display().to_string();
        self.run_module(name, Source { file: &file, text: &text })
    }

    pub(super) fn member(&self, owner: &Binding, name: &str, span: &Span) -> Lowered<Binding> {
        let float =
            |value| Ok(Binding::Constant(Operand::Number(Expr::Constant(Constant { value, kind: Kind::Float }))));
        let known = match *owner {
            Binding::Library("math") if name == "pi" => return float(std::f64::consts::PI),
            Binding::Library("math") if name == "e" => return float(std::f64::consts::E),
            Binding::Library(library) => {
                let members = if library == "math" { &MATH[..] } else { &RANDOM[..] };
                members.contains(&name).then(|| Binding::Builtin(format!("{library}.{name}")))
            }
            Binding::Module(module) => self.modules[module].scope.bindings.get(name).cloned(),
            _ => return self.no_methods(span),
        };
        known.ok_or_else(|| self.error(span, Text::same(format!("`{name}`"))))
    }

    /// Tells packages and the debugger of the globals that have no variable.
    pub(super) fn export_globals(&mut self) {
        for module in self.modules.iter().filter(|module| module.file.is_some()) {
            for (name, binding) in &module.scope.bindings {
                let value = match binding {
                    Binding::Constant(Operand::Number(value) | Operand::List(value, _)) => Some(value.clone()),
                    Binding::Constant(Operand::Text(text)) if name != "__name__" => {
                        self.texts.get(text).copied().map(Expr::list)
                    }
                    _ => None,
                };
                if let Some(Expr::Constant(constant)) = value {
                    self.program.constants.push((module.full_name(name), constant));
                }
            }
        }
    }
}

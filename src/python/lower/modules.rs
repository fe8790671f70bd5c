//! Imports. A module's top level runs where it is first imported, as in CPython.

use super::scope::{Binding, Module, Scope};
use super::{Lowered, Lowering, Operand};
use crate::diagnostic::Source;
use crate::machine::text;
use crate::python::debug::{Origin, SourceFile};
use crate::python::ir::{Constant, Expr, Kind, Variable};
use crate::python::syntax::{self, MATH, Span};

const MOST_MODULES: usize = 200;
const PRELUDE: Source<'static> = Source { file: "prelude.py", text: include_str!("../prelude.py") };
/// As in the prelude.
const RANDOM_MODULUS: u64 = 262_139;
/// Only annotations use these.
const IGNORED: [&str; 3] = ["__future__", "collections.abc", "typing"];
const RANDOM: [&str; 7] = ["choice", "randint", "random", "randrange", "seed", "shuffle", "uniform"];

impl Lowering<'_> {
    pub(super) fn run_main_module(&mut self, file: &str, text: &str) -> Lowered<()> {
        self.program.origins.push(Origin { file: 0, line: 1, span: 0..0, function: String::new(), inlined_at: None });
        self.run_module("", Source { file, text }).map(drop)
    }

    fn run_module(&mut self, name: &str, source: Source<'_>) -> Lowered<usize> {
        let body = syntax::parse(source)?;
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
            let body = syntax::parse(PRELUDE)?;
            let mut scope = Scope::of_module(&body);
            let state =
                Variable { is_global: true, preset: Some(first_state(self.options.seed)), ..Variable::default() };
            scope
                .bindings
                .insert("state".to_owned(), Binding::Variable(state.add_to(&mut self.program.variables), None));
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

    pub(super) fn import(&mut self, module: &str, member: Option<&str>, name: &str, span: &Span) -> Lowered<()> {
        let whole = match module {
            _ if IGNORED.contains(&module) => return Ok(()),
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
        let text = (self.neighbour)(&bare).map_err(|error| {
            self.error(span, error.message().clone()).with_help(text!(
                "only `math`, `random` and files beside the program can be imported, and this needs {bare}",
                "импортировать можно `math`, `random` и файлы рядом с программой; здесь нужен {bare}",
            ))
        })?;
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
                if members.contains(&name) {
                    return Ok(Binding::Builtin(format!("{library}.{name}")));
                }
                members.join(", ")
            }
            Binding::Module(module) => {
                let bindings = &self.modules[module].scope.bindings;
                if let Some(binding) = bindings.get(name) {
                    return Ok(binding.clone());
                }
                let mut names: Vec<&str> =
                    bindings.keys().map(String::as_str).filter(|name| *name != "__name__").collect();
                names.sort_unstable();
                names[..names.len().min(20)].join(", ")
            }
            _ => return self.no_methods(span),
        };
        self.refuse(
            span,
            text!("this module has no `{name}`", "в этом модуле нет `{name}`"),
            text!("name one of {known}", "назовите одно из: {known}"),
        )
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

/// Stirs the seed, so that seeds 1 and 2 give unrelated games. This is SplitMix64's finaliser.
fn first_state(seed: u64) -> f64 {
    let mut bits = seed.wrapping_add(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    (1 + (bits ^ (bits >> 31)) % (RANDOM_MODULUS - 1)) as f64
}

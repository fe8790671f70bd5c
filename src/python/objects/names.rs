//! What each name stands for, and reading and setting it.

use std::collections::HashMap;

use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::library::{Item, LIBRARY, Role};
use super::modules::{Import, imports};
use super::state::{Arguments, Body, Callable, Caller, Code, Local, Lowering, Meaning, Module};
use crate::machine::text;
use crate::python::debug::GLOBALS;
use crate::python::ir::{Action, Expr, Variable};
use crate::python::syntax::Survey;

/// CPython's built-in names that the library lacks. Any other unknown name is a `NameError` when it is reached.
const LACKING: &str = "__file__ __import__ aiter anext ascii breakpoint bytearray bytes classmethod compile complex \
    delattr dir eval exec getattr globals hasattr hash help id issubclass locals memoryview object open property setattr \
    slice staticmethod super vars NotImplemented Ellipsis";

fn bit(number: usize) -> u128 {
    1_u128.checked_shl(number.try_into().unwrap_or(u32::MAX)).unwrap_or(0)
}

fn public(name: &str) -> Option<Meaning> {
    match *LIBRARY.public.get(name)? {
        Item::Routine(routine) => Some(Meaning::Routine(routine)),
        Item::Class(kind) => Some(Meaning::Class(kind)),
        Item::Constant(_) | Item::Declared => None,
    }
}

impl<'a> Lowering<'a> {
    /// Works from the last file, since `from module import *` needs that module's names.
    pub fn survey_modules(&mut self) {
        for (file, source) in self.files.iter().enumerate().rev() {
            let survey = Survey::of(&source.body);
            self.has_try |= survey.has_try;
            let all_imports: Vec<Import> = survey.imports.iter().flat_map(|statement| imports(statement)).collect();
            let imports_everything = all_imports.iter().any(|import| import.member == Some("*"));
            let mut names = HashMap::new();
            for import in all_imports {
                for name in self.imported_names(&import) {
                    let meaning = self.fixed_import(&import, name).unwrap_or(Meaning::Undefined);
                    let is_unchanged = names.get(name).is_none_or(|old| *old == meaning);
                    names.insert(name, if is_unchanged { meaning } else { Meaning::Undefined });
                }
            }
            let definitions = source.body.iter().filter_map(Stmt::as_function_def_stmt).filter(|definition| {
                let name = definition.name.as_str();
                let is_only = survey.bound[name] == 1 && !survey.bound_as_global.contains(name);
                is_only && !names.contains_key(name) && Self::is_plain(definition)
            });
            let definitions: HashMap<&str, _> = definitions.map(|one| (one.name.as_str(), one)).collect();
            names.extend(survey.bound.keys().chain(&survey.bound_as_global).map(|&name| (name, Meaning::Undefined)));

            let mut variables: Vec<_> =
                names.iter_mut().filter(|(_, meaning)| **meaning == Meaning::Undefined).collect();
            variables.sort_by_key(|(name, _)| **name);
            for (name, meaning) in variables {
                let global = self.globals.len();
                self.globals.push(if file == 0 { (*name).to_owned() } else { format!("{}.{name}", source.module) });
                *meaning = match definitions.get(name) {
                    Some(definition) => {
                        self.codes.push(Code { module: Some(file), ..Code::of(definition) });
                        Meaning::Defined { global, code: self.codes.len() - 1 }
                    }
                    None => Meaning::Global(global),
                };
            }
            let top_level = Code::new("", None, Body::Module(&source.body), TextRange::default());
            self.codes.push(Code { module: Some(file), returns: "None", ..top_level });
            self.globals.push(String::new());
            let line_starts = [0].into_iter().chain(source.text.match_indices('\n').map(|(at, _)| at + 1)).collect();
            let (code, flag, deleted) = (self.codes.len() - 1, self.globals.len() - 1, survey.deleted);
            self.modules.insert(0, Module { names, deleted, line_starts, code, flag, imports_everything });
        }
    }

    fn file_of(&self, module: &str) -> Option<usize> {
        self.files.iter().position(|file| file.module == module).filter(|&file| file > 0)
    }

    fn imported_names(&self, import: &Import<'a>) -> Vec<&'a str> {
        if import.member != Some("*") {
            return vec![import.name];
        }
        let Some(file) = self.file_of(import.module) else { return LIBRARY.members(import.module).collect() };
        // While the modules are being surveyed, only the last of them are there.
        let mut names: Vec<&str> = match (file + self.modules.len()).checked_sub(self.files.len()) {
            Some(position) => self.modules[position].names.keys().copied().collect(),
            None => Survey::of(&self.files[file].body).bound.into_keys().collect(),
        };
        names.retain(|name| !name.starts_with('_'));
        names.sort_unstable();
        names
    }

    /// What an import binds to a name, if that is known before the program runs.
    fn fixed_import(&self, import: &Import, name: &str) -> Option<Meaning> {
        match (import.member, self.file_of(import.module)) {
            (None, Some(file)) => Some(Meaning::Module(file)),
            (None, None) => Some(Meaning::LibraryModule(import.module.to_owned())),
            (Some(_), Some(_)) => None,
            (Some(member), None) => public(&format!("{}.{}", import.module, if member == "*" { name } else { member })),
        }
    }

    pub fn import(&mut self, import: &Import<'a>) {
        let Import { module, range, .. } = *import;
        let whole = match self.file_of(module) {
            Some(file) => {
                let Module { code, flag, .. } = self.modules[file];
                let missing = self.missing();
                self.when_equal(Self::global(flag), missing, |this| {
                    this.set_global(flag, Expr::int(0));
                    this.call_code(code, None, Arguments::default(), Caller::Library);
                });
                Meaning::Module(file)
            }
            None if LIBRARY.members(module).next().is_some() => Meaning::LibraryModule(module.to_owned()),
            None => {
                let message = text!(
                    "the calculator's Python has no module `{module}`, and there is no {module}.py beside the program",
                    "в Python для калькулятора нет модуля `{module}`, а рядом с программой нет файла {module}.py",
                );
                self.refuse(range, message, None);
                return;
            }
        };
        for name in self.imported_names(import) {
            let member = import.member.map(|member| if member == "*" { name } else { member });
            let source = member.map_or(whole.clone(), |member| self.member(&whole, member, range));
            match (self.meaning(name), source) {
                (_, Meaning::Global(global)) if import.member == Some("*") => {
                    let target = self.meaning(name);
                    self.set_unchecked(&target, Self::global(global));
                }
                (_, Meaning::Module(_) | Meaning::LibraryModule(_)) if import.member == Some("*") => {}
                (Meaning::Global(_) | Meaning::Local(_), source) => {
                    let value = self.read(source, name, range);
                    self.set_name(name, value);
                }
                _ => {}
            }
        }
    }

    pub fn meaning(&mut self, name: &str) -> Meaning {
        if let Some(meaning) = self.scope.names.get(name) {
            return meaning.clone();
        }
        let Some(module) = self.scope.module else { return self.library_meaning(name) };
        match self.modules[module].names.get(name) {
            Some(meaning) => meaning.clone(),
            None if name == "__name__" => {
                Meaning::Known(self.text(if module == 0 { "__main__" } else { &self.files[module].module }))
            }
            None => public(name).unwrap_or(Meaning::Undefined),
        }
    }

    /// What a name or a member of a module stands for. `None` for any other expression.
    pub fn resolve(&mut self, expression: &ast::Expr) -> Option<Meaning> {
        match expression {
            ast::Expr::Name(name) => Some(self.meaning(&name.id)),
            ast::Expr::Attribute(ast::ExprAttribute { value, attr, .. }) => match self.resolve(value)? {
                Meaning::Class(kind) if self.is_in_library() => {
                    Some(Meaning::Routine(LIBRARY.classes[kind].methods[attr.as_str()]))
                }
                Meaning::Class(kind) => public(&format!("{}.{attr}", LIBRARY.classes[kind].name)),
                owner @ (Meaning::Module(_) | Meaning::LibraryModule(_)) => {
                    Some(self.member(&owner, attr, expression.range()))
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn member(&mut self, owner: &Meaning, name: &str, range: TextRange) -> Meaning {
        match owner {
            Meaning::LibraryModule(module) => public(&format!("{module}.{name}")).unwrap_or_else(|| {
                let known = LIBRARY.members(module).collect::<Vec<_>>().join(", ");
                // A module that is lacking as a whole has been refused at its import.
                if known.is_empty() {
                    return Meaning::Known(Expr::int(0));
                }
                let help = text!("its `{module}` has {known}", "в его модуле `{module}` есть {known}");
                Meaning::Known(self.lacks(range, &format!("{module}.{name}"), Some(help)))
            }),
            Meaning::Module(file) if let Some(meaning) = self.modules[*file].names.get(name) => meaning.clone(),
            _ => {
                let message = text!("this module has no `{name}`", "в этом модуле нет `{name}`");
                Meaning::Known(self.refuse(range, message, None))
            }
        }
    }

    pub fn read(&mut self, meaning: Meaning, name: &str, range: TextRange) -> Expr {
        match meaning {
            Meaning::Known(value) => value,
            Meaning::Shared(var) => Expr::Var(var),
            Meaning::Local(Local { var, number, is_cell }) => {
                let value = if is_cell { Self::field(Expr::Var(var), "contents") } else { Expr::Var(var) };
                let is_set = self.out.assigned.is_some_and(|assigned| assigned.locals & bit(number) != 0);
                if self.is_in_library() || (is_set && !self.scope.survey.deleted.contains(name)) {
                    return value;
                }
                let (value, missing, name) = (self.hold(value), self.missing(), self.text(name));
                self.when_equal(value.clone(), missing, |this| _ = this.library("unset_local", [name]));
                value
            }
            Meaning::Global(global) => self.read_global(global, name, range),
            Meaning::Defined { global, code } => {
                self.read_global(global, name, range);
                self.callable_object(Callable::Code(code))
            }
            Meaning::Routine(code) if self.codes[code].role == Role::Getter => {
                self.call_code(code, None, Arguments::default(), self.caller())
            }
            Meaning::Routine(code) => self.callable_object(Callable::Code(code)),
            Meaning::Class(kind) if self.is_in_library() => Expr::int(kind as i64),
            Meaning::Class(kind) => self.callable_object(Callable::Class(kind)),
            Meaning::Module(_) | Meaning::LibraryModule(_) | Meaning::Block(_) => {
                let message = text!(
                    "`{name}` is a module, which the calculator's Python cannot keep in a variable",
                    "`{name}` — модуль, а Python для калькулятора не хранит модули в переменных",
                );
                self.refuse(range, message, None)
            }
            Meaning::Undefined => {
                let may_be_lacking = self.scope.module.is_none_or(|module| self.modules[module].imports_everything);
                if may_be_lacking || LACKING.split(' ').any(|lacking| lacking == name) || name.ends_with("Error") {
                    return self.lacks(range, name, None);
                }
                let name = self.text(name);
                self.library("unset_global", [name])
            }
        }
    }

    /// Until it is set, a global with a built-in's name stands for the built-in.
    pub fn read_global(&mut self, global: usize, name: &str, range: TextRange) -> Expr {
        let is_set = self.out.assigned.is_some_and(|assigned| assigned.globals & bit(global) != 0);
        if is_set && self.modules.iter().all(|module| !module.deleted.contains(name)) {
            return Self::global(global);
        }
        let (var, missing) = (self.temporary(), self.missing());
        self.emit(Action::Assign(var, Self::global(global)));
        self.when_equal(Expr::Var(var), missing, |this| {
            let value = match public(name) {
                Some(builtin) => this.read(builtin, name, range),
                None => {
                    let name = this.text(name);
                    this.library("unset_global", [name])
                }
            };
            this.emit(Action::Assign(var, value));
        });
        Expr::Var(var)
    }

    fn global(global: usize) -> Expr {
        Expr::Item(Box::new(Expr::list(GLOBALS)), Box::new(Expr::int(global as i64)))
    }

    fn set_global(&mut self, global: usize, value: Expr) {
        self.emit(Action::Store { value, list: Expr::list(GLOBALS), index: Expr::int(global as i64) });
    }

    pub fn set_name(&mut self, name: &str, value: Expr) {
        let meaning = self.meaning(name);
        self.set_unchecked(&meaning, value);
        match (&mut self.out.assigned, meaning) {
            (Some(assigned), Meaning::Local(local)) => assigned.locals |= bit(local.number),
            (Some(assigned), Meaning::Global(global) | Meaning::Defined { global, .. }) => {
                assigned.globals |= bit(global);
            }
            _ => {}
        }
    }

    /// The value may be the one that stands for none.
    pub fn set_unchecked(&mut self, meaning: &Meaning, value: Expr) {
        match *meaning {
            Meaning::Local(Local { var, is_cell: true, .. }) => self.set_field(Expr::Var(var), "contents", value),
            Meaning::Local(Local { var, .. }) | Meaning::Shared(var) => self.emit(Action::Assign(var, value)),
            Meaning::Global(global) | Meaning::Defined { global, .. } => self.set_global(global, value),
            _ => assert!(!self.is_in_library(), "the library's `{}` sets a constant", self.scope.function),
        }
    }

    /// Makes a local that is not set yet. Gives what its name stood for before, in this function.
    pub fn declare(&mut self, name: &'a str) -> Option<Meaning> {
        let is_cell = self.scope.survey.mentioned_inside.contains(name);
        let local = self.new_local(name, is_cell);
        if is_cell {
            let missing = self.missing();
            let cell = self.construct(LIBRARY.class("Cell"), vec![missing]);
            self.emit(Action::Assign(local.var, cell));
        }
        self.scope.names.insert(name, Meaning::Local(local))
    }

    pub fn new_local(&mut self, name: &str, is_cell: bool) -> Local {
        let name = if self.is_in_library() { String::new() } else { name.to_owned() };
        let var = Variable { name, ..Variable::default() }.add_to(&mut self.program.variables);
        if self.is_in_library() {
            // The library reads none before setting it.
            return Local { var, number: usize::MAX, is_cell };
        }
        self.out.locals.push(var);
        Local { var, number: self.out.locals.len() - 1, is_cell }
    }
}

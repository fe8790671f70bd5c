//! An index of the run-time library, which is read once. Its files share one namespace, so their imports are ignored.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use ruff_python_ast::{self as ast, Expr, Stmt};

macro_rules! files {
    ($($name:literal)*) => { [$(include_str!(concat!("../runtime/", $name, ".py"))),*] };
}

const FILES: &[&str] = &files!(
    "calculator" "chance" "heap" "base" "errors" "operators" "integers" "longs" "floats" "sequences" "lists" "ranges"
    "strings" "letters" "formatting" "dicts" "sets" "functions" "console" "iteration" "mathematics" "randomness"
    "modules" "algorithms"
);

static TREES: LazyLock<Vec<ast::Suite>> = LazyLock::new(|| {
    FILES
        .iter()
        .map(|text| ruff_python_parser::parse_module(text).expect("the library is valid").into_suite())
        .collect()
});

pub static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library::of(&TREES));

#[derive(Default)]
pub struct Library {
    pub routines: Vec<Routine>,
    /// A class's position is its kind. Its subclasses come straight after it.
    pub classes: Vec<Class>,
    pub names: HashMap<&'static str, Item>,
    /// By the name that programs know, such as `len` or `math.sqrt`.
    pub public: BTreeMap<&'static str, Item>,
    /// A field has one position, in every class that has it.
    pub fields: HashMap<&'static str, usize>,
}

#[derive(Clone, Copy)]
pub enum Item {
    Routine(usize),
    Class(usize),
    Constant(&'static Expr),
    /// It has only an annotation. The compiler may give it a value.
    Declared,
}

pub struct Routine {
    pub definition: &'static ast::StmtFunctionDef,
    /// What messages call it.
    pub name: &'static str,
    pub role: Role,
}

/// What its decorator says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Ordinary,
    /// Copied into each caller.
    Inline,
    /// Called wherever it is named: a property, or a module's constant.
    Getter,
    /// One of the calculator's own operations.
    Intrinsic,
}

pub struct Class {
    pub own_name: &'static str,
    /// What `type` calls it.
    pub name: &'static str,
    /// The kind of its last subclass, or its own.
    pub last: usize,
    pub fields: usize,
    /// With those that it inherits.
    pub methods: HashMap<&'static str, usize>,
}

impl Class {
    /// Where an operator has no form that works in place, the plain one does.
    pub fn method(&self, name: &str) -> Option<usize> {
        self.methods.get(name).or_else(|| self.methods.get(name.strip_suffix("_in_place")?)).copied()
    }
}

impl Routine {
    /// Whether all that it does is to call one that never returns, as most of `Object`'s methods do.
    pub fn only_fails(&self) -> bool {
        let call = self.definition.body.last().and_then(|last| last.as_expr_stmt()?.value.as_call_expr());
        let callee = call.and_then(|call| LIBRARY.names.get(name_of(&call.func)?));
        let never_returns = |routine: &Self| routine.definition.returns.as_deref().and_then(name_of) == Some("Never");
        self.definition.body.len() <= 2
            && matches!(callee, Some(&Item::Routine(callee)) if never_returns(&LIBRARY.routines[callee]))
    }
}

fn public_names(decorators: &'static [ast::Decorator]) -> impl Iterator<Item = &'static str> {
    let calls = decorators.iter().filter_map(|decorator| decorator.expression.as_call_expr());
    calls.flat_map(|call| &call.arguments.args).filter_map(|name| Some(name.as_string_literal_expr()?.value.to_str()))
}

pub fn name_of(expression: &Expr) -> Option<&str> {
    expression.as_name_expr().map(|name| name.id.as_str())
}

fn last_part(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

impl Library {
    fn of(trees: &'static [ast::Suite]) -> Self {
        let (mut library, mut classes) = (Self::default(), Vec::new());
        for statement in trees.iter().flatten() {
            match statement {
                Stmt::FunctionDef(definition) => {
                    let item = Item::Routine(library.add_routine(definition));
                    library.define(&definition.name, item);
                    library.public.extend(public_names(&definition.decorator_list).map(|name| (name, item)));
                }
                Stmt::ClassDef(class) => classes.push(class),
                Stmt::Assign(assign) if let Some(name) = name_of(&assign.targets[0]) => {
                    library.define(name, Item::Constant(&assign.value));
                }
                Stmt::AnnAssign(declaration) if let Some(name) = name_of(&declaration.target) => {
                    library.define(name, Item::Declared);
                }
                _ => {}
            }
        }
        library.add_subclasses(&classes, None);
        library
    }

    fn define(&mut self, name: &'static str, item: Item) {
        assert!(self.names.insert(name, item).is_none(), "the library defines `{name}` twice");
    }

    fn add_routine(&mut self, definition: &'static ast::StmtFunctionDef) -> usize {
        let role = definition.decorator_list.iter().find_map(|decorator| match name_of(&decorator.expression)? {
            "inline" => Some(Role::Inline),
            "property" | "constant" => Some(Role::Getter),
            "intrinsic" => Some(Role::Intrinsic),
            _ => None,
        });
        let name = public_names(&definition.decorator_list).next().map_or(definition.name.as_str(), last_part);
        self.routines.push(Routine { definition, name, role: role.unwrap_or(Role::Ordinary) });
        self.routines.len() - 1
    }

    fn add_subclasses(&mut self, all: &[&'static ast::StmtClassDef], parent: Option<usize>) {
        let parent_name = parent.map(|parent| self.classes[parent].own_name);
        for &definition in all.iter().filter(|class| class.bases().first().and_then(name_of) == parent_name) {
            let (kind, parent) = (self.classes.len(), parent.map(|parent| &self.classes[parent]));
            let name = public_names(&definition.decorator_list).next().map(last_part);
            let mut class = Class {
                own_name: &definition.name,
                name: name.or(parent.map(|parent| parent.name)).unwrap_or_default(),
                last: kind,
                fields: parent.map_or(0, |parent| parent.fields),
                methods: parent.map(|parent| parent.methods.clone()).unwrap_or_default(),
            };
            for member in &definition.body {
                match member {
                    Stmt::FunctionDef(method) => _ = class.methods.insert(&method.name, self.add_routine(method)),
                    Stmt::AnnAssign(field) if let Some(name) = name_of(&field.target) => {
                        let position = *self.fields.entry(name).or_insert(class.fields);
                        assert_eq!(position, class.fields, "the field `{name}` has two positions");
                        class.fields += 1;
                    }
                    _ => {}
                }
            }
            self.classes.push(class);
            self.define(&definition.name, Item::Class(kind));
            // A class with `@named` has a name for messages only.
            let is_public = |decorator: &&ast::Decorator| {
                decorator.expression.as_call_expr().is_some_and(|call| name_of(&call.func) == Some("public"))
            };
            if definition.decorator_list.iter().any(|decorator| is_public(&decorator)) {
                self.public.extend(public_names(&definition.decorator_list).map(|name| (name, Item::Class(kind))));
            }
            self.add_subclasses(all, Some(kind));
            self.classes[kind].last = self.classes.len() - 1;
        }
    }

    pub fn routine(&self, name: &str) -> usize {
        let Some(&Item::Routine(routine)) = self.names.get(name) else { panic!("the library has no `{name}`") };
        routine
    }

    pub fn class(&self, name: &str) -> usize {
        let Some(&Item::Class(kind)) = self.names.get(name) else { panic!("the library has no `{name}`") };
        kind
    }

    /// The public members of one of its modules. There are none if it has no such module.
    pub fn members<'a>(&'a self, module: &'a str) -> impl Iterator<Item = &'static str> + 'a {
        let is_class = self.public.contains_key(module);
        self.public
            .keys()
            .filter(move |_| !is_class)
            .filter_map(move |name| name.strip_prefix(module)?.strip_prefix('.'))
    }

    /// A method that programs may name, in any class.
    pub fn public_method(&self, name: &str) -> Option<&Routine> {
        let method = &self.routines[*self.classes.iter().find_map(|class| class.methods.get(name))?];
        (!name.starts_with('_') || method.role == Role::Getter).then_some(method)
    }
}

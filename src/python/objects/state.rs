//! What the object tier knows while it lowers a program.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::TextRange;

use super::library::{LIBRARY, Role};
use super::modules::File;
use super::statics::Statics;
use crate::machine::{Text, text};
use crate::python::chance::Generator;
use crate::python::debug::{Origin, SourceFile};
use crate::python::ir::{Block, Expr, Function, Program, Var};
use crate::python::options::Options;
use crate::python::syntax::Survey;

/// The origin of every step of the library's own functions.
pub const IN_LIBRARY: usize = 0;

pub struct Lowering<'a> {
    pub program: Program,
    pub options: &'a Options,
    pub generator: Generator,
    pub files: &'a [File],
    pub modules: Vec<Module<'a>>,
    /// The library's routines, and then the program's own functions.
    pub codes: Vec<Code<'a>>,
    /// Those that have been called, and not lowered yet.
    pub waiting: Vec<usize>,
    pub statics: Statics,
    /// What a function object can stand for, by the number that it holds.
    pub callables: Vec<Callable>,
    /// The static object of each class, and of each function that needs nothing from around it.
    pub objects: HashMap<Callable, f64>,
    /// For each generator, the function that runs it on.
    pub resumers: Vec<usize>,
    /// With the function of each, and how many cases it had when that was last written.
    pub dispatchers: BTreeMap<Dispatcher, (usize, Option<usize>)>,
    /// The name of each global, by its word of the cartridge.
    pub globals: Vec<String>,
    /// The library's variables, and those that pass arguments past the fourth.
    pub shared: HashMap<String, Var>,
    /// With a `try` anywhere, every call is followed by a test. Without, an exception stops the program at once.
    pub has_try: bool,
    /// By their files and their bytes.
    pub refusals: BTreeMap<(usize, usize, usize), (Text, Option<Text>)>,
    pub statements: usize,
    pub out: Builder,
    pub scope: Scope<'a>,
}

pub struct Module<'a> {
    pub names: HashMap<&'a str, Meaning>,
    pub deleted: BTreeSet<&'a str>,
    pub line_starts: Vec<usize>,
    /// Its top level.
    pub code: usize,
    /// The global that is set once it has been imported.
    pub flag: usize,
    /// Whether it imports `*` from the library, which may lack a name that CPython would give.
    pub imports_everything: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    Known(Expr),
    Local(Local),
    Global(usize),
    /// A global that only one plain `def` sets, so that calls can go straight to its code.
    Defined {
        global: usize,
        code: usize,
    },
    Module(usize),
    LibraryModule(String),
    Routine(usize),
    Class(usize),
    /// One of the cartridge's, which only the library can name.
    Block(usize),
    /// A variable of the library's.
    Shared(Var),
    Undefined,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Local {
    pub var: Var,
    /// Its position among its function's locals.
    pub number: usize,
    /// An inner function uses it, so its variable holds a cell that both share.
    pub is_cell: bool,
}

/// Something that can be called and is lowered as one function.
#[derive(Clone)]
pub struct Code<'a> {
    pub name: &'a str,
    pub parameters: Option<&'a ast::Parameters>,
    pub body: Body<'a>,
    pub range: TextRange,
    /// `None` in the library.
    pub module: Option<usize>,
    pub role: Role,
    /// Its result's annotation, in the library.
    pub returns: &'a str,
    /// The cells that its function object holds. Its defaults that are not constants follow them.
    pub cells: Vec<&'a str>,
    /// The globals that were sure to be set when it was defined.
    pub set_globals: u128,
    pub function: Option<usize>,
}

#[derive(Clone, Copy)]
pub enum Body<'a> {
    Module(&'a [Stmt]),
    Statements(&'a [Stmt]),
    Lambda(&'a ast::Expr),
    /// Its one argument is the iterator of its first `for`.
    Generator(&'a ast::ExprGenerator),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Callable {
    Code(usize),
    Class(usize),
    /// As `words.get`. The function object holds the receiver.
    BoundMethod(String),
    /// As `str.lower`.
    Method(String),
}

#[derive(Clone, Default)]
pub struct Arguments {
    pub positional: Vec<Expr>,
    /// A tuple of further positional ones.
    pub spread: Option<Expr>,
    pub keywords: Vec<(String, Expr)>,
    /// The call's own dict of all its keywords, if a `**` is among them.
    pub names: Option<Expr>,
}

/// What is known of a call's arguments when it is compiled.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    pub positional: usize,
    pub has_spread: bool,
    pub keywords: Vec<String>,
    pub has_names: bool,
}

/// Who makes a call. A program's arguments are checked and converted as the routine's annotations say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Caller {
    Program,
    Library,
}

/// A function that the compiler writes, which chooses what to call by its first argument.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dispatcher {
    Method(String, Shape, Caller),
    Call(Shape),
    Resume,
}

/// The first 128 locals and globals that are sure to be set. Any other is tested where it is read.
#[derive(Clone, Copy, Default)]
pub struct Assigned {
    pub locals: u128,
    pub globals: u128,
    /// Every way here goes against a `usually` or with a `rarely` of the library's.
    pub is_rare: bool,
}

/// The function that is being written.
#[derive(Default)]
pub struct Builder {
    pub blocks: Vec<Block>,
    /// At the start of each block. `None` while nothing leads there.
    pub entries: Vec<Option<Assigned>>,
    /// The blocks as they were entered. The last is the current one.
    pub order: Vec<usize>,
    /// `None` where nothing can be reached.
    pub assigned: Option<Assigned>,
    pub origin: usize,
    pub depth: u32,
    pub locals: Vec<Var>,
    /// Where an exception goes.
    pub handler: usize,
    /// By an origin and a handler, the block that notes the line on the way there.
    pub landings: BTreeMap<(usize, usize), usize>,
    /// The block that each `yield` ends, and what it gives.
    pub yields: Vec<(usize, Expr)>,
}

/// The code that is being lowered. An inline routine has its own, inside its caller's function.
#[derive(Default)]
pub struct Scope<'a> {
    /// `None` in the library.
    pub module: Option<usize>,
    /// Empty at a module's top level.
    pub function: &'a str,
    pub survey: Survey<'a>,
    pub names: HashMap<&'a str, Meaning>,
    pub returns: Returns,
    pub enclosures: Vec<Enclosure<'a>>,
    /// The exceptions whose `except` clauses are open.
    pub caught: Vec<Expr>,
}

/// What `return` does.
#[derive(Clone, Copy, Default)]
pub enum Returns {
    #[default]
    Value,
    Nothing,
    /// It ends a generator.
    Missing,
    /// An inline routine's.
    Into {
        result: Var,
        after: usize,
    },
    /// An inline routine's, whose result is only tested.
    Branch {
        yes: usize,
        no: usize,
    },
}

/// What `break`, `continue` and `return` have to pass on their way out.
#[derive(Clone, Copy)]
pub enum Enclosure<'a> {
    Loop { again: usize, after: usize },
    Finally { body: &'a [Stmt], handler: usize },
}

impl Arguments {
    pub fn of(positional: impl IntoIterator<Item = Expr>) -> Self {
        Self { positional: positional.into_iter().collect(), ..Self::default() }
    }

    pub fn after(mut self, first: Expr) -> Self {
        self.positional.insert(0, first);
        self
    }

    pub fn shape(&self) -> Shape {
        let keywords = self.keywords.iter().map(|(name, _)| name.clone()).collect();
        Shape {
            positional: self.positional.len(),
            has_spread: self.spread.is_some(),
            keywords,
            has_names: self.names.is_some(),
        }
    }

    pub fn into_values(self) -> Vec<Expr> {
        self.positional
            .into_iter()
            .chain(self.spread)
            .chain(self.keywords.into_iter().map(|(_, value)| value))
            .chain(self.names)
            .collect()
    }
}

impl<'a> Code<'a> {
    pub fn new(name: &'a str, parameters: Option<&'a ast::Parameters>, body: Body<'a>, range: TextRange) -> Self {
        let (module, role, returns, cells) = (None, Role::Ordinary, "", Vec::new());
        Self { name, parameters, body, range, module, role, returns, cells, set_globals: 0, function: None }
    }

    pub fn of(definition: &'a ast::StmtFunctionDef) -> Self {
        Self::new(&definition.name, Some(&definition.parameters), Body::Statements(&definition.body), definition.range)
    }

    pub fn gives_value(&self) -> bool {
        !matches!(self.returns, "None" | "Never")
    }
}

impl<'a> Lowering<'a> {
    pub fn new(files: &'a [File], options: &'a Options, generator: Generator) -> Self {
        let routines = LIBRARY.routines.iter().map(|routine| {
            let returns = match routine.definition.returns.as_deref() {
                Some(ast::Expr::Name(name)) => name.id.as_str(),
                Some(ast::Expr::NoneLiteral(_)) => "None",
                _ => "",
            };
            Code { name: routine.name, role: routine.role, returns, ..Code::of(routine.definition) }
        });
        let program = Program {
            functions: vec![Function::default()],
            origins: vec![Origin::IN_LIBRARY],
            files: files.iter().map(|file| SourceFile { name: file.name.clone(), text: file.text.clone() }).collect(),
            ..Program::default()
        };
        Self {
            program,
            options,
            generator,
            files,
            modules: Vec::new(),
            codes: routines.collect(),
            waiting: Vec::new(),
            statics: Statics::new(),
            callables: Vec::new(),
            objects: HashMap::new(),
            resumers: Vec::new(),
            dispatchers: BTreeMap::new(),
            globals: Vec::new(),
            shared: HashMap::new(),
            has_try: false,
            refusals: BTreeMap::new(),
            statements: 0,
            out: Builder::default(),
            scope: Scope::default(),
        }
    }

    pub const fn is_in_library(&self) -> bool {
        self.scope.module.is_none()
    }

    pub const fn caller(&self) -> Caller {
        if self.is_in_library() { Caller::Library } else { Caller::Program }
    }

    /// Notes a refusal, and gives a value with which lowering can go on to find the others.
    pub fn refuse(&mut self, range: TextRange, message: Text, help: Option<Text>) -> Expr {
        let Some(file) = self.scope.module else { panic!("in the library's `{}`: {message}", self.scope.function) };
        self.refusals.insert((file, range.start().into(), range.end().into()), (message, help));
        Expr::int(0)
    }

    /// Refuses something that CPython has.
    pub fn lacks(&mut self, range: TextRange, thing: &str, help: Option<Text>) -> Expr {
        let message = text!("the calculator's Python has no `{thing}`", "в Python для калькулятора нет `{thing}`");
        self.refuse(range, message, help)
    }
}

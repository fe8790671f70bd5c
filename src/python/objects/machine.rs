//! What only the library can do: the calculator's own arithmetic and stops, and the words of the heap.

use ruff_python_ast as ast;

use super::library::{Item, LIBRARY};
use super::state::{Arguments, Dispatcher, Lowering, Meaning};
use super::statics::{HEAP_WORDS, SHARED_CHARACTERS};
use crate::machine::text;
use crate::python::chance::Generator;
use crate::python::debug::{BLOCKS, HANDLE_SCALE, HEAP, StopKind};
use crate::python::fact::fold;
use crate::python::ir::{Action, Binary, Exit, Expr, Unary};

/// No object lies below address 2.
pub const LEAST_HANDLE: f64 = 2.0 * HANDLE_SCALE;
/// How much may be allocated between two collections, however little is alive.
const LEAST_ALLOWANCE: usize = 20_000;

/// `//` and `%` round towards zero here, so the library uses them only on numbers that are not negative.
pub fn arithmetic(operator: ast::Operator, a: Expr, b: Expr) -> Expr {
    let quotient = |a, b| fold(apply(Binary::Divide, a, b).unary(Unary::Truncate));
    match operator {
        ast::Operator::Add => apply(Binary::Add, a, b),
        ast::Operator::Sub => apply(Binary::Subtract, a, b),
        ast::Operator::Mult => apply(Binary::Multiply, a, b),
        ast::Operator::Div => apply(Binary::Divide, a, b),
        ast::Operator::FloorDiv => quotient(a, b),
        ast::Operator::Mod => apply(Binary::Subtract, a.clone(), apply(Binary::Multiply, quotient(a, b.clone()), b)),
        _ => panic!("the calculator has no `{}`", operator.as_str()),
    }
}

fn apply(operation: Binary, a: Expr, b: Expr) -> Expr {
    match (operation, a, b.constant()) {
        (Binary::Add | Binary::Subtract, a, Some(0.0)) | (Binary::Multiply | Binary::Divide, a, Some(1.0)) => a,
        (Binary::Add, a, _) if a.constant() == Some(0.0) => b,
        // A minus sign would take a step.
        (Binary::Add, a, Some(number @ ..0.0)) => apply(Binary::Subtract, a, Expr::number(-number)),
        (Binary::Add, Expr::Binary(Binary::Add, address, offset), Some(_))
            if matches!(*address, Expr::Unary(Unary::Address, _)) && offset.constant().is_some() =>
        {
            address.binary(Binary::Add, apply(Binary::Add, *offset, b))
        }
        (operation, a, _) => fold(a.binary(operation, b)),
    }
}

fn address_of(object: Expr) -> Expr {
    object.constant().map_or_else(|| object.unary(Unary::Address), |handle| Expr::number(handle / HANDLE_SCALE))
}

/// Whether it is a constant, and an int so small that the sum of two such is small.
fn is_literal(value: &Expr) -> bool {
    value.constant().is_some_and(|word| word.abs() < HANDLE_SCALE / 2.0)
}

fn function(name: &str) -> Option<Unary> {
    Some(match name {
        "abs" => Unary::Abs,
        "int" => Unary::Truncate,
        "sqrt" => Unary::Root,
        "exp" => Unary::Exp,
        "ln" => Unary::Ln,
        "lg" => Unary::Lg,
        "sin" => Unary::Sin,
        "cos" => Unary::Cos,
        "tan" => Unary::Tan,
        "asin" => Unary::Asin,
        "acos" => Unary::Acos,
        "atan" => Unary::Atan,
        "len" => Unary::Length,
        _ => return None,
    })
}

impl Lowering<'_> {
    pub fn library_meaning(&mut self, name: &str) -> Meaning {
        match LIBRARY.names.get(name) {
            Some(&Item::Routine(routine)) => Meaning::Routine(routine),
            Some(&Item::Class(kind)) => Meaning::Class(kind),
            Some(Item::Constant(value)) => Meaning::Known(self.value(value)),
            Some(Item::Declared) => self.supplied(name),
            None => Meaning::Undefined,
        }
    }

    /// What the library declares and the compiler gives a value.
    fn supplied(&mut self, name: &str) -> Meaning {
        if let Some(block) = BLOCKS.iter().position(|block| block.rsplit('.').next() == Some(name)) {
            return Meaning::Block(block);
        }
        let small_heap = self.options.small_heap;
        Meaning::Known(Expr::number(match name {
            "BIG" => HANDLE_SCALE,
            "LEAST_HANDLE" => LEAST_HANDLE,
            "MISSING" => self.statics.missing(),
            "TRUE" => self.statics.boolean(true),
            "FALSE" => self.statics.boolean(false),
            "FIRST_CHARACTER" => self.statics.text("\0") / HANDLE_SCALE,
            "SHARED_CHARACTERS" => SHARED_CHARACTERS.into(),
            "HEAP_WORDS" => HEAP_WORDS as f64,
            "LEAST_ALLOWANCE" => small_heap.unwrap_or(LEAST_ALLOWANCE) as f64,
            "ALLOWANCE_SHARE" => f64::from(small_heap.is_none()),
            "GENERATOR_WORDS" => self.generator.words() as f64,
            _ => return Meaning::Shared(self.shared_variable(name, Generator::preset(name, self.options.start()))),
        }))
    }

    /// `None` if the name is not that of one of the calculator's operations.
    pub fn intrinsic(&mut self, name: &str, operands: &'_ [Expr]) -> Option<Expr> {
        let operand = || operands[0].clone();
        if let Some(function) = function(name) {
            return Some(fold(operand().unary(function)));
        }
        match name {
            "address_of" => return Some(address_of(operand())),
            "following" => return Some(operand().unary(Unary::Following)),
            "preceding" => return Some(operand().unary(Unary::Preceding)),
            "is_literal" => return Some(Expr::int(is_literal(&operands[0]).into())),
            _ => {}
        }
        let text = Vec::new();
        let result = self.temporary();
        match name {
            "show" => {
                self.emit(Action::Stop { kind: StopKind::Print, parts: text, shown: vec![operand()], result: None })
            }
            "ask" => {
                self.emit(Action::Stop {
                    kind: StopKind::Line,
                    parts: text,
                    shown: vec![operand()],
                    result: Some(result),
                });
                return Some(Expr::Var(result));
            }
            "finish" => self.leave(Exit::End),
            "fail" => self.leave(Exit::Fail(text!("the program has failed", "сбой программы"))),
            "resume" => return Some(self.dispatch(Dispatcher::Resume, Arguments::of([operand()]))),
            _ => return None,
        }
        Some(Expr::int(0))
    }

    fn address(object: Expr, position: usize) -> Expr {
        apply(Binary::Add, address_of(object), Expr::int(position as i64 + 2))
    }

    /// One of an object's words, counted from the first after its header and its count.
    pub fn word(object: Expr, position: usize) -> Expr {
        Expr::Item(Box::new(Expr::list(HEAP)), Box::new(Self::address(object, position)))
    }

    pub fn set_word(&mut self, object: Expr, position: usize, value: Expr) {
        self.emit(Action::Store { value, list: Expr::list(HEAP), index: Self::address(object, position) });
    }

    pub fn field(object: Expr, name: &str) -> Expr {
        Self::word(object, *LIBRARY.fields.get(name).unwrap_or_else(|| panic!("no class has the field `{name}`")))
    }

    pub fn set_field(&mut self, object: Expr, name: &str, value: Expr) {
        self.set_word(object, LIBRARY.fields[name], value);
    }

    pub fn allocate(&mut self, kind: usize, words: usize) -> Expr {
        if self.is_reached() {
            self.statics.kinds.insert(kind);
        }
        self.library("allocate", [Expr::int(kind as i64), Expr::int(words as i64)])
    }

    /// An object with these words. Any further fields of its class are zero.
    pub fn construct(&mut self, kind: usize, words: Vec<Expr>) -> Expr {
        let mut words: Vec<Expr> = words.into_iter().map(|word| self.hold(word)).collect();
        words.resize(words.len().max(LIBRARY.classes[kind].fields), Expr::int(0));
        let object = self.allocate(kind, words.len());
        for (position, word) in words.into_iter().enumerate() {
            self.set_word(object.clone(), position, word);
        }
        object
    }

    pub fn missing(&mut self) -> Expr {
        Expr::number(self.statics.missing())
    }

    pub fn none(&mut self) -> Expr {
        Expr::number(self.statics.none())
    }

    pub fn text(&mut self, text: &str) -> Expr {
        Expr::number(self.statics.text(text))
    }
}

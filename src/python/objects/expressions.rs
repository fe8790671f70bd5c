//! Expressions. Whatever has an effect is written at once, and what comes back only reads variables and words.

use ruff_python_ast::{self as ast, Expr as E, Operator};
use ruff_text_size::Ranged;

use super::library::{LIBRARY, Role, name_of};
use super::machine::arithmetic;
use super::state::{Arguments, Body, Callable, Caller, Code, Lowering, Meaning};
use crate::machine::text;
use crate::python::ir::{Action, Expr};

/// The library keeps the numbers above this for infinity.
const LARGEST_FLOAT: f64 = 1e99;
/// As in CPython.
const MOST_DIGITS: usize = 4_300;

/// The library's routine for it.
pub const fn routine_for(operator: Operator) -> &'static str {
    match operator {
        Operator::Add => "add",
        Operator::Sub => "subtract",
        Operator::Mult => "multiply",
        Operator::Div => "divide",
        Operator::FloorDiv => "floor_divide",
        Operator::Mod => "modulo",
        Operator::Pow => "power",
        Operator::LShift => "shift_left",
        Operator::RShift => "shift_right",
        Operator::BitAnd => "bit_and",
        Operator::BitOr => "bit_or",
        Operator::BitXor => "bit_xor",
        Operator::MatMult => "multiply_matrices",
    }
}

impl<'a> Lowering<'a> {
    pub fn value(&mut self, expression: &'a ast::Expr) -> Expr {
        let range = expression.range();
        if let Some(constant) = self.constant(expression) {
            return Expr::number(constant);
        }
        if let Some(meaning) = self.resolve(expression) {
            let name = expression.as_attribute_expr().map(|member| member.attr.as_str());
            return self.read(meaning, name.or(name_of(expression)).unwrap_or_default(), range);
        }
        match expression {
            E::Attribute(attribute) => self.attribute(attribute),
            E::BinOp(operation) => {
                let operands = self.values([&*operation.left, &operation.right]);
                self.operate(operation.op, routine_for(operation.op), operands)
            }
            E::UnaryOp(operation) if operation.op != ast::UnaryOp::Not => self.unary(operation),
            E::UnaryOp(_) | E::Compare(_) => self.truth_value(expression),
            E::BoolOp(_) if self.is_in_library() => self.truth_value(expression),
            E::BoolOp(operation) => self.first_deciding(operation),
            E::If(choice) => self.choice(choice),
            E::Named(named) => self.walrus(named),
            E::Call(call) => self.call(call),
            E::Subscript(subscript) => {
                let place = self.place(subscript);
                self.fetch(place)
            }
            E::FString(string) => self.formatted(string),
            E::Lambda(lambda) => {
                let code = Code::new("<lambda>", lambda.parameters.as_deref(), Body::Lambda(&lambda.body), range);
                self.closure(code)
            }
            E::Generator(generator) => self.generator_expression(generator),
            E::Yield(_) | E::YieldFrom(_) => self.yield_expression(expression),
            E::List(_) | E::Tuple(_) | E::Set(_) | E::Dict(_) | E::ListComp(_) | E::SetComp(_) | E::DictComp(_) => {
                self.collection(expression)
            }
            _ => self.lacking_expression(expression),
        }
    }

    fn lacking_expression(&mut self, expression: &ast::Expr) -> Expr {
        let range = expression.range();
        match expression {
            E::NumberLiteral(ast::ExprNumberLiteral { value: ast::Number::Float(_), .. }) => {
                let help = text!("write it as a whole number, or as `math.inf`", "запишите целое число или `math.inf`");
                self.refuse(
                    range,
                    text!("a float must be below 10⁹⁹", "дробное число должно быть меньше 10⁹⁹"),
                    Some(help),
                )
            }
            E::NumberLiteral(ast::ExprNumberLiteral { value: ast::Number::Int(_), .. }) => {
                let message = text!("a number may have {MOST_DIGITS} digits", "в числе может быть {MOST_DIGITS} цифр");
                self.refuse(range, message, None)
            }
            E::NumberLiteral(_) => self.lacks(range, "complex", None),
            E::BytesLiteral(_) => self.lacks(range, "bytes", None),
            E::Await(_) => self.lacks(range, "await", None),
            E::Slice(_) => self.lacks(range, "slice", None),
            E::EllipsisLiteral(_) => self.lacks(range, "Ellipsis", None),
            _ => self.refuse(range, text!("this cannot stand here", "здесь это недопустимо"), None),
        }
    }

    /// The word for a literal, or for a tuple of them.
    pub fn constant(&mut self, expression: &ast::Expr) -> Option<f64> {
        Some(match expression {
            E::NumberLiteral(number) => self.number(&number.value, 1.0)?,
            E::UnaryOp(negation) if negation.op == ast::UnaryOp::USub => {
                self.number(&negation.operand.as_number_literal_expr()?.value, -1.0)?
            }
            E::BooleanLiteral(truth) if self.is_in_library() => truth.value.into(),
            E::BooleanLiteral(truth) => self.statics.boolean(truth.value),
            E::NoneLiteral(_) => self.statics.none(),
            E::StringLiteral(string) => self.statics.text(string.value.to_str()),
            E::Tuple(tuple) => self.constant_tuple(&tuple.elts)?,
            _ => return None,
        })
    }

    pub fn constant_tuple(&mut self, items: &[ast::Expr]) -> Option<f64> {
        let words = items.iter().map(|item| self.constant(item)).collect::<Option<_>>()?;
        Some(self.statics.object("Tuple", words))
    }

    fn number(&mut self, number: &ast::Number, sign: f64) -> Option<f64> {
        match *number {
            ast::Number::Int(ref whole) => {
                let literal = whole.to_string();
                (literal.len() <= MOST_DIGITS).then(|| self.statics.whole(&literal, sign))
            }
            ast::Number::Float(size) if self.is_in_library() => Some(sign * size),
            ast::Number::Float(size) => (size < LARGEST_FLOAT).then(|| self.statics.float(sign * size)),
            ast::Number::Complex { .. } => None,
        }
    }

    /// Works them out from left to right. Each keeps its value through whatever a later one does.
    pub fn values(&mut self, expressions: impl IntoIterator<Item = &'a ast::Expr>) -> Vec<Expr> {
        let mut values: Vec<Expr> = Vec::new();
        let mut held = 0;
        for expression in expressions {
            if !expression.is_name_expr() && !expression.is_literal_expr() {
                for value in &mut values[held..] {
                    *value = self.hold(value.clone());
                }
                held = values.len();
            }
            values.push(self.value(expression));
        }
        values
    }

    pub fn held_value(&mut self, expression: &'a ast::Expr) -> Expr {
        let value = self.value(expression);
        self.hold(value)
    }

    pub fn operate(&mut self, operator: Operator, routine: &str, mut operands: Vec<Expr>) -> Expr {
        if !self.is_in_library() {
            return self.library(routine, operands);
        }
        if operator == Operator::Mod {
            operands = operands.into_iter().map(|operand| self.hold(operand)).collect();
        }
        arithmetic(operator, operands.remove(0), operands.remove(0))
    }

    fn unary(&mut self, operation: &'a ast::ExprUnaryOp) -> Expr {
        let operand = self.value(&operation.operand);
        match operation.op {
            // `/-/` could make a minus zero.
            _ if self.is_in_library() => arithmetic(Operator::Sub, Expr::int(0), operand),
            ast::UnaryOp::USub => self.library("negate", [operand]),
            ast::UnaryOp::UAdd => self.library("unary_plus", [operand]),
            _ => self.library("invert", [operand]),
        }
    }

    fn choice(&mut self, choice: &'a ast::ExprIf) -> Expr {
        let (result, yes, no, after) = (self.temporary(), self.block(), self.block(), self.block());
        self.branch(&choice.test, [yes, no]);
        for (block, side) in [(yes, &choice.body), (no, &choice.orelse)] {
            self.enter(block);
            let value = self.value(side);
            self.emit(Action::Assign(result, value));
            self.jump(after);
        }
        self.enter(after);
        Expr::Var(result)
    }

    fn walrus(&mut self, named: &'a ast::ExprNamed) -> Expr {
        if self.scope.function == "<genexpr>" {
            let help = text!("write a list comprehension or a loop", "напишите списочное выражение или цикл");
            let message = text!("`:=` cannot be in a generator expression", "`:=` недопустимо в выражении-генераторе");
            return self.refuse(named.range, message, Some(help));
        }
        let value = self.held_value(&named.value);
        self.assign(&named.target, value.clone());
        value
    }

    /// A field, in the library. In a program, a property or a method that is not called yet.
    fn attribute(&mut self, attribute: &'a ast::ExprAttribute) -> Expr {
        let name = attribute.attr.as_str();
        if self.is_in_library() {
            return Self::field(self.value(&attribute.value), name);
        }
        let Some(method) = LIBRARY.public_method(name) else { return self.lacking_attribute(attribute) };
        if method.role != Role::Getter && matches!(self.resolve(&attribute.value), Some(Meaning::Class(_))) {
            return self.callable_object(Callable::Method(name.to_owned()));
        }
        let owner = self.value(&attribute.value);
        if method.role == Role::Getter {
            return self.send(name, Arguments::of([owner]), Caller::Program);
        }
        self.function_object(Callable::BoundMethod(name.to_owned()), name, vec![owner])
    }

    pub fn lacking_attribute(&mut self, attribute: &'a ast::ExprAttribute) -> Expr {
        let name = &attribute.attr;
        let message = text!(
            "nothing in the calculator's Python has `.{name}`",
            "в Python для калькулятора ни у чего нет `.{name}`",
        );
        let names = LIBRARY.classes.iter().flat_map(|class| class.methods.keys());
        let near = names.filter(|known| !known.starts_with('_') && strsim::damerau_levenshtein(known, name) == 1).min();
        self.value(&attribute.value);
        self.refuse(name.range, message, near.map(|near| text!("did you mean `.{near}`?", "может быть, `.{near}`?")))
    }

    fn formatted(&mut self, string: &'a ast::ExprFString) -> Expr {
        let mut pieces = Vec::new();
        for part in &string.value {
            match part {
                ast::FStringPart::Literal(literal) => pieces.push(self.text(&literal.value)),
                ast::FStringPart::FString(part) => self.add_pieces(&part.elements, &mut pieces),
            }
        }
        self.joined(pieces)
    }

    fn add_pieces(&mut self, elements: &'a [ast::InterpolatedStringElement], pieces: &mut Vec<Expr>) {
        for element in elements {
            let field = match element {
                ast::InterpolatedStringElement::Interpolation(field) => field,
                ast::InterpolatedStringElement::Literal(literal) => {
                    pieces.push(self.text(&literal.value));
                    continue;
                }
            };
            if let Some(written) = &field.debug_text {
                pieces.push(self.text(written.as_str()));
            }
            let value = self.held_value(&field.expression);
            let is_echoed = field.debug_text.is_some() && field.format_spec.is_none();
            let value = match field.conversion {
                ast::ConversionFlag::Ascii => self.lacks(field.range, "!a", None),
                ast::ConversionFlag::None if field.format_spec.is_some() => value,
                ast::ConversionFlag::None if is_echoed => self.library("repr_of", [value]),
                ast::ConversionFlag::Repr => self.library("repr_of", [value]),
                ast::ConversionFlag::None | ast::ConversionFlag::Str => self.library("text_of", [value]),
            };
            pieces.push(match &field.format_spec {
                Some(written) => {
                    let mut parts = Vec::new();
                    self.add_pieces(&written.elements, &mut parts);
                    let specification = self.joined(parts);
                    self.library("format_value", [value, specification])
                }
                None => value,
            });
        }
    }

    fn joined(&mut self, mut pieces: Vec<Expr>) -> Expr {
        if pieces.len() == 1 {
            return pieces.remove(0);
        }
        let pieces = self.construct(LIBRARY.class("Tuple"), pieces);
        self.library("concatenate", [pieces])
    }
}

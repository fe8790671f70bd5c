use std::cell::{Cell, OnceCell};

use super::Expression;
use super::node::{Function, Node, Operator};
use crate::expression::{Masks, Slot};
use crate::machine::{Display, Memory, Number, Text, text};

/// The longest word that [`Scope::letters`] spells.
const MOST_LETTERS: usize = 200;

/// The names that a program itself gives: its registers, words and blocks, or its Python's variables.
pub trait Names {
    fn read(&self, name: &str, indexes: &[usize]) -> Result<f64, Misread>;

    /// What finding a name costs, in the units of a [`Budget`].
    fn cost(&self) -> usize {
        0
    }
}

/// Why a name gives no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misread {
    /// Not just now: it is masked, out of range or out of scope.
    Unknown,
    TooManyIndexes,
    TooFewIndexes,
}

impl Misread {
    /// What is wrong with `name` and so many indexes, if it can never be read that way.
    pub fn mistake(self, name: &str, indexes: usize) -> Option<Text> {
        let written = format!("{name}{}", "[…]".repeat(indexes));
        match self {
            Self::Unknown => None,
            Self::TooManyIndexes => Some(text!("`{written}` has an index too many", "в `{written}` лишний индекс")),
            Self::TooFewIndexes => {
                Some(text!("`{written}` is a list, and needs an index", "`{written}` — список, и ему нужен индекс"))
            }
        }
    }
}

/// The work allowed, in nodes of expressions. Once it is spent, every value is unknown.
pub struct Budget {
    limit: usize,
    used: Cell<usize>,
}

impl Budget {
    pub const fn new(limit: usize) -> Self {
        Self { limit, used: Cell::new(0) }
    }

    /// Gives whether there was that much left.
    pub fn spend(&self, nodes: usize) -> bool {
        self.used.set(self.used().saturating_add(nodes));
        !self.is_spent()
    }

    pub fn used(&self) -> usize {
        self.used.get()
    }

    pub fn is_spent(&self) -> bool {
        self.used() > self.limit
    }
}

/// What an expression can see.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub memory: &'a Memory,
    pub display: &'a Display,
    pub masks: Masks,
    /// Names whose values are at hand, such as `col`. They hide those of `outer`.
    pub variables: &'a [(&'a str, f64)],
    pub outer: &'a [(&'a str, f64)],
    /// A package's `let`, which loading has shown to be free of cycles.
    pub definitions: &'a [(String, Expression)],
    /// Asked for any other name.
    pub program: Option<&'a dyn Names>,
    /// Gets the first use of one of the program's names that can never give a number.
    pub mistake: Option<&'a OnceCell<Text>>,
    pub budget: Option<&'a Budget>,
}

impl<'a> Scope<'a> {
    /// Everything in view, and no names but the built-in ones.
    pub const fn of(memory: &'a Memory, display: &'a Display) -> Self {
        Self {
            memory,
            display,
            masks: Masks::NONE,
            variables: &[],
            outer: &[],
            definitions: &[],
            program: None,
            mistake: None,
            budget: None,
        }
    }

    /// The value, or `None` if it is unknown.
    pub fn value(&self, expression: &Expression) -> Option<f64> {
        self.node(&expression.root)
    }

    /// Whether a condition is known to be true.
    pub fn holds(&self, condition: &Expression) -> bool {
        self.value(condition).is_some_and(|value| value != 0.0)
    }

    /// The same for a condition that may be left out.
    pub fn allows(&self, condition: Option<&Expression>) -> bool {
        condition.is_none_or(|condition| self.holds(condition))
    }

    /// The character with this code, or those of a list up to its first zero.
    pub fn letters(&self, expression: &Expression) -> String {
        let letter = |code: f64| char::from_u32(code as u32).filter(|letter| !letter.is_control());
        // Here a whole list is no mistake.
        if let Some(code) = (Self { mistake: None, ..*self }).value(expression) {
            return letter(code).into_iter().collect();
        }
        let (name, indexes) = match &expression.root {
            Node::Name(name) => (name, &[][..]),
            Node::Element(name, indexes) => (name, &indexes[..]),
            _ => return String::new(),
        };
        let code = |at: usize| self.element(name, &[indexes, &[Node::Constant(at as f64)]].concat());
        (0..MOST_LETTERS).map_while(|at| letter(code(at)?)).collect()
    }

    /// Counts work against the budget, and gives whether it may be done.
    pub fn spend(&self, nodes: usize) -> bool {
        self.budget.is_none_or(|budget| budget.spend(nodes))
    }

    fn element(&self, name: &str, indexes: &[Node]) -> Option<f64> {
        let indexes: Option<Vec<_>> = indexes.iter().map(|index| self.index(index)).collect();
        let (program, indexes) = (self.program?, indexes?);
        self.spend(program.cost());
        let misread = match program.read(name, &indexes) {
            Ok(value) => return Some(value),
            Err(misread) => misread,
        };
        if let Some((first, mistake)) = self.mistake.zip(misread.mistake(name, indexes.len())) {
            first.get_or_init(|| mistake);
        }
        None
    }

    fn read(&self, slot: Slot) -> Option<Number> {
        slot.read(self.memory).filter(|_| !self.masks.hides(slot))
    }

    fn node(&self, node: &Node) -> Option<f64> {
        if !self.spend(1) {
            return None;
        }
        let value = match node {
            Node::Constant(value) => *value,
            Node::Slot(slot) => unpadded(self.read(*slot)?)?,
            Node::Name(name) => self.name(name)?,
            Node::Element(name, indexes) => self.element(name, indexes)?,
            Node::Digit(slot, place) => {
                let place = self.index(place).filter(|place| (1..=8).contains(place))?;
                f64::from((self.read(*slot)?.mantissa() >> (32 - 4 * place)) & 0xF)
            }
            Node::Call(function, arguments) => self.call(*function, arguments)?,
            Node::Chain(first, rest) => {
                rest.iter().fold(self.node(first), |left, (operator, right)| self.operate(left, *operator, right))?
            }
        };
        value.is_finite().then_some(value)
    }

    fn name(&self, name: &str) -> Option<f64> {
        // Names are searched one by one.
        self.spend((self.variables.len() + self.outer.len() + self.definitions.len()) / 64);
        if let Some((_, value)) = self.variables.iter().chain(self.outer).find(|(known, _)| *known == name) {
            return Some(*value);
        }
        match name {
            "pc" => Some(self.memory.counter.step() as f64),
            "error" => Some(self.display.is_error().into()),
            _ => match self.definitions.iter().find(|(known, _)| known == name) {
                Some((_, definition)) => self.value(definition),
                None => self.element(name, &[]),
            },
        }
    }

    fn index(&self, node: &Node) -> Option<usize> {
        self.node(node).filter(|value| *value >= 0.0).map(|value| value as usize)
    }

    fn operate(&self, left: Option<f64>, operator: Operator, right: &Node) -> Option<f64> {
        // Either side alone can settle `&&` or `||`, even when the other is unknown.
        if let Operator::And | Operator::Or = operator {
            let decisive = operator == Operator::Or;
            let decides = |value: Option<f64>| value.is_some_and(|value| (value != 0.0) == decisive);
            let right = if decides(left) { left } else { self.node(right) };
            return if decides(right) { Some(decisive.into()) } else { left.and(right).map(|_| (!decisive).into()) };
        }
        let (left, right) = (left?, self.node(right)?);
        let larger = left.abs().max(right.abs());
        Some(match operator {
            Operator::Equal => (left == right).into(),
            Operator::Unequal => (left != right).into(),
            Operator::Less => (left < right).into(),
            Operator::AtMost => (left <= right).into(),
            Operator::Greater => (left > right).into(),
            Operator::AtLeast => (left >= right).into(),
            Operator::Add => tidy(left + right, larger),
            Operator::Subtract => tidy(left - right, larger),
            Operator::Multiply => tidy(left * right, left * right),
            Operator::Divide => tidy(left / right, left / right),
            Operator::Remainder => tidy(left.rem_euclid(right), larger),
            Operator::And | Operator::Or => unreachable!("settled above"),
        })
    }

    fn call(&self, function: Function, arguments: &[Node]) -> Option<f64> {
        let first = self.node(&arguments[0])?;
        let others = || arguments[1..].iter().map(|argument| self.node(argument));
        Some(match function {
            Function::Negate => -first,
            Function::Not => (first == 0.0).into(),
            Function::Abs => first.abs(),
            Function::Int => first.trunc(),
            Function::Frac => tidy(first.fract(), first),
            Function::Sign => f64::from(first > 0.0) - f64::from(first < 0.0),
            Function::Floor => first.floor(),
            Function::Round => first.round(),
            Function::Sqrt => tidy(first.sqrt(), first.sqrt()),
            Function::Pow => others().next()?.map(|power| first.powf(power)).map(|value| tidy(value, value))?,
            Function::Min => others().try_fold(first, |least, next| Some(least.min(next?)))?,
            Function::Max => others().try_fold(first, |most, next| Some(most.max(next?)))?,
            Function::If => self.node(&arguments[if first != 0.0 { 1 } else { 2 }])?,
            Function::Pick => self.node(arguments[1..].get(position(first)?)?)?,
            Function::Bit => (first.abs() / self.node(&arguments[1])?.exp2()).floor() % 2.0,
            Function::Place => f64::from(*self.display.codes.get(position(first)?)?),
        })
    }
}

fn position(value: f64) -> Option<usize> {
    (value >= 0.0).then_some(value as usize)
}

/// Rounds to 12 digits of `scale`, so that digits packed into a register come apart exactly.
fn tidy(value: f64, scale: f64) -> f64 {
    if value.fract() == 0.0 || !value.is_finite() {
        return value;
    }
    let decimals = (11.0 - scale.abs().log10().floor()).clamp(0.0, 220.0) as usize;
    format!("{value:.decimals$}").parse().unwrap_or(value)
}

/// Indirect use pads a negative whole number with nines: −5 becomes −99999995.
pub fn unpadded(number: Number) -> Option<f64> {
    let nines = (number.mantissa() ^ 0x9999_9999).leading_zeros() / 4;
    let padded = number.is_negative() && number.exponent() == 7 && nines >= 4;
    let mantissa = if padded { number.mantissa() & (u32::MAX >> (4 * nines.min(7))) } else { number.mantissa() };
    Number::from_nibbles(number.sign_nibble(), mantissa, number.exponent_nibbles()).to_f64()
}

/// A value as the calculator would round it, in a form that a key script can type.
pub fn show(value: Option<f64>) -> String {
    value.and_then(Number::from_f64).map_or_else(|| "?".to_owned(), Number::to_plain_string)
}

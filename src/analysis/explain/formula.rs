//! Formulas, and how they are written.

use crate::analysis::instruction::{Pointer, code};
use crate::analysis::subject::{Subject, address};
use crate::machine::{Number, Register, StackRegister};

#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    Number(Number),
    Pi,
    Variable(Variable),
    /// The result of `К СЧ` at this step.
    Random(usize),
    /// What a trick at this step leaves in a place of the stack.
    Unknown(usize, StackRegister),
    /// By its code. `/-/` is one too.
    Function(u8, Box<Formula>),
    /// By its code, of Y and X.
    Operation(u8, Box<Formula>, Box<Formula>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variable {
    Register(Register),
    /// The register whose number is in this one.
    Through(Pointer),
    Stack(StackRegister),
    /// A name of our own for a number that waits in the stack.
    Temporary(usize),
}

/// How tightly a formula holds together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Sum,
    Product,
    Sign,
    Power,
    Word,
}

impl Variable {
    pub fn written(self, subject: &Subject) -> String {
        match self {
            Self::Register(register) => subject.name_of(register),
            Self::Through(pointer) => format!("r[{}]", subject.name_of(pointer.register)),
            Self::Stack(place) => place.name().to_owned(),
            Self::Temporary(number) => format!("v{number}"),
        }
    }
}

impl Formula {
    /// The brackets keep the order of the steps, since the machine rounds after each.
    pub fn written(&self, subject: &Subject) -> String {
        let within = |part: &Self, least: Binding| {
            let words = part.written(subject);
            if part.binding() < least { format!("({words})") } else { words }
        };
        match self {
            Self::Number(number) => number.to_picture(),
            Self::Pi => "π".to_owned(),
            Self::Variable(variable) => variable.written(subject),
            Self::Random(_) => "random()".to_owned(),
            Self::Unknown(step, StackRegister::X) => format!("trick@{}", address(*step)),
            Self::Unknown(step, place) => format!("trick@{}.{}", address(*step), place.name()),
            Self::Function(code::NEGATE, x) => format!("-{}", within(x, Binding::Power)),
            Self::Function(code::SQUARE, x) => format!("{}^2", within(x, Binding::Word)),
            Self::Function(code::TEN_TO_THE, x) => format!("10^{}", within(x, Binding::Word)),
            Self::Function(code::RECIPROCAL, x) => format!("1 / {}", within(x, Binding::Sign)),
            Self::Function(code, x) => format!("{}({})", name(*code), x.written(subject)),
            Self::Operation(code @ code::ADD..=code::DIVIDE, y, x) => {
                let own = self.binding();
                let tighter = if own == Binding::Sum { Binding::Product } else { Binding::Sign };
                format!("{} {} {}", within(y, own), ["+", "-", "*", "/"][usize::from(code & 3)], within(x, tighter))
            }
            Self::Operation(code::POWER, y, x) => format!("pow({}, {})", x.written(subject), y.written(subject)),
            Self::Operation(code, y, x) => format!("{}({}, {})", name(*code), y.written(subject), x.written(subject)),
        }
    }

    fn binding(&self) -> Binding {
        match self {
            Self::Operation(code::ADD | code::SUBTRACT, ..) => Binding::Sum,
            Self::Operation(code::MULTIPLY | code::DIVIDE, ..) | Self::Function(code::RECIPROCAL, _) => {
                Binding::Product
            }
            Self::Function(code::NEGATE, _) => Binding::Sign,
            Self::Number(number) if number.is_negative() => Binding::Sign,
            Self::Function(code::SQUARE | code::TEN_TO_THE, _) => Binding::Power,
            _ => Binding::Word,
        }
    }
}

const fn name(code: u8) -> &'static str {
    match code {
        0x16 => "exp",
        0x17 => "lg",
        0x18 => "ln",
        0x19 => "arcsin",
        0x1A => "arccos",
        0x1B => "arctg",
        0x1C => "sin",
        0x1D => "cos",
        0x1E => "tg",
        0x21 => "sqrt",
        0x26 => "from_minutes",
        0x2A => "from_seconds",
        0x30 => "to_seconds",
        0x31 => "abs",
        0x32 => "sign",
        0x33 => "to_minutes",
        0x34 => "int",
        0x35 => "frac",
        0x36 => "max",
        0x37 => "and",
        0x38 => "or",
        0x39 => "xor",
        _ => "not",
    }
}

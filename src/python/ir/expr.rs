//! Expressions, which have no effects.

use crate::calculator::watch::Check;

/// A position in the program's variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Var(pub usize);

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Constant(Constant),
    Var(Var),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<Expr>, Box<Expr>),
    /// A list and an index.
    Item(Box<Expr>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Constant {
    pub value: f64,
    pub kind: Kind,
}

/// The type that CPython would give a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Int,
    Float,
    Bool,
    Character,
    /// A whole number to a negative power. Unlike a float, it does not make whole numbers beside it print with a point.
    Fraction,
    /// The number of a list.
    List,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Abs,
    Sign,
    Truncate,
    FractionalPart,
    Floor,
    Square,
    Root,
    Reciprocal,
    Exp,
    Ln,
    Lg,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Length,
    /// Only changes the type.
    As(Kind),
    /// The code of a character.
    Ord,
    /// May overflow, so it has to pass over the tube, which is where the calculator notices.
    Checked,
    /// Takes no step: the emulator looks at the value.
    Watched(Check),
    /// Where the object lies that a handle names.
    Address,
    /// One more than a whole number that is not negative. Using R4 to R6 as an address gives that in one step.
    Following,
    /// One less than a positive whole number, as R0 to R3 give it.
    Preceding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Modulo,
}

impl Constant {
    pub const fn int(value: i64) -> Self {
        Self { value: value as f64, kind: Kind::Int }
    }

    pub const fn bool(value: bool) -> Self {
        Self { value: value as u8 as f64, kind: Kind::Bool }
    }

    pub const fn character(letter: char) -> Self {
        Self { value: letter as u32 as f64, kind: Kind::Character }
    }
}

impl Expr {
    pub const fn int(value: i64) -> Self {
        Self::Constant(Constant::int(value))
    }

    /// For the passes that come after types have been settled.
    pub const fn number(value: f64) -> Self {
        Self::Constant(Constant { value, kind: Kind::Float })
    }

    pub const fn list(number: usize) -> Self {
        Self::Constant(Constant { value: number as f64, kind: Kind::List })
    }

    pub fn unary(self, operation: Unary) -> Self {
        Self::Unary(operation, Box::new(self))
    }

    pub fn binary(self, operation: Binary, right: Self) -> Self {
        Self::Binary(operation, Box::new(self), Box::new(right))
    }

    pub const fn constant(&self) -> Option<f64> {
        if let Self::Constant(constant) = self { Some(constant.value) } else { None }
    }

    pub const fn is_leaf(&self) -> bool {
        matches!(self, Self::Constant(_) | Self::Var(_))
    }

    /// Looks at this and everything inside it.
    pub fn visit(&self, look: &mut impl FnMut(&Self)) {
        look(self);
        match self {
            Self::Constant(_) | Self::Var(_) => {}
            Self::Unary(_, inner) => inner.visit(look),
            Self::Binary(_, left, right) | Self::Item(left, right) => {
                left.visit(look);
                right.visit(look);
            }
        }
    }

    /// Changes everything inside this, and then this.
    pub fn change(&mut self, change: &mut impl FnMut(&mut Self)) {
        match self {
            Self::Constant(_) | Self::Var(_) => {}
            Self::Unary(_, inner) => inner.change(change),
            Self::Binary(_, left, right) | Self::Item(left, right) => {
                left.change(change);
                right.change(change);
            }
        }
        change(self);
    }

    /// Changes this, and then everything inside what it has become.
    pub fn change_from_outside(&mut self, change: &mut impl FnMut(&mut Self)) {
        change(self);
        match self {
            Self::Constant(_) | Self::Var(_) => {}
            Self::Unary(_, inner) => inner.change_from_outside(change),
            Self::Binary(_, left, right) | Self::Item(left, right) => {
                left.change_from_outside(change);
                right.change_from_outside(change);
            }
        }
    }

    pub fn count(&self, test: impl Fn(&Self) -> bool) -> usize {
        let mut count = 0;
        self.visit(&mut |expr| count += usize::from(test(expr)));
        count
    }

    pub fn size(&self) -> usize {
        self.count(|_| true)
    }

    pub fn mentions(&self, var: Var) -> usize {
        self.count(|expr| *expr == Self::Var(var))
    }

    pub fn replace(&mut self, old: &Self, new: &Self) {
        self.change(&mut |expr| {
            if expr == old {
                *expr = new.clone();
            }
        });
    }

    pub fn each_var(&self, mut look: impl FnMut(Var)) {
        self.visit(&mut |expr| {
            if let Self::Var(var) = expr {
                look(*var);
            }
        });
    }

    /// Whether CPython could raise an exception here, so that it must be worked out even if nothing uses it.
    pub fn can_fail(&self) -> bool {
        let can_fail = |expr: &Self| match expr {
            Self::Binary(Binary::Divide | Binary::FloorDivide | Binary::Modulo, _, divisor) => {
                divisor.constant().is_none_or(|divisor| divisor == 0.0)
            }
            Self::Unary(operation, _) => {
                matches!(operation, Unary::Root | Unary::Reciprocal | Unary::Ln | Unary::Lg | Unary::Asin | Unary::Acos)
            }
            Self::Item(..) => true,
            _ => false,
        };
        self.count(can_fail) > 0
    }
}

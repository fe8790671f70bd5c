//! What is known of a number before the program runs: its bounds, and which types it may have.

use super::ir::{Binary, Constant, Expr, Kind, LIMIT, Unary};
use super::printing::Style;

const KINDS: [Kind; 6] = [Kind::Int, Kind::Float, Kind::Bool, Kind::Character, Kind::Fraction, Kind::List];
const NOT_WHOLE: u8 = bit(Kind::Float) | bit(Kind::Fraction);
/// Past any product of two numbers, and short of infinity, which would breed NaNs.
const VAST: f64 = 1e150;

const fn bit(kind: Kind) -> u8 {
    1 << kind as u8
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fact {
    pub low: f64,
    pub high: f64,
    kinds: u8,
}

impl Fact {
    /// No value has been seen yet.
    pub const NOTHING: Self = Self { low: LIMIT, high: -LIMIT, kinds: 0 };
    pub const ANYTHING: Self = Self { low: -LIMIT, high: LIMIT, kinds: bit(Kind::Int) | bit(Kind::Fraction) };

    pub const fn between(low: f64, high: f64, kind: Kind) -> Self {
        Self { low, high, kinds: bit(kind) }
    }

    pub const fn of(constant: Constant) -> Self {
        Self::between(constant.value, constant.value, constant.kind)
    }

    pub const fn is_nothing(self) -> bool {
        self.kinds == 0
    }

    pub const fn is_whole(self) -> bool {
        self.kinds & NOT_WHOLE == 0
    }

    pub const fn may_be(self, kind: Kind) -> bool {
        self.kinds & bit(kind) != 0
    }

    pub const fn is(self, kind: Kind) -> bool {
        self.kinds == bit(kind)
    }

    /// Whether it may be of a kind other than these.
    pub fn may_be_other_than(self, kinds: &[Kind]) -> bool {
        KINDS.into_iter().any(|kind| self.may_be(kind) && !kinds.contains(&kind))
    }

    pub const fn size(self) -> f64 {
        self.high.max(-self.low)
    }

    /// How it is printed, if it has one type or a fraction.
    pub const fn style(self) -> Style {
        match () {
            () if self.may_be(Kind::Character) => Style::Character,
            () if self.may_be(Kind::Float) => Style::Float,
            () if self.is(Kind::Bool) => Style::Bool,
            () => Style::Int,
        }
    }

    pub fn constant(self) -> Option<Constant> {
        let kind = KINDS.into_iter().find(|&kind| self.is(kind))?;
        (self.low == self.high && self.size() < LIMIT).then_some(Constant { value: self.low + 0.0, kind })
    }

    pub const fn join(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high), kinds: self.kinds | other.kinds }
    }

    /// A join that moves a bound only to a few fixed places, so that a loop's facts soon stop changing.
    pub fn widen(self, other: Self) -> Self {
        let mut joined = self.join(other);
        if joined.low < self.low && !self.is_nothing() {
            joined.low = [1.0, 0.0, -1.0].into_iter().find(|&low| low <= joined.low).unwrap_or(-LIMIT);
        }
        if joined.high > self.high && !self.is_nothing() {
            joined.high = [0.0, 1.0].into_iter().find(|&high| high >= joined.high).unwrap_or(LIMIT);
        }
        joined
    }

    /// As a register can hold it.
    pub const fn stored(self) -> Self {
        Self { low: self.low.clamp(-LIMIT, LIMIT), high: self.high.clamp(-LIMIT, LIMIT), ..self }
    }

    /// `None` if no number is within both.
    pub fn within(self, low: f64, high: f64) -> Option<Self> {
        let (low, high) = if self.is_whole() { (low.ceil(), high.floor()) } else { (low, high) };
        let narrowed = Self { low: self.low.max(low), high: self.high.min(high), ..self };
        (narrowed.low <= narrowed.high).then_some(narrowed)
    }

    pub fn below(self, bound: f64) -> Option<Self> {
        self.within(f64::MIN, if self.is_whole() { bound.ceil() - 1.0 } else { bound }).filter(|_| self.low < bound)
    }

    pub fn above(self, bound: f64) -> Option<Self> {
        self.within(if self.is_whole() { bound.floor() + 1.0 } else { bound }, f64::MAX).filter(|_| self.high > bound)
    }

    pub fn other_than(self, other: Self) -> Option<Self> {
        match other.low {
            _ if self.is_nothing() => None,
            value if value == other.high && value == self.low => self.above(value),
            value if value == other.high && value == self.high => self.below(value),
            _ => Some(self),
        }
    }

    /// The types of a sum or a product.
    fn arithmetic_kinds(self, other: Self) -> u8 {
        let may_be_whole = |fact: Self| fact.kinds & !NOT_WHOLE != 0;
        let whole = if may_be_whole(self) && may_be_whole(other) { bit(Kind::Int) } else { 0 };
        whole | ((self.kinds | other.kinds) & NOT_WHOLE)
    }

    fn spanning(values: &[f64], kinds: u8) -> Self {
        let values = values.iter().map(|value| value.clamp(-VAST, VAST));
        Self { low: values.clone().fold(VAST, f64::min), high: values.fold(-VAST, f64::max), kinds }
    }

    pub fn unary(self, operation: Unary) -> Self {
        if self.is_nothing() {
            return self;
        }
        let (same, int, float) = (self.arithmetic_kinds(self), bit(Kind::Int), bit(Kind::Float));
        let rising =
            |function: fn(f64) -> f64, kinds| Self::spanning(&[function(self.low), function(self.high)], kinds);
        let exactly = |function: fn(f64) -> f64, low: f64, high: f64| match function(self.low) {
            value if self.low == self.high && value.is_finite() => Self::spanning(&[value], float),
            _ => Self::between(low, high, Kind::Float),
        };
        let least = if self.low > 0.0 { self.low } else { (-self.high).max(0.0) };
        match operation {
            Unary::Negate => rising(|x| -x, same),
            Unary::Abs => Self::spanning(&[least, self.size()], same),
            Unary::Square => Self::spanning(&[least * least, self.size() * self.size()], same),
            Unary::Sign => rising(|x| if x == 0.0 { 0.0 } else { x.signum() }, int),
            Unary::Truncate => rising(f64::trunc, int),
            Unary::Floor => rising(f64::floor, int),
            Unary::FractionalPart if self.is_whole() => Self::between(0.0, 0.0, Kind::Float),
            Unary::FractionalPart => exactly(f64::fract, -1.0, 1.0),
            Unary::Reciprocal => {
                Self { kinds: bit(Kind::Fraction), ..Self::of(Constant::int(1)).binary(Binary::Divide, self) }
            }
            Unary::Root => exactly(f64::sqrt, 0.0, self.size().sqrt() + 1.0),
            Unary::Exp => exactly(f64::exp, 0.0, LIMIT),
            Unary::Ln => exactly(f64::ln, -300.0, 300.0),
            Unary::Lg => exactly(f64::log10, -100.0, 100.0),
            Unary::Sin => exactly(f64::sin, -2.0, 2.0),
            Unary::Cos => exactly(f64::cos, -2.0, 2.0),
            Unary::Tan => exactly(f64::tan, -LIMIT, LIMIT),
            Unary::Asin => exactly(f64::asin, -2.0, 2.0),
            Unary::Acos => exactly(f64::acos, 0.0, 4.0),
            Unary::Atan => exactly(f64::atan, -2.0, 2.0),
            Unary::Length => Self::between(0.0, LIMIT, Kind::Int),
            Unary::As(kind) => Self { kinds: bit(kind), ..self },
            Unary::Ord => Self { kinds: int, ..self },
            Unary::Checked => self.stored(),
            Unary::Address | Unary::Following | Unary::Preceding => unreachable!("the object tier follows no ranges"),
            Unary::Watched(_) => self,
        }
    }

    pub fn binary(self, operation: Binary, other: Self) -> Self {
        if self.is_nothing() || other.is_nothing() {
            return Self::NOTHING;
        }
        let kinds = self.arithmetic_kinds(other);
        let corners = |function: fn(f64, f64) -> f64, kinds| {
            let pairs =
                [(self.low, other.low), (self.low, other.high), (self.high, other.low), (self.high, other.high)];
            Self::spanning(&pairs.map(|(a, b)| function(a, b)), kinds)
        };
        let has_no_zero = other.low > 0.0 || other.high < 0.0;
        match operation {
            Binary::Add => corners(|a, b| a + b, kinds),
            Binary::Subtract => corners(|a, b| a - b, kinds),
            Binary::Multiply => corners(|a, b| a * b, kinds),
            Binary::Divide if has_no_zero => corners(|a, b| a / b, bit(Kind::Float)),
            Binary::Divide => {
                let most = if other.is_whole() { self.size() } else { VAST };
                Self::between(if self.low >= 0.0 && other.low >= 0.0 { 0.0 } else { -most }, most, Kind::Float)
            }
            Binary::FloorDivide => Self { kinds, ..self.binary(Binary::Divide, other).unary(Unary::Floor) },
            Binary::Modulo if has_no_zero && self.low == self.high && other.low == other.high => {
                let rest = self.low % other.low;
                Self::spanning(&[if rest * other.low < 0.0 { rest + other.low } else { rest }], kinds)
            }
            Binary::Modulo => {
                let gap = if kinds & NOT_WHOLE == 0 { 1.0 } else { 0.0 };
                Self::spanning(&[(other.low + gap).min(0.0), (other.high - gap).max(0.0)], kinds)
            }
        }
    }
}

/// Works out an operation on constants, unless it would fail or the types are wrong for it.
pub fn fold(expr: Expr) -> Expr {
    let number = |operand: &Expr| match operand {
        Expr::Constant(constant) if constant.kind != Kind::Character => Some(Fact::of(*constant)),
        _ => None,
    };
    let fact = match &expr {
        Expr::Unary(Unary::Ord, letter) => match **letter {
            Expr::Constant(Constant { value, kind: Kind::Character }) => Some(Fact::between(value, value, Kind::Int)),
            _ => None,
        },
        Expr::Unary(Unary::As(Kind::Int), operand) => {
            number(operand).filter(|fact| fact.is_whole()).map(|fact| fact.unary(Unary::Truncate))
        }
        Expr::Unary(Unary::Reciprocal, divisor)
        | Expr::Binary(Binary::Divide | Binary::FloorDivide | Binary::Modulo, _, divisor)
            if divisor.constant() == Some(0.0) =>
        {
            None
        }
        Expr::Unary(operation, operand) => number(operand).map(|operand| operand.unary(*operation)),
        Expr::Binary(operation, left, right) => number(left).zip(number(right)).map(|(a, b)| a.binary(*operation, b)),
        _ => None,
    };
    fact.and_then(Fact::constant).map_or(expr, Expr::Constant)
}

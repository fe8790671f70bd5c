//! The trigonometric functions and their inverses.

use super::basic::{Division, is_within_half};
use super::fraction::Fraction;
use super::powers::CONSTANT_CYCLES;
use super::value::{Answer, Refused, Value, Work};
use crate::machine::Angle;

const HALF_PI: Value = Value::new(0x1570_7963, 0);
const NINETY: Value = Value::new(0x9000_0000, 1);
const DEGREES_IN_A_RADIAN: Value = Value::new(0x5729_5780, 1);
const DEGREES_IN_A_GRAD: Value = Value::new(0x9000_0000, -1);

/// The magnitude of an angle, as whole quarter turns and a signed rest.
struct Reduced {
    quarters: u64,
    rest_is_negative: bool,
    /// The cotangent of the rest's magnitude, or `None` if the rest is zero.
    cotangent: Option<Value>,
}

/// An arctangent as the angle to the nearer axis.
struct Slope {
    /// Whether that is the vertical axis.
    steep: bool,
    angle: Value,
}

impl Work {
    pub fn sin(&mut self, x: Value, unit: Angle) -> Answer {
        let reduced = self.reduce(x.abs(), unit)?;
        self.sine(&reduced, x.negative)
    }

    pub fn cos(&mut self, x: Value, unit: Angle) -> Answer {
        let reduced = self.reduce(x.abs(), unit)?;
        self.sine(&Reduced { quarters: reduced.quarters + 1, ..reduced }, false)
    }

    pub fn tan(&mut self, x: Value, unit: Angle) -> Answer {
        let Reduced { quarters, rest_is_negative, cotangent } = self.reduce(x.abs(), unit)?;
        let odd = quarters % 2 == 1;
        let tangent = match (cotangent, odd) {
            (None, true) => return Err(Refused),
            (None, false) => Value::ZERO,
            (Some(cotangent), true) => cotangent,
            (Some(cotangent), false) => self.divide(Value::ONE, cotangent)?,
        };
        Ok(tangent.with_sign(x.negative ^ rest_is_negative ^ odd))
    }

    fn reduce(&mut self, x: Value, unit: Angle) -> Answer<Reduced> {
        let letters_are_safe = unit != Angle::Degrees && (1..=8).contains(&x.digits.first());
        self.doubt_if(!x.is_in_range() || x.digits.has_letters() && !letters_are_safe);
        if x.exponent >= 10 {
            return Err(Refused);
        }
        let x = if unit == Angle::Grads { self.multiply(DEGREES_IN_A_GRAD, x) } else { x };
        self.spend(if x.is_zero() { 8 } else { 31 } + CONSTANT_CYCLES);
        let quarter = if unit == Angle::Radians { HALF_PI } else { NINETY };
        let (quarters, rest_is_negative, rest) = self.divide_by_quarter(x, quarter)?;
        let rest = if unit == Angle::Radians { rest } else { self.divide(rest, DEGREES_IN_A_RADIAN)? };
        let cotangent = if rest.is_zero() {
            None
        } else {
            let t = self.divide(Value::ONE, rest)?;
            Some(self.continued_fraction(Fraction::Cot, t)?)
        };
        Ok(Reduced { quarters, rest_is_negative, cotangent })
    }

    /// Gives the quotient, the remainder's sign and its magnitude. The division is exact, in fixed point.
    fn divide_by_quarter(&mut self, x: Value, quarter: Value) -> Answer<(u64, bool, Value)> {
        let Ok(places) = u32::try_from(x.exponent - quarter.exponent) else {
            return Ok((0, false, self.normalise(false, x.digits, x.exponent)));
        };
        let mut division = Division::of(x.digits.shifted_left(1));
        if places > 0 || !is_within_half(x.digits, false, quarter.digits) {
            division = self.long_division(Division::of(x.digits), quarter.digits, places + 1)?;
        }
        let Division { quotient, mut remainder, mut overshot } = division;
        let mut quarters = quotient.to_integer() + u64::from(overshot);
        // From 50° up, the next quarter is taken instead.
        if quarter == NINETY && (remainder.top() >= 5) != overshot {
            let ninety = NINETY.digits.shifted_left(1);
            (remainder, overshot, quarters) = if overshot {
                let (sum, carry) = remainder.carrying_add(ninety);
                (sum, !carry, quarters.saturating_sub(1))
            } else {
                let (difference, borrow) = remainder.borrowing_sub(ninety);
                (difference, borrow, quarters + 1)
            };
        }
        Ok((quarters, overshot, self.normalise(false, remainder.negated_if(overshot), quarter.exponent - 1)))
    }

    /// With d the cotangent, the rest's sine is 1 / √(1 + d²) and its cosine d / √(1 + d²).
    fn sine(&mut self, reduced: &Reduced, negated: bool) -> Answer {
        let odd = reduced.quarters % 2 == 1;
        let (d, side) = match reduced.cotangent {
            Some(d) => (d, if odd { d } else { Value::ONE }),
            None => (Value::ZERO, if odd { Value::ONE } else { Value::ZERO }),
        };
        let square = self.multiply(d, d);
        let sum = self.add(Value::ONE, square);
        let hypotenuse = self.square_root(sum)?;
        let negative = negated ^ (reduced.quarters % 4 >= 2) ^ (reduced.rest_is_negative && !odd);
        let sine = self.divide(side.with_sign(negative), hypotenuse)?;
        // A huge d² gives a root whose exponent is out by 100, which is put right here.
        Ok(sine.with_exponent(-(-sine.exponent).rem_euclid(100)))
    }

    pub fn arctan(&mut self, x: Value, unit: Angle) -> Answer {
        self.doubt_if(!x.is_in_range() || !(x.is_normal() || x.is_zero()));
        let slope = self.slope(x.abs(), unit)?;
        if slope.steep && x.negative && x.exponent >= 8 {
            // So large an operand skips the continued fraction, and with it the loss of its sign.
            return Ok(self.quarters_less(1, slope.angle.negated(), unit).negated());
        }
        Ok(self.signed_angle(&slope, x.negative, unit))
    }

    pub fn arcsin(&mut self, x: Value, unit: Angle) -> Answer {
        let slope = self.slope_of_sine(x.abs(), unit)?;
        Ok(self.signed_angle(&slope, x.negative, unit))
    }

    pub fn arccos(&mut self, x: Value, unit: Angle) -> Answer {
        let Slope { steep, angle } = self.slope_of_sine(x.abs(), unit)?;
        Ok(match (x.negative, steep) {
            (false, true) => self.unrounded(angle, unit),
            (false, false) => self.quarters_plus(1, angle.negated(), unit),
            (true, true) => self.quarters_plus(2, angle.negated(), unit),
            (true, false) => self.quarters_plus(1, angle, unit),
        })
    }

    fn signed_angle(&mut self, slope: &Slope, negative: bool, unit: Angle) -> Value {
        let Slope { steep, angle } = *slope;
        match (negative, steep) {
            (false, false) => self.unrounded(angle, unit),
            (false, true) => self.quarters_plus(1, angle.negated(), unit),
            (true, false) => self.quarters_plus(0, angle.negated(), unit),
            (true, true) => self.quarters_less(1, angle, unit).negated(),
        }
    }

    fn slope_of_sine(&mut self, sine: Value, unit: Angle) -> Answer<Slope> {
        self.spend(9);
        self.doubt_if(sine.exponent >= 200);
        let square = self.multiply(sine, sine);
        let difference = self.subtract(Value::ONE, square);
        let cosine = self.square_root(difference)?;
        // Letters can make the square of a large number small.
        self.doubt_if(sine.digits.has_letters() && sine.exponent >= 0);
        if cosine.is_zero() {
            self.spend(20);
            return Ok(Slope { steep: true, ..self.slope(Value::ZERO, unit)? });
        }
        let tangent = self.divide(sine, cosine)?;
        self.slope(tangent, unit)
    }

    fn slope(&mut self, tangent: Value, unit: Angle) -> Answer<Slope> {
        self.spend(22 + CONSTANT_CYCLES);
        let steep = tangent.exponent >= 0 && !tangent.is_zero();
        let mut angle = Value::ZERO;
        if !tangent.is_zero() {
            let t = if steep { tangent } else { self.divide(Value::ONE, tangent)? };
            let fraction = self.continued_fraction(Fraction::Arctan, t)?;
            angle = self.divide(Value::ONE, fraction)?;
        }
        if unit == Angle::Grads {
            angle = self.divide(angle, DEGREES_IN_A_GRAD)?;
        }
        if unit != Angle::Radians {
            angle = self.multiply(DEGREES_IN_A_RADIAN, angle);
        }
        Ok(Slope { steep, angle })
    }

    /// An angle that needs no quarter turn keeps all its digits. Zero degrees comes out as 00.
    fn unrounded(&mut self, angle: Value, unit: Angle) -> Value {
        if angle.is_zero() { self.floating_angle(0, unit) } else { self.normalise(false, angle.digits, angle.exponent) }
    }

    fn floating_angle(&mut self, count: i64, unit: Angle) -> Value {
        let angle = self.floating_point(count, 0);
        angle.with_exponent(angle.exponent + fixed_quarter(unit).1)
    }

    /// Quarter turns plus an angle that is first rounded down, in fixed point.
    fn quarters_plus(&mut self, quarters: i64, angle: Value, unit: Angle) -> Value {
        let (quarter, exponent) = fixed_quarter(unit);
        let angle = self.fixed_point(angle, exponent);
        self.floating_angle(quarters * quarter + angle, unit)
    }

    /// Quarter turns less an angle that is first rounded down, in fixed point.
    fn quarters_less(&mut self, quarters: i64, angle: Value, unit: Angle) -> Value {
        let (quarter, exponent) = fixed_quarter(unit);
        let angle = self.fixed_point(angle, exponent);
        self.floating_angle(quarters * quarter - angle, unit)
    }
}

/// A quarter turn in fixed point, and the exponent that goes with it.
fn fixed_quarter(unit: Angle) -> (i64, i32) {
    match unit {
        Angle::Radians => (HALF_PI.digits.to_integer() as i64, 0),
        Angle::Degrees => (90_000_000, 1),
        Angle::Grads => (100_000_000, 1),
    }
}

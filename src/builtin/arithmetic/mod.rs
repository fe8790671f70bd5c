//! Every instruction that calculates, as plain decimal rules that give the chips' digits.
//!
//! `docs/arithmetic.md` describes the rules and how closely they match.

mod basic;
mod blue;
mod digits;
mod fraction;
mod minutes;
mod ordinary;
mod powers;
mod root;
mod trigonometry;
mod value;

use serde::{Deserialize, Serialize};

use self::blue::Blue;
use self::digits::Digits;
use self::value::{Answer, Refused, Value, Work};
use super::ring::Ring;
use crate::machine::{Angle, Model, Number, Opcode};

const PI: Number = Number::new(false, 0x3141_5926, 0);

/// How long the control chip waits for an answer before it shows ЕГГОГ. A refusal is just such a silence.
const TIMEOUT_CYCLES: u32 = 2536;
/// The control chip never takes fewer turns of the ring than this over such a step.
const LEAST_TURNS: u32 = 8;

/// What the arithmetic remembers between instructions. The default is the state at power-on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arithmetic {
    /// The mantissa that `К СЧ` starts from, unless there is no knowing what the chips would have there.
    seed: Option<Number>,
}

impl Default for Arithmetic {
    fn default() -> Self {
        Self { seed: Some(Number::ZERO) }
    }
}

/// How an instruction went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The operands were refused: a program stops, and the tube shows ЕГГОГ. An overflow is no refusal.
    pub error: bool,
    /// False if the chips might have done something else.
    pub exact: bool,
    /// The time that the step adds to a running program on the chips.
    pub cycles: u32,
}

impl Arithmetic {
    /// Whether [`Self::execute`] takes this instruction.
    pub const fn handles(opcode: Opcode) -> bool {
        matches!(opcode.0, 0x10..=0x13 | 0x15..=0x1E | 0x20..=0x24 | 0x26 | 0x2A | 0x30..=0x3B)
    }

    pub const fn with_seed(seed: Number) -> Self {
        Self { seed: Some(seed) }
    }

    /// What `К СЧ` starts from, or zero if that is not known.
    pub fn seed_or_zero(self) -> Number {
        self.seed.unwrap_or_default()
    }

    /// Carries out an instruction on X, Y, Z, T and X1, with every lift and drop.
    #[inline(always)]
    pub fn execute(&mut self, opcode: Opcode, stack: &mut [Number; 5], angle: Angle, model: Model) -> Outcome {
        let [x, y, z, t, _] = *stack;
        let (result, work) = match (opcode.0, model) {
            (..=0x13, _) if let Some((result, work)) = ordinary::two_operands(opcode, y, x) => {
                ([result, z, t, t, x], work)
            }
            (0x31, Model::Mk61) if !has_false_marker([x]) => {
                self.seed = Some(Number::from_nibbles(0, y.mantissa(), 0));
                ([blue::absolute(x), y, z, t, x], 0)
            }
            (0x34, Model::Mk61) if let Some((result, scratch, work)) = ordinary::whole_part(x) => {
                self.seed = Some(Number::from_nibbles(0, scratch, 0));
                ([result, y, z, t, x], work)
            }
            _ => return self.execute_by_the_rules(opcode, stack, angle, model),
        };
        *stack = result;
        Outcome { error: false, exact: !has_false_marker([y, z, t]), cycles: step_cycles(work, model) }
    }

    fn execute_by_the_rules(&mut self, opcode: Opcode, stack: &mut [Number; 5], angle: Angle, model: Model) -> Outcome {
        let [x, y, z, t, _] = *stack;
        let mut work = Work::START;
        let answer = match (opcode.0, model) {
            (0x10..=0x13, _) => work.two_operands(opcode, y, x).map(|result| [result.into(), z, t, t, x]),
            (0x20, _) => Ok([PI, x, y, z, x]),
            (..=0x24, _) => work.function(opcode, y, x, angle).map(|result| [result, y, z, t, x]),
            (_, Model::Mk61) => self.blue_function(&mut work, opcode, y, x).map(|result| [result, y, z, t, x]),
            (_, Model::Mk54) => Err(Refused),
        };
        // A chip that is merely slow carries on after the error, which these rules do not follow.
        work.doubt_if(work.cycles > Work::SURELY_IN_TIME);
        let answer = if work.is_too_late() { Err(Refused) } else { answer };
        work.doubt_if(has_false_marker([x, y, z, t]));
        *stack = answer.unwrap_or([x, y, z, t, x]);
        let cycles = if answer.is_ok() { step_cycles(work.cycles, model) } else { TIMEOUT_CYCLES };
        Outcome { error: answer.is_err(), exact: work.exact, cycles }
    }

    fn blue_function(&mut self, work: &mut Work, opcode: Opcode, y: Number, x: Number) -> Answer<Number> {
        let mut blue = Blue { work, scratch: self.seed.map(|seed| Digits(seed.mantissa().into())) };
        let answer = blue.function(opcode, y, x);
        self.seed = blue.scratch.map(|scratch| Number::new(false, scratch.0 as u32, 0));
        answer
    }
}

/// The chips take a number that starts with F for the mark by which they find their place in the ring.
#[inline]
fn has_false_marker<const N: usize>(numbers: [Number; N]) -> bool {
    numbers.iter().any(|number| number.mantissa() >= 0xF000_0000)
}

/// With the time to pass the operands to a chip and its answer back. They move only as the ring comes round.
#[inline(always)]
fn step_cycles(work: u32, model: Model) -> u32 {
    let (ring, handover) = (Ring::of(model), if model == Model::Mk61 { 72 } else { 60 });
    ring.with_wait(handover + work).max(LEAST_TURNS * ring.turn())
}

impl Work {
    fn two_operands(&mut self, opcode: Opcode, y: Number, x: Number) -> Answer {
        let (y, x) = (self.read(y), self.read(x));
        match opcode.0 {
            0x10 => Ok(self.add(y, x)),
            0x11 => Ok(self.subtract(y, x)),
            0x12 => Ok(self.multiply(y, x)),
            _ => self.divide(y, x),
        }
    }

    /// The functions printed in yellow.
    fn function(&mut self, opcode: Opcode, y: Number, x: Number, angle: Angle) -> Answer<Number> {
        self.spend(2);
        let x = self.read(x);
        let result = match opcode.0 {
            0x15 => return self.ten_to_the(x),
            0x16 => return self.exp(x),
            0x17 => self.lg(x),
            0x18 => self.ln(x),
            0x19 => self.arcsin(x, angle),
            0x1A => self.arccos(x, angle),
            0x1B => self.arctan(x, angle),
            0x1C => self.sin(x, angle),
            0x1D => self.cos(x, angle),
            0x1E => self.tan(x, angle),
            0x21 => self.square_root(x),
            0x22 => Ok(self.multiply(x, x)),
            0x23 => self.divide(Value::ONE, x),
            _ => {
                let y = self.read(y);
                return self.power(y, x);
            }
        };
        result.map(Number::from)
    }
}

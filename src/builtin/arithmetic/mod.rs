//! Every instruction that calculates, as plain decimal rules that give the chips' digits.
//!
//! `docs/arithmetic.md` describes the rules and how closely they match.

mod basic;
mod blue;
mod digits;
mod fraction;
mod minutes;
mod powers;
mod root;
mod trigonometry;
mod value;

use serde::{Deserialize, Serialize};

use self::blue::Blue;
use self::digits::Digits;
use self::value::{Answer, Refused, Value, Work};
use crate::chips::board::Board;
use crate::chips::layout::{read_number, write_number};
use crate::machine::{Angle, Model, Number, Opcode};

const PI: Number = Number::new(false, 0x3141_5926, 0);

/// ИК1306, and the lane of its `ST` that `К СЧ` starts from.
const BLUE_CHIP: usize = 2;
const SCRATCH_LANE: usize = 1;

/// How long the control chip waits for an answer before it shows ЕГГОГ. A refusal is just such a silence.
const TIMEOUT_CYCLES: u32 = 2536;
/// The time to pass the operands to a chip and its answer back.
const HANDOVER_CYCLES: u32 = 72;
/// The control chip never takes fewer turns of the ring than this over such a step.
const LEAST_TURNS: u32 = 8;

/// What the arithmetic remembers between instructions. The default is the state at power-on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arithmetic {
    /// What `К СЧ` starts from. Only the mantissa is kept.
    seed: Number,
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

    /// Takes over from idle chips.
    pub fn from_board(board: &Board) -> Self {
        Self { seed: Number::new(false, read_number(&board.chips[BLUE_CHIP].st, SCRATCH_LANE).mantissa(), 0) }
    }

    /// Hands over to idle chips.
    pub fn write_to(self, board: &mut Board) {
        write_number(&mut board.chips[BLUE_CHIP].st, SCRATCH_LANE, self.seed);
    }

    /// Carries out an instruction on X, Y, Z, T and X1, with every lift and drop.
    pub fn execute(&mut self, opcode: Opcode, stack: &mut [Number; 5], angle: Angle, model: Model) -> Outcome {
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
        work.doubt_if(work.cycles > 2300);
        let answer = if work.cycles > 2430 { Err(Refused) } else { answer };
        *stack = answer.unwrap_or([x, y, z, t, x]);
        // Operands and results move only as the ring comes round.
        let turn = model.registers() as u32;
        let cycles = match answer {
            Ok(_) => (HANDOVER_CYCLES + work.cycles).div_ceil(turn).max(LEAST_TURNS) * turn,
            Err(Refused) => TIMEOUT_CYCLES,
        };
        Outcome { error: answer.is_err(), exact: work.exact, cycles }
    }

    fn blue_function(&mut self, work: &mut Work, opcode: Opcode, y: Number, x: Number) -> Answer<Number> {
        let mut scratch = Digits(self.seed.mantissa().into());
        let answer = Blue { work, scratch: &mut scratch }.function(opcode, y, x);
        self.seed = Number::from_nibbles(0, scratch.0 as u32, 0);
        answer
    }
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

impl Blue<'_> {
    fn function(&mut self, opcode: Opcode, y: Number, x: Number) -> Answer<Number> {
        if let 0x31 | 0x32 | 0x37..=0x3A = opcode.0 {
            *self.scratch = match opcode.0 {
                0x39 => Digits(self.scratch.shifted_left(1).0 | u64::from(y.mantissa() & 0xF)).mantissa(),
                _ => Digits(y.mantissa().into()),
            };
            return Ok(match opcode.0 {
                0x31 => blue::magnitude(x),
                0x32 => blue::sign(x),
                0x37 => blue::logic(x.mantissa() & y.mantissa()),
                0x38 => blue::logic(x.mantissa() | y.mantissa()),
                0x39 => blue::logic(x.mantissa() ^ y.mantissa()),
                _ => blue::logic(!x.mantissa()),
            });
        }
        let result = match opcode.0 {
            0x3B => self.random(y.into(), x.into()),
            _ => {
                let x = self.work.read(x);
                if let 0x26 | 0x2A = opcode.0 { *self.scratch = Digits(y.mantissa().into()); }
                match opcode.0 {
                    0x26 => self.minutes_to_decimal(x)?,
                    0x2A => self.seconds_to_decimal(x)?,
                    0x30 => self.to_seconds(x),
                    0x33 => self.to_minutes(x),
                    0x34 => self.whole_part(x),
                    0x35 => self.fractional_part(x),
                    _ => {
                        let y = self.work.read(y);
                        self.maximum(y, x)
                    }
                }
            }
        };
        Ok(if result.is_zero() { result.with_exponent(0) } else { result }.into())
    }
}

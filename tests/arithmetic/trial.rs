//! Puts one operation to a calculator and reads everything that it leaves behind.

use std::fmt;

use mk61::{Address, Angle, Calculator, Engine, Halt, Key, Model, Number, Opcode};

use crate::common::PATIENCE;

const ROTATE: u8 = 0x25;
const STORE_0: u8 = 0x40;
const CLEAR: u8 = 0x0D;
const STOP: u8 = 0x50;
const RANDOM: Opcode = Opcode(0x3B);
const SECONDS_TO_DECIMAL: Opcode = Opcode(0x2A);
const Z: Number = Number::new(false, 0x3333_3333, 3);

#[rustfmt::skip]
const NAMES: [(u8, &str); 33] = [
    (0x10, "+"), (0x11, "−"), (0x12, "×"), (0x13, "÷"), (0x20, "π"), (0x21, "√"), (0x22, "x²"), (0x23, "1/x"),
    (0x15, "10ˣ"), (0x16, "eˣ"), (0x17, "lg"), (0x18, "ln"), (0x24, "xʸ"),
    (0x1C, "sin"), (0x1D, "cos"), (0x1E, "tg"), (0x19, "arcsin"), (0x1A, "arccos"), (0x1B, "arctg"),
    (0x26, "°′→°"), (0x2A, "°′″→°"), (0x33, "°→°′"), (0x30, "°→°′″"), (0x31, "abs"), (0x32, "ЗН"), (0x34, "[x]"),
    (0x35, "{x}"), (0x36, "max"), (0x37, "∧"), (0x38, "∨"), (0x39, "⊕"), (0x3A, "ИНВ"), (0x3B, "СЧ"),
];

/// An instruction, with the position of the angle switch.
#[derive(Clone, Copy, Debug)]
pub struct Operation {
    pub opcode: Opcode,
    pub angle: Angle,
    name: &'static str,
}

impl Operation {
    /// Every one, with the trigonometric functions in each unit.
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.into_iter().flat_map(|(code, name)| {
            let in_unit = move |angle| Self { opcode: Opcode(code), angle, name };
            Angle::ALL.into_iter().map(in_unit).filter(|each| each.takes_angle() || each.angle == Angle::Radians)
        })
    }

    fn takes_angle(self) -> bool {
        matches!(self.opcode.0, 0x19..=0x1E)
    }

    fn is_blue(self) -> bool {
        self.opcode.0 > ROTATE
    }

    /// Differs from one operation to the next.
    pub fn seed(self) -> u64 {
        3 * u64::from(self.opcode.0) + self.angle as u64
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        if self.takes_angle() { write!(f, ",{}", self.angle.name()) } else { Ok(()) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// In a program, which keeps the result just as the arithmetic gave it.
    Program,
    Keys,
}

/// What an operation left behind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Findings {
    pub error: bool,
    /// X, Y, Z, T and X1.
    pub stack: [Number; 5],
    /// What `К СЧ` gives straight after a blue function, which shows the state that they share.
    pub next_random: Option<Number>,
}

#[derive(Clone)]
pub struct Bench {
    pub calculator: Calculator,
    /// The time that the operations took, without the steps around them.
    pub cycles: u64,
    frame_cycles: u64,
}

impl Bench {
    pub fn new(model: Model, engine: &Engine) -> Self {
        let mut bench = Self { calculator: Calculator::new(model, engine), cycles: 0, frame_cycles: 0 };
        bench.frame_cycles = bench.run(&[ROTATE, STORE_0, CLEAR, STOP], Number::ZERO, Number::ZERO);
        bench
    }

    pub fn try_out(&mut self, operation: Operation, way: Way, y: Number, x: Number) -> Findings {
        self.calculator.set_angle(operation.angle);
        if way == Way::Program {
            let cycles = self.run(&[ROTATE, operation.opcode.0, STORE_0, CLEAR, STOP], y, x);
            // The long wait before ЕГГОГ would swamp the figure.
            self.cycles += if self.shows_error() { 0 } else { cycles - self.frame_cycles };
        } else {
            assert!(self.calculator.edit(|memory| memory.stack = [x, y, Z, Number::ZERO, Z]));
            self.key_in(operation.opcode);
        }
        let (error, memory) = (self.shows_error(), self.calculator.memory());
        let mut stack = memory.stack;
        if way == Way::Program && !error {
            stack[0] = memory.registers[0];
        }
        // The built-in engine owns up to not knowing that state after this one refusal.
        let unknown = error && operation.opcode == SECONDS_TO_DECIMAL;
        let next_random = (operation.is_blue() && self.calculator.model() == Model::Mk61 && !unknown).then(|| {
            assert!(self.calculator.edit(|memory| memory.stack[..2].fill(Number::ZERO)));
            self.key_in(RANDOM);
            self.calculator.memory().stack[0]
        });
        Findings { error, stack, next_random }
    }

    /// Gives the time taken. The operands come round from Y and Z, so that the display never touches them.
    fn run(&mut self, program: &[u8], y: Number, x: Number) -> u64 {
        assert!(self.calculator.edit(|memory| {
            memory.stack = [Number::ZERO, x, y, Z, Z];
            memory.program[..program.len()].copy_from_slice(program);
            memory.counter = Address(0);
        }));
        let start = self.calculator.cycles();
        assert_eq!(self.calculator.tap(Key::RunStop, PATIENCE), Halt::Settled);
        (self.calculator.cycles() - start).0
    }

    fn key_in(&mut self, opcode: Opcode) {
        for key in opcode.keys().unwrap() {
            assert_eq!(self.calculator.tap(key, PATIENCE), Halt::Settled);
        }
    }

    fn shows_error(&self) -> bool {
        self.calculator.display().to_string().replace('.', "").contains("EГГ0Г")
    }
}

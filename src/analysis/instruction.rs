//! What each code does to the stack, the registers and the counter.

use crate::builtin::{Builtin, indirect};
pub(crate) use crate::machine::code;
use crate::machine::{Model, Number, Opcode, Register, StackRegister};

/// Places in the stack, in the order of [`StackRegister::ALL`].
pub const X: usize = 0;
pub const Y: usize = 1;
pub const Z: usize = 2;
pub const T: usize = 3;
pub const X1: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instruction {
    Digit(u8),
    Point,
    Negate,
    Exponent,
    Clear,
    Enter,
    LastX,
    /// `+`, `−`, `×` and `÷`, which drop the stack.
    Arithmetic(u8),
    /// A function of X.
    Function(u8),
    /// A function of X and Y, which leaves Y where it is.
    FunctionOfBoth(u8),
    Pi,
    Random,
    Swap,
    Roll,
    /// Always ЕГГОГ.
    Refused,
    Nothing,
    /// No keys give these three: `1F`, `2F` and `3F`; `3E`; and `F0` to `FF`.
    SaveX,
    CopyY,
    ShowX,
    Store(Register),
    Recall(Register),
    StoreThrough(Pointer),
    RecallThrough(Pointer),
    Stop,
    Return,
    Hang,
    /// Its address is in the register, if there is one, and otherwise in the next cell.
    Jump(When, Option<Pointer>),
}

/// When a jump is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Always,
    Call,
    Unless(Test),
    /// Until the register has been counted down.
    Counting(Register),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    NotZero,
    NotNegative,
    Negative,
    Zero,
}

/// A register that is used as an address or an index, which changes it first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pointer {
    pub register: Register,
    /// The code's last digit. Register names wrap round, and it is the name that decides the counting.
    name: u8,
}

impl Pointer {
    /// What each use adds to the register.
    pub const fn change(self) -> i32 {
        indirect::change(self.name)
    }

    /// What a register that held `number` holds after the use.
    pub fn used(self, number: Number) -> Number {
        indirect::modified(number, self.name)
    }

    pub fn step_for(self, number: Number) -> usize {
        indirect::address(self.used(number)).step()
    }

    pub fn register_for(self, number: Number, model: Model) -> Register {
        named_register(indirect::register(self.used(number)), model)
    }
}

pub fn named_register(name: u8, model: Model) -> Register {
    Register::new(usize::from(name) % model.registers()).expect("no model has more than 15 registers")
}

impl Test {
    /// The digit that names it, in direct and indirect jumps alike.
    pub const fn digit(self) -> u8 {
        match self {
            Self::NotZero => 0x7,
            Self::NotNegative => 0x9,
            Self::Negative => 0xC,
            Self::Zero => 0xE,
        }
    }

    fn named(digit: u8) -> Option<Self> {
        [Self::NotZero, Self::NotNegative, Self::Negative, Self::Zero].into_iter().find(|test| test.digit() == digit)
    }

    pub const fn opposite(self) -> Self {
        match self {
            Self::NotZero => Self::Zero,
            Self::NotNegative => Self::Negative,
            Self::Negative => Self::NotNegative,
            Self::Zero => Self::NotZero,
        }
    }

    pub const fn sign(self) -> &'static str {
        match self {
            Self::NotZero => "≠",
            Self::NotNegative => "≥",
            Self::Negative => "<",
            Self::Zero => "=",
        }
    }
}

impl When {
    /// The code of this jump with an address cell.
    pub const fn direct(self) -> u8 {
        match self {
            Self::Always => code::JUMP,
            Self::Call => code::CALL,
            Self::Unless(test) => 0x50 | test.digit(),
            Self::Counting(register) => [0x5D, 0x5B, 0x58, 0x5A][register.index()],
        }
    }

    /// The code of this jump through a register. A loop has none.
    pub const fn through(self, register: Register) -> Option<u8> {
        let stem = match self {
            Self::Always => 0x8,
            Self::Call => 0xA,
            Self::Unless(test) => test.digit(),
            Self::Counting(_) => return None,
        };
        Some(stem << 4 | register.index() as u8)
    }
}

impl Instruction {
    pub fn of(code: u8, model: Model) -> Self {
        let (high, low) = (code >> 4, code & 0xF);
        let pointer = Pointer { register: named_register(low, model), name: low };
        let counting = |name| Self::Jump(When::Counting(named_register(name, model)), None);
        match code {
            0x00..=0x09 => Self::Digit(code),
            code::POINT => Self::Point,
            code::NEGATE => Self::Negate,
            code::EXPONENT => Self::Exponent,
            code::CLEAR => Self::Clear,
            code::ENTER => Self::Enter,
            code::LAST_X => Self::LastX,
            code::ADD..=code::DIVIDE => Self::Arithmetic(code),
            code::SWAP => Self::Swap,
            0x1F | 0x2F | 0x3F => Self::SaveX,
            0x20 => Self::Pi,
            0x15..=0x23 => Self::Function(code),
            code::POWER => Self::FunctionOfBoth(code),
            code::ROTATE => Self::Roll,
            0x26..=0x3E if model == Model::Mk54 => Self::Refused,
            0x26 | 0x2A | 0x30..=0x35 | 0x3A => Self::Function(code),
            0x3D => Self::Function(0x2A),
            0x36..=0x39 => Self::FunctionOfBoth(code),
            0x3B => Self::Random,
            0x3E => Self::CopyY,
            0x27..=0x3C => Self::Refused,
            0x40..=0x4F => Self::Store(pointer.register),
            0x50 => Self::Stop,
            code::JUMP => Self::Jump(When::Always, None),
            code::RETURN => Self::Return,
            code::CALL => Self::Jump(When::Call, None),
            0x54..=0x56 => Self::Nothing,
            0x58 => counting(2),
            0x5A => counting(3),
            0x5B => counting(1),
            0x5D => counting(0),
            0x57..=0x5F => Test::named(low).map_or(Self::Hang, |test| Self::Jump(When::Unless(test), None)),
            0x60..=0x6F => Self::Recall(pointer.register),
            0x80..=0x8F => Self::Jump(When::Always, Some(pointer)),
            0xA0..=0xAF => Self::Jump(When::Call, Some(pointer)),
            0xB0..=0xBF => Self::StoreThrough(pointer),
            0xD0..=0xDF => Self::RecallThrough(pointer),
            0x70..=0xFF => Test::named(high).map_or(Self::ShowX, |test| Self::Jump(When::Unless(test), Some(pointer))),
        }
    }

    /// How many cells it takes: a jump has its address, and the cell after a refusal is fetched and lost.
    pub const fn size(self) -> usize {
        if matches!(self, Self::Jump(_, None) | Self::Refused) { 2 } else { 1 }
    }

    /// For each place of the stack, the place that its number comes from, or `None` for the result.
    ///
    /// `lifts` is whether a digit would push the stack up.
    pub const fn sources(self, lifts: bool) -> [Option<usize>; 5] {
        let [x, y, z, t, x1] = [Some(X), Some(Y), Some(Z), Some(T), Some(X1)];
        match self {
            Self::Digit(_) if lifts => [None, x, y, z, x1],
            Self::Recall(_) | Self::RecallThrough(_) => [None, x, y, z, x1],
            Self::Digit(_) | Self::Point | Self::Negate | Self::Exponent | Self::Clear => [None, y, z, t, x1],
            Self::Enter => [x, x, y, z, x1],
            Self::LastX => [x1, x, y, z, x1],
            Self::Arithmetic(_) => [None, z, t, t, x],
            Self::Function(_) | Self::FunctionOfBoth(_) | Self::Random => [None, y, z, t, x],
            Self::Pi => [None, x, y, z, x],
            Self::Swap => [y, x, z, t, x],
            Self::Roll => [y, z, t, x, x],
            Self::SaveX | Self::Refused => [x, y, z, t, x],
            Self::CopyY => [y, y, z, t, x],
            _ => [x, y, z, t, x1],
        }
    }

    /// The stack after it. `result` is ignored if it only moves numbers about.
    pub fn moved<V: Copy>(self, stack: [V; 5], lifts: bool, result: V) -> [V; 5] {
        self.sources(lifts).map(|source| source.map_or(result, |place| stack[place]))
    }

    /// How many places, from X, it calculates with, tests or stores. `К СЧ` stirs X and Y into its number.
    pub const fn operands(self) -> usize {
        match self {
            Self::Arithmetic(_) | Self::FunctionOfBoth(_) | Self::Random => 2,
            Self::Function(_) | Self::Negate | Self::Store(_) | Self::StoreThrough(_) => 1,
            Self::Jump(When::Unless(_), _) => 1,
            _ => 0,
        }
    }

    /// Whether it always brings X to the tube, which normalises X and replaces X2.
    pub const fn shows_x(self) -> bool {
        use Instruction::*;
        matches!(self, Clear | Enter | LastX | ShowX | Recall(_) | RecallThrough(_) | Stop | Return)
    }

    /// Whether some ordinary operands make it stop the program with ЕГГОГ.
    pub const fn may_fail(self) -> bool {
        matches!(
            self,
            Self::Arithmetic(code::DIVIDE)
                | Self::FunctionOfBoth(code::POWER)
                | Self::Function(0x15..=0x1A | 0x1E | 0x21 | code::RECIPROCAL | 0x26 | 0x2A | 0x30 | 0x33)
        )
    }

    /// Whether it cannot fail with this number in X, whatever is in Y.
    pub fn accepts(self, x: Number) -> bool {
        match self {
            Self::Arithmetic(code::DIVIDE) => x.is_decimal() && x.mantissa() != 0,
            Self::Function(code @ (0x15..=0x1A | 0x21 | code::RECIPROCAL)) => calculate(code, x, x).is_some(),
            _ => !self.may_fail(),
        }
    }

    /// The MK-61's own functions, whose results may be unnormalised, and which disturb `К СЧ`.
    pub const fn is_blue(self) -> bool {
        matches!(
            self,
            Self::Function(code::FIRST_BLUE..) | Self::FunctionOfBoth(code::FIRST_BLUE..) | Self::Random | Self::CopyY
        )
    }

    /// Whether the next cell is all that can follow it.
    pub const fn runs_on(self) -> bool {
        !matches!(self, Self::Jump(..) | Self::Stop | Self::Return | Self::Refused | Self::Hang)
    }

    /// Whether it is a key that edits the number on the tube.
    pub const fn is_entry(self) -> bool {
        matches!(self, Self::Digit(_) | Self::Point | Self::Negate | Self::Exponent)
    }

    pub const fn pointer(self) -> Option<Pointer> {
        match self {
            Self::StoreThrough(pointer) | Self::RecallThrough(pointer) | Self::Jump(_, Some(pointer)) => Some(pointer),
            _ => None,
        }
    }
}

/// The number that some keys of entry leave in X.
pub fn typed(codes: &[u8]) -> Option<Number> {
    let mut machine = Builtin::power_on(Model::Mk61);
    codes.iter().all(|&code| machine.perform(Opcode(code))).then(|| machine.stack(StackRegister::X))
}

/// The result of an operation in radians, unless it is refused.
pub fn calculate(code: u8, y: Number, x: Number) -> Option<Number> {
    let mut machine = Builtin::power_on(Model::Mk61);
    machine.set_stack(StackRegister::Y, y);
    machine.set_stack(StackRegister::X, x);
    (machine.perform(Opcode(code)) && machine.is_exact()).then(|| machine.stack(StackRegister::X))
}

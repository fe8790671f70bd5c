use super::{Address, Model, Number, Register, StackRegister};

/// Everything that a programmer sees of the machine, the same on every engine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Memory {
    /// X, Y, Z, T and X1, in the order of [`StackRegister::ALL`].
    pub stack: [Number; 5],
    /// As many data registers as the model has.
    pub registers: Vec<Number>,
    /// As many cells as the model has.
    pub program: Vec<u8>,
    /// The program counter.
    pub counter: Address,
    /// The return stack, from the latest call. `В/О` goes to the step after the address held.
    pub returns: [Address; 5],
}

impl Memory {
    /// The memory of a calculator that has just been switched on.
    pub fn blank(model: Model) -> Self {
        Self {
            stack: [Number::ZERO; 5],
            registers: vec![Number::ZERO; model.registers()],
            program: vec![0; model.steps()],
            counter: Address(0),
            returns: [Address(0); 5],
        }
    }

    /// The model that has this many registers.
    pub(crate) fn model(&self) -> Model {
        if self.registers.len() == Model::Mk54.registers() { Model::Mk54 } else { Model::Mk61 }
    }

    /// One register of the stack.
    pub fn stack(&self, register: StackRegister) -> Number {
        self.stack[register as usize]
    }

    /// One data register, or `None` for register e of an MK-54.
    pub fn register(&self, register: Register) -> Option<Number> {
        self.registers.get(register.index()).copied()
    }
}

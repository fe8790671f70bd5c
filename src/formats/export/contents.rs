//! What there is to write.

use super::text::used_length;
use crate::calculator::Calculator;
use crate::expression::Slot;
use crate::machine::{Memory, Number, Register, StackRegister, Text};

/// What a program has beyond what is in the calculator.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    pub title: String,
    /// The text that its steps came from.
    pub source: Option<String>,
    /// That text has comments or names, which only a package can keep.
    pub is_annotated: bool,
    /// What it compiled to, if it is Python.
    pub compiled: Option<String>,
    /// What the emulator sees to for that Python, and a real calculator would not.
    pub unwatched: Vec<Text>,
    /// Its JSON, if it is a package.
    pub manifest: Option<String>,
    pub manual: Option<String>,
    /// The files that open as it, if its steps are still theirs.
    pub files: Option<Vec<(String, Vec<u8>)>>,
    /// The calculator has done nothing since the program was loaded.
    pub is_as_loaded: bool,
}

/// Even an empty program gets a step, or the file could not be opened again.
pub fn used_code(calculator: &Calculator) -> Vec<u8> {
    let mut code = calculator.memory().program;
    code.truncate(used_length(&code).max(1));
    code
}

/// The registers that are not zero, and then the stack.
pub fn presets(memory: &Memory) -> Vec<(Slot, Number)> {
    let slots = Register::all(memory.model()).map(Slot::Register).chain(StackRegister::ALL.map(Slot::Stack));
    slots.filter_map(|slot| Some((slot, slot.read(memory)?))).filter(|&(_, number)| number != Number::ZERO).collect()
}

//! The stops that a program has made, which its package reads and a saved state keeps.

use serde::{Deserialize, Serialize};

use crate::calculator::Calculator;
use crate::calculator::cartridge::Inserted;
use crate::formats::Action;
use crate::machine::{Address, Cycles, Display, Memory, Number};
use crate::python::Remark;

/// The calculator as it was when the program stopped, before the player typed over it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredStop", into = "StoredStop")]
pub struct Stop {
    pub at: Cycles,
    /// How many stops came before it.
    pub number: u32,
    pub display: Display,
    /// Without the program.
    pub memory: Memory,
    /// The page and the words. A saved state keeps these with its cartridge.
    pub cartridge: Option<Inserted>,
    /// X and Y as they were when the program was started on its way here, if the package has a use for them.
    pub typed: Option<[Number; 2]>,
    /// The keys that led here from the stop before, if the program's log shows them.
    pub keyed: Vec<Action>,
    /// What Python said here. States before version 3 have none.
    pub remark: Option<Remark>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredStop {
    at: Cycles,
    number: u32,
    display: Display,
    counter: u8,
    stack: [Number; 5],
    registers: Vec<Number>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    typed: Option<[Number; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty", with = "key_script")]
    keyed: Vec<Action>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    remark: Option<Remark>,
}

impl From<StoredStop> for Stop {
    fn from(StoredStop { at, number, display, counter, stack, registers, typed, keyed, remark }: StoredStop) -> Self {
        let memory =
            Memory { stack, registers, program: Vec::new(), counter: Address(counter), returns: [Address(0); 5] };
        Self { at, number, display, memory, cartridge: None, typed, keyed, remark }
    }
}

impl From<Stop> for StoredStop {
    fn from(Stop { at, number, display, memory, typed, keyed, remark, .. }: Stop) -> Self {
        Self {
            at,
            number,
            display,
            counter: memory.counter.0,
            stack: memory.stack,
            registers: memory.registers,
            typed,
            keyed,
            remark,
        }
    }
}

impl Stop {
    pub fn of(calculator: &Calculator) -> Self {
        let memory = Memory { program: Vec::new(), returns: [Address(0); 5], ..calculator.memory() };
        let cartridge = calculator.cartridge().cloned();
        Self {
            at: calculator.cycles(),
            number: 0,
            display: calculator.display(),
            memory,
            cartridge,
            typed: None,
            keyed: Vec::new(),
            remark: None,
        }
    }
}

/// Saves keys as a script.
pub(super) mod key_script {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::formats::{Action, parse_keys};

    pub fn serialize<S: Serializer>(actions: &[Action], serializer: S) -> Result<S::Ok, S::Error> {
        let words = actions.iter().map(|action| match action {
            Action::Key(key) => key.label(),
            Action::Angle(angle) => angle.name(),
            Action::Mk52(control) => control.name(),
        });
        serializer.serialize_str(&words.collect::<Vec<_>>().join(" "))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Action>, D::Error> {
        let mut actions = Vec::new();
        // One word at a time, since together `F` and `7` might be taken for one instruction.
        for word in String::deserialize(deserializer)?.split_whitespace() {
            actions.extend(parse_keys("", word).map_err(|error| D::Error::custom(error.message()))?);
        }
        Ok(actions)
    }
}

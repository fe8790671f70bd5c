//! The switches that say what `↑↓` does.

use serde::{Deserialize, Serialize};

use crate::machine::Mk52Control;

/// `С З СЧ`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Operation {
    Erase,
    Write,
    #[default]
    Read,
}

/// `Д П`: the calculator's side of a transfer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Area {
    Data,
    #[default]
    Program,
}

/// Where a read comes from, by the cartridge's two switches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    #[default]
    Eeprom,
    Bank1,
    Bank2,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Switches {
    pub operation: Operation,
    pub area: Area,
    pub source: Source,
}

impl Switches {
    /// A key moves none of them.
    pub const fn after(self, control: Mk52Control) -> Self {
        match control {
            Mk52Control::Address | Mk52Control::Transfer => self,
            Mk52Control::Erase => Self { operation: Operation::Erase, ..self },
            Mk52Control::Write => Self { operation: Operation::Write, ..self },
            Mk52Control::Read => Self { operation: Operation::Read, ..self },
            Mk52Control::Data => Self { area: Area::Data, ..self },
            Mk52Control::Program => Self { area: Area::Program, ..self },
            Mk52Control::BrpOff => Self { source: Source::Eeprom, ..self },
            Mk52Control::BrpBank1 => Self { source: Source::Bank1, ..self },
            Mk52Control::BrpBank2 => Self { source: Source::Bank2, ..self },
        }
    }

    pub fn stand_at(self, position: Mk52Control) -> bool {
        !position.is_key() && self.after(position) == self
    }
}

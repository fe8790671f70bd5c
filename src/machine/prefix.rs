use serde::{Deserialize, Serialize};

/// What the keys so far have left unfinished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Prefix {
    None,
    F,
    K,
    /// Both digits of an address are to come.
    Address,
    /// The first digit of an instruction or an address, whose second is to come.
    Digit(u8),
}

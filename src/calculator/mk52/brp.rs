//! A БРП cartridge: two banks of mask ROM, in the EEPROM's order.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::word::AddressWord;

/// The start of the SHA-256 of each public dump, with the cartridge's number.
const KNOWN: [(&str, u8); 4] =
    [("70ed0c0f2c9a9c92", 2), ("4b2b53fe93be31db", 3), ("d207be0cc2832ff4", 4), ("d105bc5251a9c0a4", 5)];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Brp {
    name: String,
    number: Option<u8>,
    /// Bank 1 and then bank 2. A byte's low nibble comes first.
    bytes: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    name: String,
    #[serde(with = "hex")]
    bytes: Vec<u8>,
}

impl Brp {
    pub const BANK_BYTES: usize = 2048;

    /// `None` unless there are bytes for both banks. A factory cartridge gets its own name.
    pub fn new(name: &str, bytes: Vec<u8>) -> Option<Self> {
        let digest = hex::encode(Sha256::digest(&bytes));
        let number = KNOWN.iter().find(|(start, _)| digest.starts_with(start)).map(|&(_, number)| number);
        let name = number.map_or_else(|| name.to_owned(), |number| format!("БРП-{number}"));
        (bytes.len() == 2 * Self::BANK_BYTES).then_some(Self { name, number, bytes })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// 4 for the БРП-4, and so on, if it is one of the factory's.
    pub const fn number(&self) -> Option<u8> {
        self.number
    }

    /// Its nibbles. Banks count from 0.
    pub fn bank(&self, bank: usize) -> Vec<u8> {
        let bytes = &self.bytes[bank * Self::BANK_BYTES..][..Self::BANK_BYTES];
        bytes.iter().flat_map(|byte| [byte & 0xF, byte >> 4]).collect()
    }

    pub fn read(&self, bank: usize, word: AddressWord) -> Vec<u8> {
        let cells = self.bank(bank);
        word.span().map(|address| cells[address % cells.len()]).collect()
    }
}

impl From<Brp> for Stored {
    fn from(Brp { name, bytes, .. }: Brp) -> Self {
        Self { name, bytes }
    }
}

impl TryFrom<Stored> for Brp {
    type Error = String;

    fn try_from(Stored { name, bytes }: Stored) -> Result<Self, String> {
        Self::new(&name, bytes).ok_or_else(|| format!("there must be {} `bytes`", 2 * Self::BANK_BYTES))
    }
}

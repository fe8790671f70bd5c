//! Blocks as a saved state spells them. Python's heap starts with most of a million zeros, which are only counted.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::as_text;
use super::contents::{Block, Cartridge};
use crate::machine::Number;

const FEWEST_COUNTED: usize = 1_000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    name: String,
    writable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    zeros: Option<u32>,
    #[serde(with = "as_text")]
    words: Vec<Number>,
}

pub fn serialize<S: Serializer>(blocks: &[Block], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(blocks.iter().map(|Block { name, writable, words }| {
        let zeros = Some(words.iter().take_while(|&&word| word == Number::ZERO).count());
        let zeros = zeros.filter(|&zeros| zeros >= FEWEST_COUNTED);
        let words = words[zeros.unwrap_or(0)..].to_vec();
        Stored { name: name.clone(), writable: *writable, zeros: zeros.map(|zeros| zeros as u32), words }
    }))
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Block>, D::Error> {
    let stored = Vec::<Stored>::deserialize(deserializer)?;
    if stored.iter().filter_map(|block| block.zeros).map(u64::from).sum::<u64>() > Cartridge::MOST_WORDS as u64 {
        return Err(D::Error::custom("there are more `zeros` than a cartridge holds"));
    }
    let expand = |Stored { name, writable, zeros, words }| {
        let words = [vec![Number::ZERO; zeros.unwrap_or(0) as usize], words].concat();
        Block { name, writable, words }
    };
    Ok(stored.into_iter().map(expand).collect())
}

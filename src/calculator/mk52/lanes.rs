//! The program and the registers as the controller sees them: nibbles in the order of the ring, 14 to a word.

use super::switches::Area;
use super::word::AddressWord;
use crate::machine::{Memory, Number};

const GROUP: usize = AddressWord::GROUP;
/// No address reaches the last word.
pub const WORDS: usize = AddressWord::MOST_STEPS / GROUP;

/// The two nibbles that follow each register's twelve. The chips never touch them, so only the controller keeps them.
pub type Spare = [u8; WORDS];

/// A word as seven bytes, each with its low nibble first.
type Word = [u8; GROUP];

pub fn read(memory: &Memory, spare: &Spare, area: Area) -> Vec<u8> {
    let word = |index: usize| -> Word {
        match area {
            // A word's first step comes last.
            Area::Program => std::array::from_fn(|place| memory.program[GROUP * index + (place + 1) % GROUP]),
            Area::Data => {
                let [a, b, c, d, e, f, ..] = memory.registers[index].bits().to_le_bytes();
                [a, b, c, d, e, f, spare[index]]
            }
        }
    };
    (0..WORDS).flat_map(word).flat_map(|byte| [byte & 0xF, byte >> 4]).collect()
}

/// Replaces the lane's first nibbles, and leaves the rest.
pub fn write(memory: &mut Memory, spare: &mut Spare, area: Area, nibbles: &[u8]) {
    let mut lane = read(memory, spare, area);
    lane[..nibbles.len()].copy_from_slice(nibbles);
    let bytes: Vec<u8> = lane.as_chunks().0.iter().map(|[low, high]| low | high << 4).collect();
    for (index, &[a, b, c, d, e, f, last]) in bytes.as_chunks().0.iter().enumerate() {
        match area {
            Area::Program => memory.program[GROUP * index..][..GROUP].copy_from_slice(&[last, a, b, c, d, e, f]),
            Area::Data => {
                memory.registers[index] = Number::from_bits(u64::from_le_bytes([a, b, c, d, e, f, 0, 0]));
                spare[index] = last;
            }
        }
    }
}

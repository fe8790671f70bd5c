//! How long the chips take, in cycles.

use crate::machine::{Cycles, Model, Opcode};

pub const HOLD: u32 = 60;
pub const PREFIX: u32 = 62;
pub const KEY: u32 = 105;
pub const LISTING: u32 = 330;
pub const FIRST_FETCH: u32 = 70;
pub const SHOW: u32 = 110;
pub const ERROR: u32 = 2380;
pub const SKIP: u32 = 35;
pub const AFTER_SKIP: u32 = 170;
pub const JUMP: u32 = 85;

pub const fn power_on(model: Model) -> Cycles {
    Cycles(match model {
        Model::Mk61 => 99,
        Model::Mk54 => 93,
    })
}

pub const fn step(Opcode(code): Opcode) -> u32 {
    match code {
        0x00..=0x09 | 0x0B | 0x0D => 160,
        0x0E | 0x0F | 0x60..=0x6F => 222,
        0x54..=0x56 | 0x51 | 0x53 => 97,
        0x58 | 0x5A | 0x5B | 0x5D => 150,
        0x57..=0x5E => 112,
        0xB0..=0xBF => 205,
        0xD0..=0xDF => 290,
        0x70..=0xFF => 175,
        _ => 125,
    }
}

//! Tests of the chips, and the microcode of our own that lets most of them do without the ROM.

mod driver;
mod fields;
mod image;
mod ring;
mod schedule;
mod states;

use super::microcode::{COMMANDS, MICROINSTRUCTIONS, SYNCHROPROGRAM_BYTES, SYNCHROPROGRAMS};
use super::rom::Rom;
use super::turbo::Policy;

/// Every command is interpreted from its trace.
pub const ALWAYS_TRACED: Policy = Policy { warm: 0, hot: None, spacing: 0 };
/// Every command is compiled when it is first met.
pub const ALWAYS_COMPILED: Policy = Policy { warm: u32::MAX, hot: Some(0), spacing: 0 };

/// One chip's three tables, to be filled in.
#[derive(Clone)]
pub struct Tables {
    pub microinstructions: [u32; MICROINSTRUCTIONS],
    pub synchroprograms: [[u8; SYNCHROPROGRAM_BYTES]; SYNCHROPROGRAMS],
    pub commands: [[u8; 4]; COMMANDS],
}

impl Tables {
    /// A chip that does nothing, and never scans.
    pub const IDLE: Self = Self {
        microinstructions: [0; MICROINSTRUCTIONS],
        synchroprograms: [[0; SYNCHROPROGRAM_BYTES]; SYNCHROPROGRAMS],
        commands: [[0, 0, 4, 0]; COMMANDS],
    };

    pub fn bytes(&self) -> Vec<u8> {
        let microinstructions = self.microinstructions.map(u32::to_le_bytes);
        [microinstructions.as_flattened(), self.synchroprograms.as_flattened(), self.commands.as_flattened()].concat()
    }
}

pub fn image_of(chips: [&Tables; 3]) -> [u8; Rom::BYTES] {
    chips.map(Tables::bytes).concat().try_into().unwrap()
}

/// The real image.
pub fn real_image() -> [u8; Rom::BYTES] {
    std::fs::read(crate::testing::rom_path()).unwrap().try_into().unwrap()
}

/// A microinstruction's bits, as docs/hardware.md numbers them.
pub mod bits {
    pub const ALPHA_R: u32 = 1 << 0;
    pub const ALPHA_M: u32 = 1 << 1;
    pub const ALPHA_ST: u32 = 1 << 2;
    pub const ALPHA_NOT_R: u32 = 1 << 3;
    pub const ALPHA_TEN: u32 = 1 << 4;
    pub const ALPHA_S: u32 = 1 << 5;
    pub const ALPHA_FOUR: u32 = 1 << 6;
    pub const BETA_S: u32 = 1 << 7;
    pub const BETA_NOT_S: u32 = 1 << 8;
    pub const BETA_S1: u32 = 1 << 9;
    pub const BETA_SIX: u32 = 1 << 10;
    pub const BETA_ONE: u32 = 1 << 11;
    pub const GAMMA_L: u32 = 1 << 12;
    pub const GAMMA_NOT_L: u32 = 1 << 13;
    pub const GAMMA_NOT_T: u32 = 1 << 14;
    pub const SUM_TO_R: u32 = to_r(2);
    pub const SUM_TO_R_MINUS_1: u32 = 1 << 18;
    pub const SUM_TO_R_MINUS_2: u32 = 1 << 19;
    pub const S_TO_M: u32 = 1 << 20;
    pub const CARRY_TO_L: u32 = 1 << 21;
    pub const SUM_TO_S: u32 = to_s(2);

    pub const fn to_r(choice: u32) -> u32 {
        choice << 15
    }

    pub const fn to_s(choice: u32) -> u32 {
        choice << 22
    }

    pub const fn to_s1(choice: u32) -> u32 {
        choice << 24
    }

    pub const fn to_stack(choice: u32) -> u32 {
        choice << 26
    }
}

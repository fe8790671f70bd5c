//! One chip's three ROMs, and how a command picks a microinstruction for each tick.

use super::TICKS;
use super::microinstruction::Microinstruction;

pub const MICROINSTRUCTIONS: usize = 68;
pub const SYNCHROPROGRAMS: usize = 128;
pub const SYNCHROPROGRAM_BYTES: usize = 9;
pub const COMMANDS: usize = 256;

/// The tick from which a command works out the next command's address.
pub const ADDRESS_TICK: usize = 36;
/// Synchroprogram bytes from here up name a pair of microinstructions, chosen by the carry.
pub const FIRST_PAIR: u8 = 60;
/// The synchroprogram that follows a jump.
const JUMP_SYNCHROPROGRAM: u8 = 0x5F;

/// One word of the command ROM: a synchroprogram for each of a cycle's three parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Command {
    pub first: u8,
    pub second: u8,
    pub third: u8,
    pub hold: u8,
}

impl Command {
    /// A scan command reads the keys and lights the tube.
    pub const fn is_scan(self) -> bool {
        self.third < 4
    }

    /// The address that this command loads at [`ADDRESS_TICK`], if it does.
    pub const fn jump(self) -> Option<u8> {
        if self.third >= 32 { Some(self.third) } else { None }
    }

    pub const fn writes_r(self, tick: usize) -> bool {
        self.hold == 0 || tick >= ADDRESS_TICK
    }

    /// The synchroprogram in force at a tick, and which of its bytes.
    pub const fn synchroprogram(self, tick: usize) -> (u8, usize) {
        match tick {
            0..3 => (self.first, tick),
            3..24 => (self.first, 3 + tick % 3),
            24..27 => (self.first, tick - 18),
            27..ADDRESS_TICK => (self.second, tick - 27),
            _ if self.jump().is_some() => (JUMP_SYNCHROPROGRAM, tick - ADDRESS_TICK),
            _ => (self.third, tick - ADDRESS_TICK),
        }
    }
}

/// The mask ROM of one К145ИК13.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Microcode {
    pub microinstructions: [Microinstruction; MICROINSTRUCTIONS],
    pub synchroprograms: [[u8; SYNCHROPROGRAM_BYTES]; SYNCHROPROGRAMS],
    pub commands: [Command; COMMANDS],
}

impl Microcode {
    pub const BYTES: usize = 4 * MICROINSTRUCTIONS + SYNCHROPROGRAMS * SYNCHROPROGRAM_BYTES + 4 * COMMANDS;

    /// Takes any bytes. Bits that no address line reads are dropped, so every index is in range.
    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let (microinstructions, rest) = bytes.split_at(4 * MICROINSTRUCTIONS);
        let (synchroprograms, commands) = rest.split_at(SYNCHROPROGRAMS * SYNCHROPROGRAM_BYTES);
        let microinstructions = microinstructions.as_chunks::<4>().0;
        let synchroprograms = synchroprograms.as_chunks::<SYNCHROPROGRAM_BYTES>().0;
        let commands = commands.as_chunks::<4>().0;
        Self {
            microinstructions: std::array::from_fn(|n| Microinstruction(u32::from_le_bytes(microinstructions[n]))),
            synchroprograms: std::array::from_fn(|n| synchroprograms[n].map(|byte| byte % 64)),
            commands: std::array::from_fn(|n| {
                let [first, second, third, hold] = commands[n];
                Command { first: first % 128, second: second % 128, third, hold }
            }),
        }
    }

    /// The number of the microinstruction that a command runs at a tick, given the carry `L`.
    #[inline]
    pub fn microinstruction_number(&self, command: Command, tick: usize, l: bool) -> usize {
        debug_assert!(tick < TICKS);
        let (synchroprogram, index) = command.synchroprogram(tick);
        let byte = self.synchroprograms[usize::from(synchroprogram)][index];
        usize::from(match byte.checked_sub(FIRST_PAIR) {
            None => byte,
            Some(pair) => FIRST_PAIR + 2 * pair + u8::from(!l),
        })
    }

    #[inline]
    pub fn microinstruction(&self, command: Command, tick: usize, l: bool) -> Microinstruction {
        self.microinstructions[self.microinstruction_number(command, tick, l)]
    }
}

//! The К145ИК13, a serial processor that handles one nibble a tick.
//!
//! Inputs: the key lines and the ring word passing through. Outputs: that word, and `R` and the points,
//! which drive the tube. The four clock phases inside a tick are not modelled.

use super::microcode::{ADDRESS_TICK, Command, Microcode};
use super::microinstruction::{Microinstruction, ToR, ToS, ToS1, ToStack};
use super::{TICKS, Word};

/// A digit time is three ticks.
pub const DIGITS: usize = TICKS / 3;

/// The key that is down: `x` says at which digit time it connects, and `y` which lines it drives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KeyLines {
    pub x: u8,
    pub y: u8,
}

impl KeyLines {
    pub const NONE: Self = Self { x: 0, y: 0 };

    pub const fn is_down(self) -> bool {
        self.y != 0
    }

    pub const fn selects(self, digit: usize) -> bool {
        digit + 1 == self.x as usize
    }
}

impl From<(u8, u8)> for KeyLines {
    fn from((x, y): (u8, u8)) -> Self {
        Self { x, y }
    }
}

/// One processor's state. Every `u8` is a nibble.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ik13 {
    pub r: Word,
    pub st: Word,
    pub s: u8,
    pub s1: u8,
    /// The carry.
    pub l: bool,
    /// Set when a scan has found a key.
    pub t: bool,
    pub points: [bool; DIGITS],
}

const fn when(condition: bool, value: u8) -> u8 {
    if condition { value } else { 0 }
}

impl Ik13 {
    pub const POWER_ON: Self =
        Self { r: [0; TICKS], st: [0; TICKS], s: 0, s1: 0, l: false, t: false, points: [false; DIGITS] };

    /// The address of the command that the next cycle will run.
    pub const fn command_address(&self) -> u8 {
        self.r[36] | (self.r[39] << 4)
    }

    pub const fn set_command_address(&mut self, address: u8) {
        (self.r[36], self.r[39]) = (address & 0xF, address >> 4);
    }

    /// Runs a whole cycle on the ring word `m`.
    pub fn cycle(&mut self, microcode: &Microcode, m: &mut Word, key: KeyLines) {
        let command = self.fetch(microcode, key);
        for i in 0..TICKS {
            self.tick(microcode, command, i, m, key);
        }
    }

    /// Starts a cycle.
    pub fn fetch(&mut self, microcode: &Microcode, key: KeyLines) -> Command {
        let command = microcode.commands[usize::from(self.command_address())];
        if command.is_scan() || !key.is_down() {
            self.t = false;
        }
        command
    }

    /// Runs tick `i` of the command that [`Self::fetch`] gave.
    #[inline]
    pub fn tick(&mut self, microcode: &Microcode, command: Command, i: usize, m: &mut Word, key: KeyLines) {
        if let (ADDRESS_TICK, Some(address)) = (i, command.jump()) {
            self.r[37] = address & 0xF;
            self.r[40] = address >> 4;
        }
        let micro = microcode.microinstruction(command, i, self.l);
        let digit = i / 3;

        if micro.gathers_keys() && !key.selects(digit) {
            self.s1 |= key.y;
        }
        let alpha = self.alpha(micro, i, m);
        let beta = self.beta(micro);
        if command.is_scan() {
            if key.selects(digit) && key.is_down() {
                self.s1 = key.y;
                self.t = true;
            }
            self.points[digit] = self.l;
        }
        let total = alpha + beta + self.gamma(micro);
        let (sum, carry) = (total & 0xF, total > 0xF);

        if command.writes_r(i) {
            self.write_r(micro, i, sum);
        }
        if micro.s_to_m() {
            m[i] = self.s;
        }
        if micro.carry_to_l() {
            self.l = carry;
        }
        self.s = match micro.to_s() {
            ToS::Keep => self.s,
            ToS::S1 => self.s1,
            ToS::Sum => sum,
            ToS::S1OrSum => self.s1 | sum,
        };
        self.s1 = match micro.to_s1() {
            ToS1::Keep | ToS1::Keys => self.s1,
            ToS1::Sum => sum,
            ToS1::KeysOrSum => self.s1 | sum,
        };
        self.write_stack(micro, i, sum);
    }

    fn alpha(&self, micro: Microinstruction, i: usize, m: &Word) -> u8 {
        when(micro.alpha_r(), self.r[i])
            | when(micro.alpha_m(), m[i])
            | when(micro.alpha_st(), self.st[i])
            | when(micro.alpha_not_r(), self.r[i] ^ 0xF)
            | when(micro.alpha_ten_unless_l() && !self.l, 10)
            | when(micro.alpha_s(), self.s)
            | when(micro.alpha_four(), 4)
    }

    fn beta(&self, micro: Microinstruction) -> u8 {
        when(micro.beta_s(), self.s)
            | when(micro.beta_not_s(), self.s ^ 0xF)
            | when(micro.beta_s1(), self.s1)
            | when(micro.beta_six(), 6)
            | when(micro.beta_one(), 1)
    }

    fn gamma(&self, micro: Microinstruction) -> u8 {
        u8::from(micro.gamma_l() && self.l || micro.gamma_not_l() && !self.l || micro.gamma_not_t() && !self.t)
    }

    fn write_r(&mut self, micro: Microinstruction, i: usize, sum: u8) {
        let (r, s) = (self.r[i], self.s);
        self.r[i] = match micro.to_r() {
            ToR::Keep => r,
            ToR::NextDigit => self.r[(i + 3) % TICKS],
            ToR::Sum => sum,
            ToR::S => s,
            ToR::ROrSOrSum => r | s | sum,
            ToR::SOrSum => s | sum,
            ToR::ROrS => r | s,
            ToR::ROrSum => r | sum,
        };
        if micro.sum_to_r_minus_1() {
            self.r[(i + TICKS - 1) % TICKS] = sum;
        }
        if micro.sum_to_r_minus_2() {
            self.r[(i + TICKS - 2) % TICKS] = sum;
        }
    }

    fn write_stack(&mut self, micro: Microinstruction, i: usize, sum: u8) {
        let (j, k) = ((i + 1) % TICKS, (i + 2) % TICKS);
        let (p, q, r) = (self.st[i], self.st[j], self.st[k]);
        (self.st[i], self.st[j], self.st[k]) = match micro.to_stack() {
            ToStack::Keep => return,
            ToStack::Push => (sum, p, q),
            ToStack::Rotate => (q, r, p),
            ToStack::Merge => (sum | q, p | r, p | q),
        };
    }
}

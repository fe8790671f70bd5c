//! Moves a calculator between this engine and the chips.

use super::Builtin;
use super::arithmetic::Arithmetic;
use super::clock::{Mode, Phase};
use super::indicator::Indicator;
use super::keyboard::Prefix;
use crate::chips::board::Board;
use crate::chips::driver::Driver;
use crate::chips::layout::read_number;
use crate::machine::{Angle, Number, Text};

impl Builtin {
    /// Takes over from idle chips.
    pub fn from_board(board: &Board, angle: Angle) -> Result<Self, Text> {
        let control = &board.chips[0];
        let [shown, entry, base] = [0, 1, 2].map(|lane| read_number(&control.st, lane));
        let mut builtin = Self::power_on(board.model);
        builtin.set_memory(&board.memory());
        builtin.angle = angle;
        builtin.arithmetic = Arithmetic::from_board(board);
        builtin.tube = board.display().into();
        builtin.indicator = Indicator {
            face: builtin.tube.face(),
            power: shown.exponent_nibbles(),
            point: (entry.mantissa() as u8 & 0xF) ^ 8,
            number: Number::from_nibbles(shown.sign_nibble(), shown.mantissa(), entry.exponent_nibbles()),
            typed: entry.sign_nibble(),
            base: base.exponent_nibbles(),
        };
        builtin.lift = control.r[41] != 0;
        builtin.mode = if board.is_programming() { Mode::Programming } else { Mode::Manual };
        builtin.prefix = Prefix::None;
        (builtin.cycles, builtin.due, builtin.phase) = (board.cycles, board.cycles, Phase::Idle);
        Ok(builtin)
    }

    /// Hands over to chips that have just been switched on.
    pub fn hand_over(&self, chips: &mut Driver) -> Result<(), Text> {
        chips.set_memory(&self.memory());
        self.arithmetic.write_to(&mut chips.board);
        Ok(())
    }
}

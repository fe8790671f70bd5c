//! Moves a calculator between this engine and the chips.

use super::Builtin;
use super::arithmetic::Arithmetic;
use super::clock::{Cell, Mode, Phase};
use super::digits::with_exponent;
use super::indicator::Indicator;
use super::keyboard::Prefix;
use super::tube::{NO_POINT, Tube};
use crate::chips::board::Board;
use crate::chips::driver::{Driver, HOLD, IDLE, IDLE_AFTER_F};
use crate::chips::layout::{MARKER_WORD, STACK_LANE, read_number, write_number};
use crate::machine::{Activity, Angle, Cycles, Flow, Key, Number, Opcode, Step, Text, Unwatched, Watcher, text};

/// The nibbles of ИК1302's `R` that hold its flags, which are the digits of its third lane.
mod flag {
    const fn digit(digit: usize) -> usize {
        3 * digit + 2
    }

    pub const POINT: usize = digit(0);
    pub const PROGRAMMING: std::ops::RangeInclusive<usize> = digit(1)..=digit(6);
    pub const PREFIX: usize = digit(7);
    pub const JUMPING: usize = digit(8);
    pub const POINT_PLACE: usize = digit(9);
    pub const FIRST_DIGIT: usize = digit(11);
    pub const LIFT: usize = digit(13);
}

const MARKER: u64 = 0xF_FFFF_FFFF;
const SET: u8 = 0xF;
/// The values of [`flag::PREFIX`].
const ONE_DIGIT_TO_COME: u8 = 1;
const TWO_DIGITS_TO_COME: u8 = 2;
const AFTER_K: u8 = 0xF;
/// The chips count the point's place from here.
const FIRST_POINT: u8 = 8;

/// Far longer than a prefix key or a fetch takes.
const PATIENCE: Cycles = Cycles(1_000);

impl Builtin {
    /// Takes over from idle chips.
    pub fn from_board(board: &Board, angle: Angle) -> Result<Self, Text> {
        let control = &board.chips[0];
        let prefix = match (control.command_address(), control.r[flag::PREFIX]) {
            (IDLE_AFTER_F, _) => Prefix::F,
            (IDLE, ONE_DIGIT_TO_COME) => Prefix::Digit(control.r[flag::FIRST_DIGIT]),
            (IDLE, TWO_DIGITS_TO_COME) => Prefix::Address,
            (IDLE, AFTER_K) => Prefix::K,
            (IDLE, _) => Prefix::None,
            _ => {
                return Err(text!(
                    "the chips were not waiting for a key, so only the chips can carry on; it needs the ROM",
                    "микросхемы не ждали нажатия клавиши, и продолжить могут только они; нужно ПЗУ",
                ));
            }
        };
        let [shown, entry, base] = [0, 1, 2].map(|lane| read_number(&control.st, lane));
        let tube: Tube = board.display().into();
        let mut builtin = Self {
            angle,
            exact: is_in_order(board),
            arithmetic: Arithmetic::from_board(board),
            indicator: Indicator {
                face: tube.face(),
                power: shown.exponent_nibbles(),
                point: ((entry.mantissa() as u8 & 0xF) ^ FIRST_POINT).min(NO_POINT),
                number: with_exponent(shown, entry.exponent_nibbles()),
                typed: entry.sign_nibble(),
                base: base.exponent_nibbles(),
            },
            lift: control.r[flag::LIFT] != 0,
            prefix,
            mode: match (board.is_programming(), control.r[flag::JUMPING]) {
                (true, _) => Mode::Programming,
                (false, 0) => Mode::Manual,
                (false, _) => Mode::Jumping,
            },
            tube,
            cycles: board.cycles,
            due: board.cycles,
            ..Self::power_on(board.model)
        };
        builtin.set_memory(&board.memory());
        Ok(builtin)
    }

    /// Hands over to chips that have just been switched on. Work in hand is first taken to the next instruction.
    pub fn hand_over(&self, chips: &mut Driver) -> Result<(), Text> {
        let mut own = self.clone();
        let paused = own.undo_fetch();
        while !own.is_between_instructions() {
            if own.phase == Phase::Hung {
                return Err(text!(
                    "the calculator has hung; switch it off and on",
                    "калькулятор завис; выключите и включите его",
                ));
            }
            own.advance(&mut Unwatched);
        }
        own.write_to(chips);
        if own.phase != Phase::Idle {
            chips.press(Key::RunStop);
            chips.run(HOLD + Cycles(2), &mut Unwatched);
            (chips.tap.activity, chips.tap.shown) = (Activity::Running, own.display());
            if paused {
                chips.run(PATIENCE, &mut FirstStep);
            }
        }
        Ok(())
    }

    /// Puts back the instruction of a program that is paused at it, so that the chips can pause there too.
    fn undo_fetch(&mut self) -> bool {
        let address = self.counter.next.previous();
        let fetched = Opcode(self.program[address.cell(self.model)]);
        let undone = self.activity() == Activity::Running && self.phase == Phase::Execute(fetched);
        if undone {
            (self.counter.next, self.phase) = (address, Phase::Fetch(Cell::Instruction));
        }
        undone
    }

    fn is_between_instructions(&self) -> bool {
        self.phase == Phase::Idle
            || (self.phase, self.activity()) == (Phase::Fetch(Cell::Instruction), Activity::Running)
    }

    /// Makes idle chips into this calculator, at rest.
    fn write_to(&self, chips: &mut Driver) {
        if self.prefix == Prefix::F {
            chips.press(Key::F);
            chips.run(PATIENCE, &mut Unwatched);
        }
        chips.set_memory(&self.memory());
        chips.tap.shown = self.display();
        let board = &mut chips.board;
        self.arithmetic.write_to(board);
        // The count of cycles also says where the ring stands, so only whole turns can be added.
        let turn = u64::from(self.turn());
        board.cycles += Cycles((self.cycles - board.cycles).0.div_ceil(turn).saturating_mul(turn));

        let control = &mut board.chips[0];
        let Indicator { face, power, point, number, typed, base } = self.indicator;
        let point_digits = u32::from(point ^ FIRST_POINT) * 0x0111_1111;
        write_number(&mut control.st, 0, with_exponent(number, power));
        write_number(&mut control.st, 1, Number::from_nibbles(typed, point_digits, number.exponent_nibbles()));
        write_number(&mut control.st, 2, Number::from_nibbles(0, 0, base));

        write_number(&mut control.r, 0, with_exponent(Number::from_bits(face), self.tube.power()));
        let lit_point = self.tube.point();
        control.points = std::array::from_fn(|digit| lit_point < NO_POINT && digit + usize::from(lit_point) == 8);
        control.r[flag::POINT] = lit_point ^ FIRST_POINT;
        control.r[flag::POINT_PLACE] = lit_point + 2;
        for nibble in flag::PROGRAMMING.step_by(3) {
            control.r[nibble] = if self.mode == Mode::Programming { SET } else { 0 };
        }
        control.r[flag::JUMPING] = if self.mode == Mode::Jumping { SET } else { 0 };
        control.r[flag::LIFT] = if self.lift { SET } else { 0 };
        control.r[flag::PREFIX] = match self.prefix {
            Prefix::None | Prefix::F => 0,
            Prefix::K => AFTER_K,
            Prefix::Address => TWO_DIGITS_TO_COME,
            Prefix::Digit(digit) => {
                control.r[flag::FIRST_DIGIT] = digit;
                ONE_DIGIT_TO_COME
            }
        };
    }
}

/// Whether the ring has its marker, and the other chips have finished their work.
fn is_in_order(board: &Board) -> bool {
    let marker = read_number(&board.ring[MARKER_WORD], STACK_LANE);
    // The next word holds the last instruction that was passed to them, whose second digit they turn to F when done.
    let errand = read_number(&board.ring[MARKER_WORD + 1], STACK_LANE).exponent_nibbles() >> 4;
    marker.bits() == MARKER && (errand == 0 || errand & 0xF == 0xF)
}

struct FirstStep;

impl Watcher for FirstStep {
    fn step(&mut self, _step: Step) -> Flow {
        Flow::Pause
    }
}

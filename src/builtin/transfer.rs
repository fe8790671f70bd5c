//! Moves a calculator between this engine and the chips.

use super::Builtin;
use super::arithmetic::Arithmetic;
use super::due::Due;
use super::indicator::Indicator;
use super::phase::{Fetching, Mode, Phase};
use super::tube::{NO_POINT, Tube};
use crate::chips::board::Board;
use crate::chips::driver::{Driver, HOLD};
use crate::chips::resting::Resting;
use crate::machine::{Activity, Angle, Cycles, Flow, Key, Opcode, Prefix, Step, Text, Unwatched, Watcher, text};

/// Far longer than a prefix key or a fetch takes.
const PATIENCE: Cycles = Cycles(1_000);

impl Builtin {
    /// Takes over from idle chips.
    pub fn from_board(board: &Board, angle: Angle) -> Result<Self, Text> {
        let resting = board.resting().ok_or_else(|| {
            text!(
                "the chips were not waiting for a key, so only the chips can carry on; it needs the ROM",
                "микросхемы не ждали нажатия клавиши, и продолжить могут только они; нужно ПЗУ",
            )
        })?;
        let Resting { prefix, lift, x2, power, point, typed, base, .. } = resting;
        let tube: Tube = board.display().into();
        let mut builtin = Self {
            angle,
            exact: board.is_in_order(),
            arithmetic: Arithmetic::with_seed(resting.random_seed),
            indicator: Indicator { face: tube.face(), power, point, number: x2, typed, base },
            lift,
            prefix,
            mode: match (resting.is_programming, resting.is_jumping) {
                (true, _) => Mode::Programming,
                (false, true) => Mode::Jumping,
                (false, false) => Mode::Manual,
            },
            tube,
            cycles: board.cycles,
            due: Due::at(board.cycles, board.model),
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
            chips.tap.activity = Activity::Running;
            chips.tap.shown = own.display();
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
            self.counter.next = address;
            self.phase = Phase::Fetch(Fetching::Instruction);
        }
        undone
    }

    fn is_between_instructions(&self) -> bool {
        self.phase == Phase::Idle
            || (self.phase, self.activity()) == (Phase::Fetch(Fetching::Instruction), Activity::Running)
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
        // The count of cycles also says where the ring stands, so only whole turns can be added.
        let turn = u64::from(self.turn());
        board.cycles += Cycles((self.cycles - board.cycles).0.div_ceil(turn).saturating_mul(turn));

        let Indicator { face, power, point, number, typed, base } = self.indicator;
        board.set_display(&Tube::new(face, self.tube.power(), NO_POINT).into(), self.tube.point());
        board.set_resting(&Resting {
            prefix: self.prefix,
            is_programming: self.mode == Mode::Programming,
            is_jumping: self.mode == Mode::Jumping,
            lift: self.lift,
            x2: number,
            power,
            point,
            typed,
            base,
            random_seed: self.arithmetic.seed_or_zero(),
        });
    }
}

struct FirstStep;

impl Watcher for FirstStep {
    fn step(&mut self, _step: Step) -> Flow {
        Flow::Pause
    }
}

//! What each instruction does, whether it comes from the keys or from the program.
//!
//! Besides its result, each one accounts for the chips' time (see [`timing`]) and for the scratch digits that flash on
//! the tube. `exact` is cleared wherever the chips would do something that this engine cannot reproduce.

use super::arithmetic::Arithmetic;
use super::digits::{normalised, passes_for_marker};
use super::indicator::{IN_EXPONENT, Shown, Unshowable};
use super::phase::{Fetching, Mode, Phase};
use super::tube::{ERROR_FACE, NO_POINT, NO_POWER, Tube};
use super::{Builtin, T, X, X1, Y, timing};
use crate::machine::{Number, Opcode};

const ERROR: Tube = Tube::new(ERROR_FACE, NO_POWER, NO_POINT);

impl Builtin {
    pub(super) fn execute(&mut self, opcode: Opcode) {
        self.execute_in_line(opcode);
    }

    #[inline(always)]
    pub(super) fn execute_in_line(&mut self, opcode: Opcode) {
        let Opcode(code) = opcode;
        if code < 0x0F {
            return self.enter(code);
        }
        let x = self.stack[X];
        let low = code & 0xF;
        self.lift = true;
        self.indicator.leave_scratch(x, 0);
        self.spend(if code == 0x0F { timing::LIFT } else { timing::DECODE });
        match code {
            0x0F => {
                self.push(self.stack[X1]);
                self.proceed_showing_x();
            }
            0x10..=0x3F => self.calculate(opcode),
            0x40..=0x4F => self.store(low),
            0x50 => {
                self.spend(timing::READ_X);
                self.stop();
            }
            0x51 => self.fetch_next(Fetching::Address, timing::LEAD - 1),
            0x52 => {
                self.indicator.leave_scratch(x, 2);
                self.counter.return_from_call();
                self.skip(timing::QUICK_SKIP);
            }
            0x53 => {
                // A call pushes the oldest return address out. If that has an F digit, the chips run the call's
                // address cell as an instruction.
                self.exact &= self.counter.returns[4].0 < 0xF0 && self.counter.returns[4].0 & 0xF != 0xF;
                self.counter.push_return(self.counter.next);
                self.fetch_next(Fetching::Address, timing::LEAD);
            }
            0x54..=0x56 => self.proceed(timing::LEAD),
            0x57 | 0x59 | 0x5C | 0x5E => self.jump_unless(low),
            0x58 => self.count_down(2),
            0x5A => self.count_down(3),
            0x5B => self.count_down(1),
            0x5D => self.count_down(0),
            0x5F => self.phase = Phase::Hung,
            0x60..=0x6F => {
                self.spend(timing::READ_X);
                self.recall(low);
            }
            0x70..=0xEF => self.through_register(code >> 4, low),
            _ => self.proceed_showing_x(),
        }
    }

    /// The keys that edit the number on the tube.
    #[inline(always)]
    fn enter(&mut self, code: u8) {
        let x = self.stack[X];
        let known = self.indicator.is_known();
        let in_exponent = self.indicator.typed == IN_EXPONENT;
        let lifted = self.lift;
        self.lift &= matches!(code, 0x0A | 0x0B | 0x0D);
        let (shown, bursts) = match code {
            0x0A => (self.indicator.point(), timing::EDIT),
            0x0B => (self.indicator.negate(x), if in_exponent { timing::EDIT } else { timing::NEGATE }),
            0x0C => (self.indicator.enter_exponent(), timing::EDIT),
            0x0D => (self.indicator.clear(), timing::SHOW),
            0x0E => {
                self.push(x);
                self.spend(timing::LIFT);
                (self.indicator.show(x), timing::SHOW)
            }
            digit if lifted => {
                self.push(x);
                let shown = self.indicator.start_number(digit);
                return self.proceed_after_entry(shown, timing::LIFT_AND_DIGIT, in_exponent);
            }
            digit => match self.indicator.digit(digit) {
                Some(shown) => (shown, if in_exponent { timing::EXPONENT_DIGIT } else { timing::DIGIT }),
                None => (Ok(x), timing::NINTH_DIGIT),
            },
        };
        self.doubt_if(!known && matches!(code, 0x0A | 0x0C) && shown.is_ok());
        self.proceed_after_entry(shown, bursts, in_exponent || matches!(code, 0x0A | 0x0C));
    }

    #[inline(always)]
    fn proceed_after_entry(&mut self, shown: Shown, bursts: timing::Bursts, normalises: bool) {
        if normalises {
            self.work(timing::normalising(self.indicator.number));
        }
        self.proceed_with(shown, bursts);
    }

    #[inline(always)]
    fn calculate(&mut self, opcode: Opcode) {
        let [x, y, ..] = self.stack;
        let began = self.due.time();
        self.stack[X1] = x;
        self.spend(timing::HAND_TO_ARITHMETIC);
        let time = match opcode.0 {
            0x14 => {
                self.stack.swap(X, Y);
                Some(0)
            }
            0x25 => {
                let [_, _, z, t, _] = self.stack;
                self.stack = [y, z, t, x, x];
                Some(0)
            }
            // No keys give these codes. 3D does what 2A does. 3E copies Y to X, in the time that `К |x|` takes.
            0x1F | 0x2F | 0x3F => Some(0),
            0x3D => self.ask_arithmetic(Opcode(0x2A)),
            0x3E => self.ask_arithmetic(Opcode(0x31)).map(|time| {
                self.exact &= y == normalised(y) && y.exponent().abs() < 100;
                self.stack[X] = y;
                time + if y.mantissa() == 0 { timing::COPYING_ZERO } else { 0 }
            }),
            _ if Arithmetic::handles(opcode) => self.ask_arithmetic(opcode),
            _ => None,
        };
        match (time, self.mode) {
            (Some(time), Mode::Running) => {
                self.fetch_next(Fetching::Instruction, timing::LEAD_AFTER_ARITHMETIC);
                // The arithmetic chip works while the next step is fetched, and always finishes after that fetch.
                self.backlog = self.time_left(began, time).max(u16::from(time > 0));
            }
            (Some(time), _) => {
                self.work_and_wait(timing::LEAD_AFTER_ARITHMETIC);
                self.proceed(self.time_left(began, time).into());
            }
            (None, Mode::Running) => self.fetch_next(Fetching::AfterError, timing::LEAD_AFTER_ARITHMETIC),
            (None, _) => self.refuse(),
        }
    }

    /// Gives the time of the whole step, unless the operands are refused.
    #[inline(always)]
    fn ask_arithmetic(&mut self, opcode: Opcode) -> Option<u32> {
        let outcome = self.arithmetic.execute(opcode, &mut self.stack, self.angle, self.model);
        self.doubt_if(!outcome.exact || passes_for_marker(self.stack[X]));
        (!outcome.error).then_some(outcome.cycles)
    }

    #[inline(always)]
    fn push(&mut self, number: Number) {
        let [x, y, z, ..] = self.stack;
        (self.stack[Y], self.stack[Y + 1], self.stack[T]) = (x, y, z);
        self.set_x(number);
    }

    #[inline(always)]
    fn set_x(&mut self, number: Number) {
        self.stack[X] = number;
        self.doubt_if(passes_for_marker(number));
    }

    /// Register names wrap round: an MK-54 has no register e, so there `e` means register 0.
    #[inline(always)]
    pub(super) fn named_register(&mut self, name: u8) -> &mut Number {
        let name = usize::from(name);
        &mut self.registers[name.checked_sub(self.model.registers()).unwrap_or(name)]
    }

    #[inline(always)]
    pub(super) fn store(&mut self, name: u8) {
        let x = self.stack[X];
        *self.named_register(name) = x;
        self.indicator.leave_scratch(x, 1);
        self.spend(timing::READ_X);
        self.proceed(timing::reaching(name, 12));
    }

    #[inline(always)]
    pub(super) fn recall(&mut self, name: u8) {
        let number = *self.named_register(name);
        self.push(number);
        self.work_and_wait(timing::reaching(name, 8));
        self.spend(timing::SEEK);
        self.proceed_showing_x();
    }

    /// Goes on to the next instruction. Only a running program can do so without showing X.
    #[inline(always)]
    pub(super) fn proceed(&mut self, lead: u32) {
        if self.mode == Mode::Running {
            return self.fetch_next(Fetching::Instruction, lead);
        }
        self.finish_after(lead);
    }

    #[cold]
    fn finish_after(&mut self, lead: u32) {
        self.work_and_wait(lead);
        self.spend(timing::READ_X);
        self.finish_by_showing_x();
    }

    #[inline(always)]
    pub(super) fn proceed_showing_x(&mut self) {
        let shown = self.indicator.show(self.stack[X]);
        self.proceed_with(shown, timing::SHOW);
    }

    #[inline(always)]
    fn proceed_with(&mut self, shown: Shown, bursts: timing::Bursts) {
        if let (Ok(x), Mode::Running) = (shown, self.mode) {
            self.take_x(Ok(x), bursts);
            self.fetch_next(Fetching::Instruction, timing::LEAD_AFTER_SHOWING);
        } else {
            self.finish_with(shown, bursts);
        }
    }

    #[cold]
    fn finish_with(&mut self, shown: Shown, bursts: timing::Bursts) {
        let tube = self.take_x(shown, bursts);
        self.settle_with(tube);
    }

    #[inline(always)]
    fn doubt_if(&mut self, is_doubtful: bool) {
        if is_doubtful {
            std::hint::cold_path();
            self.exact = false;
        }
    }

    /// Showing a number normalises it, so this stores the result back in X. Gives what the tube is to show.
    #[inline(always)]
    fn take_x(&mut self, shown: Shown, bursts: timing::Bursts) -> Tube {
        match shown {
            Ok(x) => {
                self.spend(bursts);
                self.set_x(x);
                self.indicator.tube()
            }
            Err(Unshowable::Deep(number, tube)) => {
                self.counter = number.into();
                tube
            }
            Err(why) => {
                self.exact &= why == Unshowable::Overflow;
                self.work(timing::OVERFLOW);
                ERROR
            }
        }
    }

    /// `С/П` in a program, and `F АВТ`.
    pub(super) fn stop(&mut self) {
        self.indicator.base = self.indicator.number.exponent_nibbles();
        self.finish_by_showing_x();
    }

    pub(super) fn finish_by_showing_x(&mut self) {
        let shown = self.indicator.show(self.stack[X]);
        let tube = self.take_x(shown, timing::SHOW);
        self.settle_with(tube);
    }

    /// ЕГГОГ for operands that were refused. X2 keeps what it had.
    #[cold]
    pub(super) fn refuse(&mut self) {
        self.work(timing::REFUSAL);
        self.indicator.face = ERROR_FACE;
        self.settle_with(ERROR);
    }
}

//! What each instruction does, whether it comes from the keys or from the program.

use super::arithmetic::Arithmetic;
use super::clock::{Cell, Mode, Phase};
use super::indicator::{Shown, Unshowable};
use super::tube::{ERROR_FACE, NO_POINT, NO_POWER, Tube};
use super::{Builtin, T, X, X1, Y, indirect, timing};
use crate::machine::{Address, Model, Number, Opcode};

const ERROR: Tube = Tube::new(ERROR_FACE, NO_POWER, NO_POINT);

/// The chips find their place in the ring by a mark of F digits. In the stack, a leading F is taken for it.
pub fn passes_for_marker(number: Number) -> bool {
    number.mantissa() >> 28 == 0xF
}

impl Builtin {
    pub(super) fn execute(&mut self, opcode: Opcode) {
        let time = timing::step(opcode);
        if opcode.0 < 0x0F {
            return self.enter(opcode, time);
        }
        let (x, low) = (self.stack[X], opcode.0 & 0xF);
        self.lift = true;
        self.indicator.smudge(x, 0);
        match opcode.0 {
            0x0F => {
                self.push(self.stack[X1]);
                self.proceed_showing_x(time);
            }
            0x10..=0x3F => self.calculate(opcode, time),
            0x40..=0x4F => self.store(low, time),
            0x50 => self.stop(time),
            0x51 => self.schedule(Phase::Fetch(Cell::Address), time),
            0x52 => {
                self.indicator.smudge(x, 2);
                self.counter.return_from_call();
                self.schedule(Phase::Fetch(Cell::Skipped), timing::SKIP);
            }
            0x53 => {
                self.counter.push_return(self.counter.next);
                self.schedule(Phase::Fetch(Cell::Address), time);
            }
            0x54..=0x56 => self.proceed(time),
            0x57 | 0x59 | 0x5C | 0x5E => {
                let holds = self.holds(low);
                self.branch(!holds, time);
            }
            0x58 => self.count_down(2, time),
            0x5A => self.count_down(3, time),
            0x5B => self.count_down(1, time),
            0x5D => self.count_down(0, time),
            0x5F => self.phase = Phase::Hung,
            0x60..=0x6F => self.recall(low, time),
            0x70..=0xEF => self.through_register(opcode, time),
            _ => self.proceed_showing_x(time),
        }
    }

    /// The keys that edit the number on the tube.
    fn enter(&mut self, Opcode(code): Opcode, time: u32) {
        let known = self.indicator.is_known();
        let shown = match code {
            0x0A => self.indicator.point(),
            0x0B => self.indicator.negate(self.stack[X]),
            0x0C => {
                self.lift = false;
                self.indicator.enter_exponent()
            }
            0x0D => self.indicator.clear(),
            0x0E => {
                self.lift = false;
                self.push(self.stack[X]);
                self.indicator.show(self.stack[X])
            }
            digit => {
                if std::mem::take(&mut self.lift) {
                    self.push(self.stack[X]);
                    self.indicator.typed = 0;
                }
                self.indicator.digit(digit).unwrap_or(Ok(self.stack[X]))
            }
        };
        self.exact &= known || !matches!(code, 0x0A | 0x0C) || shown.is_err();
        self.proceed_with(shown, time);
    }

    fn calculate(&mut self, opcode: Opcode, mut time: u32) {
        let opcode = if opcode == Opcode(0x3D) { Opcode(0x2A) } else { opcode };
        let mut refused = false;
        if Arithmetic::handles(opcode) {
            let outcome = self.arithmetic.execute(opcode, &mut self.stack, self.angle, self.model);
            self.exact &= outcome.exact && !passes_for_marker(self.stack[X]);
            (refused, time) = (outcome.error, outcome.cycles);
        } else {
            self.stack[X1] = self.stack[X];
            match opcode.0 {
                0x14 => self.stack.swap(X, Y),
                0x25 => self.stack[X..=T].rotate_left(1),
                0x3E if self.model == Model::Mk61 => self.stack[X] = self.stack[Y],
                0x1F | 0x2F | 0x3F => {}
                _ => refused = true,
            }
        }
        match (refused, self.mode) {
            (false, _) => self.proceed(time),
            (true, Mode::Running) => self.schedule(Phase::Fetch(Cell::AfterError), time),
            (true, _) => self.finish_with_error(time + timing::ERROR),
        }
    }

    fn push(&mut self, number: Number) {
        self.stack.copy_within(X..T, Y);
        self.set_x(number);
    }

    fn set_x(&mut self, number: Number) {
        self.stack[X] = number;
        self.exact &= !passes_for_marker(number);
    }

    /// Names past the last register lead round the ring to the first ones.
    fn register(&mut self, name: u8) -> &mut Number {
        let name = usize::from(name);
        &mut self.registers[name.checked_sub(self.model.registers()).unwrap_or(name)]
    }

    fn store(&mut self, name: u8, time: u32) {
        let x = self.stack[X];
        *self.register(name) = x;
        self.indicator.smudge(x, 1);
        self.proceed(time);
    }

    fn recall(&mut self, name: u8, time: u32) {
        let number = *self.register(name);
        self.push(number);
        self.proceed_showing_x(time);
    }

    /// Tests X. The digit that names the test is the same in direct and indirect jumps.
    ///
    /// Each test works out a digit, which flashes in the sign's place, and holds if that is 4 or more.
    fn holds(&mut self, test: u8) -> bool {
        let x = self.stack[X];
        let digit = match (test, x.mantissa()) {
            (0x7, 0) => 3,
            (0x7, _) => 9,
            (0x9, _) => 9_u8.wrapping_sub(x.sign_nibble()),
            (0xC, _) => x.sign_nibble(),
            (_, 0) => 6,
            (_, _) => 0,
        };
        self.indicator.smudge(Number::from_nibbles(digit, x.mantissa(), 0), 0);
        digit & 0xF >= 4
    }

    fn branch(&mut self, taken: bool, time: u32) {
        if taken {
            self.schedule(Phase::Fetch(Cell::Address), time);
        } else {
            self.counter.advance();
            self.schedule(Phase::Fetch(Cell::Skipped), timing::SKIP);
        }
    }

    /// `F L0` to `F L3`, which leave the register alone when the count runs out.
    fn count_down(&mut self, name: u8, time: u32) {
        let count = indirect::modified(*self.register(name), name);
        let again = count.mantissa() != 0;
        if again {
            *self.register(name) = count;
            self.indicator.smudge(count, 2);
        } else {
            self.indicator.face = 0;
        }
        self.branch(again, time);
    }

    fn through_register(&mut self, Opcode(code): Opcode, time: u32) {
        let (kind, name) = (code >> 4, code & 0xF);
        if matches!(kind, 0x7 | 0x9 | 0xC | 0xE) && self.holds(kind) {
            return self.proceed(time);
        }
        let pointer = indirect::modified(*self.register(name), name);
        *self.register(name) = pointer;
        match kind {
            0xB => self.store(indirect::register(pointer), time),
            0xD => self.recall(indirect::register(pointer), time),
            _ => {
                if kind == 0xA {
                    // Stepping back from 00 derails the chips.
                    self.exact &= self.counter.next != Address(0);
                    self.counter.push_previous();
                }
                self.counter.next = indirect::address(pointer);
                self.indicator.smudge(pointer, 2);
                self.proceed(time);
            }
        }
    }

    /// Goes on to the next instruction. Only a running program can do so without showing X.
    pub(super) fn proceed(&mut self, time: u32) {
        if self.mode == Mode::Running {
            self.schedule(Phase::Fetch(Cell::Instruction), time);
        } else {
            self.finish_by_showing_x(time + timing::SHOW);
        }
    }

    pub(super) fn proceed_showing_x(&mut self, time: u32) {
        let shown = self.indicator.show(self.stack[X]);
        self.proceed_with(shown, time);
    }

    fn proceed_with(&mut self, shown: Shown, time: u32) {
        match shown {
            Ok(x) if self.mode == Mode::Running => {
                self.set_x(x);
                self.proceed(time);
            }
            _ => self.finish_with(shown, time),
        }
    }

    /// `С/П` in a program, a key that stops one, and `F АВТ`.
    pub(super) fn stop(&mut self, time: u32) {
        self.indicator.base = self.indicator.number.exponent_nibbles();
        self.finish_by_showing_x(time);
    }

    pub(super) fn finish_by_showing_x(&mut self, time: u32) {
        let shown = self.indicator.show(self.stack[X]);
        self.finish_with(shown, time);
    }

    fn finish_with(&mut self, shown: Shown, time: u32) {
        match shown {
            Ok(x) => {
                self.set_x(x);
                self.settle_with(self.indicator.tube(), time);
            }
            Err(why) => {
                self.exact &= why == Unshowable::Overflow;
                self.finish_with_error(time);
            }
        }
    }

    pub(super) fn finish_with_error(&mut self, time: u32) {
        self.indicator.face = ERROR_FACE;
        self.settle_with(ERROR, time);
    }
}

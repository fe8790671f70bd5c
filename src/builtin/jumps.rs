//! Tests, loops, and the instructions that go through a register.

use super::clock::{Cell, Phase};
use super::{Builtin, X, indirect, timing};
use crate::machine::{Address, Number};

/// The first digits of the indirect codes that are not conditional jumps.
const JUMP: u8 = 0x8;
const CALL: u8 = 0xA;
const STORE: u8 = 0xB;
const RECALL: u8 = 0xD;

impl Builtin {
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

    pub(super) fn jump_unless(&mut self, test: u8) {
        if self.holds(test) {
            self.counter.advance();
            self.skip();
        } else {
            self.fetch_next(Cell::Address, timing::LEAD_AFTER_TEST);
        }
    }

    /// Flashes without reading a cell.
    pub(super) fn skip(&mut self) {
        self.work(timing::LEAD_AFTER_TEST);
        self.phase = Phase::Fetch(Cell::Skipped);
    }

    /// What a register becomes when it is used as a count or an address.
    fn use_register(&mut self, name: u8) -> Number {
        let number = *self.register(name);
        self.spend(timing::SEEK);
        self.leg(timing::reaching(name, timing::modifying(name, indirect::padding(number))));
        indirect::modified(number, name)
    }

    /// `F L0` to `F L3`, which leave the register alone when the count runs out.
    pub(super) fn count_down(&mut self, name: u8) {
        let count = self.use_register(name);
        if count.mantissa() == 0 {
            self.indicator.face = 0;
            self.counter.advance();
            self.phase = Phase::Fetch(Cell::Skipped);
        } else {
            *self.register(name) = count;
            self.indicator.smudge(count, 2);
            self.fetch_next(Cell::Address, timing::reaching(name, 11));
        }
    }

    pub(super) fn through_register(&mut self, kind: u8, name: u8) {
        if !matches!(kind, JUMP | CALL | STORE | RECALL) && self.holds(kind) {
            return self.proceed(timing::LEAD_AFTER_TEST);
        }
        let pointer = self.use_register(name);
        *self.register(name) = pointer;
        match kind {
            STORE => {
                self.leg(timing::reaching(name, 12));
                self.store(indirect::register(pointer));
            }
            RECALL => {
                self.leg(timing::reaching(name, 14));
                self.recall(indirect::register(pointer));
            }
            _ => {
                if kind == CALL {
                    // Stepping back from 00 derails the chips.
                    self.exact &= self.counter.next != Address(0);
                    self.counter.push_previous();
                }
                self.counter.next = indirect::address(pointer);
                self.indicator.smudge(pointer, 2);
                self.proceed(timing::reaching(name, 15));
            }
        }
    }
}

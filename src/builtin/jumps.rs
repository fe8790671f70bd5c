//! Tests, loops, and the instructions that go through a register.

use super::phase::{Fetching, Phase};
use super::{Builtin, X, indirect, timing};
use crate::machine::{Address, Number};

/// The first digits of the indirect codes that are not conditional jumps.
const JUMP: u8 = 0x8;
const CALL: u8 = 0xA;
const STORE: u8 = 0xB;
const RECALL: u8 = 0xD;
/// The digits that name the tests, in direct and indirect jumps alike. The fourth is E, for x = 0.
const NONZERO: u8 = 0x7;
const NOT_NEGATIVE: u8 = 0x9;
const NEGATIVE: u8 = 0xC;

const fn lead_after(test: u8) -> u32 {
    match test {
        NONZERO => timing::LEAD + 3,
        NOT_NEGATIVE => timing::LEAD,
        NEGATIVE => timing::LEAD - 1,
        _ => timing::LEAD + 1,
    }
}

impl Builtin {
    /// Each test of X works out a digit, which flashes in the sign's place, and holds if that is 4 or more.
    #[inline(always)]
    fn holds(&mut self, test: u8) -> bool {
        let x = self.stack[X];
        let digit = match (test, x.mantissa()) {
            (NONZERO, 0) => 3,
            (NONZERO, _) => 9,
            (NOT_NEGATIVE, _) => 9_u8.wrapping_sub(x.sign_nibble()),
            (NEGATIVE, _) => x.sign_nibble(),
            (_, 0) => 6,
            (_, _) => 0,
        };
        self.indicator.leave_scratch(Number::from_nibbles(digit, x.mantissa(), 0), 0);
        digit & 0xF >= 4
    }

    #[inline(always)]
    pub(super) fn jump_unless(&mut self, test: u8) {
        if self.holds(test) {
            self.counter.advance();
            self.skip(if test == NEGATIVE { timing::QUICK_SKIP } else { timing::SKIP });
        } else {
            self.fetch_next(Fetching::Address, lead_after(test));
        }
    }

    /// Flashes without reading a cell.
    #[inline(always)]
    pub(super) fn skip(&mut self, after: u32) {
        self.work(after);
        self.phase = Phase::Fetch(Fetching::Skipped);
    }

    /// What a register becomes when it is used as a count or an address.
    #[inline(always)]
    fn use_register(&mut self, name: u8) -> Number {
        let number = *self.named_register(name);
        // An exponent that ends in F is taken for a signal between the chips.
        self.exact &= number.exponent_nibbles() & 0xF != 0xF;
        self.spend(timing::SEEK);
        self.work_and_wait(timing::reaching(name, timing::modifying(name, indirect::padding(number))));
        indirect::modified(number, name)
    }

    /// `F L0` to `F L3`, which leave the register alone when the count runs out.
    pub(super) fn count_down(&mut self, name: u8) {
        let count = self.use_register(name);
        if (count.sign_nibble(), count.mantissa()) == (0, 0) {
            self.indicator.face = 0;
            self.counter.advance();
            self.phase = Phase::Fetch(Fetching::Skipped);
        } else {
            *self.named_register(name) = count;
            self.indicator.leave_scratch(count, 2);
            self.fetch_next(Fetching::Address, timing::reaching(name, 11));
        }
    }

    #[inline(always)]
    pub(super) fn through_register(&mut self, kind: u8, name: u8) {
        if !matches!(kind, JUMP | CALL | STORE | RECALL) && self.holds(kind) {
            return self.proceed(lead_after(kind));
        }
        let pointer = self.use_register(name);
        *self.named_register(name) = pointer;
        match kind {
            STORE => {
                self.work_and_wait(timing::reaching(name, 12));
                self.store(indirect::register(pointer));
            }
            RECALL => {
                self.work_and_wait(timing::reaching(name, 14));
                self.recall(indirect::register(pointer));
            }
            _ => {
                if kind == CALL {
                    // Stepping back from 00 derails the chips.
                    self.exact &= self.counter.next != Address(0);
                    self.counter.push_previous();
                }
                self.counter.next = indirect::address(pointer);
                self.indicator.leave_scratch(pointer, 2);
                self.proceed(timing::reaching(name, if kind == CALL { 17 } else { 15 }));
            }
        }
    }
}

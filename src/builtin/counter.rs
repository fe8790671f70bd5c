//! The program counter and the return stack.

use crate::machine::{Address, Number};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counter {
    pub next: Address,
    /// From the latest call. `В/О` goes to the step after the address held.
    pub returns: [Address; 5],
}

impl Counter {
    pub fn advance(&mut self) {
        self.next = after(self.next);
    }

    pub fn retreat(&mut self) {
        self.next = self.next.previous();
    }

    /// The oldest of five returns is lost.
    pub fn push_return(&mut self, address: Address) {
        self.returns.copy_within(..4, 1);
        self.returns[0] = address;
    }

    /// For a call that has no address cell. Unlike `ШГ←`, this leaves a letter in the units a letter.
    pub fn push_previous(&mut self) {
        let Address(next) = self.next;
        self.push_return(Address(next.wrapping_sub(if next & 0xF == 0 { 7 } else { 1 })));
    }

    pub fn return_from_call(&mut self) {
        self.next = after(self.returns[0]);
        self.returns.copy_within(1.., 0);
        self.lose_oldest_return();
    }

    /// The vacated level fills with the last digit of the one above. ПРГ mode borrows a level, and so does this too.
    pub fn lose_oldest_return(&mut self) {
        self.returns[4] = Address((self.returns[3].0 & 0xF) * 0x11);
    }
}

/// A number's twelve nibbles as the counter and the return stack, the exponent first.
impl From<Number> for Counter {
    fn from(number: Number) -> Self {
        let [_, _, next, returns @ ..] = number.bits().to_be_bytes().map(Address);
        Self { next, returns }
    }
}

fn after(address: Address) -> Address {
    Address::of_step(address.step() + 1)
}

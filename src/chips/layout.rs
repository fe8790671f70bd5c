//! Where the microcode keeps the stack, the registers, the program and the counter.
//!
//! Every third nibble of a word belongs to one lane, so a word holds three lanes of 14.

use super::Word;
use super::board::{Board, MAX_WORDS};
use crate::machine::{Address, Memory, Number, Opcode, StackRegister};

/// ИК1302's commands while it waits for a key.
pub const IDLE: u8 = 0x35;
pub const IDLE_AFTER_F: u8 = 0xFA;

pub const REGISTER_LANE: usize = 0;
pub const STACK_LANE: usize = 1;
pub const PROGRAM_LANE: usize = 2;
/// The word whose stack lane holds nine F nibbles, by which the chips find their place.
pub const MARKER_WORD: usize = 1;
/// The word that holds register 0 and steps 00 to 06.
const FIRST_PAGE_WORD: usize = 8;
pub const STEPS_PER_WORD: usize = 7;
const NUMBER_NIBBLES: usize = 12;
/// The nibble of ИК1302's `R` with the counter's tens. Each return address lies six lower.
const COUNTER_TENS: usize = 34;

pub const fn stack_word(register: StackRegister) -> usize {
    match register {
        StackRegister::X1 => 3,
        other => 4 + other as usize,
    }
}

/// Where a step is in its word. A page's first step comes last.
const fn low_nibble(step: usize) -> usize {
    6 * ((step + STEPS_PER_WORD - 1) % STEPS_PER_WORD) + PROGRAM_LANE
}

pub fn read_number(word: &Word, lane: usize) -> Number {
    Number::from_bits((0..NUMBER_NIBBLES).fold(0, |bits, n| bits | (u64::from(word[3 * n + lane]) << (4 * n))))
}

pub fn write_number(word: &mut Word, lane: usize, number: Number) {
    for n in 0..NUMBER_NIBBLES {
        word[3 * n + lane] = (number.bits() >> (4 * n)) as u8 & 0xF;
    }
}

impl Board {
    /// The word that holds register `page` and the seven steps from `7 × page`.
    pub const fn page_word(&self, page: usize) -> usize {
        (FIRST_PAGE_WORD + page) % self.words()
    }

    pub const fn cell(&self, step: usize) -> u8 {
        let word = &self.ring[self.page_word(step / STEPS_PER_WORD)];
        word[low_nibble(step)] | (word[low_nibble(step) + 3] << 4)
    }

    /// Level 0 is the counter, and 1 to 5 are the return stack. They are valid after a scan.
    pub const fn address(&self, level: usize) -> Address {
        let (r, tens) = (&self.chips[0].r, COUNTER_TENS - 6 * level);
        Address((r[tens] << 4) | r[tens - 3])
    }

    pub fn addresses(&self) -> [Address; 6] {
        std::array::from_fn(|level| self.address(level))
    }

    /// Whether idle chips are in ПРГ mode, which fills six flag digits of ИК1302's third lane.
    pub fn is_programming(&self) -> bool {
        (1..=6).all(|digit| self.chips[0].r[3 * digit + 2] == 0xF)
    }

    /// The cell that a fetch has just read, which the tube shows in the exponent's places.
    pub const fn fetched(&self) -> Opcode {
        Opcode((self.chips[0].r[33] << 4) | self.chips[0].r[30])
    }

    pub fn set_address(&mut self, level: usize, address: Address) {
        let (r, tens) = (&mut self.chips[0].r, COUNTER_TENS - 6 * level);
        (r[tens], r[tens - 3]) = (address.0 >> 4, address.0 & 0xF);
    }

    pub fn stack(&self, register: StackRegister) -> Number {
        read_number(&self.ring[stack_word(register)], STACK_LANE)
    }

    pub fn set_stack(&mut self, register: StackRegister, number: Number) {
        write_number(&mut self.ring[stack_word(register)], STACK_LANE, number);
    }

    pub fn register(&self, register: usize) -> Number {
        read_number(&self.ring[self.page_word(register)], REGISTER_LANE)
    }

    pub fn set_register(&mut self, register: usize, number: Number) {
        write_number(&mut self.ring[self.page_word(register)], REGISTER_LANE, number);
    }

    /// Cells past the end of `code` become zeros.
    pub fn set_program(&mut self, code: &[u8]) {
        let mut cells = [0; MAX_WORDS * STEPS_PER_WORD];
        let length = code.len().min(cells.len());
        cells[..length].copy_from_slice(&code[..length]);
        for (page, steps) in cells.as_chunks::<STEPS_PER_WORD>().0.iter().enumerate().take(self.words()) {
            let word = &mut self.ring[self.page_word(page)];
            for (step, byte) in steps.iter().enumerate() {
                (word[low_nibble(step)], word[low_nibble(step) + 3]) = (byte & 0xF, byte >> 4);
            }
        }
    }

    /// ИК1302's own copy of X. Its digits are in the first lane of `ST`, and its exponent in the second.
    pub fn x2(&self) -> Number {
        let [shown, entry] = [0, 1].map(|lane| read_number(&self.chips[0].st, lane));
        Number::from_nibbles(shown.sign_nibble(), shown.mantissa(), entry.exponent_nibbles())
    }

    pub fn memory(&self) -> Memory {
        Memory {
            stack: StackRegister::ALL.map(|register| self.stack(register)),
            registers: (0..self.words()).map(|register| self.register(register)).collect(),
            program: (0..self.model.steps()).map(|step| self.cell(step)).collect(),
            counter: self.address(0),
            returns: std::array::from_fn(|level| self.address(level + 1)),
        }
    }

    /// Writes the ring and the counter. ИК1302's own copy of X, which the tube shows, is left alone.
    pub fn set_memory(&mut self, memory: &Memory) {
        for register in StackRegister::ALL {
            self.set_stack(register, memory.stack(register));
        }
        for (register, &number) in memory.registers.iter().enumerate().take(self.words()) {
            self.set_register(register, number);
        }
        self.set_program(&memory.program);
        self.set_address(0, memory.counter);
        for (level, &address) in memory.returns.iter().enumerate() {
            self.set_address(level + 1, address);
        }
    }
}

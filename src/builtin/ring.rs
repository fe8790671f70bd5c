//! What the ring's length makes of each wait and each address. Every step asks several times, so they are tables.

use std::hint::cold_path;
use std::num::NonZero;

use crate::machine::{Address, Model};

const STEPS_PER_PAGE: usize = 7;
/// Only the slower functions work for longer than this.
const LISTED_WORK: usize = 512;

static MK61: Ring = Ring::new(Model::Mk61);
static MK54: Ring = Ring::new(Model::Mk54);

pub struct Ring {
    /// In cycles.
    turn: NonZero<u32>,
    whole_turns: [u16; LISTED_WORK],
    seats: [Seat; 256],
}

/// Where an address leads, and the work of going there.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub struct Seat {
    /// With no letter for its units.
    pub address: Address,
    pub next: Address,
    pub cell: u8,
    /// Finding its page.
    pub search: u8,
    /// Turning the page to the cell, with the wait after that.
    pub turning: u8,
    /// Turning it back.
    pub turning_back: u8,
}

impl Ring {
    pub const fn of(model: Model) -> &'static Self {
        match model {
            Model::Mk61 => &MK61,
            Model::Mk54 => &MK54,
        }
    }

    const fn new(model: Model) -> Self {
        let turn = model.registers();
        let mut ring = Self {
            turn: NonZero::new(turn as u32).unwrap(),
            whole_turns: [0; _],
            seats: [Seat::of(Address(0), model); _],
        };
        let mut index = 0;
        while index < LISTED_WORK {
            ring.whole_turns[index] = index.next_multiple_of(turn) as u16;
            ring.seats[index % 256] = Seat::of(Address(index as u8), model);
            index += 1;
        }
        ring
    }

    #[inline]
    pub const fn turn(&self) -> u32 {
        self.turn.get()
    }

    /// From one pass of the marker, how long some work takes with the wait for another.
    #[inline(always)]
    pub fn with_wait(&self, work: u32) -> u32 {
        let Some(&time) = self.whole_turns.get(work as usize) else {
            cold_path();
            return work.next_multiple_of(self.turn.get());
        };
        time.into()
    }

    #[inline]
    pub const fn seat(&self, address: Address) -> &Seat {
        &self.seats[address.0 as usize]
    }
}

impl Seat {
    const fn of(address: Address, model: Model) -> Self {
        let (page, slot) = (address.reached_step() / STEPS_PER_PAGE, address.reached_step() % STEPS_PER_PAGE);
        Self {
            address: Address::of_step(address.step()),
            next: Address::of_step(address.step() + 1),
            cell: address.cell(model) as u8,
            search: (address.step() / STEPS_PER_PAGE + 2) as u8,
            turning: (47 + page - slot).next_multiple_of(model.registers()) as u8,
            turning_back: (10 + page) as u8,
        }
    }
}

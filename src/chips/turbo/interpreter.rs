//! Traces a command once it is warm, and runs its bytecode from then on. This needs no executable memory.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::bytecode::{Bytecode, Slots};
use super::effect::Effect;
use super::keys::KeyCode;
use super::scheduler::Executor;
use super::traffic::Traffic;
use crate::chips::Word;
use crate::chips::ik13::Ik13;
use crate::chips::microcode::{COMMANDS, Microcode};

struct Record {
    runs: AtomicU32,
    bytecode: OnceLock<Option<Box<Bytecode>>>,
}

/// One ROM's traced commands. Only speed depends on what is here.
pub struct Traces {
    /// Runs of a command before it is traced.
    warm: u32,
    records: [[Record; COMMANDS]; 3],
}

impl Traces {
    pub const fn new(warm: u32) -> Self {
        let records =
            [const { [const { Record { runs: AtomicU32::new(0), bytecode: OnceLock::new() } }; COMMANDS] }; 3];
        Self { warm, records }
    }

    #[inline(always)]
    fn bytecode(&self, chip: usize, address: u8) -> Option<&Bytecode> {
        self.records[chip][usize::from(address)].bytecode.get()?.as_deref()
    }
}

/// Gives the count so far. Threads may lose each other's counts, which only delays the next stage.
pub fn count(counter: &AtomicU32) -> u32 {
    let so_far = counter.load(Relaxed);
    counter.store(so_far.saturating_add(1), Relaxed);
    so_far
}

pub struct Interpreter<'a> {
    microcode: &'a [Microcode; 3],
    traces: &'a Traces,
    slots: Slots,
}

impl<'a> Interpreter<'a> {
    pub const fn new(microcode: &'a [Microcode; 3], traces: &'a Traces) -> Self {
        Self { microcode, traces, slots: Slots::EMPTY }
    }

    /// Counts a run of a command that has no bytecode, and traces it if that is due.
    #[cold]
    fn warm_up(&self, chip: usize, address: u8) -> Option<&'a Bytecode> {
        let record = &self.traces.records[chip][usize::from(address)];
        if count(&record.runs) < self.traces.warm {
            return None;
        }
        let trace = || Bytecode::new(&Effect::of(&self.microcode[chip], chip, address)).map(Box::new);
        record.bytecode.get_or_init(trace).as_deref()
    }
}

impl Executor for Interpreter<'_> {
    fn run(&mut self, number: usize, chip: &mut Ik13, words: &mut [Word], key: KeyCode) -> (usize, Traffic) {
        let first = chip.command_address();
        let Some(mut bytecode) = self.traces.bytecode(number, first).or_else(|| self.warm_up(number, first)) else {
            chip.cycle(&self.microcode[number], &mut words[0], key.lines());
            return (1, Traffic::ALL);
        };
        let is_scan = |address: u8| number == 0 && self.microcode[0].commands[usize::from(address)].is_scan();
        self.slots.load(chip, key);
        let (mut done, mut traffic) = (0, Traffic::NONE);
        loop {
            let (words_done, next) = bytecode.run(&mut self.slots, &mut words[done..]);
            done += words_done;
            traffic |= bytecode.traffic;
            match self.traces.bytecode(number, next) {
                Some(following) if done < words.len() && !is_scan(first) && !is_scan(next) => bytecode = following,
                _ => {
                    self.slots.store(chip);
                    chip.set_command_address(next);
                    return (done, traffic);
                }
            }
        }
    }
}

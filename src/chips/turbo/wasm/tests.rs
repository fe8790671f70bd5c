//! The modules against the reference engine, run by an interpreter of WebAssembly in place of a browser.

use std::mem::offset_of;
use std::sync::atomic::Ordering::Relaxed;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use wasmi::{Config, Engine, Linker, Memory, MemoryType, Module, Store, TypedFunc};

use super::encode::{FUNCTION, MEMORY, ModuleBuilder};
use crate::chips::board::Board;
use crate::chips::ik13::Ik13;
use crate::chips::microcode::Microcode;
use crate::chips::rom::Rom;
use crate::chips::tests::real_image;
use crate::chips::turbo::keys::KeyCode;
use crate::chips::turbo::routine::{Call, Routine, TableMemory, Tables};
use crate::chips::turbo::scheduler::{Executor, Scans, Scheduler};
use crate::chips::turbo::tests::random_microcode::random_image;
use crate::chips::turbo::tests::{MODELS, random_board, random_inputs};
use crate::chips::turbo::traffic::Traffic;
use crate::chips::{TICKS, Word};
use crate::machine::{Cycles, Flow};

/// Where things are put in the modules' memory.
const CHIP: usize = 0x100;
const CALL: usize = 0x200;
const WORDS: usize = 0x300;
const TABLES: usize = 0x1000;
const PAGE: usize = 0x1_0000;

struct Modules {
    store: Store<()>,
    memory: Memory,
    functions: Vec<TypedFunc<(u32, u32, u32, u32), u32>>,
}

impl Modules {
    fn of(microcode: &[Microcode; 3]) -> Self {
        let engine = Engine::new(Config::default().wasm_tail_call(false).wasm_multi_value(false));
        let (mut store, mut linker) = (Store::new(&engine, ()), Linker::new(&engine));
        let pages = (TABLES + size_of::<TableMemory>()).div_ceil(PAGE);
        let memory = Memory::new(&mut store, MemoryType::new(pages as u32, None)).unwrap();
        linker.define(MEMORY.0, MEMORY.1, memory).unwrap();
        let (mut tables, mut functions) = (Tables::default(), Vec::new());
        for (chip, microcode) in microcode.iter().enumerate() {
            let mut builder = ModuleBuilder::new(TABLES);
            while let Some(address) = builder.next_address() {
                builder.add(&Routine::describe(microcode, chip, address, &mut tables));
            }
            let module = Module::new(&engine, builder.finish()).unwrap();
            let instance = linker.instantiate_and_start(&mut store, &module).unwrap();
            functions.push(instance.get_typed_func(&store, FUNCTION).unwrap());
        }
        let written = bytemuck::zeroed_box::<TableMemory>();
        tables.write(&written).unwrap();
        memory.write(&mut store, TABLES, &written.iter().map(|byte| byte.load(Relaxed)).collect::<Vec<_>>()).unwrap();
        Self { store, memory, functions }
    }
}

/// Trades a chip for the bytes that stand for one.
fn swap(chip: &mut Ik13, bytes: &mut [u8]) {
    chip.r.swap_with_slice(&mut bytes[offset_of!(Ik13, r)..][..TICKS]);
    chip.st.swap_with_slice(&mut bytes[offset_of!(Ik13, st)..][..TICKS]);
    std::mem::swap(&mut chip.s, &mut bytes[offset_of!(Ik13, s)]);
    std::mem::swap(&mut chip.s1, &mut bytes[offset_of!(Ik13, s1)]);
    let points = chip.points.iter_mut().zip(offset_of!(Ik13, points)..);
    for (flag, offset) in points.chain([(&mut chip.l, offset_of!(Ik13, l)), (&mut chip.t, offset_of!(Ik13, t))]) {
        assert!(bytes[offset] <= 1);
        (*flag, bytes[offset]) = (bytes[offset] == 1, u8::from(*flag));
    }
}

impl Executor for &mut Modules {
    fn run(&mut self, number: usize, chip: &mut Ik13, words: &mut [Word], key: KeyCode) -> (usize, Traffic) {
        let (words, memory) = (words.as_flattened_mut(), self.memory.data_mut(&mut self.store));
        memory[CALL + offset_of!(Call, key)] = key.0;
        memory[CALL + offset_of!(Call, address)] = chip.command_address();
        memory[CALL + offset_of!(Call, traffic)] = Traffic::NONE.0;
        swap(chip, &mut memory[CHIP..]);
        words.swap_with_slice(&mut memory[WORDS..][..words.len()]);

        let arguments = [CHIP, WORDS, WORDS + words.len() - TICKS, CALL].map(|place| place as u32);
        let reached = self.functions[number].call(&mut self.store, arguments.into()).unwrap();

        let memory = self.memory.data_mut(&mut self.store);
        swap(chip, &mut memory[CHIP..]);
        words.swap_with_slice(&mut memory[WORDS..][..words.len()]);
        chip.set_command_address(memory[CALL + offset_of!(Call, address)]);
        ((reached as usize - WORDS) / TICKS, Traffic(memory[CALL + offset_of!(Call, traffic)]))
    }
}

/// From every command, with the rest of the state at random.
fn compare(image: &[u8; Rom::BYTES]) {
    let (rom, rng) = (Rom::unverified(image), &mut ChaCha8Rng::seed_from_u64(5));
    let (microcode, mut modules) = (rom.microcode(), Modules::of(rom.microcode()));
    for (address, model) in (0..=0xFF).flat_map(|address| MODELS.map(|model| (address, model))) {
        let mut board = random_board(rng, model);
        board.chips.iter_mut().for_each(|chip| chip.set_command_address(address));
        let (mut tuned, inputs, cycles) = (board.clone(), random_inputs(rng), rng.random_range(1..40));
        let scans: Vec<u8> = (0..cycles).filter_map(|_| board.cycle(microcode, inputs)).collect();
        let mut seen = Vec::new();
        let mut note = |_: &Board, scan| {
            seen.push(scan);
            Flow::Continue
        };
        Scheduler::new(&mut tuned, &microcode[0], &mut modules, inputs, Cycles(cycles)).run(Scans::Each(&mut note));
        assert_eq!((seen, tuned), (scans, board), "{cycles} cycles from {address:02X}");
    }
}

#[test]
fn random_microcode_matches_the_reference() {
    for seed in [3, 4] {
        compare(&random_image(seed));
    }
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn the_real_microcode_matches_the_reference() {
    compare(&real_image());
}

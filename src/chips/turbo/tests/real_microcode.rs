//! The real image, on random states, keys and programs.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{MODELS, random_board, random_inputs, run_both};
use crate::chips::board::{Board, Inputs};
use crate::chips::microcode::COMMANDS;
use crate::chips::rom::Rom;
use crate::chips::tests::{ALWAYS_COMPILED, ALWAYS_TRACED, real_image};
use crate::chips::turbo::bytecode::Bytecode;
use crate::chips::turbo::effect::Effect;
use crate::machine::{Key, Model, Number};
use crate::testing;

fn switched_on(rom: &Rom, model: Model) -> Board {
    let mut board = Board::power_on(model);
    run_both(rom, &mut board, Inputs::default(), 200);
    board
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn every_command_matches_the_reference_from_random_states() {
    let [traced, native] = [ALWAYS_TRACED, ALWAYS_COMPILED].map(|policy| Rom::with_policy(&real_image(), policy));
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for address in (0..=0xFF).flat_map(|address| [address; 12]) {
        let mut board = random_board(rng, Model::Mk61);
        board.chips.iter_mut().for_each(|chip| chip.set_command_address(address));
        let (inputs, cycles) = (random_inputs(rng), rng.random_range(1..8));
        run_both(&traced, &mut board.clone(), inputs, cycles);
        run_both(&native, &mut board, inputs, cycles);
    }
    #[cfg(feature = "jit")]
    assert_eq!(super::compiled(&native), 3 * COMMANDS);
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn random_keys_match_the_reference_however_briefly_they_are_held() {
    let (rom, rng) = (testing::rom(), &mut ChaCha8Rng::seed_from_u64(2));
    let mut scans = 0;
    for model in MODELS.repeat(4) {
        let mut board = switched_on(&rom, model);
        for _ in 0..40 {
            let inputs = random_inputs(rng);
            scans += run_both(&rom, &mut board, inputs, rng.random_range(1..80));
            scans += run_both(&rom, &mut board, Inputs { key: None, ..inputs }, rng.random_range(0..400));
        }
    }
    assert!(scans > 10_000, "{scans}");
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn random_programs_match_the_reference() {
    let (roms, rng) = ([testing::rom(), testing::rom().interpreted()], &mut ChaCha8Rng::seed_from_u64(3));
    let mut moved = 0;
    for (round, model) in MODELS.repeat(6).into_iter().enumerate() {
        let rom = roms[round / 2 % 2].clone();
        let mut board = switched_on(&rom, model);
        let mut memory = board.memory();
        memory.program.fill_with(|| if rng.random_bool(0.8) { rng.random_range(0..0x70) } else { rng.random() });
        memory.registers.fill_with(|| Number::from_f64(rng.random_range(-3.0..30.0)).unwrap());
        board.set_memory(&memory);
        for _ in 0..5 {
            let angle = random_inputs(rng).angle;
            run_both(&rom, &mut board, Inputs { key: Some(Key::RunStop), angle }, 60);
            run_both(&rom, &mut board, Inputs { key: None, angle }, rng.random_range(1_000..5_000));
        }
        moved += usize::from(board.memory().stack != memory.stack);
    }
    assert!(moved > 6, "{moved}");
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
#[cfg(feature = "jit")]
fn switching_on_compiles_nothing_and_no_short_slice_compiles_much() {
    let rom = Rom::new(&real_image()).unwrap();
    let mut board = switched_on(&rom, Model::Mk61);
    assert_eq!(super::compiled(&rom), 0);

    let mut memory = board.memory();
    // F sin  F eˣ  БП 00
    memory.program[..4].copy_from_slice(&[0x1C, 0x16, 0x51, 0x00]);
    board.set_memory(&memory);
    run_both(&rom, &mut board, Inputs { key: Some(Key::RunStop), ..Inputs::default() }, 60);
    for _ in 0..60 {
        let before = super::compiled(&rom);
        run_both(&rom, &mut board, Inputs::default(), 500);
        assert!(super::compiled(&rom) - before <= 4);
    }
    assert!(super::compiled(&rom) >= 10);
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn every_command_has_bytecode() {
    let rom = testing::rom();
    for (chip, address) in (0..3).flat_map(|chip| (0..COMMANDS).map(move |address| (chip, address as u8))) {
        assert!(Bytecode::new(&Effect::of(&rom.microcode()[chip], chip, address)).is_some(), "{chip} {address:02X}");
    }
}

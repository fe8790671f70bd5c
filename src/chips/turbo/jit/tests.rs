//! Native code is safe whatever the cells hold. Where it cannot be made, the results are the same and the reason is known.

use std::hint::black_box;

use cranelift_jit::ArenaMemoryProvider;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::chips::board::Inputs;
use crate::chips::rom::Rom;
use crate::chips::tests::bits::{ALPHA_M, BETA_S, S_TO_M, SUM_TO_S};
use crate::chips::tests::{ALWAYS_COMPILED, Tables, image_of};
use crate::chips::turbo::keys::KeyCode;
use crate::chips::turbo::tests::random_microcode::random_image;
use crate::chips::turbo::tests::{random_board, random_inputs, run_both};
use crate::machine::Model;

/// Chips that keep a running sum of the ring.
fn busy_rom() -> Rom {
    let tables = Tables { microinstructions: [ALPHA_M | BETA_S | S_TO_M | SUM_TO_S; _], ..Tables::IDLE };
    Rom::with_policy(&image_of([&tables; 3]), ALWAYS_COMPILED)
}

fn reason_after_running(rom: &Rom) -> Option<String> {
    let mut board = random_board(&mut ChaCha8Rng::seed_from_u64(0), Model::Mk61);
    for _ in 0..3 {
        run_both(rom, &mut board, Inputs::default(), 40);
    }
    rom.turbo().fallback_reason()
}

#[test]
fn there_is_no_reason_where_native_code_runs() {
    assert_eq!(reason_after_running(&busy_rom()), None);
}

#[test]
fn native_code_can_be_refused_from_the_start() {
    let rom = busy_rom();
    assert!(rom.turbo().0.jit.native_in(|| Err("forbidden".to_owned())).is_err());
    assert_eq!(reason_after_running(&rom).as_deref(), Some("forbidden"));
}

#[test]
fn executable_memory_can_run_out_in_the_middle_of_a_run() {
    let rom = busy_rom();
    // One page, which the trampoline takes.
    assert!(rom.turbo().0.jit.native_in(|| Ok(Box::new(ArenaMemoryProvider::new_with_size(1).unwrap()))).is_ok());
    let reason = reason_after_running(&rom).unwrap();
    assert!(reason.starts_with("the system gave no executable memory"), "{reason}");
}

/// A routine gets three words, between two that it must not touch, and bytes of every size in all its cells.
#[test]
fn bytes_that_are_not_nibbles_stay_in_their_cells() {
    let rng = &mut ChaCha8Rng::seed_from_u64(4);
    for seed in 0..5 {
        let rom = Rom::with_policy(&random_image(seed), ALWAYS_COMPILED);
        let jit = &rom.turbo().0.jit;
        let native = jit.native().unwrap();
        for (number, address) in (0..3).flat_map(|number| (0..6).map(move |address| (number, address))) {
            jit.compile(native, &rom.microcode()[number], number, address);
            for _ in 0..200 {
                let mut board = random_board(rng, Model::Mk61);
                let chip = &mut board.chips[1];
                [chip.r, chip.st] = rng.random();
                [chip.s, chip.s1] = rng.random();
                chip.set_command_address(address);
                board.ring = rng.random();
                let before = board.clone();
                let key = KeyCode::of(random_inputs(rng).lines()[number]);

                let (done, _) = native.run(number, &mut board.chips[1], &mut board.ring[1..4], key);

                assert!((1..=3).contains(&done));
                assert_eq!((board.ring[0], &board.ring[1 + done..]), (before.ring[0], &before.ring[1 + done..]));
                assert_eq!([&board.chips[0], &board.chips[2]], [&before.chips[0], &before.chips[2]]);
                // A flag with any other byte in it would be undefined behaviour, and shows up here as a larger number.
                let chip = &board.chips[1];
                assert!(chip.points.iter().chain([&chip.l, &chip.t]).all(|&flag| black_box(flag as u8) <= 1));
            }
        }
    }
}

//! Where native code cannot be made, the results are the same and the reason is known.

use cranelift_jit::ArenaMemoryProvider;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{random_board, run_both};
use crate::chips::board::Inputs;
use crate::chips::rom::Rom;
use crate::chips::tests::bits::{ALPHA_M, BETA_S, S_TO_M, SUM_TO_S};
use crate::chips::tests::{ALWAYS_COMPILED, Tables, image_of};
use crate::chips::turbo::Turbo;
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
    Turbo::new(rom).fallback_reason()
}

#[test]
fn there_is_no_reason_where_native_code_runs() {
    assert_eq!(reason_after_running(&busy_rom()), None);
}

#[test]
fn native_code_can_be_refused_from_the_start() {
    let rom = busy_rom();
    assert!(rom.cache().native_in(|| Err("forbidden".to_owned())).is_err());
    assert_eq!(reason_after_running(&rom).as_deref(), Some("forbidden"));
}

#[test]
fn executable_memory_can_run_out_in_the_middle_of_a_run() {
    let rom = busy_rom();
    // One page, which the doorway takes.
    assert!(rom.cache().native_in(|| Ok(Box::new(ArenaMemoryProvider::new_with_size(1).unwrap()))).is_ok());
    let reason = reason_after_running(&rom).unwrap();
    assert!(reason.starts_with("the system gave no executable memory"), "{reason}");
}

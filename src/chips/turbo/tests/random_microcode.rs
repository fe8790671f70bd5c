//! Random images reach what the real one never does, and need no ROM.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{MODELS, random_board, random_inputs, run_both};
use crate::chips::rom::Rom;
use crate::chips::tests::bits::*;
use crate::chips::tests::{ALWAYS_COMPILED, ALWAYS_TRACED, Tables, image_of};
use crate::chips::turbo::Policy;
use crate::chips::turbo::effect::Effect;
use crate::chips::turbo::waiting::Waiting;

/// Commands change stage every few cycles, so every way of passing between the stages is taken.
const RESTLESS: Policy = Policy { warm: 2, hot: Some(5), spacing: 3 };

/// Uniform bytes soon OR everything into F, so only some bits are set and some ticks used.
fn random_tables(rng: &mut ChaCha8Rng, bit_share: f64, tick_share: f64) -> Tables {
    let mut tables = Tables::IDLE;
    for bits in &mut tables.microinstructions[1..] {
        *bits = (0..32).fold(0, |bits, bit| bits | (u32::from(rng.random_bool(bit_share)) << bit));
    }
    for byte in tables.synchroprograms.as_flattened_mut() {
        *byte = if rng.random_bool(tick_share) { rng.random() } else { 0 };
    }
    for command in &mut tables.commands {
        let third = if rng.random() { rng.random_range(0..32) } else { rng.random() };
        *command = [rng.random(), rng.random(), third, u8::from(rng.random_bool(0.3))];
    }
    tables
}

/// Every command repeats until nibble 35 of a word is F, and does a little at random meanwhile.
fn waiting_tables(rng: &mut ChaCha8Rng) -> Tables {
    let mut tables = random_tables(rng, 0.2, 0.15);
    tables.microinstructions.iter_mut().for_each(|bits| *bits &= !S_TO_M);
    tables.microinstructions[1..3].copy_from_slice(&[ALPHA_M | BETA_ONE | CARRY_TO_L, ALPHA_R | GAMMA_L | SUM_TO_R]);
    tables.synchroprograms[4] = [2, 0, 0, 0, 0, 0, 0, 0, 0];
    tables.synchroprograms[5..].iter_mut().for_each(|bytes| bytes[8] = 1);
    tables.commands.iter_mut().for_each(|command| (command[1], command[2]) = (command[1] % 100 + 5, 4));
    tables
}

pub fn random_image(seed: u64) -> [u8; Rom::BYTES] {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let chips = [(); 3].map(|()| match seed % 5 {
        0 => random_tables(rng, 0.5, 1.0),
        1 => random_tables(rng, 0.15, 1.0),
        2 => random_tables(rng, 0.3, 0.3),
        3 => random_tables(rng, 0.15, 0.2),
        _ => waiting_tables(rng),
    });
    image_of(chips.each_ref())
}

/// Runs from random states, and gives the number of scans.
fn exercise(rom: &Rom, seed: u64, starts: usize) -> usize {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut scans = 0;
    for start in 0..starts {
        let mut board = random_board(rng, MODELS[start % 2]);
        // Coming back to the same few commands tries each one's code on many states.
        board.chips.iter_mut().for_each(|chip| chip.set_command_address(rng.random_range(0..6)));
        for longest in [3, 20, 70] {
            scans += run_both(rom, &mut board, random_inputs(rng), rng.random_range(0..longest));
        }
    }
    scans
}

#[test]
fn traced_commands_match_the_reference() {
    let scans: usize =
        (0..30).map(|seed| exercise(&Rom::with_policy(&random_image(seed), ALWAYS_TRACED), seed, 20)).sum();
    assert!(scans > 500, "{scans}");
}

#[test]
#[cfg(feature = "jit")]
fn compiled_commands_match_the_reference() {
    for (seed, policy) in (100..110).zip([ALWAYS_COMPILED, RESTLESS].into_iter().cycle()) {
        let rom = Rom::with_policy(&random_image(seed), policy);
        exercise(&rom, seed, 20);
        assert!(super::compiled(&rom) >= 15);
    }
}

/// ИК1302 writes now and then, and the others wait, so they keep falling asleep and being woken.
#[test]
fn sleeping_chips_wake_for_what_they_read() {
    for seed in 0..20 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let chips = [random_tables(rng, 0.15, 0.05), waiting_tables(rng), waiting_tables(rng)];
        let rom = Rom::with_policy(&image_of(chips.each_ref()), ALWAYS_TRACED);
        for model in MODELS {
            let mut board = random_board(rng, model);
            board.ring.iter_mut().for_each(|word| word[35] = 0);
            run_both(&rom, &mut board, random_inputs(rng), 500);
        }
    }
}

#[test]
#[ignore = "a long run"]
fn long_run() {
    for seed in 1_000..1_600 {
        let policy = [ALWAYS_TRACED, ALWAYS_COMPILED, RESTLESS][seed as usize % 3];
        exercise(&Rom::with_policy(&random_image(seed), policy), seed, 40);
    }
}

#[test]
fn every_kind_of_waiting_loop_matches_the_reference() {
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    // Loops that never settle, or do so after none, one, two, or more rounds.
    let mut found = [0; 5];
    for seed in (4..100).step_by(5) {
        let [rom, traced] =
            [ALWAYS_COMPILED, ALWAYS_TRACED].map(|policy| Rom::with_policy(&random_image(seed), policy));
        for address in 0..=0xFF {
            let Some(waiting) = Waiting::of(&Effect::of(&rom.microcode()[1], 1, address)) else { continue };
            let of_its_kind = &mut found[waiting.settles_after.map_or(0, |rounds| 1 + rounds.min(3))];
            if *of_its_kind == 4 {
                continue;
            }
            *of_its_kind += 1;
            for model in MODELS.repeat(15) {
                let mut board = random_board(rng, model);
                board.chips.iter_mut().for_each(|chip| chip.set_command_address(address));
                let (inputs, cycles) = (random_inputs(rng), rng.random_range(1..20));
                run_both(&traced, &mut board.clone(), inputs, cycles);
                run_both(&rom, &mut board, inputs, cycles);
            }
        }
    }
    assert_eq!(found, [4; 5]);
}

#[test]
#[cfg(feature = "jit")]
fn threads_share_one_rom_while_it_is_being_compiled() {
    let rom = Rom::with_policy(&random_image(3), RESTLESS);
    std::thread::scope(|scope| {
        for seed in 0..4 {
            let rom = rom.clone();
            scope.spawn(move || exercise(&rom, seed, 20));
        }
    });
    assert!(super::compiled(&rom) > 0);
    // A thread skips its turn to compile while another has it, so only a run alone is sure to compile the rest.
    (0..4).for_each(|seed| _ = exercise(&rom, seed, 20));
    assert!(super::compiled(&rom) >= 15);
}

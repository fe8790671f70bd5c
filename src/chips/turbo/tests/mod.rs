//! The tuned path against the reference engine: the whole state, after every scan and at odd moments between.

pub mod random_microcode;
mod real_microcode;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::chips::board::{Board, Inputs};
use crate::chips::ik13::Ik13;
use crate::chips::rom::Rom;
use crate::chips::turbo::Scans;
use crate::chips::{TICKS, Word};
use crate::machine::{Angle, Cycles, Flow, Key, Model};

pub const MODELS: [Model; 2] = [Model::Mk61, Model::Mk54];

/// Runs both for so many cycles, and gives the number of scans. Equal boards light the tube alike.
#[track_caller]
pub fn run_both(rom: &Rom, board: &mut Board, inputs: Inputs, cycles: u64) -> usize {
    let (start, deadline) = (board.clone(), board.cycles + Cycles(cycles));
    let (mut tuned, mut scans) = (board.clone(), Vec::new());
    loop {
        let scan = board.run_to_scan(rom.microcode(), inputs, deadline);
        let tuned_scan = rom.turbo().run_to_scan(&mut tuned, inputs, deadline);
        assert_eq!((tuned_scan, &tuned), (scan, &*board), "{cycles} cycles with {inputs:?} from {start:?}");
        let Some(address) = scan else { break };
        scans.push(scan_of(board, address));
    }

    // Chips sleep only within one run, so these go on through the scans.
    let (mut tuned, mut seen) = (start.clone(), Vec::new());
    let mut note = |board: &Board, address| {
        seen.push(scan_of(board, address));
        Flow::Continue
    };
    rom.turbo().run(&mut tuned, inputs, deadline, Scans::Each(&mut note));
    assert_eq!((&seen, &tuned), (&scans, &*board), "{cycles} cycles in one run with {inputs:?} from {start:?}");
    let (mut tuned, mut latest) = (start.clone(), None);
    rom.turbo().run(&mut tuned, inputs, deadline, Scans::Latest(&mut |board, at| latest = Some(scan_of(board, at))));
    assert_eq!((latest.as_ref(), &tuned), (scans.last(), &*board), "{cycles} cycles with {inputs:?} from {start:?}");
    scans.len()
}

fn scan_of(board: &Board, address: u8) -> (Cycles, u8, Ik13) {
    (board.cycles, address, board.chips[0].clone())
}

#[cfg(feature = "jit")]
fn compiled(rom: &Rom) -> usize {
    rom.turbo().0.jit.compiled_commands()
}

pub fn random_inputs(rng: &mut ChaCha8Rng) -> Inputs {
    Inputs { key: Key::ALL.get(rng.random_range(0..45)).copied(), angle: Angle::ALL[rng.random_range(0..3)] }
}

/// Zeros and Fs are what microcode tests for, so they come up often.
fn random_nibble(rng: &mut ChaCha8Rng) -> u8 {
    rng.random_range(-4..20).clamp(0, 15) as u8
}

fn random_word(rng: &mut ChaCha8Rng) -> Word {
    [(); TICKS].map(|()| random_nibble(rng))
}

pub fn random_board(rng: &mut ChaCha8Rng, model: Model) -> Board {
    let chips = [(); 3].map(|()| Ik13 {
        r: random_word(rng),
        st: random_word(rng),
        s: random_nibble(rng),
        s1: random_nibble(rng),
        l: rng.random(),
        t: rng.random(),
        points: rng.random(),
    });
    Board { model, chips, ring: std::array::from_fn(|_| random_word(rng)), cycles: Cycles(rng.random_range(0..1000)) }
}

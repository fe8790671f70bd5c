//! The wiring: the ring, the key lines, the tube, and where memory lies.

use super::bits::*;
use super::{Tables, image_of};
use crate::chips::TICKS;
use crate::chips::board::{Board, Inputs};
use crate::chips::rom::Rom;
use crate::machine::{Address, Angle, Cycles, Key, Memory, Model, Number};

const SCANNING: Tables = Tables { commands: [[0; 4]; _], ..Tables::IDLE };

/// A chip that adds something to nibble 1 of every word.
fn adding(beta: u32) -> Tables {
    let mut tables = Tables { commands: [[1, 0, 4, 0]; _], ..Tables::IDLE };
    tables.microinstructions[1..3].copy_from_slice(&[ALPHA_M | beta | SUM_TO_S, S_TO_M]);
    tables.synchroprograms[1][..2].copy_from_slice(&[1, 2]);
    tables
}

#[test]
fn each_chip_is_one_word_behind_the_one_before() {
    let rom = Rom::unverified(&image_of([&adding(BETA_ONE), &adding(BETA_SIX), &adding(BETA_SIX | BETA_ONE)]));
    for (model, expected) in [(Model::Mk61, [(0, 1), (13, 7), (14, 6)]), (Model::Mk54, [(0, 1), (12, 0), (13, 6)])] {
        let mut board = Board::power_on(model);
        assert_eq!(board.cycle(rom.microcode(), Inputs::default()), None);
        let mut ring = [[0; TICKS]; _];
        for (word, nibble) in expected {
            ring[word][1] = nibble;
        }
        assert_eq!(board.ring, ring, "{model}");
    }
}

#[test]
fn a_word_comes_round_after_as_many_cycles_as_the_ring_has_words() {
    let rom = Rom::unverified(&image_of([&adding(BETA_ONE), &Tables::IDLE, &Tables::IDLE]));
    for (model, words) in [(Model::Mk61, 15), (Model::Mk54, 14)] {
        let mut board = Board::power_on(model);
        assert_eq!(board.run_to_scan(rom.microcode(), Inputs::default(), Cycles(words)), None);
        assert_eq!((board.word_in(0), board.ring.iter().map(|word| u64::from(word[1])).sum()), (0, words));
    }
}

#[test]
fn keys_reach_the_first_chip_and_the_switch_the_second() {
    let rom = Rom::unverified(&image_of([&SCANNING; 3]));
    for (key, y) in [(None, 0), (Some(Key::D7), 1), (Some(Key::Enter), 8), (Some(Key::RunStop), 9)] {
        let mut board = Board::power_on(Model::Mk61);
        board.cycle(rom.microcode(), Inputs { key, angle: Angle::Degrees });
        assert_eq!(board.chips.map(|chip| (chip.s1, chip.t)), [(y, key.is_some()), (1, true), (0, false)]);
    }
    let switch = Angle::ALL.map(|angle| Inputs { key: None, angle }.lines()[1].x);
    assert_eq!(switch, [10, 12, 11]);
}

#[test]
fn only_the_first_chip_lights_the_tube() {
    let mut board = Board::power_on(Model::Mk61);
    let dark = Rom::unverified(&image_of([&Tables::IDLE, &SCANNING, &SCANNING]));
    assert_eq!(board.run_to_scan(dark.microcode(), Inputs::default(), Cycles(5)), None);
    board.chips[0].set_command_address(0x35);
    let lit = Rom::unverified(&image_of([&SCANNING, &Tables::IDLE, &Tables::IDLE]));
    assert_eq!(board.run_to_scan(lit.microcode(), Inputs::default(), Cycles(50)), Some(0x35));
    assert_eq!(board.cycles, Cycles(6));
}

#[test]
fn the_tube_shows_the_first_lane_from_the_sign_down_and_then_the_exponent() {
    let mut board = Board::power_on(Model::Mk61);
    for digit in 0..12 {
        board.chips[0].r[3 * digit] = digit as u8;
    }
    board.chips[0].points[8] = true;
    assert_eq!(board.display().to_string(), "87.6543210L-9");
}

#[test]
fn memory_is_read_back_from_where_it_was_written() {
    for model in [Model::Mk61, Model::Mk54] {
        let number = |n: usize| Number::new(n % 2 == 1, 0x1234_5600 + n as u32, 3 - n as i32);
        let memory = Memory {
            stack: std::array::from_fn(|n| number(20 + n)),
            registers: (0..model.registers()).map(number).collect(),
            program: (0..model.steps()).map(|step| 0xFF - step as u8).collect(),
            counter: Address(0xA4),
            returns: [0x12, 0x34, 0x56, 0x78, 0x9B].map(Address),
        };
        let mut board = Board::power_on(model);
        board.set_memory(&memory);
        assert_eq!(board.memory(), memory);

        let lane = |word: usize, lane: usize| -> String {
            board.ring[word][lane..].iter().step_by(3).map(|nibble| format!("{nibble:X}")).collect()
        };
        assert_eq!(lane(9, 0), "10654321920000", "register 1");
        assert_eq!(lane(4, 1), "41654321038900", "X");
        assert_eq!(lane(8, 2), "EFDFCFBFAF9FFF", "steps 01 to 06, then 00");
        assert_eq!([34, 31, 28, 25, 4, 1].map(|i| board.chips[0].r[i]), [0xA, 4, 1, 2, 9, 0xB]);
    }
}

//! Which microinstruction runs when, over a whole cycle.

use super::Tables;
use super::bits::*;
use crate::chips::TICKS;
use crate::chips::ik13::{Ik13, KeyLines};
use crate::chips::microcode::Microcode;

fn microcode(tables: &Tables) -> Microcode {
    Microcode::from_bytes(&tables.bytes().try_into().unwrap())
}

fn after_cycle(mut chip: Ik13, tables: &Tables, key: KeyLines) -> Ik13 {
    chip.cycle(&microcode(tables), &mut [0; TICKS], key);
    chip
}

fn numbers(tables: &Tables, l: bool) -> Vec<usize> {
    let microcode = microcode(tables);
    (0..TICKS).map(|tick| microcode.microinstruction_number(microcode.commands[0], tick, l)).collect()
}

#[test]
fn three_synchroprograms_share_a_cycle() {
    let mut tables = Tables::IDLE;
    for (synchroprogram, tens) in [(100, 10), (127, 20), (31, 30), (0x5F, 40)] {
        tables.synchroprograms[synchroprogram] = std::array::from_fn(|n| tens + n as u8);
    }
    let start = [vec![10, 11, 12], [13, 14, 15].repeat(7), vec![16, 17, 18], (20..29).collect()].concat();
    for (third, end) in [(31, 30..36), (32, 40..46), (0xFF, 40..46)] {
        tables.commands[0] = [100, 127, third, 0];
        assert_eq!(numbers(&tables, false), [start.clone(), end.collect()].concat());
    }
}

#[test]
fn the_carry_chooses_within_each_of_four_pairs() {
    let mut tables = Tables::IDLE;
    tables.synchroprograms[4][..5].copy_from_slice(&[59, 60, 61, 62, 63]);
    assert_eq!(numbers(&tables, true)[36..41], [59, 60, 62, 64, 66]);
    assert_eq!(numbers(&tables, false)[36..41], [59, 61, 63, 65, 67]);
}

#[test]
fn a_pair_sees_the_carry_of_the_tick_before() {
    let mut tables = Tables::IDLE;
    tables.microinstructions[1] = ALPHA_NOT_R | BETA_ONE | CARRY_TO_L;
    tables.microinstructions[60] = ALPHA_FOUR | SUM_TO_R;
    tables.microinstructions[61] = BETA_SIX | SUM_TO_R;
    tables.synchroprograms[1][..3].copy_from_slice(&[60, 1, 60]);
    tables.commands[0] = [1, 0, 4, 0];
    assert_eq!(after_cycle(Ik13::POWER_ON, &tables, KeyLines::NONE).r[..3], [6, 0, 4]);
}

#[test]
fn a_jump_loads_its_address_for_synchroprogram_5f_to_place() {
    let mut tables = Tables::IDLE;
    tables.microinstructions[1] = ALPHA_R | SUM_TO_R_MINUS_1;
    tables.synchroprograms[0x5F][..6].copy_from_slice(&[0, 1, 0, 0, 1, 0]);
    tables.commands[0] = [0, 0, 0xA7, 0];
    tables.commands[0xA7] = [0, 0, 0x2C, 1];
    let chip = after_cycle(Ik13::POWER_ON, &tables, KeyLines::NONE);
    assert_eq!((chip.r[37], chip.r[40], chip.command_address()), (7, 0xA, 0xA7));
    assert_eq!(after_cycle(chip, &tables, KeyLines::NONE).command_address(), 0x2C);
}

#[test]
fn the_key_flag_lasts_until_the_key_comes_up_or_the_next_scan() {
    let flag_after = |third, key| {
        let tables = Tables { commands: [[0, 0, third, 0]; _], ..Tables::IDLE };
        after_cycle(Ik13 { t: true, ..Ik13::POWER_ON }, &tables, key).t
    };
    let (found, never_selected) = (KeyLines { x: 2, y: 1 }, KeyLines { x: 15, y: 1 });
    assert!(flag_after(4, never_selected));
    assert!(!flag_after(4, KeyLines::NONE));
    assert!(!flag_after(3, never_selected));
    assert!(flag_after(3, found));
}

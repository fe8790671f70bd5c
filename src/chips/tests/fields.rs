//! Each field of a microinstruction, one tick at a time.

use super::Tables;
use super::bits::*;
use crate::chips::ik13::{Ik13, KeyLines};
use crate::chips::microcode::{Command, Microcode};
use crate::chips::{TICKS, Word};

/// The tick that is run unless a test says otherwise. It is in digit time 3.
const I: usize = 10;
const KEY_ON_THIS_DIGIT: KeyLines = KeyLines { x: 4, y: 9 };
const KEY_ON_ANOTHER_DIGIT: KeyLines = KeyLines { x: 5, y: 9 };
const SCAN: Command = Command { first: 0, second: 0, third: 3, hold: 0 };

#[derive(Clone, Debug, PartialEq)]
struct Bench {
    chip: Ik13,
    m: Word,
    key: KeyLines,
    command: Command,
    tick: usize,
}

impl Bench {
    /// Every operand is different, so a wrong one shows.
    fn new() -> Self {
        let (mut chip, mut m) = (Ik13 { s: 2, s1: 5, ..Ik13::POWER_ON }, [0; TICKS]);
        (chip.r[I], chip.r[I + 3], m[I]) = (9, 7, 3);
        chip.st[I..I + 3].copy_from_slice(&[12, 1, 6]);
        Self { chip, m, key: KeyLines::NONE, command: Command { third: 4, ..SCAN }, tick: I }
    }

    fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    fn after(&self, bits: u32) -> Self {
        let tables = Tables { microinstructions: [bits; _], ..Tables::IDLE };
        let microcode = Microcode::from_bytes(&tables.bytes().try_into().unwrap());
        self.clone().with(|bench| bench.chip.tick(&microcode, self.command, self.tick, &mut bench.m, self.key))
    }

    /// The adder's five bits.
    fn total(&self, bits: u32) -> u8 {
        let chip = self.after(bits | SUM_TO_S | CARRY_TO_L).chip;
        chip.s + 16 * u8::from(chip.l)
    }

    /// Checks that the tick makes this change and no other.
    #[track_caller]
    fn changes(&self, bits: u32, change: impl FnOnce(&mut Self)) {
        assert_eq!(self.after(bits), self.clone().with(change), "bits {bits:#x}");
    }
}

#[test]
fn operands_alone_change_nothing() {
    Bench::new().changes((1 << 15) - 1, |_| {});
    Bench::new().changes(0xF << 28, |_| {});
}

#[test]
fn alpha_is_the_or_of_its_sources() {
    let sources = [ALPHA_R, ALPHA_M, ALPHA_ST, ALPHA_NOT_R, ALPHA_TEN, ALPHA_S, ALPHA_FOUR];
    assert_eq!(sources.map(|bit| Bench::new().total(bit)), [9, 3, 12, 6, 10, 2, 4]);
    assert_eq!(Bench::new().total(ALPHA_R | ALPHA_M), 11);
    assert_eq!(Bench::new().with(|bench| bench.chip.l = true).total(ALPHA_TEN), 0);
}

#[test]
fn beta_is_the_or_of_its_sources() {
    let sources = [BETA_S, BETA_NOT_S, BETA_S1, BETA_SIX, BETA_ONE];
    assert_eq!(sources.map(|bit| Bench::new().total(bit)), [2, 13, 5, 6, 1]);
    assert_eq!(Bench::new().total(BETA_S1 | BETA_SIX), 7);
}

#[test]
fn gamma_is_the_or_of_the_flags() {
    let totals = |l, t| {
        let bench = Bench::new().with(|bench| (bench.chip.l, bench.chip.t) = (l, t));
        [GAMMA_L, GAMMA_NOT_L, GAMMA_NOT_T, GAMMA_L | GAMMA_NOT_L | GAMMA_NOT_T].map(|bits| bench.total(bits))
    };
    assert_eq!(totals(false, false), [0, 1, 1, 1]);
    assert_eq!(totals(true, false), [1, 0, 1, 1]);
    assert_eq!(totals(false, true), [0, 1, 0, 1]);
}

#[test]
fn the_adder_is_binary_and_its_carry_is_kept_only_on_request() {
    assert_eq!(Bench::new().total(ALPHA_R | BETA_SIX), 15);
    assert_eq!(Bench::new().total(ALPHA_R | BETA_SIX | GAMMA_NOT_L), 16);
    assert_eq!(Bench::new().total(ALPHA_R | ALPHA_NOT_R | BETA_S | BETA_NOT_S | GAMMA_NOT_L), 31);
    Bench::new().changes(ALPHA_R | BETA_NOT_S | SUM_TO_S, |bench| bench.chip.s = 6);
    Bench::new().with(|bench| bench.chip.l = true).changes(CARRY_TO_L, |bench| bench.chip.l = false);
}

#[test]
fn r_takes_each_of_its_seven_choices() {
    for (choice, value) in (0..).zip([9, 7, 4, 2, 15, 6, 11, 13]) {
        Bench::new().changes(ALPHA_FOUR | to_r(choice), |bench| bench.chip.r[I] = value);
    }
}

#[test]
fn the_sum_can_go_one_or_two_nibbles_back() {
    Bench::new().changes(ALPHA_M | SUM_TO_R_MINUS_1, |bench| bench.chip.r[I - 1] = 3);
    Bench::new().changes(ALPHA_M | SUM_TO_R_MINUS_2, |bench| bench.chip.r[I - 2] = 3);
}

#[test]
fn hold_protects_r_until_the_address_ticks() {
    let bits = ALPHA_FOUR | SUM_TO_R | SUM_TO_R_MINUS_1 | SUM_TO_R_MINUS_2 | SUM_TO_S;
    let held_at = |tick| Bench::new().with(|bench| (bench.command.hold, bench.tick) = (0x80, tick));
    held_at(35).changes(bits, |bench| bench.chip.s = 4);
    held_at(36).changes(bits, |bench| {
        bench.chip.s = 4;
        bench.chip.r[34..=36].fill(4);
    });
}

#[test]
fn the_ring_gets_the_old_s() {
    Bench::new().changes(ALPHA_M | S_TO_M | SUM_TO_S, |bench| (bench.m[I], bench.chip.s) = (2, 3));
}

#[test]
fn s_and_s1_take_each_of_their_choices() {
    for (choice, s, s1) in [(0, 2, 5), (1, 5, 9), (2, 9, 5), (3, 13, 13)] {
        Bench::new().changes(ALPHA_R | to_s(choice), |bench| bench.chip.s = s);
        Bench::new().changes(ALPHA_R | to_s1(choice), |bench| bench.chip.s1 = s1);
    }
    Bench::new().changes(ALPHA_S | to_s(1) | to_s1(1), |bench| (bench.chip.s, bench.chip.s1) = (5, 2));
}

#[test]
fn the_stack_pushes_rotates_and_merges() {
    for (choice, nibbles) in (0..).zip([[12, 1, 6], [2, 12, 1], [1, 6, 12], [3, 14, 13]]) {
        Bench::new().changes(ALPHA_S | to_stack(choice), |bench| bench.chip.st[I..I + 3].copy_from_slice(&nibbles));
    }
}

#[test]
fn indices_wrap_round_the_word() {
    let first = Bench::new().with(|bench| bench.tick = 0);
    first.changes(ALPHA_FOUR | SUM_TO_R_MINUS_1 | SUM_TO_R_MINUS_2, |bench| bench.chip.r[40..].fill(4));
    let last = Bench::new().with(|bench| (bench.tick, bench.chip.r[2], bench.chip.st[41]) = (41, 8, 3));
    last.changes(to_r(1), |bench| bench.chip.r[41] = 8);
    last.changes(ALPHA_FOUR | to_stack(1), |bench| (bench.chip.st[41], bench.chip.st[0]) = (4, 3));
}

#[test]
fn gathering_reads_a_key_on_any_other_digit_before_the_adder_does() {
    let elsewhere = Bench::new().with(|bench| bench.key = KEY_ON_ANOTHER_DIGIT);
    elsewhere.changes(to_s1(2), |bench| bench.chip.s1 = 13);
    assert_eq!(elsewhere.total(to_s1(2) | BETA_S1), 13);
    elsewhere.changes(0, |_| {});
    Bench::new().with(|bench| bench.key = KEY_ON_THIS_DIGIT).changes(to_s1(2), |_| {});
}

#[test]
fn a_scan_finds_a_key_on_its_own_digit() {
    let scan = |key| Bench::new().with(|bench| (bench.command, bench.key) = (SCAN, key));
    scan(KEY_ON_THIS_DIGIT).changes(0, |bench| (bench.chip.s1, bench.chip.t) = (9, true));
    scan(KEY_ON_ANOTHER_DIGIT).changes(0, |_| {});
    scan(KeyLines { y: 0, ..KEY_ON_THIS_DIGIT }).changes(0, |_| {});
    // β has already taken the old S1, but γ sees the new T.
    assert_eq!(scan(KEY_ON_THIS_DIGIT).total(BETA_S1 | GAMMA_NOT_T), 5);
}

#[test]
fn a_scan_lights_a_point_from_the_old_carry() {
    let scan = Bench::new().with(|bench| (bench.command, bench.chip.l) = (SCAN, true));
    scan.changes(CARRY_TO_L, |bench| (bench.chip.points[3], bench.chip.l) = (true, false));
}

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use super::snapshot::{self, Snapshot};
use crate::calculator::Engine;
use crate::chips::board::Board;
use crate::chips::layout::{MARKER_WORD, STACK_LANE};
use crate::machine::{Angle, Cycles, Memory, Model};
use crate::package::Options;
use crate::platform::files::SIZE_LIMIT;
use crate::program::Program;

/// A board made without the ROM: a marker, a program, a register, and ИК1302 at its idle command.
pub fn board(model: Model) -> Board {
    let mut board = Board::power_on(model);
    let mut memory = Memory::blank(model);
    memory.program[..3].copy_from_slice(&[0x67, 0x22, 0x50]);
    memory.registers[7] = "-1.5".parse().unwrap();
    board.set_memory(&memory);
    (0..9).for_each(|n| board.ring[MARKER_WORD][3 * n + STACK_LANE] = 0xF);
    (board.chips[0].r[36], board.chips[0].r[39]) = (5, 3);
    board
}

pub fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn saved(name: &str) -> Vec<u8> {
    snapshot::encode(&board(Model::Mk61), Angle::Degrees, name)
}

fn refusal(bytes: &[u8]) -> String {
    Program::read("a", bytes).unwrap_err().to_string()
}

#[test]
fn every_nibble_is_restored_wherever_the_ring_stood() {
    for model in [Model::Mk61, Model::Mk54] {
        for phase in 0..model.registers() as u64 {
            let mut board = Board { cycles: Cycles(phase), ..board(model) };
            let chip = &mut board.chips[1];
            (chip.st[41], chip.s, chip.s1, chip.l, chip.points[13]) = (1, 2, 3, true, true);
            assert_eq!(Snapshot::read(&snapshot::encode(&board, Angle::Grads, "")).unwrap().board, board);
        }
    }
}

#[test]
fn a_snapshot_brings_its_model_its_switch_and_its_name() {
    let program = Program::read("a", &saved("/storage/Игры/Ним.pmk")).unwrap();
    let calculator = program.load(&Engine::Builtin, &Options::default()).unwrap();
    assert_eq!((program.title().to_string().as_str(), calculator.angle()), ("Ним", Angle::Degrees));
    assert_eq!(calculator.memory(), board(Model::Mk61).memory());
    assert!(
        program
            .load(&Engine::Builtin, &Options::default().with_model(Model::Mk54))
            .unwrap_err()
            .to_string()
            .contains("of an MK-61")
    );
    let long = "№🙂".repeat(90);
    assert_eq!(Snapshot::read(&saved(&long)).unwrap().title, Some(long));
}

#[test]
fn a_damaged_snapshot_is_refused() {
    let whole = saved("");
    (4..whole.len()).for_each(|length| assert!(Snapshot::read(&whole[..length]).is_err(), "{length}"));
    for (at, byte, about) in [
        (10, b'X', "another program"),
        (55, 2, "version 2"),
        (107, 16, "byte 58"),
        (1_938, 253, "byte 1878"),
        (3_985, 13, "angle"),
        (3_988, 2, "model"),
    ] {
        let mut bytes = whole.clone();
        bytes[at] = byte;
        assert!(refusal(&bytes).contains(about), "{}", refusal(&bytes));
    }
    assert!(refusal(&snapshot::encode(&Board::power_on(Model::Mk61), Angle::Radians, "")).contains("switching on"));
}

#[test]
fn a_zip_gives_its_program_and_its_description() {
    let page = encoding_rs::WINDOWS_1251.encode("<html><title>Квадрат</title><h1>Как считать</h1><p>Нажмите С/П").0;
    let picture = b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR";
    let zip = zipped(&[("a.png", picture), ("x.htm", b"<p>other"), ("../a", &saved("")), ("../a.html", &page)]);
    let program = Program::read("a.zip", &zip).unwrap();
    assert_eq!(program.title().to_string(), "Квадрат");
    assert_eq!(program.warnings(), []);

    let zip = zipped(&[("read.me", b"Squares a number."), ("a.txt", b"x^2 R/S"), ("b.txt", b"RTN")]);
    let program = Program::read("a.zip", &zip).unwrap();
    assert_eq!(program.load(&Engine::Builtin, &Options::default()).unwrap().memory().program[..2], [0x22, 0x50]);
    assert_eq!((program.manual(Default::default()), program.source()), (Some("Squares a number."), None));
    assert!(program.warnings()[0].to_string().contains("also has `b.txt`"));
}

#[test]
fn a_zip_past_a_limit_or_without_a_program_is_refused() {
    let most = vec![0xFF; SIZE_LIMIT as usize];
    let bomb = zipped(&[("big", &[&most[..], &[0]].concat())]);
    assert!(refusal(&bomb).starts_with("a/big: error: the file is larger"));
    // The same member, with headers that claim one byte.
    let mut liar = bomb.clone();
    let size = (SIZE_LIMIT as u32 + 1).to_le_bytes();
    (0..bomb.len()).filter(|&at| bomb[at..].starts_with(&size)).for_each(|at| liar[at + 2] = 0);
    assert!(refusal(&liar).starts_with("a/big: error: "));
    assert!(refusal(&zipped(&["1", "2", "3", "4", "5"].map(|name| (name, &most[..])))).contains("16 MB"));
    let names: Vec<String> = (0..201).map(|n| n.to_string()).collect();
    assert!(refusal(&zipped(&names.iter().map(|name| (&**name, &[][..])).collect::<Vec<_>>())).contains("200 files"));
    assert!(refusal(&zipped(&[("inner.zip", &zipped(&[("a", &saved(""))]))])).contains("no program"));
    assert!(refusal(&bomb[..100]).contains("cannot read this zip"));
}

//! `--model mk52`, `--eeprom` and `--brp`.

use std::fs;

use super::Shell;
use crate::common::server::Server;

const WRITE: &str = "F ПРГ F x² 1 + С/П F АВТ ee-write 1000007 A↑ ↑↓";

#[test]
fn an_image_carries_a_program_from_one_run_to_the_next() {
    let shell = Shell::new();
    shell.write("ee.bin", "");
    let written = shell.json(&["--model", "mk52", "--eeprom", "ee.bin", "--keys", WRITE]);
    let cells = written["eeprom"].as_str().unwrap();
    assert_eq!((&cells[..16], cells.len(), written["model"].as_str()), ("1001050000002200", 1024, Some("mk52")));
    let image = fs::read(shell.0.path().join("ee.bin")).unwrap();
    assert_eq!((&image[..7], image.len()), (&[0x01, 0x10, 0x50, 0, 0, 0, 0x22][..], 512));
    let read = "1000007 ADDR XFER CX 3 RTN R/S";
    assert_eq!(shell.run(&["run", "--eeprom", "ee.bin", "--keys", read]).output.trim(), "10.");

    assert_eq!(shell.json(&["--model", "mk52"])["eeprom"], "0".repeat(1024));
    assert!(shell.json(&[])["eeprom"].is_null());
    shell.run(&["run", "--model", "mk52", "--keys", WRITE, "--save", "state.json"]);
    assert_eq!(shell.json(&["state.json"])["eeprom"], cells);
}

#[test]
fn what_the_calculator_lacks_is_refused_and_no_file_is_harmed() {
    let shell = Shell::new();
    shell.write("notes.txt", "my notes");
    for (arguments, cause) in [
        (&["--keys", "1000007 A↑"][..], "--model mk52"),
        (&["--model", "mk52", "--keys", "brp-1"], "--brp"),
        (&["--model", "mk54", "--eeprom", "ee.bin"], "only an MK-52"),
        (&["--eeprom", "notes.txt"], "notes.txt"),
        (&["--brp", "notes.txt"], "not a hex byte"),
        (&["--brp", "7"], "2 to 5"),
    ] {
        let run = shell.run(&[&["run"], arguments].concat());
        assert!(run.status == 1 && run.errors.contains(cause), "{arguments:?}: {}", run.errors);
    }
    assert_eq!(fs::read_to_string(shell.0.path().join("notes.txt")).unwrap(), "my notes");
}

#[test]
#[cfg_attr(not(has_collections), ignore = "needs the collections")]
fn a_factory_cartridge_is_fetched_once() {
    let (shell, server) = (Shell::new(), Server::of_collections());
    let keys = "brp-1 1000035 A↑ ↑↓ Сx 1 x→П 7 -5 x→П 8 6 x→П 9 В/О С/П П→x 5";
    for _ in 0..2 {
        let mut command = shell.command(&["run", "--model", "mk52", "--brp", "3", "--keys", keys]);
        assert_eq!(command.env("MK61_COLLECTIONS_URL", &server.url).output().unwrap().stdout.trim_ascii(), b"3.");
    }
    assert_eq!(server.asked(), ["brp-3.hex"]);
}

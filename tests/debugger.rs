//! `mk61 run --trace` and `--break`, through the real binary.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::common;

const COUNTDOWN: &str = "П0 loop: ИП0 Fx^2 П1 FL0 loop С/П 0 ÷ КНОП С/П";

/// The exit status, the results and the lines of standard error.
fn run(arguments: &[&str], script: &str) -> (i32, Vec<Value>, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("countdown.mk61"), COUNTDOWN).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_mk61"));
    command.args(["run", "countdown.mk61", "--json", "--keys", "-"]).args(arguments);
    command.current_dir(&folder).env("MK61_HOME", "home").env_remove("MK61_ROM");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let lines = |bytes| String::from_utf8(bytes).unwrap().lines().map(str::to_owned).collect::<Vec<_>>();
    let results = lines(output.stdout).iter().map(|line| serde_json::from_str(line).unwrap()).collect();
    (output.status.code().unwrap(), results, lines(output.stderr))
}

#[test]
fn the_trace_goes_to_standard_error_and_changes_no_result() {
    let (status, results, trace) = run(&["--trace"], "2 С/П\n");
    assert_eq!((status, results), (0, run(&[], "2 С/П\n").1));
    assert_eq!(trace.len(), 10);
    assert_eq!(trace[3..5], ["     4  03  x→П 1       x=4 r1=4", "     5  04  F L0 01     x=4 r0=0.0000001e+07"]);
    assert_eq!(trace[1], "     2  01  П→x 0       x=2");
    assert!(trace[5].ends_with("x=1 x2=0.0000001e+07"), "{trace:?}");
    assert_eq!(trace[9], "    10  06  С/П         x=1 stop");
}

#[test]
fn a_trace_longer_than_the_history_misses_no_step() {
    let (_, _, trace) = run(&["--trace"], "5000 С/П\n");
    let numbers = trace.iter().map(|line| line.split_whitespace().next().unwrap().parse::<usize>().unwrap());
    assert!(numbers.eq(1..=20_002));
}

#[test]
fn a_break_drops_the_rest_of_its_line_and_the_next_carries_on() {
    let (status, results, notes) = run(&["--break", "loop if r0 < 3"], "3 С/П 7\n\n\n");
    assert_eq!(status, 0);
    assert_eq!(notes, ["break `01 if r0 < 3`: before 01 П→x 0, x=9", "break `01 if r0 < 3`: before 01 П→x 0, x=4"]);
    assert_eq!((&results[0]["break"], &results[0]["running"]), (&"01 if r0 < 3".into(), &true.into()));
    assert_eq!(results[2], run(&[], "3 С/П\n").1[0]);
}

#[test]
fn the_error_break_keeps_the_operands() {
    let (_, results, notes) = run(&["--break", "error"], "1 С/П С/П\n\n");
    assert_eq!(notes, ["break `error`: before 08 ÷, x=0"]);
    assert_eq!(results[0]["stack"]["y"], "1.0000000e+00");
    assert_eq!(results[1]["display"].as_str().unwrap().trim(), "EГГ0Г");
}

#[test]
fn a_break_on_a_jumps_address_is_refused() {
    let (status, _, notes) = run(&["--break", "05"], "");
    assert_eq!(status, 1);
    assert!(notes[0].contains("05 holds the address of the jump at 04"), "{notes:?}");
}

#[test]
fn a_bad_breakpoint_is_named() {
    let (status, results, notes) = run(&["--break", "lop"], "");
    assert_eq!((status, results.len()), (1, 0));
    assert!(notes[0].starts_with("error: --break lop: `lop` is not a label"), "{notes:?}");
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn both_engines_give_the_same_trace_and_breaks() {
    let (looks, script) = (["--trace", "--break", "r1"], "3 С/П\n\n\n\nС/П\n");
    let on_chips = [&looks[..], &["--rom", common::rom_path().to_str().unwrap()]].concat();
    assert_eq!(run(&on_chips, script).2, run(&looks, script).2);
}

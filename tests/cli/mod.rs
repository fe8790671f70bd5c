//! The command line's contract, through the real binary.

mod collections;
mod listings;
mod mk52;
mod proxy;
mod python;
mod saving;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::common;

struct Shell(TempDir);

struct Run {
    status: i32,
    output: String,
    errors: String,
}

impl Shell {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, contents: &str) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mk61"));
        command.args(arguments).current_dir(self.0.path()).env("MK61_HOME", "home").env_remove("MK61_ROM");
        command
    }

    fn run(&self, arguments: &[&str]) -> Run {
        self.run_with_input(arguments, "")
    }

    fn run_with_input(&self, arguments: &[&str], input: &str) -> Run {
        self.write("standard input", input);
        let path = self.0.path().join("standard input");
        let output = self.command(arguments).stdin(fs::File::open(&path).unwrap()).output().unwrap();
        fs::remove_file(path).unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code().unwrap(), output: text(output.stdout), errors: text(output.stderr) }
    }

    fn json(&self, arguments: &[&str]) -> Value {
        let run = self.run(&[&["run", "--json"], arguments].concat());
        serde_json::from_str(&run.output).unwrap_or_else(|_| panic!("{}", run.errors))
    }
}

#[test]
fn run_prints_the_display_and_stores_nothing() {
    let shell = Shell::new();
    let run = shell.run(&["run", "--keys", "-12.5 В↑ 2 ×"]);
    assert_eq!((run.status, run.output.as_str(), run.errors.as_str()), (0, "-25.         \n", ""));
    assert_eq!(shell.run(&["run", "--keys", "1 ENT 0 /"]).status, 0);
    assert_eq!(fs::read_dir(shell.0.path()).unwrap().count(), 0);
}

#[test]
fn json_has_the_whole_machine() {
    let shell = Shell::new();
    shell.write("double", "ИП6 2 × С/П");
    let result = shell.json(&["double", "--set", "6=-2,5", "--set", "RA=8.AD", "--model", "mk54", "--keys", "С/П"]);
    let fields: Vec<_> = result.as_object().unwrap().keys().map(String::as_str).collect();
    assert_eq!(
        fields,
        [
            "display",
            "running",
            "exact",
            "engine",
            "model",
            "cycles",
            "pc",
            "program",
            "stack",
            "registers",
            "x2",
            "returns"
        ]
    );
    assert_eq!(
        [&result["display"], &result["engine"], &result["model"], &result["pc"]],
        ["-5.          ", "builtin", "mk54", "04"]
    );
    assert_eq!([&result["running"], &result["exact"]], [false, true]);
    assert_eq!(result["program"], format!("66021250{}", "00".repeat(94)));
    assert_eq!([&result["stack"]["x"], &result["stack"]["x1"]], ["-5.0000000e+00", "2.0000000e+00"]);
    assert_eq!(result["x2"], "-5.0000000e+00");
    assert_eq!(result["registers"]["a"], "8.AD00000e+00");
    assert_eq!(result["registers"].as_object().unwrap().len(), 14);
}

#[test]
fn a_package_gets_its_presets_but_not_its_start_keys() {
    let result = Shell::new().json(&["hunter"]);
    assert_eq!([&result["pc"], &result["registers"]["c"]], ["00", "5.5555555e+07"]);
}

#[test]
fn standard_input_gets_one_result_for_each_line_at_once() {
    let shell = Shell::new();
    let mut command = shell.command(&["run", "--keys", "-"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (line, display) in [("2 В↑\r", "2."), ("", "2."), ("3 nonsense", "2."), ("4 ×", "8.")] {
        writeln!(input, "{line}").unwrap();
        assert_eq!(output.next().unwrap().unwrap().trim(), display);
    }
    drop(input);
    assert!(output.next().is_none());
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn lines_of_standard_input_may_end_in_any_way() {
    for ending in ["\n", "\r\n", "\r"] {
        for last in [ending, ""] {
            let input = ["2 В↑", "", "4 ×"].join(ending) + last;
            let run = Shell::new().run_with_input(&["run", "--keys", "-"], &input);
            assert_eq!(run.output.split_whitespace().collect::<Vec<_>>(), ["2.", "2.", "8."], "{input:?}");
        }
    }
}

#[test]
fn a_limit_drops_the_rest_of_the_script() {
    let shell = Shell::new();
    shell.write("loop", "КНОП БП 00");
    let run = shell.run(&["run", "loop", "--json", "--limit", "100", "--keys", "С/П 5 П1"]);
    let result: Value = serde_json::from_str(&run.output).unwrap();
    assert_eq!((run.status, &result["running"]), (3, &Value::Bool(true)));
    assert_eq!(result["registers"]["1"], "0.0000000e+00");
    assert!((59_500..60_000).contains(&result["cycles"].as_u64().unwrap()));
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_where_the_run_got_to() {
    let shell = Shell::new();
    shell.write("loop", "КНОП БП 00");
    let mut command = shell.command(&["run", "loop", "--json", "--limit", "1e15", "--trace", "--keys", "С/П"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut errors = BufReader::new(child.stderr.take().unwrap()).lines();
    errors.next().expect("the trace shows that it is running").unwrap();
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    assert!(errors.last().unwrap().unwrap().starts_with("interrupted at step"));
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["running"], true);
}

#[test]
fn bad_input_and_bad_usage_have_their_own_statuses() {
    let shell = Shell::new();
    shell.write("short.rom", "abc");
    for (arguments, status, cause) in [
        (&["run", "huntre"][..], 1, "no such file or bundled program"),
        (&["run", "absent.txt"], 1, "absent.txt"),
        (&["run", "--keys", "1 frobnicate"], 1, "frobnicate"),
        (&["run", "--set", "q=1"], 1, "not a register"),
        (&["run", "--set", "1=one"], 1, "not a number"),
        (&["run", "--model", "mk54", "--set", "e=1"], 1, "no register e"),
        (&["run", "--engine", "chips"], 1, "needs the ROM"),
        (&["run", "--rom", "absent.rom"], 1, "absent.rom"),
        (&["run", "--rom", "short.rom"], 1, "3 bytes"),
        (&["rom", "install", "short.rom"], 1, "3 bytes"),
        (&["run", "--engine", "steam"], 2, "steam"),
        (&["run", "--limit", "-1"], 2, "seconds"),
        (&["run", "--frob"], 2, "--frob"),
    ] {
        let run = shell.run(arguments);
        assert_eq!((run.status, run.output.as_str()), (status, ""), "{arguments:?}");
        assert!(run.errors.contains(cause), "{arguments:?}: {}", run.errors);
    }
    assert_eq!(shell.command(&["run"]).env("MK61_ROM", "absent.rom").output().unwrap().status.code(), Some(1));
}

#[test]
fn list_names_the_bundled_programs_first() {
    let output = Shell::new().run(&["list"]).output;
    let names: Vec<_> = output.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(names[..3], ["hunter", "pacman", "scrabble"]);
    for released in ["bulls-and-cows", "ghosts", "lander", "quadratic", "queens", "scrabble-bag", "scrabble-score"] {
        assert!(names.contains(&released), "{released}");
    }
}

#[test]
fn check_passes_our_library_and_fails_a_wrong_example() {
    let shell = Shell::new();
    let ours = shell.run(&["check"]);
    assert_eq!((ours.status, ours.errors.as_str()), (0, ""), "{}", ours.output);
    assert!(ours.output.lines().count() >= 8);

    let example = |display| format!(r#"{{"steps": [{{"keys": "3 С/П", "display": "{display}"}}]}}"#);
    shell.write(
        "square.json",
        &format!(r#"{{"version": 1, "steps": "Fx^2 С/П", "examples": [{}, {}]}}"#, example(9), example(8)),
    );
    let theirs = shell.run(&["check", "square.json"]);
    assert_eq!(theirs.status, 1);
    assert_eq!(theirs.output, "ok square: example 1\nFAILED square: example 2: step 1, `3 С/П`, shows `9.`, not `8`\n");
    shell.write("bare", "1 С/П");
    assert_eq!(shell.run(&["check", "bare"]).output, "ok bare: assembles to 2 steps, and runs on a real MK-61\n");
}

#[test]
fn a_package_of_version_1_still_passes_its_example() {
    let run = Shell::new().run(&["check", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/package-1.json")]);
    assert_eq!((run.status, run.output.as_str()), (0, "ok package-1: a head start\n"));
}

#[test]
fn a_run_saved_at_its_limit_finishes_as_an_unbroken_one() {
    let shell = Shell::new();
    shell.write("count", "9 9 П0 ИП1 ИП0 + П1 FL0 03 С/П");
    assert_eq!(shell.run(&["run", "count", "--keys", "С/П", "--limit", "30", "--save", "half.json"]).status, 3);
    assert_eq!(shell.json(&["half.json"]), shell.json(&["count", "--keys", "С/П"]));
}

#[test]
fn json_has_the_return_stack() {
    let shell = Shell::new();
    shell.write("nested", "ПП a С/П a: ПП b В/О b: С/П");
    assert_eq!(shell.json(&["nested", "--keys", "С/П"])["returns"], serde_json::json!(["04", "01", "00", "00", "00"]));
}

#[test]
fn a_saved_game_keeps_its_package_through_any_number_of_saves() {
    let shell = Shell::new();
    shell.run(&["run", "hunter", "--seed", "2", "--keys", "В/О С/П", "--save", "s.json"]);
    let saved = || serde_json::from_str::<Value>(&fs::read_to_string(shell.0.path().join("s.json")).unwrap()).unwrap();
    let first = saved();
    assert_eq!(
        (&first["program"]["options"]["seed"], first["program"]["stops"].as_array().unwrap().len()),
        (&2.into(), 1)
    );
    shell.run(&["run", "s.json", "--save", "s.json"]);
    assert_eq!(saved(), first);
}

#[cfg(unix)]
#[test]
fn ctrl_c_while_waiting_for_a_line_still_saves() {
    let shell = Shell::new();
    let mut command = shell.command(&["run", "--keys", "-", "--save", "s.json"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    writeln!(input, "42 П1").unwrap();
    output.next().unwrap().unwrap();
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(shell.json(&["s.json"])["registers"]["1"], "4.2000000e+01");
}

#[test]
fn set_takes_numbers_as_the_tube_shows_them() {
    let result = Shell::new().json(&["--set", "1=8.-LC", "--set", "x=Г"]);
    assert_eq!([&result["registers"]["1"], &result["stack"]["x"]], ["8.ABC0000e+00", "D.0000000e+00"]);
}

#[test]
fn control_characters_are_never_echoed() {
    let (shell, nasty) = (Shell::new(), "a\u{1b}]0;b\u{7}\r\u{9b}");
    let flags = ["--engine", "--model", "--limit", "--seed", "--set", "--keys", "--break", "--rom", "--setting"];
    let mut commands: Vec<_> = flags.iter().map(|flag| shell.command(&["run", "hunter", flag, nasty])).collect();
    commands
        .extend([shell.command(&["run", &format!("--{nasty}")]), shell.command(&["convert", "hunter", "--to", nasty])]);
    commands.push(shell.command(&["rom", "status"]));
    for mut command in commands {
        let output = command.env("MK61_HOME", nasty).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!said.is_empty() && !said.contains(|c: char| c.is_control() && c != '\n'), "{said:?}");
    }
}

#[test]
fn a_cartridges_fault_names_its_block_and_line() {
    let shell = Shell::new();
    shell.write("bad.mk61", ".words board 3\n7\n.fetch board[x]\nС/П\n");
    let run = shell.run(&["run", "bad.mk61", "--json", "--keys", "С/П"]);
    assert!(run.status == 0 && run.errors.starts_with("bad.mk61:3") && run.errors.contains("board"), "{}", run.errors);
    let result: Value = serde_json::from_str(&run.output).unwrap();
    assert_eq!([&result["fault"]["line"], &result["page"]], [3, 0]);
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn installing_the_rom_moves_auto_to_the_chips() {
    let shell = Shell::new();
    assert!(shell.run(&["rom", "status"]).output.contains("Engine: builtin"));
    assert_eq!(shell.run(&["rom", "install", common::rom_path().to_str().unwrap()]).status, 0);
    assert!(shell.run(&["rom", "status"]).output.contains(mk61::Rom::SHA256));
    for (choice, engine) in [("auto", "chips"), ("reference", "reference"), ("builtin", "builtin")] {
        let result = shell.json(&["--engine", choice, "--keys", "2 В↑ 2 Fx^y"]);
        assert_eq!([&result["engine"], &result["display"]], [engine, " 3.9999996   "]);
    }
    assert_eq!(shell.run(&["check"]).status, 0);
    assert_eq!(shell.run(&["run", "--rom", "absent.rom"]).status, 1);
}

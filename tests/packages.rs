//! Packages on the command line: `check`'s expectations, and `--play`.

use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

fn mk61(arguments: &[&str], input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mk61"));
    command.args(arguments).args(["--engine", "builtin"]);
    let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    process.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    process.wait_with_output().unwrap()
}

#[test]
fn an_example_fails_on_a_wrong_register_prompt_or_outcome() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    for (mut step, complaint) in [
        (json!({"registers": {"1": "7,0"}, "prompt": "Seven", "outcome": "won"}), None),
        (json!({"registers": {"1": 8}}), Some("leaves 7 in register 1, not 8")),
        (json!({"prompt": "Eight"}), Some("lacks `Eight`")),
        (json!({"outcome": "lost"}), Some("not lost")),
    ] {
        step["keys"] = "С/П".into();
        let package = json!({
            "version": 1, "steps": "7 x→П 1 end: С/П",
            "companion": {"stops": [{"at": "end", "prompt": "Seven wins", "outcome": "won"}]},
            "examples": [{"steps": [step]}],
        });
        fs::write(&path, package.to_string()).unwrap();
        let output = mk61(&["check", path.to_str().unwrap()], "");
        let said = String::from_utf8_lossy(&output.stdout);
        assert_eq!(output.status.success(), complaint.is_none(), "{said}");
        assert!(said.contains(complaint.unwrap_or("ok")), "{said}");
    }
}

#[test]
fn a_game_is_played_by_commands_and_keys_and_a_wrong_line_changes_nothing() {
    let output =
        mk61(&["run", "hunter", "--play", "--json", "--seed", "5"], "move 0 0\nshoot\n44389 С/П\nundo\nanswer 1\n");
    let games: Vec<Value> = String::from_utf8_lossy(&output.stdout)
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["game"].take())
        .collect();
    assert!(String::from_utf8_lossy(&output.stderr).contains("there is: shoot; decline"));
    assert_eq!((output.status.code(), &games[0], &games[2]), (Some(1), &games[1], &games[4]));
    assert_eq!([&games[3]["log"][1], &games[5]["log"][1]], ["A hit", "A miss"]);
}

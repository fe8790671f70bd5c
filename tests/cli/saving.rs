//! No command writes over a source, and `--save` is not skipped.

use std::fs;

use super::Shell;

#[test]
fn a_source_is_never_written_over() {
    let shell = Shell::new();
    let files = [("a.py", "import b\nprint(b.N)\n"), ("b.py", "N = 1\n"), ("c.txt", "1 + С/П")];
    files.iter().for_each(|(name, text)| shell.write(name, text));
    for arguments in [
        &["run", "a.py", "--save", "a.py"][..],
        &["run", "a.py", "--save", "c.txt"],
        &["convert", "a.py", "--to", "mk61", "-o", "./a.py"],
        &["convert", "a.py", "--to", "mk61", "-o", "b.py"],
    ] {
        let run = shell.run(arguments);
        assert!(run.status == 1 && run.errors.contains("would lose it"), "{arguments:?}: {}", run.errors);
    }
    for (name, text) in files {
        assert_eq!(fs::read_to_string(shell.0.path().join(name)).unwrap(), text);
    }
    assert_eq!(shell.run(&["run", "c.txt", "--keys", "4", "--save", "game.json"]).status, 0);
    assert_eq!(shell.run(&["run", "game.json", "--keys", "В↑ С/П", "--save", "game.json"]).output.trim(), "5.");
}

#[test]
#[cfg(unix)]
fn being_told_to_end_or_losing_the_terminal_saves_first() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    for signal in ["TERM", "HUP"] {
        let shell = Shell::new();
        let mut command = shell.command(&["run", "--keys", "-", "--save", "game.json"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        writeln!(input, "42").unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap().success());
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!(shell.run(&["run", "game.json"]).output.trim(), "42.");
    }
}

#[test]
fn check_calls_a_package_without_examples_sound_unless_its_board_cannot_be_read() {
    let shell = Shell::new();
    shell.write("a.py", "cells = [1, 2]\ncells[1] = int(input())\nprint(cells[1])\n");
    let check = |prompt: &str| {
        let stops = serde_json::json!({"stops": [{"prompt": prompt}]});
        let package = serde_json::json!({"version": 1, "listing": "a.py", "start": "В/О С/П", "companion": stops});
        shell.write("a.json", &package.to_string());
        shell.run(&["check", "a.json"])
    };
    let (sound, mistaken) = (check("{cells[0]}"), check("{cells[0][1]}"));
    assert!(sound.status == 0 && sound.output.contains("is sound"), "{}", sound.errors);
    assert!(mistaken.status == 1 && mistaken.errors.contains("an index too many"), "{}", mistaken.errors);
}

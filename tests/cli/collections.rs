//! The collections and `--set-up`, against servers on loopback.

use serde_json::{Value, json};

use super::{Run, Shell};
use crate::common::server::Server;

const MANUAL: &str = "# Дуэль\n\n## Регистры\n\n- 7 хП0; кол-во жизней хП4; 13 (или 14) хП8; число от 0 до 1 хП6; \
    1 ЕГ ВП хП1.\n\n**Начало:** БП 01 С/П...";

fn run(shell: &Shell, server: &Server, arguments: &[&str]) -> Run {
    let output = shell.command(arguments).env("MK61_COLLECTIONS_URL", &server.url).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), output: text(output.stdout), errors: text(output.stderr) }
}

#[test]
fn a_manual_beside_a_file_is_keyed_and_what_is_left_is_named() {
    let shell = Shell::new();
    shell.write("duel.txt", "С/П ИП4 ИП8 + С/П");
    shell.write("duel.md", MANUAL);
    let left = shell.run(&["run", "duel.txt", "--set-up"]);
    assert!(
        left.status == 0
            && ["кол-во жизней", "13 (или 14)", "1 ЕГ ВП хП1"].iter().all(|words| left.errors.contains(words))
    );

    let seeded = |seed| shell.json(&["duel.txt", "--set-up", "--blank", "-3", "--seed", seed, "--keys", "БП 01 С/П"]);
    let result = seeded("1");
    let expected = json!({"blanks": ["кол-во жизней", "13 (или 14)"], "unread": ["1 ЕГ ВП хП1"], "start": "БП 01 С/П"});
    assert_eq!((&result["set_up"], result["display"].as_str().unwrap().trim()), (&expected, "10."));
    assert!(result == seeded("1") && result["registers"]["6"] != seeded("2")["registers"]["6"]);

    assert_eq!(shell.json(&["duel.txt", "--set-up", "--set", "0=2"])["registers"]["0"], "2.0000000e+00");
    assert_eq!(shell.json(&["duel.txt"])["set_up"], Value::Null);
    for blanks in [&["--blank", "три"][..], &["--blank", "1", "--blank", "2", "--blank", "3"]] {
        let refused = shell.run(&[&["run", "duel.txt", "--set-up"], blanks].concat());
        assert!(refused.status == 1 && refused.errors.contains("--blank"), "{}", refused.errors);
    }
}

#[test]
fn a_name_stands_for_a_program_and_works_offline_once_it_is_fetched() {
    let index = "program\ttitle\tauthor\naction/duel.txt\tДуэль\tА. Автор\nlogic/nim.txt\tНим\t";
    let server = Server::of_files(&[("manifest.tsv", index), ("duel.txt", "В↑ 1 + С/П"), ("duel.md", MANUAL)]);
    let (shell, down) = (Shell::new(), Server::of_files(&[]));
    let failed = run(&shell, &down, &["list", "--collection", "mkpro"]);
    assert!(failed.status == 1 && failed.errors.contains("404"), "{}", failed.errors);
    for server in [&server, &down] {
        let listed = run(&shell, server, &["list", "--collection", "mkpro", "duel"]);
        assert!(
            listed.output.starts_with("mkpro:action/duel ") && listed.output.lines().count() == 1,
            "{}",
            listed.output
        );
        assert!(listed.output.contains("Дуэль (А. Автор)") && listed.errors.contains("Stepanischev"));
        assert_eq!(run(&shell, server, &["run", "mkpro:action/duel", "--keys", "2 С/П"]).output.trim(), "3.");
        assert_eq!(run(&shell, server, &["convert", "mkpro:action/duel", "--to", "hex"]).status, 0);
    }
    assert_eq!(down.asked().len(), 1);
}

#[test]
#[cfg_attr(not(has_collections), ignore = "needs the collections")]
fn the_published_collections_are_listed_and_played() {
    let (shell, server) = (Shell::new(), Server::of_collections());
    for (collection, count) in [("mkpro", 600), ("xvadim", 33), ("brp4", 54)] {
        assert_eq!(run(&shell, &server, &["list", "--collection", collection]).output.lines().count(), count);
    }
    for word in ["лунол", "lunolet", "луна"] {
        assert!(run(&shell, &server, &["list", "--collection", "mkpro", word]).output.contains("lunolet-1"), "{word}");
    }
    let cowboy = run(&shell, &server, &["run", "mkpro:action/cowboy", "--set-up", "--json", "--keys", "ПхЕ КБП8 С/П"]);
    let result: Value = serde_json::from_str(&cowboy.output).unwrap();
    assert_eq!(result["set_up"], json!({"blanks": [], "unread": [], "start": "ПхЕ КБП8 С/П"}));
    assert!(result["display"].as_str().unwrap().contains("5ELEC7"), "{result}");
    for name in ["xvadim:lunolet1", "brp4:44", "brp4:1"] {
        assert_eq!(run(&shell, &server, &["run", name]).status, 0, "{name}");
    }
}

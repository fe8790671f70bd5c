//! `explain`, `shrink`, and labels for presets.

use std::fs;

use super::Shell;

const WASTEFUL: &str = "; adds five\ntop: ИП1 В↑ 5 + П1 ; the sum\nБП next\nnext: С/П БП top\n";

impl Shell {
    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn length(&self, file: &str) -> usize {
        self.json(&[file])["program"].as_str().unwrap().trim_end_matches("00").len() / 2
    }
}

#[test]
fn explain_prints_formulas_and_writes_a_flowchart() {
    let shell = Shell::new();
    shell.write("sum.txt", "ИП1 ИП2 × 5 + П3 С/П");
    let run = shell.run(&["explain", "sum.txt", "--svg", "sum.svg"]);
    assert!(run.status == 0 && run.output.contains("r3 = r1 * r2 + 5"), "{}{}", run.output, run.errors);
    assert!(shell.read("sum.svg").contains("r3 = r1 * r2 + 5"));
    assert!(shell.run(&["explain", "sum.txt", "--russian"]).output.contains("Регистры"));
    assert_eq!(shell.run(&["explain", "sum.txt", "--svg", "sum.txt"]).status, 1);
    assert_eq!(shell.run(&["explain", "hunter"]).status, 0);
}

#[test]
fn explain_follows_an_address_that_is_set_or_seen() {
    let shell = Shell::new();
    shell.write("jump.txt", "КБП7 ИП1 С/П ИП2 С/П");
    assert!(shell.run(&["explain", "jump.txt"]).output.contains("r7 has no preset"));
    assert!(shell.run(&["explain", "jump.txt", "--set", "7=3"]).output.contains("go to 03 (by r7)"));
    assert!(shell.run(&["explain", "jump.txt", "--keys", "3 П7 С/П"]).output.contains("a run has gone to 03"));
}

#[test]
fn shrink_writes_a_shorter_listing_that_does_the_same_and_says_what_changed() {
    let shell = Shell::new();
    shell.write("long.txt", WASTEFUL);
    let run = shell.run(&["shrink", "long.txt", "-o", "short.mk61"]);
    assert_eq!((run.status, run.output.as_str()), (0, ""));
    assert!(run.errors.contains("this jump leads to the next step"), "{}", run.errors);
    let short = shell.read("short.mk61");
    assert!(short.contains("; adds five") && short.contains("; the sum"), "{short}");
    assert!(shell.length("short.mk61") + 3 <= shell.length("long.txt"));
    let [old, new] = ["long.txt", "short.mk61"].map(|file| shell.json(&[file, "--keys", "С/П С/П 7 С/П"]));
    assert_eq!((&old["stack"], &old["registers"]["1"]), (&new["stack"], &new["registers"]["1"]));
    assert_eq!(shell.run(&["shrink", "long.txt"]).output, short);

    assert_eq!(shell.run(&["shrink", "long.txt", "-o", "long.txt"]).status, 1);
    assert_eq!(shell.read("long.txt"), WASTEFUL);
}

#[test]
fn shrink_takes_a_listing_that_is_too_long_and_fails_if_it_still_is() {
    let shell = Shell::new();
    let distinct = |count: usize| -> String {
        (0..count).map(|index| format!("ИП{} × П{} ", index % 7, index % 5 + 5)).collect::<String>()
    };
    shell.write("over.txt", &format!("{} ИП1 В↑ 5 + БП end\nend: С/П", distinct(33).replace("× П", "+ П")));
    assert!(shell.run(&["run", "over.txt"]).errors.contains("`mk61 shrink`"));
    assert_eq!(shell.run(&["shrink", "over.txt", "-o", "fits.mk61"]).status, 0);
    assert!(shell.length("fits.mk61") <= 105);

    shell.write("hopeless.txt", &format!("{}С/П", "КСЧ КП7 КБП8 ".repeat(36)));
    let run = shell.run(&["shrink", "hopeless.txt"]);
    assert!(run.status == 1 && run.errors.contains("still too long by 4"), "{}", run.errors);
}

#[test]
fn a_preset_that_is_an_address_is_exported_as_a_label() {
    let shell = Shell::new();
    shell.write("jump.txt", ".preset 7 3\nКБП7 Сx С/П Fπ С/П");
    let text = shell.run(&["convert", "jump.txt", "--to", "assembler"]).output;
    assert!(text.contains(".preset 7 L03"), "{text}");
    shell.write("longer.mk61", &text.replacen("С/П", "С/П К НОП", 1));
    assert_eq!(shell.run(&["run", "longer.mk61", "--keys", "С/П"]).output.trim(), "3.1415926");
}

#[test]
fn a_manuals_addresses_are_followed_and_stay_as_it_prints_them() {
    let shell = Shell::new();
    shell.write("game.txt", "ИП1 В↑ 5 + КБП7 ИП2 В↑ 3 + С/П");
    shell.write("game.md", "# Игра\n\n### Регистры\n- 5 хП7; 10 хП1; 20 хП2.\n");
    assert!(shell.run(&["explain", "game.txt"]).output.contains("go to 05 (by r7)"));

    let run = shell.run(&["shrink", "game.txt", "-o", "kept.mk61"]);
    assert!(run.errors.contains("10 → 9 steps") && run.errors.contains("--move-set-up would leave"), "{}", run.errors);
    let keys = ["--keys", "5 П7 10 П1 20 П2 С/П"];
    assert_eq!(
        shell.json(&[&["kept.mk61"], &keys[..]].concat())["stack"],
        shell.json(&[&["game.txt"], &keys[..]].concat())["stack"]
    );
    assert!(!shell.read("kept.mk61").contains(".preset"));
}

//! A `.py` file is a program for every command.

use super::Shell;

const GCD: &str = r#"a = int(input("First? "))
b = int(input("Second? "))
while b:
    a, b = b, a % b
print("Divisor", a)
"#;

const SQUARES: &str = "import powers

squares = [0] * 40
for i in range(40):
    squares[i] = powers.square(i)
print(squares[39])
print(squares[int(input())] / 2)
";

fn shell() -> Shell {
    let shell = Shell::new();
    shell.write("gcd.py", GCD);
    shell.write("squares.py", SQUARES);
    shell.write("powers.py", "def square(x):\n    return x * x\n");
    shell
}

#[test]
fn the_console_writes_what_cpython_would() {
    let shell = shell();
    for (file, input, output) in
        [("gcd.py", "1071\n -462 \r\n", "First? Second? Divisor -21\n"), ("squares.py", "-37", "1521\n4.5\n")]
    {
        let run = shell.run_with_input(&["run", file, "--console"], input);
        assert_eq!((run.status, run.output.as_str(), run.errors.as_str()), (0, output, ""));
    }
}

#[test]
fn the_console_fails_with_the_line_and_the_cause() {
    let shell = shell();
    for (file, input, place, cause) in [
        ("gcd.py", "12\n", "gcd.py:2:", "standard input ended"),
        ("gcd.py", "1.5\n", "gcd.py:1:", "expected a whole number, not `1.5`"),
        ("squares.py", "40\n", "squares.py:7:", "out of range"),
        ("hunter", "", "--console", "needs a program in Python"),
    ] {
        let run = shell.run_with_input(&["run", file, "--console"], input);
        assert!(run.status == 1 && run.errors.contains(place) && run.errors.contains(cause), "{}", run.errors);
    }
    shell.write("endless.py", "n = 0\nwhile n >= 0:\n    n = (n + 1) % 7\n");
    assert_eq!(shell.run(&["run", "endless.py", "--console", "--limit", "60"]).status, 3);
}

#[test]
fn it_converts_to_steps_that_give_the_same_answers() {
    let shell = shell();
    for (file, line, keys, display) in [
        ("gcd.py", "while b:", "В/О С/П 12 С/П 18 С/П", "6."),
        ("squares.py", "print(squares[39])", "В/О С/П С/П 4 С/П", "8."),
    ] {
        for format in ["assembler", "package"] {
            let converted = shell.run(&["convert", file, "--to", format]);
            assert!(converted.output.contains(line), "{}", converted.output);
            assert!(converted.errors.lines().all(|line| line.starts_with("warning: ")), "{}", converted.errors);
            assert!(converted.errors.contains("without its prompts"), "{}", converted.errors);
            shell.write("converted", &converted.output);
            assert_eq!(shell.run(&["run", "converted", "--keys", keys]).output.trim(), display);
        }
    }
    let typed = shell.run(&["convert", "gcd.py", "--to", "keys"]).output + "С/П 12 С/П 18 С/П\n";
    assert_eq!(shell.run_with_input(&["run", "--keys", "-"], &typed).output.lines().last().unwrap().trim(), "6.");
}

#[test]
fn check_says_whether_it_compiles_and_fits() {
    let shell = shell();
    let run = shell.run(&["check", "gcd.py", "squares.py"]);
    let lines: Vec<_> = run.output.lines().collect();
    assert!(lines[0].ends_with("runs on a real MK-61") && lines[1].ends_with("needs a cartridge"), "{lines:?}");
    assert_eq!(run.status, 0);
    shell.write("set.py", "x = 1\ny = open(x)\n");
    let run = shell.run(&["check", "set.py"]);
    assert!(run.status == 1 && run.errors.starts_with("set.py:2:5"), "{}", run.errors);
}

#[test]
fn a_break_names_a_line_and_a_variable_and_a_save_keeps_the_prompts() {
    let shell = shell();
    let run = shell.run(&["run", "gcd.py", "--keys", "В/О С/П 12 С/П 18 С/П", "--break", "line 4 if b == 6"]);
    assert!(run.errors.contains("line 4: a, b = b, a % b"), "{}", run.errors);

    shell.run(&["run", "gcd.py", "--keys", "В/О С/П 12 С/П", "--save", "half.json"]);
    shell.write("gcd.py", "");
    assert_eq!(shell.json(&["half.json", "--keys", "18 С/П"])["game"]["prompt"], "Divisor 6");
}

#[test]
fn an_mk54_is_refused() {
    let run = shell().run(&["run", "gcd.py", "--model", "mk54"]);
    assert!(run.status == 1 && run.errors.contains("compiled for an MK-61"), "{}", run.errors);
}

#[test]
fn an_export_names_the_lines_that_only_the_emulator_checks() {
    let shell = Shell::new();
    shell.write("wave.py", "import math\nx = float(input())\nn = int(input())\nprint(math.sin(x))\nprint(n * n)\n");
    let errors = shell.run(&["convert", "wave.py", "--to", "keys"]).errors;
    assert!(errors.contains("on these lines: 3, 5") && errors.contains("must stand at radians"), "{errors}");
}

#[test]
fn neither_the_angle_switch_nor_a_keyed_fraction_gives_a_wrong_answer() {
    let shell = shell();
    shell.write("sine.py", "import math\nprint(round(1000 * math.sin(float(input()))))\n");
    shell.write("plain.py", "import math\nprint(int(1000 * math.sin(float(input()))))\n");
    for file in ["sine.py", "plain.py"] {
        assert_eq!(shell.run(&["run", file, "--keys", "deg В/О С/П 1 С/П"]).output.trim(), "841.");
    }
    assert!(shell.run(&["run", "gcd.py", "--keys", "В/О С/П 1 , 5 С/П"]).output.contains("ГГ"));
    let played = shell.run_with_input(&["run", "gcd.py", "--play"], "12\n18\n").output;
    assert!(played.contains("Divisor 6"), "{played}");
}

#[test]
fn a_coding_line_holds_through_a_zip() {
    let shell = Shell::new();
    let source = encoding_rs::WINDOWS_1251.encode("# coding: cp1251\nprint('Ёж'.upper())\n").0;
    std::fs::write(shell.0.path().join("old.py"), source).unwrap();
    assert_eq!(shell.run(&["convert", "old.py", "--to", "zip", "-o", "old.zip"]).status, 0);
    assert_eq!(shell.run(&["run", "old.zip", "--console"]).output, "ЁЖ\n");
}

#[test]
fn the_tutorial_makes_a_game_that_can_be_won() {
    let tutorial = include_str!("../../docs/tutorial.md");
    let blocks = |kind| tutorial.split("```").filter_map(|block| block.strip_prefix(kind)).collect::<Vec<_>>();
    let (python, json, text) = (blocks("python\n"), blocks("json\n"), blocks("text\n"));
    let shell = Shell::new();
    shell.write("rules.py", python[0]);
    shell.write("lights.py", python[1]);
    let typed: String =
        text[0].lines().filter_map(|line| line.strip_prefix("Square? ")).flat_map(|n| [n, "\n"]).collect();
    let shown = text[0].split_inclusive('\n').map(|line| if line.starts_with("Square? ") { "Square? " } else { line });
    let run = shell.run_with_input(&["run", "lights.py", "--console", "--seed", "1"], &typed);
    assert_eq!((run.status, run.output), (0, shown.collect()));

    shell.write("lights.py", python[2]);
    shell.write("lights.json", json[0]);
    let check = shell.run(&["check", "lights.json"]);
    assert_eq!(check.status, 0, "{}{}", check.output, check.errors);
    let run = shell.run(&["run", "lights.json", "--seed", "1", "--keys", "В/О С/П", "--json"]);
    let report: serde_json::Value = serde_json::from_str(&run.output).unwrap();
    let lit = text[0].split("Square?").next().unwrap().matches('#').count();
    assert_eq!(report["game"]["marks"].as_array().unwrap().len(), lit);
}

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
            assert_eq!(converted.errors.lines().count(), 1, "{}", converted.errors);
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

//! MK61s scripts.

use mk61::formats::{Diagnostic, Options, Program};
use mk61::{Activity, Angle, Calculator, Engine, Model};

fn load(script: &str) -> Result<Calculator, Diagnostic> {
    Program::read("a.m61", script.as_bytes())?.load(&Engine::Builtin, &Options::default())
}

fn register(calculator: &Calculator, index: usize) -> String {
    calculator.memory().registers[index].to_plain_string()
}

#[test]
fn a_set_up_program_fills_the_registers_for_the_game() {
    let script = "kbd 9\nhin 0000 0402470050\nrun\n\nhin 0000 6768\nhin 0002 1050\nR8= 1.25e02\nrun\n";
    for text in [script.to_owned(), script.to_uppercase().replace('\n', "\r"), format!("Моя игра\n{script}\nУдачи!")]
    {
        let calculator = load(&text).unwrap();
        assert_eq!(calculator.memory().program[..6], [0x67, 0x68, 0x10, 0x50, 0x50, 0x00]);
        assert_eq!((calculator.display().to_string().trim(), calculator.angle()), ("167.", Angle::Grads));
    }
}

#[test]
fn keys_are_pressed_by_opcode_and_by_scan_code() {
    let calculator =
        load("kbd 4\nR1= 5\nreinit\ncmd 03\nkbd 1B\nkbd 0F\npoke X -0,5\ncmd 4B\ncmd 51\ncmd 02\ncmd 05").unwrap();
    assert_eq!([1, 10, 11].map(|index| register(&calculator, index)), ["0", "3", "-0.5"]);
    assert_eq!((calculator.memory().counter.0, calculator.angle()), (0x25, Angle::Degrees));
}

#[test]
fn only_the_last_run_may_go_on_for_ever() {
    let endless = "hin 0000 D45100\nrun\n";
    let calculator = load(endless).unwrap();
    assert_eq!(calculator.activity(), Activity::Running);
    assert!(calculator.cycles().seconds() < 2.0, "the game must be handed over at its start");
    let error = load(&format!("{endless}hin 0000 50")).unwrap_err();
    assert!(error.line() == Some(2) && error.to_string().contains("60 minutes"), "{error}");
}

#[test]
fn open_is_skipped_with_a_warning() {
    let program = Program::read("a.m61", b"open manual.md\nhin 0000 50").unwrap();
    assert_eq!(program.warnings().iter().map(Diagnostic::line).collect::<Vec<_>>(), [Some(1)]);
}

#[test]
fn a_script_starts_in_degrees_and_its_extras_are_accepted() {
    let script = format!(
        "beep 440,100\nhin 0000 09001C50{}\nhin 0108 00\nled 1\nrun\nreg\nrun Next part.m61\nret\n",
        "00".repeat(108)
    );
    assert_eq!(load(&script).unwrap().display().to_string().trim(), "1.");
    let program = Program::read("a.m61", script.as_bytes()).unwrap();
    assert_eq!(program.warnings().iter().filter_map(Diagnostic::line).collect::<Vec<_>>(), [1, 4, 6, 7]);
    assert!(load("hin 0000 50\nret\nrun").unwrap_err().to_string().contains("not supported"));
}

#[test]
fn faults_are_refused_with_their_place() {
    for (line, place, about) in [
        ("print off", "2:1", "LCD"),
        ("run :game", "2:1", "LCD"),
        ("rum", "2:1", "`run`"),
        ("explode 1", "2:1", "not supported"),
        ("hin 0000 5G", "2:11", "not a hex digit"),
        ("hin 0000 505", "2:10", "lacks a hex digit"),
        ("hin 0104 5050", "2:1", "105 steps"),
        ("hin 18446744073709551615 50", "2:1", "105 steps"),
        ("cmd FF", "2:5", "no keys"),
        ("kbd 13", "2:5", "scan code"),
        ("RF= 1", "2:1", "R0= 12.5"),
        ("R1= много", "2:5", "not a number"),
        (&"reinit\n".repeat(2_000), "2001:1", "2000 commands"),
    ] {
        let report = load(&format!("hin 0000 50\n{line}")).unwrap_err().to_string();
        assert!(report.starts_with(&format!("a.m61:{place}: ")) && report.contains(about), "{report}");
    }
    for script in ["hin 0098 50", "hin 0000 50\nRE= 1"] {
        let program = Program::read("a.m61", script.as_bytes()).unwrap();
        let error = program.load(&Engine::Builtin, &Options::default().with_model(Model::Mk54)).unwrap_err();
        assert!(error.to_string().contains("MK-54"), "{error}");
    }
}

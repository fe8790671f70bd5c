use std::fs;
use std::path::Path;

use super::*;
use crate::Engine;
use crate::formats::android::tests::zipped;
use crate::formats::{Export, export_program};
use crate::testing::tap_all;

fn folder_of(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        fs::write(folder.path().join(name), contents).unwrap();
    }
    folder
}

fn result(program: &Program) -> String {
    let mut calculator = program.load(&Engine::Builtin, &Options::default()).unwrap();
    tap_all(&mut calculator, "В/О С/П").trim().to_owned()
}

fn zip(members: &[(&str, &str)]) -> Result<Program, Diagnostic> {
    let members: Vec<_> = members.iter().map(|&(name, text)| (name, text.as_bytes())).collect();
    Program::read("dice.zip", &zipped(&members))
}

#[test]
fn each_program_of_a_listing_is_a_part_that_leads_to_the_others() {
    let text = "Part one\n00. ИП1\n01. С/П\n\nPart two\n00. ИП2\n01. +\n02. С/П\n\nThe last part\n00. ИП3\n01. С/П";
    let first = Program::read("game.txt", text.as_bytes()).unwrap();
    let last = first.part(2).unwrap();
    let codes = [0, 1, 2].map(|part| last.part(part).unwrap().listing().unwrap().code.clone());
    assert_eq!(codes, [&[0x61, 0x50][..], &[0x62, 0x10, 0x50], &[0x63, 0x50]]);
    assert_eq!(last.part_titles(), ["game.txt", "game (2)", "game (3)"]);
    assert!(last.part(3).is_none() && last.source().is_none());
}

#[test]
fn a_zip_brings_the_pictures_that_its_manual_shows_and_all_its_parts() {
    let page = r#"<p>Start <img src="files/Start%20Map.PNG"><img src="http://example.invalid/x.png">"#;
    let program =
        zip(&[("a.txt", "1 +"), ("b.txt", "2 +"), ("a.html", page), ("start map.png", "\0map"), ("unused.png", "\0a")]);
    let program = program.unwrap();
    assert_eq!(program.manual(Language::English), Some("Start ![](<start_map.png>)"));
    assert_eq!(*program.pictures(), [("start_map.png".to_owned(), b"\0map".to_vec())].into());
    assert_eq!(program.part(1).unwrap().listing().unwrap().code, [0x02, 0x10]);
}

#[test]
fn a_text_of_the_same_name_is_the_manual_but_a_listing_is_not_its_own() {
    let folder = folder_of(&[
        ("a.mk61", "1 +"),
        ("a.html", "<html><p>Add <b>one</b>"),
        ("b.txt", "2 +"),
        ("c.py", "print(3)"),
        ("c.md", "# Three"),
    ]);
    let manual = |name| Program::open(folder.path().join(name)).unwrap().manual(Language::English).map(str::to_owned);
    assert_eq!(["a.mk61", "b.txt", "c.py"].map(manual), [Some("Add one".to_owned()), None, Some("# Three".to_owned())]);
}

#[test]
fn a_package_found_for_some_options_needs_no_second_compilation() {
    let folder = folder_of(&[
        ("a.py", "import random\nsides = 6\nprint(random.randrange(sides))\n"),
        (
            "a.json",
            r#"{"version": 1, "listing": "a.py",
            "settings": [{"name": "sides", "range": [1, 9], "default": 6, "variable": "sides"}]}"#,
        ),
    ]);
    let (path, options) = (folder.path().join("a.json"), Options::default().with_seed(7).with_setting("sides", "3"));
    let is_kept = |program: Program| program.suited_to(&options).unwrap().is(&program);
    assert!(is_kept(Program::find(&path, &options).unwrap()));
    assert!(!is_kept(Program::open(&path).unwrap()));
}

#[test]
fn an_edit_stays_until_its_file_changes_and_a_module_is_always_read_afresh() {
    let folder = folder_of(&[("a.py", "import rules\nprint(rules.N)\n"), ("rules.py", "N = 1\n")]);
    let write = |name, text| fs::write(folder.path().join(name), text).unwrap();
    let again = |program: &Program| program.reopened(&Options::default()).unwrap();
    let opened = Program::open(folder.path().join("a.py")).unwrap();
    assert!(again(&opened).is(&opened) && !opened.is_unsaved());

    let edited = opened.with_source("import rules\nprint(rules.N + 10)\n").unwrap();
    write("rules.py", "N = 2\n");
    assert!(edited.is_unsaved() && !edited.is_up_to_date());
    assert_eq!([result(&edited), result(&again(&edited))], ["11.", "12."]);

    write("a.py", "print(7)\n");
    assert_eq!((result(&again(&edited)).as_str(), again(&edited).is_unsaved()), ("7.", false));
    fs::remove_file(folder.path().join("a.py")).unwrap();
    assert_eq!(result(&again(&edited)), "12.");
}

#[test]
fn a_zip_of_a_package_or_of_modules_opens_wherever_its_folder_lies() {
    let (main, rules) = ("import rules\nprint(rules.N)\n", "N = 6\n");
    let json = r#"{"version": 1, "title": "Dice", "listing": "src/go.py", "manual": "dice.md"}"#;
    let package = zip(&[("d/src/rules.py", rules), ("d/src/go.py", main), ("d/x.json", json), ("d/dice.md", "Throw")]);
    let modules = zip(&[("rules.py", rules), ("go.py", main), ("README.md", "Throw")]);
    let named =
        zip(&[("x\\tool.py", "print(1)"), ("x\\rules.py", rules), ("x\\main.py", main), ("x\\main.md", "Throw")]);
    for (program, title) in [(package, "Dice"), (modules, "go"), (named, "dice")] {
        let program = program.unwrap();
        assert_eq!((result(&program).as_str(), program.manual(Language::English)), ("6.", Some("Throw")));
        assert_eq!(program.title().to_string(), title);
    }
    let error = zip(&[("a.py", "print(1)"), ("b.py", "print(2)")]).unwrap_err().to_string();
    assert!(error.contains("`a.py` or `b.py`"), "{error}");
    assert_eq!(result(&zip(&[("a.mk61", "5 С/П"), ("a.md", "Press `1 +`"), ("tool.py", "print(1)")]).unwrap()), "5.");
}

#[test]
fn none_of_a_programs_own_files_may_be_written_over() {
    let folder = folder_of(&[("a.py", "import rules\n"), ("rules.py", "N = 1\n"), ("other.txt", "")]);
    let program = Program::open(folder.path().join("a.py")).unwrap();
    let is_refused = |name| program.protect_from(&folder.path().join(Path::new(name))).is_err();
    assert_eq!(["a.py", "./rules.py", "other.txt", "new.py"].map(is_refused), [true, true, false, false]);
}

#[test]
fn a_game_travels_as_one_zip_with_its_board_and_manuals() {
    for name in ["hunter", "pacman"] {
        let options = Options::default().with_seed(1);
        let game = Program::bundled(name).unwrap();
        let calculator = game.load(&Engine::Builtin, &options).unwrap();
        let zip = export_program(&calculator, Export::Zip, &game.origin(Language::English, true), None).unwrap();
        assert!(zip.warnings.is_empty());
        let back = Program::read("game.zip", &zip.bytes).unwrap();
        assert_eq!(back.load(&Engine::Builtin, &options).unwrap().memory(), calculator.memory());
        assert!(back.manifest().board.grid.is_some());
        for language in [Language::English, Language::Russian] {
            assert_eq!(back.manual(language), game.manual(language));
        }
    }
}

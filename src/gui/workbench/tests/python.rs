//! Python in the editor and the debugger.

use std::fs;
use std::time::Duration;

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::calculator::Engine;
use crate::formats::Export;
use crate::gui::testing::Window;
use crate::gui::{Panel, Request};

const POWERS: &str = "\
def power(base, exponent):
    if exponent == 0:
        return 1
    rest = power(base, exponent - 1)
    return base * rest

n = int(input(\"Which power of 2?\"))
result = power(2, n)
print(result, n)
";

impl Window {
    fn with_python(source: &str) -> Self {
        let mut window = Self::at_the_bench(Engine::Builtin);
        let path = window.folder.path().join("powers.py");
        fs::write(&path, source).unwrap();
        window.request(Request::OpenFile(path));
        window.settle();
        window.request(Request::Show(Panel::Program));
        window.click("Editor");
        window
    }

    /// Python is compiled in the background, once the typing has paused.
    #[track_caller]
    fn expect_soon(&mut self, words: &str) {
        for _ in 0..3_000 {
            if self.shows(words) {
                return;
            }
            std::thread::sleep(Duration::from_millis(10));
            self.frame_after(Duration::from_millis(300));
        }
        self.expect(&[words]);
    }
}

#[test]
fn python_is_compiled_as_it_is_typed_and_a_refusal_names_its_line() {
    let mut window = Window::with_python("print(int(input()) + 1)\n");
    window.expect_soon("of 105 steps: fits a real calculator");
    window.expect(&["1: С/П", "in the calculator"]);
    window.replace_text("x = 1\nsizes = open(x)\n");
    window.expect_soon("Line 2: ");
    window.replace_text("cells = [0] * 50\ncells[int(input())] = 7\nprint(cells[3])\n");
    window.expect_soon("but it needs a cartridge");
    window.click("Load");
    window.settle();
    assert_eq!(window.calculate("3 С/П"), "7.");
}

#[test]
fn the_debugger_breaks_steps_and_rewinds_by_line_with_variables_and_calls() {
    let mut window = Window::with_python(POWERS);
    window.click("Breakpoint at 4");
    window.calculate("3 С/П");
    window.click("Variables");
    window.expect(&["Breakpoint before line 4", "exponent = 3", "power, line 4", "(top level), line 8"]);
    window.strike(Modifiers::NONE, Key::F11);
    window.expect(&["Paused before line 2", "exponent = 2", "power, line 2", "power, line 4"]);
    window.strike(Modifiers::SHIFT, Key::F10);
    window.expect(&["Rewound to before line 4", "exponent = 3"]);
    window.click("Breakpoint at 4");
    window.strike(Modifiers::NONE, Key::F10);
    window.expect(&["Paused before line 5", "rest = 4"]);
    window.strike(Modifiers::SHIFT, Key::F11);
    window.expect(&["Paused before line 9", "result = 8"]);
}

#[test]
fn a_breakpoint_follows_its_line_of_python_through_an_edit() {
    let mut window = Window::with_python(POWERS);
    window.click("Breakpoint at 5");
    window.replace_text(&format!("# Powers\n\n{POWERS}"));
    window.click("Load");
    window.settle();
    window.calculate("1 С/П");
    window.expect(&["Breakpoint before line 7 (return base * rest)"]);
}

#[test]
fn python_is_exported_as_it_starts_however_far_it_has_run() {
    let mut window = Window::with_python("total = 100\nwhile total > 0:\n    total -= int(input())\nprint(total)\n");
    let export = |window: &mut Window| {
        let path = window.folder.path().join("keys.txt");
        window.request(Request::Export(Export::Keys, path.clone()));
        fs::read_to_string(path).unwrap()
    };
    let at_first = export(&mut window);
    assert_eq!(window.calculate("9 0 С/П 1 5 С/П"), "-5.");
    assert_eq!(export(&mut window), at_first);
}

#[test]
fn load_reads_a_module_as_its_file_is_now() {
    let mut window = Window::with_python("print(0)\n");
    window.replace_text("import rules\nprint(rules.N)\n");
    for number in ["1", "2"] {
        fs::write(window.folder.path().join("rules.py"), format!("N = {number}\n")).unwrap();
        window.click("Load");
        window.settle();
        assert_eq!(window.tube(), format!("{number}."));
    }
}

impl Window {
    fn type_here(&mut self, event: Event) {
        self.harness.event(event);
        self.rest();
    }

    fn answer(&mut self, line: &str) {
        self.type_here(Event::Text(line.to_owned()));
        self.strike(Modifiers::NONE, Key::Enter);
        self.settle();
    }

    /// Puts the cursor at the end of the text in view.
    fn click_into_text(&mut self) {
        self.harness.get_by_role(egui::Role::MultilineTextInput).focus();
        self.rest();
        self.strike(Modifiers::COMMAND, Key::End);
    }

    fn show_file(&mut self, name: &str) {
        self.click("The program’s files");
        self.click(name);
    }
}

#[test]
fn python_that_is_typed_into_an_empty_editor_is_recognised_and_talks_in_text() {
    let mut window = Window::at_the_bench(Engine::Builtin);
    window.click("Editor");
    window.expect(&["Python", "Start from the example"]);
    window.replace_text("import os\nclass A: pass\n");
    window.expect_soon("Line 1: ");
    window.expect(&["Line 2: "]);
    window.replace_text("n = 2\nname = input('Кто? ')\nfor i in range(n):\n    print(name.upper(), i)\ninput()\n");
    window.expect_soon("Object tier — line 2: ");
    window.click("Load");
    window.settle();
    window.expect(&["Кто? "]);
    window.answer("Анна Ли");
    window.expect(&["Кто? Анна Ли\nАННА ЛИ 0\nАННА ЛИ 1"]);
    window.answer("");
    window.expect(&["The program has finished."]);
    window.replace_text("ИП0 × С/П");
    window.expect_soon("3 steps");
}

#[test]
fn pasted_lines_answer_in_turn_and_a_long_number_moves_the_run_to_the_object_tier() {
    let mut window = Window::with_python("a = int(input())\nprint(a)\nb = int(input())\nprint(a * b)\n");
    window.expect_soon("Numeric tier");
    window.click("Load");
    window.settle();
    window.type_here(Event::Paste("99999\r\n77777\n".to_owned()));
    (0..3).for_each(|_| window.settle());
    window.expect(&["99999\n99999\n77777\n7777622223", "Object tier — line 4: "]);
}

#[test]
fn an_endless_printer_can_be_stopped_and_keeps_its_last_lines() {
    let mut window = Window::with_python("input()\nn = 0\nwhile True:\n    n += 1\n    print('line', n)\n");
    window.click("Enter");
    assert!(!window.session().finish(crate::machine::Cycles(2_000_000)));
    window.rest();
    window.click("Stop");
    window.settle();
    let last = window.session().loaded().unwrap().stops.last().unwrap().remark.clone().unwrap().text;
    window.expect(&[last.trim_end(), "Continue"]);
    assert!(!window.shows("line 1\n"), "{last}");
}

#[test]
fn a_module_and_a_packages_json_are_edited_loaded_and_saved_in_place() {
    let mut window = Window::at_the_bench(Engine::Builtin);
    let path = |window: &Window, name| window.folder.path().join(name);
    let json = r#"{"version": 1, "listing": "game.py", "start": "В/О С/П", "title": "Old"}"#;
    for (name, text) in [("game.json", json), ("game.py", "import rules\nprint(rules.N)\n"), ("rules.py", "N = 1")] {
        fs::write(path(&window, name), text).unwrap();
    }
    window.request(Request::OpenFile(path(&window, "game.json")));
    window.settle();
    window.request(Request::Show(Panel::Program));
    window.click("Editor");
    window.show_file("rules.py");
    window.click_into_text();
    window.type_here(Event::Text("2".to_owned()));
    window.show_file("game.json");
    window.click_into_text();
    window.strike(Modifiers::COMMAND, Key::A);
    window.type_here(Event::Paste(json.replace("\"Old\"", "")));
    window.expect_soon("game.json:1: ");
    window.strike(Modifiers::COMMAND, Key::A);
    window.type_here(Event::Paste(json.replace("Old", "New")));
    window.click("Load");
    window.settle();
    let title = window.session().loaded().unwrap().program.title().to_string();
    assert_eq!((window.tube().as_str(), title.as_str()), ("12.", "New"));
    assert_eq!(fs::read_to_string(path(&window, "rules.py")).unwrap(), "N = 1");

    fs::write(path(&window, "rules.py"), "N = 3").unwrap();
    window.click("Save");
    window.click("Overwrite");
    assert_eq!(fs::read_to_string(path(&window, "rules.py")).unwrap(), "N = 12");
    assert!(fs::read_to_string(path(&window, "game.json")).unwrap().contains("New"));
}

#[test]
fn a_huge_line_is_folded_as_it_is_pasted_and_kept_whole() {
    let mut window = Window::with_python("print(1)\n");
    let line = format!("# {}", "a, ".repeat(300_000));
    window.click_into_text();
    window.type_here(Event::Paste(line.clone()));
    window.type_here(Event::Text("!".to_owned()));
    window.expect(&["shown cut short"]);
    assert!(window.harness.get_by_role(egui::Role::MultilineTextInput).value().unwrap().len() < 2_000);
    assert!(window.listing() == format!("print(1)\n{line}!"));
}

#[test]
fn variables_are_spelled_as_python_spells_them_on_both_tiers() {
    let numeric = "n = int(input())\nbig = n > 2\nletter = 'abc'[n - 2]\ninput()\nprint(big, letter)\n";
    let objects = format!("marks = {{'a': [1, 2.5], 7: None}}\nlong = (2 ** 70,)\n{numeric}");
    for (source, others) in [(numeric, &[][..]), (&objects, &["{'a': [1, 2.5], 7: None}", "(1180591620717411303424,)"])]
    {
        let mut window = Window::with_python(source);
        window.calculate("3 С/П");
        window.click("Variables");
        window.expect(&["big = True", "letter = 'b'"]);
        window.expect(others);
    }
}

#[test]
fn undo_in_the_consoles_empty_field_takes_an_answer_back() {
    let mut window = Window::with_python("a = input('First? ')\nb = input('Second? ')\nprint(a + b)\n");
    window.click("Load");
    window.settle();
    window.answer("wrong");
    window.strike(Modifiers::COMMAND, Key::Z);
    assert!(!window.shows("Second?"));
    window.answer("ab");
    window.answer("cd");
    window.expect(&["First? ab\nSecond? cd\nabcd"]);
}

//! Python in the editor and the debugger.

use std::fs;
use std::time::Duration;

use egui::{Key, Modifiers};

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

mod cartridges;
mod editing;
mod python;
mod reading;
mod reworking;

use std::fs;

use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;

use crate::calculator::{Engine, Snapshot};
use crate::gui::testing::Window;
use crate::gui::{Panel, Request};
use crate::machine::{Language, Model};
use crate::package::Options;
use crate::program::Program;

const FACTORIAL: &str = "П0 1 ; n!\nagain: ИП0 ×\nFL0 again\nС/П\n";

impl Window {
    fn at_the_bench(engine: Engine) -> Self {
        let mut window = Self::launch(tempfile::tempdir().unwrap(), [1024.0, 700.0], engine, None);
        for panel in [Panel::Program, Panel::Registers, Panel::Debugger] {
            window.request(Request::Show(panel));
        }
        window
    }

    fn with_listing(source: &str) -> Self {
        let mut window = Self::at_the_bench(Engine::Builtin);
        window.open_listing(source);
        window
    }

    fn open_listing(&mut self, source: &str) {
        self.request(Request::Open(Program::read("test", source.as_bytes()).unwrap(), Options::default()));
    }

    fn strike(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.rest();
        self.settle();
    }

    /// Types at the end of a field.
    fn write_in(&mut self, field: &str, text: &str) {
        let is_field = |node: &egui_kittest::kittest::AccessKitNode| {
            matches!(node.role(), Role::TextInput | Role::MultilineTextInput) && node.label().as_deref() == Some(field)
        };
        self.harness.get_by(is_field).focus();
        self.rest();
        self.harness.get_by(is_field).type_text(text);
        self.rest();
    }

    fn enter_in(&mut self, field: &str, text: &str) {
        self.write_in(field, text);
        self.strike(Modifiers::NONE, Key::Enter);
    }

    fn listing(&mut self) -> String {
        self.app().workbench.preferences.draft.text.clone()
    }

    #[track_caller]
    fn expect(&self, words: &[&str]) {
        for words in words {
            assert!(self.shows(words), "`{words}` is not shown in {:#?}", self.harness.root());
        }
    }
}

#[test]
fn a_register_is_edited_in_place_and_bad_input_is_explained() {
    let mut window = Window::at_the_bench(Engine::Builtin);
    window.click("R3 = 0");
    window.enter_in("R3", "8.AD");
    window.click("X = 0");
    window.enter_in("X", "-12,5");
    window.expect(&["R3 = 8.-Г", "X = -12.5", "Y = 0"]);
    assert_eq!(window.tube(), "-12.5");

    window.click("Rb = 0");
    window.enter_in("Rb", "1e100");
    window.expect(&["“1e100” is out of range"]);
    window.strike(Modifiers::NONE, Key::Escape);
    window.click("Counter = 00");
    window.enter_in("Counter", "102");
    window.expect(&["Rb = 0", "Counter = A2"]);
}

#[test]
fn a_listing_is_checked_as_it_is_typed_and_loads_with_one_action() {
    let mut window = Window::at_the_bench(Engine::Builtin);
    window.click("Editor");
    window.write_in("Listing", "П0 1 ; n!\nagain: ИП0 ×\nFL0 agai");
    window.expect(&["Line 3: `agai` is neither a label nor an address"]);
    window.write_in("Listing", "n\nС/П\n");
    window.expect(&["7 steps, 98 left", "not loaded yet"]);
    window.strike(Modifiers::COMMAND, Key::Enter);
    window.expect(&["in the calculator"]);
    assert_eq!((window.calculate("5 С/П"), window.listing()), ("120.".to_owned(), FACTORIAL.to_owned()));
    window.click("Steps");
    window.expect(&["02 П→x 0 again: ×5", "04 F L0 → 02 again ×5", "▶ 07"]);
}

#[test]
fn keyed_steps_join_the_unsaved_edits() {
    let mut window = Window::with_listing(FACTORIAL);
    window.click("Editor");
    window.write_in("Listing", "; mine\n");
    window.calculate("БП 0 3 F ВП + F /-/");
    assert_eq!(window.listing(), FACTORIAL.replace('×', "+") + "; mine\n");
    window.expect(&["in the calculator"]);
}

#[test]
fn a_program_keyed_from_nothing_is_written_down() {
    let mut window = Window::at_the_bench(Engine::Builtin);
    window.calculate("F ВП");
    for keys in ["2", "×", "БП", "0 0"] {
        window.calculate(keys);
    }
    assert_eq!(window.listing().split_whitespace().collect::<Vec<_>>(), ["2", "×", "БП", "00"]);
}

#[test]
fn unsaved_text_outlives_other_programs_the_power_switch_and_a_restart() {
    let mut window = Window::at_the_bench(Engine::Builtin);
    window.click("Editor");
    window.write_in("Listing", "1 2 + ; mine");
    window.open_listing(FACTORIAL);
    window.request(Request::TogglePower);
    window.request(Request::Undo);
    window.app().save_now().unwrap();

    let mut window = Window::launch(window.folder, [1024.0, 700.0], Engine::Builtin, None);
    assert_eq!(window.listing(), "1 2 + ; mine");
    window.click("Replace the listing");
    assert_eq!(window.listing(), FACTORIAL);
}

#[test]
fn a_file_is_saved_and_a_change_made_elsewhere_is_offered() {
    let mut window = Window::at_the_bench(Engine::Builtin);
    let path = window.folder.path().join("factorial.mk61");
    fs::write(&path, FACTORIAL).unwrap();
    window.request(Request::OpenFile(path.clone()));
    window.click("Editor");
    window.write_in("Listing", "; mine\n");
    window.click("Save");
    assert_eq!(fs::read_to_string(&path).unwrap(), format!("{FACTORIAL}; mine\n"));
    assert!(!window.shows("changed elsewhere"));

    fs::write(&path, "7 С/П").unwrap();
    window.rest();
    window.click("Save");
    window.click("Cancel");
    window.expect(&["factorial.mk61 has been changed elsewhere"]);
    window.click("Reload and load");
    assert_eq!((window.listing(), window.calculate("С/П")), ("7 С/П".to_owned(), "7.".to_owned()));
}

#[test]
fn a_copy_of_a_file_is_saved_to_the_copy() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second, third] = ["a", "b", "c"].map(|name| folder.path().join(name));
    [&first, &second, &third].into_iter().for_each(|path| fs::write(path, FACTORIAL).unwrap());
    let mut window = Window::launch(folder, [1024.0, 700.0], Engine::Builtin, first.to_str());
    window.request(Request::OpenFile(second.clone()));
    assert_eq!(window.app().workbench.listing_file().0, Some(&*second));
    window.app().save_now().unwrap();
    let mut window = Window::launch(window.folder, [1024.0, 700.0], Engine::Builtin, third.to_str());
    assert_eq!(window.app().workbench.listing_file().0, Some(&*third));
}

#[test]
fn a_breakpoint_opens_the_debugger_and_goes_with_its_program() {
    let mut window = Window::with_listing(FACTORIAL);
    window.click("03 ×");
    window.request(Request::Hide(Panel::Debugger));
    window.calculate("4 С/П");
    window.expect(&["Breakpoint before 03"]);
    window.request(Request::Open(Program::read("other", FACTORIAL.as_bytes()).unwrap(), Options::default()));
    assert_eq!(window.calculate("4 С/П"), "24.");
}

#[test]
fn a_click_sets_a_breakpoint_and_the_buttons_step_both_ways() {
    let mut window = Window::with_listing(FACTORIAL);
    window.click("03 ×");
    window.calculate("4 С/П");
    window.expect(&["Breakpoint before 03 (×)", "▶ 03", "X = 4", "Y = 1", "02 П→x 0: 4"]);
    window.click("Step");
    window.strike(Modifiers::NONE, Key::F10);
    window.expect(&["Paused before 02", "04 F L0 02: 4 R0="]);
    window.strike(Modifiers::SHIFT, Key::F10);
    window.expect(&["Rewound to before 04 (F L0 02)", "R0 = 4"]);

    window.click("R0 = 4");
    window.enter_in("R0", "1");
    window.strike(Modifiers::NONE, Key::F5);
    assert_eq!(window.tube(), "4.");
}

#[test]
fn the_trace_rewinds_and_the_present_comes_back() {
    let mut window = Window::with_listing(FACTORIAL);
    window.calculate("2 С/П");
    let present = Snapshot::of(window.session().calculator());
    window.click("02 П→x 0: 1 X2=00000001");
    window.expect(&["Rewound to before 02", "X = 2"]);
    window.click("Forward one step that was rewound");
    window.expect(&["Rewound to before 03", "X = 1"]);
    window.click("Back to the present");
    assert_eq!(Snapshot::of(window.session().calculator()), present);
}

#[test]
fn breakpoints_are_typed_switched_off_and_removed() {
    let mut window = Window::with_listing(FACTORIAL);
    window.click("Breakpoints");
    window.enter_in("New breakpoint", "again if r0 <");
    window.expect(&["ends too soon"]);
    window.enter_in("New breakpoint", " 3");
    window.calculate("5 С/П");
    window.expect(&["Breakpoint before 02", "X = 60"]);
    window.click("Remove: At 02 again if r0 < 3");
    window.harness.get_by_role_and_label(Role::CheckBox, "Before ЕГГОГ").click();
    assert_eq!(window.calculate("С/П"), "120.");
    window.calculate("В/О 7 0 С/П");
    window.expect(&["03 (×) is about to cause ЕГГОГ"]);
}

fn hunter(engine: Engine) -> Window {
    let mut window = Window::at_the_bench(engine);
    window
        .session()
        .debug(|debugger, _| debugger.breakpoints_mut().add(crate::debugger::Trigger::Step(Default::default(), None)));
    window.request(Request::Open(Program::bundled("hunter").unwrap(), Options::default().with_seed(2)));
    window.settle();
    window.request(Request::Hide(Panel::Game));
    window
}

#[test]
fn nothing_gives_away_a_games_secret_until_the_player_asks() {
    let mut window = hunter(Engine::Builtin);
    let state = Snapshot::of(window.session().calculator());
    assert!(!window.session().debugger().is_paused());
    window.strike(Modifiers::SHIFT, Key::F10);
    window.strike(Modifiers::NONE, Key::F11);
    assert_eq!(Snapshot::of(window.session().calculator()), state);
    window.expect(&["Rb = •••••", "Y = •••••", "Counter = •••••", "Return stack = •••••"]);
    for clue in ["▶ ", "×1", "Trace", "Stopwatch", "Timeline"] {
        assert!(!window.shows(clue), "{clue}");
    }

    window.harness.get_all_by_label("Show anyway").next().unwrap().click();
    window.rest();
    assert!(!window.shows("•••••") && window.shows("Trace"));
    window.click("Hide the secrets");
    window.expect(&["Rb = •••••"]);
}

#[test]
fn the_chips_view_says_that_it_needs_the_rom() {
    let mut window = Window::new();
    window.request(Request::Show(Panel::Chips));
    window.expect(&["it needs the ROM"]);
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn the_chips_are_stepped_on_a_copy() {
    let mut window = hunter(crate::testing::chips());
    window.request(Request::Show(Panel::Chips));
    assert!(window.shows("The chips would give") && !window.shows("ИК1302"));

    window.open_listing(FACTORIAL);
    let state = Snapshot::of(window.session().calculator());
    let cycle = window.session().calculator().cycles().0;
    let words = |window: &Window| window.harness.query_all_by_label_contains(", steps ").count();
    assert_eq!(words(&window), 15);
    for button in ["Tick", "Cycle", "Tick", "Tick"] {
        window.click(button);
    }
    window.expect(&[&format!("Cycle {}\ntick 2", cycle + 1), "stack X1", "Command "]);
    assert_eq!(Snapshot::of(window.session().calculator()), state);
    window.session().set_model(Model::Mk54);
    window.rest();
    assert!(words(&window) == 14 && !window.shows("ИК1306"));
}

#[test]
fn every_panel_draws_in_russian() {
    let mut window = Window::with_listing(FACTORIAL);
    window.app().settings.language = Some(Language::Russian);
    window.rest();
    window.click("Шаг");
    window.click("Редактор");
    window.click("Точки останова");
    window.expect(&["Пауза перед 01 (1)", "7 шагов, свободно 98", "Перед ЕГГОГ", "Стек возвратов"]);
}
